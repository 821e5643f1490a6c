#include "overlay_painter.h"

#include <QPainterPath>

namespace tilestep {

OverlayPainter::OverlayPainter(QPainter& painter, const Viewport& view) : m_painter(painter), m_view(view)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
}

OverlayPainter::~OverlayPainter()
{
    for (const Label& shown : m_labels) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(faded(colors::kRim, 0.85));
        m_painter.drawRoundedRect(shown.pill, 4, 4);
        m_painter.setPen(shown.color);
        m_painter.drawText(shown.pill, Qt::AlignCenter, shown.text);
    }
    m_painter.restore();
}

template <typename Draw>
void OverlayPainter::stroke(const Pen& pen, Draw draw)
{
    m_painter.setBrush(Qt::NoBrush);
    m_painter.setPen(QPen(faded(colors::kRim, 0.7 * pen.color.alphaF()), pen.width + 2, Qt::SolidLine, Qt::SquareCap,
                          Qt::RoundJoin));
    draw();
    m_painter.setPen(QPen(pen.color, pen.width, pen.style, Qt::FlatCap, Qt::MiterJoin));
    draw();
}

void OverlayPainter::outline(const Box& box, const Pen& pen)
{
    stroke(pen, [&] { m_painter.drawRect(m_view.clipped(box)); });
}

void OverlayPainter::fill(const Box& box, const QBrush& brush)
{
    m_painter.fillRect(m_view.clipped(box), brush);
}

void OverlayPainter::line(Vec2 from, Vec2 to, const Pen& pen)
{
    path(std::array{from, to}, {}, pen);
}

void OverlayPainter::arrow(Vec2 from, Vec2 to, const Pen& pen)
{
    constexpr double kHead = 8;
    const QLineF shaft(m_view.toScreen(from), m_view.toScreen(to));
    if (shaft.length() < kHead / 2)
        return;
    line(from, to, pen);
    const QPointF back = (shaft.p1() - shaft.p2()) / shaft.length() * kHead;
    const QPointF aside(back.y() / 2, -back.x() / 2);
    polygon(QList{shaft.p2(), shaft.p2() + back + aside, shaft.p2() + back - aside}, pen.color);
}

void OverlayPainter::cross(const Box& box, const Pen& pen)
{
    line(box.position(), {box.right(), box.bottom()}, pen);
    line({box.right(), box.y}, {box.x, box.bottom()}, pen);
}

void OverlayPainter::path(std::span<const Vec2> points, Vec2 offset, const Pen& pen, double longestStep)
{
    const Box near = m_view.visible().grown(8 / m_view.zoom);
    QPainterPath drawn;
    for (std::size_t start = 0, end = 1; end < points.size(); ++end) {
        const Vec2 from = points[start] + offset;
        const Vec2 step = points[end] - points[start];
        if (step.length() * m_view.zoom < 1 && end + 1 < points.size())
            continue;
        start = end;

        // Only the part of the step that is in sight, as shares of its length.
        double first = 0;
        double last = step.length() <= longestStep ? 1 : -1;
        for (const Axis axis : kAxes) {
            if (step[axis] != 0) {
                const auto [enters, leaves] = std::minmax(
                    {(near.low(axis) - from[axis]) / step[axis], (near.high(axis) - from[axis]) / step[axis]});
                first = std::max(first, enters);
                last = std::min(last, leaves);
            } else if (from[axis] < near.low(axis) || from[axis] > near.high(axis)) {
                last = -1;
            }
        }
        if (first > last)
            continue;
        if (const QPointF begin = m_view.toScreen(from + step * first);
            drawn.elementCount() == 0 || begin != drawn.currentPosition())
            drawn.moveTo(begin);
        drawn.lineTo(m_view.toScreen(from + step * last));
    }
    stroke(pen, [&] { m_painter.drawPath(drawn); });
}

void OverlayPainter::dot(Vec2 centre, QColor color, bool filled, double radius)
{
    m_painter.setPen(QPen(filled ? colors::kRim : color, 1.5));
    m_painter.setBrush(filled ? color : colors::kRim);
    m_painter.drawEllipse(m_view.toScreen(centre), radius, radius);
}

void OverlayPainter::handle(Vec2 centre, QColor color)
{
    polygon(QRectF(m_view.toScreen(centre) - QPointF(3, 3), QSizeF(6, 6)), color);
}

void OverlayPainter::polygon(const QPolygonF& onScreen, QColor color)
{
    m_painter.setPen(QPen(colors::kRim, 1));
    m_painter.setBrush(color);
    m_painter.drawPolygon(onScreen);
}

void OverlayPainter::label(Vec2 anchor, const QString& text, QColor color, Side side, double gap)
{
    constexpr std::size_t kMostLabels = 200;
    if (!m_view.visible().grown(8 / m_view.zoom).contains(anchor) || m_labels.size() >= kMostLabels)
        return;
    const QFontMetricsF metrics(m_painter.font());
    const QString shown = metrics.elidedText(text.simplified(), Qt::ElideRight, 260);
    const QSizeF size(metrics.horizontalAdvance(shown) + 8, metrics.height() + 1);
    const Vec2 away = Vec2::along(axisOf(side), signOf(side));

    QRectF pill({}, size);
    pill.moveCenter(m_view.toScreen(anchor)
                    + QPointF(away.x * (size.width() / 2 + gap), away.y * (size.height() / 2 + gap)));
    pill.moveTo(std::max(0.0, std::min(pill.x(), m_view.size.width() - size.width())),
                std::max(0.0, std::min(pill.y(), m_view.size.height() - size.height())));
    if (std::ranges::any_of(m_labels, [&](const Label& other) { return other.pill == pill && other.text == shown; }))
        return;
    for (int tries = 0;
         tries < 4 && std::ranges::any_of(m_labels, [&](const Label& other) { return other.pill.intersects(pill); });
         ++tries)
        pill.translate(0, (side == Side::Down ? 1 : -1) * (size.height() + 1));
    m_labels.push_back({pill, shown, color});
}

} // namespace tilestep
