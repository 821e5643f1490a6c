#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// All the rooms of a project on one map. Those that lie near each other keep their places, and the rest are laid out
/// apart. Around each is the wall or the pit that the player finds there, and a pit ends on deadly ground.
class AtlasMap {
public:
    /// `simulation` must span rooms.
    explicit AtlasMap(const Simulation& simulation);

    [[nodiscard]] const TileMap& map() const { return m_map; }

    /// Whether the player meets on it just what it meets in the rooms, so that it can bear a proof. It is not so if
    /// rooms overlap or are off each other's grid, or if one has a wall where another has a pit.
    [[nodiscard]] bool isExact() const { return m_isExact; }

    [[nodiscard]] const Box& boundsOf(int room) const { return m_bounds[room]; }
    [[nodiscard]] const std::vector<int>& neighboursOf(int room) const { return m_neighbours[room]; }

    /// The room that holds a cell's middle, or else the nearest.
    [[nodiscard]] int roomOf(Cell cell) const;

    [[nodiscard]] Cell cellOf(int room, Cell inRoom) const;
    [[nodiscard]] Cell cellIn(int room, Cell onAtlas) const;

    /// A grid of this map's cells, as one of a room's.
    [[nodiscard]] Grid cut(const Grid& whole, int room) const;

    /// Whether any cell of a room is not 0.
    [[nodiscard]] bool hasAnyIn(const Grid& whole, int room) const;

private:
    class Painter;

    /// Returns the cells that all rooms take.
    Cell layOut(int margin);

    Project m_project;
    std::vector<Box> m_bounds;
    std::vector<std::vector<int>> m_neighbours;
    TileMap m_map;
    bool m_isExact = true;
};

} // namespace tilestep
