#include "art_reader.h"
#include "entity_json.h"
#include "field.h"
#include "files.h"
#include "level_value.h"
#include "looks_json.h"
#include "rule_json.h"
#include "shape_json.h"
#include "type_json.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

Shape readShape(const Field& field)
{
    Members members(field);
    Shape shape{.type = static_cast<Shape::Type>(members.require("type").choice(Shape::kTypeNames))};
    if (shape.type == Shape::Type::Slope) {
        shape.left = members.require("left").number(0, 1);
        shape.right = members.require("right").number(0, 1);
        members.read("ceiling", shape.ceiling);
    } else if (shape.type == Shape::Type::Ledge) {
        shape.direction = members.require("direction").side();
    } else if (shape.type == Shape::Type::Mask) {
        shape.mask = members.require("rows").mask();
    }
    shape.unknown = members.rest();
    return shape;
}

/// In a file of version 1, the key is the user's own.
std::vector<CollisionShape> readShapesOfVersion(Members& members, int version, double furthest)
{
    const auto shapes = version >= 2 ? members.find("collision_shapes") : std::nullopt;
    return shapes ? readCollisionShapes(*shapes, furthest) : std::vector<CollisionShape>();
}

Tile readTile(const Field& field, int version)
{
    Members members(field);
    Tile tile;
    members.read("name", tile.name);
    members.read("color", tile.color);
    members.read("sound", tile.sound);
    members.read("deadly", tile.deadly);
    members.read("climbable", tile.climbable);
    members.read("friction", tile.friction, 0, limits::kCoordinate);
    members.read("properties", tile.properties);
    if (const auto shape = members.find("shape"))
        tile.shape = readShape(*shape);
    if (const auto conveyor = members.find("conveyor"))
        tile.conveyor = conveyor->value().as<Number>() ? Vec2{conveyor->number(), 0} : conveyor->point();
    if (const auto blocks = members.find("blocks"))
        tile.blocks = blocks->texts();
    if (const auto turned = members.find("turned_from")) {
        Members parts(*turned);
        tile.turnedFrom = {parts.require("id").integer(),
                           static_cast<std::uint32_t>(parts.require("flips").integer(0, 7)) * ArtCell::kFlipDiagonal};
        parts.noteMisspellings();
    }
    tile.collisionShapes = readShapesOfVersion(members, version, limits::kTileShapeReach);
    tile.unknown = members.rest();
    return tile;
}

TileMap readMap(Members& members, int version, const LoadOptions& options)
{
    const Grid& grid = members.require("grid").grid();
    int width = 16;
    members.read("tile_size", width, 1, limits::kPixelsPerSide);
    int height = width;
    members.read("tile_height", height, 1, limits::kPixelsPerSide);

    std::set<TileId> solidIds;
    for (const Field& id : members.elements("solid_tiles"))
        solidIds.insert(id.integer());
    std::map<TileId, Tile> tiles;
    if (const auto described = members.find("tiles")) {
        for (const auto& [id, tile] : described->numberedMembers(INT32_MIN, INT32_MAX))
            tiles[id] = readTile(tile, version);
    }

    TileMap map(grid, options.tileSize.value_or(width), options.tileSize.value_or(height),
                options.solidIds.value_or(solidIds), std::move(tiles));
    if (const auto edges = members.find("edges")) {
        Members sides(*edges);
        Contacts pits;
        for (const Side side : kSides) {
            if (const auto edge = sides.find(nameOf(side)))
                pits.set(side, edge->choice(std::array<std::string_view, 2>{"solid", "deadly"}) == 1);
        }
        sides.refuseRest();
        map.setPits(pits);
    }
    map.setCollisionShapes(readShapesOfVersion(members, version, limits::kCoordinate));
    return map;
}

/// Before there were types, a file could have a `types` of its own. One that cannot be ours, and that no entity needs,
/// stays the user's.
bool holdsTypes(const Object& level)
{
    const Value* types = level.find("types");
    const Object* byName = types ? types->as<Object>() : nullptr;
    if (byName && std::ranges::any_of(*byName, &Value::as<Object>, &Object::Member::second))
        return true;
    const Value* entities = level.find("entities");
    if (!types)
        return !level.find("type"); // which is no misspelling
    return *types == Value(Object())
           || (entities && entities->as<Array>()
               && std::ranges::any_of(*entities->as<Array>(), [](const Value& entity) {
                      return entity.as<Object>() && entity.as<Object>()->find("type");
                  }));
}

Boundary readBoundary(const Field& field, std::string name)
{
    Boundary boundary{.name = std::move(name)};
    std::optional<Field> points = field;
    if (!field.value().as<Array>() || boundary.name.empty()) {
        Members members(field);
        members.read("name", boundary.name);
        members.read("group", boundary.group);
        members.read("deadly", boundary.deadly);
        points = members.require("points");
        boundary.unknown = members.rest();
    }
    for (const Field& point : points->elements())
        boundary.polygon.points.push_back(point.point());
    if (boundary.polygon.points.size() < 3)
        points->expected("at least 3 points");
    return boundary;
}

