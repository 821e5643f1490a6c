#include "breakpoint.h"
#include "source_comparison.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/explanation.h>
#include <tilestep/sim/world_plane.h>

namespace tilestep {

void switchResolver(Entity& entity, const Resolver& resolver)
{
    Object kept;
    for (const auto& [name, value] : entity.options) {
        const auto declared = std::ranges::find(resolver.options, name, &Setting::name);
        if (declared != resolver.options.end() && declared->check(value))
            kept.append(name, value);
    }
    entity.resolver = resolver.name;
    entity.options = std::move(kept);
}

Result<Comparison> compareResolvers(const Level& level, const Replay& replay, int entity,
                                    std::span<const std::string> resolvers, const Rules& rules,
                                    const KeepGoing& keepGoing)
{
    FrameSource builtIn(rules);
    return compareOnSource(builtIn, level, replay, entity, resolvers, false, keepGoing);
}

Result<Comparison> compareOnSource(FrameSource& source, const Level& level, const Replay& replay, int entity,
                                   std::span<const std::string> resolvers, bool forgiving, const KeepGoing& keepGoing)
{
    const auto simulationOf = [&](const std::string& name) -> Result<Simulation> {
        if (!name.empty() && name == source.name())
            return source.load(level, {replay.fps, entity, forgiving});
        const auto resolver = source.rules().resolver(name);
        if (!resolver)
            return resolver.error();
        Level variant = level;
        switchResolver(variant.entities.edit(entity), **resolver);
        return Simulation::create(variant, replay.fps, source.rules());
    };
    std::vector<Simulation> simulations;
    for (const std::string& name : resolvers) {
        const auto simulation = simulationOf(name);
        if (!simulation)
            return simulation.error();
        simulations.push_back(*simulation);
    }
    return compareSimulations(simulations, replay, entity, keepGoing);
}

Result<Comparison> compareInProject(const Project& project, const Replay& replay, EntityId entity,
                                    std::span<const std::string> resolvers, const Rules& rules,
                                    const KeepGoing& keepGoing)
{
    std::vector<Simulation> simulations;
    for (const std::string& name : resolvers) {
        const auto resolver = rules.resolver(name);
        if (!resolver)
            return resolver.error();
        Project variant = project;
        switchResolver(variant.rooms[entity.room].edit().level.entities.edit(entity.entity), **resolver);
        const auto simulation = Simulation::ofProject(std::move(variant), replay.fps, rules);
        if (!simulation)
            return simulation.error();
        simulations.push_back(simulation->inRoom(entity.room));
    }
    const auto index = simulations.empty() ? 0 : simulations.front().indexOf(entity);
    if (!index)
        return Error{.cause = project.nameOf(entity) + " is not played in the project"};
    return compareSimulations(simulations, replay, *index, keepGoing);
}

Result<Comparison> compareSimulations(std::span<const Simulation> simulations, const Replay& replay, int entity,
                                      const KeepGoing& keepGoing)
{
    Comparison result;
    std::vector<State> states;
    // While the player is elsewhere, another entity is where it starts.
    const auto note = [&](std::size_t side) {
        const Simulation& simulation = simulations[side];
        const auto index = indexIn(simulation, entity, states[side]);
        Comparison::Side& noted = result.sides[side];
        noted.path.push_back(index ? states[side].entities[*index].position : simulation.startOf(entity).position);
        if (simulation.project())
            noted.rooms.push_back(index ? states[side].world.level : simulation.room());
    };
    for (const Simulation& simulation : simulations) {
        const auto start = startState(
            simulation.project() ? simulation.inRoom(simulation.project()->start) : simulation, replay.start);
        if (!start)
            return start.error();
        states.push_back(*start);
        result.sides.push_back({.resolver = simulation.actors()[entity].resolver->name});
        note(states.size() - 1);
    }

    std::vector<State> before;
    for (int frame = 0; frame < replay.inputs.size(); ++frame) {
        if (keepGoing && !keepGoing(static_cast<double>(frame) / replay.inputs.size()))
            break;
        if (!result.firstDifference)
            before = states;
        bool parted = false;
        for (std::size_t side = 0; side < states.size(); ++side) {
            simulations[side].step(states[side], replay.inputs.at(frame));
            note(side);
            parted = parted || differ(result.sides[side].path.back(), result.sides.front().path.back())
                     || states[side].world.level != states.front().world.level;
        }
        if (!parted || result.firstDifference)
            continue;

        result.firstDifference = frame + 1;
        for (std::size_t side = 0; side < states.size(); ++side) {
            FrameSnapshot snapshot = FrameSnapshot::at(simulations[side], before[side], entity);
            snapshot.advance(simulations[side], replay.inputs.at(frame));
            result.sides[side].reason =
                summarise(simulations[side].in(before[side]), snapshot.report.trace.value_or(EntityTrace()));
        }
    }
    return result;
}

} // namespace tilestep
