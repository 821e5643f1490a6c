#include "cli/program_user.h"
#include "engine/game/game.h"
#include "formats/strings.h"
#include "support/engines.h"
#include "support/sketch.h"

#include <tilestep/analysis/detector.h>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <csignal>

namespace tilestep::test {

/// --game, through the real program, with a scripted game.
class RunningGameTest : public QObject, ProgramUser {
    Q_OBJECT

    int play(const QString& words, const QString& mode)
    {
        return execute(QProcess::splitCommand(words) + QStringList{"--game", scriptedGame(mode)});
    }

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(m_out); }
    [[nodiscard]] double finalX() const { return json()["entities"][0]["x"].toDouble(); }

    /// Whether a process that the game has logged is still running. One that only waits to be reaped is not.
    [[nodiscard]] bool isAnyLeft() const
    {
        return std::ranges::any_of(read("pids.log").simplified().split(' '), [](const QByteArray& pid) {
            QFile status("/proc/" + pid + "/stat");
            return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z");
        });
    }

private slots:
    void init()
    {
        m_folder.emplace();
        write("level.json", "{'tile_size': 16, 'solid_tiles': [1], 'grid': [[0, 0, 0, 0, 1, 0, 0, 0, 0, 0]]}");
        write("right.json", "{'inputs': [{'keys': ['right'], 'frames': 10}, {'keys': [], 'frames': 490}]}");
    }

    void playsAReplayInBatches()
    {
        write("asked.log", "");
        QCOMPARE(play("run level.json --replay right.json --final --entity bob --keys jump=K_z", "plain"), 0);
        QCOMPARE(finalX(), 28);
        QCOMPARE(json()["entities"][0]["name"], "bob");
        QCOMPARE(m_err, "note: Guessed the hero.\n");
        const QByteArray asked = read("asked.log");
        QVERIFY(asked.contains(R"("keys": {"jump": "K_z"}, "level": true})"));
        QVERIFY(asked.contains(R"({"op": "tick", "keys": ["right"], "frames": 10, "more": true)"));
        QCOMPARE(asked.count("restart"), 4);
        QVERIFY(asked.count("tick") < 200);
    }

    void picksTheHeroIfTheGameDoesNot()
    {
        QCOMPARE(play("run level.json --replay right.json --final --entity flag", "plain"), 0);
        QCOMPARE(json()["entities"][0]["name"], "flag");
        QCOMPARE(play("run level.json --replay right.json --final --entity nobody", "plain"), 2);
        QVERIFY2(m_err.contains("has no entity named \"nobody\""), m_err);
    }

    /// The judge that games get, on an engine with a tolerance.
    void takesAStopAtAPitForNoSnag()
    {
        write("pit.json", "{'grid': [[0]], 'edges': {'down': 'deadly'}, 'entities': [{'name': 'hero', "
                          "'box': [4, 4, 8, 8], 'controller': 'platformer'}]}");
        const int status = execute({"hunt", "pit.json", "--out", "found", "--frames", "60", "--tolerance", "0.01",
                                    "--engine", adapterEngine("python3 -E", "engine.py")});
        QVERIFY2(status == 0, m_out + m_err);
    }

    void isNotMisledByWhatTheGamePrints()
    {
        QCOMPARE(play("run level.json --replay right.json --final", "chatty"), 0);
        QCOMPARE(finalX(), 28);
    }

    void findsAndShrinksAFaultOnAnyNumberOfThreads()
    {
        QCOMPARE(play("hunt level.json --out found --frames 2100 --threads 1 --json", "dash"), 1);
        const QByteArray alone = m_out;
        QCOMPARE(json()["frames"], 2100);
        QCOMPARE(json()["findings"].toArray().size(), 1);
        const QJsonValue finding = json()["findings"][0];
        QCOMPARE(finding["kind"], "tunnelled");
        QCOMPARE(finding["frame"], 25); // 24 frames to the wall, and the dash
        QCOMPARE(play("run level.json --final --replay " + finding["replay"].toString(), "dash"), 0);
        QCOMPARE(finalX(), 84);

        QCOMPARE(play("hunt level.json --out found --frames 2100 --threads 3 --json", "dash"), 1);
        QCOMPARE(m_out, alone);
    }

    void reachesButNeverProves()
    {
        QCOMPARE(play("reach level.json --to flag --out way.json", "plain"), 0);
        QCOMPARE(play("run level.json --replay way.json --final", "plain"), 0);
        QCOMPARE(finalX(), 44);
        QCOMPARE(play("reach level.json --to 8,0 --frames 500", "plain"), 1);
        QCOMPARE(m_out, "not_found\n");
    }

