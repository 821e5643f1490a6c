#include "entity_ranges.h"

#include <tilestep/sim/room_margin.h>

#include <bit>

namespace tilestep {
namespace {

constexpr Box kEverywhere{-limits::kCoordinate, -limits::kCoordinate, 2 * limits::kCoordinate, 2 * limits::kCoordinate};

bool followsPath(const Simulation& simulation, const Simulation::Actor& actor)
{
    return actor.type->name == "path"
           && std::ranges::count(simulation.rules().controllers, "path", &ControllerType::name) == 1;
}

/// A box around each leg of its route. None if a replay has put it off that.
std::vector<Box> legsOf(const Simulation::Actor& actor, const Box& now)
{
    const Settings fields(actor.type->fields, actor.entity->fields);
    const Box start = actor.entity->box;
    std::vector<Box> legs;
    Box last = start;
    for (const Vec2 point : fields.points("points"))
        legs.push_back(hull(start.at(point), std::exchange(last, start.at(point))));
    legs.push_back(fields.flag("loop") ? hull(last, start) : last);
    const auto holdsIt = [&](const Box& leg) {
        return leg.grown(1e-6).contains(now.position()) && leg.grown(1e-6).contains(now.position() + now.size());
    };
    if (std::ranges::none_of(legs, holdsIt))
        legs.clear();
    return legs;
}

/// Plays the level with no hero until each of `movers` is in a state that it has been in before. For one that never
/// is, the box is absent.
std::vector<std::optional<Box>> roundsOf(const ReachProblem& problem, State state, const std::vector<int>& movers)
{
    struct Watch {
        EntityState earlier;
        Box area;
        bool hasRepeated = false;
    };
    std::vector<Watch> watches;
    for (const int mover : movers) {
        state.entities[mover].present = true;
        watches.push_back({state.entities[mover], problem.simulation.boxOf(state, mover)});
    }
    state.entities[problem.hero].present = false;
    state.world.timers.clear();
    state.frameWasRead = false;
    const auto mostFrames = std::min<std::int64_t>(8192, 400'000 / std::ssize(state.entities));
    std::size_t left = movers.size();
    for (unsigned frame = 1; frame <= mostFrames && left > 0; ++frame) {
        problem.simulation.step(state, {});
        for (std::size_t index = 0; index < movers.size(); ++index) {
            Watch& watch = watches[index];
            watch.area = hull(watch.area, problem.simulation.boxOf(state, movers[index]));
            if (!watch.hasRepeated && state.entities[movers[index]] == watch.earlier) {
                watch.hasRepeated = true;
                --left;
            }
            if (std::has_single_bit(frame))
                watch.earlier = state.entities[movers[index]];
        }
    }
    std::vector<std::optional<Box>> rounds;
    std::ranges::transform(watches, std::back_inserter(rounds), [&](const Watch& watch) {
        return watch.hasRepeated && !state.frameWasRead ? std::optional(watch.area) : std::nullopt;
    });
    return rounds;
}

/// The same for an atlas, in which each mover is played in its own room: from where it is, and from where it starts
/// whenever the hero comes in. One that can only kill is not worth that.
std::vector<std::optional<Box>> roundsInRooms(const Atlas& atlas, const State& state, const std::vector<int>& movers)
{
    std::vector<std::optional<Box>> rounds(movers.size());
    for (std::size_t index = 0; index < movers.size(); ++index) {
        const Simulation::Actor& actor = atlas.level().actors()[movers[index]];
        if (!actor.solid && actor.entity->onTouch.empty())
            continue;
        const EntityId id = atlas.idOf(movers[index]);
        const Simulation room = atlas.played().inRoom(id.room);
        const Vec2 corner = atlas.rooms()->boundsOf(id.room).position();
        const ReachProblem alone{room};
        const int mover = *room.indexOf(id);
        State now = room.start();
        const auto fromStart = roundsOf(alone, now, {mover}).front();
        auto fromNow = fromStart;
        if (const EntityState& moved = state.entities[movers[index]]; moved != atlas.level().startOf(movers[index])) {
            now.entities[mover] = moved;
            now.entities[mover].position = moved.position - corner;
            fromNow = roundsOf(alone, now, {mover}).front();
        }
        if (fromStart && fromNow)
            rounds[index] = hull(*fromStart, *fromNow).moved(corner).grown(1e-6);
    }
    return rounds;
}

/// A round holds only if nothing that the hero can change, or that keeps other time, comes near it.
void doubtDisturbedRounds(EntityRanges& all, const ReachProblem& problem, const RuleOutlook& outlook)
{
    const auto& actors = problem.simulation.actors();
    std::vector<EntityRanges::Range> disturbers = all.ranges;
    std::erase_if(disturbers, [&](const EntityRanges::Range& range) {
        return !actors[range.entity].solid || (!range.moves && !outlook.isChangeable(range.entity));
    });
    for (EntityRanges::Range& range : all.ranges) {
        const Simulation::Actor& actor = actors[range.entity];
        if (!actor.usesResolver())
            continue;
        const Box near = range.area.grown(2 * (actor.size.length() + problem.map().tileSize().length()));
        const auto disturbs = [&](const EntityRanges::Range& other) {
            return other.entity != range.entity && overlaps(other.area, near);
        };
        const bool meetsHero = problem.actor().solid && (actor.solid || !actor.entity->deadly);
        if (problem.simulation.hasCrates() || meetsHero || std::ranges::any_of(disturbers, disturbs))
            range.area = kEverywhere;
    }
}

} // namespace

std::optional<EntityRanges> EntityRanges::of(const ReachProblem& problem, const State& state,
                                             const RuleOutlook& outlook)
{
    const Simulation& simulation = problem.simulation;
    EntityRanges all;
    std::vector<int> movers;
    for (int entity = 0; entity < std::ssize(state.entities); ++entity) {
        const Simulation::Actor& actor = simulation.actors()[entity];
        const Box box = simulation.boxOf(state, entity);
        if (entity == problem.hero || !state.entities[entity].alive)
            continue;
        if (actor.is(ControllerType::Role::Player) || (actor.isCrate() && outlook.isChangeable(entity)))
            return std::nullopt;
        if (!actor.controller) {
            all.ranges.push_back({entity, box});
        } else if (actor.isCrate()) {
            all.crateLength += std::max(box.w, box.h) + std::max(problem.actor().size.x, problem.actor().size.y);
            if (actor.entity->deadly || !actor.entity->onTouch.empty() || problem.target == Target(entity))
                all.ranges.push_back({entity, kEverywhere, true});
        } else if (actor.usesResolver()) {
            movers.push_back(entity);
        } else {
            if (!followsPath(simulation, actor))
                return std::nullopt;
            const std::vector<Box> legs = legsOf(actor, box);
            if (legs.empty())
                return std::nullopt;
            for (const Box& leg : legs)
                all.ranges.push_back({entity, leg, true});
            if (actor.solid)
                all.liftSpeed =
                    std::max(all.liftSpeed, Settings(actor.type->fields, actor.entity->fields).number("speed"));
        }
    }

    const std::vector<std::optional<Box>> rounds =
        problem.atlas ? roundsInRooms(*problem.atlas, state, movers) : roundsOf(problem, state, movers);
    for (std::size_t index = 0; index < movers.size(); ++index)
        all.ranges.push_back({movers[index], rounds[index].value_or(kEverywhere), true});
    doubtDisturbedRounds(all, problem, outlook);
    const auto mayCrowdOut = [&](const Range& range) {
        const Simulation::Actor& actor = simulation.actors()[range.entity];
        return range.area == kEverywhere && actor.solid && !actor.isCrate();
    };
    if (std::ranges::any_of(all.ranges, mayCrowdOut))
        return std::nullopt;

    // The hero meets an entity only while it is in that one's room, or sees into the margin from there.
    const double margin = marginFor(problem.map(), problem.actor().size) * problem.map().tileSize().length();
    for (Range& range : all.ranges) {
        if (problem.atlas && range.area == kEverywhere)
            range.area = problem.atlas->rooms()->boundsOf(problem.atlas->idOf(range.entity).room).grown(margin);
    }
    return all;
}

} // namespace tilestep
