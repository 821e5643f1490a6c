#include "bench.h"
#include "blitter.h"
#include "document/edits/reshape.h"
#include "library/heap.h"
#include "scenes.h"

#include <tilestep/io/files.h>
#include <tilestep/io/project_json.h>

#include <QDir>
#include <QThread>

namespace tilestep::bench {
namespace {

constexpr int kWorldRooms = 500;
constexpr int kRoomsAcross = 25;
constexpr Cell kRoomCells{64, 36};
constexpr double kFrameMilliseconds = 1000.0 / 60;

/// Each room is another part of one noisy map. It has a few coins, and every tenth has a door to a room nearby.
QString writeLargeWorld()
{
    const QDir folder(startQt());
    const Level noise = busyLevel(256, true);
    Project project;
    for (int index = 0; index < kWorldRooms; ++index) {
        const Cell place{index % kRoomsAcross, index / kRoomsAcross};
        const Cell first{place.col * 7, place.row * 11};
        Room room{.name = "room_" + std::to_string(index),
                  .at = Vec2{place.col * 16.0 * kRoomCells.col, place.row * 16.0 * kRoomCells.row},
                  .level = noise};
        room.file = room.name + ".json";
        reframe(room.level, {first, first + kRoomCells - Cell{1, 1}});
        room.level.map.set({2, 2}, 0);
        std::vector<Entity>& entities = room.level.entities.edit();
        if (index == 0)
            entities.push_back({.name = "hero", .box = {34, 34, 12, 14}, .controller = "platformer"});
        for (int coin = 0; coin < 8; ++coin)
            entities.push_back({.name = "coin" + std::to_string(coin),
                                .box = {100.0 + 100 * coin, 60.0 + 50 * coin, 8, 8},
                                .onTouch = {{.give = {{"coin", 1}}, .remove = true}}});
        if (index % 10 == 0)
            entities.push_back(
                {.name = "door",
                 .box = {500, 100, 16, 32},
                 .onTouch = {{.goTo = "room_" + std::to_string((index + 27) % kWorldRooms) + "/coin0"}}});
        if (!saveLevel(toPath(folder.filePath(toQt(room.file))), room.level))
            return {};
        project.rooms.emplace_back(std::move(room));
    }
    const QString file = folder.filePath("large.tilestep");
    return writeFile(toPath(file), projectToJson(project)) ? file : QString();
}

void waitForPictures(WorldView& view)
{
    view.repaint();
    while (!view.worldPainter().isComplete())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

/// Pans for two seconds' worth of frames, and reports the median and the worst but a twentieth. Returns the most
/// megabytes that the pictures took.
double panAcrossWorld(WorldView& view, double zoom, double blit)
{
    const Vec2 middle{kRoomsAcross * 8.0 * kRoomCells.col, 8.0 * kRoomCells.row * kWorldRooms / kRoomsAcross};
    const std::string name = QString("zoom %1").arg(zoom, 0, 'g', 3).toStdString();
    const double sharp = milliseconds([&] {
        view.setZoom(zoom);
        view.centreOn(middle);
        waitForPictures(view);
    });

    std::vector<double> times(120);
    qsizetype bytes = 0;
    int blurred = 0;
    for (int frame = 0; frame < std::ssize(times); ++frame) {
        // To and fro where the whole world is in sight.
        const int steps = zoom < 0.2 ? 15 - std::abs(frame % 30 - 15) : frame - 60;
        times[frame] = milliseconds([&] {
            view.centreOn(middle + Vec2{24, 12} * steps / zoom);
            QCoreApplication::processEvents();
        });
        // The rest of the frame, in which the pictures ahead are made.
        QThread::usleep(static_cast<unsigned long>(1000 * std::max(kFrameMilliseconds - times[frame], 0.0)));
        blurred += view.worldPainter().isComplete() ? 0 : 1;
        bytes = std::max(bytes, view.worldPainter().bytes());
    }
    std::ranges::sort(times);
    report({name + ", panning 24 by 12 px", "ms", times[times.size() / 2], "full-window blit", blit});
    report(
        {name + ", 95th percentile", "ms", times[times.size() * 19 / 20], "60 frames a second", kFrameMilliseconds, 1});
    remark(QString("sharp %1 ms after the zoom; %2 of %3 frames had stand-ins")
               .arg(qRound(sharp))
               .arg(blurred)
               .arg(times.size())
               .toStdString());
    return static_cast<double>(bytes) / 1e6;
}

void takeRoomsInHand(Editor& editor, double blit)
{
    editor.workspace().showWorld(false);
    editor.settle();
    std::vector<double> switches;
    std::vector<double> paints;
    for (int room = 130; room < 161; ++room) {
        switches.push_back(milliseconds([&] { editor.workspace().document().showRoom(room); }));
        paints.push_back(switches.back() + milliseconds([] { QCoreApplication::processEvents(); }));
        editor.settle();
    }
    std::ranges::sort(switches);
    std::ranges::sort(paints);
    report({"taking a room in hand", "ms", switches[switches.size() / 2], "a frame", kFrameMilliseconds, 1});
    report({"the same, with the window painted", "ms", paints[paints.size() / 2], "full-window blit", blit});
}

const bool kShowsWorld = add("world", [] {
    const QString file = writeLargeWorld();
    Blitter blitter;
    showInFullHd(blitter);
    const double blit = repaintTime(blitter, [](int) {});
    const double reading = bestMilliseconds([&] { std::ignore = readProjectFile(file); });

    Editor editor(busyLevel(8, false));
    const double heapBefore = heapBytes() / 1e6;
    const double opening = milliseconds([&] {
        editor.window().files().open(file);
        QCoreApplication::processEvents();
    });
    const Project* project = editor.workspace().document().project();
    if (!project || project->size() != kWorldRooms)
        return false;
    const double drawing = milliseconds([&] { waitForPictures(editor.workspace().world()); });
    report({"opening 500 rooms, to the world view", "ms", opening, "reading the files alone", reading});
    report({"the same, with every picture", "ms", opening + drawing, "a second", 1000, 1});
    editor.settle();
    const double heapOpened = heapBytes() / 1e6;

    takeRoomsInHand(editor, blit);
    const double heapVisited = heapBytes() / 1e6;

    WorldView view(editor.bench());
    editor.window().hide();
    showInFullHd(view);
    double pictures = 0;
    for (const double zoom : {view.viewport().zoom, 0.15, 0.3, 0.5, 1.0, 4.0})
        pictures = std::max(pictures, panAcrossWorld(view, zoom, blit));

    const double everyPicture = kWorldRooms * 16.0 * kRoomCells.col * 16 * kRoomCells.row * sizeof(QRgb) / 1e6;
    report({"pictures kept, at most", "MB", pictures, "each room at full size", everyPicture, 25});
    remark(QString("the heap grew by %1 MB on opening, and by %2 MB more after 31 rooms were in hand")
               .arg(heapOpened - heapBefore, 0, 'f', 1)
               .arg(heapVisited - heapOpened, 0, 'f', 1)
               .toStdString());
    return true;
});

} // namespace
} // namespace tilestep::bench
