#include "command.h"

#include <QFileInfo>

#include <ostream>

namespace tilestep {
namespace {

Result<ExitStatus> describeLevel(const Invocation& call)
{
    const auto loaded = call.level();
    if (!loaded)
        return loaded.error();
    const Level& level = loaded->level;
    const TileMap& map = level.map;

    std::vector<std::string> warnings = loaded->warnings;
    for (const Tileset& tileset : *level.tilesets) {
        if (!QFileInfo::exists(toQt(tileset.image)))
            warnings.push_back("The image " + tileset.image + " is missing.");
    }
    std::vector<std::pair<std::string, std::int64_t>> layers{{"grid", map.grid().filledCount()}};
    for (const ArtLayer& layer : *level.layers)
        layers.emplace_back(layer.name, layer.cells.filledCount());

    if (call.arguments.isSet("json")) {
        Array layerFacts;
        for (const auto& [name, filled] : layers)
            layerFacts.emplace_back(Object{{"name", name}, {"filled", filled}});
        call.out << toJsonLine(
            Object{{"cols", map.cols()},
                   {"rows", map.rows()},
                   {"tile_width", map.tileWidth()},
                   {"tile_height", map.tileHeight()},
                   {"solid_tiles", Value::arrayOf(map.solidIds())},
                   {"entities", level.entities->size()},
                   {"layers", layerFacts},
                   {"levels", Array{Value(QFileInfo(call.positional(0)).completeBaseName().toStdString())}},
                   {"warnings", Value::arrayOf(warnings)}})
                 << '\n';
        return ExitStatus::Fine;
    }

    call.out << map.cols() << " by " << map.rows() << " cells of " << map.tileWidth() << " by " << map.tileHeight()
             << " pixels\n"
             << "solid ids: " << toJsonLine(Value::arrayOf(map.solidIds())) << "\nentities: " << level.entities->size()
             << '\n';
    for (const auto& [name, filled] : layers)
        call.out << "layer " << name << ": " << filled << " filled\n";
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
