#include "map_folder.h"

namespace tilestep::test {

class LdtkTest : public QObject {
    Q_OBJECT

    MapFolder m_folder;

    static QString project(const QString& levels)
    {
        return "{'jsonVersion': '1.5.3', 'defs': {'layers': [{'uid': 1, 'intGridValues': ["
               "{'value': 3, 'identifier': 'stone'}, {'value': 1, 'identifier': 'water'}, {'value': 2, 'identifier': "
               "'ladder'}]}],"
               "'tilesets': [{'uid': 2, 'identifier': 'set', 'relPath': 'sheet.png', 'tileGridSize': 8, 'pxWid': 32,"
               "'pxHei': 16, 'enumTags': [{'enumValueId': 'Spikes', 'tileIds': [7]}]}]}, "
               + levels + "}";
    }

    static QString level(const QString& name, const QString& layers)
    {
        return QString("{'identifier': '%1', 'pxWid': 24, 'pxHei': 16, 'layerInstances': [%2]}").arg(name, layers);
    }

    static QString oneLevel(const QString& layers) { return project("'levels': [" + level("One", layers) + "]"); }

    static QString intGrid(const QString& cells)
    {
        return "{'__identifier': 'Map', '__type': 'IntGrid', 'layerDefUid': 1, '__gridSize': 8, '__cWid': 3, '__cHei': "
               "2,"
               "'intGridCsv': ["
               + cells + "]}";
    }

    static QString tileLayer(const QString& name, const QString& tiles)
    {
        return QString("{'__identifier': '%1', '__type': 'Tiles', '__gridSize': 8, '__tilesetDefUid': 2, 'gridTiles': "
                       "[%2]}")
            .arg(name, tiles);
    }

private slots:
    void valuesKeepTheirNumbersAndCollideByName()
    {
        const auto opened = m_folder.read(oneLevel(intGrid("0,1,2,3,3,3")));
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "..H|###");
        QCOMPARE(opened->level.map.at({0, 1}), 3);
        QCOMPARE(opened->level.map.tileAt({1, 0})->name, "water");
        QCOMPARE(collisionText(
                     m_folder.read(oneLevel(intGrid("0,1,2,3,3,3")), {.roles = {{"water", Role::Deadly}}})->level.map),
                 ".!H|###");
    }

