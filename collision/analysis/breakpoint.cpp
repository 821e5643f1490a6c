#include "breakpoint.h"

#include "true_geometry.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {

Moment Moment::at(State state, std::optional<int> entity)
{
    Moment moment{.state = std::move(state)};
    if (entity) {
        moment.report.trace = EntityTrace{.entity = *entity};
        moment.before = moment.state.entities[*entity];
    }
    return moment;
}

Moment Moment::of(const Run& run, int frame, std::optional<int> entity)
{
    Moment moment = at(run.stateAt(std::max(frame - 1, 0)), entity);
    if (frame > 0)
        moment.advance(run.simulation(), run.inputs().at(frame - 1));
    return moment;
}

void Moment::advance(const Simulation& simulation, const Input& input, Detector* detector)
{
    if (report.trace)
        before = state.entities[report.trace->entity];
    if (detector)
        findings = detector->step(state, input, report);
    else
        simulation.step(state, input, &report);
}

std::vector<const Stage*> Moment::stages() const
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

void forEachMoment(const Run& run, int first, int entity, const std::function<bool(const Moment&)>& visit)
{
    Moment moment = Moment::of(run, first, entity);
    Detector detector(run.simulation(), entity);
    while (visit(moment) && moment.state.frame < run.lastFrame())
        moment.advance(run.simulation(), run.inputs().at(moment.state.frame), &detector);
}

std::set<Cell> touchedCells(const Simulation& simulation, const Moment& moment)
{
    std::set<Cell> cells;
    if (!moment.report.trace)
        return cells;
    const TileMap& map = simulation.level().map;
    for (const Cell cell :
         map.cellsUnder(simulation.boxOf(moment.state, moment.report.trace->entity).grown(-TrueGeometry::kTolerance))
             .clippedTo(map.range()))
        cells.insert(cell);
    for (const Stage* stage : moment.stages()) {
        for (const Test& test : stage->tests) {
            if (const auto* cell = std::get_if<Cell>(&test.subject); cell && isContact(test.verdict))
                cells.insert(*cell);
        }
    }
    for (const Event& event : moment.report.events) {
        if (event.entity == moment.report.trace->entity && event.kind == Event::Kind::Died
            && event.cause == Event::Cause::Tile)
            cells.insert(event.cell);
    }
    return cells;
}

bool isInsideSolid(const Simulation& simulation, const State& state, int entity)
{
    const Simulation::Actor& actor = simulation.actors()[entity];
    const Move standing = standingMove(actor, simulation.boxOf(state, entity));
    return !TrueGeometry(simulation.level().map, *actor.resolver, standing).isFree(standing.box);
}

std::vector<FrameSpan> framesTouching(const Run& run, int entity, Cell cell, const KeepGoing& keepGoing)
{
    std::vector<FrameSpan> spans;
    forEachMoment(run, 0, entity, [&](const Moment& moment) {
        const int frame = moment.state.frame;
        if (touchedCells(run.simulation(), moment).contains(cell)) {
            if (spans.empty() || spans.back().last != frame - 1)
                spans.push_back({.first = frame});
            spans.back().last = frame;
        }
        return keepGoing(0);
    });
    return spans;
}

bool Breakpoint::triggers(const Simulation& simulation, const Moment& before, const Moment& now) const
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
    const auto touches = [&](const Moment& moment) {
        return std::ranges::any_of(touchedCells(simulation, moment), [&](Cell touched) {
            return kind == Kind::TouchesCell ? touched == cell : simulation.level().map.at(touched) == id;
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
        return isInsideSolid(simulation, now.state, entity) && !isInsideSolid(simulation, before.state, entity);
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
