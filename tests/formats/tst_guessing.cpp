#include "cli/program_user.h"
#include "formats/import/hero.h"
#include "formats/import/imported_map.h"
#include "map_folder.h"
#include "playback/level_analysis.h"

namespace tilestep::test {

/// The maps here are eight by five cells of 8 pixels, with rows joined by `|`. Their tiles are pictures of 1 a block,
/// 2 a plank, 3 a tuft of grass and 4 a ramp.
class GuessingTest : public QObject, ProgramUser {
    Q_OBJECT

    static constexpr const char* kNothing = "........|........|........|........|........";
    static constexpr const char* kFull = "11111111|11111111|11111111|11111111|11111111";
    static constexpr const char* kFloor = "........|........|........|........|11111111";
    static constexpr const char* kSolidFloor = "........|........|........|........|########";
    static constexpr const char* kRoom = "11111111|1......1|1......1|1......1|11111111";
    static constexpr const char* kSolidRoom = "########|#......#|#......#|#......#|########";

    MapFolder m_maps;

    static QString tiles(const QString& name, QString rows)
    {
        const QStringList cells = rows.remove('|').replace('.', '0').split("", Qt::SkipEmptyParts);
        return QString("<layer name='%1' width='8' height='5'><data encoding='csv'>%2</data></layer>")
            .arg(name, cells.join(','));
    }

    static QString objects(const QString& name, const QString& content)
    {
        return QString("<objectgroup name='%1'>%2</objectgroup>").arg(name, content);
    }

    static QString box(const QString& attributes, int x, int y, int width = 8, int height = 8)
    {
        return QString("<object %1 x='%2' y='%3' width='%4' height='%5'/>")
            .arg(attributes)
            .arg(x)
            .arg(y)
            .arg(width)
            .arg(height);
    }

    static QString withProperties(QString object, const QStringList& namesAndValues)
    {
        QString properties;
        for (qsizetype index = 0; index < namesAndValues.size(); index += 2)
            properties +=
                QString("<property name='%1' value='%2'/>").arg(namesAndValues[index], namesAndValues[index + 1]);
        return object.replace("/>", "><properties>" + properties + "</properties></object>");
    }

    static QString player(int x, int y) { return objects("Things", box("name='player'", x, y)); }

    static QString mapOf(const QString& layers, const QString& tileset = {})
    {
        return "<map width='8' height='5' tilewidth='8' tileheight='8'><tileset firstgid='1' name='set' tilewidth='8' "
               "tileheight='8'><image source='art.png'/>"
               + tileset + "</tileset>" + layers + "</map>";
    }

    static const Entity* heroOf(const OpenedLevel& opened) { return findHero(opened.level, Rules::builtIn()); }

private slots:
    void initTestCase()
    {
        QImage art(32, 8, QImage::Format_ARGB32);
        for (const Cell pixel : CellRange{{0, 0}, {31, 7}}) {
            const int x = pixel.col % 8;
            const std::array isDrawn{true, pixel.row<2, pixel.row> 4 && x % 3 == 0, x + pixel.row >= 7};
            art.setPixel(pixel.col, pixel.row, isDrawn[pixel.col / 8] ? 0xff806040 : 0);
        }
        QVERIFY(art.save(m_maps.path("art.png")));
        m_folder.emplace();
    }

    void roles_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("controller");
        const QString stump = "<tile id='1'><objectgroup>" + box("", 0, 4, 8, 4) + "</objectgroup></tile>";
        const QString ledge = "........|........|..%1%1%1...|........|%2";
        const auto withLedge = [&](const char* cell) { return ledge.arg(cell, "########"); };
        const auto ledgeOf = [&](const char* cell) { return ledge.arg(cell, "........"); };

