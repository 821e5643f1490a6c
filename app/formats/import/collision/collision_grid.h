#pragma once

#include "formats/import/import.h"

#include <map>
#include <span>

namespace tilestep {

/// `role` is one that collides.
[[nodiscard]] CollisionShape::Role shapeRoleOf(Role role);

/// Builds one collision layer out of many layers and shapes, making ids as they are needed. It throws a ParseError once
/// the work would take more than a few seconds in all, or there are more shapes than a level may have.
class CollisionGrid {
public:
    /// The ids that one tile adds to the map, by cells counted from its own.
    using Footprint = std::vector<std::pair<Cell, TileId>>;
    using Footprints = std::map<std::int32_t, Footprint>;

    CollisionGrid(Cell size, Cell tileSize);

    /// The one id of a footprint that keeps to its own cell.
    [[nodiscard]] static std::optional<TileId> ownIdOf(const Footprint& footprint);

    /// The cells and their size. It holds no ids.
    [[nodiscard]] const TileMap& layout() const { return m_layout; }
    [[nodiscard]] bool isOnGrid(Vec2 point) const;

    /// `wanted` if no id is that yet, and otherwise the lowest that none is.
    [[nodiscard]] TileId freeId(TileId wanted);

    /// Adds freeId(`wanted`), with a role.
    TileId addId(TileId wanted, Tile tile, Role role);

    /// The id that is shared by all cells that are wholly of this role.
    TileId idFor(Role role);

    /// An id that collides as `id` does, and that the editor keeps in step with another.
    TileId turnedId(TileId id, TurnedFrom from);

    /// A rectangle on the grid fills its cells. The other shapes stay with the tile's cell, as a built-in shape if they
    /// are that, give or take `slack` pixels.
    [[nodiscard]] Footprint footprintOf(std::span<const CollisionShape> shapes, double slack);

    /// Lays a footprint over what the cells have. Only a ladder replaces a wall, and other shapes are kept side by
    /// side.
    void put(const Footprint& footprint, Cell at);

    /// Lays the footprint of each of `cells`. A layer that `offset` takes off the grid becomes shapes of the map.
    void putLayer(const Grid& cells, const Footprints& footprints, Vec2 offset);

    /// Fills cells if the shape is a rectangle that lies exactly on some of the map's, and returns whether it is.
    bool fillCells(const CollisionShape& shape);

    /// Adds a shape of the map.
    void addShape(CollisionShape shape);

    [[nodiscard]] TileMap finish() const;

private:
    [[nodiscard]] std::optional<CellRange> cellsFilledBy(const CollisionShape& shape) const;
    TileId sharedId(Tile tile, Role role);
    TileId idOfParts(std::vector<CollisionShape> parts, double slack);
    [[nodiscard]] std::vector<CollisionShape> partsOf(TileId id) const;
    [[nodiscard]] bool fillsCell(TileId id) const;
    [[nodiscard]] TileId combined(TileId below, TileId above);
    [[nodiscard]] TileId layered(TileId below, TileId above);
    void putCells(const Grid& cells, const Footprints& footprints, Cell shift);
    void addShapesOfCells(Vec2 offset);
    void spend(double work);
    void spendOn(const CollisionShape& shape);

    TileMap m_layout;
    Grid m_grid;
    std::vector<CollisionShape> m_shapes;
    std::map<TileId, Tile> m_tiles;
    std::map<TileId, Role> m_roles;
    std::map<std::vector<double>, TileId> m_shared; ///< by all the numbers that describe a tile
    std::map<std::pair<TileId, TileId>, TileId> m_layered;
    TileId m_nextId = 1;
    double m_work = 0;
};

} // namespace tilestep
