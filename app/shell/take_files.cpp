#include "take_files.h"

#include "file_choice.h"
#include "formats/references.h"
#include "panels/widgets.h"
#include "render/picture_export.h"
#include "tools/long_work.h"

#include <tilestep/io/files.h>
#include <tilestep/sim/world_plane.h>

#include <QFileDialog>
#include <QRegularExpression>

namespace tilestep {
namespace {

QString replayFilter()
{
    return Workspace::tr("Replays (*.replay.json *.json)");
}

void report(Workspace& workspace, const Result<>& outcome, const QString& path)
{
    if (outcome)
        emit workspace.bench().context.notice(Workspace::tr("Wrote %1.").arg(QFileInfo(path).fileName()));
    else
        showError(&workspace, outcome.error());
}

PictureOptions asShown(Workspace& workspace)
{
    Look look = workspace.bench().settings.values().look;
    look.parallax = true;
    return {look, Theme::of(workspace.palette()), workspace.simulation().viewport()};
}

/// A copy of the recording that reaches the end of the take, even if running it again was cancelled.
std::optional<Recording> wholeRecording(Playback& playback)
{
    playback.takes().cancelRerun();
    const auto work = [recording = playback.recording(),
                       inputs = playback.takes().replay().inputs](const KeepGoing& keepGoing) mutable {
        recording.catchUp(inputs, keepGoing);
        return std::move(recording);
    };
    return runLongWork(Workspace::tr("Running the take…"), work);
}

/// The end of a take: where the followed entity and the players are, and what is held.
PartialStates expectationsOf(const Recording& recording)
{
    const State& end = recording.run().last();
    const Simulation room = recording.simulation().in(end);
    const auto followed = recording.entity() ? indexIn(recording.simulation(), *recording.entity(), end) : std::nullopt;
    PartialStates expect;
    for (int index = 0; index < std::ssize(room.actors()); ++index) {
        if (index == followed || room.actors()[index].is(ControllerType::Role::Player))
            expect.merge(outcomeOf(room, end, index));
    }
    // With those that are not held, or a key that is no longer spent would pass.
    Items held = room.itemsIn(end);
    for (const std::string& item : room.items())
        expect[std::string(kItemsKey)].items[item] = held[item];
    return expect;
}

void addToTests(Workspace& workspace, const QString& path)
{
    Document& document = workspace.document();
    const std::vector<std::string>& replays = document.project()->tests.replays;
    const auto known = std::ranges::find(
        replays, path, [&](const std::string& replay) { return document.projectLink().fileOfReplay(replay); });
    if (known != replays.end())
        return workspace.session().tests.forget({ProjectTest::Kind::Replay, *known});
    document.editProject(Workspace::tr("Keep as Test"),
                         [&](Project& project) { project.tests.replays.push_back(path.toStdString()); });
    emit workspace.bench().context.notice(
        Workspace::tr("%1 is now one of the project's tests. Save the project too.").arg(QFileInfo(path).fileName()));
}

} // namespace

void openReplay(Workspace& workspace, QString path)
{
    if (path.isEmpty())
        path = QFileDialog::getOpenFileName(&workspace, Workspace::tr("Open Replay"),
                                            QFileInfo(pathBeside(workspace.document(), "")).path(), replayFilter());
    if (path.isEmpty())
        return;
    Playback& playback = workspace.bench().playback;
    std::vector<std::string> warnings;
    const auto replay = readReplayFile(path, workspace.bench().rules(), &warnings);
    const auto start = replay ? startState(playback.takes().playsProject() ? playback.takes().playable()
                                                                           : playback.recording().simulation(),
                                           replay->start)
                              : replay.error();
    if (!start)
        return showError(&workspace, inFile(toPath(path), start.error()));

    workspace.document().filesRead().add(InputFiles::Kind::Replay, path);
    playback.open(*replay, QFileInfo(path).baseName());
    playback.giveVerdict();
    showWarnings(&workspace, path, warnings);
}

void saveTake(Workspace& workspace, bool asTest)
{
    Playback& playback = workspace.bench().playback;
    playback.pause();
    const bool joinsTests = asTest && playback.takes().playsProject();
    const QString name = playback.takes().all()[playback.takes().currentIndex()].name;
    const QString ending = joinsTests ? '-' + name.toLower().replace(QRegularExpression(R"(\W+)"), "-") : QString();
    const QString path =
        askWhereToWrite(&workspace, asTest ? Workspace::tr("Keep as Test") : Workspace::tr("Save Replay"),
                        pathBeside(workspace.document(), ending + ".replay.json"), {replayFilter()});
    const auto recording = path.isEmpty() ? std::nullopt : wholeRecording(playback);
    if (!recording)
        return;

    Replay replay = playback.takes().replay();
    replay.start = startWithin(recording->simulation(), replay.start);
    if (asTest)
        replay.expect = expectationsOf(*recording);
    const auto saved = writeReplayFile(path, replay, workspace.document().inputs().without(InputFiles::Kind::Replay),
                                       workspace.bench().rules());
    report(workspace, saved, path);
    if (saved && joinsTests)
        addToTests(workspace, absolutePath(path));
    else if (saved && asTest && workspace.document().isModified())
        emit playback.notice(Workspace::tr("Wrote %1. Save the level too, since the test needs its edits.")
                                 .arg(QFileInfo(path).fileName()));
}

void exportShownFrame(Workspace& workspace)
{
    const Workbench& bench = workspace.bench();
    bench.playback.pause();
    const QString path =
        askWhereToWrite(&workspace, Workspace::tr("Export Frame"),
                        pathBeside(workspace.document(), QString("-%1.png").arg(bench.playback.frame())),
                        {Workspace::tr("PNG picture (*.png)"), Workspace::tr("SVG drawing (*.svg)")});
    if (!path.isEmpty())
        report(workspace, exportFrame(path, bench.document().inputs(), bench.scene(), asShown(workspace), bench.images),
               path);
}

void exportTakeAsGif(Workspace& workspace)
{
    const Workbench& bench = workspace.bench();
    bench.playback.pause();
    const QString path =
        askWhereToWrite(&workspace, Workspace::tr("Export Animation"), pathBeside(workspace.document(), ".gif"),
                        {Workspace::tr("Animated GIF (*.gif)")});
    const auto recording = path.isEmpty() ? std::nullopt : wholeRecording(bench.playback);
    if (!recording)
        return;

    const FrameSpan loop = bench.playback.loop().value_or(FrameSpan{0, recording->lastFrame()});
    const FrameSpan frames{std::min(loop.first, recording->lastFrame()), std::min(loop.last, recording->lastFrame())};
    PictureOptions options = asShown(workspace);
    options.follows = bench.settings.values().follow;
    const auto work = [=, inputs = bench.document().inputs(), level = bench.level(), room = bench.scene().room,
                       project = bench.document().project() ? *bench.document().project() : Project(),
                       ghost = bench.playback.takes().ghost(),
                       comparison = bench.queries.comparison()](const KeepGoing& keepGoing) {
        ImageStore images;
        const FrameSnapshot first = recording->snapshotAt(frames.first);
        const Scene scene{
            level,   *recording, first, {}, ghost ? &*ghost : nullptr, comparison ? &*comparison : nullptr,
            nullptr, &project,   room};
        return exportAnimation(path, inputs, scene, frames, options, images, keepGoing);
    };
    if (const auto outcome = runLongWork(Workspace::tr("Drawing frames…"), work))
        report(workspace, *outcome, path);
}

} // namespace tilestep
