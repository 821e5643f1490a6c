#include "tour.h"

#include <tilestep/analysis/reach/relevant_part.h>

namespace tilestep {
namespace {

/// Plays `leg` on from `stop`, and notes the wishes that it meets.
void walk(Tour& tour, const ReachProblem& problem, Tour::Stop& stop, const InputTrack& leg)
{
    const Tour::Stop from = stop;
    FrameReport report{.isBrief = true};
    for (int frame = 0; frame < leg.size(); ++frame) {
        const Simulation& room = problem.roomOf(stop.state);
        room.step(stop.state, leg.at(frame), &report);
        stop.way.append(leg.at(frame));
        for (const Reaction& reaction : report.reactions) {
            if (const int entity = problem.charted(room, reaction.entity);
                reaction.kind == Reaction::Kind::Fired && tour.left.firings.erase(entity) > 0) {
                tour.firings[entity] = stop;
                tour.before[entity] = from;
            }
        }
        if (tour.left.rooms.erase(stop.state.world.level) > 0)
            tour.rooms[stop.state.world.level] = stop;
    }
}

bool beginsWith(const InputTrack& way, const InputTrack& beginning)
{
    return way.size() >= beginning.size() && way.slice(0, beginning.size()) == beginning;
}

} // namespace

Tour Tour::through(const ReachProblem& problem, const State& start, Stop from, std::int64_t frames, Effort& effort)
{
    constexpr std::int64_t kFramesForALeg = 6'000'000;
    const std::int64_t end = effort.frames + frames;
    Tour tour{.left = *problem.wishes};
    if (tour.left.rooms.erase(from.state.world.level) > 0)
        tour.rooms[from.state.world.level] = from;

    ReachProblem next = problem;
    const auto search = [&](const State& state, PathSearch::Death death, int share) {
        next.wishes = tour.left;
        State first = state;
        first.frame = state.frameWasRead ? state.frame : 0;
        return searchCoarsely(next, first, death, std::min((end - effort.frames) / share, kFramesForALeg), effort);
    };
    while (!tour.left.empty() && effort.isWithin(end)) {
        WayFound found = search(from.state, PathSearch::Death::DeadEnd, 3);
        if (!found.way) {
            from = {start};
            found = search(start, PathSearch::Death::WayOn, 1);
        }
        if (!found.way) {
            tour.ranOutOfStates = found.ranOutOfStates;
            tour.isProvedAbsent = found.isProvedAbsent;
            break;
        }
        walk(tour, next, from, *found.way);
    }
    return tour;
}

Wishes Tour::within(const ReachProblem& problem, Wishes wishes, const BoundsOfPlay& bounds)
{
    std::erase_if(wishes.rooms, [&](int room) { return !problem.atlas->rooms()->hasAnyIn(bounds.within, room); });
    std::erase_if(wishes.firings, [&](int entity) { return !bounds.firings.contains(entity); });
    return wishes;
}

std::set<int> roomsOf(const Project& project)
{
    std::set<int> rooms;
    for (int room = 0; room < project.size(); ++room) {
        if (!project[room].level.map.range().empty())
            rooms.insert(room);
    }
    return rooms;
}

std::vector<InputTrack> waysThroughRooms(const Simulation& simulation, const State& start, std::int64_t frames,
                                         const KeepGoing& keepGoing)
{
    const Atlas atlas(simulation);
    const RelevantPart part =
        RelevantPart::of({simulation, 0, Cell{}, &atlas, Wishes{roomsOf(atlas.project())}}, start);
    ReachProblem problem = part.problem();
    if (const auto bounds = boundsOfPlay(problem, part.start))
        problem.wishes = Tour::within(problem, *problem.wishes, *bounds);
    Effort effort{.keepGoing = [&](std::int64_t) { return keepGoing(0); }};
    Tour tour = Tour::through(problem, part.start, {part.start}, frames, effort);

    std::vector<InputTrack> all;
    for (auto& [room, stop] : tour.rooms)
        all.push_back(std::move(stop.way));
    std::ranges::stable_sort(all, std::greater(), &InputTrack::size);
    std::vector<InputTrack> ways;
    for (InputTrack& way : all) {
        if (std::ranges::none_of(ways, [&](const InputTrack& longer) { return beginsWith(longer, way); }))
            ways.push_back(std::move(way));
    }
    return ways;
}

} // namespace tilestep
