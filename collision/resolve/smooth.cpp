#include "smooth.h"

#include "ground_move.h"
#include "ground_walk.h"
#include "short_move.h"
#include "substep_schedule.h"
#include "wall_slide.h"

namespace tilestep {
namespace {

class SmoothSweeper {
public:
    SmoothSweeper(const TileMap& map, const Move& move, Tracer tracer)
        : m_map(map), m_move(move), m_tracer(tracer), m_box(move.box), m_slack(slackFor(move.box))
    {
    }

    Resolution resolve()
    {
        if (!pushOut())
            return {.box = m_box};
        SubstepSchedule(m_map, m_move).run(*this);
        m_contacts.set(Side::Down, m_move.delta.y >= 0 && rests());
        return {.box = m_box, .contacts = m_contacts};
    }

    [[nodiscard]] const Box& box() const { return m_box; }

    bool sweep(const Share& share)
    {
        m_tracer.begin([&] { return share.stage(m_box); });
        const bool cutShort = share.axis == Axis::X ? sweepAcross(share.distance) : sweepVertically(share.distance);
        if (cutShort)
            m_contacts.set(share.side());
        m_tracer.end(m_box, cutShort);
        return cutShort;
    }

    /// The distance to the next place where an edge of the box lines up with a cell's edge or an expanded collider's
    /// corner.
    [[nodiscard]] double calmDistance(Side side) const
    {
        const Axis axis = axisOf(side);
        const double size = m_map.tileSize()[axis];
        double nearest = HUGE_VAL;
        const auto consider = [&](double position) {
            if (const double distance = signOf(side) * (position - m_box.low(axis)); distance >= -2 * m_slack)
                nearest = std::min(nearest, std::max(distance, m_slack));
        };
        for (const double offset : {0.0, m_box.size()[axis]}) {
            const double line = std::round((m_box.low(axis) + offset) / size);
            for (const double index : {line - 1, line, line + 1})
                consider(std::clamp(index * size, m_map.bounds().low(axis), m_map.bounds().high(axis)) - offset);
        }
        forEachCollider(m_map, m_move, m_box.grown(size), [&](const Collider& collider) {
            if (std::holds_alternative<Side>(collider.subject))
                return; // the outside of the map has no corners
            const ExpandedCollider expanded(collider, m_box.size());
            const std::array columns{expanded.enter, expanded.exit, expanded.top.u0, expanded.top.u1};
            const std::array rows{expanded.top.y0, expanded.top.y1, expanded.bottom.y0, expanded.bottom.y1};
            std::ranges::for_each(axis == Axis::X ? columns : rows, consider);
        });
        return nearest;
    }

private:
    /// The position along `side`'s axis at which `box` has left all that it now overlaps. Infinite if it never
    /// would, and absent if it is free already.
    [[nodiscard]] std::optional<double> wayOut(const Box& box, Side side) const
    {
        const int sign = signOf(side);
        std::optional<double> furthest;
        forEachCollider(m_map, m_move, box, [&](const Collider& collider) {
            if (collider.kind != Collider::Kind::Solid || !overlaps(box, collider))
                return;
            const ExpandedCollider expanded(collider, box.size(), axisOf(side) == Axis::X ? sign : 1);
            double out = expanded.exitAt(box.y);
            if (axisOf(side) == Axis::Y)
                out = sign * expanded.heightMet(opposite(side), box.x);
            if (const auto* edge = std::get_if<Side>(&collider.subject); edge && *edge != opposite(side))
                out = HUGE_VAL;
            furthest = std::max(furthest.value_or(out), out);
        });
        return furthest ? std::optional(sign * *furthest + 0.0) : std::nullopt;
    }

    /// Frees a box that starts inside solid area. Returns false if nothing can.
    bool pushOut()
    {
        if (!wayOut(m_box, Side::Up))
            return true;

        Stage best{.kind = Stage::Kind::Stuck, .wanted = HUGE_VAL, .from = m_box, .to = m_box};
        for (const Side side : {Side::Up, Side::Left, Side::Right, Side::Down}) {
            const Axis axis = axisOf(side);
            Box candidate = m_box;
            std::optional<double> out = wayOut(candidate, side);
            while (out && std::abs(*out - m_box.low(axis)) < std::abs(best.wanted) - m_slack
                   && *out != candidate.low(axis)) {
                candidate = candidate.at(axis, *out);
                out = wayOut(candidate, side);
            }
            if (!out)
                best = {.kind = Stage::Kind::PushOut,
                        .side = side,
                        .wanted = candidate.low(axis) - m_box.low(axis),
                        .from = m_box,
                        .to = candidate};
        }

        best.wanted = best.moved();
        m_tracer.begin([&] { return best; });
        if (m_tracer) {
            forEachCollider(m_map, m_move, m_box, [&](const Collider& collider) {
                if (collider.kind == Collider::Kind::Solid && overlaps(m_box, collider))
                    m_tracer.test([&] { return collider.test(Verdict::Overlapped, best.side); });
            });
        }
        m_box = best.to;
        return best.kind == Stage::Kind::PushOut;
    }

    bool sweepAcross(double distance)
    {
        GroundWalk walk(m_map, m_move, m_box, distance, m_tracer);
        const bool cutShort = walk.run();
        m_box = walk.box();
        return cutShort;
    }

