#include "sheet_image.h"
#include "tiled_writer_parts.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <QImageReader>

#include <numbers>

namespace tilestep {
namespace {

/// `assumed` if the image is missing. Reading anything but a regular file could wait for ever.
Vec2 sizeOfPicture(const std::string& image, Vec2 assumed)
{
    const QSize size = QFileInfo(toQt(image)).isFile() ? QImageReader(toQt(image)).size() : QSize();
    return size.isEmpty() ? assumed : Pixel{size.width(), size.height()}.corner();
}

Object pictureKeys(TiledDraft& draft, const std::string& image, Vec2 assumedSize, const std::optional<Box>& part = {})
{
    const Vec2 size = sizeOfPicture(image, part ? Vec2{part->right(), part->bottom()} : assumedSize);
    Object keys{
        {"image", draft.files.refer(image)}, {"imagewidth", std::ceil(size.x)}, {"imageheight", std::ceil(size.y)}};
    if (!part || *part == Box::between({}, size))
        return keys;
    return merged(keys, {{"x", floorToInt(part->x)},
                         {"y", floorToInt(part->y)},
                         {"width", ceilToInt(part->w)},
                         {"height", ceilToInt(part->h)}});
}

Vec2 nominalTileSize(const Tileset& tileset)
{
    return Pixel{tileset.tileWidth, tileset.tileHeight}.corner();
}

Object artTile(TiledDraft& draft, const Tileset& tileset, int index, const SheetTile& tile)
{
    Object object{{"id", index}};
    if (!tile.image.empty())
        object = merged(object, pictureKeys(draft, tile.image, nominalTileSize(tileset), tile.rect));
    Object unknown = tile.unknown;
    for (const char* key : {"type", "class"}) {
        if (const Value* type = tile.unknown.find(key); type && type->as<std::string>()) {
            object.set("type", *type);
            unknown.erase(key);
        }
    }
    Object properties = draft.customProperties(unknown, "a sheet tile");
    if (tile.collision)
        properties.set("tilestep_collision_id", *tile.collision);
    if (!properties.empty())
        object.append("properties", tiledPropertyList(properties));
    Array frames;
    for (const AnimationFrame frame : tile.animation)
        frames.emplace_back(Object{{"tileid", frame.tile}, {"duration", frame.milliseconds}});
    if (!frames.empty())
        object.append("animation", std::move(frames));
    return object;
}

Object artTileset(TiledDraft& draft, const Tileset& tileset)
{
    const bool isSheet = !tileset.image.empty();
    Object object{{"firstgid", tileset.firstNumber},
                  {"name", tileset.name},
                  {"tilewidth", tileset.tileWidth},
                  {"tileheight", tileset.tileHeight},
                  {"margin", tileset.margin},
                  {"spacing", tileset.spacing},
                  {"columns", isSheet ? tileset.columns : 0},
                  {"tilecount", isSheet ? tileset.tileCount : std::ssize(tileset.tiles)}};
    if (isSheet) {
        const auto extent = [&](double tiles, int size) {
            return tileset.margin * 2 + std::max(tiles, 1.0) * (size + tileset.spacing) - tileset.spacing;
        };
        const double rows = std::ceil(static_cast<double>(tileset.tileCount) / tileset.columns);
        object =
            merged(object, pictureKeys(draft, tileset.image,
                                       {extent(tileset.columns, tileset.tileWidth), extent(rows, tileset.tileHeight)}));
    }
    if (const Vec2 size = sizeOfPicture(tileset.image, {}); size.x > 0) {
        Tileset recut = tileset;
        cutSheet(recut, {floorToInt(size.x), floorToInt(size.y)});
        if (recut.columns != tileset.columns)
            draft.lost.insert(
                concat("the number of columns of \"", tileset.name, "\" (Tiled takes it from the image)"));
    }
    if (!tileset.transparent.empty())
        object.append("transparentcolor", tileset.transparent);
    if (tileset.fitsCells)
        object.append("tilerendersize", "grid");
    if (tileset.offset != Vec2{})
        object.append("tileoffset", Object{{"x", std::round(tileset.offset.x)}, {"y", std::round(tileset.offset.y)}});
    if (const Object properties = draft.customProperties(tileset.unknown, "a tileset"); !properties.empty())
        object.append("properties", tiledPropertyList(properties));
    Array tiles;
    for (const auto& [index, tile] : tileset.tiles) {
        if (index < tileset.tileCount)
            tiles.emplace_back(artTile(draft, tileset, index, tile));
    }
    if (!tiles.empty())
        object.append("tiles", std::move(tiles));
    if (!tileset.terrains.empty())
        draft.lost.insert("terrains");
    return object;
}

/// Tiled refuses a whole map over one number that no tileset holds.
std::int32_t knownTile(TiledDraft& draft, std::int32_t packed)
{
    const ArtCell cell = ArtCell::unpack(packed);
    if (cell.number == 0)
        return 0;
    if (draft.level.tilesetOf(cell.number))
        return cell.packed();
    draft.lost.insert("art cells that belong to no tileset");
    return 0;
}

Grid artNumbers(TiledDraft& draft, const ArtLayer& layer)
{
    Grid numbers;
    std::vector<std::int32_t> cells;
    for (int row = 0; row < draft.level.map.rows(); ++row) {
        cells.clear();
        if (row < layer.cells.rows())
            layer.cells.readRow(row, cells);
        cells.resize(draft.level.map.cols());
        for (std::int32_t& cell : cells)
            cell = knownTile(draft, cell);
        numbers.appendRow(cells);
    }
    return numbers;
}

/// An image layer can be moved and repeated, but not cut, stretched or turned.
bool suitsImageLayer(const Decal& decal)
{
    return decal.tile == 0 && !decal.rect && decal.rotation == 0
           && sizeOfPicture(decal.image, decal.box.size()) == decal.box.size();
}

/// Makes a decal's picture the one tile of a new tileset, and returns that tile's number.
std::int32_t addPictureTile(TiledDraft& draft, const Decal& decal)
{
    const Object picture = pictureKeys(draft, decal.image, decal.box.size(), decal.rect);
    const Array tiles{Value(merged({{"id", 0}}, picture))};
    for (const Value& known : draft.tilesets) {
        if (const Value* its = known.as<Object>()->find("tiles"); its && *its == Value(tiles))
            return static_cast<std::int32_t>(known.as<Object>()->find("firstgid")->as<Number>()->value);
    }
    draft.tilesets.emplace_back(Object{{"firstgid", draft.nextNumber},
                                       {"name", QFileInfo(toQt(decal.image)).completeBaseName().toStdString()},
                                       {"tilewidth", *picture.find(decal.rect ? "width" : "imagewidth")},
                                       {"tileheight", *picture.find(decal.rect ? "height" : "imageheight")},
                                       {"margin", 0},
                                       {"spacing", 0},
                                       {"columns", 0},
                                       {"tilecount", 1},
                                       {"tiles", tiles}});
    return static_cast<std::int32_t>(draft.nextNumber++);
}

/// Tiled places a tile object by its bottom-left corner and turns it about that, after adding its tileset's offset.
Object decalObject(TiledDraft& draft, const Decal& decal, std::int32_t tile)
{
    Vec2 corner{0, decal.box.h};
    const int number = ArtCell::unpack(decal.tile).number;
    if (const Tileset* tileset = draft.level.tilesetOf(number); tileset && tileset->offset != Vec2{}) {
        Vec2 size = nominalTileSize(*tileset);
        if (const SheetTile* own = tileset->tile(number - tileset->firstNumber); own && !own->image.empty())
            size = own->rect ? own->rect->size() : sizeOfPicture(own->image, size);
        corner = corner - Vec2{tileset->offset.x * decal.box.w / size.x, tileset->offset.y * decal.box.h / size.y};
    }
    const double angle = decal.rotation * std::numbers::pi / 180;
    const Vec2 turned{corner.x * std::cos(angle) - corner.y * std::sin(angle),
                      corner.x * std::sin(angle) + corner.y * std::cos(angle)};
    if (decal.repeatsX || decal.repeatsY || !decal.transparent.empty())
        draft.lost.insert("the repetition and transparent colour of pictures that are cut, stretched or turned");
    return draft.newObject(decal.box.moved(turned),
                           {{"gid", static_cast<std::uint32_t>(tile)}, {"rotation", decal.rotation}});
}

/// Only layers have an opacity, so each run of decals that share one becomes a layer.
void addDecalLayers(TiledDraft& draft, const ArtLayer& layer, const Object& common)
{
    Array objects;
    double opacity = 1;
    const auto endRun = [&] {
        if (!objects.empty())
            draft.addLayer("objectgroup", merged(merged({{"opacity", layer.opacity * opacity}}, common),
                                                 {{"draworder", "index"}, {"objects", std::exchange(objects, {})}}));
    };
    for (const Decal& decal : *layer.decals) {
        const bool isImageLayer = suitsImageLayer(decal);
        if (isImageLayer || decal.opacity != opacity)
            endRun();
        opacity = decal.opacity;
        if (isImageLayer) {
            Object own{{"opacity", layer.opacity * opacity},
                       {"offsetx", layer.offset.x + decal.box.x},
                       {"offsety", layer.offset.y + decal.box.y},
                       {"repeatx", decal.repeatsX},
                       {"repeaty", decal.repeatsY}};
            if (!decal.transparent.empty())
                own.append("transparentcolor", decal.transparent);
            draft.addLayer("imagelayer",
                           merged(merged(own, common), pictureKeys(draft, decal.image, decal.box.size())));
        } else if (const std::int32_t tile =
                       decal.tile == 0 ? addPictureTile(draft, decal) : knownTile(draft, decal.tile)) {
            objects.emplace_back(decalObject(draft, decal, tile));
        }
    }
    endRun();
}

} // namespace

void addArtTilesets(TiledDraft& draft)
{
    std::vector<Tileset> tilesets = *draft.level.tilesets;
    std::ranges::stable_sort(tilesets, {}, &Tileset::firstNumber);
    for (const Tileset& tileset : tilesets) {
        if (tileset.firstNumber < draft.nextNumber)
            draft.lost.insert("the tiles whose numbers two tilesets share");
        draft.tilesets.emplace_back(artTileset(draft, tileset));
        draft.nextNumber =
            std::max(draft.nextNumber, std::int64_t{tileset.firstNumber} + std::max(tileset.tileCount, 1));
    }
}

void addArtLayer(TiledDraft& draft, const ArtLayer& layer)
{
    const Object properties = merged({{"tilestep_collides", layer.collides}, {"tilestep_front", layer.front}},
                                     draft.customProperties(layer.unknown, "a layer"));
    Object common{{"name", layer.name}, {"opacity", layer.opacity}, {"visible", layer.visible}};
    if (layer.locked)
        common.append("locked", true);
    if (layer.offset != Vec2{})
        common = merged(common, {{"offsetx", layer.offset.x}, {"offsety", layer.offset.y}});
    if (!layer.tint.empty())
        common.append("tintcolor", layer.tint);
    common.append("properties", tiledPropertyList(properties));

    if (layer.decals->empty() || layer.cells.filledCount() > 0)
        draft.addLayer("tilelayer", merged(common, {{"width", draft.level.map.cols()},
                                                    {"height", draft.level.map.rows()},
                                                    {"data", artNumbers(draft, layer)}}));
    addDecalLayers(draft, layer, common);
}

} // namespace tilestep
