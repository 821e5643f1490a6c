#include "rooms.h"
#include "support/suite.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/queries.h>

#include <QLineF>

namespace tilestep::test {

class QueriesTest : public QObject {
    Q_OBJECT

    static std::string told(const QueryTarget& target)
    {
        return concat(target.kindName(), target.cell ? concat(" ", target.cell->col, ",", target.cell->row) : "",
                      target.index >= 0 ? concat(" #", target.index) : "",
                      target.kind == QueryTarget::Kind::Edge ? concat(" ", nameOf(target.side)) : "");
    }

    static QString told(const std::optional<QueryHit>& hit)
    {
        if (!hit)
            return "nothing";
        const auto pair = [](Vec2 point) {
            return concat(roundedText(point.x + 0.0), ",", roundedText(point.y + 0.0));
        };
        return QString::fromStdString(concat(
            told(hit->target), hit->inside ? " inside" : concat(" at ", pair(hit->at), " normal ", pair(hit->normal))));
    }

    static QString told(const std::vector<QueryTarget>& targets)
    {
        QStringList all;
        for (const QueryTarget& target : targets)
            all.append(QString::fromStdString(told(target)));
        return all.join("; ");
    }

    static TileMap yard()
    {
        return sketch({"....#...", //
                       "...#..-.", //
                       "#.....H.", //
                       "#../#.H.", //
                       "#######."});
    }

private slots:
    void rays_data()
    {
        QTest::addColumn<QLineF>("ray");
        QTest::addColumn<QString>("expected");
        QTest::newRow("floor") << QLineF(24, 8, 24, 100) << "tile 1,4 at 24,64 normal 0,-1";
        QTest::newRow("short") << QLineF(24, 8, 24, 63) << "nothing";
        QTest::newRow("ends on a surface") << QLineF(24, 8, 24, 64) << "tile 1,4 at 24,64 normal 0,-1";
        QTest::newRow("down a seam") << QLineF(32, 8, 32, 100) << "tile 2,4 at 32,64 normal 0,-1";
        QTest::newRow("aslant at a seam") << QLineF(20, 60, 44, 68) << "tile 2,4 at 32,64 normal 0,-1";
        QTest::newRow("from a seam, aslant") << QLineF(32, 64, 44, 68) << "tile 2,4 at 32,64 normal 0,-1";
        QTest::newRow("along the floor") << QLineF(40, 64, 0, 64) << "tile 0,3 at 16,64 normal 1,0";
        QTest::newRow("leaves the floor") << QLineF(24, 64, 30, 50) << "nothing";
        QTest::newRow("grazes a corner") << QLineF(8, 24, 24, 40) << "nothing";
        QTest::newRow("between two corners") << QLineF(56, 8, 72, 24) << "tile 3,1 at 64,16 normal 0,-1";
        QTest::newRow("slope") << QLineF(20, 56, 100, 56) << "tile 3,3 at 56,56 normal -0.71,-0.71";
        QTest::newRow("plank from above") << QLineF(104, 8, 104, 30) << "tile 6,1 at 104,16 normal 0,-1";
        QTest::newRow("plank from below") << QLineF(104, 60, 104, 8) << "nothing";
        QTest::newRow("top of a ladder") << QLineF(104, 20, 104, 99) << "tile 6,2 at 104,32 normal 0,-1";
        QTest::newRow("edge") << QLineF(120, 8, 1e9, 8) << "edge right at 128,8 normal -1,0";
        QTest::newRow("inside") << QLineF(8, 40, 40, 40) << "tile 0,2 inside";
        QTest::newRow("inside, on a seam") << QLineF(32, 70, 60, 70) << "tile 2,4 inside";
        QTest::newRow("a point inside") << QLineF(8, 48, 8, 48) << "tile 0,3 inside";
        QTest::newRow("a point on a surface") << QLineF(24, 64, 24, 64) << "nothing";
    }
    void rays()
    {
        QFETCH(QLineF, ray);
        QFETCH(QString, expected);
        QCOMPARE(told(raycast(yard(), {ray.x1(), ray.y1()}, {ray.x2(), ray.y2()})), expected);
    }

    void aPitIsOpen()
    {
        TileMap map = yard();
        QCOMPARE(told(raycast(map, {120, 8}, {120, 1e9})), "edge down at 120,80 normal 0,-1");
        map.setPits({Side::Down});
        QCOMPARE(told(raycast(map, {120, 8}, {120, 1e9})), "nothing");
        QCOMPARE(told(raycast(map, {24, 1e9}, {24, 0})), "tile 1,4 at 24,80 normal 0,1");
    }

    void noRaySlipsThroughTheJointOfALine()
    {
        TileMap map(Grid(8, 8), 16, 16);
        map.setCollisionShapes({{.points = {{0.1, 50.3}, {33.3, 70.7}, {127, 41}}, .isLine = true}});
        for (int x = 1; x < 128; ++x) {
            const Vec2 from{x + 0.0, 3};
            const auto hit = raycast(map, from, from + (Vec2{33.3, 70.7} - from) * 1.2);
            QVERIFY(hit && (hit->at - Vec2{33.3, 70.7}).length() < 1e-6 && hit->normal.y < 0);
        }
    }

