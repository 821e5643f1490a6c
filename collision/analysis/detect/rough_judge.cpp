#include "faults.h"

namespace tilestep {
namespace {

class RoughJudge {
public:
    explicit RoughJudge(const JudgedMove& judged)
        : m_judged(judged), m_from(judged.move.box), m_to(judged.end), m_tolerance(judged.tolerance),
          m_travelled(hull(m_from, m_to)),
          m_near(hull(m_travelled, m_from.moved(judged.move.delta)).grown(2 * m_tolerance)),
          m_solids(judged.solidsIn(m_near))
    {
    }

    bool run(std::vector<Finding>& findings) const
    {
        if (solidHolding(m_from, false))
            return false;
        if (const Solid* solid = solidHolding(m_to, true)) {
            findings.push_back(solid->sort == Solid::Sort::MapEdge ? outOfBoundsFault(m_judged)
                                                                   : embeddedFault(m_judged));
            return false;
        }
        if (m_from.size() != m_to.size())
            return false;
        if (!mayBeJoined()) {
            findings.push_back(tunnelledFault(m_judged));
            return false;
        }
        if (!isPlain())
            return false;
        for (const Axis axis : kAxes)
            judgeAlong(axis, findings);
        return true;
    }

private:
    /// A game may learn where a body has moved to only in the next frame, which `allowsForMovement` forgives.
    [[nodiscard]] const Solid* solidHolding(const Box& box, bool allowsForMovement) const
    {
        const RoundedBox mover = RoundedBox::in(box, m_judged.isRound());
        const auto found = std::ranges::find_if(m_solids, [&](const Solid& solid) {
            const double depth = m_tolerance + (allowsForMovement ? solid.moved : 0);
            // Erosion stops short of the middle, so it cannot forgive more than that.
            return !solid.isOneWay && (solid.moved == 0 || !allowsForMovement || depth < std::min(box.w, box.h) / 3)
                   && mover.eroded(depth).meets(solid);
        });
        return found == m_solids.end() ? nullptr : &*found;
    }

    /// False only if no free way near the straight one joins the two ends.
    ///
    /// It searches a lattice with a mover that is smaller by the distance from any point to the lattice. Wherever the
    /// true mover can go, that one can follow.
    [[nodiscard]] bool mayBeJoined() const
    {
        const double thickness = std::min(m_from.w, m_from.h);
        const double spacing = thickness / 8;
        const double erosion = m_tolerance + 0.75 * spacing;
        const Vec2 moved = m_to.position() - m_from.position();
        const double length = moved.length();
        const double wanted = std::max(m_judged.move.delta.length(), length);
        const double detour = std::max(std::sqrt(wanted * wanted - length * length) / 2, length / 4) + thickness / 2;
        const Box region = Box{}.swept(moved).grown(detour);
        constexpr double kMostNodes = 100'000;
        if (length <= spacing || erosion > 0.4 * thickness || region.w * region.h > kMostNodes * spacing * spacing)
            return true;

        const RoundedBox mover = RoundedBox::in(m_from, m_judged.isRound()).eroded(erosion);
        const auto isFreeAmong = [&](const std::vector<Solid>& solids, Vec2 offset) {
            return std::ranges::none_of(solids, [there = mover.moved(offset)](const Solid& solid) {
                return !solid.isOneWay && solid.moved == 0 && there.meets(solid);
            });
        };
        const int places = ceilToInt(length / spacing);
        int place = 1;
        while (place < places && isFreeAmong(m_solids, moved * place / places))
            ++place;
        if (place == places)
            return true;

        const std::vector<Solid> solids = m_judged.solidsIn(m_travelled.grown(detour + spacing));
        const auto nodeNear = [&](Vec2 offset) {
            return Cell{floorToInt(offset.x / spacing + 0.5), floorToInt(offset.y / spacing + 0.5)};
        };
        const CellRange nodes{nodeNear(region.position()), nodeNear(region.position() + region.size())};
        return floods(nodes, nodeNear(moved), [&](Cell node) {
            return isFreeAmong(solids, Pixel{node.col, node.row}.corner() * spacing);
        });
    }

