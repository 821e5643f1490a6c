#include "command.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/debug/source_comparison.h>
#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

void printComparison(const Invocation& call, const Comparison& comparison, const std::string& entity,
                     const Project* project)
{
    const std::optional<int> frame = comparison.firstDifference;
    Array sides;
    std::string text = frame ? concat(entity, " first differs in frame ", *frame, ".\n")
                             : entity + " takes the same path under every resolver.\n";
    for (const Comparison::Side& side : comparison.sides) {
        const Vec2 position = frame ? side.path[*frame] : side.path.back();
        const std::string room = project ? (*project)[frame ? side.rooms[*frame] : side.rooms.back()].name : "";
        Object entry{{"resolver", side.resolver},
                     {"x", position.x},
                     {"y", position.y},
                     {"reason", frame ? Value(side.reason) : Value()}};
        if (project)
            entry.append("level", room);
        sides.emplace_back(std::move(entry));
        if (frame)
            text += concat(side.resolver, " ends at ", textOf(position), project ? " in " + room : "", ". ",
                           side.reason, "\n");
    }
    call.print({{"first_difference", frame ? Value(*frame) : Value()}, {"entity", entity}, {"sides", sides}}, text);
}

Result<ExitStatus> compare(const Invocation& call)
{
    std::vector<std::string> resolvers;
    for (const QString& name : call.arguments.value("resolvers").split(',', Qt::SkipEmptyParts))
        resolvers.push_back(name.trimmed().toStdString());
    const auto engine = call.engine();
    if (!engine)
        return engine.error();
    if (*engine && std::ranges::find(resolvers, Engine::kName) == resolvers.end())
        resolvers.emplace_back(Engine::kName);
    if (!*engine && std::ranges::count(resolvers, Engine::kName) > 0)
        return Error{.cause = "the resolver \"engine\" needs --engine COMMAND"};
    if (resolvers.size() < 2)
        return Error{.place = "--resolvers", .cause = "expected two or more names, such as smooth,probe"};
    const auto loaded = call.builtInRun();
    const auto entity = loaded ? call.entity(loaded->simulation) : loaded.error();
    if (!entity)
        return entity.error();
    if (!*entity)
        return fileError(call.positional(0), "the level has no moving entity to compare");

    const Level& level = loaded->simulation.level();
    FrameSource builtIn(call.catalog.rules);
    const Project* project = loaded->simulation.project();
    const auto comparison =
        project ? compareInProject(*project, loaded->replay, loaded->simulation.actors()[**entity].id, resolvers,
                                   call.catalog.rules)
                : compareOnSource(*engine ? **engine : builtIn, level, loaded->replay, **entity, resolvers);
    if (!comparison && comparison.error().place == "resolver")
        return Error{.place = "--resolvers", .cause = comparison.error().cause};
    if (!comparison)
        return comparison.error();
    printComparison(call, *comparison, level.entities[**entity].name, project);
    return comparison->firstDifference ? ExitStatus::Findings : ExitStatus::Fine;
}

} // namespace

Command compareCommand()
{
    return {
        .name = "compare",
        .summary = "Run a replay under several resolvers and say where they part.",
        .positionals = {"FILE"},
        .options = {{"replay", "The replay to play.", "FILE"},
                    {"resolvers", "Two or more, such as smooth,probe or smooth,engine. Exits 1 if they part.", "LIST"},
                    {"entity", "The entity that gets them, if not the hero.", "NAME"}},
        .required = {"replay", "resolvers"},
        .execute = compare,
        .takesEngine = true};
}

} // namespace tilestep
