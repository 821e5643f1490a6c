#include "reactions.h"

#include "travel.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

void ReactionPass::fire()
{
    if (m_book.reacting().empty())
        return;
    m_world.items.resize(m_book.items().size());
    const std::vector<WorldState::Touch> earlier = std::exchange(m_world.touches, {});
    for (const int player : m_simulation.roster().players) {
        if (!m_state.entities[player].isInPlay())
            continue;
        // No resolver keeps further from a solid than a cell.
        const Box near = m_meetings.reachOf(player).grown(2 * m_simulation.level().map.tileSize().length());
        m_meetings.forEachReaching(m_book.reacting(), near, [&](int entity) {
            const auto side = entity == player ? std::nullopt : m_meetings.sideTouched(player, entity);
            if (!side)
                return;
            const auto known = std::ranges::find_if(
                earlier, [&](WorldState::Touch touch) { return touch.player == player && touch.entity == entity; });
            const bool isStomp = known != earlier.end() ? known->isStomp : beginTouch(player, entity, *side);
            m_world.touches.push_back({player, entity, isStomp});
        });
    }
}

bool ReactionPass::beginTouch(int player, int entity, Side side)
{
    const bool isTraced = m_report && m_report->traceOf(player);
    const std::span rules = m_book.rulesOf(entity);
    Reaction reaction{.kind = Reaction::Kind::Refused, .entity = entity, .player = player};
    for (int index = 0; index < std::ssize(rules) && reaction.rule < 0; ++index) {
        if (auto refusal = refusalOf(entity, index, side, isTraced); !refusal) {
            reaction.kind = Reaction::Kind::Fired;
            reaction.rule = index;
            apply(player, entity, index);
        } else if (isTraced) {
            reaction.refusals.push_back(*std::move(refusal));
        }
    }
    // One that has been stomped, and has yet to vanish, can be landed on again.
    const auto isStomped = [&](WorldState::Timer timer) {
        return timer.entity == entity && rules[timer.rule].written->from == Side::Up;
    };
    const bool isStomp = (reaction.rule >= 0 && rules[reaction.rule].written->from == Side::Up)
                         || (side == Side::Up && std::ranges::any_of(m_world.timers, isStomped));
    if (m_report)
        m_report->reactions.push_back(std::move(reaction));
    return isStomp;
}

std::optional<std::string> ReactionPass::refusalOf(int entity, int rule, Side side, bool inWords) const
{
    constexpr std::array kFromWhere{"the left", "the right", "above", "below"};
    const auto refuse = [inWords](const auto&... words) { return inWords ? concat(words...) : std::string(); };
    const RuleBook::Rule& linked = m_book.rulesOf(entity)[rule];
    if (const auto from = linked.written->from; from && *from != side)
        return refuse("it is for a touch from ", kFromWhere[static_cast<int>(*from)], ", and this one came from ",
                      kFromWhere[static_cast<int>(side)]);
    for (const auto [item, count] : linked.need) {
        if (m_world.items[item] < count)
            return refuse("it needs ", count, " ", m_book.items()[item], ", and the player has ", m_world.items[item]);
    }
    for (const WorldState::Timer timer : m_world.timers) {
        if (timer.entity == entity && timer.rule == rule)
            return refuse("its timer is still running");
    }
    return std::nullopt;
}

void ReactionPass::apply(int player, int entity, int index)
{
    const RuleBook::Rule& rule = m_book.rulesOf(entity)[index];
    for (const auto [item, count] : rule.spend)
        m_world.items[item] -= count;
    for (const auto [item, count] : rule.give)
        m_world.items[item] += std::min(count, limits::kItemCount - m_world.items[item]);
    for (const int change : rule.changes) {
        if (m_book.suits(change, *m_simulation.actors()[player].type))
            m_book.tune(m_world.tunings, {player, change});
    }
    if (const Controller* controller = m_simulation.controllerIn(m_state, player);
        controller && rule.written->launch != Launch())
        controller->launch(m_state.entities[player], rule.written->launch);
    if (rule.written->checkpoint) {
        m_world.checkpoint = entity;
        m_world.elsewhere.checkpoint.reset();
    }
    if (rule.goTo)
        m_journeys.emplace_back(player, *rule.goTo);
    if (player == 0 && (rule.goTo || rule.goAway))
        m_journeyAway = rule.goAway;
    if (rule.changesPresence())
        m_world.timers.push_back({.entity = entity, .rule = index, .age = -1});
}

