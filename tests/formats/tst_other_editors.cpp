#include "formats/references.h"
#include "map_folder.h"

namespace tilestep::test {

class OtherEditorsTest : public QObject {
    Q_OBJECT

    static QString sheetAsUri(const MapFolder& folder)
    {
        return "data:image/png;base64," + QByteArray::fromStdString(*readBytes(folder.path("sheet.png"))).toBase64();
    }

    /// Three by two cells of 8 pixels.
    static QString ogmoLevel(const QStringList& layers, int width = 24)
    {
        const QString common = "{'_eid': '1', 'gridCellWidth': 8, 'gridCellHeight': 8, ";
        return QString("{'ogmoVersion': '3.4.0', 'width': %1, 'height': 16, 'layers': [%2}]}")
            .arg(width)
            .arg(common + layers.join("}, " + common));
    }

    static QString ogmoProject(const QString& sheet = "'path': 'sheet.png'")
    {
        return "{'levelPaths': ['levels'], 'anglesRadians': false, 'backgroundColor': '#102030ff',"
               "'layers': [{'exportID': '1', 'legend': {'0': '#00000000', '1': '#ff0000ff', 'w': '#0000ffff'}}],"
               "'entities': [{'exportID': '7', 'size': {'x': 4, 'y': 6}, 'origin': {'x': 2, 'y': 6}}],"
               "'tilesets': [{'label': 'set', 'tileWidth': 8, 'tileHeight': 8, "
               + sheet + "}]}";
    }

    static QString cartridge(const QString& code, const QString& shared = {})
    {
        return "pico-8 cartridge\r\nversion 41\r\n__lua__\r\n" + code + "\r\n__gfx__\r\n" + "0000000080\r\n"
               + QString("0\r\n").repeated(63) + shared + "\r\n__gff__\r\n000102\r\n__map__\r\n00\r\n010203\r\n";
    }

private slots:
    void ogmoTilesReadAlikeInEveryMode_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::newRow("ids") << "'data': [-1, 1, -1, 6, -1, -1], 'tileFlags': [0, 5, 0, 2, 0, 0]";
        QTest::newRow("ids in rows") << "'data2D': [[-1, 1, -1], [6, -1, -1]], 'tileFlags2D': [[0, 5, 0], [2, 0, 0]]";
        QTest::newRow("coordinates")
            << "'dataCoords': [[-1], [1, 0], [-1], [2, 1], [-1], [-1]], 'tileFlags': [0, 5, 0, 2, 0, 0]";
        QTest::newRow("coordinates in rows")
            << "'dataCoords2D': [[[-1], [1, 0], [-1]], [[2, 1], [-1], [-1]]], 'tileFlags2D': [[0, 5, 0], [2, 0, 0]]";
    }

    void ogmoTilesReadAlikeInEveryMode()
    {
        QFETCH(QString, cells);
        const MapFolder folder;
        folder.write("game.ogmo", ogmoProject());
        const auto opened = folder.read(ogmoLevel({"'name': 'walls', 'tileset': 'set', " + cells}));
        VERIFY_OK(opened);
        const Grid& art = opened->level.layers->at(0).cells;
        QCOMPARE(art.at({1, 0}), (ArtCell{2, ArtCell::kFlipX | ArtCell::kFlipDiagonal}.packed()));
        QCOMPARE(art.at({0, 1}), (ArtCell{7, ArtCell::kFlipY}.packed()));
        QCOMPARE(collisionText(opened->level.map), ".#.|#..");
        QCOMPARE(opened->level.background, "#102030");
    }

    void ogmoGridsKeepDigitsAndNameLetters()
    {
        const MapFolder folder;
        folder.write("game.ogmo", ogmoProject());
        // Ogmo states a column too many when the level's edge cuts the last.
        for (const char* cells : {"'gridCellsX': 4, 'gridCellsY': 2, 'grid': ['0', 'w', '0', '1', '1', '0']",
                                  "'grid2D': [['0', 'w', '0'], ['1', '1', '0']]"}) {
            const auto opened =
                folder.read(ogmoLevel({QString("'name': 'solids', ") + cells}, 20), {.roles = {{"w", Role::Deadly}}});
            VERIFY_OK(opened);
            QCOMPARE(collisionText(opened->level.map), ".!.|##.");
            QCOMPARE(opened->level.map.tile(1)->color, "#ff0000");
            QVERIFY(warnsOf(*opened, "grown from 20 by 16"));
        }
        QVERIFY(toQt(folder.read(ogmoLevel({"'name': 'a', 'grid': ['0']"})).error().message())
                    .contains("layers[0].grid: expected 3 by 2 cells, found 1"));
    }

