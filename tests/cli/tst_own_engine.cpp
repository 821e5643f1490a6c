#include "cli/program_user.h"
#include "support/engines.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace tilestep::test {

/// --engine and `match`, through the real program.
class OwnEngineTest : public QObject, ProgramUser {
    Q_OBJECT

    int tilestep(const QString& words, const QString& engine = {})
    {
        return execute(QProcess::splitCommand(words)
                       + (engine.isEmpty() ? QStringList() : QStringList{"--engine", engine}));
    }

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(m_out); }
    [[nodiscard]] QVariantList found(const char* key) const
    {
        QVariantList values;
        for (const QJsonValue finding : json()["findings"].toArray())
            values << finding[key].toVariant();
        return values;
    }

    static QString queryEngine() { return "'" TILESTEP_PROGRAM "' query"; }

    /// An engine that knows no shapes, and goes right by a Python expression `went` when it wants to by `wanted`.
    [[nodiscard]] QString stepping(const QString& went, const QString& wanted = "went") const
    {
        write("step.py",
              QString("import json, sys\nfor request in map(json.loads, sys.stdin):\n"
                      "    (x, y, *_), went = request.get('box', [0, 0]), (%1) if 'keys' in request else 0\n"
                      "    print(json.dumps({'steps': True, 'shapes': False, 'x': x + went, 'y': y, 'contacts': [], "
                      "'delta': [%2, 0]}), flush=True)\n")
                  .arg(went, wanted)
                  .toStdString());
        return "python3 -E step.py";
    }

    static QString example(const QString& name)
    {
        return "\"" TILESTEP_SOURCE_DIR "/resources/examples/" + name + "\"";
    }
    static void addExamples()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"platformer", "dungeon", "puzzle", "shooter", "faults"})
            QTest::newRow(name) << name;
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_platform = "offscreen";
        write("room.json", "{'solid_tiles': [1], 'grid': [[0, 0, 1, 0, 0], [0, 0, 1, 0, 0]], 'entities': ["
                           "{'name': 'hero', 'box': [0, 0, 8, 8], 'controller': 'top_down', 'speed': 200}, "
                           "{'name': 'crate', 'box': [0, 24, 8, 8], 'solid': true}]}");
        write("walk.json", "{'inputs': [{'frames': 10, 'keys': ['right']}]}");
    }

    void queryAsTheEngineGivesTheSameRun_data() { addExamples(); }
    void queryAsTheEngineGivesTheSameRun()
    {
        QFETCH(QString, name);
        const QString run = "run " + example(name + ".json") + " --replay " + example(name + ".replay.json");
        QCOMPARE(tilestep(run), 0);
        const QByteArray builtIn = m_out;
        QVERIFY2(tilestep(run, queryEngine()) == 0, m_err);
        QVERIFY(m_out == builtIn);
    }

    void queryAsTheEngineGivesTheSameHunt()
    {
        write("faulty.json", "{'solid_tiles': [1], 'grid': [[0, 0, 1, 0], [0, 0, 0, 0]], 'entities': [{'name': 'hero', "
                             "'box': [4, 4, 8, 8], 'controller': 'top_down', 'resolver': 'span', 'speed': 200}]}");
        const QString hunt = "hunt faulty.json --out found --json --frames 600";
        QCOMPARE(tilestep(hunt), 1);
        const QByteArray builtIn = m_out;
        QCOMPARE(tilestep(hunt, queryEngine()), 1);
        QCOMPARE(m_out, builtIn);
    }

    void adaptersStopWhereSmoothDoes_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::newRow("Python") << adapterEngine("python3", "engine.py");
        QTest::newRow("JavaScript") << adapterEngine("node", "engine.js");
        QTest::newRow("Lua") << adapterEngine("lua5.4", "engine.lua");
    }
    void adaptersStopWhereSmoothDoes()
    {
        QFETCH(QString, engine);
        write("tour.json", "{'inputs': [{'frames': 10, 'keys': ['right']}, {'frames': 14, 'keys': ['right', 'down']}, "
                           "{'frames': 10, 'keys': ['left']}, {'frames': 20, 'keys': ['up', 'left']}]}");
        QVERIFY2(tilestep("compare room.json --replay tour.json --resolvers smooth,engine", engine) == 0,
                 m_out + m_err);
        QCOMPARE(tilestep("run room.json --replay walk.json --final", engine), 0);
        QCOMPARE(json()["entities"][0]["x"].toDouble(), 24);
        QCOMPARE(json()["entities"][0]["contacts"].toArray(), QJsonArray{"right"});
        QVERIFY2(tilestep("hunt room.json --out found --frames 1000", engine) == 0, m_out + m_err);
    }

    void compareSaysWhereTheEngineParts()
    {
        QCOMPARE(tilestep("compare room.json --replay walk.json --resolvers smooth --json", scriptedEngine("steps")),
                 1);
        QCOMPARE(json()["first_difference"].toInt(), 1);
        QCOMPARE(json()["sides"][1]["resolver"].toString(), "engine");
        QVERIFY(json()["sides"][1]["reason"].toString().endsWith("Speed 1, among 1 obstacles."));
        QCOMPARE(tilestep("compare room.json --replay walk.json --resolvers smooth,engine"), 2);
        QVERIFY(m_err.contains("needs --engine"));
    }

    void huntFindsThatAnEngineIgnoresWalls()
    {
        for (const char* mode : {"free", "steps"}) {
            QVERIFY2(tilestep("hunt room.json --out found --json --frames 2000 --no-shrink", scriptedEngine(mode)) == 1,
                     m_err);
            QVERIFY(!found("minimal").contains(true));
            QVERIFY2(found("kind").contains("embedded"), mode);
        }
    }

    void reachFindsAWayOnTheEnginesOwnMovement()
    {
        write("goal.json", "{'solid_tiles': [1], 'grid': [[0, 1, 0]], 'entities': [{'name': 'hero', 'box': [0, 0, 8, "
                           "8], 'controller': 'top_down'}, {'name': 'exit', 'box': [32, 0, 16, 16]}]}");
        QCOMPARE(tilestep("reach goal.json --to exit --out way.json --frames 2000"), 1);
        QVERIFY2(tilestep("reach goal.json --to exit --out way.json", scriptedEngine("steps")) == 0, m_out + m_err);
        QCOMPARE(tilestep("run goal.json --replay way.json --final", scriptedEngine("steps")), 0);
        QVERIFY(json()["entities"][0]["x"].toDouble() > 24);
    }

    void reachTriesOppositeKeysOnAnEngine()
    {
        const QString engine = stepping("2 if {'left', 'right'} <= set(request['keys']) else 0");
        QVERIFY2(tilestep("reach room.json --to 1,0 --out way.json", engine) == 0, m_out + m_err);
    }

    void anEngineIsToldOfAllThatALongStepCouldMeet()
    {
        write("far.json", "{'grid': [[0]], 'tile_size': 4, 'edges': {'right': 'deadly'}, 'entities': [{'name': 'hero', "
                          "'box': [0, 0, 2, 2], "
                          "'controller': 'top_down'}, {'name': 'crate', 'box': [200, 0, 8, 8], 'solid': true}]}");
        QVERIFY2(
            tilestep("hunt far.json --out found --frames 50", stepping("198 if 'obstacles' in request else 202", "202"))
                == 0,
            m_out + m_err);
    }

    void theWindowRefusesAnEngineThatCannotStart()
    {
        QCOMPARE(tilestep("room.json", "./absent"), 2);
        QVERIFY2(m_err.contains("cannot be started"), m_err);
    }

    void renderAsksTheEngine()
    {
        QVERIFY2(tilestep("render room.json out.png --replay walk.json", queryEngine()) == 0, m_err);
        QCOMPARE(tilestep("render room.json out.png --replay walk.json", scriptedEngine("exit")), 2);
    }

    void aFailingEngineIsExplained_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QStringList>("phrases");
        const auto row = [](const char* mode, const QString& phrase, const QString& more = "about to go wrong") {
            QTest::newRow(mode) << scriptedEngine(mode) << QStringList{phrase, more, "request: {"};
        };
        row("exit", "exited with status 3");
        row("crash", "crashed with signal 9");
        row("hang", "gave no answer within 2 s");
        row("chatter", "more than one line");
        row("flood", "past the limit of 16 MiB");
        row("flood_errors", "gave no answer within 2 s", "xxxx");
        row("refuse", "no such luck");
        row("nonsense", "x: expected a number");
        row("impure", "two answers to the same request", "second answer");
        QTest::newRow("missing") << "./absent" << QStringList{"\"./absent\" cannot be started"};
        QTest::newRow("not JSON") << "sed -u s/.*/hello/" << QStringList{"it is not JSON", "answer: hello"};
        QTest::newRow("open quote") << "a 'b" << QStringList{"--engine: the command has a ' that is never closed"};
    }
    void aFailingEngineIsExplained()
    {
        QFETCH(QString, engine);
        QFETCH(QStringList, phrases);
        const bool silent = phrases.first().startsWith("gave no answer");
        QCOMPARE(tilestep(QString("run room.json --replay walk.json --engine-timeout %1").arg(silent ? 2 : 60), engine),
                 2);
        for (const QString& phrase : phrases)
            QVERIFY2(m_err.contains(phrase.toUtf8()), m_err);
        QVERIFY(m_err.size() < 4000);
    }

    void aFailureOnAWorkerThreadEndsTheHunt()
    {
        QCOMPARE(tilestep("hunt room.json --out found --frames 1000", scriptedEngine("exit")), 2);
        QVERIFY2(m_err.contains("exited with status 3"), m_err);
    }

    void aRunMatchesItsOwnResolver_data() { addExamples(); }
    void aRunMatchesItsOwnResolver()
    {
        QFETCH(QString, name);
        const QString files = example(name + ".json") + " --replay " + example(name + ".replay.json");
        QCOMPARE(tilestep("run " + files), 0);
        write("game.jsonl", m_out.replace('\'', "").toStdString());
        QVERIFY2(tilestep("match " + files + " --recording game.jsonl --json") == 0, m_out + m_err);
        QCOMPARE(json()["evidence"].toString(), "keys");
        const char* own = name == "puzzle" ? "grid" : name == "shooter" ? "pixel" : "smooth";
        QVERIFY2(json()["matches"].toArray().contains(own), m_out);

        QVERIFY2(tilestep("match " + example(name + ".json") + " --recording game.jsonl --json") == 0, m_out + m_err);
        QCOMPARE(json()["evidence"].toString(), "boxes");
        QVERIFY2(json()["matches"].toArray().contains(own), m_out);
    }

    void matchTellsResolversApartByDeltas()
    {
        // The game leaps the wall, as `span` does.
        write("game.jsonl", "{'entities': [{'name': 'hero', 'x': 16, 'y': 0}]}\n\n"
                            "{'entities': [{'name': 'hero', 'x': 20, 'y': 0, 'delta': [4, 0]}]}\n"
                            "{'entities': [{'name': 'hero', 'x': 56, 'y': 0, 'delta': [36, 0]}]}\n");
        QCOMPARE(tilestep("match room.json --recording game.jsonl --json"), 1);
        QCOMPARE(json()["evidence"].toString(), "deltas");
        QVERIFY(json()["matches"].toArray().contains("span"));
        QVERIFY(!json()["matches"].toArray().contains("smooth"));
        QCOMPARE(found("kind"), QVariantList{"tunnelled"});
        QCOMPARE(found("frame"), QVariantList{2});
        QCOMPARE(tilestep("match room.json --recording game.jsonl"), 1);
        QVERIFY2(m_out.contains("smooth departs in frame 2: the game has (56, 0), and smooth has (24, 0)."), m_out);
    }

    void aTeleportIsNoFault()
    {
        write("game.jsonl", "{'entities': [{'name': 'cat', 'box': [16, 0, 4, 4]}]}\n"
                            "{'entities': [{'name': 'cat', 'x': 56, 'y': 0, 'teleported': true}]}\n");
        QCOMPARE(tilestep("match room.json --recording game.jsonl --json"), 0);
        QCOMPARE(json()["evidence"].toString(), "boxes");
        QVERIFY(json()["matches"].toArray().contains("smooth"));
    }

    void aBadRecordingIsRefusedByLine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << "\n"
                               << "the recording has no frames";
        QTest::newRow("cut short") << "{'entities': []}\n{'entities': [\n{'entities': []}"
                                   << "line 2, column";
        QTest::newRow("no y") << "{'entities': [{'name': 'hero', 'x': 1}]}"
                              << "line 1, entities[0]: \"y\" is missing";
        QTest::newRow("gap") << "{'frame': 7, 'entities': []}\n{'frame': 9, 'entities': []}"
                             << "line 2, frame: expected 8";
        QTest::newRow("stranger") << "{'entities': [{'name': 'cat', 'x': 1, 'y': 1}]}"
                                  << "the level has no entity named";
    }
    void aBadRecordingIsRefusedByLine()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        write("game.jsonl", text.toStdString());
        QCOMPARE(tilestep("match room.json --recording game.jsonl"), 2);
        QVERIFY2(m_err.startsWith("tilestep: game.jsonl: " + message.toUtf8()), m_err);
    }
};

TILESTEP_SUITE(OwnEngineTest);

} // namespace tilestep::test

#include "tst_own_engine.moc"
