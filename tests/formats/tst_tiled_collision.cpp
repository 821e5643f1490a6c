#include "formats/import/origin.h"
#include "formats/import/source_id.h"
#include "formats/import/source_list.h"
#include "formats/import/start_trial.h"
#include "map_folder.h"

namespace tilestep::test {

class TiledCollisionTest : public QObject {
    Q_OBJECT

    MapFolder m_folder;

    static QString flag(const QString& name, const QString& value = "true")
    {
        return QString("<properties><property name='%1' type='bool' value='%2'/></properties>").arg(name, value);
    }

    static QString shapedTile(const QString& object)
    {
        return "<tile id='0'><objectgroup>" + object + "</objectgroup></tile>";
    }

    static QString objects(const QString& layer, const QString& content)
    {
        return QString("<objectgroup name='%1'>%2</objectgroup>").arg(layer, content);
    }

    static QString ramp() { return shapedTile("<object x='0' y='8'><polygon points='0,0 8,-8 8,0'/></object>"); }

private slots:
    void guesses_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const QString cells = "0,0,1,2,1,0";
        QTest::newRow("nothing says") << smallTmx(csvLayer("Tile Layer 1", cells)) << "...|...";
        QTest::newRow("name") << smallTmx(csvLayer("OuterWalls2", cells)) << "..#|##.";
        QTest::newRow("scenery") << smallTmx(csvLayer("Wall shadows", cells)) << "...|...";
        QTest::newRow("one way") << smallTmx(csvLayer("one-way collision", cells)) << "..-|--.";
        QTest::newRow("group") << smallTmx("<group name='Hazards'>" + csvLayer("a", cells) + "</group>") << "..!|!!.";
        QTest::newRow("ground to stand on") << smallTmx(csvLayer("Ground", cells)) << "..#|##.";
        QTest::newRow("ground from above") << smallTmx(csvLayer("Ground", "1,1,1,1,1,1")) << "...|...";
        QTest::newRow("layer property") << smallTmx(csvLayer("a", cells, flag("isSolid"))) << "..#|##.";
        QTest::newRow("property over name") << smallTmx(csvLayer("Walls", cells, flag("solid", "false"))) << "...|...";
        QTest::newRow("tile property") << smallTmx(csvLayer("a", cells), "<tile id='1'>" + flag("collides") + "</tile>")
                                       << "...|#..";
        QTest::newRow("not walkable") << smallTmx(csvLayer("a", cells),
                                                  "<tile id='1'>" + flag("walkable", "false") + "</tile>")
                                      << "...|#..";
        QTest::newRow("exempt tile") << smallTmx(csvLayer("Walls", cells),
                                                 "<tile id='1'>" + flag("solid", "false") + "</tile>")
                                     << "..#|.#.";
        QTest::newRow("tile class") << smallTmx(csvLayer("Walls", cells), "<tile id='1' type='Ladder'/>") << "..#|H#.";
        QTest::newRow("slope") << smallTmx(csvLayer("a", cells), ramp()) << "../|./.";
        QTest::newRow("platform class") << smallTmx(csvLayer("Walls", cells), "<tile id='1' type='Platform'/>")
                                        << "..#|-#.";
        QTest::newRow("coin with a shape") << smallTmx(csvLayer("Coins", cells), ramp()) << "...|...";
        QTest::newRow("coin blocks") << smallTmx(csvLayer("Coin blocks", cells)) << "..#|##.";
        QTest::newRow("for enemies") << smallTmx(csvLayer("Enemy walls", cells)) << "...|...";
        QTest::newRow("collision in front") << smallTmx(csvLayer("Foreground collision", cells)) << "..#|##.";
        QTest::newRow("bare property") << smallTmx(
            csvLayer("a", cells), "<tile id='1'><properties><property name='blocked' value=''/></properties></tile>")
                                       << "...|#..";
        QTest::newRow("plank at the top")
            << smallTmx(csvLayer("a", cells), shapedTile("<object type='one_way' x='0' y='0' width='8' height='2'/>"))
            << "..-|.-.";
        QTest::newRow("shape over two cells")
            << smallTmx(csvLayer("a", "1,0,0,0,0,0"), shapedTile("<object x='0' y='0' width='16' height='8'/>"))
            << "##.|...";
        QTest::newRow("wall over lava") << smallTmx(csvLayer("Walls", cells) + csvLayer("Lava", "0,1,1,0,0,0"))
                                        << ".!#|##.";
        QTest::newRow("shapes unite") << smallTmx(csvLayer("a", "1,0,0,0,0,0") + csvLayer("b", "2147483649,0,0,0,0,0"),
                                                  shapedTile("<object x='0' y='0' width='4' height='8'/>"))
                                      << "#..|...";
        QTest::newRow("rectangle") << smallTmx(objects("Collision", "<object x='8' y='8' width='16' height='8'/>"))
                                   << "...|.##";
        QTest::newRow("marked object") << smallTmx(
            objects("Things", "<object x='0' y='0' width='8' height='8'/><object x='8' y='0' width='8' height='8'>"
                              "<properties><property name='bodyType' value='static'/></properties></object>"))
                                       << ".#.|...";
    }

