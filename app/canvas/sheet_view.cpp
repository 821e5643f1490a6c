#include "sheet_view.h"

#include "render/tile_symbols.h"

#include <QKeyEvent>

namespace tilestep {

SheetView::SheetView(const Workbench& bench, QWidget* parent) : MapView(parent), m_bench(bench)
{
    setAccessibleName(tr("Tile sheet"));
    setAccessibleDescription(tr("The wheel scrolls, with Shift sideways, and with Ctrl it zooms."));
    connect(&bench.context, &EditContext::changed, this,
            [this] { std::exchange(m_shownBounds, contentBounds()) == contentBounds() ? update() : showFromCorner(); });
    connect(this, &MapView::viewportChanged, this, &SheetView::keepSheetInView);
    connect(&bench.images, &ImageStore::changed, this, qOverload<>(&QWidget::update));
    connect(&bench.settings, &EditorSettings::changed, this, qOverload<>(&QWidget::update));
}

void SheetView::showFromCorner()
{
    constexpr double kLeastTile = 24;
    constexpr double kLargestTile = 64;
    const TileMap sheet = layout();
    const double side = std::max(sheet.tileWidth(), sheet.tileHeight());
    const Vec2 size = sheet.bounds().size();
    const double fitting = std::min(width() / std::max(size.x, 1.0), height() / std::max(size.y, 1.0));
    m_ownZoom = std::clamp(fitting, kLeastTile / side, kLargestTile / side);
    setViewport({.zoom = m_ownZoom, .size = this->size()}, false);
}

void SheetView::keepSheetInView()
{
    Viewport view = viewport();
    const Vec2 beyond = contentBounds().size() - view.visible().size();
    for (const Axis axis : kAxes)
        view.origin[axis] = std::clamp(view.origin[axis], 0.0, std::max(beyond[axis], 0.0));
    if (!isFitted() && view.origin != viewport().origin)
        setViewport(view, false);
}

void SheetView::resizeEvent(QResizeEvent* event)
{
    if (m_ownZoom == 0 || (viewport().zoom == m_ownZoom && viewport().origin == Vec2{}))
        return showFromCorner();
    isFitted() ? MapView::resizeEvent(event) : setViewport({viewport().origin, viewport().zoom, size()}, false);
}

void SheetView::paintScrollMarks(QPainter& painter) const
{
    const Box all = contentBounds();
    const Box seen = intersection(viewport().visible(), all);
    const QColor color = faded(palette().color(QPalette::Highlight), 0.9);
    if (seen.w < all.w - 1)
        painter.fillRect(QRectF(width() * seen.x / all.w, height() - 4, width() * seen.w / all.w, 4), color);
    if (seen.h < all.h - 1)
        painter.fillRect(QRectF(width() - 4, height() * seen.y / all.h, 4, height() * seen.h / all.h), color);
}

TileMap SheetView::layout() const
{
    const Tileset* tileset = m_bench.context.tileset();
    if (!tileset)
        return {};
    const int rows = (tileset->tileCount + tileset->columns - 1) / tileset->columns;
    return {Grid(std::min(tileset->columns, limits::kCellsPerSide), std::min(rows, limits::kCellsPerSide)),
            tileset->tileWidth, tileset->tileHeight};
}

Box SheetView::contentBounds() const
{
    return layout().bounds();
}

Box SheetView::boundsOfTile(int index) const
{
    const Tileset& tileset = *m_bench.context.tileset();
    const Cell cell{index % tileset.columns, index / tileset.columns};
    const Vec2 size = Pixel{tileset.tileWidth, tileset.tileHeight}.corner();
    return {cell.col * size.x, cell.row * size.y, size.x, size.y};
}

void SheetView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().outside);
    const Tileset* tileset = m_bench.context.tileset();
    if (!tileset)
        return;

    const TileMap sheet = layout();
    const bool showsCollision = m_bench.settings.values().look.map != MapLook::Art;
    painter.fillRect(viewport().clipped(sheet.bounds()), theme().paper);
    for (const Cell cell : viewport().cellSize(sheet) >= 1 ? viewport().visibleCells(sheet) : CellRange{}) {
        const int index = cell.row * tileset->columns + cell.col;
        if (index >= tileset->tileCount)
            break;
        const QRectF place = viewport().snapped(sheet.boundsOf(cell));
        // The tiles of a collection differ in size, and their numbers have gaps.
        const QImage picture = m_bench.images.tile(*tileset, index);
        if (!tileset->image.empty())
            painter.drawImage(place, picture);
        else if (tileset->tile(index))
            painter.drawImage({place.topLeft(), QSizeF(picture.size()).scaled(place.size(), Qt::KeepAspectRatio)},
                              picture);
        if (const SheetTile* tile = tileset->tile(index); tile && tile->collision && showsCollision)
            paintTile(painter, place, m_bench.level().map, *tile->collision, true);
    }
    OverlayPainter overlay(painter, viewport());
    for (const int index : m_bench.context.sheet().indices) {
        overlay.fill(boundsOfTile(index), faded(colors::kBox, 0.3));
        overlay.outline(boundsOfTile(index), {colors::kBox, Qt::SolidLine, hasFocus() ? 1.5 : 1});
    }
    paintScrollMarks(painter);
}

void SheetView::selectTo(Cell cell)
{
    const Tileset* tileset = m_bench.context.tileset();
    const CellRange all = layout().range();
    if (!tileset || all.empty())
        return;
    m_head = {std::clamp(cell.col, 0, all.last.col), std::clamp(cell.row, 0, all.last.row)};
    std::set<int> indices = m_kept;
    for (const Cell chosen : CellRange::spanning(m_anchor, m_head).clippedTo(all)) {
        const int index = chosen.row * tileset->columns + chosen.col;
        if (index < tileset->tileCount && !indices.insert(index).second)
            indices.erase(index);
    }
    m_bench.context.chooseSheetTiles({m_bench.context.sheet().tileset, {indices.begin(), indices.end()}});
}

void SheetView::mousePressEvent(QMouseEvent* event)
{
    MapView::mousePressEvent(event);
    if (event->button() != Qt::LeftButton)
        return;
    const std::vector<int>& selected = m_bench.context.sheet().indices;
    m_kept =
        event->modifiers().testFlag(Qt::ControlModifier) ? std::set(selected.begin(), selected.end()) : std::set<int>();
    const Cell cell = layout().cellAt(viewport().toMap(event->position()));
    if (!event->modifiers().testFlag(Qt::ShiftModifier))
        m_anchor = cell;
    selectTo(cell);
}

void SheetView::mouseMoveEvent(QMouseEvent* event)
{
    MapView::mouseMoveEvent(event);
    if (!event->buttons().testFlag(Qt::LeftButton))
        return;
    if (const Cell cell = layout().cellAt(viewport().toMap(event->position())); cell != m_head)
        selectTo(cell);
}

void SheetView::keyPressEvent(QKeyEvent* event)
{
    const auto step = stepOfArrowKey(*event);
    if (!step)
        return MapView::keyPressEvent(event);
    m_kept.clear();
    const Cell next = layout().range().contains(m_head + *step) ? m_head + *step : m_head;
    if (!event->modifiers().testFlag(Qt::ShiftModifier))
        m_anchor = next;
    selectTo(next);
    if (const Vec2 middle = layout().boundsOf(next).centre(); !viewport().visible().contains(middle))
        centreOn(middle);
}

} // namespace tilestep

#include "moc_sheet_view.cpp"
