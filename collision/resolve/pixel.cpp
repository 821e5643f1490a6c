#include "pixel.h"

#include "colliders.h"
#include "substep_schedule.h"

namespace tilestep {
namespace {

/// Three thirds of a whole distance must end on its pixel, not a hair before it, which is the pixel before.
double withoutRounding(double position)
{
    const double whole = std::round(position);
    return std::abs(position - whole) < 1e-9 ? whole + 0.0 : position;
}

class PixelSweeper {
public:
    PixelSweeper(const TileMap& map, const Move& move, Tracer tracer)
        : m_map(map), m_move(move), m_tracer(tracer), m_schedule(map, move), m_result{.box = move.box}
    {
    }

    Resolution resolve()
    {
        m_schedule.run(*this);

        m_tracer.begin([&] { return Stage{.kind = Stage::Kind::Ground, .from = box()}; });
        m_result.groundPixels = blocking(box(), Side::Down, Verdict::PixelsSupported);
        if (m_result.groundPixels > 0)
            m_result.grip =
                static_cast<double>(m_result.groundPixels) / static_cast<double>(silhouetteAt(box()).count());
        m_result.contacts.set(Side::Down, m_move.delta.y >= 0 && m_result.groundPixels > 0);
        m_tracer.end(box(), m_result.contacts.has(Side::Down));
        return m_result;
    }

    [[nodiscard]] const Box& box() const { return m_result.box; }

    bool sweep(const Share& share)
    {
        const Box from = box();
        m_tracer.begin([&] { return share.stage(from); });
        const Axis axis = share.axis;
        const Side side = share.side();
        const double target = withoutRounding(from.low(axis) + share.distance);
        // Merged substeps cannot end while a remainder creeps toward a wall and is thrown back, so they hold flush.
        const bool testsRemainder =
            (m_move.options.holdFlush || m_schedule.merges()) && share.distance > 0 && target != std::floor(target);

        m_result.box = from.at(axis, std::floor(from.low(axis)));
        bool free = true;
        while (free && box().low(axis) != std::floor(target))
            free = stride(side, std::abs(std::floor(target) - box().low(axis))) || step(side);
        if (free && testsRemainder)
            free = blocking(box(), side) == 0 || climbedFrom(box(), side);

        if (free)
            m_result.box = box().at(axis, target);
        if (m_tracer) {
            const Box start = silhouetteAt(from).bounds();
            tracePassed(m_map, m_move, hull(start, silhouetteAt(box()).bounds()), side, start.bottom(), m_tracer);
        }
        if (!free) {
            m_result.contacts.set(side);
            const std::int64_t count = blocking(box(), side, Verdict::PixelsBlocked);
            m_result.wallPixels = axis == Axis::X ? count : m_result.wallPixels;
        }
        m_tracer.end(box(), !free);
        return !free;
    }

    [[nodiscard]] double calmDistance(Side side) const
    {
        const double position = box().low(axisOf(side));
        const double fraction = position - std::floor(position);
        return std::max(
            {signOf(side) > 0 ? 1 - fraction : fraction, m_schedule.openDistance(box(), side), slackFor(box())});
    }

private:
    [[nodiscard]] Silhouette silhouetteAt(const Box& place) const { return {place, m_move.mask}; }

    /// False for a collider that lets this direction through, and for a one-way tile or ledge that is already entered.
    [[nodiscard]] bool canStop(const Collider& collider, const Silhouette& silhouette, Side side) const
    {
        // The top of a one-way shape may slope, and so be met from the side.
        if (collider.part && collider.kind == Collider::Kind::OneWay)
            return side != Side::Up && !m_move.options.dropThrough && !reachesBelowTop(silhouette, side, collider);
        const bool entered = (collider.kind == Collider::Kind::OneWay && silhouette.bounds().bottom() > collider.area.y)
                             || (collider.kind == Collider::Kind::Ledge && silhouette.countIn(collider.area) > 0);
        return !entered && collider.blocksEntry(side, m_move.options);
    }

    /// The number of opaque pixels that would be stopped one pixel toward `side`, traced under `verdict` if given.
    [[nodiscard]] std::int64_t blocking(const Box& place, Side side, std::optional<Verdict> verdict = {}) const
    {
        const Silhouette before = silhouetteAt(place);
        const Silhouette after = silhouetteAt(place.moved(axisOf(side), signOf(side)));
        std::int64_t total = 0;
        forEachCollider(m_map, m_move, after.bounds().grown(1), [&](const Collider& collider) {
            const std::int64_t count =
                canStop(collider, before, side) ? countMeeting(before, after, side, collider) : 0;
            if (count > 0 && verdict)
                m_tracer.test(
                    [&] { return collider.metBy(before.bounds(), *verdict, side, static_cast<double>(count)); });
            // Obstacles may lie on tiles or on each other.
            total = std::min(total + count, after.count());
        });
        return total;
    }

