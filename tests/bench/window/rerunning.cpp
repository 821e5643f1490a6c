#include "bench.h"
#include "playback/playback.h"
#include "scenes.h"

#include <tilestep/geometry/text.h>

#include <QCoreApplication>

namespace tilestep::bench {
namespace {

/// A square of `side` cells with a floor in every eighth row, a hero, and patrols along the floors.
Level floorsWithPatrols(int side, int patrols)
{
    Grid grid;
    for (int row = 0; row < side; ++row)
        grid.appendRow(std::vector<TileId>(side, row % 8 == 7 ? 1 : 0));
    std::vector<Entity> entities{{.name = "hero", .box = {2, 98, 12, 14}, .controller = "platformer"}};
    for (int index = 0; index < patrols; ++index) {
        const Cell cell{4 + index % 100 * 4, 14 + index / 100 * 8};
        entities.push_back({.name = concat("patrol ", index),
                            .box = {16.0 * cell.col, 16.0 * cell.row + 2, 12, 14},
                            .controller = "patrol"});
    }
    return {.map = TileMap(grid, 16, 16, {1}), .entities = entities};
}

Replay pacing(int frames)
{
    Replay replay;
    for (int frame = 0; frame < frames; ++frame)
        replay.inputs.append(Input::holding({frame / 100 % 2 == 0 ? Action::Right : Action::Left}));
    return replay;
}

void awaitFrame(const Playback& playback)
{
    while (playback.takes().runner().isBehind())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

/// Milliseconds to run a take again after a stroke, and again after its undo.
double strokeAndUndo(int side, int frames)
{
    Document document(floorsWithPatrols(side, 0));
    Playback playback(document);
    playback.open(pacing(frames), {});
    awaitFrame(playback);
    return bestMilliseconds([&] {
        document.edit("Paint", [](Level& level) { level.map.set({5, 6}, 1); });
        awaitFrame(playback);
        document.undoStack().undo();
        awaitFrame(playback);
    });
}

bool recordingACrowd()
{
    constexpr int kFrames = 60;
    const Document document(floorsWithPatrols(1024, 10'000));
    Playback playback(document);
    const Simulation simulation = playback.recording().simulation();
    State state = simulation.start();
    const double bare = bestMilliseconds([&] {
        for (int frame = 0; frame < kFrames; ++frame)
            simulation.step(state, {});
    });
    const double recording = bestMilliseconds([&] { playback.step(kFrames); });
    playback.seek(0);
    const double watching = bestMilliseconds([&] { playback.step(kFrames); });
    report({"record a frame of 10,000 entities", "ms", recording / kFrames, "twice the step", 2 * bare / kFrames, 1});
    report({"watch one", "ms", watching / kFrames, "twice the step", 2 * bare / kFrames, 1});
    return playback.snapshot().state == state;
}

bool rerunning()
{
    constexpr int kMinute = 3600;
    startQt();
    report({"stroke and undo under a minute's take, 4096", "ms", strokeAndUndo(4096, kMinute), "the same, 64",
            strokeAndUndo(64, kMinute), 0.8});
    report({"the same under a take of 100 minutes", "ms", strokeAndUndo(64, 100 * kMinute), "ten times 10 minutes",
            10 * strokeAndUndo(64, 10 * kMinute), 0.8});
    return recordingACrowd();
}

const bool kRerunning = add("rerunning", rerunning);

} // namespace
} // namespace tilestep::bench
