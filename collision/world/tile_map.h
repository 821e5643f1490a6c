#pragma once

#include <tilestep/geometry/silhouette.h>
#include <tilestep/world/tile.h>

#include <map>
#include <memory>
#include <set>

namespace tilestep {

class ShapeIndex;

/// The collision layer: a grid of ids and what each id means. It is all that a resolver sees.
///
/// Copies are free and safe to read on other threads. Solidity is kept as a bit for each cell, so asking for it
/// never searches the ids.
class TileMap {
public:
    TileMap() = default;
    TileMap(Grid grid, int tileWidth, int tileHeight, std::set<TileId> solidIds = {},
            std::map<TileId, Tile> tiles = {});

    [[nodiscard]] int cols() const { return m_cols; }
    [[nodiscard]] int rows() const { return m_rows; }
    [[nodiscard]] CellRange range() const { return m_range; }
    [[nodiscard]] int tileWidth() const { return static_cast<int>(m_tileSize.x); }
    [[nodiscard]] int tileHeight() const { return static_cast<int>(m_tileSize.y); }
    [[nodiscard]] Vec2 tileSize() const { return m_tileSize; }
    void setTileSize(int width, int height);

    /// The whole map in pixels.
    [[nodiscard]] Box bounds() const { return m_bounds; }
    [[nodiscard]] Box boundsOf(Cell cell) const
    {
        return {cell.col * m_tileSize.x, cell.row * m_tileSize.y, m_tileSize.x, m_tileSize.y};
    }
    [[nodiscard]] TILESTEP_ALWAYS_INLINE Cell cellAt(Vec2 pixel) const
    {
        if (holds(pixel)) [[likely]]
            return {lineAt(Axis::X, pixel.x), lineAt(Axis::Y, pixel.y)};
        return {floorToInt(pixel.x / m_tileSize.x), floorToInt(pixel.y / m_tileSize.y)};
    }

    /// The cells that `area` overlaps, those outside the map included.
    [[nodiscard]] TILESTEP_ALWAYS_INLINE CellRange cellsUnder(const Box& area) const
    {
        const Vec2 end = area.position() + area.size();
        const Cell last = cellAt(end);
        const Box atEnd = boundsOf(last);
        return {cellAt(area.position()), last - Cell{atEnd.x == end.x ? 1 : 0, atEnd.y == end.y ? 1 : 0}};
    }

    [[nodiscard]] const Grid& grid() const { return m_grid; }
    void setGrid(Grid grid);

    /// Puts `width` cells around the map on every side, which range() and bounds() then take in. `ids` covers all of
    /// that, and its middle counts for nothing. It is how a player sees into the rooms next door; setGrid() drops it.
    void setMargin(Grid ids, int width);

    /// kOutside beyond the map or the end of a short row.
    [[nodiscard]] TileId at(Cell cell) const { return isInside(cell) ? m_grid.at(cell, kOutside) : marginAt(cell); }

    /// Does nothing outside range(). A short row is lengthened with kOutside, so no other cell changes.
    void set(Cell cell, TileId id);

    [[nodiscard]] const std::set<TileId>& solidIds() const { return *m_solidIds; }
    void setSolidIds(std::set<TileId> ids);
    void setSolid(TileId id, bool solid);

    [[nodiscard]] const std::map<TileId, Tile>& tiles() const { return *m_tiles; }
    void setTile(TileId id, Tile tile);
    void removeTile(TileId id);

    /// Null if the level says nothing about the id.
    [[nodiscard]] const Tile* tile(TileId id) const
    {
        return static_cast<std::size_t>(id) < m_lowTiles->size() ? (*m_lowTiles)[id] : findTile(id);
    }
    [[nodiscard]] const Tile* tileAt(Cell cell) const { return m_tiles->empty() ? nullptr : tile(at(cell)); }

    /// Whether the cell's id is solid, whatever its shape.
    [[nodiscard]] TILESTEP_ALWAYS_INLINE bool isSolid(Cell cell) const
    {
        return isInside(cell) ? bitAt(cell, &RowBits::solid) : !m_margin || bitsOf(marginAt(cell)).solid != 0;
    }
    [[nodiscard]] bool isSolidAt(Vec2 pixel) const { return isSolid(cellAt(pixel)); }

    /// As isSolid(), but a tile that blocks only other groups is empty.
    [[nodiscard]] bool isSolidFor(Cell cell, std::string_view group) const
    {
        return isSolid(cell) && (!isSpecial(cell) || tileAt(cell)->blocksGroup(group));
    }

    /// Whether the cell's tile has shapes or blocks only some groups, so that isSolid() is not the whole story.
    [[nodiscard]] TILESTEP_ALWAYS_INLINE bool isSpecial(Cell cell) const
    {
        return isInside(cell) ? bitAt(cell, &RowBits::special) : m_margin && bitsOf(marginAt(cell)).special != 0;
    }

    /// The shapes that belong to no cell, in the map's pixels.
    [[nodiscard]] const std::vector<CollisionShape>& collisionShapes() const { return *m_collisionShapes; }
    /// It sorts them all by place, so make many changes in one call.
    void setCollisionShapes(std::vector<CollisionShape> shapes);

