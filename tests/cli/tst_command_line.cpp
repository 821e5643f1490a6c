#include "cli/program_user.h"
#include "support/suite.h"

#include <QImageReader>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QXmlStreamReader>

namespace tilestep::test {

class CommandLineTest : public QObject, ProgramUser {
    Q_OBJECT

    int tilestep(const QString& words, const std::string& input = {})
    {
        return execute(QProcess::splitCommand(words), input);
    }

    [[nodiscard]] QJsonDocument line(int index) const
    {
        return QJsonDocument::fromJson(m_out.split('\n').value(index));
    }
    static QJsonDocument json(const std::string& text) { return QJsonDocument::fromJson(quotes(text).c_str()); }

private slots:
    void init()
    {
        m_folder.emplace();
        write("room.json", "{'solid_tiles': [1], 'grid': [[0, 0, 1], [2, 2]], 'author': 'me', 'entities': ["
                           "{'name': 'hero', 'box': [0, 0, 8, 8], 'controller': 'top_down', 'speed': 180}]}");
        write("walk.json", "{'inputs': [{'frames': 10, 'keys': ['right']}], 'expect': {'hero': {'x': 24}}}");
    }

    void helpAndVersionNeedNoDisplay()
    {
        QCOMPARE(tilestep("--help"), 0);
        for (const char* command : {"run", "query", "info", "convert", "render", "compare"})
            QVERIFY2(m_out.contains(QByteArray("\n  ") + command), command);
        QCOMPARE(tilestep("run --help"), 0);
        QVERIFY(m_out.startsWith("Usage: tilestep run FILE"));
        const QByteArray help = m_out;
        QCOMPARE(tilestep("help run"), 0);
        QCOMPARE(m_out, help);
        QCOMPARE(tilestep("--version"), 0);
        QVERIFY(QString(m_out).contains(QRegularExpression("^tilestep \\d+\\.\\d+\\.\\d+\n$")));
    }

    void runPrintsEveryFrameFromZero()
    {
        QCOMPARE(tilestep("run room.json --replay walk.json"), 0);
        QCOMPARE(m_out.count('\n'), 11);
        QCOMPARE(line(0), json("{'frame': 0, 'events': [], 'entities': [{'name': 'hero', 'x': 0, 'y': 0, 'vx': 0, "
                               "'vy': 0, 'contacts': []}]}"));
        const QJsonDocument last = line(10);
        QCOMPARE(last["entities"][0]["contacts"][0].toString(), "right");
        QCOMPARE(tilestep("run room.json --replay walk.json --final"), 0);
        QCOMPARE(line(0), last);
    }

    void runSaysHowALevelChangeBrokeTheReplay()
    {
        write("room.json", read("room.json").replace("[0, 0, 1]", "[0, 1, 1]").toStdString());
        QCOMPARE(tilestep("run room.json --replay walk.json --final"), 1);
        QCOMPARE(m_err, "walk.json: frame 10 is not as expected\n  hero.x: expected 24, got 8 (-16)\n");
    }

    void queryGoesOnAfterABadRequest()
    {
        QCOMPARE(tilestep("query room.json", "nonsense\n\n{'op': 'tile', 'at': [40, 3]}\n"), 0);
        QVERIFY(line(0)["error"].isString());
        QCOMPARE(line(1), json("{'col': 2, 'row': 0, 'id': 1, 'solid': true}"));
    }

    void reachRefusesACellOffTheMap()
    {
        QCOMPARE(tilestep("reach room.json --to 3,0"), 2);
        QCOMPARE(m_err, "tilestep: room.json: --to: the cell 3,0 is off the map of 3 by 2 cells, which count from 0\n");
    }

