#include "formats/import/role_words.h"
#include "formats/sheet_image.h"
#include "godot_own_export.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/rules.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// One tile, as a cell of some layer has it.
struct GodotPlacedTile {
    GodotPlacedTile(GodotReader& into, const GodotTileLayer& on, const GodotTileRef& which)
        : reader(into), layer(on), ref(which), source(on.set->sources.at(which.source)),
          atlas(source.tiles.at(which.atlas)), tile(*on.set->tile(which)),
          texture(source.texture ? into.project.texture(*source.texture) : std::nullopt)
    {
    }

    [[nodiscard]] Box areaOfFrame(int frame) const
    {
        const Box area = source.areaOf(atlas.frameAt(ref.atlas, frame), atlas.size);
        return area.moved(texture && texture->area ? texture->area->position() : Vec2{});
    }

    /// From the pixels of its picture to those of its polygons.
    [[nodiscard]] QTransform pictureToTile() const
    {
        const Vec2 half = areaOfFrame(0).size() / 2;
        return QTransform::fromTranslate(-half.x, -half.y) * godotFlipping(tile.flips)
               * QTransform::fromTranslate(-tile.origin.x, -tile.origin.y);
    }

    /// Custom data such as `ladder` says what Godot's physics cannot.
    [[nodiscard]] Role roleInData() const
    {
        const auto hint = hintInProperties(tile.data);
        return hint && (hint->role == Role::Deadly || hint->role == Role::Ladder) ? hint->role : Role::None;
    }

    /// `down` is where the layer's own down points.
    [[nodiscard]] std::vector<ImportedShape> shapes(const QTransform& transform, Vec2 down) const
    {
        if (tile.hasVelocity)
            reader.project.warn(concat("The velocity of tiles on ", inQuotes(layer.name), " was left out."));
        std::vector<ImportedShape> found;
        for (const auto& [key, polygon] : tile.polygons) {
            const auto physics = layer.set->physics.find(polygon.physicsLayer);
            if (physics == layer.set->physics.end() || polygon.points.empty())
                continue;
            Role role = reader.roleOnLayers(physics->second.bits, physics->second.name);
            if (const Role marked = roleInData(); marked == Role::Deadly || role == Role::None)
                role = marked;
            const auto facing = polygon.isOneWay ? std::optional(down) : std::nullopt;
            if (role == Role::None)
                reader.project.warn(concat("Some tiles of ", inQuotes(layer.name),
                                           " are on collision layers that the player passes through."));
            else if (auto shape = reader.placed({polygon.points}, transform, role, facing, layer.name))
                found.push_back(std::move(*shape));
        }
        return found;
    }

    [[nodiscard]] int frameCount() const
    {
        return atlas.frameSeconds.empty() ? 1 : atlas.frameSeconds.rbegin()->first + 1;
    }

    [[nodiscard]] int millisecondsOf(int frame) const
    {
        const double seconds = atlas.frameSeconds.contains(frame) ? atlas.frameSeconds.at(frame) : 1;
        return std::max(floorToInt(seconds / atlas.speed * 1000 + 0.5), 1);
    }

    /// Its number in a plain sheet of the whole atlas, if a sheet can describe both.
    [[nodiscard]] std::optional<int> numberInSheet(Tileset like) const
    {
        if (!texture || !texture->isWhole || !texture->area || ref.alternative != 0 || atlas.size != Cell{1, 1}
            || source.margins.col != source.margins.row || source.margins.col > limits::kPixelsPerSide
            || source.separation.col != source.separation.row)
            return std::nullopt;
        like.image = texture->image;
        like.margin = source.margins.col;
        like.spacing = source.separation.col;
        cutSheet(like, {floorToInt(texture->area->w), floorToInt(texture->area->h)});
        std::vector<AnimationFrame> frames;
        for (int frame = 0; frame < frameCount(); ++frame) {
            const Cell at = atlas.frameAt(ref.atlas, frame);
            if (at.col >= like.columns || at.row >= like.tileCount / like.columns)
                return std::nullopt;
            frames.push_back({at.row * like.columns + at.col, millisecondsOf(frame)});
        }
        const int number = reader.tilesets.inSheet(&source, like, frames.front().tile);
        if (frames.size() > 1)
            reader.tilesets.tile(number).animation = std::move(frames);
        return number;
    }

