#include "formats/import/origin.h"
#include "formats/import/source_list.h"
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
        QTest::newRow("mask") << smallTmx(csvLayer("a", cells),
                                          shapedTile("<object x='2' y='2' width='4' height='4'/>"))
                              << "..m|.m.";
        QTest::newRow("shapes unite") << smallTmx(csvLayer("a", "1,0,0,0,0,0") + csvLayer("b", "2147483649,0,0,0,0,0"),
                                                  shapedTile("<object x='0' y='0' width='4' height='8'/>"))
                                      << "#..|...";
        QTest::newRow("rectangle") << smallTmx(objects("Collision", "<object x='8' y='8' width='16' height='8'/>"))
                                   << "...|.##";
        QTest::newRow("polygon") << smallTmx(
            objects("Collision", "<object x='0' y='16'><polygon points='0,0 16,-16 16,0'/></object>"))
                                 << "./.|/#.";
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
            + objects("Collision", "<object x='0' y='0'><polygon points='1,127 127.2,1.5 127,126.6'/></object>")
            + "</map>");
        VERIFY_OK(opened);
        QVERIFY(opened->level.map.tileAt({0, 0})->shape == Shape::slope(0, 1));
    }

    void offGridRectangleIsASolidEntity()
    {
        const auto opened =
            m_folder.read(smallTmx(objects("Collision", "<object x='1.5' y='2' width='5' height='3'/>")));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.entities->at(0).box, (Box{1.5, 2, 5, 3}));
        QVERIFY(opened->level.entities->at(0).solid == true);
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
