#include "true_geometry.h"

#include <tilestep/analysis/detector.h>
#include <tilestep/geometry/text.h>
#include <tilestep/sim/spatial_index.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

constexpr double kNegligible = TrueGeometry::kTolerance;

/// The displacement that a faultless resolver of this grain would make in open space.
Vec2 owedDisplacement(const TileMap& map, const Resolver& resolver, const Move& move)
{
    Vec2 owed = move.delta;
    for (const Axis axis : kAxes) {
        if (resolver.grain == Resolver::Grain::Cell)
            owed[axis] = std::round(owed[axis] / map.tileSize()[axis]) * map.tileSize()[axis];
        else if (resolver.grain == Resolver::Grain::Pixel)
            owed[axis] =
                std::floor(move.box.low(axis) + (owed[axis] - std::clamp(owed[axis], -kNegligible, kNegligible)))
                - std::floor(move.box.low(axis));
    }
    return owed;
}

/// Whether a slope or a step explains why a box that was owed `owed` pixels downward ends at another height.
///
/// After the last surface that it touched, a box has only its own displacement. So on its way across there must be a
/// surface at the height where it ends, or as far before that as it was owed.
bool isGuidedBySurface(const TrueGeometry& geometry, const Box& from, const Box& to, double owed)
{
    const Box way = hull(from.at(Axis::Y, to.y), to);
    const bool endsHigh = to.y < from.y + owed;
    return ((endsHigh || owed >= 0) && geometry.hasSurface(way, Side::Down, -owed))
           || (!endsHigh && geometry.hasSurface(way, Side::Up, -owed));
}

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
    const auto report = [&](Finding::Kind kind, const auto&... words) {
        findings.push_back({.kind = kind, .at = move.box.position(), .message = concat(words...)});
    };
    if (const double tiles =
            std::max(std::abs(move.delta.x) / map.tileSize().x, std::abs(move.delta.y) / map.tileSize().y);
        tiles > resolver.substepCap)
        report(Finding::Kind::SubstepCap, "The move needs ", std::ceil(tiles), " substeps, but ", resolver.name,
               " allows ", resolver.substepCap, ".");

    const TrueGeometry geometry(map, resolver, move);
    const Box from = geometry.footprint(move.box);
    const Box to = geometry.footprint(end);
    // One look settles most moves: nothing lies anywhere between their two ends.
    const Box between = hull(from, to).grown(-kNegligible);
    const bool inTheOpen = !between.empty() && !geometry.mayBlock(between, Side::Up);
    if (!inTheOpen && !geometry.isFree(move.box))
        return;
    const bool outside = !inTheOpen && geometry.isOutOfBounds(end);
    const bool embedded = !inTheOpen && geometry.isEmbedded(end);
    if (outside)
        report(Finding::Kind::OutOfBounds, "The box ends at ", textOf(end.position()),
               ", past a solid edge of the map.");
    if (embedded)
        report(Finding::Kind::Embedded, "The box ends at ", textOf(end.position()), ", inside solid area.");
    if (!inTheOpen && !outside && !embedded && !geometry.isJoined(move.box, end))
        report(Finding::Kind::Tunnelled, "No free way leads from ", textOf(move.box.position()), " to ",
               textOf(end.position()), ".");

    const Vec2 owed = owedDisplacement(map, resolver, move);
    const Box travelled =
        resolver.grain == Resolver::Grain::Cell ? resolver.footprint(map, hull(from, to)) : hull(from, to);
    for (const Axis axis : kAxes) {
        const Side side = leadingSide(axis, move.delta[axis]);
        const double progress = signOf(side) * (to.low(axis) - from.low(axis));
        const double shortfall = std::abs(owed[axis]) - progress;
        const bool pushedBack = progress < -kNegligible || (move.delta[axis] == 0 && progress > kNegligible);
        if (!pushedBack && shortfall <= kNegligible)
            continue;
        const bool climbs = axis == Axis::Y && geometry.mayClimb(travelled);
        if (climbs && isGuidedBySurface(geometry, from, to, owed.y))
            continue;

        const auto blockedWithin = [&](double reach) {
            if (climbs)
                return geometry.hasSurface(to, side, signOf(side) * reach);
            return geometry.mayBlock(
                travelled.grown(-kNegligible).swept(Vec2::along(axis, signOf(side) * (reach + kNegligible))), side);
        };
        const auto numbers = [&] {
            return concat(axis == Axis::X ? "X" : "Y", " wanted ", signedText(move.delta[axis]), " and moved ",
                          signedText(signOf(side) * progress));
        };
        if (pushedBack)
            report(Finding::Kind::PushedBack, numbers(), ".");
        else if (!climbs && blockedWithin(2 * kNegligible))
            continue;
        else if (!blockedWithin(shortfall + kNegligible))
            report(Finding::Kind::Snagged, numbers(), ", with nothing solid in its way.");
        else
            report(Finding::Kind::NotFlush, numbers(), ", which leaves a gap before the wall.");
    }
}