    void goesOnWithAGameThatDiffersFromItself()
    {
        const auto game = std::make_shared<Game>(*GameChoice::parse(scriptedGame("random")), Rules::builtIn());
        const Level level = sketchLevel({"....#....."}, {});
        VERIFY_OK(game->start(level));
        QVERIFY(
            toQt(game->notes().back()).contains(QRegularExpression("differs from itself.* in frame 7, hero is at")));

        // It lands on either side of the wall, so frames of two runs would tunnel if they were simply joined.
        const Simulation simulation = *game->load(level, {});
        State landed = simulation.start();
        while (landed.frame < 10)
            simulation.step(landed, {});
        std::set<bool> sides;
        for (std::uint32_t keys = 0; keys < 32; ++keys) {
            State state = landed;
            Detector detector(simulation);
            QVERIFY(detector.step(state, {keys}).empty());
            sides.insert(state.entities.front().position.x < 64);
        }
        QCOMPARE(sides.size(), 2);
    }

    void startsAnewIfARestartKeepsSomething()
    {
        QCOMPARE(play("run level.json --replay right.json --final", "leaky"), 0);
        QVERIFY2(m_err.contains("in frame 0, hero is at (8, 8) in one and at (9, 8)"), m_err);
        QCOMPARE(finalX(), 28);
    }

    void goesOnWithAGameThatQuits()
    {
        QCOMPARE(play("hunt level.json --out found --frames 1000", "quit"), 0);
        QVERIFY2(m_err.contains("quits by itself"), m_err);
        QVERIFY(m_out.startsWith("Hunted 1000 frames"));
    }

    void saysHowAGameFailed_data()
    {
        QTest::addColumn<QByteArray>("cause");
        QTest::addColumn<QByteArray>("output");
        QTest::newRow("crash") << QByteArray("crashed with signal 9 after frame 399")
                               << QByteArray("about to go wrong");
        QTest::newRow("hang") << QByteArray("gave no answer within 1 s after frame 399")
                              << QByteArray("about to go wrong");
        QTest::newRow("flood") << QByteArray("printed more than 64 MiB") << QByteArray("blah blah");
        QTest::newRow("error") << QByteArray("failed in frame 400: the hero is missing") << QByteArray();
        QTest::newRow("nonsense") << QByteArray("bad answer for frame 400: entities[0]") << QByteArray();
    }

    void saysHowAGameFailed()
    {
        QFETCH(QByteArray, cause);
        QFETCH(QByteArray, output);
        const QString mode = QTest::currentDataTag();
        QCOMPARE(
            play("run level.json --replay right.json --final --engine-timeout " + QString(mode == "hang" ? "1" : "60"),
                 mode),
            2);
        QVERIFY2(m_err.contains(cause) && m_err.contains(output) && m_err.size() < 3000, m_err.left(3000));
        if (mode == "hang")
            QTRY_VERIFY(!isAnyLeft());
    }

    void leavesNothingBehind_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("it ends by itself") << 0;
        QTest::newRow("interrupted") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }

    void leavesNothingBehind()
    {
        QFETCH(int, number);
        const QTemporaryDir temporary;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", temporary.path());
        QProcess program;
        program.setProcessEnvironment(environment);
        program.setWorkingDirectory(m_folder->path());
        program.setChildProcessModifier([] { std::ignore = std::signal(SIGINT, SIG_DFL); });
        program.start(TILESTEP_PROGRAM, {"run", "level.json", "--replay", "right.json", "--engine-timeout", "600",
                                         "--game", scriptedGame(number == 0 ? "parent" : "hang")});
        program.setReadChannel(QProcess::StandardError);
        QVERIFY(program.waitForReadyRead());
        QVERIFY(program.readAll().startsWith("note:"));
        if (number != 0)
            kill(static_cast<pid_t>(program.processId()), number);
        QVERIFY(program.state() == QProcess::NotRunning || program.waitForFinished());
        QCOMPARE(read("pids.log").count('\n'), 2);
        QTRY_VERIFY(!isAnyLeft());
        QTRY_VERIFY(QDir(temporary.path()).isEmpty());
    }

    void refusesWhatIsNoGame_data()
    {
        QTest::addColumn<QByteArray>("cause");
        QTest::newRow("--game unity") << QByteArray("--game: expected godot, pygame:SCRIPT");
        QTest::newRow("--game pygame:missing.py") << QByteArray("missing.py: there is no such file");
        QTest::newRow("--game command:no-such-game") << QByteArray("cannot be started");
        QTest::newRow("--game command:true") << QByteArray("exited with status 0 as it started");
        QTest::newRow("--game godot") << QByteArray("level.json: Godot plays a scene");
        QTest::newRow("--game godot --keys fire=x") << QByteArray("--keys: expected ACTION=NAME");
        QTest::newRow("--game godot --engine x") << QByteArray("cannot go with --engine");
        QTest::newRow("--keys left=a") << QByteArray("only for --game");
    }

    void refusesWhatIsNoGame()
    {
        QFETCH(QByteArray, cause);
        QCOMPARE(execute(QProcess::splitCommand(QString("hunt level.json --out found ") + QTest::currentDataTag())), 2);
        QVERIFY2(m_err.contains(cause), m_err);
    }
};

TILESTEP_SUITE(RunningGameTest);

} // namespace tilestep::test

#include "tst_running_game.moc"