    [[nodiscard]] int numberInCollection(const Tileset& like) const
    {
        std::vector<SheetTile> frames;
        for (int frame = 0; frame < frameCount(); ++frame) {
            frames.push_back({.image = texture ? texture->image : "", .rect = areaOfFrame(frame)});
            if (frameCount() > 1)
                frames.front().animation.push_back({frame, millisecondsOf(frame)});
        }
        return reader.tilesets.inCollection(&source, like, std::move(frames));
    }

    /// Absent if a cell of the map cannot show it.
    [[nodiscard]] std::optional<ArtCell> art(bool isScaled) const
    {
        const Box area = areaOfFrame(0);
        const Vec2 cell = layer.set->cellSize();
        const QTransform turn = pictureToTile() * godotFlipping(ref.flips);
        const QRectF drawn = turn.mapRect(QRectF(0, 0, area.w, area.h));
        const Vec2 offset{drawn.left() + cell.x / 2, drawn.bottom() - cell.y / 2};
        if (std::max(area.w, area.h) > limits::kPixelsPerSide || !checkBox(area)
            || !checkBox(areaOfFrame(frameCount() - 1)) || !checkBox(area.at(offset))
            || (isScaled && (offset != Vec2{} || Vec2{drawn.width(), drawn.height()} != cell)))
            return std::nullopt;

        const QString file = texture ? QFileInfo(toQt(texture->image)).completeBaseName() : "Tiles";
        const Tileset like{.name = source.name.empty() ? file.toStdString() : source.name,
                           .tileWidth = floorToInt(area.w),
                           .tileHeight = floorToInt(area.h),
                           .offset = offset,
                           .fitsCells = isScaled};
        reader.project.spendOnCopy(frameCount());
        const auto inSheet = numberInSheet(like);
        const int number = inSheet ? *inSheet : numberInCollection(like);
        ImportedTile described{.properties = tile.data, .shapes = shapes(pictureToTile().inverted(), {0, 1})};
        described.stated = described.shapes.empty() ? roleInData() : Role::Solid;
        reader.imported.tiles[number] = std::move(described);
        return ArtCell{number, godotFlipsOf(turn)};
    }

    /// For a cell that is off the map's grid.
    void addLoose(Cell at, std::vector<Decal>& pictures, ImportedLayer& bodies) const
    {
        reader.looseTiles.spend(1);
        const Vec2 cell = layer.set->cellSize();
        const QTransform& whole = layer.placing.transform;
        const QTransform toScene = godotFlipping(ref.flips)
                                   * QTransform::fromTranslate((at.col + 0.5) * cell.x, (at.row + 0.5) * cell.y)
                                   * whole;
        if (texture && layer.placing.isVisible) {
            if (auto picture = reader.tilesets.decal(*texture, areaOfFrame(0), pictureToTile() * toScene))
                pictures.emplace_back(std::move(*picture)).opacity = layer.placing.tint.alphaF();
        }
        if (auto outlines = layer.collides ? shapes(toScene, {whole.m21(), whole.m22()}) : std::vector<ImportedShape>();
            !outlines.empty()) {
            for (ImportedShape& outline : outlines)
                outline.name = layer.name;
            const Box box = boundsOf(outlines);
            bodies.objects.push_back({.box = box, .outlines = std::move(outlines), .stated = Role::Solid});
        }
    }

    GodotReader& reader;
    const GodotTileLayer& layer;
    GodotTileRef ref;
    const GodotSource& source;
    const GodotAtlasTile& atlas;
    const GodotTile& tile;
    std::optional<GodotTexture> texture;
};

