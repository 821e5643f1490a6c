#include "rule_overlays.h"

#include "document/edits/rule_learning.h"

namespace tilestep {
namespace {

CellRange cellsToMark(const Viewport& view, const TileMap& map)
{
    return view.tellsCellsApart(map) ? view.visibleCells(map) : CellRange{};
}

} // namespace

void paintRuleMatches(OverlayPainter& overlay, const Level& level, int layer, RulePlace place)
{
    RuleMatcher matcher(level, **(*level.layers)[layer].rules);
    std::optional<Cell> last;
    matcher.forEachMatch(matcher.cellsOver(cellsToMark(overlay.view(), level.map)),
                         [&](const RuleMatcher::Match& match) {
                             if (match.place != place || std::exchange(last, match.cell) == match.cell)
                                 return;
                             const Box box = boundsOf(level.map, matcher.mapCellsOf({match.cell, match.cell}));
                             overlay.fill(box, faded(colors::kMask, 0.3));
                             overlay.outline(box, {colors::kMask, Qt::SolidLine, 1});
                         });
}

void paintUncoveredCells(OverlayPainter& overlay, const Level& level, int layer)
{
    for (const Cell cell : uncoveredCells(level, layer, cellsToMark(overlay.view(), level.map))) {
        const Box box = level.map.boundsOf(cell);
        overlay.outline(box, {colors::kMiss, Qt::SolidLine, 1});
        overlay.cross(box.grown(-0.3 * std::min(box.w, box.h)), {colors::kMiss});
    }
}

} // namespace tilestep
