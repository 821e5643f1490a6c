#pragma once

#include <tilestep/resolve/move.h>
#include <tilestep/world/shape_lookup.h>

namespace tilestep {

/// One sweep along one axis: a single substep's share of the move, or several shares at once.
struct Share {
    Axis axis = Axis::X;
    double distance = 0;
    std::int64_t substep = 1;
    std::int64_t substeps = 1;
    std::int64_t merged = 1;

    [[nodiscard]] Side side() const { return leadingSide(axis, distance); }
    [[nodiscard]] Stage stage(const Box& from) const
    {
        return {.substep = substep,
                .substeps = substeps,
                .merged = merged,
                .side = side(),
                .wanted = distance,
                .from = from};
    }
};

/// Cuts a move into equal substeps of at most a tile, X then Y in each, with no cap on their number.
///
/// A very fast move has far more substeps than the map has cells, but most of them are idle: the box is held against
/// something on its long axis while it creeps along the other, or it is outside the map. Those are taken together, so
/// the work is bounded by the map's size.
///
/// A `Sweeper` has:
/// - `box()`: where the box is now;
/// - `sweep(share)`: moves it, and returns whether it was cut short;
/// - `calmDistance(side)`: how far it can go toward `side` before anything could change for the other axis.
class SubstepSchedule {
public:
    SubstepSchedule(const TileMap& map, const Move& move)
        : m_bounds(map.hasCollisionShapes() ? ShapeLookup(map).bounds() : map.bounds()), m_tileSize(map.tileSize()),
          m_major(std::abs(move.delta.x) / m_tileSize.x >= std::abs(move.delta.y) / m_tileSize.y ? Axis::X : Axis::Y),
          m_count(std::max<std::int64_t>(
              1, static_cast<std::int64_t>(std::ceil(std::abs(move.delta[m_major]) / m_tileSize[m_major])))),
          m_share(move.delta / static_cast<double>(m_count)), m_obstacles(move.obstacles),
          m_reach(move.options.stepUp + (move.mask ? std::max(move.mask->width(), move.mask->height()) : 0))
    {
    }

    /// How far `box` can go toward `side` before either of its edges on that axis comes within a tile of the map or of
    /// an obstacle's edge. Until then it stays in line with the very same things.
    [[nodiscard]] double openDistance(const Box& box, Side side) const
    {
        const Axis axis = axisOf(side);
        const double margin = m_tileSize[axis] + m_reach + 1;
        double nearest = HUGE_VAL;
        const auto keepClearOf = [&](double low, double high) {
            for (const double edge : {box.low(axis), box.high(axis)}) {
                const double toLow = signOf(side) * (low - margin - edge);
                const double toHigh = signOf(side) * (high + margin - edge);
                if (std::max(toLow, toHigh) >= 0)
                    nearest = std::min({nearest, toLow, toHigh});
            }
        };
        keepClearOf(m_bounds.low(axis), m_bounds.high(axis));
        for (const Box& obstacle : m_obstacles) {
            keepClearOf(obstacle.low(axis), obstacle.low(axis));
            keepClearOf(obstacle.high(axis), obstacle.high(axis));
        }
        return std::max(nearest, 0.0);
    }

    /// Whether idle substeps are merged. Slower moves take, and trace, every substep.
    [[nodiscard]] bool merges() const { return m_count > 256; }

    template <typename Sweeper>
    void run(Sweeper& sweeper) const
    {
        const Axis minor = across(m_major);
        const Side ahead = leadingSide(m_major, m_share[m_major]);
        std::int64_t done = 0;
        bool held = false; // the last sweep on the major axis was cut short
        int inches = 0;
        while (done < m_count) {
            const Box before = sweeper.box();
            const std::int64_t outside =
                merges() && !held ? sharesWithin(openDistance(before, ahead), m_major, done) : 1;
            std::int64_t taken = outside;
            const bool wasHeld = held;
            bool minorHeld = true;
            for (const Axis axis : kAxes) {
                if (m_share[axis] == 0)
                    continue;
                if (axis == minor && held && merges())
                    taken = std::max(
                        taken, sharesWithin(sweeper.calmDistance(leadingSide(minor, m_share[minor])), minor, done));
                const std::int64_t merged = axis == minor ? taken : outside;
                (axis == minor ? minorHeld : held) =
                    sweeper.sweep({axis, m_share[axis] * static_cast<double>(merged), done + 1, m_count, merged});
            }
            done += taken;
            // Held on both axes, the box is at rest, or is inching into a wedge whose tip it would never quite reach.
            constexpr double kInching = 1e-3;
            constexpr int kMostInches = 64;
            const double progress = (sweeper.box().position() - before.position()).length();
            inches = held && minorHeld && progress < kInching ? inches + 1 : 0;
            // A share that is lost in rounding moves nothing either, however often it is tried.
            const bool isStill = wasHeld && held && sweeper.box() == before;
            if (merges() && (isStill || (inches > 0 && (progress == 0 || inches > kMostInches))))
                return;
        }
    }

private:
    /// How many shares fit into `distance`: at least one, and never the last few, in which the major axis catches up.
    [[nodiscard]] std::int64_t sharesWithin(double distance, Axis axis, std::int64_t done) const
    {
        // A share that ends exactly on the limit already changes something, so it is left out.
        const double fitting =
            std::min(distance / std::abs(m_share[axis]) - 1e-3, static_cast<double>(m_count - done - 2));
        return static_cast<std::int64_t>(std::max(1.0, fitting));
    }

    Box m_bounds;
    Vec2 m_tileSize;
    Axis m_major;
    std::int64_t m_count;
    Vec2 m_share;
    std::span<const Box> m_obstacles;
    double m_reach; ///< how far beyond its box the mover can be met
};

} // namespace tilestep
