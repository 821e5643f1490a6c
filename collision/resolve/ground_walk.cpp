#include "ground_walk.h"

#include <utility>

namespace tilestep {

GroundWalk::GroundWalk(const TileMap& map, const Move& move, const Box& box, double distance, Tracer tracer)
    : m_map(map), m_move(move), m_tracer(tracer), m_size(box), m_slack(slackFor(box)),
      m_side(leadingSide(Axis::X, distance)), m_direction(signOf(m_side)), m_u(m_direction * box.x), m_y(box.y),
      m_end(m_direction * (box.x + distance)), m_following(move.options.grounded && move.delta.y >= 0)
{
}

/// Visits the barriers near `region` that the box has not yet left behind.
template <typename Visit>
void GroundWalk::forEachBarrier(const Box& region, Visit visit) const
{
    forEachPiece(m_map, m_move, region.grown(2 * m_slack), [&](const Piece& piece) {
        const Barrier barrier(piece, m_size.size(), m_direction);
        if (barrier.exit >= m_u - m_slack)
            visit(piece, barrier);
    });
}

/// Corners up to here count as reached. Cutting one short on the steepest possible slope must err by less than the
/// slack in height too, or the box would end up inside the slope.
double GroundWalk::justAhead() const
{
    return m_u + m_slack / 2 * std::min(1.0, m_map.tileSize().x / m_map.tileSize().y);
}

bool GroundWalk::run()
{
    const Box from = box();
    const double start = m_u;
    std::optional<Test> stop;
    while (!stop) {
        const Survey here = survey();
        const bool arrived = m_u > start && m_end - m_u <= m_slack;
        if (here.face) {
            if (std::abs(m_u - here.face->barrier.enter) <= m_slack)
                m_u = here.face->barrier.enter;
            if (arrived)
                break;
            if (stepUp(here))
                continue;
            const double height = m_y - here.face->barrier.top.at(m_u);
            const bool triedStep = here.standing && m_move.options.grounded && m_move.options.stepUp > 0;
            const bool tooTall =
                triedStep && height > m_move.options.stepUp && std::holds_alternative<Cell>(here.face->piece.subject);
            stop = here.face->piece.test(tooTall ? Verdict::TooTall : Verdict::Blocked, m_side, height);
            break;
        }

        if (m_following && !here.ground) {
            m_following = false;
            if (here.standing)
                m_tracer.test([&] { return Test{.verdict = Verdict::LeftGround, .area = box(), .side = m_side}; });
        }
        const double gradient = gradientFrom(here);
        if (meetsCeiling(here)) {
            if (!arrived)
                stop = here.ceiling->piece.test(gradient < 0 ? Verdict::Wedged : Verdict::Blocked, m_side);
            break;
        }

        advance(here.ground, gradient);
        if (m_u >= m_end)
            break;
    }

    if (m_tracer)
        traceSurroundings(from);
    if (keepGoing)
        m_tracer.test([&] { return *stop; });
    return stop.has_value();
}

GroundWalk::Survey GroundWalk::survey() const
{
    Survey found;
    const double ahead = justAhead();
    forEachBarrier(box(), [&](const Piece& piece, const Barrier& barrier) {
        if (barrier.enter > ahead)
            return;
        const double top = barrier.top.at(m_u);
        const bool underfoot = std::abs(m_y - top) <= m_slack && piece.blocksEntry(Side::Down, m_move.options);
        found.standing = found.standing || underfoot;
        if (barrier.exit <= ahead)
            return;

        if (underfoot) {
            if (!found.ground || barrier.top.gradientAfter(ahead) < found.ground->barrier.top.gradientAfter(ahead))
                found.ground = {piece, barrier};
        } else if (barrier.exit <= m_u + m_slack) {
            return; // it only touches the trailing edge
        } else if (barrier.spansRow(m_u, m_y, m_slack)) {
            const bool entering = piece.kind == Piece::Kind::Solid || barrier.enter >= m_u - m_slack;
            if (entering && piece.blocksEntry(m_side, m_move.options)
                && (!found.face || top < found.face->barrier.top.at(m_u)))
                found.face = {piece, barrier};
        } else if (std::abs(m_y - barrier.bottom.at(m_u)) <= m_slack && piece.blocksEntry(Side::Up, m_move.options)) {
            if (!found.ceiling
                || barrier.bottom.gradientAfter(ahead) > found.ceiling->barrier.bottom.gradientAfter(ahead))
                found.ceiling = {piece, barrier};
        }
    });
    return found;
}

/// The gradient of the box's path from here on. Rising ground always lifts it.
double GroundWalk::gradientFrom(const Survey& here) const
{
    const double gradient = here.ground ? here.ground->barrier.top.gradientAfter(justAhead()) : 0;
    return m_following ? gradient : std::min(gradient, 0.0);
}

bool GroundWalk::meetsCeiling(const Survey& here) const
{
    constexpr double kParallel = 1e-12;
    return here.ceiling && here.ceiling->barrier.bottom.gradientAfter(justAhead()) > gradientFrom(here) + kParallel;
}

bool GroundWalk::stepUp(const Survey& here)
{
    const double target = here.face->barrier.top.at(m_u);
    const double rise = m_y - target;
    if (!m_move.options.grounded || !here.standing || rise > m_move.options.stepUp + m_slack
        || here.face->piece.kind != Piece::Kind::Solid)
        return false;

    bool clear = true;
    forEachBarrier(box().swept({0, -rise}), [&](const Piece& piece, const Barrier& barrier) {
        const bool overhead = barrier.spansColumn(m_u, m_slack) && barrier.bottom.at(m_u) <= m_y + m_slack
                              && barrier.bottom.at(m_u) > target + m_slack
                              && piece.blocksEntry(Side::Up, m_move.options);
        clear = clear && !overhead;
    });

    // A step that leads nowhere is not taken, or the box would hop up and down before it.
    const double before = std::exchange(m_y, target);
    if (const Survey above = survey(); !clear || above.face || meetsCeiling(above)) {
        m_y = before;
        return false;
    }
    m_tracer.test([&] { return here.face->piece.test(Verdict::SteppedUp, m_side, rise); });
    return true;
}

double GroundWalk::nextCorner(double gradient) const
{
    const double ahead = justAhead();
    const double remaining = m_end - m_u;
    double next = m_end;
    forEachBarrier(
        box().swept({m_direction * remaining, gradient * remaining}), [&](const Piece&, const Barrier& barrier) {
            for (const double u :
                 {barrier.enter, barrier.exit, barrier.top.u0, barrier.top.u1, barrier.bottom.u0, barrier.bottom.u1}) {
                if (u > ahead)
                    next = std::min(next, u);
            }
            if (barrier.enter > ahead || barrier.exit <= ahead)
                return;
            const auto meet = [&](double gap, double closingRate) {
                if (gap > m_slack && closingRate > 0)
                    next = std::min(next, m_u + gap / closingRate);
            };
            meet(barrier.top.at(m_u) - m_y, gradient - barrier.top.gradientAfter(ahead));
            meet(m_y - barrier.bottom.at(m_u), barrier.bottom.gradientAfter(ahead) - gradient);
        });
    // Far from the origin, a steep slope can be nearer than the next representable position.
    return std::min(m_end, std::max(next, std::nextafter(m_u, HUGE_VAL)));
}

void GroundWalk::advance(const std::optional<Touch>& ground, double gradient)
{
    m_u = nextCorner(gradient);
    if (gradient == 0)
        return;
    // Taking the height from the surface, rather than adding to it, keeps rounding from building up.
    const double change = ground->barrier.top.at(m_u) - m_y;
    m_y = ground->barrier.top.at(m_u);
    m_tracer.test([&] {
        Test test = ground->piece.test(change < 0 ? Verdict::Lifted : Verdict::Lowered, m_side, std::abs(change));
        test.surface = ground->barrier.surface;
        return test;
    });
}

void GroundWalk::traceSurroundings(const Box& from) const
{
    const Box covered = hull(from, box()).grown(-m_slack);
    traceVacantCells(m_map, covered, m_side, m_tracer);
    forEachPiece(m_map, m_move, covered, [&](const Piece& piece) {
        if (piece.kind != Piece::Kind::Solid)
            m_tracer.test([&] { return piece.passed(m_side, from.bottom(), m_move.options); });
    });
}

} // namespace tilestep