Move standingMove(const Simulation::Actor& actor, const Box& box)
{
    return {.box = box, .options = actor.options, .mask = actor.entity->maskOrNull(), .group = actor.entity->group};
}

Detector::Detector(Simulation simulation, std::optional<int> only)
    : m_simulation(std::move(simulation)), m_first(only.value_or(0)),
      m_end(only ? *only + 1 : static_cast<int>(m_simulation.actors().size())),
      m_hasPlatforms(std::ranges::any_of(m_simulation.actors(), [](const Simulation::Actor& actor) {
          return actor.solid && actor.is(ControllerType::Role::Platform);
      }))
{
}

std::vector<Finding> Detector::atStart(const State& state, std::size_t most) const
{
    const SpatialIndex solids(m_simulation, state, [](const Simulation::Actor& actor) {
        return actor.solid && !actor.is(ControllerType::Role::Player);
    });
    std::vector<Finding> findings;
    std::vector<int> near;
    for (int index = m_first; index < m_end && findings.size() < most; ++index) {
        const Simulation::Actor& actor = m_simulation.actors()[index];
        if (!actor.usesResolver() || !state.entities[index].alive)
            continue;
        const Box box = m_simulation.boxOf(state, index);
        solids.findNear(box.grown(1), near);
        std::erase(near, index);
        std::vector<Box> obstacles(near.size());
        std::ranges::transform(near, obstacles.begin(), [&](int other) { return m_simulation.boxOf(state, other); });
        Move standing = standingMove(actor, box);
        standing.obstacles = obstacles;
        if (!TrueGeometry(m_simulation.level().map, *actor.resolver, standing).isFree(box))
            findings.push_back({Finding::Kind::SpawnInSolid, index, state.frame, box.position(),
                                concat(actor.entity->name, " starts overlapping solid area.")});
    }
    return findings;
}

const std::vector<Finding>& Detector::step(State& state, const Input& input, FrameReport& report)
{
    for (int index = m_first + static_cast<int>(m_oscillations.size()); index < m_end; ++index) {
        const EntityState& entity = state.entities[index];
        m_oscillations.push_back({.position = entity.position, .grounded = entity.contacts.has(Side::Down)});
    }

    m_findings.clear();
    report.onMove = [this, &report](int entity, const Move& move, const Resolution& end) {
        if (!judges(entity))
            return;
        const std::size_t earlier = m_findings.size();
        const Resolver& resolver = resolverToJudge(*m_simulation.actors()[entity].resolver, report.movePurpose);
        judgeMove(m_simulation.level().map, resolver, move, end.box, m_findings);
        for (Finding& finding : std::span(m_findings).subspan(earlier))
            finding.entity = entity;
        noteMove(entity, resolver, move, end);
    };
    m_simulation.step(state, input, &report);
    report.onMove = nullptr;

    for (const Event& event : report.events) {
        if (event.kind == Event::Kind::Crushed && judges(event.entity))
            m_findings.push_back({Finding::Kind::Crushed, event.entity, 0, oscillationOf(event.entity).position,
                                  concat("It was crushed by ", m_simulation.actors()[event.other].entity->name, ".")});
    }
    findJitter(state, std::exchange(m_lastInput, input) == input, report);
    for (Finding& finding : m_findings)
        finding.frame = state.frame;
    return m_findings;
}

