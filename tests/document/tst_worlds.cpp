#include "document/edits/reshape.h"
#include "document/project/project_export.h"
#include "document/project/room_edits.h"
#include "document/project/room_names.h"
#include "document/project/shared_edits.h"
#include "formats/import/hero.h"
#include "project_folder.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace tilestep::test {

/// Tiled worlds and LDtk projects, open in place.
class WorldsTest : public QObject {
    Q_OBJECT

    static QString playerLayer()
    {
        return "<objectgroup name='Things'><object id='1' name='player' x='1' y='1' width='6' "
               "height='6'/></objectgroup>";
    }

    void writeMaps() const
    {
        m_game->write("m_0_0.tmx", smallTmx(csvLayer("Walls", "0,0,0,1,1,1")));
        m_game->write("m_1_0.tmx", smallTmx(csvLayer("Walls", "0,0,2,2,2,2") + playerLayer()));
    }

    Result<> openListedWorld()
    {
        writeMaps();
        m_game->write("w.world",
                      "{\n  'maps': [\n    {'fileName': 'm_0_0.tmx', 'x': 0, 'y': 0, 'width': 24, 'height': 16},\n"
                      "    {'fileName': 'm_1_0.tmx', 'x': 24, 'y': 0, 'width': 24, 'height': 16}\n  ],\n"
                      "  'onlyShowAdjacentMaps': true, 'type': 'world'\n}\n");
        return m_game->open("w.world");
    }

    Result<> openLdtk(const std::function<void(QString&)>& change = {})
    {
        m_game->copySeed("world.ldtk", "w.ldtk");
        QString text = m_game->text("w.ldtk");
        if (change)
            change(text);
        m_game->write("w.ldtk", text);
        return m_game->open("w.ldtk");
    }

    [[nodiscard]] QJsonObject jsonOf(const QString& name) const
    {
        return QJsonDocument::fromJson(m_game->text(name).toUtf8()).object();
    }

    /// Such as "One 0,0 L2:e; Two 32,0 L1:w".
    [[nodiscard]] QString ldtkLevels() const
    {
        QStringList levels;
        for (const QJsonValue level : jsonOf("w.ldtk").value("levels").toArray()) {
            levels << QString("%1 %2,%3")
                          .arg(level["identifier"].toString())
                          .arg(level["worldX"].toInt())
                          .arg(level["worldY"].toInt());
            for (const QJsonValue neighbour : level["__neighbours"].toArray())
                levels.last() += ' ' + neighbour["dir"].toString();
        }
        return levels.join("; ");
    }

    std::optional<ProjectFolder> m_game;

private slots:
    void init() { m_game.emplace(); }

    void worldStartsWhereThePlayerIs()
    {
        VERIFY_OK(openListedWorld());
        QCOMPARE(m_game->outline(), "m_1_0\nm_0_0 0,0 L0 ...|### \nm_1_0 24,0 L0 ..#|### player@1,1");
        QCOMPARE(m_game->save(), "");
    }

    void onlyTheStartIsGivenAHero()
    {
        m_game->write("a.tmx", smallTmx(csvLayer("Walls", "0,0,0,1,1,1")));
        m_game->write("b.tmx", m_game->text("a.tmx"));
        m_game->write("w.world", "{'maps': [{'fileName': 'gone.tmx'}, {'fileName': 'a.tmx'}, {'fileName': 'b.tmx'}]}");
        VERIFY_OK(m_game->open("w.world"));
        QVERIFY(m_game->project[0].failure && m_game->project.start == 1);
        QVERIFY(findHero(m_game->project[1].level, Rules::builtIn()) && m_game->project[2].level.entities.size() == 0);
        makeStart(m_game->project, 2, Rules::builtIn());
        m_game->room("a").level.entities = {};
        m_game->save();
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
    }

