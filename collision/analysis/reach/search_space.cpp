#include "search_space.h"

#include <tilestep/analysis/detect/true_geometry.h>
#include <tilestep/sim/rule_book.h>

#include <bit>

namespace tilestep {
namespace {

/// What may be assumed of all the players together.
Handling jointHandling(const Simulation& simulation)
{
    Handling joint{.keys = 0, .walksDiagonally = false, .oppositesCancel = true};
    const RuleBook& book = simulation.ruleBook();
    const TileMap& map = simulation.level().map;
    for (int index = 0; index < std::ssize(simulation.actors()); ++index) {
        const Simulation::Actor& actor = simulation.actors()[index];
        if (actor.solid && actor.entity->oneWay)
            joint.keys |= Input::holding({Action::Down}).keys;
        if (!actor.controller || !actor.is(ControllerType::Role::Player))
            continue;
        const Handling own = actor.controller->handling(map);
        for (int change = 0; change < std::ssize(book.changes()); ++change)
            joint.keys |= book.suits(change, *actor.type)
                              ? book.tunedController(actor, index, {{index, change}})->handling(map).keys
                              : 0;
        // A controller sees from the map whether there is anything to drop through. A game's resolver may differ.
        joint.keys |= own.keys | (builtInBehind(*actor.resolver) ? 0 : Input::holding({Action::Down}).keys);
        joint.walksDiagonally = joint.walksDiagonally || own.walksDiagonally;
        joint.oppositesCancel = joint.oppositesCancel && own.oppositesCancel;
    }
    if (const std::size_t actions = simulation.rules().actions.size(); actions < Input::kMostActions)
        joint.keys &= (1U << actions) - 1;
    return joint;
}

} // namespace

SearchSpace::SearchSpace(const ReachProblem& problem, Grain grain)
    : m_problem(problem), m_grain(grain), m_stages(problem), m_heldKeysSlot(problem.handling().heldKeysSlot)
{
    constexpr int kMostKeys = 10;
    Handling handling = jointHandling(problem.chart());
    for (; std::popcount(handling.keys) > kMostKeys; m_hasEveryKey = false)
        handling.keys -= std::bit_floor(handling.keys);

    Input input;
    do {
        const bool cancels =
            (input.has(Action::Left) && input.has(Action::Right)) || (input.has(Action::Up) && input.has(Action::Down));
        const bool unlikely = !handling.walksDiagonally && input.direction().y != 0
                              && (input.direction().x != 0 || input.has(Action::Dash));
        if (!(cancels && handling.oppositesCancel) && (isExact() || !unlikely))
            m_inputs.push_back(input);
        input.keys = (input.keys - handling.keys) & handling.keys; // the next subset
    } while (input.keys != 0);
}

const SearchSpace::Cast& SearchSpace::castOf(const State& state) const
{
    const auto [known, isNew] = m_casts.try_emplace(state.world.level);
    Cast& cast = known->second;
    if (!isNew)
        return cast;
    const Simulation& room = m_problem.roomOf(state);
    for (int index = 0; index < std::ssize(room.actors()); ++index) {
        const Simulation::Actor& actor = room.actors()[index];
        if (actor.isCrate())
            cast.crates.push_back(index);
        else if (index != m_problem.hero && actor.controller
                 && (actor.solid || actor.entity->deadly || !actor.entity->onTouch.empty()
                     || m_problem.target == Target(m_problem.charted(room, index))))
            cast.movers.push_back(index);
        if (std::ranges::any_of(actor.entity->onTouch, &TouchRule::remove))
            cast.fleeting.push_back(index);
        if (std::ranges::any_of(actor.entity->onTouch,
                                [](const TouchRule& rule) { return rule.remove && rule.back == 0; }))
            cast.exhaustible.push_back(index);
    }
    return cast;
}

void SearchSpace::addAnalogInputs()
{
    const std::uint32_t directions = Input::holding({Action::Left, Action::Right, Action::Up, Action::Down}).keys;
    for (const Input& buttons : std::vector(m_inputs)) {
        if ((buttons.keys & directions) != 0)
            continue;
        for (const Vec2 way : {Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}, Vec2{-1, 1}}) {
            for (const double tilt : {0.125, -0.125, 0.5, -0.5, 1.0, -1.0})
                m_inputs.push_back({buttons.keys, way * tilt});
        }
    }
}

