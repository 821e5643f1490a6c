#include "map_view.h"

#include <QMouseEvent>
#include <QPainter>

namespace tilestep {

std::optional<Cell> stepOfArrowKey(const QKeyEvent& event)
{
    switch (event.key()) {
    case Qt::Key_Left: return Cell{-1, 0};
    case Qt::Key_Right: return Cell{1, 0};
    case Qt::Key_Up: return Cell{0, -1};
    case Qt::Key_Down: return Cell{0, 1};
    default: return std::nullopt;
    }
}

MapView::MapView(QWidget* parent) : QWidget(parent)
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void MapView::setViewport(const Viewport& view, bool fitted)
{
    m_view = view;
    m_fitted = fitted;
    update();
    emit viewportChanged();
}

Viewport MapView::fittedViewport() const
{
    Viewport view{.size = size()};
    view.fit(contentBounds(), 6);
    return view;
}

void MapView::fit()
{
    setViewport(fittedViewport(), true);
}

void MapView::centreOn(Vec2 point)
{
    Viewport view = m_view;
    view.centreOn(point);
    setViewport(view, false);
}

void MapView::setZoom(double zoom, std::optional<QPointF> anchor)
{
    const QPointF fixed = anchor.value_or(m_view.rect().center());
    // Whatever the content's size, the view can take in twice that, and be filled by it.
    constexpr double kLeastZoom = 1e-5;
    constexpr double kMostZoom = 512;
    const double fitting = fittedViewport().zoom;
    Viewport view = m_view;
    view.zoom = std::clamp(zoom, std::min(kLeastZoom, fitting / 2), std::max(kMostZoom, fitting));
    view.origin = view.origin + m_view.toMap(fixed) - view.toMap(fixed);
    setViewport(view, false);
}

void MapView::zoomBy(double steps, std::optional<QPointF> anchor)
{
    // Whole steps land on powers of two and halfway between them; a touchpad's fractions zoom smoothly.
    const double level = 2 * std::log2(m_view.zoom) + steps;
    setZoom(std::exp2((steps == std::trunc(steps) ? std::round(level) : level) / 2), anchor);
}

bool MapView::startsPanning(const QMouseEvent& event) const
{
    return event.button() == Qt::MiddleButton;
}

void MapView::mousePressEvent(QMouseEvent* event)
{
    if (!startsPanning(*event))
        return;
    m_panAnchor = m_view.toMap(event->position());
    setCursor(Qt::ClosedHandCursor);
}

void MapView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_panAnchor)
        centreOn(m_view.visible().centre() + *m_panAnchor - m_view.toMap(event->position()));
}

void MapView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    m_panAnchor.reset();
    unsetCursor();
}

void MapView::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / int{QWheelEvent::DefaultDeltasPerStep};
    if (event->modifiers().testFlag(Qt::ControlModifier))
        return zoomBy(notches.y(), event->position());
    const QPointF scroll = (event->modifiers().testFlag(Qt::ShiftModifier) ? notches.transposed() : notches) * 48;
    centreOn(m_view.toMap(m_view.rect().center() - scroll));
}

void MapView::resizeEvent(QResizeEvent* /*event*/)
{
    if (m_fitted)
        return fit();
    const Vec2 centre = m_view.visible().centre();
    m_view.size = size();
    centreOn(centre);
}

void MapView::paintCaption(QPainter& painter, const QString& text) const
{
    const QString shown = fontMetrics().elidedText(text, Qt::ElideRight, width() - 16);
    const QRect strip(0, 0, fontMetrics().horizontalAdvance(shown) + 14, fontMetrics().height() + 6);
    painter.setFont(font());
    painter.fillRect(strip, hasFocus() ? palette().color(QPalette::Highlight) : faded(colors::kRim, 0.75));
    painter.setPen(hasFocus() ? palette().color(QPalette::HighlightedText) : colors::kPlain);
    painter.drawText(strip, Qt::AlignCenter, shown);
    if (hasFocus()) {
        painter.setPen(QPen(palette().color(QPalette::Highlight), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect().adjusted(1, 1, -1, -1));
    }
}

} // namespace tilestep

#include "moc_map_view.cpp"
