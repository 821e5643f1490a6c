#include "shape_lookup.h"

namespace tilestep {

Box ShapeLookup::bounds() const
{
    const Box ofTiles = m_map.m_tileShapeBounds;
    const Box all =
        hull(m_map.bounds(), ofTiles.moved(m_map.bounds().position()).swept(m_map.bounds().size() - m_map.tileSize()));
    return m_map.m_shapeIndex ? hull(all, m_map.m_shapeIndex->bounds()) : all;
}

/// A tile's shapes may reach out of its cell.
CellRange ShapeLookup::cellsReaching(const Box& area) const
{
    constexpr double kSpare = 1e-3;
    const Box reach = m_map.m_tileShapeBounds.grown(kSpare);
    const Vec2 firstCorner = area.position() - reach.position() - reach.size();
    const Vec2 lastCorner = area.position() + area.size() - reach.position();
    return CellRange{m_map.cellAt(firstCorner) + Cell{1, 1}, m_map.cellAt(lastCorner)}.clippedTo(m_map.range());
}

bool ShapeLookup::anyIn(const Box& area) const
{
    bool found = false;
    forEachPart(area, [&](const PlacedShape&, const Trapezoid&) { found = true; });
    return found;
}

bool ShapeLookup::ladderIn(const Box& area) const
{
    for (const Cell cell : m_map.m_hasHadLadders ? m_map.cellsUnder(area).clippedTo(m_map.range()) : CellRange()) {
        if (m_map.isSpecial(cell) && m_map.tileAt(cell)->hasShape(Shape::Type::Ladder))
            return true;
    }
    if (!m_map.hasCollisionShapes(CollisionShape::Role::Ladder))
        return false;
    bool found = false;
    forEachPart(area, [&](const PlacedShape& placed, const Trapezoid&) {
        found = found || placed.shape->role == CollisionShape::Role::Ladder;
    });
    return found;
}

} // namespace tilestep
