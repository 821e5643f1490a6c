#include "layer_painter.h"

namespace tilestep {

void LayerPainter::put(Cell cell, std::int32_t value, Flips flips)
{
    if (!reaches(cell))
        return;
    if (m_layer == kCollisionLayer)
        return m_level.map.set(cell, turnedId(m_level.map, value, flips));

    ArtCell art = ArtCell::unpack(value);
    art.flips = art.number == 0 ? 0 : combined(art.flips, flips);
    if (at(cell) == art.packed())
        return;
    const bool followsArt = (*m_level.layers)[m_layer].collides
                            && (m_level.map.at(cell) == m_art.idAt(cell) || !m_level.map.grid().contains(cell));
    m_level.layers.edit()[m_layer].cells.set(cell, art.packed());
    if (followsArt)
        m_level.map.set(cell, m_art.idAt(cell));
}

void LayerPainter::put(Cell corner, const Stamp& stamp)
{
    for (const Cell cell : CellRange{corner, corner + stamp.range().last}.clippedTo(m_level.map.range())) {
        if (const auto value = stamp.at(cell - corner))
            put(cell, *value, stamp.flips);
    }
}

void LayerPainter::eraseSelection()
{
    m_selection.forEach([this](Cell cell) { put(cell, 0); });
}

} // namespace tilestep