    void reachSaysWhyNotAndWritesEachSoftlock()
    {
        const QByteArray level =
            "{'grid': [[0, 0, 0, 0, 0, 0, 0]], 'entities': ["
            "{'name': 'hero', 'box': [48, 0, 12, 12], 'controller': 'top_down'},"
            "{'name': 'exit', 'box': [96, 0, 16, 16]},"
            "{'name': 'key', 'box': [KEY, 0, 4, 16], 'on_touch': {'give': {'key': 1}, 'remove': true}},"
            "{'name': 'closet', 'box': [16, 0, 8, 16], 'solid': true, 'on_touch': LOCK},"
            "{'name': 'door', 'box': [80, 0, 8, 16], 'solid': true, 'on_touch': LOCK}]}";
        const auto withKeyAt = [&](const char* x) {
            write("locks.json", QByteArray(level)
                                    .replace("KEY", x)
                                    .replace("LOCK", "{'spend': {'key': 1}, 'remove': true}")
                                    .toStdString());
        };
        withKeyAt("100");
        QCOMPARE(tilestep("reach locks.json --to exit"), 1);
        QCOMPARE(m_out, "unreachable\nThe key is behind its own door: door needs it.\n");

        withKeyAt("64");
        QCOMPARE(tilestep("reach locks.json --to exit"), 0);
        QCOMPARE(tilestep("reach locks.json --to exit --softlocks --out way.replay.json --json"), 1);
        const QJsonArray softlocks = QJsonDocument::fromJson(m_out)["softlocks"].toArray();
        QCOMPARE(softlocks.size(), 1);
        QVERIFY(softlocks[0]["proved"].toBool());
        QCOMPARE(softlocks[0]["file"].toString(), "way-softlock-1.replay.json");
        QCOMPARE(tilestep("run locks.json --replay way-softlock-1.replay.json --final"), 0);
        QCOMPARE(line(0)["entities"][3]["present"], QJsonValue(false));
    }

    void infoDescribesTheLevel()
    {
        QCOMPARE(tilestep("info room.json --json --tile-size 8"), 0);
        QCOMPARE(line(0)["cols"].toInt(), 3);
        QCOMPARE(line(0)["rows"].toInt(), 2);
        QCOMPARE(line(0)["tile_height"].toInt(), 8);
        QCOMPARE(line(0)["layers"].toArray(), json("[{'name': 'grid', 'filled': 3}]").array());
    }

    void convertKeepsUnknownKeysAndShortRows()
    {
        QCOMPARE(tilestep("convert room.json out.json"), 0);
        const QJsonDocument out = QJsonDocument::fromJson(read("out.json"));
        QCOMPARE(out["author"].toString(), "me");
        QCOMPARE(out["grid"].toArray(), json("[[0, 0, 1], [2, 2]]").array());
    }

    void convertChoosesTheFormatByNameAndFlag()
    {
        QCOMPARE(execute({"convert", "room.json", "é a.TMX"}), 0);
        QVERIFY(read("é a.TMX").startsWith("<?xml"));
        QCOMPARE(tilestep("convert room.json a.Csv"), 0);
        QVERIFY2(m_err.startsWith("a.Csv: warning: A CSV file leaves out"), m_err);
        QCOMPARE(tilestep("convert room.json a.json --shapes"), 0);
        QVERIFY2(m_err.startsWith("a.json: warning: A file of collision shapes"), m_err);
    }

    void plainConvertTakesOverridesAndWarnsOfLosses()
    {
        QCOMPARE(tilestep("convert room.json out.json --plain --tile-size 8 --solid-tiles 2,3"), 0);
        QCOMPARE(QJsonDocument::fromJson(read("out.json")),
                 json("{'grid': [[0, 0, 1], [2, 2]], 'tile_size': 8, 'solid_tiles': [2, 3]}"));
        QVERIFY2(m_err.contains("leaves out") && m_err.contains("entit"), m_err);
    }

    void importWarningsGoToStandardError_data()
    {
        QTest::addColumn<int>("status");
        for (const char* words : {"run map.txt --replay still.json", "render map.txt out.png", "query map.txt",
                                  "compare map.txt --replay still.json --resolvers smooth,span", "check map.txt",
                                  "hunt map.txt --out found --frames 10", "convert map.txt out.json"})
            QTest::newRow(words) << 0;
        QTest::newRow("reach map.txt --to 0,0 --frames 10") << 1;
    }
    void importWarningsGoToStandardError()
    {
        QFETCH(int, status);
        write("map.txt", "###\n#@#\n###\n");
        write("still.json", "{'inputs': [{'frames': 2}]}");
        QCOMPARE(tilestep(QTest::currentDataTag()), status);
        QVERIFY2(m_err.startsWith("map.txt: warning: A map drawn as text") && m_err.count('\n') == 1, m_err);
        QVERIFY(!m_out.contains("warning"));
    }