        QTest::newRow("one shape does not unmake the ground")
            << mapOf(tiles("Ground", "........|........|........|......2.|11111111") + player(8, 24), stump)
            << "........|........|........|....../.|########"
            << "platformer";
        QTest::newRow("ground beside walls") << mapOf(tiles("Walls", "1.......|1.......|1.......|1.......|........")
                                                      + tiles("Ground", kFloor) + player(16, 24))
                                             << "#.......|#.......|#.......|#.......|########"
                                             << "platformer";
        QTest::newRow("tufts and ramps on the ground")
            << mapOf(tiles("Terrain", "........|........|........|...3.411|11111111") + player(8, 24))
            << "........|........|........|...../##|########"
            << "platformer";
        QTest::newRow("planks") << mapOf(tiles("Terrain", kFloor) + tiles("Platforms", ledgeOf("2")) + player(8, 24))
                                << withLedge("-") << "platformer";
        QTest::newRow("platforms of blocks")
            << mapOf(tiles("Terrain", kFloor) + tiles("Platforms", ledgeOf("1")) + player(8, 24)) << withLedge("#")
            << "platformer";
        QTest::newRow("platforms alone") << mapOf(tiles("Platforms", ledgeOf("2")) + player(24, 8)) << ledgeOf("#")
                                         << "platformer";
        QTest::newRow("rectangles are the collision, and tiles their picture")
            << mapOf(tiles("Ground", "........|........|........|1.......|11111111")
                     + objects("Collision", box("", 0, 32, 64, 8)) + player(16, 24))
            << kSolidFloor << "platformer";
        QTest::newRow("a layer with no name")
            << mapOf(tiles("Tile Layer 1", kFloor) + player(8, 8)) << kSolidFloor << "platformer";
        QTest::newRow("the only layer is the background")
            << mapOf(tiles("Background", kFloor) + player(8, 24)) << kSolidFloor << "platformer";
        QTest::newRow("a wall behind the hero")
            << mapOf(tiles("Wall", kFull) + tiles("Collision", kFloor) + player(8, 24)) << kSolidFloor << "platformer";
        QTest::newRow("a painted collision layer has the last word")
            << mapOf(tiles("Rocks", ledgeOf("1")) + tiles("Collision", kFloor) + player(8, 24)) << kSolidFloor
            << "platformer";
        QTest::newRow("the other layer is switched off")
            << mapOf(tiles("Back", kFull)
                         .replace("<data", "<properties><property name='nocollide' value='true'/></properties><data")
                     + tiles("Foreground", ledgeOf("1")) + player(24, 8))
            << ledgeOf("#") << "platformer";
        QTest::newRow("outlines of trees")
            << mapOf(tiles("Ground", kFull) + objects("Trees", box("", 0, 0)) + player(24, 16))
            << "#.......|........|........|........|........"
            << "top_down";
        QTest::newRow("ground seen from above")
            << mapOf(tiles("Ground", kFull) + tiles("Walls", kRoom) + player(16, 24)) << kSolidRoom << "top_down";
        QTest::newRow("an island") << mapOf(tiles("Ground", "........|..1111..|..1111..|..1111..|........")
                                            + player(24, 16))
                                   << kNothing << "top_down";
        QTest::newRow("a frame with no name")
            << mapOf(tiles("a", kFull) + tiles("b", kRoom) + player(16, 16)) << kSolidRoom << "top_down";
        QTest::newRow("things among the obstacles") << mapOf(
            objects("Obstacles", box("name='wall'", 0, 0) + box("name='ghoul'", 8, 0) + box("name='player'", 24, 16)))
                                                    << "#.......|........|........|........|........"
                                                    << "top_down";
        QTest::newRow("a wall torch is no wall") << mapOf(
            objects("Things", box("name='wall_torch'", 0, 0) + box("name='crate'", 8, 0) + box("name='hero'", 24, 16)))
                                                 << ".#......|........|........|........|........"
                                                 << "top_down";
        QTest::newRow("outlined water seen from above") << mapOf(
            tiles("Ground", kFull) + objects("Walls", box("", 0, 0)) + objects("Water", box("", 8, 8)) + player(24, 16))
                                                        << "#.......|.#......|........|........|........"
                                                        << "top_down";
        QTest::newRow("outlined water seen from the side")
            << mapOf(tiles("Sky", kFull) + objects("Walls", box("", 0, 32, 64, 8)) + objects("Water", box("", 8, 24))
                     + player(24, 24))
            << kSolidFloor << "platformer";
        QTest::newRow("a layer that fills all but one room") << mapOf(
            tiles("Ground", kFull) + tiles("b", "11111111|11111111|111..111|11111111|11111111") + player(24, 16))
                                                             << "########|########|###..###|########|########"
                                                             << "top_down";
        QTest::newRow("played: the hero would fall")
            << mapOf(tiles("Walls", "1.......|1.......|1.......|1.......|........") + tiles("Sky", kFull)
                     + tiles("Foreground", kFloor) + player(24, 24))
            << "#.......|#.......|#.......|#.......|########"
            << "platformer";
        QTest::newRow("played: the floor is among the walls")
            << mapOf(tiles("Walls", QString(kRoom).replace('.', '2')) + player(24, 16)) << kSolidRoom << "top_down";
        QTest::newRow("played: everything stands on a tile of the walls")
            << mapOf(tiles("Walls", "11111...|12221...|12221...|12221...|11111...")
                     + objects("Things",
                               box("name='player'", 16, 16) + box("name='coin'", 8, 8) + box("name='bat'", 24, 24)))
            << "#####...|#...#...|#...#...|#...#...|#####..."
            << "top_down";
        QTest::newRow("played: the hero would be in a wall")
            << mapOf(objects("Things", box("name='floor'", 8, 8, 24, 24) + box("name='player'", 16, 16))) << kNothing
            << "top_down";
    }