/// Boundaries are a list of objects with names, or an object from name to polygon.
std::vector<Boundary> readBoundaries(const Field& field)
{
    std::vector<Boundary> boundaries;
    if (const auto* byName = field.value().as<Object>()) {
        for (const auto& [name, value] : *byName)
            boundaries.push_back(readBoundary(field.child(value, name), name));
    } else {
        for (const Field& element : field.elements())
            boundaries.push_back(readBoundary(element, ""));
    }
    return boundaries;
}

Level readLevel(const Field& field, const LoadOptions& options)
{
    if (field.value().as<Grid>())
        return readLevel(Field(Object{{"grid", field.value()}}), options);
    Members members(field);
    const int version = members.checkVersion(kLevelFormatVersion);
    Level level{.map = readMap(members, version, options)};

    level.types = options.types;
    if (const auto own = version >= 2 && holdsTypes(field.object()) ? members.find("types") : std::nullopt) {
        for (auto& [name, type] : readTypes(*own, *options.rules))
            level.types.edit().insert_or_assign(name, std::move(type));
    }
    std::set<std::string> names;
    for (const Field& element : members.elements("entities", limits::kEntities)) {
        const Entity& entity =
            level.entities.edit().emplace_back(readEntity(element, version, *options.rules, *level.types));
        if (!names.insert(entity.name).second)
            element.child(element.value(), "name")
                .refuse(concat("another entity is already named \"", entity.name, "\""));
    }
    if (const auto boundaries = members.find("boundaries"))
        level.boundaries = readBoundaries(*boundaries);
    if (!kCompact) // there, JavaScript takes the art from the file itself
        readArt(level, members, version);
    level.unknown = members.rest();
    return level;
}

/// Whether someone has written rules into a file of version 1, where they do nothing.
bool hasIdleRules(const Level& level)
{
    return std::ranges::any_of(*level.entities, [](const Entity& entity) {
        const Value* value = entity.fields.find("on_touch");
        const auto rules = value ? guarded([&] { return readTouchRules(Field(*value)); }) : Error{};
        return rules && std::ranges::count(*rules, TouchRule()) < std::ssize(*rules);
    });
}

/// Whether someone has written collision shapes into a file of version 1, where they do nothing.
bool hasIdleShapes(const Level& level)
{
    const auto holdsShapes = [](const Object& unknown) {
        const Value* value = unknown.find("collision_shapes");
        const auto shapes = value ? guarded([&] { return readCollisionShapes(Field(*value)); }) : Error{};
        return shapes && !shapes->empty();
    };
    return holdsShapes(*level.unknown) || std::ranges::any_of(level.map.tiles(), [&](const auto& entry) {
               return holdsShapes(entry.second.unknown);
           });
}

} // namespace

Result<Level> levelFromValue(const Value& value, const std::string& path, const LoadOptions& options,
                             Misspellings* misspellings)
{
    return guarded([&] {
        if (options.tileSize)
            std::ignore = Field(*options.tileSize, "tile size").integer(1, limits::kPixelsPerSide);
        return readLevel(Field(value, path, misspellings), options);
    });
}

Result<LoadedLevel> levelFromJson(std::string text, const LoadOptions& options)
{
    const auto parsed = parseJson(std::move(text), kLevelGrids);
    Misspellings misspellings;
    auto level = parsed ? levelFromValue(parsed->root, "", options, &misspellings) : parsed.error();
    if (!level)
        return level.error();
    LoadedLevel loaded{.level = *std::move(level), .warnings = misspellings.warnings()};
    if (hasIdleShapes(loaded.level))
        loaded.warnings.emplace_back(R"("collision_shapes" does nothing while "format_version" is 1. Make that 2.)");
    if (hasIdleRules(loaded.level))
        loaded.warnings.emplace_back(R"("on_touch" does nothing while "format_version" is 1. Make that 2.)");
    if (!kCompact && hasIdleTileRules(loaded.level))
        loaded.warnings.emplace_back(R"("tile_rules" does nothing while "format_version" is 1. Make that 2.)");
    std::ranges::move(typeWarnings(loaded.level), std::back_inserter(loaded.warnings));
    if (const auto* root = parsed->root.as<Object>();
        !kCompact && root && (!root->find("format_version") || *root->find("format_version") != Value(1)))
        std::ranges::move(warningsOfLooks(loaded.level), std::back_inserter(loaded.warnings));
    if (parsed->hadComments)
        loaded.warnings.emplace_back("The file has comments, which a save drops.");
    return loaded;
}

Result<LoadedLevel> loadLevel(const std::filesystem::path& path, const LoadOptions& options)
{
    auto text = readFile(path, opensAsJsonOrXml);
    auto loaded = text ? levelFromJson(std::move(*text), options) : text.error();
    return loaded ? std::move(loaded) : inFile(path, loaded.error());
}

} // namespace tilestep