    void boxes()
    {
        const Box standing{18, 50, 12, 14};
        QCOMPARE(told(sweepBox(yard(), standing, {10, 0})), "nothing");
        QCOMPARE(told(sweepBox(yard(), standing, {-2, 0})), "nothing");
        QCOMPARE(told(sweepBox(yard(), standing, {-8, 0})), "tile 0,3 at 16,50 normal 1,0");
        QCOMPARE(sweepBox(yard(), standing, {-8, 0})->time, 0.25);
        QCOMPARE(told(sweepBox(yard(), standing, {40, 0})), "tile 3,3 at 36,50 normal -0.71,-0.71");
        QCOMPARE(told(sweepBox(yard(), standing.moved({2, 0}), {9, 1})), "tile 1,4 at 20,50 normal 0,-1");
        QCOMPARE(told(sweepBox(yard(), standing.moved({10, -8}), {0, 20})), "tile 2,4 at 28,50 normal 0,-1");
        QCOMPARE(told(sweepBox(yard(), standing.moved({0, 1}), {})), "tile 1,4 inside");
    }

    void areas()
    {
        QCOMPARE(told(findInArea(yard(), {16, 48, 32, 16})), "");
        QCOMPARE(told(findInArea(yard(), {48, 48, 6, 6})), "");
        const Box area{100, 20, 40, 50};
        QCOMPARE(told(findInArea(yard(), area)), "tile 6,1; tile 6,2; tile 6,3; tile 6,4; edge right");
        QCOMPARE(told(findInArea(yard(), area, {.solidOnly = true})), "tile 6,4; edge right");
    }

    void filtersChooseAmongEntities()
    {
        Entity hero = heroAt({0, 0});
        hero.group = "heroes";
        Entity gone = markerAt("gone", {1, 0});
        gone.present = false;
        const Play play(levelWith({".....x#"}, {.blocks = std::vector<std::string>{"heroes"}}, true,
                                  {hero, gone, keyAt({2, 0}), doorAt({3, 0})}));
        const auto met = [&](const QueryFilter& filter) {
            return told(raycast(play.simulation, play.state, {8, 8}, {200, 8}, filter)).section(" at", 0, 0);
        };
        QCOMPARE(met({}), "entity #0 inside");
        QCOMPARE(met({.asker = 0}), "entity #2");
        QCOMPARE(met({.solidOnly = true}), "entity #3");
        QCOMPARE(met({.accepts = [](int entity) { return entity == 3; }}), "entity #3");
        QCOMPARE(met({.entities = false}), "tile 6,0");
        QCOMPARE(met({.entities = false, .asker = 0}), "tile 5,0");
        QCOMPARE(met({.entities = false, .group = "heroes"}), "tile 5,0");
        QCOMPARE(met({.map = false, .entities = false}), "nothing");
    }

    void entitiesAreWhereTheStateHasThem()
    {
        Entity hero = heroAt({2, 0});
        hero.mask = Mask(12, 14, [](int x, int) { return x < 2; });
        hero.mirrorMask = true;
        Play play({"....", "####"}, {hero});
        QCOMPARE(told(raycast(play.simulation, play.state, {63, 8}, {0, 8})), "entity #0 at 36,8 normal 1,0");
        play.hold({Action::Left}, 10);
        QCOMPARE(raycast(play.simulation, play.state, {63, 8}, {0, 8})->at.x,
                 std::floor(play.entity().position.x) + 12);
    }

    void aOneWayMaskStopsOnlyAtItsTop()
    {
        Entity plank = thingAt("plank", {0, 1}, {}, true);
        plank.oneWay = true;
        plank.mask = Mask(16, 16, [](int, int y) { return y >= 4; });
        const Play play({".", ".", "."}, {plank});
        QCOMPARE(told(raycast(play.simulation, play.state, {8, 1}, {8, 40})), "entity #0 at 8,20 normal 0,-1");
        QCOMPARE(told(raycast(play.simulation, play.state, {8, 22}, {8, 40})), "nothing");
        QCOMPARE(told(raycast(play.simulation, play.state, {8, 1}, {8, 40}, {.dropThrough = true})), "nothing");
        QCOMPARE(told(findInArea(play.simulation, play.state, {4, 26, 2, 2})), "entity #0");
    }

    void thePlayerSeesIntoTheNextRoomAndTakesItsQueriesThere()
    {
        Walk walk(projectOf({roomAt("west", Cell{0, 0}, {"...", "...", "###"}, {heroAt({1, 1})}),
                             roomAt("east", Cell{3, 0}, {".#..", "....", "####"})}));
        QCOMPARE(told(raycast(walk.simulation, walk.state, {8, 8}, {99, 8})), "edge right at 48,8 normal -1,0");
        QCOMPARE(told(raycast(walk.simulation, walk.state, {8, 8}, {99, 8}, {.asker = 0})),
                 "tile 4,0 at 64,8 normal -1,0");
        walk.leave({Action::Right});
        QCOMPARE(told(raycast(walk.simulation, walk.state, {8, 8}, {99, 8})), "tile 1,0 at 16,8 normal -1,0");
    }
};

TILESTEP_SUITE(QueriesTest);

} // namespace tilestep::test

#include "tst_queries.moc"