std::uint64_t SearchSpace::worldKeyOf(const State& state) const
{
    constexpr double kFramesOfATimer = 32;
    std::uint64_t key = m_stages.stageOf(state);
    const Cast& cast = castOf(state);
    const Simulation& room = m_problem.roomOf(state);
    const WorldState::Elsewhere& elsewhere = state.world.elsewhere;
    if (m_mindsLosses) {
        mixInto(key, state.world.checkpoint >= 0 ? m_problem.charted(room, state.world.checkpoint)
                     : elsewhere.checkpoint      ? m_problem.atlas->indexOf(*elsewhere.checkpoint)
                                                 : -1);
        // How many, not which, or ten crumbling platforms would make a thousand worlds.
        const auto isGone = [&](int entity) { return !state.entities[entity].present; };
        mixInto(key,
                static_cast<double>(std::ranges::count_if(cast.exhaustible, isGone) + std::ssize(elsewhere.flipped)));
    }
    for (const WorldState::Timer timer : state.world.timers) {
        if (!room.ruleBook().rulesOf(timer.entity)[timer.rule].written->toggle.empty())
            mixInto(key, 1 + timer.age / kFramesOfATimer);
    }
    for (const WorldState::Elsewhere::Timer timer : elsewhere.timers) {
        if (!m_problem.atlas->project()[timer.entity].onTouch[timer.rule].toggle.empty())
            mixInto(key, 1 + timer.age / kFramesOfATimer);
    }
    const Vec2 grain = m_problem.map().tileSize() / (m_grain == Grain::Rough ? 1 : 2);
    for (const int crate : cast.crates) {
        for (const Axis axis : kAxes)
            mixInto(key, 1 + state.entities[crate].position[axis] / grain[axis]);
    }
    return key;
}

std::uint64_t SearchSpace::keyOf(const State& state) const
{
    if (isExact())
        return tilestep::keyOf(state);
    std::uint64_t key = worldKeyOf(state);
    const auto mix = [&key](double value) { mixInto(key, value); };
    const Cast& cast = castOf(state);
    if (m_problem.spansRooms())
        mix(1 + state.world.level);
    const EntityState& hero = state.entities[m_problem.hero];
    const Vec2 tile = m_problem.map().tileSize();
    const bool rough = m_grain == Grain::Rough;
    const bool fine = m_grain == Grain::Fine;
    // Most states are in the air, and a project has too many of those to tell apart within a cell.
    const bool byCell = rough && m_problem.spansRooms() && !m_problem.stands(state);
    const Vec2 heroGrain = tile / (byCell ? 1 : rough ? 2 : fine ? 16 : 4);
    const Vec2 speedGrain = tile / (rough ? 4 : fine ? 32 : 16); // pixels a frame
    const Vec2 moverGrain = tile * (rough ? 2 : 0.5);
    for (const Axis axis : kAxes) {
        mix(hero.position[axis] / heroGrain[axis]);
        mix(std::round(hero.velocity[axis] / m_problem.simulation.fps() / speedGrain[axis]));
    }
    // A ledge may be passed for good by a fraction of a pixel.
    for (const Side side : m_mindsLosses&& rough && !byCell ? std::span(kSides) : std::span<const Side>())
        mix(m_problem.boxIn(state).grown(-1e-6).edge(side) / tile[axisOf(side)]);
    mix(hero.contacts.has(Side::Down) ? 1 : 0);
    for (const double slot : hero.memory)
        mix(slot > 0 ? 1 : 0);
    // A held button cannot be pressed again. Of the directions, which come before the buttons, that is not so.
    if (m_heldKeysSlot)
        mix(hero.memory[*m_heldKeysSlot] / Input::holding({Action::Jump}).keys);

    // Others matter where they are near, and to a hero who stands waiting for them.
    const double range = tile.x * (hero.velocity == Vec2{} && m_problem.stands(state) ? 16 : 4);
    const auto distanceTo = [&](int mover) { return (state.entities[mover].position - hero.position).length(); };
    const auto mixMover = [&](int index) {
        const EntityState& mover = state.entities[index];
        if (distanceTo(index) < range) {
            mix(mover.position.x / moverGrain.x);
            mix(mover.position.y / moverGrain.y);
            mix(std::copysign(1, mover.velocity.x + mover.velocity.y));
        }
    };
    for (const int entity : cast.fleeting) {
        if (!state.entities[entity].present && distanceTo(entity) < range)
            mix(entity + 1);
    }
    constexpr double kFramesOfANearTimer = 16;
    for (const WorldState::Timer timer : state.world.timers) {
        if (distanceTo(timer.entity) < (state.entities[timer.entity].present || range > 4 * tile.x ? range : 0))
            mix(1 + timer.age / kFramesOfANearTimer);
    }
    if (!rough)
        std::ranges::for_each(cast.movers, mixMover);
    else if (!cast.movers.empty())
        mixMover(std::ranges::min(cast.movers, {}, distanceTo));
    return key;
}

} // namespace tilestep
