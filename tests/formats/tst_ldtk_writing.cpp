#include "formats/json_node.h"
#include "formats/references.h"
#include "map_folder.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

namespace tilestep::test {

class LdtkWritingTest : public QObject {
    Q_OBJECT

    using Edit = std::function<void(Level&)>;

    /// Four by three cells of 8 pixels, laid out in no way that a writer would choose.
    static QString cave()
    {
        return "{'identifier': 'Cave', 'iid': 'L', 'worldX': 80, 'worldY': 0, 'pxWid': 32, 'pxHei': 24, 'own': "
               "1.50,\r\n"
               "'layerInstances': [\r\n"
               "{'__identifier': 'Things', '__type': 'Entities', '__gridSize': 8, 'iid': 'T', 'entityInstances': [\r\n"
               "  {'__identifier': 'Imp', 'iid': 'imp', 'defUid': 4, '__pivot': [0.5,1], '__grid': [1,2], 'px': "
               "[12,16],"
               " '__worldX': 92, 'width': 8, 'height': 8, 'fieldInstances': ["
               "{'__identifier': 'life', '__type': 'Int', 'defUid': 5, '__value': 3, 'realEditorValues': []},"
               "{'__identifier': 'home', '__type': 'Point', '__value': {'cx': 1, 'cy': 0}, 'realEditorValues': []},"
               "{'__identifier': 'script', '__type': 'FilePath', '__value': 'imp.lua',"
               " 'realEditorValues': [{'id': 'V_String', 'params': ['imp.lua']}]}]}]},\r\n"
               "{'__identifier': 'Deco', '__type': 'Tiles', '__gridSize': 8, '__cWid': 4, '__cHei': 3,"
               " '__tilesetDefUid': 2, 'gridTiles': [\r\n"
               "  {'px': [8,0], 'src': [0,0], 'f': 0, 't': 0, 'd': [1]},\r\n"
               "  {'px': [8,0], 'src': [8,0], 'f': 0, 't': 1, 'd': [1]}]},\r\n"
               "{'__identifier': 'Map', '__type': 'IntGrid', 'layerDefUid': 1, '__gridSize': 8, '__cWid': 4, '__cHei': "
               "3,"
               " 'intGridCsv': [0,0,0,0,0,\r\n0,0,0,1,1,1,1]}]}";
    }

    static QString project(const QString& level = cave())
    {
        return "{'jsonVersion': '1.5.3', 'nextUid': 9, 'worldLayout': 'Free', // a comment\r\n"
               "'toc': [{'identifier': 'Imp', 'instancesData': [{'iids': {'entityIid': 'imp'}, 'worldX': 92}]}],"
               "'defs': {'layers': [{'uid': 1, 'intGridValues': [{'value': 1, 'identifier': 'wall'},"
               "{'value': 2, 'identifier': 'ladder'}]}], 'entities': [{'uid': 4, 'identifier': 'Imp', 'pivotX': 0.5,"
               "'pivotY': 1, 'fieldDefs': [{'identifier': 'life', '__type': 'Int', 'uid': 5}]}],"
               "'tilesets': [{'uid': 2, 'relPath': 'sheet.png', 'tileGridSize': 8, 'pxWid': 32, 'pxHei': 16}]},"
               "'levels': ["
               + level + "]}\r\n";
    }

    [[nodiscard]] QString textOf(const QString& name) const
    {
        const auto bytes = readBytes(m_folder->path(name));
        return bytes ? toQt(*bytes).replace('"', '\'') : "missing";
    }

    /// Returns the warnings.
    QString writeBack(const Edit& edit, const QString& output = "again.ldtk", const QString& input = "game.ldtk")
    {
        const auto source = readSourceFile(m_folder->path(input), {.offersHero = true});
        if (!source)
            return toQt(source.error().message());
        Level level = source->opened.level;
        edit(level);
        const auto said = writeBackLevelFile(m_folder->path(output), level, *source, {}, ldtkFormat());
        return toQt(said ? commaList(*said) : said.error().message());
    }

    static Entity& imp(Level& level) { return level.entities.edit(*level.findEntity("Imp")); }

    [[nodiscard]] Level reread(const QString& name = "again.ldtk") const
    {
        return readLevelFile(m_folder->path(name))->level;
    }

    std::optional<MapFolder> m_folder;

private slots:
    void init() { m_folder.emplace().write("game.ldtk", project()); }

    void uneditedIsTheSameBytesWithoutTheMadeUpHero()
    {
        QCOMPARE(writeBack([](Level& level) { level.entities.edit(0).box.x += 1; }), "");
        QCOMPARE(textOf("again.ldtk"), project());
    }

    void aPaintedCellIsTheOnlyDifference()
    {
        QCOMPARE(writeBack([](Level& level) {
                     level.map.set({1, 1}, 2);
                     level.map.set({3, 2}, 0);
                 }),
                 "");
        QCOMPARE(textOf("again.ldtk"), project().replace("0,0,0,1,1,1,1]", "2,0,0,1,1,1,0]"));
    }

