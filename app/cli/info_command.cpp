#include "command.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

std::vector<std::pair<std::string, std::int64_t>> filledLayers(const OpenedLevel& opened)
{
    if (opened.layers)
        return *opened.layers;
    std::vector<std::pair<std::string, std::int64_t>> layers{{"grid", opened.level.map.grid().filledCount()}};
    for (const ArtLayer& layer : *opened.level.layers)
        layers.emplace_back(layer.name, layer.cells.filledCount());
    return layers;
}

Array sourceFacts(const OpenedLevel& opened)
{
    Array facts;
    for (const CollisionSource& source : opened.sources)
        facts.emplace_back(Object{{"name", source.key},
                                  {"role", nameOf(source.role)},
                                  {"guess", nameOf(source.guess)},
                                  {"reason", source.reason}});
    return facts;
}

void printImport(std::ostream& out, const OpenedLevel& opened)
{
    if (opened.levels.size() > 1)
        out << "levels: " << commaList(opened.levels) << '\n';
    for (const CollisionSource& source : opened.sources)
        out << "collision " << source.key << '=' << nameOf(source.role) << ": "
            << (source.role == source.guess ? source.reason : "As chosen.") << '\n';
    if (!opened.heroNote.empty())
        out << "hero: " << opened.heroNote << '\n';
}

Result<ExitStatus> describeLevel(const Invocation& call)
{
    const auto loaded = call.level();
    if (!loaded)
        return loaded.error();
    const Level& level = loaded->level;
    const TileMap& map = level.map;

    // Here the warnings are part of the answer.
    call.warnings.clear();
    std::vector<std::string> warnings = loaded->warnings;
    std::ranges::copy(missingImageWarnings(level), std::back_inserter(warnings));
    const auto layers = filledLayers(*loaded);
    const std::size_t ownShapes = map.collisionShapes().size();
    const auto shapedTiles =
        std::ranges::count_if(map.tiles(), [](const auto& entry) { return !entry.second.collisionShapes.empty(); });

    if (call.arguments.isSet("json")) {
        Array layerFacts;
        for (const auto& [name, filled] : layers)
            layerFacts.emplace_back(Object{{"name", name}, {"filled", filled}});
        call.out << toJsonLine(Object{{"cols", map.cols()},
                                      {"rows", map.rows()},
                                      {"tile_width", map.tileWidth()},
                                      {"tile_height", map.tileHeight()},
                                      {"solid_tiles", Value::arrayOf(map.solidIds())},
                                      {"entities", level.entities->size()},
                                      {"collision_shapes", ownShapes},
                                      {"tiles_with_collision_shapes", shapedTiles},
                                      {"layers", layerFacts},
                                      {"levels", Value::arrayOf(loaded->levels)},
                                      {"format", loaded->format.empty() ? "Tilestep level" : loaded->format},
                                      {"collision", sourceFacts(*loaded)},
                                      {"hero", loaded->heroNote},
                                      {"warnings", Value::arrayOf(warnings)}})
                 << '\n';
        return ExitStatus::Fine;
    }

    call.out << map.cols() << " by " << map.rows() << " cells of " << map.tileWidth() << " by " << map.tileHeight()
             << " pixels\n"
             << "solid ids: " << toJsonLine(Value::arrayOf(map.solidIds())) << "\nentities: " << level.entities->size()
             << '\n';
    if (map.hasCollisionShapes())
        call.out << "collision shapes: " << ownShapes << "\ntiles with collision shapes: " << shapedTiles << '\n';
    for (const auto& [name, filled] : layers)
        call.out << "layer " << name << ": " << filled << " filled\n";
    printImport(call.out, *loaded);
    for (const std::string& warning : warnings)
        call.out << "warning: " << warning << '\n';
    return ExitStatus::Fine;
}

} // namespace

Command infoCommand()
{
    return {.name = "info", .summary = "Describe a level.", .positionals = {"FILE"}, .execute = describeLevel};
}

} // namespace tilestep
