#include "world_painter.h"

#include "document/project/room_placing.h"
#include "formats/strings.h"
#include "neighbours.h"
#include "render/link_painter.h"
#include "survey_painter.h"

namespace tilestep {
namespace {

/// A line just inside `rect`, of filled rectangles, which cost far less than a stroke.
void paintRoomFrame(QPainter& painter, const QRectF& rect, const QRectF& surface, const QColor& color)
{
    const QRectF near = rect & surface.adjusted(-2, -2, 2, 2);
    const QRect frame(near.topLeft().toPoint(), near.bottomRight().toPoint() - QPoint(1, 1));
    painter.fillRect(frame.x(), frame.y(), frame.width(), 1, color);
    painter.fillRect(frame.x(), frame.bottom(), frame.width(), 1, color);
    painter.fillRect(frame.x(), frame.y(), 1, frame.height(), color);
    painter.fillRect(frame.right(), frame.y(), 1, frame.height(), color);
}

QColor inkOnTheme(const Theme& theme)
{
    return theme.outside.lightness() < 128 ? colors::kGhost : QColor(70, 76, 90);
}

void paintShelfBoard(QPainter& painter, const WorldScene& scene)
{
    const QRectF& shelf = scene.layout.shelf();
    painter.fillRect(shelf, scene.style.theme.outside);
    painter.fillRect(shelf, scene.style.theme.grid);
    painter.fillRect(QRectF(shelf.topLeft(), QSizeF(shelf.width(), 1)), inkOnTheme(scene.style.theme));
    painter.setPen(inkOnTheme(scene.style.theme));
    painter.drawText(shelf.adjusted(8, 3, -8, 0), Qt::AlignRight | Qt::AlignTop,
                     shelf.height() < WorldLayout::kShelfHeight
                         ? QObject::tr("Drop here to take a room out of the world")
                         : QObject::tr("Shelf: rooms that only go_to leads to"));
}

/// The followed entity's way through all rooms, and where the player is now.
void paintWorldTake(OverlayPainter& overlay, const WorldScene& scene)
{
    const WorldLayout& layout = scene.layout;
    const Recording& recording = *scene.recording;
    // While a long take runs again, its recording is of the project before the edit.
    const Project* recorded = recording.simulation().project();
    if (!recording.entity() || !recorded || recorded->size() != layout.project().size())
        return;

    constexpr int kMostPoints = 3000;
    const std::vector<Sample>& samples = recording.samples();
    const std::size_t stride = samples.size() / kMostPoints + 1;
    const Vec2 middle = recording.actor().entity->box.size() / 2;
    std::vector<Vec2> stretch;
    const auto endStretch = [&] {
        overlay.path(std::exchange(stretch, {}), {}, {faded(colors::kPlain, 0.85), Qt::SolidLine, 1.2});
    };
    for (std::size_t frame = 0; frame < samples.size(); frame += stride) {
        const int room = samples[frame].room;
        const QPointF point = layout.toScreen(room, samples[frame].position + middle);
        // A step this long is a door or a respawn, not a way that the entity went.
        const double longestStep = 4 * (*recorded)[room].level.map.tileSize().length() * layout.zoomOf(room)
                                   * std::sqrt(static_cast<double>(stride));
        const bool isHidden = layout.isFaint(room) || (!layout.isShelved(room) && layout.shelf().contains(point));
        if (!stretch.empty() && (isHidden || (fromQt(point) - stretch.back()).length() > longestStep))
            endStretch();
        if (!isHidden)
            stretch.push_back(fromQt(point));
    }
    endStretch();

    const State& state = *scene.state;
    const int room = state.world.level;
    if (state.entities.empty() || room >= layout.project().size())
        return;
    const Vec2 size = recording.simulation().actors().front().size;
    const QPointF player = layout.toScreen(room, state.entities.front().position + size / 2);
    if (layout.isShelved(room) || !layout.shelf().contains(player)) {
        overlay.dot(fromQt(player), colors::kPlain, true, 6);
        overlay.dot(fromQt(player), colors::kBox, !layout.isFaint(room), 4);
    }
}

} // namespace

void WorldPainter::paint(QPainter& painter, const WorldScene& scene)
{
    const WorldLayout& layout = scene.layout;
    const Viewport& view = layout.view();
    follow(layout);

    painter.fillRect(view.rect(), scene.style.theme.outside);
    paintRooms(painter, scene, false);
    for (const Box& overlap : m_overlaps) {
        if (const QRectF seen = view.toScreen(overlap) & view.rect(); !seen.isEmpty()) {
            painter.fillRect(seen, faded(colors::kContact, 0.3));
            painter.fillRect(seen, QBrush(colors::kContact, Qt::FDiagPattern));
            m_badges.paint(painter, seen.center() - QPointF(24, 8), {QObject::tr("overlap"), colors::kContact},
                           seen.width() >= 16 && seen.height() >= 16 ? 64 : 0);
        }
    }
    if (!layout.shelf().isNull())
        paintShelfBoard(painter, scene);
    paintRooms(painter, scene, true);

    OverlayPainter overlay(painter, {.size = view.size});
    for (const int room : scene.selected) {
        constexpr std::size_t kMostStroked = 40;
        if (layout.seenPartOf(room).isEmpty())
            continue;
        if (scene.selected.size() <= kMostStroked)
            overlay.outline(fromQt(layout.seenPartOf(room)), {colors::kSweep, Qt::SolidLine, 2});
        else
            paintRoomFrame(painter, layout.seenPartOf(room).adjusted(1, 1, -1, -1), view.rect(), colors::kSweep);
    }
    if (scene.recording)
        paintWorldTake(overlay, scene);
    paintDoors(overlay, scene);
    paintLabels(painter, scene);
    if (scene.survey)
        paintSurveyMarks(overlay, layout, *scene.survey);
}

void WorldPainter::follow(const WorldLayout& layout)
{
    const Project& project = layout.project();
    const auto isSame = [](const Shared<Room>& a, const Shared<Room>& b) { return &*a == &*b; };
    if (m_layer == layout.layer() && std::ranges::equal(m_rooms, project.rooms, isSame))
        return;
    const auto hasSameDoors = [](const Shared<Room>& a, const Shared<Room>& b) {
        return a->name == b->name && a->level.entities == b->level.entities;
    };
    const bool keepsDoors = std::ranges::equal(m_rooms, project.rooms, hasSameDoors);
    m_rooms = project.rooms;
    m_layer = layout.layer();
    m_overlaps = overlapsOfRooms(project, m_layer);
    if (keepsDoors)
        return;

    m_doors.clear();
    for (int room = 0; room < project.size(); ++room) {
        for (const Link& link : linksOf(project[room].level)) {
            if (link.kind == Link::Kind::GoTo && !link.target)
                m_doors.push_back({{room, link.entity}, project.findEntity(link.name, room), link.name});
        }
    }
}

void WorldPainter::paintRooms(QPainter& painter, const WorldScene& scene, bool shelved)
{
    constexpr double kVeilOfOtherLayers = 0.8;
    const WorldLayout& layout = scene.layout;
    const Project& project = layout.project();
    const QRectF surface = layout.view().rect();
    constexpr double kMargin = RoomPictures::kMargin;
    const QRectF near = surface.adjusted(-kMargin, -kMargin, kMargin, kMargin);

    std::vector<int> rooms;
    for (int room = 0; room < project.size(); ++room) {
        if (layout.isShelved(room) == shelved && layout.rectOf(room).intersects(near))
            rooms.push_back(room);
    }
    std::stable_partition(rooms.begin(), rooms.end(), [&](int room) { return layout.isFaint(room); });
    std::vector<RoomOnScreen> shown;
    shown.reserve(rooms.size());
    for (const int room : rooms)
        shown.push_back(
            {&project[room], layout.rectOf(room), layout.zoomOf(room), layout.isFaint(room) ? kVeilOfOtherLayers : 0});
    (shelved ? m_shelfPictures : m_pictures).paint(painter, surface.size(), shown, scene.style);

    constexpr QColor kFrame(150, 156, 172); // which shows on dark and light art alike
    for (const int room : rooms) {
        const QRectF seen = layout.seenPartOf(room);
        if (layout.isFaint(room) || seen.isEmpty())
            continue;
        if (project[room].failure)
            paintBrokenRoom(painter, seen, *project[room].failure, scene.style.theme);
        else if (scene.survey)
            paintVerdict(painter, seen, *scene.survey, scene.survey->rooms[room]);
        if (room == scene.hovered)
            painter.fillRect(seen, faded(colors::kPlain, 0.1));
        paintRoomFrame(painter, layout.rectOf(room), surface, kFrame);
    }
}

void WorldPainter::paintLabels(QPainter& painter, const WorldScene& scene)
{
    const WorldLayout& layout = scene.layout;
    const Project& project = layout.project();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int room = 0; room < project.size(); ++room) {
        QRectF seen = layout.seenPartOf(room);
        if (layout.isFaint(room) || seen.isEmpty())
            continue;
        if (seen.top() < 24 && seen.left() < 160)
            seen.setTop(std::min(24.0, seen.bottom())); // below the view's caption
        // These two are named however small they are.
        const bool standsOut = room == project.start || room == scene.hovered;
        if (seen.height() < Badges::kHeight + 4 && !standsOut)
            continue;

        Badges::Badge name{toQt(project[room].name), project[room].failure ? colors::kContact : colors::kPlain};
        if (room == scene.inHand)
            name = {name.text, colors::kRim, colors::kPlain};
        const QPointF corner = seen.topLeft() + QPointF(2, 2);
        const double space = standsOut ? HUGE_VAL : seen.width() - 4;
        const double width = m_badges.paint(painter, corner, name, space);
        if (room == project.start)
            m_badges.paint(painter, corner + QPointF(width + 2, 0), {QObject::tr("start"), colors::kRim, colors::kGood},
                           space);
        if (scene.survey && !project[room].failure)
            paintVerdictBadges(painter, seen, *scene.survey, scene.survey->rooms[room], m_badges);
    }
    painter.restore();
}

