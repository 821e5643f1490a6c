#include "engine/engine.h"
#include "engine/shell_words.h"
#include "io/quotes.h"
#include "playback/level_analysis.h"
#include "playback/take_queries.h"
#include "support/engines.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/recording/game_recording_json.h>

#include <QSignalSpy>

namespace tilestep::test {

/// A hero who walks two pixels a frame toward a wall at x = 48, in a take that holds right.
struct EngineRoom {
    explicit EngineRoom(const QString& command = {}, int frames = 40)
    {
        Replay replay;
        replay.inputs.append(Input::holding({Action::Right}), frames);
        playback.open(replay, "walk");
        if (command.isEmpty())
            return;
        // Its patience outlasts the suite's, so a test fails if the GUI thread ever waits for a hang.
        const auto engine = *Engine::create(command.toStdString(), ChildProcess::Seconds(3600), Rules::builtIn());
        VERIFY_OK(engine->load(document.level(), {}));
        takes.useSource(engine);
    }

    [[nodiscard]] bool settles()
    {
        return QTest::qWaitFor([this] { return !takes.runner().isBehind(); }, 60'000);
    }
    double xAt(int frame)
    {
        playback.seek(frame);
        return settles() ? playback.snapshot().state.entities.front().position.x : -1;
    }
    [[nodiscard]] std::string why() const
    {
        return summarise(playback.recording().simulation(), *playback.snapshot().report.trace);
    }

    Document document{sketchLevel(
        {"...#.."}, {{.name = "hero", .box = {0, 0, 8, 8}, .controller = "top_down", .fields = {{"speed", 120}}}})};
    Playback playback{document};
    Takes& takes = playback.takes();
};

class EngineTakesTest : public QObject {
    Q_OBJECT

private slots:
    void splitsACommandAsAShellWould()
    {
        using Words = QStringList;
        QCOMPARE(*shellWords("  a  b\tc "), (Words{"a", "b", "c"}));
        QCOMPARE(*shellWords("'a b'c \"d e\" ''"), (Words{"a bc", "d e", ""}));
        QCOMPARE(*shellWords("a\\ b '\\'"), (Words{"a b", "\\"}));
        QCOMPARE(*shellWords("\"\\\"e\\f\""), Words{"\"e\\f"});
        QCOMPARE(*shellWords("$HOME ; * > x"), (Words{"$HOME", ";", "*", ">", "x"}));
        QVERIFY(!shellWords(" "));
        QVERIFY(!shellWords("a \"b"));
    }

    void anEngineHearsOfEditsAndSpeaksInWhy()
    {
        EngineRoom room(adapterEngine("python3", "engine.py"));
        QCOMPARE(room.xAt(40), 40);
        QVERIFY(room.why().ends_with("Stopped going right."));
        room.document.edit("Paint", [](Level& level) { level.map.set({2, 0}, 1); });
        QCOMPARE(room.xAt(40), 24);
    }

    void anEngineWithStateRewinds()
    {
        EngineRoom room(scriptedEngine("steps"));
        for (const int frame : {40, 3, 17, 16, 0, 33})
            QCOMPARE(room.xAt(frame), frame * (frame + 1) / 2);
        QVERIFY(room.why().ends_with("Speed 33, among 0 obstacles."));
    }

