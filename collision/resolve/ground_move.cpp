#include "ground_move.h"

#include "expanded_collider.h"

#include <tilestep/world/wall_lookup.h>

// Each top rises or falls but never both. So between the places where the box comes over one or leaves one, the
// highest of them is unbroken ground, and it is enough to look at those places. The heights on the way there may differ
// from the full walk's in their last bits, which a landing makes good: it takes its height from the ground alone.

namespace tilestep {
namespace {

class GroundMove {
public:
    GroundMove(const TileMap& map, const Move& move) : m_map(map), m_move(move) {}

    bool resolve(Resolution& end)
    {
        const Box& box = m_move.box;
        const Vec2 delta = m_move.delta;
        if (!gather() || !(landsInOneStride() || walk()))
            return false;
        const double gap = m_ground - m_y;
        const bool lands = delta.y - gap > kHair;
        if (!lands && (m_metSlope || (delta.y > 0 && gap - delta.y < kHair) || (delta.y < 0 && delta.y > -kHair)))
            return false;
        end.box = {box.x + delta.x, lands ? m_ground : box.y + delta.y, box.w, box.h};
        end.contacts.set(Side::Down, lands || (delta.y == 0 && gap <= kLevel));
        return true;
    }

private:
    static constexpr double kLevel = 1e-9; ///< heights as near as this are the same, to the full walk too
    static constexpr double kHair = 1e-5;  ///< and places further apart than this are not
    static constexpr int kMostTops = 16;

    /// The `top` of an ExpandedCollider, with its columns.
    struct Top {
        double enter;
        double exit;
        double x0;
        double x1;
        double y0;
        double y1;

        /// As Profile::at().
        [[nodiscard]] double at(double x) const
        {
            const std::array heights{y0 + (y1 - y0) * (std::max(x, x0) - x0) / (x1 - x0), y1};
            return heights[x >= x1];
        }
    };

    void add(double left, double right, double leftY, double rightY)
    {
        if (m_count == kMostTops || right - left < kHair) [[unlikely]] {
            m_doubtful = true;
            return;
        }
        const Box& box = m_move.box;
        const double shift = box.w * static_cast<double>(rightY < leftY);
        m_tops[m_count++] = {left - box.w, right, left - shift, right - shift, leftY - box.h, rightY - box.h};
    }

    bool gather()
    {
        // Further out, or on steeper ground, the full walk's own rounding comes near its slack.
        constexpr double kFurthest = 1e6;
        constexpr double kSteepest = 20;
        const Box& box = m_move.box;
        const Vec2 delta = m_move.delta;
        const Vec2 size = m_map.tileSize();
        const double across = std::abs(delta.x);
        const double steepest = steepestGround(m_map, m_move.options);
        const double climb = across * steepest + 4 * kHair;
        const Vec2 low{box.x + std::min(delta.x, 0.0) - kHair, box.y + std::min(delta.y, 0.0) - climb};
        const Vec2 high{box.right() + std::max(delta.x, 0.0) + kHair, box.bottom() + std::max(delta.y, 0.0) + climb};
        const WallLookup walls(m_map);
        if (across > size.x || std::abs(delta.y) > size.y || (across > 0 && across < kHair) || steepest > kSteepest
            || std::min(box.w, box.h) < 100 * kHair || !walls.holds(low) || !walls.holds(high)
            || std::max(high.x, high.y) > kFurthest) [[unlikely]]
            return false;

        const CellRange cells{{walls.lineAt(Axis::X, low.x), walls.lineAt(Axis::Y, low.y)},
                              {walls.lineAt(Axis::X, high.x), walls.lineAt(Axis::Y, high.y)}};
        const WallLookup::Form full{WallLookup::Form::Kind::Solid, 0, size.x, size.y, size.y};
        walls.forEachFilled(cells, [&](Cell cell, bool special) {
            const WallLookup::Form form = special ? walls.formAt(cell) : full;
            const Box area = m_map.boundsOf(cell);
            if (form.kind != WallLookup::Form::Kind::Solid) [[unlikely]] {
                m_doubtful |= form.kind == WallLookup::Form::Kind::Other;
                const bool staysAboveFeet = area.y < box.bottom() - climb;
                if (form.kind != WallLookup::Form::Kind::OneWay || m_move.options.dropThrough || staysAboveFeet)
                    return;
            }
            add(area.x + form.left, area.x + form.right, area.bottom() - form.leftHeight,
                area.bottom() - form.rightHeight);
        });
        const Box region = Box::between(low, high);
        if (m_map.hasCollisionShapes())
            gatherShapes(region, steepest);
        for (const Box& obstacle : m_move.obstacles) {
            if (overlaps(obstacle, region))
                add(obstacle.x, obstacle.right(), obstacle.y, obstacle.y);
        }
        return !m_doubtful;
    }

