#include "document/document.h"
#include "document/edits/layer_edits.h"
#include "document/project/room_edits.h"
#include "document/project/room_names.h"
#include "document/project/shared_edits.h"
#include "project_folder.h"
#include "support/suite.h"

#include <tilestep/world/instances.h>

namespace tilestep::test {

/// Reading and saving a .tilestep with its levels.
class ProjectFilesTest : public QObject {
    Q_OBJECT

    void editRoom(const std::string& name, const std::function<void(Level&)>& change)
    {
        const Level before = m_game->room(name).level;
        change(m_game->room(name).level);
        shareEdits(m_game->project, *m_game->project.findRoom(name), before);
    }

    const TileMap& mapOf(const std::string& name) { return m_game->room(name).level.map; }

    [[nodiscard]] bool comesBackWhole() const
    {
        const Project again = readProjectFile(m_game->link.path())->project;
        return std::ranges::equal(again.rooms, m_game->project.rooms, {}, &Room::level, &Room::level)
               && again.shared == m_game->project.shared;
    }

    std::optional<ProjectFolder> m_game;

private slots:
    void init()
    {
        writeThreeRooms(m_game.emplace());
        VERIFY_OK(m_game->open("game.tilestep"));
    }

    void tellsProjectsFromLevels()
    {
        m_game->copySeed("world.ldtk", "two.ldtk");
        m_game->copySeed("game.ldtk", "one.ldtk");
        QVERIFY(opensAsProject(m_game->path("game.tilestep")) && opensAsProject(m_game->path("two.ldtk")));
        QVERIFY(!opensAsProject(m_game->path("one.ldtk")) && !opensAsProject(m_game->path("a.json")));
        QVERIFY(!opensAsProject(m_game->path("two.ldtk"), {.choices = {.level = "One"}}));
    }

    void roomsHaveTheSharedParts()
    {
        QCOMPARE(m_game->outline(), "a\na 0,0 L0 ...|##! hero@0,0\nb 24,0 L0 ...|#!# gold@8,0>\nc L0 .. ");
        QCOMPARE(toQt(m_game->room("b").level.tilesetOf(6)->image), m_game->path("sheet.png"));
        QCOMPARE(toQt(m_game->project.tests.replays.at(0)), m_game->path("takes/one.replay.json"));
    }

    void writesOnlyWhatChanged()
    {
        const auto before = m_game->contents();
        QCOMPARE(m_game->save(), "");
        m_game->room("b").level.map.set({0, 0}, 1);
        QCOMPARE(m_game->save(), "rooms/b.json");
        for (const char* shared : {"spike", "sheet.png", "give"})
            QVERIFY2(!m_game->text("rooms/b.json").contains(shared), shared);
        m_game->room("c").at = Vec2{0, 16};
        QCOMPARE(m_game->save(), "game.tilestep");
        QVERIFY(comesBackWhole());
        m_game->room("c").at.reset();
        QCOMPARE(m_game->save(), "game.tilestep");
        QCOMPARE(m_game->text("game.tilestep"), before["game.tilestep"]);
        QVERIFY(m_game->link.changedOnDisk().empty());
    }

    void brokenRoomIsNamedAndLeftAlone()
    {
        m_game->write("rooms/b.json", "{'grid': [[0, 'x']]}");
        QVERIFY(QFile::remove(m_game->path("c.json")));
        VERIFY_OK(m_game->open("game.tilestep"));
        QVERIFY(m_game->warnings.contains("The room \"b\"") && m_game->warnings.contains("The room \"c\""));
        QVERIFY(m_game->warnings.contains("rooms/b.json: grid[0][1]") && !m_game->project[0].failure);

        renameRoom(m_game->project, 1, "hall");
        editRoom("a", [](Level& level) { level.map.setSolid(2, true); });
        QCOMPARE(m_game->save(), "game.tilestep");
        QVERIFY(m_game->text("game.tilestep").contains(R"({"name": "hall", "file": "rooms/b.json", "at": [24, 0]})"));
        QVERIFY(m_game->text("game.tilestep").contains("c.json") && !QFile::exists(m_game->path("c.json")));
    }

    void newRoomGetsAFreeFileAndKeepsIt()
    {
        m_game->write("room.json", "someone else's");
        addRoom(m_game->project, 0, {48, 0, 16, 16}, 0);
        QCOMPARE(m_game->save(), "game.tilestep room-2.json");
        renameRoom(m_game->project, 3, "attic");
        m_game->room("attic").level.map.set({}, 1);
        QCOMPARE(m_game->save({}, {.renamed = {{"room", "attic"}}}), "game.tilestep room-2.json");
        QCOMPARE(m_game->link.fileOf(m_game->project[3]), m_game->path("room-2.json"));
        QVERIFY(comesBackWhole());

        deleteRooms(m_game->project, {2, 3}, Rules::builtIn());
        QCOMPARE(m_game->save(), "game.tilestep");
    }