    /// Whether free nodes, each beside or diagonal to the last, lead from the origin to `goal`.
    template <typename IsFree>
    [[nodiscard]] static bool floods(const CellRange& nodes, Cell goal, IsFree isFree)
    {
        std::set<Cell> seen{Cell{}};
        for (std::vector<Cell> open{Cell{}}; !open.empty() && !seen.contains(goal);) {
            const Cell node = open.back();
            open.pop_back();
            for (const Cell next : CellRange{node, node}.grown(1).clippedTo(nodes)) {
                if (seen.insert(next).second && isFree(next))
                    open.push_back(next);
            }
        }
        return seen.contains(goal);
    }

    /// Whether nothing near can turn the mover aside. A round one can slide off a corner only if its box overlaps that.
    [[nodiscard]] bool isPlain() const
    {
        const RoundedBox travelled = RoundedBox{m_travelled}.eroded(JudgedMove::kLeastTolerance);
        return std::ranges::none_of(m_solids, [&](const Solid& solid) {
            return solid.moved > 0 || solid.isOneWay || solid.slantsThrough(m_near) || travelled.meets(solid);
        });
    }

    [[nodiscard]] bool isBlocked(const Box& box, Side side, double reach) const
    {
        const RoundedBox swept{
            box.grown(-JudgedMove::kLeastTolerance)
                .swept(Vec2::along(axisOf(side), signOf(side) * (reach + 2 * JudgedMove::kLeastTolerance)))};
        return std::ranges::any_of(m_solids, [&](const Solid& solid) { return swept.meets(solid); });
    }

    void judgeAlong(Axis axis, std::vector<Finding>& findings) const
    {
        const Vec2 delta = m_judged.move.delta;
        const double moved = m_to.low(axis) - m_from.low(axis);
        const Side side = leadingSide(axis, delta[axis]);
        const AxisProgress progress{side, signOf(side) * moved, std::abs(delta[axis]) - signOf(side) * moved};
        if (progress.made < -m_tolerance || (delta[axis] == 0 && progress.made > m_tolerance)) {
            // Games snap a body to the floor.
            if (axis == Axis::X || moved < 0 || !isBlocked(m_to, Side::Down, m_tolerance))
                findings.push_back(pushedBackFault(m_judged, progress));
            return;
        }
        if (progress.shortfall <= m_tolerance || isBlocked(m_travelled, side, m_tolerance))
            return;

        // Some games end the whole move at the first thing that it meets.
        const Side other = leadingSide(across(axis), delta[across(axis)]);
        if (isBlocked(m_to, other, m_tolerance) && m_to.low(across(axis)) != m_from.low(across(axis)))
            return;
        if (isBlocked(m_to, other, m_tolerance) && !isBlocked(m_from, other, m_tolerance))
            return;
        findings.push_back(isBlocked(m_travelled, side, progress.shortfall + m_tolerance)
                               ? notFlushFault(m_judged, progress)
                               : snaggedFault(m_judged, progress));
    }

    const JudgedMove& m_judged;
    Box m_from;
    Box m_to;
    double m_tolerance;
    Box m_travelled;
    Box m_near; ///< all that the mover went through or wanted to
    std::vector<Solid> m_solids;
};

} // namespace

bool judgeRoughly(const JudgedMove& judged, std::vector<Finding>& findings)
{
    if (auto capped = substepCapFault(judged))
        findings.push_back(std::move(*capped));
    // A move across much of a large map is more than can be looked through in every frame.
    constexpr double kMostCells = 65'536;
    const Box area = intersection(hull(judged.move.box.swept(judged.move.delta), judged.end), judged.map.bounds());
    const Vec2 tile = judged.map.tileSize();
    return (area.empty() || area.w * area.h <= kMostCells * tile.x * tile.y) && RoughJudge(judged).run(findings);
}

} // namespace tilestep
