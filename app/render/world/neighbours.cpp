#include "neighbours.h"

#include "document/project/room_edits.h"
#include "formats/strings.h"
#include "render/overlay_painter.h"

#include <QPainter>

namespace tilestep {

std::optional<Box> areaOfNeighbour(const Project& project, int room, int other)
{
    if (other == room || !project[room].at || !project[other].at || project[other].layer != project[room].layer)
        return std::nullopt;
    return areaOfRoom(project, other)->moved(Vec2{} - *project[room].at);
}

std::optional<int> neighbourAt(const Project& project, int room, Vec2 point)
{
    if (project[room].level.map.bounds().contains(point))
        return std::nullopt;
    for (int other = project.size() - 1; other >= 0; --other) {
        if (const auto area = areaOfNeighbour(project, room, other); area && area->contains(point))
            return other;
    }
    return std::nullopt;
}

void paintNeighbours(QPainter& painter, const Viewport& view, const Project& project, int room, RoomPictures& pictures,
                     const MapStyle& style)
{
    constexpr double kVeil = 0.55;
    std::vector<RoomOnScreen> shown;
    for (int other = 0; other < project.size(); ++other) {
        if (const auto area = areaOfNeighbour(project, room, other);
            area && overlaps(*area, view.visible().grown(RoomPictures::kMargin / view.zoom)))
            shown.push_back({&project[other], view.toScreen(*area), view.zoom, kVeil});
    }
    if (shown.empty())
        return;

    const QRectF own = view.snapped(project[room].level.map.bounds()) & view.rect();
    painter.save();
    painter.setClipRegion(QRegion(view.rect().toAlignedRect()) - own.toRect(), Qt::IntersectClip);
    pictures.paint(painter, view.size, shown, style);
    {
        constexpr double kNarrowestNamed = 40;
        OverlayPainter overlay(painter, view);
        for (const RoomOnScreen& neighbour : shown) {
            const QRectF seen = neighbour.rect & view.rect();
            if (neighbour.room->failure && !seen.isEmpty())
                paintBrokenRoom(painter, seen, *neighbour.room->failure, style.theme);
            if (seen.width() >= kNarrowestNamed && seen.height() >= kNarrowestNamed / 2)
                overlay.label(view.toMap(seen.center()), toQt(neighbour.room->name), colors::kGhost, Side::Up, -8);
        }
    }
    painter.setPen(QPen(faded(colors::kGhost, 0.7), 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(own.adjusted(-1, -1, 0, 0));
    painter.restore();
}

void paintBrokenRoom(QPainter& painter, const QRectF& rect, const Error& failure, const Theme& theme)
{
    painter.fillRect(rect, theme.paper);
    painter.fillRect(rect, QBrush(faded(colors::kContact, 0.45), Qt::DiagCrossPattern));

    constexpr QSizeF kLeastSpace(150, 90);
    const QRectF space = rect.adjusted(12, 24, -12, -8);
    const bool saysWhy = space.width() >= kLeastSpace.width() && space.height() >= kLeastSpace.height();
    const QString text = saysWhy ? QObject::tr("This room could not be read.\n%1").arg(toQt(failure.message()))
                                 : QObject::tr("not read");
    const int flags = saysWhy ? int{Qt::AlignCenter} | int{Qt::TextWordWrap} : int{Qt::AlignCenter};
    const QRectF needed = painter.boundingRect(saysWhy ? space : rect, flags, text);
    if (!saysWhy && !rect.contains(needed))
        return;
    const QRectF box = needed & rect;
    painter.fillRect(box.adjusted(-4, -2, 4, 2) & rect, faded(colors::kRim, 0.85));
    painter.setPen(colors::kPlain);
    painter.drawText(box, flags, text);
}

} // namespace tilestep