    /// Whether the map has collision shapes, or any of its tiles does, in use or not.
    [[nodiscard]] bool hasCollisionShapes() const { return m_shapeRoles != 0; }
    /// Whether any of those has this role.
    [[nodiscard]] bool hasCollisionShapes(CollisionShape::Role role) const
    {
        return (m_shapeRoles >> static_cast<unsigned>(role) & 1U) != 0;
    }

    /// Null if there is no such shape.
    [[nodiscard]] const CollisionShape* collisionShape(const ShapeId& id) const;

    /// The sides of the map that are open: pits, for the resolvers that know shapes.
    [[nodiscard]] Contacts pits() const { return m_pits; }
    void setPits(Contacts sides) { m_pits = sides; }

    friend bool operator==(const TileMap& a, const TileMap& b);

private:
    friend class ShapeLookup;
    friend class WallLookup;

    static constexpr unsigned kBlockSide = 64;
    static constexpr int kFractionBits = 38; ///< enough for exact quotients in the largest map of the largest tiles

    struct RowBits {
        std::uint64_t solid = 0;
        std::uint64_t special = 0;
    };
    using Block = std::array<RowBits, kBlockSide>;

    /// A special tile as ground to walk on, worked out once so that a move need not look the tile up. Its collision
    /// shapes are no part of it, and a mask counts as the box around it.
    struct Form {
        /// Other is whatever the numbers do not tell all about, such as a ladder or a tile for some groups only.
        enum class Kind : std::uint8_t { Other, Nothing, Solid, OneWay };

        Kind kind = Kind::Other;
        double left = 0; ///< pixels from the cell's left edge
        double right = 0;
        double leftHeight = 0; ///< of its top, in pixels above the cell's bottom
        double rightHeight = 0;

        [[nodiscard]] static Form of(const Tile& tile, Vec2 tileSize);
    };

    /// The column or row at a coordinate within bounds(). It is exact, and takes no division.
    [[nodiscard]] TILESTEP_ALWAYS_INLINE int lineAt(Axis axis, double coordinate) const
    {
        return static_cast<int>(static_cast<std::int64_t>(coordinate) * m_linesPerPixel[static_cast<int>(axis)]
                                >> kFractionBits);
    }

    [[nodiscard]] TILESTEP_ALWAYS_INLINE bool holds(Vec2 pixel) const
    {
        return pixel.x >= 0 && pixel.y >= 0 && pixel.x < m_size.x && pixel.y < m_size.y;
    }
    [[nodiscard]] TILESTEP_ALWAYS_INLINE bool isInside(Cell cell) const
    {
        return static_cast<unsigned>(cell.col) < static_cast<unsigned>(m_cols)
               && static_cast<unsigned>(cell.row) < static_cast<unsigned>(m_rows);
    }
    [[nodiscard]] std::size_t blockIndex(Cell cell) const
    {
        return cell.row / kBlockSide * m_blocksAcross + cell.col / kBlockSide;
    }
    [[nodiscard]] TILESTEP_ALWAYS_INLINE bool bitAt(Cell cell, std::uint64_t RowBits::*plane) const
    {
        return ((*(*m_blocks)[blockIndex(cell)])[cell.row % kBlockSide].*plane >> cell.col % kBlockSide & 1U) != 0;
    }

    [[nodiscard, gnu::noinline]] TileId marginAt(Cell cell) const
    {
        return m_margin && m_range.contains(cell) ? m_margin->at(cell - m_range.first) : kOutside;
    }

    /// The two bits of an id, each in its word's lowest place.
    [[nodiscard]] RowBits bitsOf(TileId id) const;
    void rebuildBits();
    void measure();
    [[nodiscard]] const Tile* findTile(TileId id) const;
    [[nodiscard]] std::map<TileId, Tile>& editTiles();
    void formTile(TileId id);
    void indexShapesOf(TileId id);
    void surveyShapes();

    Grid m_grid;
    int m_cols = 0;
    int m_rows = 0;
    CellRange m_range; ///< with the margin
    Box m_bounds;
    std::shared_ptr<const Grid> m_margin;
    Vec2 m_tileSize{16, 16};
    Vec2 m_size;                                   ///< in pixels
    std::array<std::int64_t, 2> m_linesPerPixel{}; ///< by axis, in fixed point, rounded up
    Contacts m_pits;
    bool m_hasSpecialTiles = false;
    bool m_hasHadLadders = false; ///< among its tiles
    unsigned m_shapeRoles = 0;    ///< a bit for each role that some collision shape has
    Shared<std::set<TileId>> m_solidIds;
    Shared<std::map<TileId, Tile>> m_tiles;
    Shared<std::vector<const Tile*>> m_lowTiles; ///< by id, for the low ones: its entry in m_tiles, or null
    Shared<std::vector<Form>> m_forms;           ///< for the same ids
    Shared<std::vector<CollisionShape>> m_collisionShapes;
    std::size_t m_blocksAcross = 0;
    Shared<std::vector<Shared<Block>>> m_blocks;
    std::shared_ptr<const ShapeIndex> m_shapeIndex; ///< null if the map has no shapes of its own
    Shared<std::map<TileId, std::shared_ptr<const ShapeIndex>>> m_tileShapeIndices;
    Box m_tileShapeBounds; ///< around a cell's corner and the shapes of all tiles
};

/// The number of opaque pixels on cells with solid ids, outside the map included.
[[nodiscard]] std::int64_t countOnSolid(const TileMap& map, const Silhouette& silhouette);

} // namespace tilestep
