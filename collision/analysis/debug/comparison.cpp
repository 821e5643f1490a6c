#include "source_comparison.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/explanation.h>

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

Result<Comparison> compareSimulations(std::span<const Simulation> simulations, const Replay& replay, int entity,
                                      const KeepGoing& keepGoing)
{
    Comparison result;
    std::vector<State> states;
    for (const Simulation& simulation : simulations) {
        const auto start = startState(simulation, replay.start);
        if (!start)
            return start.error();
        states.push_back(*start);
        result.sides.push_back(
            {.resolver = simulation.actors()[entity].resolver->name, .path = {start->entities[entity].position}});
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
            result.sides[side].path.push_back(states[side].entities[entity].position);
            parted = parted || differ(result.sides[side].path.back(), result.sides.front().path.back());
        }
        if (!parted || result.firstDifference)
            continue;
        result.firstDifference = frame + 1;
        for (std::size_t side = 0; side < states.size(); ++side) {
            FrameReport report{.trace = EntityTrace{.entity = entity}};
            simulations[side].step(before[side], replay.inputs.at(frame), &report);
            result.sides[side].reason = summarise(simulations[side], *report.trace);
        }
    }
    return result;
}

} // namespace tilestep
