#include "room_drag.h"

#include "tools/long_work.h"

#include <QApplication>

namespace tilestep {
namespace {

/// In pixels of the surface.
constexpr double kRoomGripReach = 5;
constexpr double kRoomSnapReach = 9;
constexpr double kFreePlaceReach = 44;

} // namespace

RoomDrag::RoomDrag(Document& document, RoomSelection& selection, const WorldLayout& layout, QPointF at,
                   Qt::KeyboardModifiers modifiers)
    : m_document(document), m_selection(selection), m_pressed(at), m_from(layout.view().toMap(at)), m_to(m_from),
      m_adds(modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)), m_sides(gripAt(selection, layout, at)),
      m_room(m_sides.empty() ? layout.roomAt(at) : grippedRoom(selection, layout))
{
    if (m_room && !m_adds && !selection.has(*m_room))
        selection.select({*m_room});
}

std::optional<int> RoomDrag::grippedRoom(const RoomSelection& selection, const WorldLayout& layout)
{
    const RoomList rooms = selection.rooms();
    if (rooms.size() != 1 || !layout.project()[rooms.front()].bounds() || layout.isFaint(rooms.front()))
        return std::nullopt;
    const QRectF& rect = layout.rectOf(rooms.front());
    return std::min(rect.width(), rect.height()) >= 5 * kRoomGripReach ? std::optional(rooms.front()) : std::nullopt;
}

Contacts RoomDrag::gripAt(const RoomSelection& selection, const WorldLayout& layout, QPointF at)
{
    Contacts sides;
    if (const auto room = layout.shelf().contains(at) ? std::nullopt : grippedRoom(selection, layout)) {
        const Box box = fromQt(layout.rectOf(*room));
        for (const Side side : kSides)
            sides.set(side, box.grown(kRoomGripReach).contains(fromQt(at))
                                && std::abs(fromQt(at)[axisOf(side)] - box.edge(side)) <= kRoomGripReach);
    }
    return sides;
}

std::optional<FreePlace> RoomDrag::offeredPlace(const WorldLayout& layout, QPointF at)
{
    if (layout.shelf().contains(at))
        return std::nullopt;
    return freePlaceAt(layout.project(), layout.layer(), layout.view().toMap(at), kFreePlaceReach / layout.view().zoom);
}

void RoomDrag::moveTo(const WorldLayout& layout, QPointF at, Qt::KeyboardModifiers modifiers)
{
    if (!m_hasMoved && (at - m_pressed).manhattanLength() < QApplication::startDragDistance() / 2.0)
        return;
    if (!std::exchange(m_hasMoved, true) && m_room) {
        if (!m_selection.has(*m_room))
            m_selection.toggle(*m_room);
        m_moving = m_selection.rooms();
    }
    m_to = limits::clamped(layout.view().toMap(at));
    m_isOverShelf = layout.shelf().contains(at);

    const bool snaps = !modifiers.testFlag(Qt::ControlModifier);
    if (!m_sides.empty())
        m_range = draggedRange(*m_document.project(), *m_room, m_sides, m_to - m_from,
                               snaps ? kRoomSnapReach / layout.view().zoom : 0);
    else if (m_room)
        previewMove(layout, snaps);
}

void RoomDrag::previewMove(const WorldLayout& layout, bool snaps)
{
    Project moved = *m_document.project();
    const auto area = areaOfRoom(moved, *m_room);
    const Vec2 size = sizeOfRoom(moved, *m_room);
    const Box wanted = area ? area->moved(m_to - m_from) : Box::between(m_to - size / 2, m_to + size / 2);
    const Vec2 place = snaps
                           ? snappedPlace(moved, m_moving, layout.layer(), wanted, kRoomSnapReach / layout.view().zoom)
                           : Vec2{std::round(wanted.x), std::round(wanted.y)};
    if (m_isOverShelf) {
        for (const int room : m_moving)
            moved.rooms[room].edit().at.reset();
    } else if (area) {
        moveRooms(moved, m_moving, place - area->position());
    } else {
        Room& placed = moved.rooms[*m_room].edit();
        placed.at = limits::clamped(place);
        placed.layer = layout.layer();
    }
    m_preview = std::move(moved);
}

QRectF RoomDrag::band(const Viewport& view) const
{
    return QRectF(view.toScreen(m_from), view.toScreen(m_to)).normalized();
}

void RoomDrag::finish(const WorldLayout& layout)
{
    if (m_preview) {
        const QString text = m_isOverShelf          ? tr("Put on the shelf")
                             : m_moving.size() == 1 ? tr("Move room")
                                                    : tr("Move rooms");
        m_document.editProject(text, [this](Project& project) { project = *m_preview; });
    } else if (m_hasMoved && !m_sides.empty()) {
        reframeWithProgress(m_document, *m_room, tr("Resize room"), m_range);
    } else if (m_hasMoved) {
        RoomList rooms;
        for (int room = 0; room < layout.project().size(); ++room) {
            if ((m_adds && m_selection.has(room))
                || (!layout.isFaint(room) && layout.seenPartOf(room).intersects(band(layout.view()))))
                rooms.push_back(room);
        }
        m_selection.select(rooms);
    } else if (m_room) {
        m_adds ? m_selection.toggle(*m_room) : m_selection.select({*m_room});
    } else if (const auto place = m_adds ? std::nullopt : offeredPlace(layout, m_pressed)) {
        m_selection.add(place);
    } else if (!m_adds) {
        m_selection.select({});
    }
}

void RoomDrag::paint(OverlayPainter& overlay, const WorldLayout& layout) const
{
    if (!m_hasMoved)
        return;
    if (!m_room) {
        overlay.fill(fromQt(band(layout.view())), faded(colors::kBox, 0.15));
        return overlay.outline(fromQt(band(layout.view())), {colors::kBox, Qt::DashLine});
    }
    const Room& room = layout.project()[*m_room];
    if (!m_sides.empty()) {
        const Box box = fromQt(layout.view().toScreen(boundsOf(room.level.map, m_range).moved(*room.at)));
        overlay.fill(box, faded(colors::kSweep, 0.12));
        overlay.outline(box, {colors::kSweep, Qt::DashLine, 2});
        overlay.label(intersection(box, overlay.view().visible()).centre(),
                      tr("%1 by %2 tiles").arg(m_range.cols()).arg(m_range.rows()), colors::kSweep);
    } else if (room.at) {
        overlay.label(fromQt(layout.rectOf(*m_room).topLeft()),
                      QString::asprintf("%.12g, %.12g", room.at->x, room.at->y), colors::kSweep);
    }
}

} // namespace tilestep
