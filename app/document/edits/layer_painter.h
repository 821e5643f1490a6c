#pragma once

#include "art_collision.h"
#include "stamp.h"

namespace tilestep {

/// Names a layer: an index into the level's art layers, or this for the collision grid.
inline constexpr int kCollisionLayer = -1;

[[nodiscard]] inline const Grid& cellsOf(const Level& level, int layer)
{
    return layer == kCollisionLayer ? level.map.grid() : (*level.layers)[layer].cells;
}

/// Writes cells of one layer. On an art layer that collides, it writes their collision too.
class LayerPainter {
public:
    /// Unless `selection` is empty, cells outside it are left alone.
    LayerPainter(Level& level, int layer, CellSet selection = {})
        : m_level(level), m_layer(layer), m_selection(std::move(selection)), m_art(level)
    {
    }

    [[nodiscard]] Level& level() const { return m_level; }
    [[nodiscard]] int layer() const { return m_layer; }
    [[nodiscard]] std::int32_t at(Cell cell) const { return cellsOf(m_level, m_layer).at(cell); }
    [[nodiscard]] bool reaches(Cell cell) const
    {
        return m_level.map.range().contains(cell) && (m_selection.empty() || m_selection.contains(cell));
    }

    /// `value` is an id or a packed ArtCell, as the layer takes; 0 erases.
    void put(Cell cell, std::int32_t value, Flips flips = 0);

    /// Paints a stamp with its top-left cell at `corner`.
    void put(Cell corner, const Stamp& stamp);

    void eraseSelection();

private:
    Level& m_level;
    int m_layer;
    CellSet m_selection;
    ArtCollision m_art;
};

} // namespace tilestep