    /// Whether the box is free of a collider and must stay so, because one of the two is alike all along the way: a
    /// long obstacle beside a mask, or a long box on a slope.
    [[nodiscard]] bool slidesAlong(const Collider& collider, Side side, Vec2 delta) const
    {
        const auto spans = [axis = axisOf(side)](const Box& outer, const Box& inner) {
            return outer.low(axis) <= inner.low(axis) && inner.high(axis) <= outer.high(axis);
        };
        const Silhouette silhouette = silhouetteAt(box());
        const Box& bounds = silhouette.bounds();
        const bool alike = m_move.mask ? !collider.shape && spans(pixelsOf(collider), bounds.swept(delta))
                                       : spans(intersection(bounds, bounds.moved(delta)), pixelsOf(collider));
        return alike && !collider.part && countOnCollider(silhouette, collider) == 0;
    }

    /// Takes many pixels at once where there is nothing to meet. Returns false if it took none.
    bool stride(Side side, double pixels)
    {
        const Silhouette silhouette = silhouetteAt(box());
        for (auto length = static_cast<std::int64_t>(pixels); length > 1; length /= 2) {
            const Vec2 delta = Vec2::along(axisOf(side), static_cast<double>(signOf(side) * length));
            const Box way = silhouette.bounds().swept(delta);
            bool clear = true;
            // The margin finds obstacles at fractional positions, which fill the pixels from floor(x), floor(y).
            forEachCollider(m_map, m_move, way.grown(1), [&](const Collider& collider) {
                // A mask can leave a ledge and meet it again with a part that trails behind.
                const bool stops = (collider.part && collider.kind == Collider::Kind::OneWay && side != Side::Up)
                                   || (m_move.mask && collider.kind == Collider::Kind::Ledge)
                                   || canStop(collider, silhouette, side);
                clear = clear && (!stops || !overlaps(way, pixelsOf(collider)) || slidesAlong(collider, side, delta));
            });
            if (clear || silhouette.count() == 0) {
                m_result.box = box().moved(delta);
                return true;
            }
        }
        return false;
    }

    bool step(Side side)
    {
        const std::optional<Box> start = blocking(box(), side) == 0 ? box() : climbedFrom(box(), side);
        if (!start)
            return false;
        if (const double rise = box().y - start->y; rise > 0)
            m_tracer.test(
                [&] { return Test{.verdict = Verdict::SteppedUp, .area = *start, .side = side, .amount = rise}; });
        m_result.box = start->moved(axisOf(side), signOf(side));
        return true;
    }

    /// The lowest place within stepUp above `place` from which a pixel toward `side` is free.
    [[nodiscard]] std::optional<Box> climbedFrom(const Box& from, Side side) const
    {
        if (axisOf(side) != Axis::X)
            return std::nullopt;
        Box place = from;
        for (int rise = 1; rise <= m_move.options.stepUp && blocking(place, Side::Up) == 0; ++rise) {
            place.y -= 1;
            if (blocking(place, side) == 0)
                return isInLedgeThatStops(place, from, side) ? std::nullopt : std::optional(place);
        }
        return std::nullopt;
    }

    /// Whether `place` lies in a ledge that stops a pixel from `from` toward `side`. A round mask can rise into one at
    /// its corner, which is not climbing it.
    [[nodiscard]] bool isInLedgeThatStops(const Box& place, const Box& from, Side side) const
    {
        const Silhouette ahead = silhouetteAt(from.moved(Axis::X, signOf(side)));
        bool found = false;
        forEachCollider(m_map, m_move, ahead.bounds(), [&](const Collider& collider) {
            found = found
                    || (collider.kind == Collider::Kind::Ledge && canStop(collider, silhouetteAt(from), side)
                        && ahead.countIn(collider.area) > 0 && silhouetteAt(place).countIn(collider.area) > 0);
        });
        return found;
    }

    const TileMap& m_map;
    const Move& m_move;
    Tracer m_tracer;
    SubstepSchedule m_schedule;
    Resolution m_result;
};

} // namespace

Resolution resolvePixel(const TileMap& map, const Move& move, Tracer tracer)
{
    return PixelSweeper(map, move, tracer).resolve();
}

} // namespace tilestep