    void fileListedTwiceIsSplitByAnEdit()
    {
        m_game->write("twice.tilestep",
                      "{'levels': [{'name': 'x', 'file': 'c.json'}, {'name': 'y', 'file': 'c.json'}]}");
        VERIFY_OK(m_game->open("twice.tilestep"));
        m_game->room("x").level.map.set({}, 0);
        QCOMPARE(m_game->save(), "twice.tilestep x.json");
        QVERIFY(comesBackWhole());
    }

    void replaysFollowARenamedRoom()
    {
        renameRoom(m_game->project, 1, "hall");
        QCOMPARE(m_game->save({}, {.renamed = {{"b", "hall"}}}), "game.tilestep takes/one.replay.json");
        QVERIFY(m_game->text("takes/one.replay.json").contains("\"hall\""));
    }

    void savingElsewhereLeavesTheOldFiles()
    {
        const auto before = m_game->contents();
        m_game->room("a").level.map.set({}, 2);
        QVERIFY(QDir(m_game->path("")).mkdir("new"));
        QCOMPARE(m_game->save("new/copy.tilestep"),
                 "new/a.json new/b.json new/c.json new/copy.tilestep new/takes/one.replay.json");
        QVERIFY(comesBackWhole());
        m_game->room("a").level.map.set({}, 1);
        QCOMPARE(m_game->save(), "new/a.json");
        QCOMPARE(m_game->save("beside.tilestep"), "a-2.json b.json beside.tilestep c-2.json");
        for (const auto& [name, text] : before.asKeyValueRange())
            QCOMPARE(m_game->text(name), text);
        QVERIFY(m_game->save("game.world").contains("a name that ends in .tilestep"));
    }

    void newProjectTakesItsImagesAlong()
    {
        m_game->project = projectOfLevel(readLevelFile(":/examples/platformer.json")->level, "first");
        m_game->project.shared.edit().tilesets = *m_game->project[0].level.tilesets;
        duplicateRooms(m_game->project, {0});
        m_game->link = ProjectLink();
        QVERIFY(QDir(m_game->path("")).mkdir("new"));
        QVERIFY(m_game->save("new/game.tilestep").contains(".png"));
        const auto again = readProjectFile(m_game->link.path());
        QVERIFY(again->warnings.empty() && missingImageWarnings(again->project).empty());
        QVERIFY(imagesOf(again->project[1].level).first().startsWith(m_game->path("new/")));
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        QCOMPARE(m_game->save(), "");
    }

    void exampleIsSavedWithAllThatItNeeds()
    {
        VERIFY_OK(m_game->open(":/examples/caverns/caverns.tilestep"));
        QVERIFY(m_game->link.path().isEmpty() && m_game->link.files().empty() && m_game->warnings.isEmpty());
        QVERIFY(QDir(m_game->path("")).mkdir("new"));
        QVERIFY(!m_game->save("new/mine.tilestep").startsWith("error"));
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
        const Project again = readProjectFile(m_game->link.path())->project;
        QVERIFY(missingImageWarnings(again).empty() && QFile::exists(toQt(again.tests.replays.at(0))));
        QVERIFY(!m_game->text("new/mine.tilestep").contains("examples"));
    }

    void fileThatChangedOnDiskNeedsTheCallersSay()
    {
        m_game->write("c.json", "{'grid': [[1]]}");
        QCOMPARE(m_game->link.changedOnDisk(), QStringList{m_game->path("c.json")});
        m_game->room("a").level.map.set({}, 1);
        QCOMPARE(m_game->save(), "a.json");

        const auto before = m_game->contents();
        m_game->room("a").level.map.set({}, 2);
        m_game->room("c").level.map.set({}, 0);
        QVERIFY(m_game->save().contains("c.json: it has changed on disk"));
        QCOMPARE(m_game->contents(), before);
        QCOMPARE(m_game->save({}, {.overwritesChanges = true}), "a.json c.json");
        QVERIFY(QFile::remove(m_game->path("a.json")));
        QCOMPARE(m_game->save(), "a.json");
    }

    void sharedTileChangesInEveryRoomThatHasIt()
    {
        Document document(m_game->project, {}, {}, Rules::builtIn());
        document.edit("Ice", [](Level& level) { level.map.setTile(2, {.name = "ice", .friction = 0.5}); });
        m_game->project = *document.project();
        QVERIFY(mapOf("b").tile(2)->name == "ice" && mapOf("c").tile(2)->name == "moss");
        QCOMPARE(m_game->save(), "game.tilestep");
        QVERIFY(comesBackWhole());
        document.undoStack().undo();
        QVERIFY((*document.project())[1].level.map.tile(2)->deadly);
    }

