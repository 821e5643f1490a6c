#pragma once

#include <tilestep/resolve/move.h>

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
    SubstepSchedule(const TileMap& map, Vec2 delta)
        : m_bounds(map.bounds()), m_tileSize(map.tileSize()),
          m_major(std::abs(delta.x) / m_tileSize.x >= std::abs(delta.y) / m_tileSize.y ? Axis::X : Axis::Y),
          m_count(std::max<std::int64_t>(
              1, static_cast<std::int64_t>(std::ceil(std::abs(delta[m_major]) / m_tileSize[m_major])))),
          m_share(delta / static_cast<double>(m_count))
    {
    }

    /// Whether idle substeps are merged. Slower moves take, and trace, every substep.
    [[nodiscard]] bool merges() const { return m_count > 256; }

    template <typename Sweeper>
    void run(Sweeper& sweeper) const
    {
        const Axis minor = across(m_major);
        std::int64_t done = 0;
        bool held = false; // the last sweep on the major axis was cut short
        while (done < m_count) {
            const Box before = sweeper.box();
            const std::int64_t outside = merges() && !held ? sharesWithin(distanceToMap(before), m_major, done) : 1;
            std::int64_t taken = outside;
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
            constexpr double kNoProgress = 1e-3;
            if (merges() && held && minorHeld && (sweeper.box().position() - before.position()).length() < kNoProgress)
                return;
        }
    }

private:
    /// How many shares fit into `distance`: at least one, and never the last few, in which the major axis catches up.
    [[nodiscard]] std::int64_t sharesWithin(double distance, Axis axis, std::int64_t done) const
    {
        const double fitting = std::min(distance / std::abs(m_share[axis]), static_cast<double>(m_count - done - 2));
        return static_cast<std::int64_t>(std::max(1.0, fitting));
    }

    /// How far the box can go on the major axis while it stays a tile clear of the map.
    [[nodiscard]] double distanceToMap(const Box& box) const
    {
        const Side ahead = leadingSide(m_major, m_share[m_major]);
        const Side behind = opposite(ahead);
        if (signOf(ahead) * (box.edge(behind) - m_bounds.edge(ahead)) > m_tileSize[m_major])
            return HUGE_VAL;
        return signOf(ahead) * (m_bounds.edge(behind) - box.edge(ahead)) - m_tileSize[m_major];
    }

    Box m_bounds;
    Vec2 m_tileSize;
    Axis m_major;
    std::int64_t m_count;
    Vec2 m_share;
};

} // namespace tilestep