void Detector::forget()
{
    m_oscillations.clear();
    m_lastInput.reset();
}

void Detector::noteMove(int entity, const Resolver& resolver, const Move& move, const Resolution& end)
{
    const TrueGeometry geometry(m_simulation.level().map, resolver, move);
    Oscillation& oscillation = oscillationOf(entity);
    const Box from = geometry.footprint(move.box);
    const Box to = geometry.footprint(end.box);
    const Vec2 step = to.position() - from.position();
    const auto turns = [&](Axis axis) { return step[axis] * oscillation.lastStep[axis] < 0; };
    oscillation.wanted = oscillation.wanted + move.delta;
    // Platforms move first, so a move after theirs begins where the frame did not. Others just walk into it.
    oscillation.shoved = (m_hasPlatforms && move.box.position() != oscillation.position)
                         || ((turns(Axis::X) || turns(Axis::Y)) && geometry.overlapsObstacle(move.box));
    oscillation.climbs =
        turns(Axis::Y) && step.x != 0 && geometry.mayClimb(hull(from, to).swept(oscillation.lastStep * -1));
    oscillation.ranOutOfGround =
        oscillation.grounded && !end.contacts.has(Side::Down) && (move.delta.y < 0 || !geometry.hasGroundFor(end.box));
}

void Detector::findJitter(const State& state, bool steadyInput, const FrameReport& report)
{
    constexpr int kAlternations = 6;
    for (int index = m_first; index < m_end; ++index) {
        if (!m_simulation.actors()[index].usesResolver())
            continue;
        Oscillation& oscillation = oscillationOf(index);
        const EntityState& entity = state.entities[index];
        const bool byPixel = m_simulation.actors()[index].resolver->grain == Resolver::Grain::Pixel;
        const auto seen = [&](Vec2 position) { return byPixel ? Pixel::containing(position).corner() : position; };
        const Vec2 step = seen(entity.position) - seen(oscillation.position);

        // Turning round because it wanted to, as a bouncing ball does, is not jitter. Nor is being shaken by a
        // platform, going over bumps, or losing the ground at each hole or stair.
        const auto keptDirection = [&](Axis axis) {
            return oscillation.wanted[axis] * oscillation.lastWanted[axis] >= 0;
        };
        const auto turnedBack = [&](Axis axis) {
            return std::min(std::abs(step[axis]), std::abs(oscillation.lastStep[axis])) > kNegligible
                   && step[axis] * oscillation.lastStep[axis] < 0 && keptDirection(axis) && !oscillation.shoved
                   && !oscillation.wasShoved && !(axis == Axis::Y && oscillation.climbs);
        };
        const bool blinked = entity.contacts.has(Side::Down) != oscillation.grounded && keptDirection(Axis::Y)
                             && !oscillation.ranOutOfGround
                             && m_simulation.actors()[index].is(ControllerType::Role::Player)
                             && std::abs(entity.position.y - oscillation.position.y) < 1;
        const bool alternates = steadyInput && (blinked || turnedBack(Axis::X) || turnedBack(Axis::Y))
                                && std::ranges::none_of(report.events, [&](const Event& event) {
                                       return event.kind == Event::Kind::Died && event.entity == index;
                                   });
        oscillation = {.lastWanted = oscillation.wanted,
                       .position = entity.position,
                       .lastStep = step,
                       .grounded = entity.contacts.has(Side::Down),
                       .alternations = alternates ? oscillation.alternations + 1 : 0,
                       .wasShoved = oscillation.shoved};
        if (oscillation.alternations == kAlternations)
            m_findings.push_back({Finding::Kind::Jitter, index, 0, entity.position,
                                  concat("Under steady input, its ", blinked ? "ground contact" : "position",
                                         " has alternated for ", kAlternations, " frames.")});
    }
}

} // namespace tilestep