    void roles()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        QFETCH(QString, controller);
        const auto opened = m_maps.read(text);
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), expected);
        QCOMPARE(toQt(heroOf(*opened)->controller), controller);
        QVERIFY(!opened->doubt);
        for (const CollisionSource& source : opened->sources)
            QVERIFY(!source.reason.empty());

        // The window remembers the controller as a choice, which must not change what collides.
        QVERIFY(m_maps.read(text, opened->choices)->level == opened->level);
    }

    void hero_data()
    {
        QTest::addColumn<QString>("others");
        QTest::addColumn<QString>("own");
        QTest::newRow("spawn with a name") << "name='Maggots' type='spawn'"
                                           << "name='start' type='warp'";
        QTest::newRow("spawn of something") << "name='SlimeSpawn'"
                                            << "name='Spawn Point'";
        QTest::newRow("spawner") << "type='Spawner'"
                                 << "name='entrance'";
        QTest::newRow("death zone") << "name='player death'"
                                    << "name='start'";
        QTest::newRow("goal") << "name='player_goal'"
                              << "type='Spawn'";
        QTest::newRow("start of a track") << "name='platform start'"
                                          << "name='spawn'";
        QTest::newRow("player before spawn") << "name='spawn'"
                                             << "name='Bob' type='Player'";
    }

    void hero()
    {
        QFETCH(QString, others);
        QFETCH(QString, own);
        const QString floor = tiles("Walls", kFloor);
        const auto opened = m_maps.read(mapOf(floor + objects("Things", box(others, 40, 24) + box(own, 8, 24))));
        VERIFY_OK(opened);
        QCOMPARE(heroOf(*opened)->box, (Box{8, 24, 8, 8}));
    }

    void withoutGuessesNoTileIsSpared()
    {
        const QString text = mapOf(tiles("Walls", QString(kRoom).replace('.', '2')) + player(24, 16));
        const auto opened = m_maps.read(text, {.roles = {{"Walls", Role::Solid}}, .onlyNamed = true});
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), QString(kFull).replace('1', '#'));
    }

    void tracksOfMovingPlatformsDoNotCollide()
    {
        const auto shapesWith = [&](const QString& layer) {
            return m_maps.read(mapOf(tiles("Walls", kFloor) + player(8, 24) + layer))
                ->level.map.collisionShapes()
                .size();
        };
        const QString sliver = box("", 2, 10, 50, 2);
        const QString line = "<object name='platform' x='2' y='10'><polyline points='0,0 50,0'/></object>";
        QCOMPARE(shapesWith(objects("a", withProperties(sliver, {"platform", "true", "speed", "3"}))), 0U);
        QCOMPARE(shapesWith(objects("a", withProperties(sliver, {"platform", "true"}))), 1U);
        QCOMPARE(shapesWith(objects("a", withProperties(sliver, {"platform", "true", "speed", "3", "path", "7"}))), 1U);
        QCOMPARE(shapesWith(objects("a", withProperties(box("", 2, 10, 50, 8), {"solid", "true", "speed", "3"}))), 1U);
        QCOMPARE(shapesWith(objects("movement", line)), 0U);
        QCOMPARE(shapesWith(objects("a", line)), 1U);
    }

    void whatOnlyTheGameKnowsCanBeNamed()
    {
        const QString text =
            mapOf(tiles("a", "2.......|........|........|........|........") + tiles("Walls", kFloor) + player(8, 24)
                      + objects("Props", box("name='palm'", 16, 0) + box("name='fern'", 24, 0)),
                  "<tile id='1'><properties><property name='c' value=''/></properties></tile>");
        const auto opened = m_maps.read(text);
        QCOMPARE(collisionText(opened->level.map), kSolidFloor);
        for (const char* key : {"tiles:c", "objects:Props/palm"})
            QCOMPARE(std::ranges::count(opened->sources, key, &CollisionSource::key), 1);
        QCOMPARE(
            collisionText(m_maps.read(text, {.roles = {{"tiles:c", Role::Solid}, {"palm", Role::OneWay}}})->level.map),
            "#.-.....|........|........|........|########");
        QCOMPARE(collisionText(m_maps.read(text, {.roles = {{"Props", Role::Solid}, {"fern", Role::None}}})->level.map),
                 "..#.....|........|........|........|########");
    }

    void theShapeOfAMarkersTileIsNoWall()
    {
        const QString stump = "<tile id='1'><objectgroup>" + box("", 0, 4, 8, 4) + "</objectgroup></tile>";
        const auto shapesWith = [&](const QString& object) {
            return m_maps.read(mapOf(objects("a", object), stump))->level.map.collisionShapes().size();
        };
        QCOMPARE(shapesWith(box("gid='2'", 8, 16)), 1U);
        QCOMPARE(shapesWith(withProperties(box("gid='2'", 8, 16), {"itemData", "coin"})), 0U);
    }

    void aHazardAtAPointIsDeadly()
    {
        const QString text =
            mapOf(objects("Things", box("type='CircularSaw'", 8, 8, 0, 0) + box("name='saw_sound'", 8, 8, 0, 0)));
        const auto opened = m_maps.read(text);
        QVERIFY(opened->level.entities->at(0).deadly && !opened->level.entities->at(1).deadly);
        QVERIFY(!m_maps.read(text, {.roles = {{"saw", Role::None}}})->level.entities->at(0).deadly);
    }

    void gapsAreNoFindingUntilTheHeroHasItsSize()
    {
        m_maps.write("gap.tmx", mapOf(tiles("Walls", "........|........|........|.....1.1|11111111")
                                      + objects("Things", box("name='player'", 8, 24, 12, 8))));
        QCOMPARE(execute({"check", m_maps.path("gap.tmx")}), 0);
        QVERIFY2(m_err.contains("too small for a hero of 12 by 8 pixels"), m_err);
        m_maps.write("gap.tmx.tilestep.json", R"({"format_version": 1, "hero": {"box": [8, 24, 10, 8]}})");
        QCOMPARE(execute({"check", m_maps.path("gap.tmx")}), 1);
        QVERIFY2(m_out.contains("narrow_gap"), m_out);
    }

    void choicesMakeAConversionAnExport()
    {
        m_maps.write("from.tmx", mapOf(tiles("Sky", kFloor)));
        QCOMPARE(execute({"convert", m_maps.path("from.tmx"), m_maps.path("to.tmx"), "--collision", "Sky"}), 0);
        QVERIFY2(m_err.contains("an export, not a copy"), m_err);
        QCOMPARE(collisionText(readLevelFile(m_maps.path("to.tmx"), {})->level.map), kSolidFloor);
    }

    void aMonsterAloneIsNoHero()
    {
        QVERIFY(!heroOf(*m_maps.read(mapOf(objects("Things", box("name='Maggots' type='spawn'", 8, 8))))));
        QVERIFY(!heroOf(*m_maps.read(mapOf(objects("Enemies", box("name='spawn'", 8, 8))))));
    }

    void aStartOnTheFloorLineStandsOnIt()
    {
        const auto opened = m_maps.read(
            mapOf(tiles("Walls", kFloor) + objects("Things", "<object name='start' x='20' y='32'><point/></object>")));
        VERIFY_OK(opened);
        QCOMPARE(heroOf(*opened)->box, (Box{17, 26, 6, 6}));
        QVERIFY(opened->warnings.empty());
    }

    void aTileCanMarkTheStart()
    {
        const auto opened = m_maps.read(
            mapOf(tiles("Walls", "........|........|........|..3.....|11111111"), "<tile id='2' type='Player'/>"));
        VERIFY_OK(opened);
        QCOMPARE(collisionText(opened->level.map), kSolidFloor);
        QCOMPARE(heroOf(*opened)->box, (Box{17, 25, 6, 6}));
    }

    void aPolygonAroundTheStartIsItsEdge()
    {
        const auto opened = m_maps.read(mapOf(objects("Collision", box("", 2, 2, 60, 36)) + player(24, 16)));
        VERIFY_OK(opened);
        const CollisionShape& edge = opened->level.map.collisionShapes().at(0);
        QVERIFY(edge.isLine && edge.points.size() == 5 && edge.points.front() == edge.points.back());
        QCOMPARE(heroOf(*opened)->box, (Box{24, 16, 8, 8}));
    }

    void whatIsStatedIsNotGuessed()
    {
        const Box body{1, 1, 100, 3};
        const Box ledge{3, 20, 9, 2};
        const ImportedMap imported{
            .size = {16, 4},
            .tileSize = {8, 8},
            .layers =
                {{.kind = ImportedLayer::Kind::Objects,
                  .art = {.name = "Decoration"},
                  .objects = {{.name = "coin", .box = ledge, .outlines = {outlineOf(ledge)}, .stated = Role::OneWay},
                              {.name = "wall", .box = ledge, .outlines = {outlineOf(ledge)}, .stated = Role::None},
                              {.name = "player", .box = {40, 8, 4, 4}},
                              {.name = "monster", .box = body, .isPlayer = true}}}},
            .isSideView = false};
        const OpenedLevel opened = levelFromImport(imported, "platformer", {});
        QCOMPARE(opened.level.map.collisionShapes().size(), 1U);
        QVERIFY(opened.level.map.collisionShapes().front().role == CollisionShape::Role::OneWay);
        QCOMPARE(heroOf(opened)->box, body);
        QCOMPARE(heroOf(opened)->controller, "top_down");
    }

    void checkOffersTheNextBestGuess_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("given");
        QTest::addColumn<QString>("says");
        QTest::addColumn<QStringList>("offered");
        const QString hills = mapOf(tiles("Sky", kFull) + tiles("Main ground", kFloor) + player(8, 16));
        QTest::newRow("no floor")
            << hills << QStringList{"--no-guess"}
            << "falls_out: Nothing is under the hero, who falls to the bottom edge of the map. The "
               "next best guess is: --collision 'layer:Main ground=solid'\n"
            << QStringList{"--collision", "layer:Main ground=solid"};
        QTest::newRow("solid sky") << hills << QStringList{"--collision", "sky"}
                                   << "starts_in_wall: " << QStringList{"--collision", "layer:Sky=none"};
        QTest::newRow("wrong view") << mapOf(tiles("Ground", kFull) + player(8, 8))
                                    << QStringList{"--hero", "platformer"}
                                    << "falls_out: " << QStringList{"--hero", "top_down"};
        QTest::newRow("the file's own word")
            << mapOf(tiles("Walls", "1111....|1111....|1111....|1111....|1111....") + player(8, 8)) << QStringList()
            << "starts_in_wall: " << QStringList{"--collision", "layer:Walls=none"};
    }

    void checkOffersTheNextBestGuess()
    {
        QFETCH(QString, text);
        QFETCH(QStringList, given);
        QFETCH(QString, says);
        QFETCH(QStringList, offered);
        m_maps.write("map.tmx", text);
        const QStringList command = QStringList{"check", m_maps.path("map.tmx")} + given;
        QCOMPARE(execute(command), 1);
        QVERIFY2(m_out.contains(says.toUtf8()), m_out);
        QVERIFY2(!m_err.contains("next best"), m_err);
        QCOMPARE(execute(command + QStringList{"--json"}), 1);
        QVERIFY2(m_out.replace(", ", ",").contains(("[\"" + offered.join("\",\"") + "\"]").toUtf8()), m_out);
        QCOMPARE(execute(command + offered), 0);
    }

    void theProblemsOfAnOpenLevelIncludeAFall()
    {
        const auto opened = m_maps.read(mapOf(tiles("Ground", kFloor) + player(8, 8)), {.onlyNamed = true});
        VERIFY_OK(opened);
        Document document(opened->level);
        Playback playback(document);
        const LevelAnalysis analysis(document, playback);
        QTRY_VERIFY(analysis.problems());
        QCOMPARE(analysis.problems()->size(), 1U);
        QCOMPARE(analysis.problems()->front().kind, "falls_out");
    }
};

TILESTEP_SUITE(GuessingTest);

} // namespace tilestep::test

#include "tst_guessing.moc"
