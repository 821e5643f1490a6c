#include "io/quotes.h"
#include "support/suite.h"

#include <tilestep/io/files.h>
#include <tilestep/io/project_json.h>

#include <QTemporaryDir>

namespace tilestep::test {

class ProjectJsonTest : public QObject {
    Q_OBJECT

    static Level levelOf(const char* text) { return levelFromJson(quotes(text))->level; }

    static SharedParts sharedOf(const std::string& keys)
    {
        return *projectFromJson(quotes("{'levels': [{'file': 'a.json'}], " + keys + "}"))->project.shared;
    }

private slots:
    void everyKeyComesBack()
    {
        const auto loaded = projectFromJson(
            quotes("{'start': 'hall', 'levels': [{'file': 'rooms/cave.json', 'note': 1},"
                   "  {'name': 'hall', 'file': 'all.ldtk', 'level': 'Hall', 'at': [160, -8.5], 'layer': -1}],"
                   " 'solid_tiles': [1], 'tiles': {'2': {'deadly': true}}, 'types': {'coin': {'size': [8, 8]}},"
                   " 'tilesets': [{'name': 'art', 'image': 'a.png', 'columns': 2, 'tile_count': 4}], 'author': 'me',"
                   " 'tests': {'replays': ['a.replay.json'], 'reach': ['hall/exit'], 'softlocks': true, 'mine': 2,"
                   "           'hunt': {'frames': 5000000000, 'seed': 7, 'why': 3}}}"));
        VERIFY_OK(loaded);
        const Project& project = loaded->project;
        QVERIFY(loaded->warnings.empty());
        QVERIFY(project.start == 1 && project[0].name == "cave" && !project[0].at);
        QVERIFY(project[1].part == "Hall" && project[1].layer == -1 && project[1].at == Vec2({160, -8.5}));
        QVERIFY(project.tests.softlocks && project.tests.huntFrames == 5'000'000'000 && project.tests.huntSeed == 7);
        QVERIFY(project.shared->tiles.at(2).deadly && project.shared->types.contains("coin"));

        const std::string text = projectToJson(project);
        QVERIFY(projectFromJson(text)->project == project);
        for (const char* key : {"note", "author", "mine", "why"})
            QVERIFY2(text.find(key) != std::string::npos, key);
        QVERIFY(text.find("tile_width") == std::string::npos);
    }

    void refusesWithPlaceAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("none") << "{'levels': []}"
                              << "levels: expected at least one level";
        QTest::newRow("level") << "{'grid': [[0]]}"
                               << "top level: this is a level, not a project";
        QTest::newRow("newer") << "{'format_version': 2}"
                               << "format_version: version 2 is newer";
        QTest::newRow("no file") << "{'levels': [{'name': 'a'}]}"
                                 << "levels[0]: \"file\" is missing";
        QTest::newRow("twice") << "{'levels': [{'file': 'a.json'}, {'file': 'x/a.tmx'}]}"
                               << "levels[1].name: another level is already named \"a\"";
        QTest::newRow("start") << "{'start': 'cavren', 'levels': [{'file': 'cavern.json'}]}"
                               << "start: no level is named \"cavren\". Did you mean \"cavern\"?";
        QTest::newRow("at") << "{'levels': [{'file': 'a', 'at': [1e12, 0]}]}"
                            << "levels[0].at[0]: expected";
        QTest::newRow("tile") << "{'levels': [{'file': 'a'}], 'tiles': {'1': {'friction': 'x'}}}"
                              << "tiles.1.friction:";
        QTest::newRow("hunt") << "{'levels': [{'file': 'a'}], 'tests': {'hunt': {'frames': 0.5}}}"
                              << "tests.hunt.frames:";
    }

    void refusesWithPlaceAndCause()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const auto loaded = projectFromJson(quotes(text.toStdString()));
        QVERIFY(!loaded);
        QVERIFY2(loaded.error().message().starts_with(message.toStdString()), loaded.error().message().c_str());
    }