    void anotherIdTakesAValueThatCollidesAlikeOrIsLost()
    {
        QCOMPARE(writeBack([](Level& level) {
                     level.map.setSolid(7, true);
                     level.map.set({0, 0}, 7);
                     level.map.setTile(8, {.shape = Shape::slope(0, 1)});
                     level.map.set({1, 0}, 8);
                 }),
                 "An LDtk project leaves out collision cells that no IntGrid value stands for.");
        QCOMPARE(collisionText(reread().map), "#...|....|####");
    }

    void paintedTilesKeepTheirPlaceInAStack()
    {
        QCOMPARE(writeBack([](Level& level) {
                     level.layers.edit()[0].cells.set({1, 0}, ArtCell{7, ArtCell::kFlipY}.packed());
                     level.layers.edit()[0].cells.set({0, 2}, 2);
                 }),
                 "");
        QCOMPARE(textOf("again.ldtk"),
                 project()
                     .replace("{'px': [8,0], 'src': [0,0], 'f': 0, 't': 0, 'd': [1]}",
                              "{'px': [8, 0], 'src': [16, 8], 'f': 2, 't': 6, 'd': [1], 'a': 1}")
                     .replace("'t': 1, 'd': [1]}", "'t': 1, 'd': [1]},\r\n  {'px': [0, 16], 'src': [8, 0], 'f': 0, "
                                                   "'t': 1, 'd': [8], 'a': 1}"));
    }

    void anEntityMovesGrowsAndChangesItsFields()
    {
        QCOMPARE(writeBack([](Level& level) {
                     imp(level).box = {16, 4, 12, 12};
                     imp(level).properties.set("life", 5);
                 }),
                 "");
        QCOMPARE(reread().entities[0].box, (Box{16, 4, 12, 12}));
        for (const char* part : {"'__grid': [2,1], 'px': [22,16], '__worldX': 102, 'width': 12, 'height': 12",
                                 "'__value': 5, 'realEditorValues': [{'id': 'V_Int', 'params': [5]}]",
                                 "{'entityIid': 'imp'}, 'worldX': 102"})
            QVERIFY2(textOf("again.ldtk").contains(part), part);
        QVERIFY(writeBack([](Level& level) { imp(level).properties.set("life", "many"); }).contains("of the type Int"));
    }

    void entitiesAreCopiedAddedAndDeleted()
    {
        QCOMPARE(
            writeBack([](Level& level) {
                Entity copy = imp(level);
                copy.name = "Imp 2";
                copy.box.x = 0;
                level.entities.edit().push_back(copy);
                level.entities.edit().push_back({.name = "imp 3", .box = {1, 2, 4, 4}, .properties = {{"life", 9}}});
                level.entities.edit().push_back({.name = "coin", .box = {20, 2, 4, 4}, .properties = {{"worth", 2}}});
            }),
            "");
        const Level again = reread();
        QCOMPARE(again.entities.size(), 4);
        QCOMPARE(again.entities[1].box, (Box{0, 8, 8, 8}));
        QVERIFY(*again.entities[1].properties.find("iid") != *again.entities[0].properties.find("iid"));
        QCOMPARE(again.entities[2].box, (Box{1, 2, 4, 4}));
        QVERIFY(*again.entities[2].properties.find("life") == 9 && *again.entities[3].properties.find("worth") == 2);
        QVERIFY(textOf("again.ldtk").contains("'nextUid': 11"));
        QCOMPARE(textOf("again.ldtk").count("entityIid"), 3);

        QCOMPARE(writeBack([](Level& level) { level.entities.edit().pop_back(); }), "");
        QVERIFY(!textOf("again.ldtk").contains("'imp'"));
    }

    void aResizeMovesAllThatCountsCells()
    {
        const auto widened = [](const Grid& old) {
            Grid grid(6, 3);
            for (const Cell cell : old.range())
                grid.set(cell + Cell{2, 0}, old.at(cell));
            return grid;
        };
        QCOMPARE(writeBack([&](Level& level) {
                     level.map.setGrid(widened(level.map.grid()));
                     for (ArtLayer& layer : level.layers.edit())
                         layer.cells = widened(layer.cells);
                     for (Entity& entity : level.entities.edit())
                         entity.box.x += 16;
                 }),
                 "");
        QCOMPARE(collisionText(reread().map), "......|......|..####");
        for (const char* part :
             {"'worldX': 64, 'worldY': 0, 'pxWid': 48", "'px': [28,16], '__worldX': 92", "{'cx': 3, 'cy': 0}",
              "'params': ['3,0']", "[24,0], 'src': [8,0], 'f': 0, 't': 1, 'd': [3]"})
            QVERIFY2(textOf("again.ldtk").contains(part), part);
    }

    void pathsFollowTheProjectToAnotherFolder()
    {
        QDir(m_folder->path("")).mkdir("out");
        QCOMPARE(writeBack([](Level&) {}, "out/game.ldtk"), "");
        QCOMPARE(textOf("out/game.ldtk"),
                 project().replace("sheet.png", "../sheet.png").replace("imp.lua", "../imp.lua"));
    }