    void guessedHeroCanLeaveItsRoom()
    {
        const auto heroOf = [this](const QString& cells, const QString& objects) {
            m_game->write(
                "a.tmx",
                smallTmx(csvLayer("Walls", cells) + objects).replace("width='3' height='2'", "width='5' height='5'"));
            m_game->write("w.world", "{'maps': [{'fileName': 'a.tmx'}]}");
            const auto opened = readProjectFile(m_game->path("w.world"), {.choices = {.hero = "top_down"}});
            return opened->project[0].level.entities[0].box;
        };
        const QString cell = "0,0,0,0,0, 0,1,1,1,0, 0,1,0,1,0, 0,1,1,1,0, 0,0,0,0,0";
        QVERIFY(!overlaps(heroOf(cell, ""), {8, 8, 24, 24}));

        const QString large = "<objectgroup><object name='player' x='12' y='20' width='12' height='12'/></objectgroup>";
        QVERIFY(heroOf("1,1,1,1,1, 1,0,0,0,0, 1,0,0,0,1, 1,0,0,0,1, 1,1,1,1,1", large) == Box({15, 26, 6, 6}));
        QVERIFY(heroOf("1,1,1,1,1, 1,0,0,0,0, 1,0,0,0,0, 1,0,0,0,1, 1,1,1,1,1", large) == Box({12, 20, 12, 12}));
        QVERIFY(heroOf("1,1,1,1,1, 1,0,0,0,0, 1,0,0,0,0, 1,0,0,0,1, 1,1,1,1,1",
                       QString(large).replace("width='12'", "width='10'"))
                == Box({14, 20, 6, 12}));
    }

    void whatCollidesIsDecidedOnceForAllRooms()
    {
        // By itself, the one layer of the last map would be taken for its walls.
        const QString both = smallTmx(csvLayer("Ground", "3,0,0,3,3,0") + csvLayer("Collision", "0,0,0,1,1,1"));
        m_game->write("a.tmx", both);
        m_game->write("b.tmx", both);
        m_game->write("c.tmx", smallTmx(csvLayer("Ground", "0,0,0,3,3,3") + csvLayer("Collision", "0,0,0,0,0,0")));
        m_game->write("w.world", "{'maps': [{'fileName': 'a.tmx'}, {'fileName': 'b.tmx'}, {'fileName': 'c.tmx'}]}");
        QCOMPARE(collisionText(readLevelFile(m_game->path("c.tmx"))->level.map), "...|###");
        VERIFY_OK(m_game->open("w.world"));
        QCOMPARE(collisionText(m_game->project[2].level.map), "...|...");

        VERIFY_OK(m_game->open("w.world", {.choices = {.roles = {{"Ground", Role::Deadly}}}}));
        QCOMPARE(m_game->save(), "w.world.tilestep.json");
        VERIFY_OK(m_game->open("w.world"));
        QCOMPARE(collisionText(m_game->project[2].level.map), "...|!!!");
        QVERIFY(!m_game->open("w.world", {.choices = {.roles = {{"Grund", Role::Deadly}}}}));
    }

    void movingARoomChangesOnlyItsNumbers()
    {
        VERIFY_OK(openListedWorld());
        QString expected = m_game->text("w.world");
        m_game->room("m_0_0").at = Vec2{-24, 16};
        QCOMPARE(m_game->save(), "w.world");
        QCOMPARE(m_game->text("w.world"), expected.replace(R"("x": 0, "y": 0)", R"("x": -24, "y": 16)"));
    }

    void everyChangeOfAWorldComesBackAndCanBeUndone()
    {
        VERIFY_OK(openListedWorld());
        const auto before = m_game->contents();
        const Project first = m_game->project;
        reframe(m_game->room("m_0_0").level, {{-1, 0}, {2, 1}});
        m_game->room("m_0_0").at = Vec2{-8, 0};
        renameRoom(m_game->project, 0, "west");
        duplicateRooms(m_game->project, {1});
        addRoom(m_game->project, 0, {0, 16, 16, 16}, 0);
        m_game->room("room").level.map.set({1, 1}, m_game->project[0].level.map.at({1, 1}));
        QCOMPARE(m_game->save(),
                 "m_0_0.tmx m_1_2.tmx room.tmx room.tmx.tilestep.json w.world w.world.tilestep.json west.tmx");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        QVERIFY(!QFile::exists(m_game->path("m_0_0.tmx")));
        QCOMPARE(jsonOf("w.world").value("maps")[0]["width"].toInt(), 32);

        m_game->project = first;
        m_game->save();
        for (const auto& [name, text] : before.asKeyValueRange())
            QCOMPARE(m_game->text(name), text);
        QVERIFY(!QFile::exists(m_game->path("west.tmx")) && !QFile::exists(m_game->path("w.world.tilestep.json")));
    }

    void twoMapsCanSwapNames()
    {
        VERIFY_OK(openListedWorld());
        std::swap(m_game->project.rooms[0].edit().name, m_game->project.rooms[1].edit().name);
        QCOMPARE(m_game->save(), "m_0_0.tmx m_1_0.tmx w.world");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
    }

