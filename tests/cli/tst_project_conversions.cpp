#include "cli/program_user.h"
#include "support/suite.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace tilestep::test {

/// What convert, info and render make of a project.
class ProjectConversionsTest : public QObject, ProgramUser {
    Q_OBJECT

    [[nodiscard]] QJsonValue json(const QString& name) const { return QJsonDocument::fromJson(read(name)).object(); }

    [[nodiscard]] QString filesIn(const QString& folder) const
    {
        return QDir(m_folder->filePath(folder)).entryList(QDir::Files | QDir::Hidden, QDir::Name).join(' ');
    }

private slots:
    void init()
    {
        m_folder.emplace();
        write("game.tilestep", "{'start': 'hall', 'solid_tiles': [1], 'tiles': {'1': {'color': '#ff0000'}},"
                               " 'types': {'coin': {'size': [8, 8], 'on_touch': {'remove': true}}}, 'levels': ["
                               "  {'file': 'cave.json', 'at': [0, 0]}, {'file': 'hall.json', 'at': [48, 16]}]}");
        write("cave.json", "{'grid': [[0, 0, 0], [0, 0, 0], [1, 1, 1]],"
                           " 'entities': [{'name': 'gold', 'type': 'coin', 'box': [0, 0, 8, 8]}]}");
        write("hall.json", "{'grid': [[0, 0], [1, 1]],"
                           " 'entities': [{'name': 'hero', 'box': [4, 4, 8, 8], 'controller': 'platformer'}]}");
        QVERIFY(QFile::copy(TILESTEP_SOURCE_DIR "/tests/fuzz/seeds/world.ldtk", m_folder->filePath("w.ldtk")));
    }

    void oneLevelStandsAlone()
    {
        QCOMPARE(execute({"convert", "game.tilestep", "out.json", "--level", "cave"}), 0);
        QVERIFY(m_err.isEmpty() && json("out.json")["types"]["coin"].isObject());
        QCOMPARE(json("out.json")["solid_tiles"], QJsonArray{1});
        QCOMPARE(execute({"convert", "game.tilestep", "out.csv"}), 0);
        QVERIFY(read("out.csv") == "0,0\n1,1\n" && m_err.contains("only \"hall\" was read"));
        QCOMPARE(execute({"convert", "game.tilestep", "out.json", "--level", "attic"}), 2);
        QVERIFY(m_err.contains("no level is named \"attic\"; there are cave, hall"));
        for (const char* own : {"cave.json", "hall.json", "game.tilestep"}) {
            QCOMPARE(execute({"convert", "game.tilestep", own}), 2);
            QVERIFY2(m_err.contains("write under another name"), m_err);
        }
    }

    void folderHasAnIndex()
    {
        QCOMPARE(execute({"convert", "game.tilestep", "out/", "--format", "csv"}), 0);
        QCOMPARE(filesIn("out"), "cave.csv hall.csv index.json");
        const QJsonValue hall = json("out/index.json")["levels"][1];
        QVERIFY(hall["file"] == "hall.csv" && hall["at"] == QJsonArray({48, 16})
                && hall["size"] == QJsonArray({32, 32}));
        QCOMPARE(execute({"convert", "game.tilestep", "out", "--format", "csv"}), 0);
        QCOMPARE(filesIn("out"), "cave.csv hall.csv index.json");

        QCOMPARE(execute({"convert", "w.ldtk", "love", "--for", "love"}), 0);
        QVERIFY(filesIn("love").contains("One.lua") && json("love/index.json")["start"] == "Two");
        write("out/index.json", "{'mine': 1}");
        QCOMPARE(execute({"convert", "game.tilestep", "out/"}), 2);
        QCOMPARE(execute({"convert", "game.tilestep", "bad/", "--format", "doc"}), 2);
        QVERIFY(m_err.contains("--format") && !QFile::exists(m_folder->filePath("bad")));
    }