    void newTileIsSharedUnlessItsIdIsTaken()
    {
        editRoom("a", [](Level& level) {
            level.map.setSolid(3, true);
            level.map.setSolid(7, true);
        });
        QVERIFY(mapOf("c").solidIds() == std::set({1, 3}));
        QCOMPARE(m_game->save(), "a.json game.tilestep");
        QVERIFY(comesBackWhole());
    }

    void removedTileStaysWhereItIsUsed()
    {
        editRoom("a", [](Level& level) { level.map.removeTile(2); });
        QVERIFY(m_game->project.shared->tiles.empty() && mapOf("b").tile(2)->deadly);
        QCOMPARE(m_game->save(), "game.tilestep rooms/b.json");
        QVERIFY(comesBackWhole());
    }

    void sharedSheetIsCutAnewInEveryRoom()
    {
        editRoom("a", [](Level& level) {
            Tileset wider = level.tilesets->front();
            wider.columns = 5;
            wider.tileCount = 10;
            recutTileset(level, 0, wider);
        });
        QCOMPARE(m_game->room("b").level.layers->front().cells.at({}), 7);
        editRoom("b", [](Level& level) {
            addTileset(level, {.name = "more", .image = level.tilesets->front().image, .tileCount = 2});
        });
        QCOMPARE(m_game->room("c").level.tilesetOf(11)->name, "more");
        QCOMPARE(m_game->save(), "game.tilestep rooms/b.json");
        QVERIFY(comesBackWhole());

        editRoom("a", [](Level& level) { removeTileset(level, 0); });
        QVERIFY(m_game->room("b").level.tilesetOf(7) && !m_game->room("c").level.tilesetOf(7));
        m_game->save();
        const Project again = readProjectFile(m_game->link.path())->project;
        QVERIFY(again[1].level.tilesetOf(7)->name == "art" && !again[2].level.tilesetOf(7));
    }

    void changedTypeLeavesTheRoomsFilesAlone()
    {
        m_game->project.shared.edit().types.at("coin").entity.deadly = true;
        for (Shared<Room>& room : m_game->project.rooms)
            setTypes(room.edit().level, m_game->project.shared->types);
        QCOMPARE(m_game->save(), "game.tilestep");
        QVERIFY(comesBackWhole());
    }

    void roomsOfOtherProgramsStayInTheirFiles()
    {
        m_game->write("m.tmx", smallTmx(csvLayer("Walls", "0,0,0,2,2,2")
                                        + "<objectgroup><object id='1' type='coin' x='1' y='1' width='4' height='4'/>"
                                          "</objectgroup>"));
        m_game->write("t.csv", "0,2\n1,1\n");
        m_game->copySeed("world.ldtk", "w.ldtk");
        m_game->write("mixed.tilestep", "{'solid_tiles': [1], 'tiles': {'2': {'deadly': true}, '9': {'name': 'ice'}},"
                                        " 'types': {'coin': {'size': [4, 4], 'on_touch': {'give': {'coin': 1}}}},"
                                        " 'levels': [{'file': 'a.json'}, {'file': 'm.tmx'}, {'file': 't.csv'},"
                                        "  {'file': 'w.ldtk', 'level': 'Two'}, {'file': 'w.ldtk', 'level': 'One'},"
                                        "  {'file': 'w.ldtk', 'level': 'Lost'}]}");
        VERIFY_OK(m_game->open("mixed.tilestep"));
        QVERIFY(m_game->room("Lost").failure && m_game->warnings.contains("no level is named \"Lost\""));
        QCOMPARE(collisionText(mapOf("t")), ".!|##");
        QVERIFY(!mapOf("t").isSolid({1, 0}) && !m_game->room("m").level.entities[0].onTouch.empty());
        QCOMPARE(m_game->save(), "");

        m_game->room("m").level.entities.edit(0).box.x = 9;
        for (const char* name : {"One", "Two"})
            m_game->room(name).level.map.set({1, 0}, mapOf(name).at({0, 2}));
        m_game->room("t").level.map.set({}, 9);
        QCOMPARE(m_game->save(), "m.tmx t.csv.tilestep.json w.ldtk");
        QCOMPARE(m_game->warnings, "");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());

        editRoom("a", [](Level& level) { level.map.setTile(9, {.name = "ice", .deadly = true}); });
        QCOMPARE(m_game->save(), "mixed.tilestep");
        QCOMPARE(collisionText(mapOf("t")), "!!|##");
        QCOMPARE(m_game->outlineOnDisk(), m_game->outline());
    }
};

TILESTEP_SUITE(ProjectFilesTest);

} // namespace tilestep::test

#include "tst_project_files.moc"
