#include "document/edits/ramp.h"
#include "document/edits/terrain.h"
#include "long_work.h"
#include "render/art_painter.h"
#include "render/tile_symbols.h"
#include "tool_types.h"

#include <QHashFunctions>

namespace tilestep {
namespace {

using Strokes = std::function<void(LayerPainter&, const KeepGoing&)>;

/// For strokes that are too few to need a progress bar.
std::function<void(LayerPainter&)> inPlace(Strokes strokes)
{
    return [strokes = std::move(strokes)](LayerPainter& painter) { strokes(painter, always); };
}

/// The base of tools that paint with the stamp.
class StampTool : public Tool {
public:
    using Tool::Tool;

protected:
    /// Gives the value for a cell: the stamp repeated from `origin`, or a random tile of it. The same cell gets the
    /// same tile throughout a drag, so a preview does not flicker.
    [[nodiscard]] auto pattern(Cell origin) const
    {
        return [stamp = context().stamp(), choices = m_choices, origin, seed = qHash(gesture())](LayerPainter& painter,
                                                                                                 Cell cell) {
            const auto value = choices->empty() ? stamp.at(cell - origin)
                               : choices->size() == 1
                                   ? choices->front()
                                   : (*choices)[qHash(qHashMulti(seed, cell.col, cell.row)) % choices->size()];
            if (value)
                painter.put(cell, *value, stamp.flips);
        };
    }

    /// Paints the stamp along a line: whole and centred on each cell, or a random tile of it.
    [[nodiscard]] Strokes strokesAlong(Cell from, Cell to) const
    {
        return [line = cellsOnLine(from, to), put = pattern({}), stamp = context().stamp(), offset = cornerAt({}),
                singly = paintsSingly(), tip = widened({})](LayerPainter& painter, const KeepGoing& keepGoing) {
            for (int index = 0; index < std::ssize(line) && keepGoing(index / static_cast<double>(line.size()));
                 ++index) {
                if (!singly)
                    painter.put(line[index] + offset, stamp);
                for (const Cell cell : singly ? tip : CellRange{})
                    put(painter, line[index] + cell);
            }
        };
    }

    /// Whether it paints one tile at a time, and so as wide as the brush.
    [[nodiscard]] bool paintsSingly() const { return options().random || context().stamp().size() == Cell{1, 1}; }

    [[nodiscard]] bool isLineTooLarge(Cell from, Cell to) const
    {
        const int length = std::max(std::abs(to.col - from.col), std::abs(to.row - from.row)) + 1;
        return !options().random && isTooLargeToPreview(context().stamp().range(), length);
    }

    [[nodiscard]] Cell cornerAt(Cell cell) const
    {
        return cell - Cell{context().stamp().size().col / 2, context().stamp().size().row / 2};
    }

    void begin(const Pointer& pointer) override
    {
        const Stamp& stamp = context().stamp();
        if (stamp.empty())
            emit context().notice(tr("Choose tiles in the Sheets panel to paint on this layer."));
        m_choices = {};
        for (const Cell cell : options().random || stamp.size() == Cell{1, 1} ? stamp.range() : CellRange{}) {
            if (const auto value = stamp.at(cell))
                m_choices.edit().push_back(*value);
        }
        extend(pointer);
    }

private:
    Shared<std::vector<std::int32_t>> m_choices; ///< empty if the stamp is painted as it is
};

class Brush final : public StampTool {
public:
    using StampTool::StampTool;

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        const Stamp& stamp = context().stamp();
        if (pointer && paintsSingly() && options().width > 1)
            return overlay.outline(boundsOf(level().map, widened(pointer->cell)), {colors::kPlain, Qt::SolidLine, 1});
        if (!pointer || stamp.empty() || options().random)
            return Tool::paint(overlay, pointer);
        if (pointer->shift() && m_lastCell)
            overlay.line(level().map.boundsOf(*m_lastCell).centre(), level().map.boundsOf(pointer->cell).centre(),
                         {colors::kPlain, Qt::DashLine, 1});