    void sideFileKeepsWhatAWorldCannot()
    {
        VERIFY_OK(openListedWorld());
        m_game->room("m_0_0").at.reset();
        m_game->room("m_1_0").at = Vec2{24.5, 0};
        m_game->room("m_1_0").layer = 2;
        renameRoom(m_game->project, 1, "east/1");
        m_game->project.tests.reach = {"m_0_0"};
        m_game->room("east/1").level.entities.edit(0).fields.set("speed", 33);
        m_game->save();
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        const Project again = readProjectFile(m_game->link.path())->project;
        QVERIFY(again.tests == m_game->project.tests && *again[1].level.entities[0].fields.find("speed") == Value(33));
    }

    void patternsLastWhileTheyAreTrue()
    {
        writeMaps();
        m_game->write("m_1_0.tmx.tilestep.json", "{}");
        m_game->write("w.world", R"({'patterns': [{'regexp': 'm_(\\d+)_(\\d+)\\.tmx', 'multiplierX': 24,)"
                                 " 'multiplierY': 16, 'offsetX': -24, 'offsetY': 8}]}");
        VERIFY_OK(m_game->open("w.world"));
        QVERIFY(m_game->project.size() == 2 && m_game->project[0].at == Vec2({-24, 8}));
        addRoom(m_game->project, 0, {-24, 24, 24, 16}, 0);
        renameRoom(m_game->project, 2, "m_0_1");
        QCOMPARE(m_game->save(), "m_0_1.tmx");

        deleteRooms(m_game->project, {0}, Rules::builtIn());
        QCOMPARE(m_game->save(), "w.world");
        QVERIFY(m_game->warnings.contains("now lists the maps") && !jsonOf("w.world").contains("patterns"));
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
    }

    void badWorldIsRefused()
    {
        for (const auto& [text, message] :
             {std::pair{"{'maps': []}", "top level: the world has no maps"},
              {"{'maps': [{'fileName': 'a', 'x': 'far'}]}", "maps[0].x: expected a number"},
              {"{'patterns': [{'regexp': '(a'}]}", "patterns[0].regexp: not a regular expression"},
              {"{'patterns': [{'regexp': '(a)'}]}", "patterns[0].regexp: expected 2 groups"}}) {
            m_game->write("w.world", text);
            const QString said = toQt(m_game->open("w.world").error().message());
            QVERIFY2(said.startsWith(m_game->path("w.world") + ": " + message), qPrintable(said));
        }
    }

    void projectIsNoMapOfAWorld()
    {
        writeMaps();
        m_game->copySeed("world.ldtk", "l.ldtk");
        m_game->write("w.world",
                      "{'maps': [{'fileName': 'l.ldtk'}, {'fileName': 'w.world'}, {'fileName': 'm_1_0.tmx'}]}");
        VERIFY_OK(m_game->open("w.world"));
        QVERIFY(m_game->project[0].failure && m_game->project[1].failure);
        addRoom(m_game->project, 2, {24, 0, 16, 16}, 0);
        QCOMPARE(m_game->save(), "room.tmx w.world");
    }

    void mapWithNoEndLiesWhereItsTilesAre()
    {
        m_game->write("i.tmx", smallTmx("<layer name='Walls'><data encoding='csv'><chunk x='-2' y='1' width='2' "
                                        "height='1'>1,1</chunk></data></layer>",
                                        {}, "infinite='1'"));
        m_game->write("w.world", "{'maps': [{'fileName': 'i.tmx', 'x': 100, 'y': 0}]}");
        VERIFY_OK(m_game->open("w.world", {.choices = {.hero = "none"}}));
        QVERIFY(m_game->project[0].at == Vec2({84, 8}));
        m_game->room("i").at = Vec2{0, 8};
        m_game->save();
        QCOMPARE(jsonOf("w.world").value("maps")[0]["x"].toInt(), 16);
    }

    void ldtkLevelsLieInPlaceWithTheirTeleports()
    {
        VERIFY_OK(openLdtk());
        QCOMPARE(m_game->outline(), "Two\nOne 0,0 L0 ....|....|#### Portal@0,0>Two/Portal\n"
                                    "Two 32,0 L0 ...#|....|#### Player@8,10 Portal@24,8");
        QCOMPARE(m_game->save(), "");
        renameRoom(m_game->project, 1, "Cellar");
        QCOMPARE(m_game->save(), "w.ldtk");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        m_game->room("One").level.entities.edit(0).onTouch.clear();
        QCOMPARE(m_game->save(), "w.ldtk.tilestep.json");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());

