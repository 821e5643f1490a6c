#include "judged_move.h"
#include "true_geometry.h"

#include <tilestep/analysis/recording/game_scene.h>
#include <tilestep/geometry/text.h>
#include <tilestep/sim/move_memo.h>
#include <tilestep/sim/roster.h>
#include <tilestep/sim/spatial_index.h>

namespace tilestep {
namespace {

/// The resolver by whose shapes a move is judged. An outside engine that takes whole frames says which shapes it knows
/// for its own moves, but a platform still pushes its entity with the level's resolver.
const Resolver& resolverToJudge(const Resolver& declared, TracedMove::Purpose purpose)
{
    const Resolver* actual = purpose == TracedMove::Purpose::Own ? nullptr : builtInBehind(declared);
    return actual && actual->knowsShapes != declared.knowsShapes ? *actual : declared;
}

} // namespace

void judgeMove(const TileMap& map, const Resolver& resolver, const Move& move, const Box& end,
               std::vector<Finding>& findings)
{
    const JudgedMove judged{map, resolver, move, end, std::max(resolver.tolerance, JudgedMove::kLeastTolerance)};
    if (judged.isRough())
        judgeRoughly(judged, findings);
    else
        judgeExactly(judged, findings);
}

Move standingMove(const Simulation::Actor& actor, const Box& box)
{
    return {.box = box, .options = actor.options, .mask = actor.entity->maskOrNull(), .group = actor.entity->group};
}

Detector::Detector(Simulation simulation, std::optional<int> only, DetectorOptions options)
    : m_simulation(std::move(simulation)), m_options(std::move(options))
{
    if (only)
        m_only = m_simulation.actors()[*only].id;
    enter(m_simulation.room());
}

void Detector::enter(int room)
{
    m_simulation = m_simulation.inRoom(room);
    const auto only = m_only ? m_simulation.indexOf(*m_only) : std::nullopt;
    m_first = only.value_or(0);
    m_end = only ? *only + 1 : m_only ? 0 : static_cast<int>(m_simulation.actors().size());
    m_hasPlatforms =
        m_simulation.isSteppedOutside()
        || std::ranges::any_of(m_simulation.actors(), [](const Simulation::Actor& actor) {
               return actor.solid
                      && (actor.is(ControllerType::Role::Platform) || actor.isCrate() || actor.entity->oneWay);
           });
    m_moving.clear();
    for (int index = m_first; index < m_end; ++index) {
        if (m_simulation.isSteppedOutside() || m_simulation.actors()[index].usesResolver())
            m_moving.push_back(index);
    }
    m_oscillations.resize(m_end - m_first);
    forget();
}

std::vector<Finding> Detector::atStart(const State& state, std::size_t most) const
{
    if (state.world.level != m_simulation.room()) {
        Detector there = *this;
        there.enter(state.world.level);
        return there.atStart(state, most);
    }
    std::vector<int> walls = m_simulation.roster().solids;
    std::erase_if(walls, [this](int index) {
        const Simulation::Actor& actor = m_simulation.actors()[index];
        return actor.is(ControllerType::Role::Player) || actor.entity->oneWay;
    });
    const SpatialIndex solids(m_simulation, state, walls);
    std::vector<Finding> findings;
    std::vector<int> near;
    for (int index = m_first; index < m_end && findings.size() < most; ++index) {
        const Simulation::Actor& actor = m_simulation.actors()[index];
        if (!actor.usesResolver() || !state.entities[index].isInPlay())
            continue;
        const Box box = m_simulation.boxOf(state, index);
        solids.findNear(box.grown(1), near);
        std::erase(near, index);
        std::vector<Box> obstacles(near.size());
        std::ranges::transform(near, obstacles.begin(), [&](int other) { return m_simulation.boxOf(state, other); });
        Move standing = standingMove(actor, box);
        standing.mask = actor.maskIn(state.entities[index]);
        standing.obstacles = obstacles;
        const auto judged =
            JudgedMove::in(m_simulation, state, index, *actor.resolver, standing, box, m_options.tolerance);
        if (judged.canBeJudged() && !judged.beginsFree())
            findings.push_back({.kind = Finding::Kind::SpawnInSolid,
                                .entity = index,
                                .frame = state.frame,
                                .at = box.position(),
                                .message = concat(actor.entity->name, " starts overlapping solid area."),
                                .room = m_simulation.room()});
    }
    dropIgnored(state, findings);
    return findings;
}

const std::vector<Finding>& Detector::step(State& state, const Input& input, FrameReport& report)
{
    if (state.world.level != m_simulation.room())
        enter(state.world.level);
    for (const int index : m_lastInput ? std::span<int>() : m_moving) {
        const EntityState& entity = state.entities[index];
        oscillationOf(index) = {.position = entity.position, .grounded = entity.contacts.has(Side::Down)};
    }

    m_findings.clear();
    // Two captures fit in a std::function with no allocation.
    const std::pair frame{&state, &report};
    report.onMove = [this, &frame](int entity, const Move& move, const Resolution& end) {
        if (judges(entity))
            judge(*frame.first, *frame.second, entity, move, end);
    };
    m_simulation.step(state, input, &report);
    report.onMove = nullptr;

    for (const Event& event : report.events) {
        if (event.kind == Event::Kind::Crushed && judges(event.entity))
            m_findings.push_back({Finding::Kind::Crushed, event.entity, 0, oscillationOf(event.entity).position,
                                  concat("It was crushed by ", m_simulation.actors()[event.other].entity->name, "."),
                                  "by " + m_simulation.actors()[event.other].entity->name});
    }
    if (report.departure)
        forget();
    else
        findJitter(state, std::exchange(m_lastInput, input) == input, report);
    if (m_findings.empty()) [[likely]]
        return m_findings;
    dropIgnored(state, m_findings);
    for (Finding& finding : m_findings) {
        finding.frame = state.frame;
        finding.room = report.room;
    }
    return m_findings;
}

void Detector::forget()
{
    m_lastInput.reset();
}

void Detector::judge(const State& state, const FrameReport& report, int entity, const Move& move, const Resolution& end)
{
    const Resolver& declared = *m_simulation.actors()[entity].resolver;
    const Resolver& resolver = resolverToJudge(declared, report.movePurpose);
    const auto judged = JudgedMove::in(m_simulation, state, entity, resolver, move, end.box, m_options.tolerance);
    MoveMemo::Entry* const known = report.memo && &resolver == &declared ? report.memo->reported : nullptr;
    if (known && known->isSound)
        return noteMove(entity, judged, end.contacts);

    const std::size_t earlier = m_findings.size();
    if (judged.canBeJudged() && !judged.isRough()) {
        judgeExactly(judged, m_findings);
        noteMove(entity, judged, end.contacts);
        if (known)
            known->isSound = m_findings.size() == earlier;
    } else {
        Oscillation& oscillation = oscillationOf(entity);
        oscillation.wanted = oscillation.wanted + move.delta;
        oscillation.shoved =
            !judged.canBeJudged() || !judgeRoughly(judged, m_findings) || move.box.position() != oscillation.position;
        oscillation.ranOutOfGround = true; // what counts as ground is the game's own affair
    }
    for (Finding& finding : std::span(m_findings).subspan(earlier))
        finding.entity = entity;
}

void Detector::dropIgnored(const State& state, std::vector<Finding>& findings) const
{
    const GameScene* scene = GameScene::of(state);
    std::erase_if(findings, [&](const Finding& finding) {
        return m_options.ignored.contains(finding.kind) || (scene && scene->first->ignored.contains(finding.kind));
    });
}

void Detector::noteMove(int entity, const JudgedMove& judged, Contacts contacts)
{
    const Move& move = judged.move;
    const TrueGeometry geometry(judged.map, judged.resolver, move);
    Oscillation& oscillation = oscillationOf(entity);
    const Box from = geometry.footprint(move.box);
    const Box to = geometry.footprint(judged.end);
    const Vec2 step = to.position() - from.position();
    const auto turns = [&](Axis axis) { return step[axis] * oscillation.lastStep[axis] < 0; };
    oscillation.wanted = oscillation.wanted + move.delta;
    // Platforms move first, so a move after theirs begins where the frame did not. Others just walk into it.
    oscillation.shoved = (m_hasPlatforms && move.box.position() != oscillation.position)
                         || ((turns(Axis::X) || turns(Axis::Y)) && geometry.overlapsObstacle(move.box));
    oscillation.climbs =
        turns(Axis::Y) && step.x != 0 && geometry.mayClimb(hull(from, to).swept(oscillation.lastStep * -1));
    oscillation.ranOutOfGround =
        oscillation.grounded && !contacts.has(Side::Down) && (move.delta.y < 0 || !geometry.hasGroundFor(judged.end));
}

void Detector::findJitter(const State& state, bool steadyInput, const FrameReport& report)
{
    constexpr int kAlternations = 6;
    for (const int index : m_moving) {
        if (!m_simulation.actors()[index].usesResolver())
            continue;
        Oscillation& oscillation = oscillationOf(index);
        const EntityState& entity = state.entities[index];
        const bool byPixel = m_simulation.actors()[index].resolver->grain == Resolver::Grain::Pixel;
        const auto tolerance = [&] {
            return std::max(m_options.tolerance.value_or(m_simulation.actors()[index].resolver->tolerance),
                            JudgedMove::kLeastTolerance);
        };
        const auto seen = [&](Vec2 position) { return byPixel ? Pixel::containing(position).corner() : position; };
        const Vec2 step = seen(entity.position) - seen(oscillation.position);

        // Turning round because it wanted to, as a bouncing ball does, is not jitter. Nor is being shaken by a
        // platform, going over bumps, or losing the ground at each hole or stair.
        const auto keptDirection = [&](Axis axis) {
            return oscillation.wanted[axis] * oscillation.lastWanted[axis] >= 0;
        };
        const auto turnedBack = [&](Axis axis) {
            return step[axis] * oscillation.lastStep[axis] < 0
                   && std::min(std::abs(step[axis]), std::abs(oscillation.lastStep[axis])) > tolerance()
                   && keptDirection(axis) && !oscillation.shoved && !oscillation.wasShoved
                   && !(axis == Axis::Y && oscillation.climbs);
        };
        const bool blinked = entity.contacts.has(Side::Down) != oscillation.grounded && keptDirection(Axis::Y)
                             && !oscillation.ranOutOfGround
                             && m_simulation.actors()[index].is(ControllerType::Role::Player)
                             && std::abs(entity.position.y - oscillation.position.y) < 1;
        const bool alternates = (blinked || turnedBack(Axis::X) || turnedBack(Axis::Y)) && steadyInput
                                && report.reactions.empty() && !(state.outside && state.outside->isTeleported(index))
                                && std::ranges::none_of(report.events, [&](const Event& event) {
                                       return event.kind == Event::Kind::Died && event.entity == index;
                                   });
        oscillation.lastWanted = std::exchange(oscillation.wanted, {});
        oscillation.position = entity.position;
        oscillation.lastStep = step;
        oscillation.grounded = entity.contacts.has(Side::Down);
        oscillation.alternations = alternates ? oscillation.alternations + 1 : 0;
        oscillation.wasShoved = std::exchange(oscillation.shoved, false);
        oscillation.climbs = oscillation.ranOutOfGround = false;
        if (oscillation.alternations == kAlternations)
            m_findings.push_back(
                {Finding::Kind::Jitter, index, 0, entity.position,
                 concat("Under steady input, its ", blinked ? "ground contact" : "position", " has alternated for ",
                        kAlternations, " frames", blinked ? "" : ", by " + roundedText(step.length()) + " px", "."),
                 blinked ? "in its ground contact" : "in its position", blinked ? 0 : step.length()});
    }
}

} // namespace tilestep
