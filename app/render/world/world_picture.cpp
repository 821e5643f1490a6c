#include "world_picture.h"

#include "document/project/room_edits.h"
#include "formats/strings.h"
#include "neighbours.h"

#include <QPainter>

namespace tilestep {
namespace {

/// Where each room goes, in the pixels of the maps.
std::vector<Box> areasInWorldPicture(const Project& project)
{
    constexpr double kGap = 32;
    std::map<int, Box> layers;
    for (int room = 0; room < project.size(); ++room) {
        if (const auto area = areaOfRoom(project, room)) {
            Box& all = layers.try_emplace(project[room].layer, *area).first->second;
            all = hull(all, *area);
        }
    }
    std::map<int, Vec2> shifts;
    Vec2 next;
    double width = 0;
    for (const auto& [layer, all] : layers) {
        shifts[layer] = next - all.position();
        next.y += all.h + kGap;
        width = std::max(width, all.w);
    }

    std::vector<Box> areas;
    double bottom = next.y;
    for (int room = 0; room < project.size(); ++room) {
        if (const auto area = areaOfRoom(project, room)) {
            areas.push_back(area->moved(shifts[project[room].layer]));
            continue;
        }
        const Vec2 size = sizeOfRoom(project, room);
        if (next.x > 0 && next.x + size.x > std::max(width, std::sqrt(project.size()) * size.x))
            next = {0, bottom};
        areas.push_back(Box::between(next, next + size));
        next.x += size.x + kGap;
        bottom = std::max(bottom, next.y + size.y + kGap);
    }
    return areas;
}

void paintNameInWorldPicture(QPainter& painter, const RoomOnScreen& shown)
{
    constexpr double kPadding = 3;
    const QFontMetricsF metrics(painter.font());
    const QString name = metrics.elidedText(toQt(shown.room->name), Qt::ElideRight, shown.rect.width() - 2 * kPadding);
    if (name.isEmpty() || shown.rect.height() < 2 * metrics.height())
        return;
    const QRectF plate(shown.rect.topLeft(), QSizeF(metrics.horizontalAdvance(name) + 2 * kPadding, metrics.height()));
    painter.fillRect(plate, QColor(0, 0, 0, 170));
    painter.setPen(Qt::white);
    painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine, name);
}

} // namespace

Result<QSize> exportWorld(const QString& path, const InputFiles& inputs, const Project& project,
                          const PictureOptions& options, ImageStore& images, const Rules& rules)
{
    constexpr double kLongestSide = 4096;
    const std::vector<Box> areas = areasInWorldPicture(project);
    Box all;
    for (const Box& area : areas)
        all = hull(all, area);
    const double zoom = std::min(options.view.zoom, kLongestSide / std::max({all.w, all.h, 1.0}));
    const QSize size(std::max(ceilToInt(all.w * zoom), 1), std::max(ceilToInt(all.h * zoom), 1));

    std::vector<RoomOnScreen> rooms;
    rooms.reserve(areas.size());
    for (const Box& area : areas)
        rooms.push_back({&project[static_cast<int>(rooms.size())],
                         {area.x * zoom, area.y * zoom, area.w * zoom, area.h * zoom},
                         zoom});
    const auto written = exportPicture(path, inputs, size, "World", [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(QRect({}, size), options.theme.outside);
        RoomPictures pictures(images, rules);
        for (const RoomOnScreen& shown : rooms) {
            if (shown.room->failure)
                paintBrokenRoom(painter, shown.rect, *shown.room->failure, options.theme);
            else
                pictures.paint(painter, size, {&shown, 1}, options.look.mapStyle(options.theme, 0));
            pictures.clear();
            if (options.look.legend)
                paintNameInWorldPicture(painter, shown);
        }
    });
    return written ? Result(size) : written.error();
}

} // namespace tilestep