    void gatherShapes(const Box& region, double steepest)
    {
        using Role = CollisionShape::Role;
        ShapeLookup(m_map).forEachGroup(region, [&](const ShapeLookup::Group& group) {
            group.index.forEachPartNear(region.moved(group.origin * -1), [&](const ShapeIndex::Part& part) {
                const Role role = group.shapes[part.shape].role;
                if (role == Role::Deadly || (role == Role::OneWay && m_move.options.dropThrough)
                    || !group.placed(part.shape).blocksGroup(m_move.group))
                    return;
                if (role == Role::Ladder || part.steepness > steepest) [[unlikely]]
                    m_doubtful = true;
                const Segment top = part.trapezoid.top.moved(group.origin);
                add(top.from.x, top.to.x, top.from.y, top.to.y);
            });
        });
    }

    /// What walk() finds in the usual case, where the box lands and no top begins or ends on its way.
    bool landsInOneStride()
    {
        const double from = m_move.box.x;
        const double to = from + m_move.delta.x;
        const double left = std::min(from, to) - kHair;
        const double right = std::max(from, to) + kHair;
        const double y = m_move.box.y;
        double before = HUGE_VAL;
        double after = HUGE_VAL;
        int doubts = 0;
        for (int index = 0; index < m_count; ++index) {
            const Top& top = m_tops[index];
            const double height = top.at(from);
            const double gap = std::abs(height - y);
            doubts |= static_cast<int>(top.enter > left) | static_cast<int>(top.exit < right)
                      | (static_cast<int>(gap > kLevel) & static_cast<int>(gap < kHair));
            before = std::min(before, height);
            after = std::min(after, top.at(to));
        }
        const bool follows = m_move.options.grounded && before - y <= kLevel;
        m_y = follows ? after : std::min(y, after);
        m_ground = after;
        return doubts == 0 && before - y >= -kLevel && m_move.delta.y - (after - m_y) > kHair;
    }

    /// What the box has under it at one place. Heights are those of its top-left corner.
    struct Footing {
        double behind = HUGE_VAL; ///< the highest ground just before the place
        double ahead = HUGE_VAL;  ///< and just after it
        double under = HUGE_VAL;  ///< of what lies on both sides
        double next = 0;          ///< the nearest place further on where a top begins or ends, times the direction
    };

    Footing footingAt(double x, double direction)
    {
        Footing found{.next = HUGE_VAL};
        const double here = direction * x;
        for (int index = 0; index < m_count; ++index) {
            const Top& top = m_tops[index];
            const double first = std::min(direction * top.enter, direction * top.exit);
            const double last = std::max(direction * top.enter, direction * top.exit);
            const double height = top.at(x);
            // Adding one of these leaves a number out of a minimum, with no branch.
            constexpr std::array kUnless{HUGE_VAL, 0.0};
            const double before = height + kUnless[static_cast<int>(first < here) & static_cast<int>(here <= last)];
            const double after = height + kUnless[static_cast<int>(first <= here) & static_cast<int>(here < last)];
            found.behind = std::min(found.behind, before);
            found.ahead = std::min(found.ahead, after);
            found.under = std::min(found.under, std::max(before, after));
            found.next = std::min({found.next, first + kUnless[first > here], last + kUnless[last > here]});
            m_heights[index] = std::min(before, after);
            const double toEnd = std::min(std::abs(first - here), std::abs(last - here));
            m_doubtful |= static_cast<bool>(static_cast<int>(toEnd > 0) & static_cast<int>(toEnd < kHair));
        }
        return found;
    }

    /// Notes what the box touches at the place of the latest footing.
    void touch()
    {
        for (int index = 0; index < m_count; ++index) {
            const double gap = std::abs(m_heights[index] - m_y);
            m_doubtful |= static_cast<bool>(static_cast<int>(gap > kLevel) & static_cast<int>(gap < kHair));
            m_metSlope |= static_cast<bool>(static_cast<int>(gap < kHair)
                                            & static_cast<int>(m_tops[index].y0 != m_tops[index].y1));
        }
    }

    /// Carries the box across, and finds the ground under its end.
    bool walk()
    {
        const double distance = m_move.delta.x;
        const double direction = std::copysign(1.0, distance);
        const double end = direction * (m_move.box.x + distance);
        double place = direction * m_move.box.x;
        bool following = m_move.options.grounded && m_move.delta.y >= 0;
        m_y = m_move.box.y;
        Footing footing = footingAt(m_move.box.x, direction);
        while (true) {
            touch();
            const double gap = (distance == 0 ? footing.under : footing.ahead) - m_y;
            if (gap < -kLevel || m_doubtful)
                return false;
            if (place == end)
                break;
            following = following && gap <= kLevel;
            place = std::min(footing.next, end);
            footing = footingAt(direction * place, direction);
            m_y = following ? footing.behind : std::min(m_y, footing.behind);
        }
        m_ground = footing.under;
        return true;
    }

    const TileMap& m_map;
    const Move& m_move;
    std::array<Top, kMostTops> m_tops;
    std::array<double, kMostTops> m_heights; ///< of the tops at the latest footing; infinite for those not there
    int m_count = 0;
    double m_y = 0;
    double m_ground = 0;
    bool m_doubtful = false;
    bool m_metSlope = false; ///< so `m_y` is right only to within rounding
};

} // namespace

TILESTEP_FLATTEN bool resolveOverGround(const TileMap& map, const Move& move, Resolution& end)
{
    return GroundMove(map, move).resolve(end);
}

} // namespace tilestep