        const Cell corner = cornerAt(pointer->cell);
        const CellRange covered{corner, corner + stamp.range().last};
        TileMap turned({}, level().map.tileWidth(), level().map.tileHeight(), level().map.solidIds(),
                       level().map.tiles());
        overlay.painter().setOpacity(0.7);
        constexpr int kMostShown = 100 * 100;
        const CellRange shown = covered.clippedTo(overlay.view().visibleCells(level().map));
        const bool showsTiles =
            overlay.view().cellSize(turned) >= 3 && !shown.empty() && shown.cols() * shown.rows() <= kMostShown;
        for (const Cell cell : showsTiles ? shown : CellRange{}) {
            const auto value = stamp.at(cell - corner);
            const QRectF rect = overlay.view().snapped(turned.boundsOf(cell));
            const ArtCell art = ArtCell::unpack(value.value_or(0));
            if (value && stamp.art)
                overlay.painter().drawImage(
                    rect, artImage(level(), images(), {art.number, combined(art.flips, stamp.flips)}));
            else if (value && *value != 0)
                paintTile(overlay.painter(), rect, turned, turnedId(turned, *value, stamp.flips));
        }
        overlay.painter().setOpacity(1);
        overlay.outline(boundsOf(level().map, covered), {colors::kPlain, Qt::SolidLine, 1});
    }

private:
    /// Where the stroke that a press at `pointer` paints begins.
    [[nodiscard]] Cell startOf(const Pointer& pointer) const
    {
        return pressed().shift() ? m_lastCell.value_or(pointer.cell) : pointer.cell;
    }

    void begin(const Pointer& pointer) override
    {
        m_waitsForRelease = isLineTooLarge(startOf(pointer), pointer.cell);
        StampTool::begin(pointer);
    }

    void extend(const Pointer& pointer) override
    {
        if (m_waitsForRelease)
            return;
        const Cell from = pointer.shift() && pointer.at == pressed().at ? startOf(pointer) : previous().cell;
        m_lastCell = pointer.cell;
        context().paint(tr("Paint"), inPlace(strokesAlong(from, pointer.cell)), gesture());
    }

    void finish(const Pointer& pointer) override
    {
        if (m_waitsForRelease)
            paintWithProgress(context(), tr("Paint"), strokesAlong(startOf(pointer), pointer.cell));
        m_lastCell = pointer.cell;
    }

    std::optional<Cell> m_lastCell;
    bool m_waitsForRelease = false;
};

/// The base of tools that change single cells along a drag, as wide as the brush.
class WideTool : public Tool {
public:
    using Tool::Tool;

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        if (pointer)
            overlay.outline(boundsOf(level().map, widened(pointer->cell)), {colors::kPlain, Qt::SolidLine, 1});
    }

protected:
    void paintTo(const Pointer& pointer, const QString& text, const std::function<void(LayerPainter&, Cell)>& change)
    {
        const auto strokes = [&](LayerPainter& painter) {
            for (const Cell middle : cellsOnLine(previous().cell, pointer.cell)) {
                for (const Cell cell : widened(middle))
                    change(painter, cell);
            }
        };
        context().paint(text, strokes, gesture());
    }
};

class Eraser final : public WideTool {
public:
    using WideTool::WideTool;

private:
    void extend(const Pointer& pointer) override
    {
        paintTo(pointer, tr("Erase"), [](LayerPainter& painter, Cell cell) { painter.put(cell, 0); });
    }
};

class Fill final : public StampTool {
public:
    using StampTool::StampTool;

private:
    void extend(const Pointer& /*pointer*/) override {}

