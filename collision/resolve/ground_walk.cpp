#include "ground_walk.h"

namespace tilestep {

GroundWalk::GroundWalk(const TileMap& map, const Move& move, const Box& box, double distance, Tracer tracer)
    : m_map(map), m_move(move), m_tracer(tracer), m_size(box), m_slack(slackFor(box)),
      m_side(leadingSide(Axis::X, distance)), m_direction(signOf(m_side)), m_u(m_direction * box.x), m_y(box.y),
      m_end(m_direction * (box.x + distance)), m_following(move.options.grounded && move.delta.y >= 0)
{
}

/// Visits the expanded colliders near `region` that the box has not yet left behind.
template <typename Visit>
void GroundWalk::forEachExpanded(const Box& region, Visit visit) const
{
    forEachCollider(m_map, m_move, region.grown(2 * m_slack), [&](const Collider& collider) {
        const ExpandedCollider expanded(collider, m_size.size(), m_direction);
        if (expanded.exit >= m_u - m_slack)
            visit(collider, expanded);
    });
}

/// Corners up to here count as reached. Cutting one short on the steepest possible slope must err by less than the
/// slack in height too, or the box would end up inside the slope.
double GroundWalk::justAhead() const
{
    if (m_map.hasCollisionShapes())
        return m_u + m_slack / 2 / steepestGround(m_map, m_move.options);
    return m_u + m_slack / 2 * std::min(1.0, m_map.tileSize().x / m_map.tileSize().y);
}

bool GroundWalk::run()
{
    const Box from = box();
    const double start = m_u;
    std::optional<Test> stop;
    while (!stop) {
        const Surroundings here = surroundings();
        const bool arrived = m_u > start && m_end - m_u <= m_slack;
        if (here.face) {
            if (const double front = here.face->expanded.frontAt(m_y); std::abs(m_u - front) <= m_slack)
                m_u = front;
            if (arrived)
                break;
            if (stepUp(here))
                continue;
            const double height = m_y - here.face->expanded.top.at(m_u);
            const bool triedStep = here.standing && m_move.options.grounded && m_move.options.stepUp > 0;
            const bool tooTall =
                triedStep && height > m_move.options.stepUp
                && (here.face->collider.part || std::holds_alternative<Cell>(here.face->collider.subject));
            stop = here.face->collider.metBy(box(), tooTall ? Verdict::TooTall : Verdict::Blocked, m_side, height);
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
                stop = here.ceiling->collider.metBy(box(), gradient < 0 ? Verdict::Wedged : Verdict::Blocked, m_side);
            break;
        }

        advance(here.ground, gradient);
        if (m_u >= m_end)
            break;
    }

    if (m_tracer)
        tracePassed(m_map, m_move, hull(from, box()).grown(-m_slack), m_side, from.bottom(), m_tracer);
    if (stop)
        m_tracer.test([&] { return *stop; });
    return stop.has_value();
}

GroundWalk::Surroundings GroundWalk::surroundings() const
{
    Surroundings found;
    const double ahead = justAhead();
    forEachExpanded(box(), [&](const Collider& collider, const ExpandedCollider& expanded) {
        const double back = expanded.backAt(m_y);
        if (expanded.frontAt(m_y) > ahead || back < m_u - m_slack)
            return;
        const double top = expanded.top.at(m_u);
        const bool underfoot = std::abs(m_y - top) <= m_slack && collider.blocksEntry(Side::Down, m_move.options);
        found.standing = found.standing || underfoot;
        if (back <= ahead)
            return;

        if (underfoot) {
            if (!found.ground || expanded.top.gradientAfter(ahead) < found.ground->expanded.top.gradientAfter(ahead))
                found.ground = {collider, expanded};
        } else if (back <= m_u + m_slack) {
            return; // it only touches the trailing edge
        } else if (expanded.spansRow(m_u, m_y, m_slack)) {
            const bool entering = collider.kind == Collider::Kind::Solid || expanded.enter >= m_u - m_slack;
            if (entering && collider.blocksEntry(m_side, m_move.options)
                && (!found.face || top < found.face->expanded.top.at(m_u)))
                found.face = {collider, expanded};
        } else if (std::abs(m_y - expanded.bottom.at(m_u)) <= m_slack
                   && collider.blocksEntry(Side::Up, m_move.options)) {
            if (!found.ceiling
                || expanded.bottom.gradientAfter(ahead) > found.ceiling->expanded.bottom.gradientAfter(ahead))
                found.ceiling = {collider, expanded};
        }
    });
    return found;
}

/// The gradient of the box's path from here on. Rising ground always lifts it.
double GroundWalk::gradientFrom(const Surroundings& here) const
{
    const double gradient = here.ground ? here.ground->expanded.top.gradientAfter(justAhead()) : 0;
    return m_following ? gradient : std::min(gradient, 0.0);
}

bool GroundWalk::meetsCeiling(const Surroundings& here) const
{
    constexpr double kParallel = 1e-12;
    return here.ceiling && here.ceiling->expanded.bottom.gradientAfter(justAhead()) > gradientFrom(here) + kParallel;
}

bool GroundWalk::stepUp(const Surroundings& here)
{
    const double target = here.face->expanded.top.at(m_u);
    const double rise = m_y - target;
    if (!m_move.options.grounded || !here.standing || rise > m_move.options.stepUp + m_slack
        || here.face->collider.kind != Collider::Kind::Solid)
        return false;

    bool clear = true;
    forEachExpanded(box().swept({0, -rise}), [&](const Collider& collider, const ExpandedCollider& expanded) {
        const double underside = expanded.heightMet(Side::Up, m_u, m_slack);
        const bool overhead = expanded.spansColumn(m_u, m_slack) && underside <= m_y + m_slack
                              && underside > target + m_slack && collider.blocksEntry(Side::Up, m_move.options);
        clear = clear && !overhead;
    });

    // A step that leads nowhere is not taken, or the box would hop up and down before it. The top of a slanted wall
    // lies further on, and the box must get that far.
    GroundWalk onTop = *this;
    onTop.m_y = target;
    if (here.face->expanded.upperWall) {
        onTop.m_u = std::max(m_u, here.face->expanded.frontAt(target));
        clear = clear && onTop.m_u < m_end - m_slack;
    }
    if (const Surroundings above = onTop.surroundings(); !clear || above.face || onTop.meetsCeiling(above))
        return false;
    m_tracer.test([&] { return here.face->collider.metBy(box(), Verdict::SteppedUp, m_side, rise); });
    m_y = target;
    return true;
}

/// Where the box's path meets the line of a wall, or else where the path ends.
double GroundWalk::whereItMeets(const Profile& wall, double gradient) const
{
    const double crossing = wall.lineCrossing(m_y);
    const double closingRate = 1 - gradient * (wall.u1 - wall.u0) / (wall.y1 - wall.y0);
    return crossing > justAhead() && closingRate > 0 ? m_u + (crossing - m_u) / closingRate : m_end;
}

double GroundWalk::nextCorner(double gradient) const
{
    const double ahead = justAhead();
    const double remaining = m_end - m_u;
    double next = m_end;
    forEachExpanded(box().swept({m_direction * remaining, gradient * remaining}),
                    [&](const Collider&, const ExpandedCollider& expanded) {
                        for (const double u : {expanded.enter, expanded.exit, expanded.top.u0, expanded.top.u1,
                                               expanded.bottom.u0, expanded.bottom.u1}) {
                            if (u > ahead)
                                next = std::min(next, u);
                        }
                        if (expanded.upperWall)
                            next = std::min(next, whereItMeets(*expanded.upperWall, gradient));
                        if (expanded.lowerWall)
                            next = std::min(next, whereItMeets(*expanded.lowerWall, gradient));
                        if (expanded.enter > ahead || expanded.exit <= ahead)
                            return;
                        const auto meet = [&](double gap, double closingRate) {
                            if (gap > m_slack && closingRate > 0)
                                next = std::min(next, m_u + gap / closingRate);
                        };
                        meet(expanded.top.at(m_u) - m_y, gradient - expanded.top.gradientAfter(ahead));
                        meet(m_y - expanded.bottom.at(m_u), expanded.bottom.gradientAfter(ahead) - gradient);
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
    const double change = ground->expanded.top.at(m_u) - m_y;
    m_y = ground->expanded.top.at(m_u);
    m_tracer.test([&] {
        Test test = ground->collider.test(change < 0 ? Verdict::Lifted : Verdict::Lowered, m_side, std::abs(change));
        test.surface = ground->expanded.surface;
        return test;
    });
}

} // namespace tilestep
