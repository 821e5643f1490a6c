#include "document/edits/art_collision.h"
#include "playback/take_queries.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <QSignalSpy>

namespace tilestep::test {

/// A hero who walks a pixel a frame and meets the wall in frame 57, in a take that holds right.
struct Corridor {
    explicit Corridor(int frames = 80)
    {
        Replay replay;
        replay.inputs.append(right, frames);
        playback.open(replay, "walk");
    }

    void put(Cell cell, TileId id, const QString& gesture = {})
    {
        document.edit(
            "Paint", [&](Level& level) { level.map.set(cell, id); }, gesture);
    }
    [[nodiscard]] State fresh(int frame) const
    {
        const Simulation simulation = *Simulation::create(document.level());
        State state = simulation.start();
        while (state.frame < frame)
            simulation.step(state, playback.takes().replay().inputs.at(state.frame));
        return state;
    }

    /// The frames that playing shows, until it pauses or has shown `count`.
    QList<int> watch(Playback::Mode direction, int count)
    {
        QList<int> frames;
        QEventLoop loop;
        playback.setSpeed(8);
        playback.watch(direction);
        QObject::connect(&playback, &Playback::modeChanged, &loop, &QEventLoop::quit);
        QObject::connect(&playback, &Playback::moved, &loop, [&] {
            if ((frames << playback.frame()).size() == count)
                playback.pause();
        });
        loop.exec();
        return frames;
    }

    Input right = Input::holding({Action::Right});
    Document document{
        sketchLevel({".....", ".....", "....#", "#####"}, {{.name = "hero",
                                                            .box = {0, 40, 8, 8},
                                                            .controller = "platformer",
                                                            .fields = {{"speed", 60}, {"acceleration", 0}}}})};
    Playback playback{document};
    Takes& takes = playback.takes();
};

class PlaybackTest : public QObject {
    Q_OBJECT

private slots:
    void seekingEqualsPlayingForward()
    {
        Corridor run;
        for (const int frame : {80, 0, 17, 16, 15, 64, 1}) {
            run.playback.seek(frame);
            QCOMPARE(run.playback.snapshot().state, run.fresh(frame));
        }
    }

    void editedRunEqualsFreshOne()
    {
        Corridor run;
        run.playback.seek(80);
        const auto edit = [&](const std::function<void(Level&)>& change) { run.document.edit("Edit", change); };
        const std::vector<std::pair<std::function<void()>, int>> changes{
            {[&] {
                 run.put({2, 2}, 1);
             },
             25},
            {[&] { run.document.undoStack().undo(); }, 25},
            {[&] {
                 run.put({0, 0}, 1);
             },
             -1},
            {[&] {
                 run.put({3, 2}, 2);
             },
             -1},
            {[&] { edit([](Level& level) { level.map.setTile(2, {.shape = Shape::slope(0, 1)}); }); }, 41},
            {[&] { edit([](Level& level) { level.entities.edit()[0].resolver = "substep"; }); }, 41},
            {[&] { run.takes.setInputs(run.takes.replay().inputs.withAction(Action::Jump, true, 20, 30), false); }, 21},
            {[&] { edit([](Level& level) { level.entities.edit()[0].fields.set("jump_speed", 99); }); }, 21}};
        for (const auto& [change, firstDifference] : changes) {
            change();
            QCOMPARE(run.playback.snapshot().state, run.fresh(80));
            QCOMPARE(run.takes.ghost()->firstDifference.value_or(-1), firstDifference);
        }
    }

    /// In a crowd each frame is begun before its input is known.
    void crowdedRunEqualsFreshOneWhateverWasGuessed()
    {
        Corridor run(3);
        run.document.edit("Crowd", [](Level& level) {
            for (int index = 0; index < 1000; ++index)
                level.entities.edit().push_back({.name = std::to_string(index), .box = {100.0 + 2 * index, 0, 1, 1}});
        });
        const auto stepWith = [&](const Input& input, int frames) {
            run.playback.setHeld(input);
            run.playback.step(frames);
            return run.playback.snapshot().state == run.fresh(run.playback.frame());
        };
        QVERIFY(stepWith(run.right, 6));
        QVERIFY(stepWith(Input::holding({Action::Jump}), 2));
        QVERIFY(stepWith({}, -5));
        QVERIFY(stepWith({}, 1));
        QVERIFY(stepWith(Input::holding({Action::Left}), 1));
        QVERIFY(stepWith(run.right, 1));
        run.document.edit("Faster", [](Level& level) { level.entities.edit()[0].fields.set("speed", 120); });
        QVERIFY(stepWith(run.right, 2));
        QCOMPARE(run.playback.frame(), 8);
        QCOMPARE(run.playback.recording().samples().size(), 9);
    }

