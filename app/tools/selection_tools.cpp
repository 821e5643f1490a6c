#include "long_work.h"
#include "tool_types.h"

namespace tilestep {
namespace {

/// Selects cells. A drag that starts inside the selection moves its cells instead.
class SelectTool final : public Tool {
public:
    enum class By : std::uint8_t { Rectangle, Connection, SameTile };

    SelectTool(const Environment& environment, By by) : Tool(environment), m_by(by) {}

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        if (dragging() && m_moving && isTooLargeToPreview(m_before.bounds())) {
            const Vec2 shift = level().map.boundsOf(previous().cell - pressed().cell).position();
            overlay.outline(boundsOf(level().map, m_before.bounds()).moved(shift), {colors::kPlain, Qt::DashLine});
        }
        if (!dragging() || m_moving || m_by != By::Rectangle)
            return Tool::paint(overlay, pointer);
        const CellRange range = CellRange::spanning(pressed().cell, previous().cell);
        overlay.outline(boundsOf(level().map, range), {colors::kBox, Qt::DashLine});
        overlay.label(previous().at, QString("%1 × %2").arg(range.cols()).arg(range.rows()), colors::kPlain, Side::Up,
                      16);
    }

private:
    void begin(const Pointer& pointer) override
    {
        m_before = context().cells();
        m_moving = m_before.contains(pointer.cell) && !pointer.shift() && !pointer.control();
        if (m_moving && !context().checkPaintable())
            cancel();
    }

    [[nodiscard]] std::function<void(Level&)> moveBy(Cell offset) const
    {
        return [offset, cells = m_before, layer = context().layer()](Level& edited) {
            if (offset == Cell{})
                return;
            const Stamp lifted = Stamp::capture(cellsOf(edited, layer), cells, layer != kCollisionLayer);
            LayerPainter(edited, layer, cells).eraseSelection();
            LayerPainter(edited, layer).put(cells.bounds().first + offset, lifted);
        };
    }

    void extend(const Pointer& pointer) override
    {
        if (!m_moving || pointer.cell == previous().cell || isTooLargeToPreview(m_before.bounds()))
            return;
        const Cell offset = pointer.cell - pressed().cell;
        revise(tr("Move cells"), moveBy(offset));
        context().selectCells(m_before.moved(offset));
    }

    void finish(const Pointer& pointer) override
    {
        if (!m_moving)
            return selectUpTo(pointer);
        const Cell offset = pointer.cell - pressed().cell;
        if (offset == Cell{} || !isTooLargeToPreview(m_before.bounds()))
            return;
        const auto moved =
            runLongWork(tr("Selecting…"), [cells = m_before, offset](const KeepGoing&) { return cells.moved(offset); });
        if (moved && editWithProgress(context().document(), tr("Move cells"), moveBy(offset)))
            context().selectCells(*moved);
    }

    void selectUpTo(const Pointer& pointer)
    {
        const bool isClick =
            (pointer.at - pressed().at).length() < pointer.reach && !pointer.shift() && !pointer.control();
        if (m_by == By::Rectangle && isClick)
            return context().selectCells({});

        const auto select = [cells = cellsOf(level(), context().layer()), map = level().map.range(), by = m_by,
                             before = m_before, from = pressed(), to = pointer.cell](const KeepGoing& keepGoing) {
            const auto alike = [&, target = cells.at(to)](Cell cell) {
                return cells.at(cell) == target && keepGoing(0);
            };
            const CellSet chosen = by == By::Rectangle    ? CellSet(map, CellRange::spanning(from.cell, to))
                                   : by == By::Connection ? connectedCells(map, to, alike)
                                                          : CellSet(map, map, alike);
            return from.control() ? before.without(chosen) : from.shift() ? before.united(chosen) : chosen;
        };
        if (const auto selected = runLongWork(tr("Selecting…"), select))
            context().selectCells(*selected);
    }

    By m_by;
    CellSet m_before;
    bool m_moving = false;
};

} // namespace

std::vector<ToolType> selectionTools()
{
    using By = SelectTool::By;
    const QString modifiers = Tool::tr(" Shift adds, Ctrl takes away. Drag the selection to move it.");
    return {
        {"select", Tool::tr("Select Rectangle"), "R", Tool::tr("Drag to select.") + modifiers,
         ToolType::of<SelectTool>(By::Rectangle)},
        {"wand", Tool::tr("Wand"), "W", Tool::tr("Click to select connected cells.") + modifiers,
         ToolType::of<SelectTool>(By::Connection)},
        {"same-tile", Tool::tr("Select Same Tile"), "S", Tool::tr("Click to select every cell like it.") + modifiers,
         ToolType::of<SelectTool>(By::SameTile)},
    };
}

} // namespace tilestep
