#pragma once

#include <tilestep/trace/trace.h>
#include <tilestep/world/tile_map.h>

namespace tilestep {

/// Puts the facts of a trace into plain sentences with their numbers.
class Narrator {
public:
    /// `obstacleNames` follows the move's obstacles, and may be shorter. The map must outlive the narrator.
    explicit Narrator(const TileMap& map, std::vector<std::string> obstacleNames = {})
        : m_map(&map), m_obstacleNames(std::move(obstacleNames))
    {
    }

    /// "Substep 2 of 3, X: wanted +5.33, moved +1.2. The right edge met tile 1 (wall) at column 14, row 9."
    [[nodiscard]] std::string tell(const Stage& stage) const;

    /// "The right edge met tile 1 (wall) at column 14, row 9."
    [[nodiscard]] std::string tell(const Test& test) const;

    /// "tile 1 (wall) at column 14, row 9", or "solid polygon 2 (hill)"
    [[nodiscard]] std::string name(const Subject& subject) const;

private:
    [[nodiscard]] std::string nameOfShape(const ShapeId& id) const;
    [[nodiscard]] std::string tellVerdict(const Test& test) const;

    const TileMap* m_map;
    std::vector<std::string> m_obstacleNames;
};

/// "right, down", or "none".
[[nodiscard]] std::string textOf(Contacts contacts);

/// "(12.5, 40)"
[[nodiscard]] std::string textOf(Vec2 point);

} // namespace tilestep
