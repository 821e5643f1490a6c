#include "io/quotes.h"
#include "program_user.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QXmlStreamReader>

namespace tilestep::test {

/// The commands that play, check and test a project.
class ProjectCommandsTest : public QObject, ProgramUser {
    Q_OBJECT

    void writeHall(const std::string& middleRow)
    {
        write("hall.json", "{'entities': [{'name': 'exit', 'box': [40, 16, 8, 16]}], 'grid': [[1, 1, 1], " + middleRow
                               + ", [1, 1, 1]]}");
    }

    [[nodiscard]] QJsonObject answer() const { return QJsonDocument::fromJson(m_out).object(); }

    [[nodiscard]] QStringList failedTests() const
    {
        QStringList names;
        for (const auto& test : answer().value("tests").toArray()) {
            if (!test.toObject().value("passed").toBool())
                names << test.toObject().value("name").toString();
        }
        return names;
    }

private slots:
    void init()
    {
        m_folder.emplace();
        write("game.tilestep",
              "{'start': 'cave', 'solid_tiles': [1],"
              " 'levels': [{'name': 'cave', 'file': 'cave.json', 'at': [0, 0]},"
              "            {'name': 'a <b> & c', 'file': 'hall.json', 'at': [48, 0]}],"
              " 'types': {'coin': {'size': [8, 8], 'on_touch': {'give': {'coin': 1}, 'remove': true}}},"
              " 'tests': {'replays': ['walk.replay.json'], 'reach': ['exit'], 'hunt': {'frames': 5000}}}");
        write("cave.json",
              "{'entities': [{'name': 'hero', 'box': [2, 18, 12, 14], 'controller': 'platformer'},"
              " {'name': 'gold', 'type': 'coin', 'box': [24, 20]}], 'grid': [[1, 1, 1], [0, 0, 0], [1, 1, 1]]}");
        writeHall("[0, 0, 0]");
        write("walk.replay.json", "{'inputs': [{'frames': 90, 'keys': ['right']}],"
                                  " 'expect': {'hero': {'level': 'a <b> & c', 'x': 36}, 'items': {'coin': 1}}}");
    }

    void runNamesTheLevelOfEachFrame()
    {
        QCOMPARE(execute({"run", "game.tilestep", "--replay", "walk.replay.json"}), 0);
        const QList<QByteArray> lines = m_out.trimmed().split('\n');
        QVERIFY(lines.first().contains(R"("level": "cave")") && lines.last().contains(R"("level": "a <b> & c")"));
        QCOMPARE(m_out.count("entered_level"), 1);
        QCOMPARE(execute({"run", "game.tilestep", "--level", "cave", "--replay", "walk.replay.json", "--final"}), 1);
        QVERIFY2(m_err.contains("hero.level: expected a <b> & c, got a level alone"), m_err);
    }

    void theWayThatReachWritesIsATest()
    {
        QCOMPARE(execute({"reach", "game.tilestep", "--to", "a <b> & c/exit", "--out", "way.replay.json"}), 0);
        QVERIFY(read("way.replay.json").contains(R"("level": "a <b> & c")"));
        QCOMPARE(execute({"run", "game.tilestep", "--replay", "way.replay.json", "--final"}), 0);
        QCOMPARE(execute({"compare", "game.tilestep", "--replay", "way.replay.json", "--resolvers", "smooth,substep"}),
                 0);
        QCOMPARE(execute({"reach", "game.tilestep", "--to", "moon"}), 2);
        QCOMPARE(execute({"reach", "game.tilestep", "--to", "exit", "--out", "hall.json"}), 2);
    }

    void aQueryMovesAcrossTheSeamAndNamesItsRoom()
    {
        const std::string requests =
            quotes("{'op': 'move', 'box': [0, 20, 8, 8], 'delta': [200, 0]}\n"
                   "{'op': 'move', 'level': 'a <b> & c', 'box': [0, 20, 8, 8], 'delta': [-200, 0]}\n"
                   "{'op': 'tile', 'level': 'moon', 'at': [0, 0]}");
        QCOMPARE(execute({"query", "game.tilestep"}, requests), 0);
        QVERIFY2(m_out.toStdString().starts_with(quotes("{'x': 88, 'y': 20, 'contacts': ['right']}\n"
                                                        "{'x': -48, 'y': 20, 'contacts': ['left']}\n"
                                                        "{'error': 'level: the project has no room named ")),
                 m_out);
    }

