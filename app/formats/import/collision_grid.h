#pragma once

#include "import.h"
#include "imported_map.h"

namespace tilestep {

/// Builds one collision layer out of many layers and shapes, making ids as they are needed.
class CollisionGrid {
public:
    /// Ids by cell.
    using Footprint = std::vector<std::pair<Cell, TileId>>;

    CollisionGrid(Cell size, Cell tileSize);

    /// The cells and their size. It holds no ids.
    [[nodiscard]] const TileMap& layout() const { return m_layout; }

    /// `wanted` if no id is that yet, and otherwise the lowest that none is.
    [[nodiscard]] TileId freeId(TileId wanted);

    /// Adds freeId(`wanted`), with a role.
    TileId addId(TileId wanted, Tile tile, Role role);

    /// The id that is shared by all cells with this role and shape.
    TileId idFor(Role role, const Shape& shape = {}, std::optional<TurnedFrom> turnedFrom = {});

    [[nodiscard]] Shape shapeOf(TileId id) const { return m_tiles.at(id).shape; }

    /// The cells of `within` that `outlines` cover. A solid cell that is partly covered gets a slope where one fits,
    /// and a mask where none does. It throws a ParseError once the work would take more than a few seconds in all.
    [[nodiscard]] Footprint footprintOf(std::span<const ImportedShape> outlines, Role role, const CellRange& within);

    /// Lays ids, moved by `shift`, over what their cells have. What blocks less never replaces a wall, unless it is a
    /// ladder or deadly, and two shapes become one.
    void put(const Footprint& footprint, Cell shift = {});

    [[nodiscard]] TileMap finish() const;

private:
    [[nodiscard]] std::optional<Shape> shapeIn(std::span<const ImportedShape> outlines, const Box& cell, Role role);
    [[nodiscard]] TileId layered(TileId below, TileId above);
    void spend(double work);

    TileMap m_layout;
    Grid m_grid;
    std::map<TileId, Tile> m_tiles;
    std::map<TileId, Role> m_roles;
    std::multimap<std::pair<Role, int>, TileId> m_shared; ///< by role and the number of pixels in the mask
    std::map<std::pair<TileId, TileId>, TileId> m_layered;
    TileId m_nextId = 1;
    double m_work = 0;
};

} // namespace tilestep
