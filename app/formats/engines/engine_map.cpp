#include "engine_map.h"

#include "engine_geometry.h"
#include "shape_pieces.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/sim/rules.h>

#include <algorithm>
#include <cmath>

namespace tilestep {
namespace {

constexpr std::array<std::string_view, 11> kEngineLayerNames{
    "Collision", "Blocks", "Solids", "Slopes", "Steps", "OneWay", "Ladders", "Deadly", "Ledges", "Entities", "Shapes"};

/// The group of the first entity that input drives. An engine gets the level as that entity meets it.
std::string groupOfPlayer(const Level& level)
{
    const std::vector<ControllerType>& types = Rules::builtIn().controllers;
    for (const Entity& entity : *level.entities) {
        const auto type = std::ranges::find(types, entity.controller, &ControllerType::name);
        if (type != types.end() && type->role == ControllerType::Role::Player)
            return entity.group;
    }
    return {};
}

Box roundedToPixels(const Box& box)
{
    const Vec2 corner{std::round(box.x), std::round(box.y)};
    return Box::between(corner, {std::round(box.right()), std::max(std::round(box.bottom()), corner.y + 1)});
}

/// Adds the layers for one engine. Each is there even if it is empty, so that a loader need not ask.
class EngineLayers {
public:
    EngineLayers(TiledWriter& writer, const EngineDialect& dialect) : m_writer(writer), m_dialect(dialect) {}

    void addBlocks(std::string_view group)
    {
        const TileMap& map = m_writer.level.map;
        std::set<TileId> blocks{kOutside};
        std::ranges::copy_if(map.solidIds(), std::inserter(blocks, blocks.end()),
                             [&](TileId id) { return isWholeBlock(map, id, group); });
        Grid numbers;
        std::vector<std::int32_t> ids;
        for (std::vector<std::int32_t> row; numbers.rows() < map.rows(); numbers.appendRow(row)) {
            m_writer.collisionNumbers.readRow(numbers.rows(), row);
            map.grid().readRow(numbers.rows(), ids);
            for (std::size_t col = 0; col < ids.size(); ++col)
                row[col] = blocks.contains(ids[col]) ? row[col] : 0;
        }
        m_writer.addLayer("tilelayer", {{"name", "Blocks"},
                                        {"width", map.cols()},
                                        {"height", map.rows()},
                                        {"visible", m_dialect.mergesPlainTiles},
                                        {"opacity", m_dialect.mergesPlainTiles ? 0 : 1},
                                        {"properties", markedAsDerived(*m_dialect.blockLayer)},
                                        {"data", numbers}});
    }

    void addBoxes(const char* name, const char* type, const std::vector<Box>& boxes, const Object& properties = {})
    {
        Array objects;
        for (const Box& box : boxes) {
            if (const Box fitted = m_dialect.hasWholePixels ? roundedToPixels(box) : box; !fitted.empty())
                objects.emplace_back(m_writer.newObject(fitted, keysOf(type, properties)));
        }
        addObjects(name, std::move(objects));
    }

    void addSlopes(const std::vector<Polygon>& slopes)
    {
        addObjects("Slopes", valuesOf(slopes, [&](const Polygon& slope) {
                       return m_writer.newObject(
                           {}, merged(keysOf("slope", *m_dialect.slope), {{"polygon", tiledPointList(slope)}}));
                   }));
    }

    void addLedges(const std::vector<LedgeStrip>& ledges)
    {
        addObjects("Ledges", valuesOf(ledges, [&](const LedgeStrip& strip) {
                       return m_writer.newObject(strip.area, keysOf("ledge", {{"direction", nameOf(strip.direction)}}));
                   }));
    }

private:
    static Array markedAsDerived(const Object& properties)
    {
        return tiledPropertyList(merged({{"tilestep_derived", true}}, properties));
    }

    static Object keysOf(const char* type, const Object& properties)
    {
        return properties.empty() ? Object{{"type", type}}
                                  : Object{{"type", type}, {"properties", tiledPropertyList(properties)}};
    }

    void addObjects(const char* name, Array objects)
    {
        m_writer.addLayer("objectgroup", {{"name", name},
                                          {"visible", false},
                                          {"draworder", "index"},
                                          {"properties", markedAsDerived({})},
                                          {"objects", std::move(objects)}});
    }