    void finish(const Pointer& pointer) override
    {
        const auto fill = [put = pattern(pointer.cell), start = pointer.cell,
                           joinsTerrains = context().terrainPaint().has_value()](LayerPainter& painter,
                                                                                 const KeepGoing& keepGoing) {
            const Grid& cells = cellsOf(painter.level(), painter.layer());
            const std::int32_t outside = painter.layer() == kCollisionLayer ? kOutside : 0;
            const std::int32_t target = cells.at(start, outside);
            // To a terrain, the tiles of another are all of one kind.
            const auto other = joinsTerrains ? terrainOfTile(painter.level(), target) : std::nullopt;
            const CellSet region = connectedCells(painter.level().map.range(), start, [&](Cell cell) {
                return (other ? other->holds(cells.at(cell)) : cells.at(cell, outside) == target)
                       && painter.reaches(cell) && keepGoing(0);
            });
            region.forEach([&](Cell cell) {
                if (keepGoing(static_cast<double>(cell.row - region.bounds().first.row) / region.bounds().rows()))
                    put(painter, cell);
            });
        };
        paintWithProgress(context(), tr("Fill"), fill);
    }
};

class ShapeTool final : public StampTool {
public:
    enum class Form : std::uint8_t { Line, Rectangle, Ellipse };

    ShapeTool(const Environment& environment, Form form) : StampTool(environment), m_form(form) {}

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        Tool::paint(overlay, pointer);
        if (!dragging())
            return;
        const CellRange range = CellRange::spanning(pressed().cell, previous().cell);
        if (waitsForRelease(previous().cell))
            overlay.outline(boundsOf(level().map, range), {colors::kPlain, Qt::DashLine});
        overlay.label(previous().at, QString("%1 × %2").arg(range.cols()).arg(range.rows()), colors::kPlain, Side::Up,
                      16);
    }

private:
    [[nodiscard]] QString name() const
    {
        return m_form == Form::Line ? tr("Line") : m_form == Form::Rectangle ? tr("Rectangle") : tr("Ellipse");
    }

    [[nodiscard]] bool waitsForRelease(Cell end) const
    {
        return m_form == Form::Line
                   ? isLineTooLarge(pressed().cell, end)
                   : isTooLargeToPreview(CellRange::spanning(pressed().cell, end).clippedTo(level().map.range()));
    }

    [[nodiscard]] Strokes strokesTo(const Pointer& pointer) const
    {
        if (m_form == Form::Line)
            return strokesAlong(pressed().cell, pointer.cell);
        const CellRange range = CellRange::spanning(pressed().cell, pointer.cell);
        return [range, hollow = pointer.shift(), isEllipse = m_form == Form::Ellipse,
                put = pattern(range.first)](LayerPainter& painter, const KeepGoing&) {
            const auto inside = [&](Cell cell) { return isEllipse ? isInEllipse(range, cell) : range.contains(cell); };
            const auto onRim = [&](Cell cell) {
                return !inside(cell + Cell{1, 0}) || !inside(cell - Cell{1, 0}) || !inside(cell + Cell{0, 1})
                       || !inside(cell - Cell{0, 1});
            };
            for (const Cell cell : range.clippedTo(painter.level().map.range())) {
                if (inside(cell) && (!hollow || onRim(cell)))
                    put(painter, cell);
            }
        };
    }

    void extend(const Pointer& pointer) override
    {
        if (waitsForRelease(pointer.cell))
            revise(name(), [](Level&) {});
        else
            repaint(name(), inPlace(strokesTo(pointer)));
    }

    void finish(const Pointer& pointer) override
    {
        if (waitsForRelease(pointer.cell))
            paintWithProgress(context(), name(), strokesTo(pointer));
    }

    Form m_form;
};