        // The tuning of a level goes with it to a new name, which only the side file can hold.
        VERIFY_OK(m_game->open("w.ldtk"));
        renameRoom(m_game->project, 0, "The top");
        m_game->save();
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        QVERIFY(!m_game->text("w.ldtk.tilestep.json").contains("One"));
        for (const char* name : {"The top", "The_top"})
            VERIFY_OK(readLevelOrRoom(m_game->link.path(), {.choices = {.level = name}}));
    }

    void everyChangeOfAnLdtkProjectComesBackAndCanBeUndone()
    {
        VERIFY_OK(openLdtk());
        const auto before = m_game->contents();
        const Project first = m_game->project;
        m_game->room("Two").at = Vec2{0, 24};
        QCOMPARE(m_game->save(), "w.ldtk");
        QCOMPARE(ldtkLevels(), "One 0,0 s; Two 0,24 n");
        QCOMPARE(jsonOf("w.ldtk").value("toc")[0]["instancesData"][1]["worldY"].toInt(), 32);
        QVERIFY(m_game->text("w.ldtk").contains(R"("__worldX": 24, "__worldY": 32)"));

        reframe(m_game->room("One").level, {{-1, 0}, {3, 2}});
        m_game->room("One").at = Vec2{-8, 0};
        renameRoom(m_game->project, 0, "The top");
        duplicateRooms(m_game->project, {1});
        addRoom(m_game->project, 0, {0, 0, 16, 16}, 1);
        m_game->room("room").level.map.set({1, 1}, m_game->project[0].level.map.at({1, 2}));
        m_game->room("room").level.layers.edit()[0].cells.set({1, 1}, 3);
        m_game->save();
        QCOMPARE(m_game->warnings, "");
        QCOMPARE(ldtkLevels(), "The_top -8,0 s se >; Two 0,24 n e; Two_2 32,24 nw w; room 0,0 <");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        QCOMPARE(readProjectFile(m_game->link.path())->project[3].level.layers->front().cells.filledCount(), 1);
        QCOMPARE(m_game->text("w.ldtk").count(R"("iid": "p2")"), 1);
        QCOMPARE(jsonOf("w.ldtk").value("toc")[0]["instancesData"].toArray().size(), 3);

        deleteRooms(m_game->project, {1}, Rules::builtIn());
        m_game->save();
        QVERIFY(m_game->warnings.contains("still refers to the removed level \"Two\""));
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        m_game->project = first;
        m_game->save();
        QCOMPARE(m_game->contents(), before);
    }

    void tileOfAnImportChangesInEveryRoom()
    {
        VERIFY_OK(openLdtk());
        const Level before = m_game->project[0].level;
        Tile ice = *before.map.tileAt({0, 2});
        ice.friction = 0.25;
        m_game->room("One").level.map.setTile(before.map.at({0, 2}), ice);
        shareEdits(m_game->project, 0, before);
        QCOMPARE(m_game->save(), "w.ldtk.tilestep.json");
        QCOMPARE(readProjectFile(m_game->link.path())->project[1].level.map.tileAt({0, 2})->friction, 0.25);
    }

    void duplicateOfAResizedLevelKeepsWhatRulesPainted()
    {
        VERIFY_OK(openLdtk(
            [](QString& text) { text.replace("\"Tiles\"", "\"AutoLayer\"").replace("gridTiles", "autoLayerTiles"); }));
        Level& level = m_game->room("One").level;
        level.entities = {};
        reframe(level, {{-3, -1}, {3, 2}});
        duplicateRooms(m_game->project, {0});
        m_game->save();
        QCOMPARE(readProjectFile(m_game->link.path())->project[2].level.layers->front().cells.at({3, 3}), 2);
    }

    void linearLayoutLastsWhileTheLevelsAreInLine()
    {
        VERIFY_OK(openLdtk([](QString& text) { text.replace("Free", "LinearVertical"); }));
        QVERIFY(m_game->project[1].at == Vec2({0, 24}));
        std::swap(m_game->room("One").at, m_game->room("Two").at);
        QCOMPARE(m_game->save(), "w.ldtk");
        QVERIFY(ldtkLevels().startsWith("Two") && jsonOf("w.ldtk").value("worldLayout") == "LinearVertical");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        m_game->room("One").at = Vec2{32, 0};
        m_game->save();
        QCOMPARE(ldtkLevels(), "One 32,0 w; Two 0,0 e");
        QVERIFY(m_game->warnings.contains("layout is now Free"));
    }

    void worldsAndDepthsAreLayers()
    {
        m_game->copySeed("world.ldtk", "w.ldtk");
        QJsonObject root = jsonOf("w.ldtk");
        const QJsonArray levels = root.take("levels").toArray();
        QJsonObject deep = levels[0].toObject();
        deep["worldDepth"] = -1;
        root["worlds"] =
            QJsonArray{QJsonObject{{"identifier", "Up"}, {"worldLayout", "Free"}, {"levels", levels}},
                       QJsonObject{{"identifier", "Down"}, {"worldLayout", "Free"}, {"levels", QJsonArray{deep}}}};
        m_game->write("w.ldtk", QJsonDocument(root).toJson());
        VERIFY_OK(m_game->open("w.ldtk"));
        QVERIFY(m_game->room("Up/One").layer == 0 && m_game->room("Two").layer == 0);
        QCOMPARE(m_game->room("Down/One").layer, 999);
        addRoom(m_game->project, 2, {64, 0, 16, 16}, 1000);
        QCOMPARE(m_game->save(), "w.ldtk");
        QCOMPARE(jsonOf("w.ldtk").value("worlds")[1]["levels"].toArray().size(), 2);
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
    }

    void levelsSavedApartAreWrittenApart()
    {
        m_game->copySeed("world.ldtk", "w.ldtk");
        QJsonObject root = jsonOf("w.ldtk");
        QJsonArray listed;
        for (const QJsonValue level : root.value("levels").toArray()) {
            const QString file = "w/" + level["identifier"].toString() + ".ldtkl";
            m_game->write(file, QJsonDocument(level.toObject()).toJson());
            QJsonObject entry = level.toObject();
            entry["layerInstances"] = QJsonValue();
            entry["externalRelPath"] = file;
            listed << entry;
        }
        root["levels"] = listed;
        m_game->write("w.ldtk", QJsonDocument(root).toJson());
        VERIFY_OK(m_game->open("w.ldtk"));
        m_game->room("One").level.map.set({1, 0}, m_game->project[0].level.map.at({0, 2}));
        QCOMPARE(m_game->save(), "w/One.ldtkl");
        addRoom(m_game->project, 0, {64, 0, 16, 24}, 0);
        QCOMPARE(m_game->save(), "w.ldtk w/Two.ldtkl w/room.ldtkl");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        QVERIFY(QDir(m_game->path("")).mkdir("new"));
        QCOMPARE(m_game->save("new/x.ldtk"), "new/x.ldtk new/x/One.ldtkl new/x/Two.ldtkl new/x/room.ldtkl");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        QVERIFY(missingImageWarnings(readProjectFile(m_game->link.path())->project).empty());

        m_game->write("w/One.ldtkl", "{");
        VERIFY_OK(m_game->open("w.ldtk"));
        QVERIFY(m_game->warnings.contains("The room \"One\"") && m_game->warnings.contains("One.ldtkl"));
        m_game->room("Two").at = Vec2{200, 0};
        QVERIFY(!m_game->save().contains("One.ldtkl") && ldtkLevels().startsWith("One 0,0;"));
    }

    void exportComesBackAsTheSameProject_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"out.tilestep", "out.world", "out.ldtk"})
            QTest::newRow(name) << name;
    }

    void exportComesBackAsTheSameProject()
    {
        QFETCH(QString, name);
        writeThreeRooms(*m_game);
        VERIFY_OK(m_game->open("game.tilestep"));
        renameRoom(m_game->project, 1, "b: the hall");
        m_game->room("c").layer = 3;
        const auto before = m_game->contents();
        VERIFY_OK(exportProject(m_game->project, m_game->path(name), m_game->link.inputs()));
        const auto once = m_game->contents();
        VERIFY_OK(exportProject(m_game->project, m_game->path(name), m_game->link.inputs()));
        QCOMPARE(m_game->contents(), once);
        for (const auto& [file, text] : before.asKeyValueRange())
            QCOMPARE(once[file], text);

        const auto again = readProjectFile(m_game->path(name));
        VERIFY_OK(again);
        QCOMPARE(ProjectFolder::outlineOf(again->project), m_game->outline());
        QVERIFY(again->project.tests == m_game->project.tests);
        QCOMPARE(again->project[1].level.layers->front().cells.at({}), 6);
        QVERIFY(!exportProject(m_game->project, m_game->link.path(), m_game->link.inputs()));
    }
};

TILESTEP_SUITE(WorldsTest);

} // namespace tilestep::test

#include "tst_worlds.moc"
