#include "shape_editor.h"

#include "canvas/map_view.h"
#include "document/cell_set.h"
#include "render/overlay_painter.h"
#include "render/tile_symbols.h"

#include <QMouseEvent>

namespace tilestep {

ShapeEditor::ShapeEditor(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Shape editor"));
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(144);
}

void ShapeEditor::setShape(const Shape& shape, QSize size, const QImage& art)
{
    m_shape = shape;
    m_size = size;
    m_art = art;
    update();
}

QRectF ShapeEditor::area() const
{
    QRectF fitted({}, QSizeF(m_size).scaled(size() - QSize(16, 16), Qt::KeepAspectRatio));
    fitted.moveCenter(QRectF(rect()).center());
    return fitted;
}

Vec2 ShapeEditor::pixelAt(QPointF position) const
{
    const QPointF inside = (position - area().topLeft()) * m_size.width() / area().width();
    return {inside.x(), inside.y()};
}

void ShapeEditor::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Theme theme = Theme::of(palette());
    const Viewport view{pixelAt({}), area().width() / m_size.width(), size()};
    const Vec2 pixels = Pixel{m_size.width(), m_size.height()}.corner();
    painter.fillRect(area(), theme.paper);
    painter.drawImage(area(), m_art);
    paintShape(painter, area(), m_shape, pixels, colors::kBox.darker(130), !m_art.isNull());
    for (const Axis axis : kAxes) {
        for (int line = 0; line <= pixels[axis] && view.zoom >= 4; ++line)
            painter.fillRect(
                view.snapped(Box::between(Vec2::along(axis, line),
                                          Vec2::along(axis, line) + Vec2::along(across(axis), pixels[across(axis)])))
                    .adjusted(0, 0, 1, 1),
                QColor(128, 128, 128, 60));
    }

    OverlayPainter overlay(painter, view);
    if (m_shape.type == Shape::Type::Slope) {
        const auto top = [&](double height) { return (m_shape.ceiling ? height : 1 - height) * pixels.y; };
        overlay.line({0, top(m_shape.left)}, {pixels.x, top(m_shape.right)}, {colors::kGood, Qt::SolidLine, 2});
        overlay.dot({0, top(m_shape.left)}, colors::kGood, true, 6);
        overlay.dot({pixels.x, top(m_shape.right)}, colors::kGood, true, 6);
    } else if (m_shape.type == Shape::Type::Mask && hasFocus()) {
        overlay.outline(Box{0, 0, 1, 1}.at(Pixel{m_cursor.col, m_cursor.row}.corner()),
                        {colors::kSweep, Qt::SolidLine, 1});
    }
}

void ShapeEditor::mousePressEvent(QMouseEvent* event)
{
    const Pixel pixel = Pixel::containing(pixelAt(event->position()));
    m_holdsLeft = pixel.x < m_size.width() / 2;
    m_cursor = {pixel.x, pixel.y};
    m_draws = event->button() == Qt::LeftButton && !m_shape.mask.at(pixel.x, pixel.y);
    mouseMoveEvent(event);
}

void ShapeEditor::mouseMoveEvent(QMouseEvent* event)
{
    const Vec2 point = pixelAt(event->position());
    if (m_shape.type == Shape::Type::Mask) {
        drawTo({floorToInt(point.x), floorToInt(point.y)});
    } else if (m_shape.type == Shape::Type::Slope) {
        const double fromTop = std::clamp(std::round(point.y), 0.0, m_size.height() + 0.0);
        Shape shape = m_shape;
        (m_holdsLeft ? shape.left : shape.right) =
            (shape.ceiling ? fromTop : m_size.height() - fromTop) / m_size.height();
        emit edited(shape);
    }
}

void ShapeEditor::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    emit dragEnded();
}

void ShapeEditor::drawTo(Cell pixel)
{
    const std::vector<Cell> line = cellsOnLine(std::exchange(m_cursor, pixel), pixel);
    const std::set<Cell> stroke(line.begin(), line.end());
    Shape shape = m_shape;
    shape.mask = Mask(m_size.width(), m_size.height(), [&](int x, int y) {
        return stroke.contains({x, y}) ? m_draws : m_shape.mask.at(x, y);
    });
    emit edited(shape);
}

void ShapeEditor::keyPressEvent(QKeyEvent* event)
{
    if (const auto step = stepOfArrowKey(*event)) {
        m_cursor = {std::clamp(m_cursor.col + step->col, 0, m_size.width() - 1),
                    std::clamp(m_cursor.row + step->row, 0, m_size.height() - 1)};
        update();
    } else if (event->key() == Qt::Key_Space && m_shape.type == Shape::Type::Mask) {
        m_draws = !m_shape.mask.at(m_cursor.col, m_cursor.row);
        drawTo(m_cursor);
        emit dragEnded();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace tilestep

#include "moc_shape_editor.cpp"