void WorldPainter::paintDoors(OverlayPainter& overlay, const WorldScene& scene) const
{
    const WorldLayout& layout = scene.layout;
    const auto isChosen = [&](int room) {
        constexpr std::size_t kMostSingledOut = 8;
        return room == scene.hovered
               || (scene.selected.size() <= kMostSingledOut && std::ranges::binary_search(scene.selected, room));
    };
    std::vector<std::pair<const Door*, Segment>> inSight;
    for (const Door& door : m_doors) {
        const Vec2 from = fromQt(layout.centreOf(door.from));
        const Segment arrow{from, door.to ? fromQt(layout.centreOf(*door.to)) : from + Vec2{16, -16}};
        const bool isShown = !layout.isFaint(door.from.room) || (door.to && !layout.isFaint(door.to->room));
        // The shelf is always in sight, so the other end decides.
        const bool endsInSight =
            std::ranges::all_of(std::array{door.from, door.to.value_or(door.from)}, [&](EntityId end) {
                return layout.isShelved(end.room) || !layout.shelf().contains(layout.centreOf(end));
            });
        if (isShown && endsInSight && overlaps(arrow.bounds().grown(1), overlay.view().visible()))
            inSight.emplace_back(&door, arrow);
    }

    // In a crowd, arrows would hide the rooms, and only those of the chosen rooms are drawn in full.
    constexpr std::size_t kMostInFull = 60;
    QPainter& painter = overlay.painter();
    for (const auto& [door, arrow] : inSight) {
        const bool standsOut = isChosen(door->from.room) || (door->to && isChosen(door->to->room));
        if (inSight.size() > kMostInFull && !standsOut) {
            painter.setRenderHint(QPainter::Antialiasing, false);
            painter.setPen(QPen(faded(door->to ? colors::kMask : colors::kContact, 0.7), 0));
            painter.drawLine(overlay.view().toScreen(arrow.from), overlay.view().toScreen(arrow.to));
            painter.setRenderHint(QPainter::Antialiasing);
        } else if (door->to) {
            // It keeps to its own side, so that one which leads back lies beside it.
            const Vec2 step = arrow.to - arrow.from;
            const Segment aside = arrow.moved(Vec2{-step.y, step.x} * (3 / std::max(step.length(), 1.0)));
            const OverlayPainter::Pen pen{penOfLink(Link::Kind::GoTo).color, Qt::SolidLine, standsOut ? 2.4 : 1.5};
            overlay.arrow(aside.from, aside.to, pen);
            overlay.dot(aside.from, pen.color, true, 2.5);
        } else {
            overlay.arrow(arrow.from, arrow.to, {colors::kContact, Qt::DotLine});
            overlay.label(arrow.to, QObject::tr("%1 is missing").arg(toQt(door->name)), colors::kContact, Side::Right);
        }
    }
}

} // namespace tilestep