    void aTestIsJudgedOnceTheEngineHasRunIt()
    {
        EngineRoom room(scriptedEngine("free"));
        Replay test = room.takes.replay();
        test.expect["hero"] = {.x = 40};
        QSignalSpy notices(&room.playback, &Playback::notice);
        room.playback.open(test, "test");
        room.playback.giveVerdict();
        QVERIFY(notices.wait(60'000));
        QVERIFY(notices[0][0].toString().startsWith("This test fails."));
    }

    void threadsGetTheSameRun()
    {
        EngineRoom room(scriptedEngine("steps"));
        QVERIFY(room.settles());
        const Simulation simulation = room.takes.playable();
        std::vector<State> ends(3, simulation.start());
        std::vector<std::jthread> threads;
        threads.reserve(ends.size());
        for (State& end : ends) {
            threads.emplace_back([&simulation, state = &end] {
                while (state->frame < 40)
                    simulation.step(*state, Input::holding({Action::Right}));
            });
        }
        threads.clear();
        QCOMPARE(std::ranges::count(ends, room.takes.recording().run().last()), 3);
    }

    void playsLiveAndBranchesOnAnEngine()
    {
        EngineRoom room(scriptedEngine("steps"), 10);
        QCOMPARE(room.xAt(4), 10);
        room.playback.setHeld(Input::holding({Action::Right}));
        room.playback.step(2);
        room.playback.setHeld(Input::holding({Action::Right, Action::Jump}));
        room.playback.step(2);
        QVERIFY(room.settles());
        QCOMPARE(room.takes.all().size(), 2U);
        QCOMPARE(std::pair(room.playback.frame(), room.playback.lastFrame()), std::pair(8, 8));
        QCOMPARE(room.playback.snapshot().before.position.x, 28);

        room.playback.setBreakpoints({{.kind = Breakpoint::Kind::TouchesCell, .cell = {5, 0}}});
        room.playback.togglePause();
        QTRY_COMPARE_WITH_TIMEOUT(room.playback.mode(), Playback::Mode::Paused, 60'000);
        QCOMPARE(room.playback.frame(), 12);
        room.playback.stepStage(+1);
        QVERIFY(room.settles());
        QCOMPARE(std::pair(room.playback.frame(), room.playback.stage().value_or(-1)), std::pair(13, 0));
    }

    void noCommandWaitsForAnEngineThatHangs()
    {
        EngineRoom room(scriptedEngine("hang"), 3);
        QCOMPARE(room.xAt(3), 6);
        TakeQueries queries(room.playback);
        room.playback.setHeld(Input::holding({Action::Right}));
        room.playback.step(10);
        QVERIFY(QSignalSpy(&room.takes.runner(), &Runner::stalled).wait(60'000));
        QCOMPARE(room.playback.frame(), 3);

        queries.compare({"smooth"});
        queries.askAbout(Cell{1, 0});
        room.playback.stepStage(-1);
        room.playback.stepToContactChange(+1);
        room.playback.runToBreakpoint();
        room.playback.seek(1);
        room.playback.watch(Playback::Mode::Forward);
        room.document.edit("Paint", [](Level& level) { level.map.set({1, 0}, 1); });
        QVERIFY(room.takes.isRerunning());
        room.takes.cancelRerun();
        QCOMPARE(room.playback.frame(), 0);
        room.takes.useSource(nullptr);
        QCOMPARE(room.xAt(13), 8);
    }

    void leavingAnEngineThatHangsEndsItsSearch()
    {
        EngineRoom room(scriptedEngine("hang"), 0);
        LevelAnalysis analysis(room.document, room.playback);
        analysis.startHunt(1'000'000'000, 1);
        QThreadPool& threads = *QThreadPool::globalInstance();
        QVERIFY(!threads.waitForDone(1000));
        QVERIFY(analysis.isRunning(LevelAnalysis::Task::Hunt));

        room.takes.useSource(nullptr);
        QVERIFY(threads.waitForDone(60'000));
    }

    void aFailedEngineGivesWayToTheBuiltInOne()
    {
        EngineRoom room(scriptedEngine("exit"));
        const Simulation strict = room.takes.playable();
        QSignalSpy failures(&room.takes, &Takes::sourceFailed);
        QVERIFY(failures.wait(60'000));
        QVERIFY(failures[0][0].toString().contains("about to go wrong"));
        QVERIFY(!room.takes.liveSource()->mayWait());
        QCOMPARE(room.xAt(40), 40);
        State state = strict.start();
        QVERIFY_THROWS_EXCEPTION(EngineFailure, strict.step(state, {}));
    }

    void anEngineJoinsAComparison()
    {
        EngineRoom room(scriptedEngine("free"));
        TakeQueries queries(room.playback);
        queries.compare({"smooth"});
        QTRY_VERIFY_WITH_TIMEOUT(queries.comparison(), 60'000);
        QCOMPARE(queries.comparison()->sides.front().resolver, "engine");
        QCOMPARE(queries.comparison()->firstDifference, 21);
    }

    void aGameRecordingIsWatchedButNotChanged()
    {
        EngineRoom room;
        const auto game = gameRecordingFromJson(quotes("{'entities': [{'name': 'hero', 'x': 3, 'y': 0}]}\n"
                                                       "{'entities': [{'name': 'hero', 'x': 50, 'y': 0}]}\n"
                                                       "{'entities': [{'name': 'bat', 'box': [1, 2, 3, 4]}]}\n"
                                                       "{'entities': [{'name': 'hero', 'x': 70, 'y': 0}]}\n"),
                                                Rules::builtIn());
        VERIFY_OK(game);
        room.playback.open(game->replay(), "game", std::make_shared<RecordingSource>(*game, Rules::builtIn()));
        room.document.edit("Paint", [](Level& level) { level.map.setTile(0, {.deadly = true}); });
        QCOMPARE((QList{room.xAt(2), room.xAt(0), room.xAt(1), room.xAt(3)}), (QList<double>{50, 3, 50, 70}));
        QCOMPARE(room.playback.recording().simulation().boxOf(room.playback.snapshot().state, 1), (Box{1, 2, 3, 4}));
        room.playback.step(1);
        QCOMPARE(room.playback.lastFrame(), 3);
    }
};

TILESTEP_SUITE(EngineTakesTest);

} // namespace tilestep::test

#include "tst_engine_takes.moc"
