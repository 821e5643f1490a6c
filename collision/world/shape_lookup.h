#pragma once

#include <tilestep/world/shape_index.h>
#include <tilestep/world/tile_map.h>

#include <optional>
#include <string_view>

namespace tilestep {

/// A collision shape where it lies in a map. It is valid until the map changes.
struct PlacedShape {
    const CollisionShape* shape = nullptr;
    const Tile* tile = nullptr; ///< null for one of the map's own
    ShapeId id;
    Vec2 origin; ///< what its points are measured from

    [[nodiscard]] bool blocksGroup(std::string_view group) const
    {
        return shape->blocksGroup(group) && (!tile || tile->blocksGroup(group));
    }
};

/// Finds a map's collision shapes by place: its own, and those of the tiles in its cells. It does not own the map.
class ShapeLookup {
public:
    /// The shapes of the map itself, or of one cell.
    struct Group {
        const ShapeIndex& index;
        const std::vector<CollisionShape>& shapes;
        const Tile* tile = nullptr;
        std::optional<Cell> cell;
        Vec2 origin;

        [[nodiscard]] PlacedShape placed(int shape) const { return {&shapes[shape], tile, {shape, cell}, origin}; }
    };

    explicit ShapeLookup(const TileMap& map) : m_map(map) {}

    /// A box around the map and all of its shapes.
    [[nodiscard]] Box bounds() const;

    /// Calls `visit(group)` for each group that may overlap or touch `area`.
    template <typename Visit>
    void forEachGroup(const Box& area, Visit visit) const
    {
        if (m_map.m_shapeIndex)
            visit(Group{*m_map.m_shapeIndex, m_map.collisionShapes()});
        if (m_map.m_tileShapeIndices->empty())
            return;
        for (const Cell cell : cellsReaching(area)) {
            if (!m_map.isSpecial(cell))
                continue;
            const auto index = m_map.m_tileShapeIndices->find(m_map.at(cell));
            if (index == m_map.m_tileShapeIndices->end())
                continue;
            const Tile* tile = m_map.tile(index->first);
            visit(Group{*index->second, tile->collisionShapes, tile, cell, m_map.boundsOf(cell).position()});
        }
    }

    /// Calls `visit(placedShape, trapezoid)` for each part that overlaps `area`. It is measured from the shape's
    /// origin.
    template <typename Visit>
    void forEachPart(const Box& area, Visit visit) const
    {
        using Ref = FunctionRef<void(const PlacedShape&, const Trapezoid&)>;
        if constexpr (kSharesCode<Visit, Ref>)
            return forEachPart(area, Ref(visit));
        forEachGroup(area, [&](const Group& group) {
            group.index.forEachPart(area.at(area.position() - group.origin),
                                    [&](int shape, const Trapezoid& part) { visit(group.placed(shape), part); });
        });
    }

    /// Whether any shape overlaps `area`.
    [[nodiscard]] bool anyIn(const Box& area) const;

    /// Whether a ladder overlaps `area`, be it a tile or a shape.
    [[nodiscard]] bool ladderIn(const Box& area) const;

private:
    [[nodiscard]] CellRange cellsReaching(const Box& area) const;

    const TileMap& m_map;
};

} // namespace tilestep
