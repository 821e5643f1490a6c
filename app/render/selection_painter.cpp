#include "selection_painter.h"

#include "cell_painter.h"

namespace tilestep {

void paintSelection(OverlayPainter& overlay, const TileMap& map, const CellSet& cells)
{
    if (cells.empty())
        return;
    const Viewport& view = overlay.view();
    CellColorPainter tint([](std::int32_t member) { return faded(colors::kBox, member != 0 ? 0.2 : 0); });
    tint.paint(overlay.painter(), view, {cells.members(), map.tileSize()});
    if (!view.tellsCellsApart(map))
        return overlay.outline(boundsOf(map, cells.bounds()), {colors::kBox, Qt::DashLine});
    for (const Cell cell : cells.bounds().clippedTo(view.visibleCells(map))) {
        if (!cells.contains(cell))
            continue;
        const Box box = map.boundsOf(cell);
        for (const Side side : kSides) {
            Cell neighbour = cell;
            neighbour[axisOf(side)] += signOf(side);
            if (!cells.contains(neighbour))
                overlay.painter().fillRect(
                    view.snapped(intersection(box, map.boundsOf(neighbour))).adjusted(-1, -1, 1, 1), colors::kBox);
        }
    }
}

} // namespace tilestep
