#include "command.h"
#include "document/project/project_files.h"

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

Object projectFacts(const OpenedProject& opened)
{
    const Project& project = opened.project;
    Array rooms;
    for (const Shared<Room>& room : project.rooms) {
        Object facts{{"name", room->name},
                     {"file", room->file},
                     {"at", room->at ? Value(*room->at) : Value()},
                     {"layer", room->layer}};
        const TileMap& map = room->level.map;
        rooms.emplace_back(merged(facts, room->failure ? Object{{"error", room->failure->message()}}
                                                       : Object{{"cols", map.cols()},
                                                                {"rows", map.rows()},
                                                                {"size", map.bounds().size()},
                                                                {"entities", room->level.entities.size()}}));
    }
    Array types;
    for (const auto& [name, type] : project.shared->types)
        types.emplace_back(name);
    return {{"start", project[project.start].name}, {"rooms", std::move(rooms)}, {"shared_types", std::move(types)}};
}

void printRooms(std::ostream& out, const Project& project)
{
    out << "start: " << project[project.start].name << '\n';
    for (const Shared<Room>& room : project.rooms) {
        const TileMap& map = room->level.map;
        out << "room " << room->name << ": "
            << (room->failure ? "cannot be read" : concat(map.cols(), " by ", map.rows(), " cells"))
            << (room->at ? " at " + toJsonLine(*room->at) : ", with no place")
            << (room->layer != 0 ? concat(" on layer ", room->layer) : "") << '\n';
    }
}

/// The level that `info` tells of in a project: the first of LDtk's, and otherwise the start, if that can be read.
/// What could collide is that of all rooms.
Result<OpenedLevel> levelToDescribe(const QString& path, ReadOptions options, const OpenedProject& opened)
{
    const auto& rooms = opened.project.rooms;
    const auto good = std::ranges::find_if(rooms, [](const Shared<Room>& room) { return !room->failure; });
    const bool takesStart = !opened.project[opened.project.start].failure || good == rooms.end();
    options.forgivesChoices = true;
    auto level = !listsLevelFiles(path) && good == rooms.begin()
                     ? readLevelOrRoom(path, options)
                     : roomAlone(opened, takesStart ? opened.project.start : static_cast<int>(good - rooms.begin()));
    if (!level)
        return level;
    if (const OpenedLevel* start = opened.link.importOf(opened.project[opened.project.start]))
        level->heroNote = start->heroNote;
    level->sources.clear();
    std::set<std::string> keys;
    for (const Shared<Room>& room : rooms) {
        if (const OpenedLevel* import = opened.link.importOf(*room))
            std::ranges::copy_if(import->sources, std::back_inserter(level->sources),
                                 [&](const CollisionSource& source) { return keys.insert(source.key).second; });
    }
    return level;
}

Result<ExitStatus> describeLevel(const Invocation& call)
{
    const auto options = call.readOptions();
    std::optional<OpenedProject> project;
    if (options && opensAsProject(call.positional(0), *options)) {
        auto opened = readProjectFile(call.positional(0), *options);
        if (!opened)
            return opened.error();
        project = *std::move(opened);
    }
    const auto loaded = project ? levelToDescribe(call.positional(0), *options, *project) : call.level();
    if (!loaded)
        return loaded.error();
    const Level& level = loaded->level;
    const TileMap& map = level.map;

    // Here the warnings are part of the answer.
    call.warnings.clear();
    std::vector<std::string> warnings = project ? project->warnings : loaded->warnings;
    std::ranges::copy(project ? missingImageWarnings(project->project) : missingImageWarnings(level),
                      std::back_inserter(warnings));
    const auto layers = filledLayers(*loaded);
    const std::size_t ownShapes = map.collisionShapes().size();
    const auto shapedTiles =
        std::ranges::count_if(map.tiles(), [](const auto& entry) { return !entry.second.collisionShapes.empty(); });

    if (call.arguments.isSet("json")) {
        Array layerFacts;
        for (const auto& [name, filled] : layers)
            layerFacts.emplace_back(Object{{"name", name}, {"filled", filled}});
        call.out << toJsonLine(merged({{"cols", map.cols()},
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
                                       {"warnings", Value::arrayOf(warnings)}},
                                      project ? projectFacts(*project) : Object()))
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
    if (project)
        printRooms(call.out, project->project);
    for (const std::string& warning : warnings)
        call.out << "warning: " << warning << '\n';
    return ExitStatus::Fine;
}

} // namespace

Command infoCommand()
{
    return {.name = "info",
            .summary = "Describe a level, or a project and its rooms.",
            .positionals = {"FILE"},
            .execute = describeLevel};
}

} // namespace tilestep
