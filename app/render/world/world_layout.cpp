#include "world_layout.h"

#include "document/project/room_edits.h"

namespace tilestep {

WorldLayout::WorldLayout(const Project& project, const Viewport& view, int layer, double shelfScroll, bool offersShelf)
    : m_project(project), m_view(view), m_layer(layer)
{
    constexpr double kEmptyShelfHeight = 30;
    constexpr double kGap = 8;
    constexpr QSizeF kSlot(112, 66);

    const auto shelved = std::ranges::count_if(project.rooms, [](const Shared<Room>& room) { return !room->at; });
    if (const double height = shelved > 0 ? kShelfHeight : kEmptyShelfHeight; shelved > 0 || offersShelf)
        m_shelf = {0, view.size.height() - height, view.size.width(), height};
    m_mostShelfScroll = std::max(0.0, static_cast<double>(shelved) * (kSlot.width() + kGap) + kGap - view.size.width());

    QRectF slot({kGap - std::clamp(shelfScroll, 0.0, m_mostShelfScroll), m_shelf.bottom() - kGap - kSlot.height()},
                kSlot);
    m_places.reserve(project.rooms.size());
    for (int room = 0; room < project.size(); ++room) {
        if (const auto area = areaOfRoom(project, room)) {
            m_places.push_back({view.toScreen(*area), view.zoom});
            continue;
        }
        const Vec2 size = sizeOfRoom(project, room);
        const double zoom = std::min(kSlot.width() / size.x, kSlot.height() / size.y);
        QRectF rect(0, 0, size.x * zoom, size.y * zoom);
        rect.moveCenter(slot.center());
        m_places.push_back({rect, zoom});
        slot.translate(kSlot.width() + kGap, 0);
    }
}

QRectF WorldLayout::seenPartOf(int room) const
{
    return rectOf(room) & (isShelved(room) ? m_shelf : m_view.rect().adjusted(0, 0, 0, -m_shelf.height()));
}

QPointF WorldLayout::toScreen(int room, Vec2 point) const
{
    return rectOf(room).topLeft() + QPointF(point.x, point.y) * zoomOf(room);
}

std::optional<int> WorldLayout::roomAt(QPointF point) const
{
    for (int room = m_project.size() - 1; room >= 0; --room) {
        if (!isFaint(room) && isShelved(room) == m_shelf.contains(point) && rectOf(room).contains(point))
            return room;
    }
    return std::nullopt;
}

} // namespace tilestep
