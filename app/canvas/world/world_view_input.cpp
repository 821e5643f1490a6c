#include "world_view.h"

#include <QKeyEvent>

// What the mouse and the keys do in the world view.

namespace tilestep {
namespace {

Qt::CursorShape cursorOfRoomGrip(Contacts sides)
{
    if (sides.hasAlong(Axis::X) && sides.hasAlong(Axis::Y))
        return sides.has(Side::Left) == sides.has(Side::Up) ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
    if (sides.empty())
        return Qt::ArrowCursor;
    return sides.hasAlong(Axis::X) ? Qt::SizeHorCursor : Qt::SizeVerCursor;
}

} // namespace

bool WorldView::startsPanning(const QMouseEvent& event) const
{
    return MapView::startsPanning(event) || m_spaceHeld;
}

std::optional<SurveyMark> WorldView::markAt(QPointF point) const
{
    const auto& survey = m_bench.session.survey.result();
    std::optional<SurveyMark> found;
    for (const SurveyMark& mark : survey ? surveyMarksOf(layoutOfRooms(), *survey) : std::vector<SurveyMark>()) {
        if (fromQt(mark.at - point).length() <= SurveyMark::kRadius)
            found = mark;
    }
    return found;
}

void WorldView::mousePressEvent(QMouseEvent* event)
{
    m_zooming.stop();
    m_drag.reset();
    update();
    MapView::mousePressEvent(event);
    if (isPanning())
        return;
    if (event->button() == Qt::LeftButton) {
        m_drag.emplace(m_bench.document(), selection(), layoutOfRooms(), event->position(), event->modifiers());
    } else if (const auto room = layoutOfRooms().roomAt(event->position()); room && !selection().has(*room)) {
        selection().select({*room}); // for the menu that follows
    }
}

void WorldView::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer.reset();
    if (isPanning())
        return MapView::mouseMoveEvent(event);
    if (m_drag) {
        m_drag->moveTo(layoutOfRooms(), event->position(), event->modifiers());
    } else {
        m_pointer = event->position();
        if (!m_spaceHeld)
            setCursor(markAt(*m_pointer)
                          ? Qt::PointingHandCursor
                          : cursorOfRoomGrip(RoomDrag::gripAt(selection(), layoutOfRooms(), *m_pointer)));
    }
    update();
}

void WorldView::mouseReleaseEvent(QMouseEvent* event)
{
    MapView::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton || !m_drag)
        return;
    RoomDrag drag = *m_drag;
    m_drag.reset();
    update();
    WorldSurvey& survey = m_bench.session.survey;
    if (const auto mark = drag.hasMoved() ? std::nullopt : markAt(event->position()))
        mark->isSoftlock ? survey.showSoftlock(mark->index) : survey.showWayToKey(mark->index);
    else
        drag.finish(layoutOfRooms());
}

void WorldView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || m_spaceHeld || event->modifiers() != Qt::NoModifier)
        return mousePressEvent(event);
    m_drag.reset();
    if (const auto room = layoutOfRooms().roomAt(event->position())) {
        selection().select({*room});
        editSelected();
    }
}

void WorldView::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    constexpr int kNotch = QWheelEvent::DefaultDeltasPerStep;
    const bool zooms = event->modifiers().testFlag(Qt::ControlModifier);
    if (const WorldLayout layout = layoutOfRooms(); !zooms && layout.shelf().contains(event->position())) {
        const double most = layout.mostShelfScroll();
        m_shelfScroll = std::clamp(std::min(m_shelfScroll, most) - (turn.x() + turn.y()) / 2.0, 0.0, most);
        return update();
    }
    const double from =
        m_zooming.state() == QAbstractAnimation::Running ? m_zooming.endValue().toDouble() : viewport().zoom;
    m_zooming.stop();
    // A touchpad's fractions are smooth as they are.
    if (!zooms || turn.y() == 0 || turn.y() % kNotch != 0)
        return MapView::wheelEvent(event);
    m_zoomAnchor = event->position();
    m_zooming.setStartValue(viewport().zoom);
    m_zooming.setEndValue(from * std::exp2(turn.y() / (2.0 * kNotch)));
    m_zooming.start();
}

void WorldView::nudge(Cell step, const QKeyEvent& event)
{
    const RoomList rooms = selection().rooms();
    if (rooms.empty() || event.modifiers().testFlag(Qt::AltModifier))
        return selection().selectToward(step.col != 0 ? leadingSide(Axis::X, step.col)
                                                      : leadingSide(Axis::Y, step.row));

    if (!event.isAutoRepeat())
        m_nudging = m_bench.document().newGesture();
    const Vec2 unit = event.modifiers().testFlag(Qt::ControlModifier) ? Vec2{1, 1}
                      : event.modifiers().testFlag(Qt::ShiftModifier) ? sizeOfRoom(project(), rooms.front())
                                                                      : project()[rooms.front()].level.map.tileSize();
    selection().move({step.col * unit.x, step.row * unit.y}, m_nudging);
    if (layoutOfRooms().seenPartOf(rooms.back()).isEmpty())
        bringSelectionIntoSight();
}

void WorldView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        m_drag ? m_drag.reset() : selection().select({});
        update();
    } else if (m_drag) {
        event->accept();
    } else if (const auto step = stepOfArrowKey(*event)) {
        nudge(*step, *event);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        editSelected();
    } else if (event->key() == Qt::Key_PageUp || event->key() == Qt::Key_PageDown) {
        selection().stepLayer(event->key() == Qt::Key_PageUp ? 1 : -1);
    } else if (event->key() == Qt::Key_Space) {
        m_spaceHeld = true;
        setCursor(Qt::OpenHandCursor);
    } else {
        MapView::keyPressEvent(event);
    }
}

void WorldView::keyReleaseEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        m_spaceHeld = false;
        unsetCursor();
    }
}

void WorldView::leaveEvent(QEvent* /*event*/)
{
    m_pointer.reset();
    update();
}

void WorldView::focusOutEvent(QFocusEvent* event)
{
    m_spaceHeld = false;
    m_drag.reset();
    unsetCursor();
    MapView::focusOutEvent(event);
}

} // namespace tilestep