    void coarseLayersFillFineCells()
    {
        const auto opened = m_folder.read(oneLevel(intGrid("0,0,0,0,0,0")
                                                   + ", {'__identifier': 'Walls', '__type': 'IntGrid', '__gridSize': "
                                                     "16, '__cWid': 2, '__cHei': 1, 'intGridCsv': [1, 0]}"));
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "##.|##.");
    }

    void stacksTilesInOrder()
    {
        const auto opened = m_folder.read(
            oneLevel(tileLayer("Top", "{'px': [0, 0], 'src': [8, 0], 'f': 3}, {'px': [0, 0], 'src': [0, 8]},"
                                      "{'px': [11, 0], 'src': [0, 0]}, {'px': [8, 0], 'src': [0, 0]}")
                     + "," + tileLayer("Under", "{'px': [16, 8], 'src': [24, 8]}")));
        VERIFY_OK(opened);
        const std::vector<ArtLayer>& layers = *opened->level.layers;
        QCOMPARE(layers.size(), 3U);
        QCOMPARE(layers[0].name, "Under");
        QCOMPARE(layers[1].cells.at({0, 0}), (ArtCell{2, ArtCell::kFlipX | ArtCell::kFlipY}.packed()));
        QCOMPARE(layers[2].cells.at({0, 0}), 5);
        QCOMPARE(layers[2].decals->size(), 2U);
        QCOMPARE(collisionText(opened->level.map), "...|..!");
    }

    void tilesOfAnotherSizeCollideOverTheirPictures()
    {
        const QString walls = intGrid("0,0,0,0,0,0") + ",";
        const auto withTiles = [&](int size, const QString& px) {
            return m_folder.read(
                oneLevel(
                    walls
                    + tileLayer("Walls", "{'src': [0, 0], 'px': " + px + "}").replace("8,", QString("%1,").arg(size)))
                    .replace("'tileGridSize': 8", QString("'tileGridSize': %1").arg(size)));
        };
        QCOMPARE(collisionText(withTiles(16, "[0, 0]")->level.map), "##.|##.");
        // The level's edge cuts this one in half.
        QVERIFY(withTiles(16, "[16, 0]")->level.map.isSolid({2, 0}));
        const TileMap fine = withTiles(4, "[4, 8]")->level.map;
        QCOMPARE(fine.tileAt({0, 1})->collisionShapes.at(0).bounds(), (Box{4, 0, 4, 4}));
    }

    void aTilePivotPlacesLargeTiles()
    {
        const auto opened = m_folder.read(
            oneLevel(tileLayer("Trees", "{'px': [8, 8], 'src': [0, 0]}").replace("{'__id", "{'layerDefUid': 1, '__id"))
                .replace("'tileGridSize': 8", "'tileGridSize': 16")
                .replace("{'uid': 1,", "{'uid': 1, 'tilePivotX': 0.5, 'tilePivotY': 1,"));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.layers->at(0).offset, (Vec2{-4, 0}));
        QCOMPARE(opened->level.layers->at(0).cells.at({1, 1}), 1);
    }

    void aTileCutByItsImageKeepsItsFlipsAndTags()
    {
        const auto opened = m_folder.read(oneLevel(tileLayer("Art", "{'px': [0, 0], 'src': [24, 8], 'f': 1}"))
                                              .replace("'pxWid': 32", "'__cWid': 4, 'pxWid': 28"));
        VERIFY_OK(opened);
        QCOMPARE(ArtCell::unpack(opened->level.layers->at(0).cells.at({0, 0})).flips, ArtCell::kFlipX);
        QCOMPARE(collisionText(opened->level.map), "!..|...");
    }

    void anIntGridOffTheGridCollidesWhereItIs()
    {
        const auto opened = m_folder.read(oneLevel(intGrid("0,0,0,0,3,0").replace("{", "{'__pxTotalOffsetY': -3,")));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.map.collisionShapes().at(0).bounds(), (Box{8, 5, 8, 8}));
    }

    void readsTheListOfCellsOfEarlyVersions()
    {
        const auto opened = m_folder.read(oneLevel(intGrid("{'coordId': 4, 'v': 2}").replace("intGridCsv", "intGrid")));
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), "...|.#.");
    }

    void entityPicturesAreCroppedAboutThePivot_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QRectF>("part");
        QTest::newRow("cropped") << "FullSizeCropped" << QRectF(6, 8, 4, 8);
        QTest::newRow("covering") << "Cover" << QRectF(4, 0, 8, 16);
        QTest::newRow("stretched") << "Stretch" << QRectF(0, 0, 16, 16);
    }

    void entityPicturesAreCroppedAboutThePivot()
    {
        QFETCH(QString, mode);
        QFETCH(QRectF, part);
        const auto opened = m_folder.read(
            oneLevel("{'__identifier': 'Things', '__type': 'Entities', '__gridSize': 8, 'entityInstances': ["
                     "{'__identifier': 'Imp', 'defUid': 5, 'iid': 'a', 'px': [8, 8], '__pivot': [0.5, 1], 'width': 4,"
                     "'height': 8, '__tile': {'tilesetUid': 2, 'x': 0, 'y': 0, 'w': 16, 'h': 16}, '__tags': ['foe'],"
                     "'fieldInstances': [{'__identifier': 'loot', '__value': null}, {'__identifier': 'tags', "
                     "'__value': 1}]}]}")
                .replace("'defs': {", "'defs': {'entities': [{'uid': 5, 'tileRenderMode': '" + mode + "'}],"));
        VERIFY_OK(opened);
        const Entity& imp = opened->level.entities[0];
        QCOMPARE(*imp.sprite->rect, (Box{part.x(), part.y(), part.width(), part.height()}));
        QCOMPARE(imp.sprite->offset, Vec2{});
        QVERIFY(imp.properties.find("loot") && *imp.properties.find("tags") == 1);
    }

    void aLevelOfTheOnlyWorldAnswersToBothNames()
    {
        const QString text = project("'levels': [], 'worlds': [{'identifier': 'Day', 'levels': ["
                                     + level("Hill", intGrid("3,0,0,0,0,0")) + "]}]");
        for (const char* name : {"Hill", "Day/Hill"})
            VERIFY_OK(m_folder.read(text, {.level = name}));
    }

    void entitiesHangFromTheirPivots()
    {
        const auto opened = m_folder.read(
            oneLevel("{'__identifier': 'Things', '__type': 'Entities', '__gridSize': 8, '__pxTotalOffsetX': 1, "
                     "'entityInstances': ["
                     "{'__identifier': 'Player', 'px': [8, 16], '__pivot': [0.5, 1], 'width': 4, 'height': 6,"
                     "'fieldInstances': [{'__identifier': 'lives', '__value': 3}]}]}"));
        VERIFY_OK(opened);
        const Entity& hero = opened->level.entities->at(0);
        QCOMPARE(hero.box, (Box{7, 10, 4, 6}));
        QCOMPARE(hero.controller, "top_down");
        QVERIFY(*hero.properties.find("lives") == Value(3));
    }

    void picksALevelOfAWorld()
    {
        const QString text =
            project(QString("'levels': [], 'worlds': [{'identifier': 'Day', 'levels': [%1]},"
                            "{'identifier': 'Night', 'levels': [%2]}]")
                        .arg(level("Hill", intGrid("3,0,0,0,0,0")), level("Cave", intGrid("0,3,0,0,0,0"))));
        QCOMPARE(m_folder.read(text)->levels, (std::vector<std::string>{"Day/Hill", "Night/Cave"}));
        QVERIFY(warnsOf(*m_folder.read(text), "2 levels"));
        for (const char* name : {"Cave", "Night/Cave"})
            QCOMPARE(collisionText(m_folder.read(text, {.level = name})->level.map), ".#.|...");
        QVERIFY(toQt(m_folder.read(text, {.level = "Sea"}).error().cause).contains("Day/Hill, Night/Cave"));
    }

    void followsExternalLevels()
    {
        const QString text =
            project("'levels': [{'identifier': 'One', 'layerInstances': null, 'externalRelPath': '%1'}]");
        m_folder.write("game.ldtk", text.arg("game/One.ldtkl"));
        m_folder.write("game/One.ldtkl", level("One", intGrid("2,0,0,3,0,0")));
        for (const char* name : {"game.ldtk", "game/One.ldtkl"}) {
            const auto opened = readLevelFile(m_folder.path(name));
            VERIFY_OK(opened);
            QCOMPARE(collisionText(opened->level.map), "H..|#..");
        }
        QVERIFY(!m_folder.read(text.arg("map")));
        QVERIFY(toQt(m_folder.read(text.arg("gone.ldtkl")).error().cause).contains("gone.ldtkl"));
    }

    void refusesWhatIsBrokenOrTooLarge()
    {
        QVERIFY(
            toQt(m_folder.read(oneLevel(intGrid("1,2"))).error().message()).contains("intGridCsv: expected 6 cells"));
        QVERIFY(toQt(m_folder.read(oneLevel("").replace("24", "999999")).error().cause).contains("limit of 8192"));
    }
};

TILESTEP_SUITE(LdtkTest);

} // namespace tilestep::test

#include "tst_ldtk.moc"