    TiledWriter& m_writer;
    const EngineDialect& m_dialect;
};

bool blocksOnlySomeGroups(const TileMap& map)
{
    const auto hasChoosyShape = [](const std::vector<CollisionShape>& shapes) {
        return std::ranges::any_of(shapes, [](const CollisionShape& shape) { return shape.blocks.has_value(); });
    };
    return hasChoosyShape(map.collisionShapes()) || std::ranges::any_of(map.tiles(), [&](const auto& entry) {
               return entry.second.blocks || hasChoosyShape(entry.second.collisionShapes);
           });
}

/// What the engine will not do as Tilestep does.
std::vector<std::string> engineWarnings(const Level& level, const EngineDialect& dialect,
                                        const EngineGeometry& geometry, const Staircase& staircase)
{
    std::vector<std::string> warnings;
    if (!staircase.steps.empty())
        warnings.push_back(concat(dialect.boxesOnly, " has only boxes, so it gets slopes as steps ",
                                  staircase.stepWidth, " px wide: a body lands on them, but does not walk up them."));
    if (geometry.hasSlopingOneWay)
        warnings.emplace_back("Sloping one-way shapes become steps.");
    if (geometry.hasLines)
        warnings.emplace_back("Solid lines become 1 px thick, and a fast body may pass through them.");
    const auto isOffPixels = [](const Box& box) { return roundedToPixels(box) != box; };
    if (dialect.hasWholePixels
        && (std::ranges::any_of(geometry.solids, isOffPixels) || std::ranges::any_of(geometry.oneWay, isOffPixels)))
        warnings.emplace_back("Rectangles are rounded to whole pixels.");
    if (blocksOnlySomeGroups(level.map))
        warnings.emplace_back("What blocks only some groups collides for every body as it does for the hero.");

    std::vector<std::string> left;
    const auto note = [&left](bool isThere, const char* what) {
        if (isThere)
            left.emplace_back(what);
    };
    note(!geometry.ladders.empty(), "ladders");
    note(!geometry.deadly.empty(), "deadly areas");
    note(!geometry.ledges.empty(), "ledges");
    note(std::ranges::any_of(level.map.tiles(),
                             [](const auto& entry) {
                                 const Tile& tile = entry.second;
                                 return tile.friction != 1 || tile.conveyor != Vec2{} || tile.climbable;
                             }),
         "the effects of tiles");
    note(std::ranges::any_of(*level.entities, [](const Entity& entity) { return entity.controller == "path"; }),
         "moving platforms");
    note(std::ranges::any_of(*level.entities, [](const Entity& entity) { return entity.controller == "crate"; }),
         "crates");
    note(std::ranges::any_of(*level.entities,
                             [](const Entity& entity) { return !entity.onTouch.empty() || !entity.present; }),
         "entities that react, come or go");
    note(!level.boundaries->empty(), "boundaries");
    if (!left.empty())
        warnings.push_back(concat("The map holds these, but in ", dialect.name,
                                  " your game must act on them: ", commaList(left), "."));
    return warnings;
}

/// Loaders find a layer by its name.
void freeEngineLayerNames(Level& level, std::vector<std::string>& warnings)
{
    for (ArtLayer& layer : level.layers.edit()) {
        if (std::ranges::find(kEngineLayerNames, layer.name) == kEngineLayerNames.end())
            continue;
        warnings.push_back(concat("The art layer ", inQuotes(layer.name), " is named ", inQuotes(layer.name + " art"),
                                  ", because a layer of collision has its name."));
        layer.name += " art";
    }
}

} // namespace

Result<EngineMap> toEngineMap(Level level, OutputFiles& files, const EngineDialect& dialect)
{
    const std::string group = groupOfPlayer(level);
    const auto geometry = engineGeometry(level, group, !dialect.blockLayer);
    if (!geometry)
        return geometry.error();
    const Staircase staircase = dialect.step ? staircaseOf(geometry->slopes) : Staircase{};
    std::vector<std::string> warnings = engineWarnings(level, dialect, *geometry, staircase);
    freeEngineLayerNames(level, warnings);

    const auto addLayers = [&](TiledWriter& writer) {
        EngineLayers layers(writer, dialect);
        if (dialect.blockLayer)
            layers.addBlocks(group);
        layers.addBoxes("Solids", "solid", geometry->solids, dialect.solid);
        if (dialect.slope)
            layers.addSlopes(geometry->slopes);
        if (dialect.step)
            layers.addBoxes("Steps", "step", staircase.steps, *dialect.step);
        layers.addBoxes("OneWay", "one_way", geometry->oneWay, merged({{"one_way", true}}, dialect.solid));
        layers.addBoxes("Ladders", "ladder", geometry->ladders);
        layers.addBoxes("Deadly", "deadly", geometry->deadly);
        layers.addLedges(geometry->ledges);
    };
    auto tiled = toTiledExport(level, files, {.addLayers = addLayers, .outlinesBlocks = !dialect.mergesPlainTiles});
    if (!tiled)
        return tiled.error();
    return EngineMap{std::move(*tiled), std::move(warnings)};
}

} // namespace tilestep