    /// Where a straight move up or down ends.
    struct Stop {
        double y = 0;
        std::optional<Collider> collider;
        bool isWall = false;
    };

    [[nodiscard]] Stop stopToward(Side side, double targetY) const
    {
        const int sign = signOf(side);
        Stop level{targetY};
        Stop wall{.y = targetY, .isWall = true};
        const Box way = m_box.swept({0, targetY - m_box.y}).grown(2 * m_slack);
        forEachCollider(m_map, m_move, way, [&](const Collider& collider) {
            const ExpandedCollider expanded(collider, m_box.size());
            const bool ahead = sign * (expanded.heightMet(side, m_box.x, m_slack) - m_box.y) >= -m_slack;
            if (!ahead || !expanded.spansColumn(m_box.x, m_slack) || !collider.blocksEntry(side, m_move.options))
                return;
            const double flat = (sign > 0 ? expanded.top : expanded.bottom).at(m_box.x);
            const bool onWall = expanded.wallMet(side) && !expanded.spansColumnAt(m_box.x, flat, m_slack);
            const double y = onWall ? sign * std::max(sign * expanded.heightMet(side, m_box.x), sign * m_box.y) : flat;
            if (Stop& nearest = onWall ? wall : level; sign * (y - nearest.y) < 0)
                nearest = {y, collider, onWall};
        });
        // In the corner between a floor and a wall, it is the floor that stops the box.
        return wall.collider && (!level.collider || sign * (wall.y - level.y) < -m_slack) ? wall : level;
    }

    bool sweepVertically(double distance)
    {
        const Side side = leadingSide(Axis::Y, distance);
        const Box from = m_box;
        const double targetY = from.y + distance;
        Stop stop = stopToward(side, targetY);
        for (m_box.y = stop.y; stop.isWall; m_box.y = stop.y) {
            const auto slide = slideAlongWall(m_map, m_move, m_box, targetY);
            if (!slide)
                break;
            m_tracer.test(
                [&] { return slide->wall.metBy(m_box, Verdict::SlidAlong, side, std::abs(slide->box.x - m_box.x)); });
            m_box = slide->box;
            stop = stopToward(side, targetY);
        }

        const bool arrivedFlush = std::abs(targetY - m_box.y) <= m_slack && m_box.y != from.y;
        const bool cutShort = stop.collider && !arrivedFlush;
        m_wedgedOn = stop.isWall && side == Side::Down ? stop.collider : std::nullopt;
        if (m_tracer)
            tracePassed(m_map, m_move, hull(from, m_box).grown(-m_slack), side, from.bottom(), m_tracer);
        if (cutShort)
            m_tracer.test([&] { return stop.collider->metBy(m_box, Verdict::Blocked, side); });
        return cutShort;
    }

    [[nodiscard]] bool rests() const
    {
        bool resting = false;
        m_tracer.begin([&] { return Stage{.kind = Stage::Kind::Ground, .from = m_box}; });
        forEachCollider(m_map, m_move, Box{m_box.x, m_box.bottom(), m_box.w, 0}.grown(2 * m_slack),
                        [&](const Collider& collider) {
                            const ExpandedCollider expanded(collider, m_box.size());
                            if (!expanded.spansColumnAt(m_box.x, m_box.y, m_slack)
                                || std::abs(expanded.top.at(m_box.x) - m_box.y) > m_slack
                                || !collider.blocksEntry(Side::Down, m_move.options))
                                return;
                            resting = true;
                            m_tracer.test([&] {
                                Test test = collider.test(Verdict::Supported, Side::Down);
                                test.surface = expanded.surface;
                                return test;
                            });
                        });
        if (!resting && m_wedgedOn) {
            resting = true;
            m_tracer.test([&] { return m_wedgedOn->metBy(m_box, Verdict::Supported, Side::Down); });
        }
        m_tracer.end(m_box, resting);
        return resting;
    }

    const TileMap& m_map;
    const Move& m_move;
    Tracer m_tracer;
    Box m_box;
    double m_slack;
    Contacts m_contacts;
    std::optional<Collider> m_wedgedOn; ///< the slanted wall that ended the latest fall, with no room to slide
};

[[gnu::noinline]] Resolution sweepSmoothly(const TileMap& map, const Move& move, Tracer tracer)
{
    return SmoothSweeper(map, move, tracer).resolve();
}

[[gnu::noinline]] Resolution resolveAmongTiles(const TileMap& map, const Move& move, Tracer tracer)
{
    Resolution end;
    if (tracer || !resolveOverGround(map, move, end))
        end = sweepSmoothly(map, move, tracer);
    return end;
}

/// Finding the shapes near a move is much of its cost, so the way that can deal with them comes first.
[[gnu::noinline]] Resolution resolveAmongShapes(const TileMap& map, const Move& move, Tracer tracer)
{
    Resolution end;
    if (tracer || !resolveOverGround(map, move, end))
        end = short_move::resolve(map, move, tracer, sweepSmoothly, short_move::Down::WhenResting);
    return end;
}

} // namespace

Resolution resolveSmooth(const TileMap& map, const Move& move, Tracer tracer)
{
    if (map.hasCollisionShapes()) [[unlikely]]
        return resolveAmongShapes(map, move, tracer);
    return short_move::resolve(map, move, tracer, resolveAmongTiles, short_move::Down::WhenResting);
}

} // namespace tilestep