class TerrainBrush final : public WideTool {
public:
    using WideTool::WideTool;

private:
    void extend(const Pointer& pointer) override
    {
        const Tileset* chosen = context().tileset();
        if (chosen && !chosen->terrains.empty() && !context().terrainPaint())
            context().chooseTerrain(context().terrain());
        const auto terrain = context().terrainPaint();
        if (!terrain)
            return emit context().notice(
                tr("The terrain brush needs an art layer, and a terrain from the Sheets panel."));
        paintTo(pointer, tr("Paint terrain"), [&, tile = *context().stamp().at({})](LayerPainter& painter, Cell cell) {
            if (terrain->holds(painter.at(cell)) == pressed().shift())
                painter.put(cell, pressed().shift() ? 0 : tile);
        });
    }
};

class RampTool final : public Tool {
public:
    using Tool::Tool;

private:
    void extend(const Pointer& pointer) override
    {
        const CellRange map = level().map.range();
        const auto onMap = [&](Cell cell) {
            return Cell{std::clamp(cell.col, 0, map.last.col), std::clamp(cell.row, 0, map.last.row)};
        };
        if (!map.empty())
            repaint(tr("Ramp"), [&](LayerPainter& painter) {
                paintRamp(painter, onMap(pressed().cell), onMap(pointer.cell), pointer.shift());
            });
    }
};

class Picker final : public Tool {
public:
    using Tool::Tool;

private:
    void extend(const Pointer& pointer) override { captureStamp(context(), {pointer.cell, pointer.cell}); }
};

} // namespace

void captureStamp(EditContext& context, const CellRange& range)
{
    const Level& level = context.level();
    const auto capture = [layer = cellsOf(level, context.layer()), map = level.map.range(), range,
                          art = context.onArtLayer()](const KeepGoing&) {
        return Stamp::capture(layer, {map, range}, art);
    };
    const auto captured =
        outcomeOf(capture, range.first == range.last ? WaitFor(waitInPlace) : asLongWork(Tool::tr("Capturing…")));
    if (!captured || captured->empty())
        return;
    const Stamp& stamp = *captured;
    if (const auto value = stamp.size() == Cell{1, 1} ? stamp.at({}) : std::nullopt) {
        const int number = ArtCell::unpack(*value).number;
        if (!stamp.art)
            context.chooseTile(*value);
        else if (const Tileset* tileset = level.tilesetOf(number))
            context.chooseSheetTiles(
                {static_cast<int>(tileset - level.tilesets->data()), {number - tileset->firstNumber}});
    }
    context.setStamp(stamp);
}

std::vector<ToolType> paintingTools()
{
    using Form = ShapeTool::Form;
    return {
        {"brush", Tool::tr("Brush"), "B",
         Tool::tr("Drag to paint. Shift+click draws a line. Right-drag captures a stamp."), ToolType::of<Brush>()},
        {"eraser", Tool::tr("Eraser"), "E", Tool::tr("Drag to erase."), ToolType::of<Eraser>()},
        {"fill", Tool::tr("Fill"), "F", Tool::tr("Click to fill connected cells of one kind."), ToolType::of<Fill>()},
        {"line", Tool::tr("Line"), "L", Tool::tr("Drag a line."), ToolType::of<ShapeTool>(Form::Line)},
        {"rectangle", Tool::tr("Rectangle"), "P", Tool::tr("Drag a rectangle. Shift leaves it hollow."),
         ToolType::of<ShapeTool>(Form::Rectangle)},
        {"ellipse", Tool::tr("Ellipse"), "Shift+P", Tool::tr("Drag an ellipse. Shift leaves it hollow."),
         ToolType::of<ShapeTool>(Form::Ellipse)},
        {"terrain", Tool::tr("Terrain"), "T",
         Tool::tr("Drag to paint ground that finds its own edges. Shift removes it."), ToolType::of<TerrainBrush>()},
        {"ramp", Tool::tr("Ramp"), "A",
         Tool::tr("Drag from the foot of a ramp to its top. Shift hangs it from the ceiling."),
         ToolType::of<RampTool>()},
        {"picker", Tool::tr("Picker"), "I", Tool::tr("Click a cell to paint with its tile."), ToolType::of<Picker>()},
    };
}

} // namespace tilestep