    void ogmoEntitiesAndDecalsTurnAboutTheirOrigins()
    {
        const MapFolder folder;
        folder.write("game.ogmo", ogmoProject());
        const auto opened = folder.read(ogmoLevel(
            {"'name': 'things', 'entities': [{'name': 'imp', '_eid': '7', 'x': 8, 'y': 8, 'values': {'life': 3}},"
             "{'name': 'bat', '_eid': '7', 'x': 8, 'y': 8, 'rotation': 90}]",
             "'name': 'props', 'decals': [{'texture': 'sheet.png', 'x': 20, 'y': 10, 'scaleX': -0.5}]"}));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.entities[0].box, (Box{6, 2, 4, 6}));
        QVERIFY(*opened->level.entities[0].properties.find("life") == 3);
        QCOMPARE(opened->level.entities[1].box, (Box{8, 6, 6, 4}));
        const Decal& decal = opened->level.layers->at(0).decals->at(0);
        QCOMPARE(decal.box, (Box{12, 2, 16, 16}));
        QCOMPARE(ArtCell::unpack(decal.tile).flips, ArtCell::kFlipX);
    }

    void ogmoProjectListsItsLevelsAndLendsItsPictures()
    {
        const MapFolder folder;
        folder.write("game.ogmo", ogmoProject("'path': 'gone.png', 'image': '" + sheetAsUri(folder) + "'"));
        for (const char* name : {"levels/a.json", "levels/deep/b.json"})
            folder.write(name, ogmoLevel({"'name': 'art', 'tileset': 'set', 'data': [0, 0, 0, 0, 0, 0]"}));
        folder.write("levels/settings.json", "{}");
        QCOMPARE(readLevelFile(folder.path("game.ogmo"))->levels,
                 (std::vector<std::string>{"levels/a", "levels/deep/b"}));
        const auto opened = readLevelFile(folder.path("levels/deep/b.json"));
        VERIFY_OK(opened);
        QCOMPARE(*readImage(toQt(opened->level.tilesets->at(0).image)), QImage(folder.path("sheet.png")));

        VERIFY_OK(writeLevelFile(folder.path("saved.json"), opened->level));
        QVERIFY(missingImageWarnings(readLevelFile(folder.path("saved.json"))->level).empty());
    }

    void spriteFusionLayersSayWhetherTheyCollide()
    {
        const MapFolder folder;
        QFile::copy(folder.path("sheet.png"), folder.path("spritesheet.png"));
        const QString text = "{'tileSize': 8, 'mapWidth': 3, 'mapHeight': 2, 'layers': ["
                             "{'name': 'Walls', 'collider': false, 'tiles': [{'id': '5', 'x': 0, 'y': 0,"
                             "'attributes': {'name': 'key', 'opens': 2}}]},"
                             "{'name': 'Sky', 'collider': true, 'tiles': [{'id': '1', 'x': 2, 'y': 1}]}]}";
        const auto opened = folder.read(text);
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "...|..#");
        QCOMPARE(opened->level.layers->at(1).cells.at({0, 0}), 6);
        QCOMPARE(opened->level.tilesets->at(0).columns, 4);
        QCOMPARE(opened->level.entities[0].name, "key");
        QVERIFY(toQt(folder.read(QString(text).replace("'5'", "'x'")).error().message()).contains("tiles[0].id"));
    }

    void spriteFusionProjectIsCutToItsTiles()
    {
        const MapFolder folder;
        const auto opened = folder.read("{'tileSize': 8, 'spriteSheets': {'a': '" + sheetAsUri(folder)
                                        + "'}, 'layers': [{'name': 'L', 'collider': true, 'tiles': ["
                                          "{'id': '2', 'x': -8, 'y': 40, 'spriteSheetId': 'a', 'scaleX': -1},"
                                          "{'id': '0', 'x': 8, 'y': 48, 'spriteSheetId': 'a'}]}]}");
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "#..|..#");
        QCOMPARE(opened->level.layers->at(0).cells.at({0, 0}), (ArtCell{3, ArtCell::kFlipX}.packed()));
        QCOMPARE(imageSize(toQt(opened->level.tilesets->at(0).image)), QSize(32, 16));
    }

    void cartridgeFlagsCollideAsTheCodeSuggests()
    {
        const MapFolder folder;
        const auto rowOf = [&](const QString& code, const ImportChoices& choices = {}) {
            folder.write("game.p8", cartridge(code));
            const auto opened = readLevelFile(folder.path("game.p8"), {.choices = choices});
            return opened ? collisionText(opened->level.map).split('|').at(1).left(3) : toQt(opened.error().message());
        };
        QCOMPARE(rowOf(""), "#..");
        QCOMPARE(rowOf("function is_solid(x,y)\nreturn fget(mget(x/8,flr(y/8)), 1)\nend"), ".#.");
        QCOMPARE(rowOf("", {.roles = {{"flag1", Role::Deadly}}}), "#!.");
        const QImage sheet = *readImage(folder.path("game.p8"));
        QCOMPARE(sheet.pixel(8, 0), qRgb(0xff, 0x00, 0x4d));
        QCOMPARE(qAlpha(sheet.pixel(9, 0)), 0);
        QCOMPARE(folder.read(cartridge("", "0z")).error().place, "line 70, column 2");
    }

    void cartridgeSharedMemoryIsMapOrSprites()
    {
        const MapFolder folder;
        const auto map = folder.read(cartridge("", "001010"));
        VERIFY_OK(map);
        QCOMPARE(map->level.map.rows(), 48);
        QVERIFY(map->level.map.isSolid({2, 32}) && !map->level.map.isSolid({0, 32}));
        QCOMPARE(folder.read(cartridge("", "77cc88"))->level.map.rows(), 16);
        QCOMPARE(folder.read(cartridge("", "77cc88"), {.level = "whole"})->level.map.rows(), 48);
    }

    void cartridgePictureHidesTheSameMemory()
    {
        const MapFolder folder;
        QImage picture(160, 205, QImage::Format_ARGB32);
        picture.fill(qRgba(8, 8, 8, 252));
        const auto poke = [&](int address, QRgb bits) { picture.setPixel(address % 160, address / 160, bits); };
        poke(0x2001, qRgba(1, 2, 3, 253)); // sprite 0b01'01'10'11
        poke(0x3000 + 91, qRgba(0, 0, 1, 252));
        picture.save(folder.path("game.p8.png"));
        const auto opened = readLevelFile(folder.path("game.p8.png"));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.layers->at(0).cells.at({1, 0}), 92);
        QVERIFY(opened->level.map.isSolid({1, 0}));
    }

    void simpleExportBorrowsNamesAndPivotsFromItsProject()
    {
        const MapFolder folder;
        const QString data = folder.path("game/simplified/One/data.json");
        folder.write("game/simplified/One/Map.csv", "0,0,2,\n1,1,1\n");
        folder.write("game/simplified/One/data.json",
                     "{'identifier': 'One', 'uniqueIdentifer': 'a', 'width': 24, 'height': 16, 'layers': ['Art.png'],"
                     "'entities': {'Imp': [{'x': 8, 'y': 8, 'width': 4, 'height': 6, 'customFields': {'life': 3}}]}}");
        const auto alone = readLevelFile(data);
        VERIFY_OK(alone);
        QCOMPARE(alone->level.map.tileWidth(), 8);
        QCOMPARE(alone->level.entities[0].box, (Box{8, 8, 4, 6}));
        QCOMPARE(alone->level.layers->at(0).decals->at(0).box, (Box{0, 0, 24, 16}));

        folder.write("game.ldtk", "{'defs': {'layers': [{'uid': 1, 'identifier': 'Map', 'intGridValues': ["
                                  "{'value': 1, 'identifier': 'wall'}, {'value': 2, 'identifier': 'ladder'}]}],"
                                  "'entities': [{'uid': 2, 'identifier': 'Imp', 'pivotX': 0.5, 'pivotY': 1}]}}");
        const auto opened = readLevelFile(data);
        QCOMPARE(collisionText(opened->level.map), "..H|###");
        QCOMPARE(opened->level.entities[0].box, (Box{6, 2, 4, 6}));

        folder.write("game/simplified/One/Odd.csv", "1,1,1,1,1,1,1\n");
        QVERIFY(toQt(readLevelFile(data).error().message()).contains("Odd.csv: 7 by 1 cells do not fit"));
    }
};

TILESTEP_SUITE(OtherEditorsTest);

} // namespace tilestep::test

#include "tst_other_editors.moc"