    void worldIsCopiedAsItIsAndGivesOneMap()
    {
        QCOMPARE(execute({"convert", "game.tilestep", "w.world"}), 0);
        QVERIFY(QDir(m_folder->path()).mkdir("copy"));
        QCOMPARE(execute({"convert", "w.world", "copy/w.world"}), 0);
        QCOMPARE(read("copy/w.world"), read("w.world"));
        QCOMPARE(execute({"convert", "w.world", "again.world"}), 0);
        QCOMPARE(read("again.world"), read("w.world"));
        QCOMPARE(execute({"convert", "w.world", "one.tmx", "--level", "hall"}), 0);
        QCOMPARE(read("one.tmx"), read("hall.tmx"));
        QCOMPARE(execute({"convert", "w.world", "one.tmx", "--level", "attic"}), 2);
        QCOMPARE(execute({"convert", "w.world", "one.json"}), 0);
        QCOMPARE(json("one.json")["grid"].toArray().size(), 3);
    }

    void ldtkGivesOneLevelUnlessAProjectIsAskedFor()
    {
        QCOMPARE(execute({"convert", "w.ldtk", "again.ldtk"}), 0);
        QCOMPARE(read("again.ldtk"), read("w.ldtk"));
        QCOMPARE(execute({"convert", "w.ldtk", "one.json"}), 0);
        QVERIFY(m_err.contains("only the first"));
        QCOMPARE(execute({"convert", "w.ldtk", "all.tilestep"}), 0);
        QVERIFY(read("One.json").contains("Two/Portal") && !read("One.json").contains("tilestep_source_id"));
        QCOMPARE(execute({"convert", "hall.json", "new.tilestep"}), 0);
        QCOMPARE(json("new.tilestep")["levels"][0]["file"], "hall-2.json");
    }

    void infoListsTheRooms()
    {
        QVERIFY(QFile::remove(m_folder->filePath("cave.json")));
        QCOMPARE(execute({"info", "game.tilestep"}), 0);
        QVERIFY2(
            m_out.contains("start: hall\nroom cave: cannot be read at [0, 0]\nroom hall: 2 by 2 cells at [48, 16]\n"
                           "warning: The room \"cave\""),
            m_out);
        QCOMPARE(execute({"info", "w.ldtk", "--json"}), 0);
        const QJsonObject facts = QJsonDocument::fromJson(m_out).object();
        QVERIFY(facts["levels"] == QJsonArray({"One", "Two"}) && facts["start"] == "Two");
        QCOMPARE(facts["rooms"][1]["at"], QJsonArray({32, 0}));
    }

    void renderDrawsTheWorld()
    {
        QCOMPARE(execute({"render", "game.tilestep", "world.png", "--no-legend"}), 0);
        const QImage world(m_folder->filePath("world.png"));
        QCOMPARE(world.size(), QSize(160, 96));
        for (const QPoint wall : {QPoint(16, 80), QPoint(144, 80)})
            QVERIFY(world.pixelColor(wall).red() > 2 * world.pixelColor(wall).green());
        QVERIFY(world.pixel(144, 16) != world.pixel(48, 48));
        QCOMPARE(execute({"render", "game.tilestep", "world.svg"}), 0);
        QVERIFY(read("world.svg").contains(">hall<"));
        QCOMPARE(execute({"render", "game.tilestep", "cave.png", "--level", "cave", "--no-legend"}), 0);
        QCOMPARE(QImage(m_folder->filePath("cave.png")).size(), QSize(96, 96));
    }

    void renderDrawsTheRoomOfAFrame()
    {
        write("left.replay.json", "{'inputs': [{'frames': 20, 'keys': ['left']}]}");
        for (const auto& [frame, side] : {std::pair{"0", 64}, {"20", 96}}) {
            QCOMPARE(execute({"render", "game.tilestep", "a.png", "--replay", "left.replay.json", "--frame", frame,
                              "--no-legend"}),
                     0);
            QCOMPARE(QImage(m_folder->filePath("a.png")).size(), QSize(side, side));
        }
    }
};

TILESTEP_SUITE(ProjectConversionsTest);

} // namespace tilestep::test

#include "tst_project_conversions.moc"