    void everyCommandNamesAMisspeltKey_data()
    {
        QTest::addColumn<QStringList>("files");
        const auto row = [](const char* words, const QStringList& files) { QTest::newRow(words) << files; };
        for (const char* words : {"check odd.json", "convert odd.json out.json", "query odd.json"})
            row(words, {"odd.json"});
        for (const char* words :
             {"run odd.json --replay take.json", "render odd.json out.png --replay take.json",
              "compare odd.json --replay take.json --resolvers smooth,span",
              "hunt odd.json --out found --frames 10 --replay take.json", "reach odd.json --to 0,0 --replay take.json"})
            row(words, {"odd.json", "take.json"});
        row("match odd.json --recording game.jsonl --replay take.json", {"odd.json", "game.jsonl", "take.json"});
    }
    void everyCommandNamesAMisspeltKey()
    {
        QFETCH(QStringList, files);
        write("odd.json", "{'grid': [[0, 0]], 'entities': [{'name': 'hero', 'box': [4, 4, 8, 8], "
                          "'controller': 'top_down', 'sped': 9}]}");
        write("take.json", "{'inputs': [{'frames': 2}], 'expects': {'hero': {'x': 999}}}");
        write("game.jsonl", "{'entities': [{'name': 'hero', 'x': 4, 'y': 4, 'contact': []}]}");
        QCOMPARE(tilestep(QTest::currentDataTag()), 0);
        const QStringList lines = QString(m_err).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), files.size());
        for (int index = 0; index < files.size(); ++index)
            QVERIFY2(lines[index].startsWith(files[index] + ": warning: The key "), m_err);
    }

    void checkListsWarningsApartFromFindings()
    {
        write("odd.json", "{'grid': [[0]], 'tilesize': 8}");
        QCOMPARE(tilestep("check odd.json --json"), 0);
        QCOMPARE(line(0),
                 json("{'findings': [], 'warnings': [{'file': 'odd.json', 'message': 'The key \\'tilesize\\' has no "
                      "effect in the top level. Did you mean \\'tile_size\\'?'}]}"));
    }

    void aPileIsRefusedByItsLimitButStillOpens()
    {
        for (const char* solid : {"false", "true"}) {
            QString entities;
            for (int index = 0; index < 1500; ++index)
                entities += QString("{'name': 'e%1', 'box': [4, 4, 8, 8], 'controller': 'patrol', 'solid': %2},")
                                .arg(index)
                                .arg(solid);
            write("pile.json", "{'grid': [[0, 0]], 'entities': [" + entities.toStdString() + "]}");
            write("still.json", "{'inputs': [{'frames': 2}]}");
            QCOMPARE(tilestep("run pile.json --replay still.json --final"), 2);
            QVERIFY2(m_err.startsWith("tilestep: pile.json: frame ") && m_err.contains("limit of 1000000 pairs"),
                     m_err);
            QCOMPARE(tilestep("info pile.json"), 0);
        }
    }

    void failureIsNotBuriedInWarnings()
    {
        write("map.txt", "#@#\n");
        QCOMPARE(tilestep("run map.txt --replay gone.json"), 2);
        QVERIFY2(m_err.startsWith("tilestep: gone.json") && m_err.count('\n') == 1, m_err);
    }

    void guessThatWasOverruledIsNotMentioned()
    {
        write("map.txt", "oo.\n...\n");
        QCOMPARE(tilestep("convert map.txt out.json"), 0);
        QVERIFY2(m_err.contains("nothing is solid"), m_err);
        QCOMPARE(tilestep("convert map.txt out.json --solid-tiles 111"), 0);
        QCOMPARE(m_err, "");
    }

    void renderWarnsOfAMissingImage()
    {
        write("room.json", "{'grid': [[0]], 'entities': [{'name': 'a', 'box': [0, 0, 8, 8], 'sprite': 'gone.png'}]}");
        QCOMPARE(tilestep("render room.json out.png"), 0);
        QVERIFY2(m_err.startsWith("room.json: warning: ") && m_err.endsWith("gone.png is missing.\n"), m_err);
    }

    void compareFindsWhereResolversPart()
    {
        QCOMPARE(tilestep("compare room.json --replay walk.json --resolvers smooth,substep --json"), 0);
        QVERIFY(line(0)["first_difference"].isNull());
        write("room.json", read("room.json").replace("[0, 0, 1]", "[0, 1, 0]").replace("180", "1920").toStdString());
        QCOMPARE(tilestep("compare room.json --replay walk.json --resolvers smooth,span --json"), 1);
        QCOMPARE(line(0)["first_difference"].toInt(), 1);
        QVERIFY(line(0)["sides"][0]["reason"].toString().contains("column 1, row 0"));
    }

    void gifShowsWhatPngShows()
    {
        const QString options = " --replay walk.json --no-legend --overlays none";
        QCOMPARE(tilestep("render room.json out.png" + options), 0);
        QCOMPARE(tilestep("render room.json out.gif" + options), 0);
        const QImage last(m_folder->filePath("out.png"));
        QCOMPARE(last.size(), QSize(96, 64));
        QImageReader gif(m_folder->filePath("out.gif"));
        QList<QImage> frames;
        for (QImage frame; gif.read(&frame);)
            frames << frame.convertToFormat(last.format());
        QCOMPARE(frames.size(), 6);
        QVERIFY(frames.first() != last);
        QCOMPARE(frames.last(), last);
    }

    void markupInANameStaysTextInSvg()
    {
        write("room.json", "{'grid': [[0, 0], [0, 0]], 'boundaries': [{'name': '<b>a&b</b>', 'points': [[8, 8], [24, "
                           "8], [24, 24]]}]}");
        QCOMPARE(tilestep("render room.json out.svg --zoom 8 --view both"), 0);
        QXmlStreamReader svg(read("out.svg"));
        QVERIFY(svg.readNextStartElement());
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains("<b>a&b</b>"));
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
    }

    void badFileIsNamedAndNothingIsWritten_data()
    {
        QTest::addColumn<QString>("content");
        QTest::addColumn<QByteArray>("message");
        QTest::newRow("missing") << QString() << QByteArray("cannot be read: No such file or directory");
        QTest::newRow("empty") << "" << QByteArray("line 1, column 1: it is empty");
        QTest::newRow("cut off") << "{'grid': [[1,\n0"
                                 << QByteArray(
                                        "line 2, column 2: not valid JSON: the text ends too soon, as if cut off");
        QTest::newRow("wrong type") << "{'grid': [[1]], 'tile_size': 'big'}"
                                    << QByteArray("tile_size: expected a whole number, found the text \"big\"");
    }
    void badFileIsNamedAndNothingIsWritten()
    {
        QFETCH(QString, content);
        QFETCH(QByteArray, message);
        if (!content.isNull())
            write("bad.json", content.toStdString());
        for (const char* words :
             {"convert bad.json out.json", "render bad.json out.png", "run bad.json --replay walk.json"}) {
            QCOMPARE(tilestep(words), 2);
            QCOMPARE(m_err, "tilestep: bad.json: " + message + '\n');
            QCOMPARE(m_out, "");
        }
        QCOMPARE(QDir(m_folder->path()).entryList({"out*"}), QStringList());
    }

    void misuseIsExplained_data()
    {
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* words, const char* message) { QTest::newRow(words) << QByteArray(message); };
        row("room.json", "there is no display");
        row("rnu", "neither a command nor a file");
        row("help rnu", "'rnu' is no command");
        row("render room.json out.png --theme pink", "--theme: expected one of dark, light, found \"pink\"");
        row("run room.json", "--replay is missing");
        row("run room.json --replay gone.json", "gone.json: ");
        row("info room.json --tile-size 0", "--tile-size: expected a whole number from 1");
        row("convert room.json out.doc", "out.doc: unknown output format");
        row("convert room.json out.tmx --plain", "out.tmx: --plain writes JSON");
        row("convert room.json out.json --plain --shapes", "choose one");
        row("convert room.json room.json --shapes", "own file");
        row("render room.json out.png --replay walk.json --frame 11", "--frame: expected a whole number from 0 to 10");
        row("compare room.json --replay walk.json --resolvers smooth,magic", "magic");
    }
    void misuseIsExplained()
    {
        QFETCH(QByteArray, message);
        QCOMPARE(tilestep(QTest::currentDataTag()), 2);
        QVERIFY2(m_err.contains(message) && m_err.count('\n') == 1, m_err);
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden), (QStringList{"room.json", "walk.json"}));
    }
};

TILESTEP_SUITE(CommandLineTest);

} // namespace tilestep::test

#include "tst_command_line.moc"