    /// In a crowd the frames before the play head are worked out ahead of time.
    void crowdedRunStepsBackThroughWhatIsNowItsPast()
    {
        Corridor run(30);
        run.document.edit("Crowd", [](Level& level) {
            for (int index = 0; index < 1000; ++index)
                level.entities.edit().push_back({.name = std::to_string(index), .box = {100.0 + 2 * index, 0, 1, 1}});
        });
        const auto stepsBack = [&] {
            run.playback.step(-1);
            QThreadPool::globalInstance()->waitForDone();
            QCoreApplication::processEvents();
            run.playback.step(-2);
            return run.playback.snapshot().state == run.fresh(run.playback.frame());
        };
        run.playback.seek(30);
        QVERIFY(stepsBack());
        run.document.edit("Faster", [](Level& level) { level.entities.edit()[0].fields.set("speed", 30); });
        QVERIFY(stepsBack());
        run.playback.seek(20);
        run.playback.setHeld(Input::holding({Action::Left}));
        run.playback.step(6);
        QVERIFY(stepsBack());
        QCOMPARE(run.playback.frame(), 23);
    }

    void recentFramesAreThoseOfTheRecordingAndThinOut()
    {
        Corridor run(400);
        const Recording& recording = run.playback.recording();
        RecentFrames recent;
        for (int head = 400; head > 1; --head) {
            recent.prepare(recording, head);
            QThreadPool::globalInstance()->waitForDone();
            QCoreApplication::processEvents();
            const FrameSnapshot* ready = recent.at(head - 1);
            const FrameSnapshot fresh = recording.snapshotAt(head - 1);
            QVERIFY(ready && ready->state == fresh.state && ready->before == fresh.before);
            QCOMPARE(ready->report.events, fresh.report.events);
            QCOMPARE(ready->stages().size(), fresh.stages().size());
            QVERIFY(!recent.at(head) && !recent.at((head - 66) | 1));
        }
    }

