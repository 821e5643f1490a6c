#include "search_space.h"

namespace tilestep {

SearchSpace::SearchSpace(const Quest& quest, Grain grain) : m_quest(quest), m_grain(grain), m_handling(quest.handling())
{
    constexpr std::size_t kMostActions = 10;
    const std::size_t actions = quest.simulation.rules().actions.size();
    m_complete = grain == Grain::Exact && (actions <= kMostActions || m_handling.keys >> kMostActions == 0);
    for (Input input; input.keys < 1U << std::min(actions, kMostActions); ++input.keys) {
        if (isWorthTrying(input))
            m_inputs.push_back(input);
    }

    for (int index = 0; index < std::ssize(quest.simulation.actors()); ++index) {
        const Simulation::Actor& actor = quest.simulation.actors()[index];
        if (index != quest.hero && actor.controller
            && (actor.solid || actor.entity->deadly || quest.target == Target(index)))
            m_movers.push_back(index);
    }
}

bool SearchSpace::isWorthTrying(const Input& input) const
{
    const bool cancels =
        (input.has(Action::Left) && input.has(Action::Right)) || (input.has(Action::Up) && input.has(Action::Down));
    const bool unlikely = !m_handling.walksDiagonally && input.direction().y != 0
                          && (input.direction().x != 0 || input.has(Action::Dash));
    return (input.keys & ~m_handling.keys) == 0 && !cancels && (m_grain == Grain::Exact || !unlikely);
}

std::uint64_t SearchSpace::keyOf(const State& state) const
{
    if (m_grain == Grain::Exact) {
        State timeless = state;
        timeless.frame = 0;
        return hashOf(timeless);
    }
    std::uint64_t key = 0;
    const auto mix = [&key](double value) {
        key = (key ^ static_cast<std::uint32_t>(floorToInt(value))) * 0x9e37'79b9'7f4a'7c15;
        key ^= key >> 29U;
    };
    const EntityState& hero = state.entities[m_quest.hero];
    const Vec2 tile = m_quest.map().tileSize();
    const bool rough = m_grain == Grain::Rough;
    const Vec2 heroGrain = tile / (rough ? 2 : 4);
    const Vec2 speedGrain = tile / (rough ? 4 : 16); // pixels a frame
    const Vec2 moverGrain = tile * (rough ? 2 : 0.5);
    for (const Axis axis : kAxes) {
        mix(hero.position[axis] / heroGrain[axis]);
        mix(std::round(hero.velocity[axis] / m_quest.simulation.fps() / speedGrain[axis]));
    }
    mix(hero.contacts.has(Side::Down) ? 1 : 0);
    for (const double slot : hero.memory)
        mix(slot > 0 ? 1 : 0);
    // A held button cannot be pressed again. Of the directions, which come before the buttons, that is not so.
    if (m_handling.heldKeysSlot)
        mix(hero.memory[*m_handling.heldKeysSlot] / Input::holding({Action::Jump}).keys);

    // Others matter where they are near, and to a hero who stands waiting for them.
    const double range = tile.x * (hero.velocity == Vec2{} && m_quest.stands(state) ? 16 : 4);
    const auto distanceTo = [&](int mover) { return (state.entities[mover].position - hero.position).length(); };
    const auto mixMover = [&](int index) {
        const EntityState& mover = state.entities[index];
        if (distanceTo(index) < range) {
            mix(mover.position.x / moverGrain.x);
            mix(mover.position.y / moverGrain.y);
            mix(std::copysign(1, mover.velocity.x + mover.velocity.y));
        }
    };
    if (!rough)
        std::ranges::for_each(m_movers, mixMover);
    else if (!m_movers.empty())
        mixMover(std::ranges::min(m_movers, {}, distanceTo));
    return key;
}

} // namespace tilestep
