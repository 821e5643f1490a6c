#pragma once

#include <tilestep/geometry/mask.h>
#include <tilestep/world/collision_shape.h>

namespace tilestep {

/// The form of a tile, for the resolvers that know shapes. A shape wins over the map's solid ids.
struct Shape {
    enum class Type : std::uint8_t { None, Slope, OneWay, Ladder, Ledge, Mask };
    static constexpr std::array<std::string_view, 6> kTypeNames{"none", "slope", "one_way", "ladder", "ledge", "mask"};

    Type type = Type::None;
    double left = 0;             ///< a slope's height at its left edge, as a fraction of the tile
    double right = 0;            ///< and at its right edge
    bool ceiling = false;        ///< the slope hangs from the top of the tile
    Side direction = Side::Down; ///< the one direction in which a ledge can be entered
    Mask mask;                   ///< anchored at the tile's top-left pixel
    Object unknown;

    [[nodiscard]] static Shape slope(double left, double right, bool ceiling = false)
    {
        return {.type = Type::Slope, .left = left, .right = right, .ceiling = ceiling};
    }

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// Marks an id as a flipped or rotated copy of another, which the editor keeps in step with it.
struct TurnedFrom {
    TileId id = 0;
    std::uint32_t flips = 0; ///< the flip bits of an art cell

    friend bool operator==(TurnedFrom, TurnedFrom) = default;
};

/// What a level says about one id.
struct Tile {
    std::string name;
    std::string color; ///< "#rrggbb", for the editor
    std::string sound;
    Shape shape;
    bool deadly = false;
    bool climbable = false;
    double friction = 1; ///< the share of a change of speed that takes effect each frame: ice is near 0
    Vec2 conveyor;       ///< pixels a second
    std::optional<std::vector<std::string>> blocks; ///< the entity groups that it is solid for; all if absent
    std::optional<TurnedFrom> turnedFrom;
    Object properties;
    Object unknown;

    /// In pixels from the cell's top-left corner; they may reach out of the cell. With any of them, `shape` counts for
    /// nothing, and whether the id is solid matters only to the resolvers that know no shapes.
    std::vector<CollisionShape> collisionShapes;

    /// Whether `shape` is of this type, and counts.
    [[nodiscard]] bool hasShape(Shape::Type type) const { return shape.type == type && collisionShapes.empty(); }

    [[nodiscard]] bool blocksGroup(std::string_view group) const
    {
        return !blocks || std::ranges::find(*blocks, group) != blocks->end();
    }

    friend bool operator==(const Tile&, const Tile&) = default;
};

} // namespace tilestep
