#include "tile_shapes_editor.h"

#include "render/canvas_overlays.h"
#include "render/shape_painter.h"

#include <QMouseEvent>

namespace tilestep {

TileShapesEditor::TileShapesEditor(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Tile shapes"));
    setToolTip(tr("Drag a shape, a point, or the middle of a side. Right-click removes a point."));
    setFixedHeight(160);
}

void TileShapesEditor::setShapes(std::vector<CollisionShape> shapes, Vec2 tileSize, const QImage& art)
{
    m_shapes = std::move(shapes);
    m_cell = Box::between({}, tileSize);
    if (!m_grip)
        m_room = reachOfShapes(m_shapes, tileSize);
    m_art = art;
    update();
}

void TileShapesEditor::choose(int index)
{
    m_chosen = index;
    update();
    emit choiceChanged();
}

Viewport TileShapesEditor::view() const
{
    Viewport fitted{.size = size()};
    fitted.fit(m_room, 8);
    return fitted;
}

void TileShapesEditor::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QRectF area = view().toScreen(m_cell);
    painter.fillRect(area, Theme::of(palette()).paper);
    painter.drawImage(area, m_art);
    paintTileShapes(painter, area, m_shapes, m_cell.size(), {.overArt = true});
    if (chosen() < 0)
        return;
    OverlayPainter overlay(painter, view());
    paintShapeOutline(overlay, m_shapes[chosen()], {colors::kPlain, Qt::SolidLine, 1});
    paintShapeHandles(overlay, m_shapes, chosen());
}

void TileShapesEditor::mousePressEvent(QMouseEvent* event)
{
    m_pressed = view().toMap(event->position());
    m_shapesAtPress = m_shapes;
    const auto grip = chosen() < 0 ? std::nullopt : gripAt(m_shapes, std::array{chosen()}, m_pressed, 6 / view().zoom);
    m_grip = event->button() == Qt::LeftButton ? grip : std::nullopt;
    if (m_grip) {
        choose(m_grip->shape);
    } else if (grip && grip->part == ShapeGrip::Part::Point && event->button() == Qt::RightButton) {
        removePoint(m_shapesAtPress, *grip);
        emit edited(m_shapesAtPress);
    }
}

void TileShapesEditor::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_grip)
        return;
    const auto whole = [](Vec2 point) { return Vec2{std::round(point.x) + 0.0, std::round(point.y) + 0.0}; };
    const Vec2 place = view().toMap(event->position());
    std::vector<CollisionShape> shapes = m_shapesAtPress;
    if (m_grip->part == ShapeGrip::Part::Body) {
        moveShape(shapes[m_grip->shape], whole(place - m_pressed));
        holdShapeWithin(shapes[m_grip->shape], m_room);
    } else {
        dragHandle(shapes, *m_grip,
                   {std::clamp(whole(place).x, m_room.x, m_room.right()),
                    std::clamp(whole(place).y, m_room.y, m_room.bottom())},
                   event->modifiers().testFlag(Qt::ShiftModifier));
    }
    emit edited(shapes);
}

void TileShapesEditor::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    m_grip.reset();
    emit dragEnded();
}

} // namespace tilestep

#include "moc_tile_shapes_editor.cpp"