    void levelsThatAreSavedApartStayApart()
    {
        const QString listing = project("{'identifier': 'Cave', 'iid': 'L', 'pxWid': 32, 'pxHei': 24, 'worldX': 80, "
                                        "'worldY': 0, 'layerInstances': null, 'externalRelPath': 'game/Cave.ldtkl'}");
        m_folder->write("game.ldtk", listing);
        m_folder->write("game/Cave.ldtkl", cave());
        const Edit paint = [](Level& level) { level.map.set({0, 0}, 1); };
        const QString painted = cave().replace("[0,0,0,0,0,", "[1,0,0,0,0,");

        QCOMPARE(writeBack([](Level&) {}), "");
        QCOMPARE(textOf("again.ldtk"), listing);
        QCOMPARE(writeBack(paint), "");
        QCOMPARE(textOf("again.ldtk"), QString(listing).replace("game/", "again/"));
        QCOMPARE(textOf("again/Cave.ldtkl"), painted);
        QCOMPARE(textOf("game/Cave.ldtkl"), cave());

        // The second save is of the level as it was opened, as after an undo.
        const auto source = readSourceFile(m_folder->path("game.ldtk"), {});
        QCOMPARE(writeBack(paint, "game.ldtk"), "");
        QCOMPARE(textOf("game.ldtk"), listing);
        QCOMPARE(textOf("game/Cave.ldtkl"), painted);
        VERIFY_OK(writeBackLevelFile(source->path, source->opened.level, *source, {}, ldtkFormat()));
        QCOMPARE(textOf("game/Cave.ldtkl"), cave());

        QCOMPARE(writeBack(paint, "game/Cave.ldtkl", "game/Cave.ldtkl"), "");
        QCOMPARE(textOf("game/Cave.ldtkl"), painted);
    }

    void aNewProjectPlaysAsItsLevelDid_data()
    {
        QTest::addColumn<QString>("path");
        for (const char* name : {"platformer", "dungeon", "shooter"})
            QTest::newRow(name) << QString(":/examples/%1.json").arg(name);
    }

    void aNewProjectPlaysAsItsLevelDid()
    {
        QFETCH(QString, path);
        const Level level = readLevelFile(path)->level;
        VERIFY_OK(writeLevelFile(m_folder->path("again.ldtk"), level, {}, ldtkFormat()));
        const auto again = readLevelFile(m_folder->path("again.ldtk"));
        VERIFY_OK(again);
        QVERIFY(again->level.map == level.map);
        QVERIFY(again->level.boundaries == level.boundaries);
        QCOMPARE(again->level.entities.size(), level.entities.size());
        for (int index = 0; index < level.entities.size(); ++index) {
            Entity entity = again->level.entities[index];
            QCOMPARE(entity.sprite.has_value(), level.entities[index].sprite.has_value());
            entity.sprite = level.entities[index].sprite;
            QVERIFY2(entity == level.entities[index], entity.name.c_str());
        }
        QVERIFY(missingImageWarnings(again->level).empty());
    }

    void aNewProjectHoldsOddCellsAndCanBeEdited()
    {
        Level level =
            m_folder->read("{'tile_size': 8, 'tile_height': 12, 'solid_tiles': [1, -5], 'grid': [[0, -5], [1, 1]]}")
                ->level;
        level.entities.edit().push_back({.name = inQuotes("100%"), .box = {0.5, 0, 4, 4}});
        VERIFY_OK(writeLevelFile(m_folder->path("game.ldtk"), level, {}, ldtkFormat()));
        QVERIFY(reread("game.ldtk").map == level.map);
        QVERIFY(reread("game.ldtk").entities == level.entities);
        QCOMPARE(writeBack([](Level& edited) { edited.map.set({0, 0}, 1); }), "");
        QCOMPARE(collisionText(reread().map), "##|##");
    }

    void jsonKeepsItsTextAroundAChange()
    {
        JsonNode root("{ \"a\\u0062\" : [ 1.0 /* one */, 2 , ],\n\t\"c\": null }\n");
        root.find("ab")->assign(Array{1, 3});
        root.set("d", true);
        QCOMPARE(root.text(), "{ \"a\\u0062\" : [ 1.0 /* one */, 3 , ],\n\t\"c\": null,\n\t\"d\": true }\n");
        root.find("ab")->parts().clear();
        VERIFY_OK(parseJson(root.text()));

        JsonNode list("[\n 1.0,\n 2.0,\n 3.0,\n 4.0,\n 5.0\n]");
        list.assign(Array{1, 2, 7, 3, 4, 5});
        QCOMPARE(list.text(), "[\n 1.0,\n 2.0,\n 7,\n 3.0,\n 4.0,\n 5.0\n]");
        list.assign(Array{1, 2, 7, 4, 5});
        QCOMPARE(list.text(), "[\n 1.0,\n 2.0,\n 7,\n 4.0,\n 5.0\n]");
    }
};

TILESTEP_SUITE(LdtkWritingTest);

} // namespace tilestep::test

#include "tst_ldtk_writing.moc"
