#include "breakpoint.h"

#include <tilestep/analysis/detect/judged_move.h>
#include <tilestep/geometry/text.h>
#include <tilestep/sim/world_plane.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {

FrameSnapshot FrameSnapshot::at(const Simulation& simulation, State state, std::optional<int> entity)
{
    FrameSnapshot snapshot{.state = std::move(state), .entity = entity};
    snapshot.report.room = snapshot.state.world.level;
    snapshot.beginTrace(simulation);
    return snapshot;
}

void FrameSnapshot::beginTrace(const Simulation& simulation)
{
    const auto index = entity ? indexIn(simulation, *entity, state) : std::nullopt;
    report.trace = index ? std::optional(EntityTrace{.entity = *index}) : std::nullopt;
    before = index ? state.entities[*index] : EntityState();
}

FrameSnapshot FrameSnapshot::of(const Run& run, int frame, std::optional<int> entity)
{
    FrameSnapshot snapshot = at(run.simulation(), run.stateAt(std::max(frame - 1, 0)), entity);
    if (frame > 0)
        snapshot.advance(run.simulation(), run.inputs().at(frame - 1));
    return snapshot;
}

void FrameSnapshot::advance(const Simulation& simulation, const Input& input, Detector* detector)
{
    beginTrace(simulation);
    report.isBriefOfOthers = entity.has_value();
    if (detector)
        findings = detector->step(state, input, report);
    else
        simulation.step(state, input, &report);
}

std::vector<const Stage*> FrameSnapshot::stages() const
{
    std::vector<const Stage*> all;
    if (!report.trace)
        return all;
    for (const TracedMove& move : report.trace->moves) {
        for (const Stage& stage : move.trace)
            all.push_back(&stage);
    }
    return all;
}

void forEachSnapshot(const Run& run, int first, int entity, const std::function<bool(const FrameSnapshot&)>& visit)
{
    FrameSnapshot snapshot = FrameSnapshot::of(run, first, entity);
    Detector detector(run.simulation(), entity);
    while (visit(snapshot) && snapshot.state.frame < run.lastFrame())
        snapshot.advance(run.simulation(), run.inputs().at(snapshot.state.frame), &detector);
}

std::set<Cell> touchedCells(const Simulation& simulation, const FrameSnapshot& snapshot)
{
    std::set<Cell> cells;
    if (!snapshot.report.trace)
        return cells;
    const Simulation room = simulation.in(snapshot.played());
    const TileMap& map = room.level().map;
    for (const Cell cell :
         map.cellsUnder(
                room.boxOf(snapshot.played(), snapshot.report.trace->entity).grown(-JudgedMove::kLeastTolerance))
             .clippedTo(map.range()))
        cells.insert(cell);
    for (const Stage* stage : snapshot.stages()) {
        for (const Test& test : stage->tests) {
            if (const auto* cell = std::get_if<Cell>(&test.subject); cell && isContact(test.verdict))
                cells.insert(*cell);
        }
    }
    for (const Event& event : snapshot.report.events) {
        if (event.entity == snapshot.report.trace->entity && event.kind == Event::Kind::Died
            && event.cause == Event::Cause::Tile)
            cells.insert(event.cell);
    }
    return cells;
}

bool isInsideSolid(const Simulation& anyRoom, const State& state, int entity)
{
    const Simulation simulation = anyRoom.in(state);
    const Simulation::Actor& actor = simulation.actors()[entity];
    const Move standing = standingMove(actor, simulation.boxOf(state, entity));
    const auto judged = JudgedMove::in(simulation, state, entity, *actor.resolver, standing, standing.box);
    return judged.canBeJudged() && !judged.beginsFree();
}

std::vector<FrameSpan> framesTouching(const Run& run, int entity, Cell cell, const KeepGoing& keepGoing, int room)
{
    std::vector<FrameSpan> spans;
    forEachSnapshot(run, 0, entity, [&](const FrameSnapshot& snapshot) {
        const int frame = snapshot.state.frame;
        if (snapshot.report.room == room && touchedCells(run.simulation(), snapshot).contains(cell)) {
            if (spans.empty() || spans.back().last != frame - 1)
                spans.push_back({.first = frame});
            spans.back().last = frame;
        }
        return keepGoing(0);
    });
    return spans;
}

bool Breakpoint::triggers(const Simulation& simulation, const FrameSnapshot& before, const FrameSnapshot& now) const
{
    if (!enabled || !now.report.trace)
        return false;
    const int entity = now.report.trace->entity;
    const auto happened = [&](Event::Kind wanted) {
        return std::ranges::any_of(now.report.events, [&](const Event& event) {
            return event.entity == entity && event.kind == wanted
                   && (wanted == Event::Kind::Hit ? event.began : sides.has(event.side));
        });
    };
    const auto touches = [&](const FrameSnapshot& snapshot) {
        return std::ranges::any_of(touchedCells(simulation, snapshot), [&](Cell touched) {
            return kind == Kind::TouchesCell ? touched == cell && snapshot.report.room == room
                                             : simulation.in(snapshot.played()).level().map.at(touched) == id;
        });
    };
    switch (kind) {
    case Kind::ContactBegins: return happened(Event::Kind::ContactBegan);
    case Kind::ContactEnds: return happened(Event::Kind::ContactEnded);
    case Kind::Hit: return happened(Event::Kind::Hit);
    case Kind::Finding: return !now.findings.empty();
    case Kind::TouchesCell:
    case Kind::TouchesId: return touches(now) && !touches(before);
    case Kind::EndsInsideSolid:
        return isInsideSolid(simulation, now.played(), entity)
               && !(before.report.trace && isInsideSolid(simulation, before.played(), before.report.trace->entity));
    }
    return false;
}

std::string Breakpoint::text() const
{
    const std::string which = sides == Contacts::all() ? "any" : textOf(sides);
    switch (kind) {
    case Kind::ContactBegins: return concat("contact begins: ", which);
    case Kind::ContactEnds: return concat("contact ends: ", which);
    case Kind::TouchesCell: return concat("touches column ", cell.col, ", row ", cell.row);
    case Kind::TouchesId: return concat("touches id ", id);
    case Kind::Hit: return "is hit";
    case Kind::Finding: return "a detector finds a fault";
    case Kind::EndsInsideSolid: return "ends inside solid";
    }
    return {};
}

} // namespace tilestep
