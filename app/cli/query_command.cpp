#include "command.h"

#include <tilestep/io/query.h>

namespace tilestep {
namespace {

Result<ExitStatus> serveQueries(const Invocation& call)
{
    const auto options = call.readOptions();
    if (!options)
        return options.error();
    const bool hasFile = !call.arguments.positionalArguments().empty();
    const auto project = hasFile ? call.project() : std::optional<OpenedProject>();
    if (!project)
        return project.error();
    // A request that names no level of an LDtk project is about its first, alone.
    std::optional<TileMap> map;
    Shared<std::vector<Entity>> entities;
    if (hasFile && !(*project && listsLevelFiles(call.positional(0)))) {
        call.warnings.clear();
        const auto loaded = call.level();
        if (!loaded)
            return loaded.error();
        map = loaded->level.map;
        entities = loaded->level.entities;
    }

    call.printWarnings();
    QueryServer server(map, {options->tileSize, options->solidIds, options->rules});
    server.serveEntities(entities);
    if (*project)
        server.serveRoomsOf((*project)->project);
    for (std::string line; call.out && std::getline(call.in, line);) {
        if (line.find_first_not_of(" \t\r") != std::string::npos)
            call.out << server.answer(line) << '\n' << std::flush;
    }
    return ExitStatus::Fine;
}

} // namespace

Command queryCommand()
{
    return {.name = "query",
            .summary = "Answer collision requests, a JSON line each, from standard input.",
            .positionals = {"[FILE]"},
            .execute = serveQueries};
}

} // namespace tilestep