    void testsPassWithALineEach()
    {
        QCOMPARE(execute({"test", "game.tilestep"}), 0);
        QVERIFY2(m_out.startsWith("[1/5] pass check cave: no problems\n") && m_out.endsWith("\n5 passed, 0 failed.\n")
                     && m_out.contains("[5/5] pass hunt: no findings in 5000 frames\n"),
                 m_out);
        QCOMPARE(execute({"test", "cave.json", "--solid-tiles", "1"}), 2); // its coin has no size without the project
        QCOMPARE(execute({"test", "hall.json", "--solid-tiles", "1"}), 0);
    }

    void aWallAcrossTheWayFailsByName()
    {
        writeHall("[1, 0, 0]");
        QCOMPARE(execute({"check", "game.tilestep"}), 1);
        QCOMPARE(m_out, "game.tilestep: blocked_opening: In cave: The opening on the right of cave, in row 1, leads "
                        "into a wall of a <b> & c.\n");
        QCOMPARE(execute({"test", "game.tilestep", "--json", "--junit", "report.xml"}), 1);
        QCOMPARE(failedTests(), (QStringList{"check cave", "replay walk.replay.json", "reach exit"}));
        QVERIFY2(m_err.contains("[4/5] FAIL reach exit\n    Unreachable: "), m_err);

        QStringList cases;
        QXmlStreamReader xml(read("report.xml"));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement
                && xml.name().startsWith(u"test") != (xml.name() == u"failure"))
                cases << (xml.name() == u"failure" ? "!" : xml.attributes().value("name").toString());
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(cases.join('|'), "game|game|check cave|!|check a <b> & c|replay walk.replay.json|!|reach exit|!|hunt");
    }

    void aMissingRoomOrReplayFailsAndTheRestRuns()
    {
        QVERIFY(QFile::remove(m_folder->filePath("hall.json"))
                && QFile::remove(m_folder->filePath("walk.replay.json")));
        QCOMPARE(execute({"test", "game.tilestep", "--json"}), 1);
        QCOMPARE(failedTests(), (QStringList{"check a <b> & c", "replay walk.replay.json", "reach exit"}));
        QVERIFY2(m_out.contains("hall.json: cannot be read") && m_out.contains("walk.replay.json: cannot be read"),
                 m_out);
    }

    void shardsShareTheTestsAndTheHunt()
    {
        QStringList names;
        for (const char* shard : {"1/2", "2/2"}) {
            QCOMPARE(execute({"test", "game.tilestep", "--json", "--shard", shard}), 0);
            QVERIFY2(m_err.contains("no findings in 2500 frames"), m_err);
            for (const auto& test : answer().value("tests").toArray())
                names << test.toObject().value("name").toString();
        }
        names.sort();
        QCOMPARE(names.join('|'), "check a <b> & c|check cave|hunt|hunt|reach exit|replay walk.replay.json");
    }

    void aBaselineOrAnIgnoredKindLetsAFindingPass()
    {
        write("hall.json", "{'entities': [{'name': 'exit', 'box': [0, 16, 8, 16]},"
                           " {'name': 'press', 'box': [16, 0, 32, 16], 'controller': 'path', 'points': [[16, 16]]}],"
                           " 'grid': [[1, 0, 0], [0, 0, 0], [1, 1, 1]]}");
        write("walk.replay.json", "{'inputs': [{'frames': 10, 'keys': ['right']}]}");
        QCOMPARE(execute({"test", "game.tilestep", "--json"}), 1);
        QCOMPARE(failedTests(), QStringList("hunt"));
        QCOMPARE(answer().value("findings")[0]["level"].toString(), "a <b> & c");
        const QByteArray earlier = m_out;
        const QJsonValue replay = answer().value("tests")[4]["failures"][0]["replay"];
        QFile baseline(m_folder->filePath("earlier.json"));
        QVERIFY(baseline.open(QIODevice::WriteOnly) && baseline.write(earlier) > 0 && baseline.flush());
        QCOMPARE(execute({"test", "game.tilestep", "--baseline", "earlier.json"}), 0);
        QCOMPARE(execute({"test", "game.tilestep", "--ignore", "crushed"}), 0);

        // Its replay expects nothing, and fails for as long as the finding is there.
        write("walk.replay.json", QJsonDocument(replay.toObject()).toJson().toStdString());
        QCOMPARE(execute({"test", "game.tilestep", "--json"}), 1);
        QCOMPARE(failedTests(), (QStringList{"replay walk.replay.json", "hunt"}));
    }
};

TILESTEP_SUITE(ProjectCommandsTest);

} // namespace tilestep::test

#include "tst_project_commands.moc"
