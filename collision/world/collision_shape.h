#pragma once

#include <tilestep/geometry/box.h>
#include <tilestep/world/cell.h>
#include <tilestep/world/value.h>

namespace tilestep {

/// A polygon or a polyline that collides exactly where it is drawn, on the grid or off it.
struct CollisionShape {
    /// A one-way shape holds up what comes from above. A ladder is climbable, and one-way on top. A deadly shape kills,
    /// and stops nothing.
    enum class Role : std::uint8_t { Solid, OneWay, Ladder, Deadly };
    static constexpr std::array<std::string_view, 4> kRoleNames{"solid", "one_way", "ladder", "deadly"};

    std::vector<Vec2> points; ///< 3 or more, convex or not, by the even-odd rule; 2 or more for a line
    bool isLine = false;      ///< it is open, has no inside, and stops a box from either side
    Role role = Role::Solid;
    std::string name;
    std::optional<std::vector<std::string>> blocks; ///< the entity groups that it is solid for; all if absent
    Object properties;
    Object unknown;

    [[nodiscard]] static CollisionShape rectangle(const Box& box, Role role = Role::Solid)
    {
        return {.points = {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}},
                .role = role};
    }

    [[nodiscard]] std::string_view roleName() const { return kRoleNames[static_cast<std::size_t>(role)]; }

    /// Each edge leads from the point of its number to the next. A polygon's last leads back to the first.
    [[nodiscard]] int edgeCount() const { return std::max(static_cast<int>(points.size()) - (isLine ? 1 : 0), 0); }
    [[nodiscard]] Segment edge(int index) const { return {points[index], points[(index + 1) % std::ssize(points)]}; }

    [[nodiscard]] CollisionShape moved(Vec2 delta) const
    {
        CollisionShape result = *this;
        for (Vec2& point : result.points)
            point = point + delta;
        return result;
    }

    [[nodiscard]] Box bounds() const
    {
        Box all = Box{}.at(points.empty() ? Vec2{} : points.front());
        for (const Vec2 point : points)
            all = hull(all, Box{}.at(point));
        return all;
    }

    [[nodiscard]] bool blocksGroup(std::string_view group) const
    {
        return !blocks || std::ranges::find(*blocks, group) != blocks->end();
    }

    friend bool operator==(const CollisionShape&, const CollisionShape&) = default;
};

/// Which of a map's collision shapes: one of its own, or one of the tile in a cell.
struct ShapeId {
    int index = 0;
    std::optional<Cell> cell;

    friend constexpr bool operator==(const ShapeId&, const ShapeId&) = default;
};

} // namespace tilestep