    void warnsOfMisspellings()
    {
        const auto loaded = projectFromJson(quotes("{'levels': [{'file': 'a', 'layr': 1}], 'solid_tile': [1],"
                                                   " 'tiles': {'1': {'frction': 2}}, 'tests': {'softlock': true}}"));
        VERIFY_OK(loaded);
        QCOMPARE(loaded->warnings.size(), 4U);
    }

    void levelsOwnPartsWin()
    {
        const SharedParts shared =
            sharedOf("'solid_tiles': [1], 'tiles': {'1': {'name': 'rock'}, '2': {'name': 'ice'}}");
        const Level own = levelOf("{'grid': [[1, 2, 3]], 'solid_tiles': [3], 'tiles': {'2': {'name': 'mud'}}}");
        const Level whole = withSharedParts(own, shared);
        QVERIFY(whole.map.isSolid({0, 0}) && !whole.map.isSolid({1, 0}) && whole.map.isSolid({2, 0}));
        QVERIFY(whole.map.tile(1)->name == "rock" && whole.map.tile(2)->name == "mud");
        QVERIFY(withoutSharedParts(whole, shared) == own);
    }

    void sharedSheetMakesWayForALevelsOwnNumbers()
    {
        const SharedParts shared =
            sharedOf("'tilesets': [{'name': 'art', 'image': 'a.png', 'columns': 2, 'tile_count': 4}]");
        const Level plain = levelOf("{'grid': [[0]], 'tile_size': 8, 'layers': [{'cells': [[2]]}]}");
        QCOMPARE(withSharedParts(plain, shared).tilesetOf(2)->tileWidth, 8);
        QVERIFY(withoutSharedParts(withSharedParts(plain, shared), shared) == plain);

        const Level own = levelOf("{'grid': [[0]], 'layers': [{'cells': [[2]]}],"
                                  " 'tilesets': [{'name': 'own', 'image': 'b.png', 'columns': 2, 'tile_count': 6}]}");
        Level whole = withSharedParts(own, shared);
        QVERIFY(whole.tilesetOf(2)->name == "own" && whole.tilesetOf(7)->name == "art");
        QVERIFY(withoutSharedParts(whole, shared) == own);
        // Once a cell shows it, its numbers must not depend on the project.
        whole.layers.edit()[0].cells.set({}, 7);
        QVERIFY(withoutSharedParts(whole, shared).tilesets == whole.tilesets);
    }

    void loadsRoomsAndNamesThoseThatAreBroken()
    {
        const QTemporaryDir folder;
        const std::filesystem::path root = folder.path().toStdString();
        std::filesystem::create_directory(root / "rooms");
        VERIFY_OK(writeFile(root / "game.tilestep",
                            quotes("{'levels': [{'file': 'rooms/a.json'}, {'file': 'b.json'}], 'solid_tiles': [1],"
                                   " 'types': {'coin': {'size': [8, 8], 'sprite': 'coin.png', 'deadly': true}}}")));
        VERIFY_OK(
            writeFile(root / "rooms/a.json",
                      quotes("{'grid': [[1]], 'entities': [{'name': 'c', 'type': 'coin', 'box': [0, 0, 8, 8]}]}")));
        const auto loaded = loadProject(root / "game.tilestep");
        VERIFY_OK(loaded);
        const Level& level = loaded->project[0].level;
        QVERIFY(level.map.isSolid({0, 0}) && level.entities[0].deadly);
        QVERIFY(level.entities[0].sprite->image == "../coin.png");
        QVERIFY(loaded->project[1].failure && loaded->warnings.size() == 1);
        QVERIFY(loaded->warnings[0].starts_with("The room \"b\""));
    }
};

TILESTEP_SUITE(ProjectJsonTest);

} // namespace tilestep::test

#include "tst_project_json.moc"