void ReactionPass::finish()
{
    if (m_world.timers.empty() && m_journeys.empty())
        return;
    const auto isOver = [this](const WorldState::Timer& timer) {
        const TouchRule& rule = *m_book.rulesOf(timer.entity)[timer.rule].written;
        return timer.age >= rule.after + rule.back;
    };
    for (WorldState::Timer& timer : m_world.timers) {
        if (++timer.age == m_book.rulesOf(timer.entity)[timer.rule].written->after)
            changePresence(timer, false);
        else if (isOver(timer))
            changePresence(timer, true);
    }
    std::erase_if(m_world.timers, isOver);
    for (const auto& [player, place] : m_journeys)
        put(player, place);
}

void ReactionPass::changePresence(const WorldState::Timer& timer, bool isUndoing)
{
    const RuleBook::Rule& rule = m_book.rulesOf(timer.entity)[timer.rule];
    for (const int other : rule.toggle)
        m_state.entities[other].present = !m_state.entities[other].present;
    for (const EntityId other : rule.toggleAway)
        flip(m_world.elsewhere.flipped, other);
    if (rule.written->remove)
        m_state.entities[timer.entity].present = isUndoing;
    if (m_report && timer.age > 0)
        m_report->reactions.push_back(
            {isUndoing ? Reaction::Kind::Undone : Reaction::Kind::TookEffect, timer.entity, timer.rule});
}

void ReactionPass::put(int player, int place)
{
    putPlayer(m_simulation, m_state, player, arrivalAt(m_simulation, m_state, player, place), place);
}

bool ReactionPass::isStomping(int player, int entity) const
{
    return std::ranges::count(m_world.touches, WorldState::Touch{player, entity, true}) > 0;
}

void ReactionPass::respawn(int player)
{
    EntityState& state = m_state.entities[player];
    const EntityState dead = std::exchange(state, m_simulation.startOf(player));
    state.present = dead.present;
    std::erase_if(m_world.touches, [&](WorldState::Touch touch) { return touch.player == player; });
    if (m_world.checkpoint >= 0)
        put(player, m_world.checkpoint);
    if (player != 0 || !m_simulation.spansRooms())
        return;
    const EntityId place = m_world.elsewhere.checkpoint.value_or(m_simulation.actors().front().id);
    m_journeyAway.reset();
    if (m_world.checkpoint < 0 && place.room != m_simulation.room()) {
        m_journeyAway = place;
        state.position = dead.position; // which is the last that this room sees of it
    }
}

Vec2 arrivalAt(const Simulation& simulation, const State& state, int player, int entity)
{
    const Simulation::Actor& actor = simulation.actors()[player];
    return arrivalAt(simulation.boxOf(state, entity),
                     simulation.actors()[entity].solid && state.entities[entity].isInPlay(), actor.entity->box,
                     *actor.resolver, simulation.level().map);
}

Vec2 arrivalAt(const Box& place, bool isSolid, const Box& playersStart, const Resolver& resolver, const TileMap& map)
{
    Vec2 position{place.centre().x - playersStart.w / 2, (isSolid ? place.y : place.bottom()) - playersStart.h};
    if (resolver.grain == Resolver::Grain::Cell) {
        const Vec2 start = playersStart.position();
        const Vec2 cell = map.tileSize();
        for (const Axis axis : kAxes)
            position[axis] = start[axis] + std::round((position[axis] - start[axis]) / cell[axis]) * cell[axis];
    }
    return limits::clamped(position);
}

void putPlayer(const Simulation& simulation, State& state, int player, Vec2 position, int place)
{
    EntityState& moved = state.entities[player];
    moved.position = position;
    moved.contacts = {};
    moved.drawOffset = {};
    const RuleBook& book = simulation.ruleBook();
    const auto sendsOn = [](const RuleBook::Rule& rule) { return rule.goTo || rule.goAway; };
    for (const int entity : book.reacting()) {
        const bool isMuted =
            (entity == place && entity == state.world.checkpoint) || std::ranges::any_of(book.rulesOf(entity), sendsOn);
        if (isMuted && state.entities[entity].isInPlay()
            && overlaps(simulation.boxOf(state, player).grown(1e-3), simulation.boxOf(state, entity)))
            state.world.touches.push_back({player, entity});
    }
}

} // namespace tilestep
