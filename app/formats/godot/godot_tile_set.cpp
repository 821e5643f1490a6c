#include "godot_tile_set.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

namespace tilestep {
namespace {

constexpr int kLargestGodotAtlas = 16'384;
constexpr int kMostGodotFrames = 1024;

using GodotKey = std::span<const std::string_view>;
using GodotDataNames = std::map<int, std::string>;

void readGodotTilePhysics(GodotTile& tile, int layer, GodotKey key, const GodotEntry& entry)
{
    if (key.size() == 1 && key[0] == "linear_velocity")
        tile.hasVelocity = tile.hasVelocity || entry.point() != Vec2{};
    const auto index = key.size() == 2 ? godotIndex(key[0], "polygon_") : std::nullopt;
    if (!index)
        return;
    GodotPolygon& polygon = tile.polygons[{layer, *index}];
    polygon.physicsLayer = layer;
    if (key[1] == "points")
        polygon.points = entry.points();
    else if (key[1] == "one_way")
        polygon.isOneWay = entry.flag();
}

void readGodotTileEntry(GodotTile& tile, GodotKey key, const GodotEntry& entry, const GodotDataNames& names)
{
    const std::string_view name = key.empty() ? "" : key[0];
    if (name == "flip_h" || name == "flip_v" || name == "transpose") {
        const std::uint32_t flip = name == "flip_h" ? ArtCell::kFlipX : ArtCell::kFlipY;
        tile.flips |= !entry.flag() ? 0 : name == "transpose" ? ArtCell::kFlipDiagonal : flip;
    } else if (name == "texture_origin" || name == "texture_offset") {
        tile.origin = entry.point();
    } else if (const auto layer = godotIndex(name, "physics_layer_")) {
        readGodotTilePhysics(tile, *layer, key.subspan(1), entry);
    } else if (const auto index = godotIndex(name, "custom_data_"); index && names.contains(*index)) {
        tile.data.set(names.at(*index), entry.value.plain());
    }
}

/// `key` is what follows the tile's place in the atlas.
void readGodotAtlasEntry(GodotAtlasTile& tile, GodotKey key, const GodotEntry& entry, const GodotDataNames& names)
{
    if (const auto alternative = godotIndex(key[0]))
        readGodotTileEntry(tile.alternatives[*alternative], key.subspan(1), entry, names);
    else if (const auto frame = godotIndex(key[0], "animation_frame_"); frame && *frame < kMostGodotFrames)
        tile.frameSeconds[*frame] = entry.number();
    else if (key[0] == "size_in_atlas")
        tile.size = entry.pair(1, kLargestGodotAtlas);
    else if (key[0] == "animation_columns")
        tile.frameColumns = entry.integer(0, kLargestGodotAtlas);
    else if (key[0] == "animation_separation")
        tile.frameGap = entry.pair(0, kLargestGodotAtlas);
    else if (key[0] == "animation_speed" && entry.number() > 0)
        tile.speed = entry.number();
}

/// The place in an atlas that is written "3:1".
std::optional<Cell> godotAtlasPlace(std::string_view text)
{
    const std::size_t colon = text.find(':');
    const auto col = godotIndex(text.substr(0, colon));
    const auto row = colon == std::string_view::npos ? std::nullopt : godotIndex(text.substr(colon + 1));
    return col && row && std::max(*col, *row) <= UINT16_MAX ? std::optional(Cell{*col, *row}) : std::nullopt;
}

GodotSource readGodotSource(const GodotObject& resource, const GodotDataNames& names)
{
    GodotSource source{.name = resource.text("resource_name"), .texture = resource.find("texture")};
    for (const auto& [name, entry] : resource.entries) {
        const std::vector<std::string_view> key = godotPathParts(name);
        if (const auto place = godotAtlasPlace(key[0]); place && key.size() > 1) {
            GodotAtlasTile& tile = source.tiles[*place];
            tile.alternatives.try_emplace(0);
            readGodotAtlasEntry(tile, GodotKey(key).subspan(1), *entry, names);
        } else if (key.size() == 3 && key[0] == "scenes" && key[2] == "scene" && godotIndex(key[1])) {
            source.scenes[*godotIndex(key[1])] = resource.find(name);
        } else if (name == "margins") {
            source.margins = entry->pair(0, kLargestGodotAtlas);
        } else if (name == "separation") {
            source.separation = entry->pair(0, limits::kPixelsPerSide);
        } else if (name == "texture_region_size") {
            source.region = entry->pair(1, limits::kPixelsPerSide);
        }
    }
    return source;
}

void checkGodotTileSet(const GodotObject& resource, const GodotEntry& reference)
{
    constexpr std::array kShapes{"square", "isometric", "half-offset", "hexagonal"};
    if (resource.type != "TileSet")
        reference.refuse(concat("expected a TileSet, found ", inQuotes(resource.type)));
    if (const GodotEntry* shape = resource.find("tile_shape"); shape && shape->integer(0, 3) != 0)
        shape->refuse(concat("the tiles are ", kShapes[shape->integer(0, 3)], ", and only square ones can be read"));
    if (!resource.entries.empty() && godotIndex(godotPathParts(resource.entries.begin()->first).front()))
        reference.refuse("the tile set is still in Godot 3's format; save it again in Godot 4");
}

} // namespace

Cell GodotAtlasTile::frameAt(Cell first, int frame) const
{
    const Cell steps = frameColumns > 0 ? Cell{frame % frameColumns, frame / frameColumns} : Cell{frame, 0};
    return first + Cell{steps.col * (size.col + frameGap.col), steps.row * (size.row + frameGap.row)};
}

Box GodotSource::areaOf(Cell first, Cell size) const
{
    const Vec2 step = Pixel{region.col + separation.col, region.row + separation.row}.corner();
    return {margins.col + first.col * step.x, margins.row + first.row * step.y, size.col * step.x - separation.col,
            size.row * step.y - separation.row};
}

const GodotTile* GodotTileSet::tile(const GodotTileRef& ref) const
{
    const auto source = sources.find(ref.source);
    if (source == sources.end() || !source->second.tiles.contains(ref.atlas))
        return nullptr;
    const auto& alternatives = source->second.tiles.at(ref.atlas).alternatives;
    return alternatives.contains(ref.alternative) ? &alternatives.at(ref.alternative) : nullptr;
}

const GodotEntry* GodotTileSet::scene(const GodotTileRef& ref) const
{
    const auto source = sources.find(ref.source);
    const bool has = source != sources.end() && source->second.scenes.contains(ref.alternative);
    return has ? source->second.scenes.at(ref.alternative) : nullptr;
}

GodotTileSet readGodotTileSet(const GodotObject& resource, const GodotEntry& reference, GodotProject& project)
{
    checkGodotTileSet(resource, reference);
    GodotTileSet set;
    if (const GodotEntry* size = resource.find("tile_size"))
        set.tileSize = size->pair(1, limits::kPixelsPerSide);
    GodotDataNames names;
    for (const auto& [name, entry] : resource.entries) {
        const std::vector<std::string_view> key = godotPathParts(name);
        if (const auto layer = godotIndex(key.front(), "physics_layer_"))
            set.physics[*layer] = {resource.layers(concat(key.front(), "/collision_layer")),
                                   resource.text(concat("metadata/", key.front()))};
        else if (const auto index = godotIndex(key.front(), "custom_data_layer_"); index && key.back() == "name")
            names[*index] = entry->text();
    }
    for (const auto& [name, entry] : resource.entries) {
        if (const auto id = godotIndex(name, "sources/"); id && resource.find(name)) {
            const auto source = project.resource(*entry);
            if (!source)
                entry->refuse(source.error().message());
            project.spendOnCopy((*source)->entries.size());
            set.sources[*id] = readGodotSource(**source, names);
        }
    }
    return set;
}

} // namespace tilestep
