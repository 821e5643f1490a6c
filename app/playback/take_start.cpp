#include "take_start.h"

#include <unordered_map>

namespace tilestep {

PartialStates startWithin(const Simulation& simulation, PartialStates start)
{
    PartialStates kept;
    for (const Simulation::Actor& actor : simulation.actors()) {
        auto entry = start.extract(actor.entity->name);
        if (!entry)
            continue;
        std::erase_if(entry.mapped().memory,
                      [&](const auto& slot) { return std::ranges::count(actor.type->memory, slot.first) == 0; });
        kept.insert(std::move(entry));
    }
    return kept;
}

PartialStates carriedOver(const FrameSource& source, const Simulation& simulation, const State& state,
                          const Level& level)
{
    std::unordered_map<std::string_view, const Entity*> byName;
    for (int index = 0; index < level.entities.size(); ++index)
        byName[level.entities[index].name] = &level.entities[index];

    PartialStates states;
    for (std::size_t index = 0; index < state.entities.size(); ++index) {
        const Simulation::Actor& actor = simulation.actors()[index];
        const Entity* kept = actor.controller ? byName[actor.entity->name] : nullptr;
        if (kept && kept->box == actor.entity->box
            && (kept->controller == actor.entity->controller || actor.type->name == source.name()))
            states[kept->name] = PartialState::whole(state.entities[index], *actor.type);
    }
    return states;
}

} // namespace tilestep
