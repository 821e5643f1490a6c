#include "breakpoint.h"

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/barrier.h>
#include <tilestep/resolve/pixel.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

/// Overlaps shallower than this are rounding.
constexpr double kNoticeableDepth = 1e-6;

} // namespace

Moment Moment::of(const Run& run, int frame, std::optional<int> entity)
{
    Moment moment;
    if (entity)
        moment.report.trace = EntityTrace{.entity = *entity};
    moment.state = run.stateAt(frame, &moment.report);
    return moment;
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
    Detector detector(run.simulation());
    while (visit(moment) && moment.state.frame < run.lastFrame()) {
        const Input input = run.inputs().at(moment.state.frame);
        moment.findings = detector.watch(input, moment.report, [&]() -> const State& {
            run.simulation().step(moment.state, input, &moment.report);
            return moment.state;
        });
        std::erase_if(moment.findings, [entity](const Finding& finding) { return finding.entity != entity; });
    }
}

std::set<Cell> touchedCells(const Simulation& simulation, const Moment& moment)
{
    std::set<Cell> cells;
    if (!moment.report.trace)
        return cells;
    const TileMap& map = simulation.level().map;
    for (const Cell cell :
         map.cellsUnder(simulation.boxOf(moment.state, moment.report.trace->entity).grown(-kNoticeableDepth))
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
    const Resolver& resolver = *actor.resolver;
    const TileMap& map = simulation.level().map;
    const Box box = simulation.boxOf(state, entity);
    const Box inner = resolver.footprint(map, box, actor.entity->maskOrNull()).grown(-kNoticeableDepth);

    bool inside = false;
    if (!resolver.knowsShapes) {
        for (const Cell cell : map.cellsUnder(inner).clippedTo(map.range().grown(1)))
            inside = inside
                     || (map.isSolidFor(cell, actor.entity->group)
                         && (actor.options.outsideSolid || map.at(cell) != kOutside));
        return inside || (actor.options.outsideSolid && !overlaps(inner, map.bounds()));
    }
    forEachPiece(map, {.group = actor.entity->group}, inner, [&](const Piece& piece) {
        if (inside || piece.kind != Piece::Kind::Solid)
            return;
        if (resolver.grain == Resolver::Grain::Pixel)
            inside = countOnPiece({box, actor.entity->maskOrNull()}, piece) > 0;
        else
            inside = resolver.grain == Resolver::Grain::Cell || overlaps(inner, piece);
    });
    return inside;
}

std::vector<FrameSpan> framesTouching(const Run& run, int entity, Cell cell, const std::stop_token& stop)
{
    std::vector<FrameSpan> spans;
    forEachMoment(run, 0, entity, [&](const Moment& moment) {
        const int frame = moment.state.frame;
        if (touchedCells(run.simulation(), moment).contains(cell)) {
            if (spans.empty() || spans.back().last != frame - 1)
                spans.push_back({.first = frame});
            spans.back().last = frame;
        }
        return !stop.stop_requested();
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