    void guesses()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const auto opened = m_folder.read(text);
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), expected);
        QCOMPARE(warnsOf(*opened, "Nothing says what is solid"), expected == "...|...");
        for (const CollisionSource& source : opened->sources)
            QVERIFY(!source.reason.empty());
    }

    void turnsShapesWithTheirTiles()
    {
        const auto opened = m_folder.read(smallTmx(csvLayer("a", "1,2147483649,1073741825,0,0,0"), ramp()));
        VERIFY_OK(opened);
        const TileMap& map = opened->level.map;
        QVERIFY(map.tileAt({0, 0})->shape == Shape::slope(0, 1));
        QVERIFY(map.tileAt({1, 0})->shape == Shape::slope(1, 0));
        QVERIFY(map.tileAt({2, 0})->shape == Shape::slope(0, 1, true));
        QVERIFY(map.tileAt({1, 0})->turnedFrom == (TurnedFrom{map.at({0, 0}), ArtCell::kFlipX}));
        QVERIFY(opened->level.tilesets->at(0).tiles.at(0).collision == map.at({0, 0}));
        QVERIFY(opened->level.layers->at(0).collides);
    }

    void forgivesAnUnsteadyHandOnLargeTiles()
    {
        const auto opened = m_folder.read(
            "<map width='1' height='1' tilewidth='128' tileheight='128'>"
            "<tileset firstgid='1' name='set' tilewidth='128' tileheight='128' tilecount='1' columns='1'>"
            + shapedTile("<object x='0' y='0'><polygon points='1,127 127.2,1.5 127,126.6'/></object>")
            + "</tileset><layer name='a' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
        VERIFY_OK(opened);
        QVERIFY(opened->level.map.tileAt({0, 0})->shape == Shape::slope(0, 1));
    }

    void objectsOffTheGridAreShapes()
    {
        m_folder.write("map",
                       smallTmx(objects("Collision",
                                        "<object id='4' name='step' x='1.5' y='2' width='5' height='3'/>"
                                        "<object id='5' type='Ladder' x='9' y='0' width='4' height='16'/>"
                                        "<object id='6' x='3' y='15'><polyline points='0,0 9,-2.25 20,0'/></object>")));
        const auto source = readSourceFile(m_folder.path("map"), {});
        VERIFY_OK(source);
        const Level& level = source->opened.level;
        const std::vector<CollisionShape>& shapes = level.map.collisionShapes();
        QCOMPARE(collisionText(level.map), "...|...");
        QVERIFY(level.entities->empty());
        QCOMPARE(shapes.size(), 3U);
        QCOMPARE(shapes[0].bounds(), (Box{1.5, 2, 5, 3}));
        QCOMPARE(shapes[0].name, "step");
        QVERIFY(shapes[1].role == CollisionShape::Role::Ladder);
        QVERIFY(shapes[2].isLine && shapes[2].points == (std::vector<Vec2>{{3, 15}, {12, 12.75}, {23, 15}}));
        QVERIFY(!sourceIdOf(shapes[0].unknown).empty()
                && sourceIdOf(shapes[0].unknown) != sourceIdOf(shapes[2].unknown));
    }

    void aLayerOffTheGridCollidesWhereItIsDrawn()
    {
        const auto opened = m_folder.read(
            smallTmx(csvLayer("Walls", "2,2,0,2,2,1").replace("<layer ", "<layer offsetx='1' offsety='3' "), ramp()));
        VERIFY_OK(opened);
        const std::vector<CollisionShape>& shapes = opened->level.map.collisionShapes();
        QCOMPARE(collisionText(opened->level.map), "...|...");
        QCOMPARE(shapes.size(), 2U);
        QCOMPARE(shapes[0].bounds(), (Box{1, 3, 16, 16}));
        QVERIFY(shapes[1].points == (std::vector<Vec2>{{25, 19}, {17, 19}, {25, 11}}));
    }

    void aTileKeepsEachShapeWithItsRole()
    {
        const QString text = smallTmx(csvLayer("a", "1,2147483649,0,0,0,0"),
                                      shapedTile("<object x='0' y='0' width='2' height='8'/>"
                                                 "<object type='one_way' x='2' y='3' width='9' height='1'/>"));
        const auto opened = m_folder.read(text);
        VERIFY_OK(opened);
        const auto oneWay = [](const Box& box) { return CollisionShape::rectangle(box, CollisionShape::Role::OneWay); };
        QVERIFY(opened->level.map.tileAt({0, 0})->collisionShapes
                == (std::vector{CollisionShape::rectangle({0, 0, 2, 8}), oneWay({2, 3, 9, 1})}));
        QCOMPARE(opened->level.map.tileAt({1, 0})->collisionShapes.at(1).bounds(), (Box{-3, 3, 9, 1}));

        ReadOptions doubled;
        doubled.tileSize = 16;
        const auto scaled = readLevelFile(m_folder.path("map"), doubled);
        VERIFY_OK(scaled);
        QVERIFY(scaled->level.map.tileAt({0, 0})->collisionShapes.at(1) == oneWay({4, 6, 18, 2}));
    }

    void aWallKeepsTheShapesThatReachOutOfItsCell()
    {
        const auto opened = m_folder.read(smallTmx(csvLayer("a", "1,0,0,0,0,0") + csvLayer("Walls", "2,0,0,0,0,0"),
                                                   shapedTile("<object x='0' y='2' width='20' height='3'/>")));
        VERIFY_OK(opened);
        QVERIFY(!isClearOfWalls(opened->level.map, {17, 3, 1, 1}));
        QVERIFY(!isClearOfWalls(opened->level.map, {1, 6, 1, 1}));
        QVERIFY(isClearOfWalls(opened->level.map, {9, 6, 1, 1}));
    }

    void choicesWinOverGuesses()
    {
        const QString text = smallTmx(csvLayer("Walls", "1,0,0,0,0,0") + csvLayer("Water", "0,2,3,0,0,0"));
        QCOMPARE(collisionText(m_folder.read(text, {.roles = {{"water", Role::Deadly}}})->level.map), "#!!|...");
        QCOMPARE(
            collisionText(m_folder.read(text, {.roles = {{"tile:set/2", Role::Solid}}, .onlyNamed = true})->level.map),
            "..#|...");
        QVERIFY(!m_folder.read(text, {.roles = {{"Wals", Role::Solid}}}));

        ReadOptions numbers;
        numbers.solidIds = {3};
        QCOMPARE(collisionText(readLevelFile(m_folder.path("map"), numbers)->level.map), "..#|...");
    }

    void aClickTurnsATile()
    {
        for (const QString& text : {smallTmx(csvLayer("Walls", "1,2,0,1,0,0")), QString("1,2,0\n1,0,0\n")}) {
            ImportChoices choices;
            for (const char* expected : {".#.|...", "##.|#.."}) {
                QVERIFY(toggleSolidAt(choices, *m_folder.read(text, choices), {0, 0}));
                QCOMPARE(collisionText(m_folder.read(text, choices)->level.map), expected);
            }
        }
    }

    void findsThePlayersStart()
    {
        const auto opened = m_folder.read(smallTmx(objects(
            "Things",
            "<object name='enemy spawn' x='4' y='4'/><object name='PlayerStart' x='20' y='4'><point/></object>")));
        VERIFY_OK(opened);
        const Entity& hero = opened->level.entities->at(0);
        QCOMPARE(hero.name, "PlayerStart");
        QCOMPARE(hero.controller, "top_down");
        QCOMPARE(hero.box, (Box{17, 1, 6, 6}));
    }

    void offersAHeroAtAFreeSpot()
    {
        const QString text = smallTmx(csvLayer("Walls", "0,1,1,1,1,1"));
        QVERIFY(m_folder.read(text)->level.entities->empty());
        QCOMPARE(m_folder.read(text, {.hero = "platformer"})->level.entities->at(0).box, (Box{1, 2, 6, 6}));
        QVERIFY(!m_folder.read(text, {.hero = "patrol"}));
    }

    void choicesOutliveASave()
    {
        const ImportChoices choices{.roles = {{"layer:Water", Role::Deadly}, {"layer:Old", Role::Solid}}};
        auto first =
            m_folder.read(smallTmx(csvLayer("Water", "1,0,0,0,0,0") + csvLayer("Old", "0,0,0,0,0,0")), choices);
        VERIFY_OK(first);
        rememberImport(first->level, {.choices = choices});
        VERIFY_OK(writeLevelFile(m_folder.path("saved.json"), first->level));
        m_folder.write("map", smallTmx(csvLayer("Water", "0,0,0,1,1,0")));

        const auto saved = readLevelFile(m_folder.path("saved.json"));
        VERIFY_OK(saved);
        const auto again =
            readLevelFile(importedFrom(saved->level), *rememberedImport(saved->level.origin.value_or(Origin{})));
        VERIFY_OK(again);
        QCOMPARE(collisionText(again->level.map), "...|!!.");
        QVERIFY(warnsOf(*again, "layer:Old"));
    }
};

TILESTEP_SUITE(TiledCollisionTest);

} // namespace tilestep::test

#include "tst_tiled_collision.moc"
