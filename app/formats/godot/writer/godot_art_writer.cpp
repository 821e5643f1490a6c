#include "formats/references.h"
#include "formats/sheet_image.h"
#include "godot_writer.h"

#include <tilestep/geometry/text.h>

#include <QColor>

namespace tilestep {
namespace {

/// Where a tile's picture comes from.
struct GodotArtPicture {
    std::string image;
    std::string transparent;
    Box area;
};

Box wholeGodotImage(const std::string& image)
{
    const QSize size = imageSize(toQt(image));
    return Box::between({}, Pixel{size.width(), size.height()}.corner());
}

GodotArtPicture godotPictureOf(const Tileset& set, int index)
{
    if (const SheetTile* own = set.tile(index); own && !own->image.empty())
        return {own->image, set.transparent, own->rect ? *own->rect : wholeGodotImage(own->image)};
    const QRectF rect = tileRect(set, index);
    return {set.image, set.transparent, {rect.x(), rect.y(), rect.width(), rect.height()}};
}

/// What a tile's picture covers, from its cell's corner.
Box godotPlaceOf(const TileMap& map, const Tileset& set, ArtCell art)
{
    Vec2 size = godotPictureOf(set, art.number - set.firstNumber).area.size();
    if ((art.flips & ArtCell::kFlipDiagonal) != 0)
        std::swap(size.x, size.y);
    size = set.fitsCells ? map.tileSize() : size;
    return Box{0, map.tileSize().y - size.y, size.x, size.y}.moved(set.offset);
}

/// Godot draws a tile at its own size, and a whole number of pixels from the middle of its cell.
std::optional<Vec2> godotOriginOf(const TileMap& map, const Tileset& set, ArtCell art)
{
    const GodotArtPicture picture = godotPictureOf(set, art.number - set.firstNumber);
    const Vec2 origin = map.tileSize() / 2 - godotPlaceOf(map, set, art).centre();
    const auto isWhole = [](Vec2 point) { return Pixel::containing(point).corner() == point; };
    const bool fits = !set.fitsCells
                      || (picture.area.size() == map.tileSize()
                          && (map.tileWidth() == map.tileHeight() || (art.flips & ArtCell::kFlipDiagonal) == 0));
    const Box whole = wholeGodotImage(picture.image);
    return fits && isWhole(origin) && isWhole(picture.area.position()) && isWhole(picture.area.size())
                   && !picture.area.empty() && hull(picture.area, whole) == whole
               ? std::optional(origin)
               : std::nullopt;
}

/// Godot's frames follow their tile along its row, and cannot be tiles themselves.
void addGodotAnimation(GodotWriter& writer, GodotLines& lines, const std::string& key, const Tileset& set, int index,
                       const std::map<int, std::set<std::uint32_t>>& used)
{
    const std::vector<AnimationFrame>& frames = set.tile(index)->animation;
    GodotLines durations;
    for (int frame = 0; frame < std::ssize(frames); ++frame) {
        if (set.image.empty() || frames[frame].tile != index + frame || index % set.columns + frame >= set.columns
            || (frame > 0 && used.contains(index + frame))) {
            writer.lost.insert("animations whose frames do not follow their tile in its sheet");
            return;
        }
        durations.emplace_back(concat(key, "/animation_frame_", frame, "/duration"),
                               concat(frames[frame].milliseconds / 1000.0));
    }
    lines.insert(lines.end(), durations.begin(), durations.end());
}

/// Adds an atlas for some tiles of one image. `used` has their flips, by index.
void addGodotAtlas(GodotWriter& writer, const Tileset& set, const std::map<int, std::set<std::uint32_t>>& used,
                   GodotArtTiles& tiles)
{
    const int first = used.begin()->first;
    const bool isSheet = !set.tile(first) || set.tile(first)->image.empty();
    const GodotArtPicture picture = godotPictureOf(set, first);
    const std::string texture = writer.texture(picture.image, picture.transparent);
    if (texture.empty())
        return;
    const auto pair = [](Vec2 both) { return godotCall("Vector2i", {both.x, both.y}); };
    GodotLines lines{{"resource_name", godotText(set.name)},
                     {"texture", texture},
                     {"margins", pair(isSheet ? Pixel{set.margin, set.margin}.corner() : picture.area.position())},
                     {"separation", pair(isSheet ? Pixel{set.spacing, set.spacing}.corner() : Vec2{})},
                     {"texture_region_size", pair(picture.area.size())}};
    for (const auto& [index, turns] : used) {
        const Cell place = isSheet ? Cell{index % set.columns, index / set.columns} : Cell{};
        const std::string key = concat(place.col, ":", place.row);
        if (set.tile(index))
            addGodotAnimation(writer, lines, key, set, index, used);
        lines.emplace_back(key + "/0", "0");
        int alternatives = 0;
        for (const std::uint32_t flips : turns) {
            const ArtCell art{set.firstNumber + index, flips};
            const Vec2 origin = *godotOriginOf(writer.level.map, set, art);
            GodotTileRef& ref = tiles[art.packed()] = {.source = writer.nextSource(), .atlas = place};
            // Releases of Godot differ on whether a cell's flips turn the origin too. An alternative's never do.
            if (flips != 0 && origin == Vec2{} && godotOriginOf(writer.level.map, set, {art.number}) == Vec2{}) {
                ref.flips = flips;
                continue;
            }
            ref.alternative = flips == 0 ? 0 : ++alternatives;
            const std::string tile = concat(key, "/", ref.alternative);
            if (flips != 0)
                lines.insert(lines.end(), {{tile, concat(ref.alternative)},
                                           {tile + "/flip_h", godotText((flips & ArtCell::kFlipX) != 0)},
                                           {tile + "/flip_v", godotText((flips & ArtCell::kFlipY) != 0)},
                                           {tile + "/transpose", godotText((flips & ArtCell::kFlipDiagonal) != 0)}});
            if (origin != Vec2{})
                lines.emplace_back(tile + "/texture_origin", pair(origin));
        }
    }
    writer.addSource(lines);
}

GodotLines godotLayerLines(GodotWriter& writer, const ArtLayer& layer)
{
    GodotLines lines{{"metadata/tilestep_front", godotText(layer.front)}};
    const QColor tint = layer.tint.empty() ? QColor(Qt::white) : QColor(toQt(layer.tint));
    if (!layer.tint.empty() || layer.opacity != 1)
        lines.emplace_back("modulate", godotCall("Color", {tint.red() / 255.0, tint.green() / 255.0,
                                                           tint.blue() / 255.0, tint.alpha() / 255.0 * layer.opacity}));
    if (layer.hasParallax() || !layer.group.empty())
        writer.lost.insert("the parallax and the groups of layers");
    if (!layer.visible)
        lines.emplace_back("visible", "false");
    if (layer.offset != Vec2{})
        lines.emplace_back("position", godotVector(layer.offset));
    if (const Value* properties = layer.unknown.find("properties"); properties && properties->as<Object>()) {
        if (!addGodotMetadata(lines, *properties->as<Object>()).empty())
            writer.lost.insert("properties of layers whose names Godot forbids");
    }
    return lines;
}

} // namespace

GodotArtTiles addGodotArtSources(GodotWriter& writer)
{
    // By tileset, and then by the tile that has a picture of its own, or -1 for those of the sheet.
    std::map<std::pair<const Tileset*, int>, std::map<int, std::set<std::uint32_t>>> atlases;
    for (const ArtLayer& layer : *writer.level.layers) {
        for (const std::int32_t packed : layer.cells.distinctValues()) {
            const ArtCell art = ArtCell::unpack(packed);
            const Tileset* set = writer.level.tilesetOf(art.number);
            if (!set || !godotOriginOf(writer.level.map, *set, art))
                continue;
            const int index = art.number - set->firstNumber;
            const bool hasOwnPicture = set->tile(index) && !set->tile(index)->image.empty();
            atlases[{set, hasOwnPicture ? index : -1}][index].insert(art.flips);
        }
    }
    GodotArtTiles tiles;
    for (const auto& [key, used] : atlases)
        addGodotAtlas(writer, *key.first, used, tiles);
    if (std::ranges::any_of(*writer.level.tilesets, [](const Tileset& set) { return !set.terrains.empty(); }))
        writer.lost.insert("terrains");
    return tiles;
}

void addGodotArtLayer(GodotWriter& writer, const ArtLayer& layer, const GodotArtTiles& tiles)
{
    const TileMap& map = writer.level.map;
    std::vector<GodotCell> cells;
    std::vector<Decal> sprites;
    for (const Cell cell : layer.cells.range()) {
        const ArtCell art = ArtCell::unpack(layer.cells.at(cell));
        if (art.number == 0)
            continue;
        if (const auto tile = tiles.find(art.packed()); tile != tiles.end())
            cells.push_back({cell, tile->second});
        else if (const Tileset* set = writer.level.tilesetOf(art.number))
            sprites.push_back({godotPlaceOf(map, *set, art).moved(map.boundsOf(cell).position()), art.packed()});
        else
            writer.lost.insert("art cells that belong to no tileset");
    }
    sprites.insert(sprites.end(), layer.decals->begin(), layer.decals->end());

    if (layer.rules)
        writer.lost.insert("tile rules");

    // A loader finds these two by name.
    const bool isTaken = layer.name == "Collision" || layer.name == "Entities";
    const std::string node =
        writer.addTileLayer(layer.name + (isTaken ? " art" : ""), cells, godotLayerLines(writer, layer));
    for (const Decal& decal : sprites)
        addGodotSprite(writer, node, decal);
}

void addGodotSprite(GodotWriter& writer, const std::string& parent, const Decal& decal)
{
    const ArtCell art = ArtCell::unpack(decal.tile);
    const Tileset* set = writer.level.tilesetOf(art.number);
    const GodotArtPicture picture =
        set ? godotPictureOf(*set, art.number - set->firstNumber)
            : GodotArtPicture{decal.image, decal.transparent, decal.rect ? *decal.rect : wholeGodotImage(decal.image)};
    const std::string texture = writer.texture(picture.image, picture.transparent);
    const Box& area = picture.area;
    if (texture.empty() || area.empty() || decal.box.empty())
        return;
    if (decal.repeatsX || decal.repeatsY)
        writer.lost.insert("the repetition of pictures");
    if (set && set->tile(art.number - set->firstNumber) && !set->tile(art.number - set->firstNumber)->animation.empty())
        writer.lost.insert("the animation of tiles that became sprites");

    // From the picture's pixels, measured from its middle, to the parent's.
    const QTransform whole = QTransform::fromScale(1 / area.w, 1 / area.h) * godotFlipping(art.flips | decal.flips)
                             * QTransform::fromTranslate(0.5, 0.5) * QTransform::fromScale(decal.box.w, decal.box.h)
                             * QTransform().rotate(decal.rotation)
                             * QTransform::fromTranslate(decal.box.x, decal.box.y);
    const Vec2 scale{Vec2{whole.m11(), whole.m12()}.length(),
                     std::copysign(Vec2{whole.m21(), whole.m22()}.length(), whole.determinant())};
    GodotLines lines{{"position", godotVector({whole.dx(), whole.dy()})},
                     {"rotation", concat(std::atan2(whole.m12(), whole.m11()))},
                     {"scale", godotVector(scale)},
                     {"texture", texture},
                     {"region_enabled", "true"},
                     {"region_rect", godotCall("Rect2", {area.x, area.y, area.w, area.h})}};
    if (decal.opacity != 1)
        lines.emplace_back("modulate", godotCall("Color", {1, 1, 1, decal.opacity}));
    writer.addNode(parent, "Sprite2D", "Sprite2D", lines);
}

} // namespace tilestep