ImportedLayer emptyGodotLayer(const GodotReader& reader, const GodotTileLayer& layer)
{
    const QColor& tint = layer.placing.tint;
    ImportedLayer empty{.art = {.name = layer.name,
                                .visible = layer.placing.isVisible,
                                .opacity = tint.alphaF(),
                                .cells = Grid(reader.imported.size.col, reader.imported.size.row),
                                .tint = tint.rgb() == QColor(Qt::white).rgb() ? "" : tint.name().toStdString()},
                        .properties = layer.node->metadata(),
                        .scrolls = layer.placing.isOnScreen,
                        .stated = layer.collides ? Role::ByTile : Role::None};
    // Its pictures only show the collision, which Tilestep draws itself.
    if (isGodotPart(*layer.node, kGodotCollisionPart))
        empty.art.visible = false;
    return empty;
}

} // namespace

std::optional<Cell> godotGridOf(const GodotTileLayer& layer)
{
    const QTransform& transform = layer.placing.transform;
    const Vec2 size{layer.set->tileSize.col * transform.m11(), layer.set->tileSize.row * transform.m22()};
    const Vec2 whole{std::round(size.x), std::round(size.y)};
    if (transform.m12() != 0 || transform.m21() != 0 || !((size - whole).length() < 1e-4)
        || std::min(whole.x, whole.y) < 1 || std::max(whole.x, whole.y) > limits::kPixelsPerSide)
        return std::nullopt;
    return Cell{floorToInt(whole.x), floorToInt(whole.y)};
}

Box godotBoundsOf(const GodotTileLayer& layer)
{
    const Vec2 size = layer.set->cellSize();
    const auto boxOf = [&](const GodotCell& cell) {
        return Box{cell.at.col * size.x, cell.at.row * size.y, size.x, size.y};
    };
    Box own = boxOf(layer.cells.front());
    for (const GodotCell& cell : layer.cells)
        own = hull(own, boxOf(cell));
    ImportedShape outline = outlineOf(own);
    for (Vec2& point : outline.points)
        point = godotMapped(layer.placing.transform, point);
    return boundsOf({&outline, 1});
}

bool godotLayerHasPolygons(const GodotTileLayer& layer)
{
    return layer.collides && !layer.set->physics.empty()
           && std::ranges::any_of(layer.cells,
                                  [&](const GodotCell& cell) { return !layer.set->tile(cell.tile)->polygons.empty(); });
}

ImportedLayer importGodotTiles(GodotReader& reader, const GodotTileLayer& layer, bool usesGrid,
                               std::vector<Decal>& pictures, ImportedLayer& bodies)
{
    const Cell size = reader.imported.tileSize;
    usesGrid = usesGrid && godotGridOf(layer) == size;
    const bool isScaled = layer.set->tileSize != size;
    const Vec2 corner = godotMapped(layer.placing.transform, {});
    const Cell shift{floorToInt(corner.x / size.col + 0.5), floorToInt(corner.y / size.row + 0.5)};
    ImportedLayer onGrid = emptyGodotLayer(reader, layer);
    onGrid.art.offset = godotMapped({}, corner - Vec2{1.0 * shift.col * size.col, 1.0 * shift.row * size.row});
    if (layer.node->find("script"))
        reader.project.warn(concat("The script of ", inQuotes(layer.node->name),
                                   " is not run, so any tiles that it changes are as the scene has them."));

    for (const GodotCell& cell : layer.cells) {
        std::optional<ArtCell> art;
        if (usesGrid && onGrid.art.cells.contains(cell.at + shift)) {
            const auto [known, isNew] = reader.tileArt.try_emplace({layer.set, cell.tile, isScaled});
            if (isNew)
                known->second = GodotPlacedTile(reader, layer, cell.tile).art(isScaled);
            art = known->second;
        }
        if (art)
            onGrid.art.cells.set(cell.at + shift, art->packed());
        else
            GodotPlacedTile(reader, layer, cell.tile).addLoose(cell.at, pictures, bodies);
    }
    return onGrid;
}

} // namespace tilestep
