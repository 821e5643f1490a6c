#include "formats/references.h"
#include "formats/sheet_image.h"
#include "tiled_writer.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <QFileInfo>

#include <numbers>

namespace tilestep {
namespace {

/// `assumed` if the image is missing.
Vec2 sizeOfPicture(const std::string& image, Vec2 assumed)
{
    const QSize size = imageSize(toQt(image));
    return size.isEmpty() ? assumed : Pixel{size.width(), size.height()}.corner();
}

Object pictureKeys(TiledWriter& writer, const std::string& image, Vec2 assumedSize, const std::optional<Box>& part = {})
{
    const Vec2 size = sizeOfPicture(image, part ? Vec2{part->right(), part->bottom()} : assumedSize);
    Object keys{{"image", writer.files.referToPicture(image)},
                {"imagewidth", std::ceil(size.x)},
                {"imageheight", std::ceil(size.y)}};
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

Object artTile(TiledWriter& writer, const Tileset& tileset, int index, const SheetTile& tile)
{
    Object object{{"id", index}};
    if (!tile.image.empty())
        object = merged(object, pictureKeys(writer, tile.image, nominalTileSize(tileset), tile.rect));
    Object unknown = tile.unknown;
    for (const char* key : {"type", "class"}) {
        if (const Value* type = tile.unknown.find(key); type && type->as<std::string>()) {
            object.set("type", *type);
            unknown.erase(key);
        }
    }
    Object properties = writer.customProperties(unknown, "a sheet tile");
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

Object artTileset(TiledWriter& writer, const Tileset& tileset)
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
            merged(object, pictureKeys(writer, tileset.image,
                                       {extent(tileset.columns, tileset.tileWidth), extent(rows, tileset.tileHeight)}));
    }
    if (const Vec2 size = sizeOfPicture(tileset.image, {}); size.x > 0) {
        Tileset recut = tileset;
        cutSheet(recut, {floorToInt(size.x), floorToInt(size.y)});
        if (recut.columns != tileset.columns)
            writer.lost.insert(
                concat("the number of columns of \"", tileset.name, "\" (Tiled takes it from the image)"));
    }
    if (!tileset.transparent.empty())
        object.append("transparentcolor", tileset.transparent);
    if (tileset.fitsCells)
        object.append("tilerendersize", "grid");
    if (tileset.offset != Vec2{})
        object.append("tileoffset", Object{{"x", std::round(tileset.offset.x)}, {"y", std::round(tileset.offset.y)}});
    if (const Object properties = writer.customProperties(tileset.unknown, "a tileset"); !properties.empty())
        object.append("properties", tiledPropertyList(properties));
    Array tiles;
    for (const auto& [index, tile] : tileset.tiles) {
        if (index < tileset.tileCount)
            tiles.emplace_back(artTile(writer, tileset, index, tile));
    }
    // Phaser fails on a collection that has no such list.
    if (!tiles.empty() || !isSheet)
        object.append("tiles", std::move(tiles));
    if (!tileset.terrains.empty())
        writer.lost.insert("terrains");
    return object;
}

/// Tiled refuses a whole map over one number that no tileset holds.
std::int32_t knownTile(TiledWriter& writer, std::int32_t packed)
{
    const ArtCell cell = ArtCell::unpack(packed);
    if (cell.number == 0)
        return 0;
    if (writer.level.tilesetOf(cell.number))
        return cell.packed();
    writer.lost.insert("art cells that belong to no tileset");
    return 0;
}

Grid artNumbers(TiledWriter& writer, const ArtLayer& layer)
{
    Grid numbers;
    std::vector<std::int32_t> cells;
    for (int row = 0; row < writer.level.map.rows(); ++row) {
        cells.clear();
        if (row < layer.cells.rows())
            layer.cells.readRow(row, cells);
        cells.resize(writer.level.map.cols());
        for (std::int32_t& cell : cells)
            cell = knownTile(writer, cell);
        numbers.appendRow(cells);
    }
    return numbers;
}

/// Makes a decal's picture the one tile of a new tileset, and returns that tile's number.
std::int32_t addPictureTile(TiledWriter& writer, const Decal& decal)
{
    const Object picture = pictureKeys(writer, decal.image, decal.box.size(), decal.rect);
    const Array tiles{Value(merged({{"id", 0}}, picture))};
    for (const Value& known : writer.tilesets) {
        if (const Value* its = known.as<Object>()->find("tiles"); its && *its == Value(tiles))
            return static_cast<std::int32_t>(known.as<Object>()->find("firstgid")->as<Number>()->value);
    }
    const bool isCut = picture.find("width") != nullptr;
    writer.tilesets.emplace_back(Object{{"firstgid", writer.nextNumber},
                                        {"name", QFileInfo(toQt(decal.image)).completeBaseName().toStdString()},
                                        {"tilewidth", *picture.find(isCut ? "width" : "imagewidth")},
                                        {"tileheight", *picture.find(isCut ? "height" : "imageheight")},
                                        {"margin", 0},
                                        {"spacing", 0},
                                        {"columns", 0},
                                        {"tilecount", 1},
                                        {"tiles", tiles}});
    return static_cast<std::int32_t>(writer.nextNumber++);
}

/// Tiled places a tile object by its bottom-left corner and turns it about that, after adding its tileset's offset.
Object decalObject(TiledWriter& writer, const Decal& decal, std::int32_t tile)
{
    Vec2 corner{0, decal.box.h};
    const int number = ArtCell::unpack(decal.tile).number;
    if (const Tileset* tileset = writer.level.tilesetOf(number); tileset && tileset->offset != Vec2{}) {
        Vec2 size = nominalTileSize(*tileset);
        if (const SheetTile* own = tileset->tile(number - tileset->firstNumber); own && !own->image.empty())
            size = own->rect ? own->rect->size() : sizeOfPicture(own->image, size);
        corner = corner - Vec2{tileset->offset.x * decal.box.w / size.x, tileset->offset.y * decal.box.h / size.y};
    }
    const double angle = decal.rotation * std::numbers::pi / 180;
    const Vec2 turned{corner.x * std::cos(angle) - corner.y * std::sin(angle),
                      corner.x * std::sin(angle) + corner.y * std::cos(angle)};
    if (decal.repeatsX || decal.repeatsY || !decal.transparent.empty())
        writer.lost.insert("the repetition and transparent colour of pictures that are cut, stretched or turned");
    return writer.newObject(decal.box.moved(turned),
                            {{"gid", static_cast<std::uint32_t>(tile) | decal.flips}, {"rotation", decal.rotation}});
}

/// Only layers have an opacity, so each run of decals that share one becomes a layer.
void addDecalLayers(TiledWriter& writer, const ArtLayer& layer, const Object& common)
{
    Array objects;
    double opacity = 1;
    const auto endRun = [&] {
        if (!objects.empty())
            writer.addLayer("objectgroup", merged(merged({{"opacity", layer.opacity * opacity}}, common),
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
            writer.addLayer("imagelayer",
                            merged(merged(own, common), pictureKeys(writer, decal.image, decal.box.size())));
        } else if (const std::int32_t tile =
                       decal.tile == 0 ? addPictureTile(writer, decal) : knownTile(writer, decal.tile)) {
            objects.emplace_back(decalObject(writer, decal, tile));
        }
    }
    endRun();
}

} // namespace

bool suitsImageLayer(const Decal& decal)
{
    return decal.tile == 0 && decal.flips == 0 && (!decal.rect || *decal.rect == decal.box.at({}))
           && decal.rotation == 0 && sizeOfPicture(decal.image, decal.box.size()) == decal.box.size();
}

void addArtTilesets(TiledWriter& writer)
{
    std::vector<Tileset> tilesets = *writer.level.tilesets;
    std::ranges::stable_sort(tilesets, {}, &Tileset::firstNumber);
    for (const Tileset& tileset : tilesets) {
        if (tileset.firstNumber < writer.nextNumber)
            writer.lost.insert("the tiles whose numbers two tilesets share");
        writer.tilesets.emplace_back(artTileset(writer, tileset));
        writer.nextNumber =
            std::max(writer.nextNumber, std::int64_t{tileset.firstNumber} + std::max(tileset.tileCount, 1));
    }
}

void addArtLayer(TiledWriter& writer, ArtLayer layer)
{
    // A map has one origin for all parallax, so a layer that has another is moved.
    if (layer.hasParallax()) {
        const Box map = writer.level.map.bounds();
        writer.parallaxOrigin = writer.parallaxOrigin.value_or(layer.parallaxOrigin.value_or(map.centre()));
        layer.offset = layer.offset + layer.shiftFor(*writer.parallaxOrigin, map);
    }
    const Object properties = merged({{"tilestep_collides", layer.collides}, {"tilestep_front", layer.front}},
                                     writer.customProperties(layer.unknown, "a layer"));
    if (layer.rules)
        writer.lost.insert("tile rules");
    Object common{{"name", layer.name}, {"opacity", layer.opacity}, {"visible", layer.visible}};
    if (layer.locked)
        common.append("locked", true);
    if (layer.offset != Vec2{})
        common = merged(common, {{"offsetx", layer.offset.x}, {"offsety", layer.offset.y}});
    if (!layer.tint.empty())
        common.append("tintcolor", layer.tint);
    if (layer.hasParallax())
        common = merged(common, {{"parallaxx", layer.parallax.x}, {"parallaxy", layer.parallax.y}});
    common.append("properties", tiledPropertyList(properties));

    const std::size_t first = writer.layers.size();
    if (layer.decals->empty() || layer.cells.filledCount() > 0)
        writer.addLayer("tilelayer", merged(common, {{"width", writer.level.map.cols()},
                                                     {"height", writer.level.map.rows()},
                                                     {"data", artNumbers(writer, layer)}}));
    addDecalLayers(writer, layer, common);
    for (std::size_t added = first; added < writer.layers.size(); ++added)
        writer.groups[added] = toQt(layer.group).split('/', Qt::SkipEmptyParts);
}

} // namespace tilestep