    void longTakeRunsAgainInTheBackground()
    {
        Corridor run(25'001);
        QTRY_VERIFY_WITH_TIMEOUT(!run.takes.isRerunning(), 60'000);
        run.playback.seek(70);
        run.put({2, 2}, 1);
        QVERIFY(run.takes.isRerunning());
        QTRY_VERIFY_WITH_TIMEOUT(!run.takes.isRerunning(), 60'000);
        QCOMPARE(run.playback.snapshot().state, run.fresh(70));
        QCOMPARE(run.takes.ghost()->firstDifference, 25);
    }

    void cancelledRerunLosesNothing()
    {
        Corridor run(25'001);
        const InputTrack late = InputTrack().withAction(Action::Right, true, 25'000, 25'080);
        run.takes.setInputs(late, false);
        run.takes.cancelRerun();
        QCOMPARE(run.takes.replay().inputs, late);
        run.playback.seek(5);
        run.playback.stepToContactChange(+1);
        QTRY_COMPARE_WITH_TIMEOUT(run.playback.frame(), 25'057, 60'000);

        run.playback.seek(0);
        run.put({2, 2}, 1);
        run.takes.cancelRerun();
        run.playback.setBreakpoints({{.sides = {Side::Right}}});
        run.playback.runToBreakpoint();
        QVERIFY(QSignalSpy(&run.playback, &Playback::notice).wait(60'000));
        QTRY_COMPARE_WITH_TIMEOUT(run.playback.frame(), 25'025, 60'000);
    }

    void seekDuringARerunEndsOnItsFrame()
    {
        Corridor run(10);
        Replay longer;
        longer.inputs.append(run.right, 25'001);
        run.playback.open(longer, "long");
        run.playback.seek(70);
        QTRY_VERIFY_WITH_TIMEOUT(!run.takes.isRerunning(), 60'000);
        QCOMPARE(run.playback.snapshot().state, run.fresh(70));
    }

    void playingStepsEachFrameOnce()
    {
        Corridor run(100);
        const Recording& recording = run.playback.recording();
        QCOMPARE(recording.taskTo(95, run.fresh(94)).inputs.size(), 1U);
        QCOMPARE(recording.taskTo(95, run.fresh(96)).inputs.size(), 15U);
        QCOMPARE(recording.taskOnward({}).inputs.size(), 1U);
        QCOMPARE(recording.eventsAt(57).at(0).side, Side::Right);
        QVERIFY(recording.eventsAt(58).empty());
    }

    void steppingWithOtherKeysBranchesAndKeepsTheOldTake()
    {
        Corridor run;
        run.playback.step(10);
        run.playback.setHeld(run.right);
        run.playback.step(10);
        QCOMPARE(run.takes.all().size(), 1U);
        run.playback.setHeld(Input::holding({Action::Left}));
        run.playback.step(3);
        QCOMPARE(run.takes.all().size(), 2U);
        QCOMPARE(run.takes.all()[0].replay.inputs.size(), 80);
        QCOMPARE(run.playback.lastFrame(), 23);
        COMPARE_NEAR(run.playback.snapshot().state.entities[0].position.x, 17);
    }

    void editWhileLiveContinuesExactlyInANewTake()
    {
        Corridor run(20);
        run.takes.setInputs(run.takes.replay().inputs.withAction(Action::Jump, true, 15, 20), false);
        run.playback.seek(20);
        State expected = run.playback.snapshot().state;
        run.playback.togglePause();
        QCOMPARE(run.playback.mode(), Playback::Mode::Live);
        run.put({0, 0}, 1, "drag");
        run.put({0, 1}, 1, "drag");
        QCOMPARE(run.takes.all().size(), 2U);
        QCOMPARE(run.playback.frame(), 0);
        for (int frame = 0; frame < 30; ++frame) {
            run.playback.step(1);
            run.playback.recording().simulation().step(expected, {});
            QCOMPARE(run.playback.snapshot().state.entities, expected.entities);
        }
    }

    void gestureNeverReplacesATakeThatItDidNotMake()
    {
        for (const bool beganPaused : {false, true}) {
            Corridor run;
            run.playback.seek(80);
            if (beganPaused)
                run.put({1, 0}, 1, "drag");
            run.playback.togglePause();
            if (!beganPaused)
                run.document.edit(
                    "Art", [](Level& level) { level.layers.edit().emplace_back(); }, "drag");
            run.put({0, 0}, 1, "drag");
            QCOMPARE(run.takes.all().size(), 2U);
            QCOMPARE(run.takes.all()[0].replay.inputs.size(), 80);
        }
    }

    void stageSteppingCrossesFrames()
    {
        Corridor run;
        run.playback.seek(5);
        run.playback.stepStage(+1);
        QCOMPARE(std::pair(run.playback.frame(), run.playback.stage().value_or(-1)), std::pair(6, 0));
        run.playback.stepStage(+1);
        QCOMPARE(run.playback.stage(), 1);
        run.playback.stepStage(-1);
        run.playback.stepStage(-1);
        QCOMPARE(run.playback.frame(), 5);
        QCOMPARE(run.playback.stage(), std::ssize(run.playback.snapshot().stages()) - 1);
    }

    void stepsToContactChangesAndBookmarks()
    {
        Corridor run;
        run.playback.seek(5);
        for (int twice = 0; twice < 2; ++twice) {
            run.playback.stepToContactChange(+1);
            QCOMPARE(run.playback.frame(), 57);
        }
        run.takes.toggleBookmark(70);
        run.playback.stepToBookmark(+1);
        QCOMPARE(run.playback.frame(), 70);
        run.playback.stepToContactChange(-1);
        QCOMPARE(run.playback.frame(), 57);
    }

    void watchesBackwardsAndInALoop()
    {
        Corridor run;
        run.playback.seek(3);
        QCOMPARE(run.watch(Playback::Mode::Backward, 9), QList({2, 1, 0}));
        run.playback.setLoop(FrameSpan{1, 3});
        QCOMPARE(run.watch(Playback::Mode::Forward, 5), QList({1, 2, 3, 1, 2}));
        QCOMPARE(run.watch(Playback::Mode::Backward, 4), QList({1, 3, 2, 1}));
    }

    void breakpointPausesWatching()
    {
        Corridor run;
        run.playback.seek(54);
        run.playback.setBreakpoints({{.sides = {Side::Right}}});
        QCOMPARE(run.watch(Playback::Mode::Forward, 9), QList({55, 56, 57}));
    }

    void takeOutlivesAnEntityThatItsStartNames()
    {
        Corridor run;
        Replay replay = run.takes.replay();
        replay.start = {{"hero", {.x = 10}}, {"deleted", {.x = 5}}};
        run.playback.open(replay, "from the middle");
        TakeQueries queries(run.playback);
        queries.compare({"smooth", "substep"});
        QTRY_VERIFY(queries.comparison());
        QCOMPARE(queries.comparison()->sides[0].path, run.playback.recording().path());
    }

    void queriesFollowsEdits()
    {
        Corridor run;
        TakeQueries queries(run.playback);
        queries.askAbout(Cell{4, 2});
        queries.compare({"smooth", "substep"});
        QTRY_VERIFY(queries.touches() && queries.comparison());
        QCOMPARE(*queries.touches(), (std::vector{FrameSpan{57, 80}}));
        QCOMPARE(queries.comparison()->firstDifference, std::nullopt);
        run.document.edit("Ramp", [](Level& level) {
            level.map.set({2, 2}, idForShape(level.map, Shape::slope(0, 1)));
        });
        QTRY_VERIFY(queries.comparison() && queries.comparison()->firstDifference == 25);
    }
};

TILESTEP_SUITE(PlaybackTest);

} // namespace tilestep::test

#include "tst_playback.moc"
