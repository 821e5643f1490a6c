#include "drawn_shapes.h"
#include "outcome.h"
#include "support/suite.h"

#include <tilestep/resolve/grid.h>
#include <tilestep/resolve/pixel.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/resolve/span.h>

#include <tuple>

namespace tilestep::test {

/// Single moves of a box of 10 by 10 pixels among polygons and polylines.
class CollisionShapesTest : public QObject {
    Q_OBJECT

    using Role = CollisionShape::Role;

    static Move moveOf(Vec2 from, Vec2 delta, ResolverOptions options = {})
    {
        return {{from.x, from.y, 10, 10}, delta, options};
    }

    static QString smooth(const TileMap& map, Vec2 from, Vec2 delta, ResolverOptions options = {})
    {
        return outcome(resolveSmooth(map, moveOf(from, delta, options)));
    }

    static QString told(const TileMap& map, const Move& move, decltype(resolveSmooth) resolve = resolveSmooth)
    {
        Trace trace;
        std::ignore = resolve(map, move, trace);
        std::string text;
        for (const Stage& stage : trace)
            text += Narrator(map).tell(stage) + "\n";
        return QString::fromStdString(text);
    }

private slots:
    void walksOverAHill_data()
    {
        QTest::addColumn<bool>("isLine");
        QTest::newRow("polygon") << false;
        QTest::newRow("polyline") << true;
    }
    void walksOverAHill()
    {
        QFETCH(bool, isLine);
        const TileMap map = roomWith(
            {{.points =
                  {{0, 160}, {0, 100}, {50, 100}, {90, 80}, {100, 60}, {130, 60}, {190, 120}, {300, 120}, {300, 160}},
              .isLine = isLine}});
        QCOMPARE(smooth(map, {10, 90}, {50, 0}, {.grounded = true}), "60, 80: down");
        QCOMPARE(smooth(map, {10, 90}, {100, 0}, {.grounded = true}), "110, 50: down");
        QCOMPARE(smooth(map, {10, 90}, {150, 0}, {.grounded = true}), "160, 80: down");
        QCOMPARE(smooth(map, {10, 90}, {240, 0}, {.grounded = true}), "250, 110: down");
        QCOMPARE(smooth(map, {250, 110}, {-240, 0}, {.grounded = true}), "10, 90: down");
        QCOMPARE(smooth(map, {110, 50}, {50, 0}), "160, 50: none");
    }

    void aLineStopsABoxFromEitherSideAtAnySpeed()
    {
        const TileMap fence = roomWith({polyline({{100.5, 0}, {100.5, 160}})});
        QCOMPARE(smooth(fence, {10, 50}, {1e9, 0}), "90.5, 50: right");
        QCOMPARE(smooth(fence, {200, 50}, {-1e9, 0}), "100.5, 50: left");
        const TileMap shelf = roomWith({polyline({{0, 80}, {320, 80}})});
        QCOMPARE(smooth(shelf, {10, 5}, {0, 1e9}), "10, 70: down");
        QCOMPARE(smooth(shelf, {10, 140}, {0, -1e9}), "10, 80: up");
    }

    void goesIntoTheHollowOfAConcavePolygon()
    {
        const TileMap map = roomWith(
            {polygon({{100, 40}, {200, 40}, {200, 120}, {100, 120}, {100, 100}, {180, 100}, {180, 60}, {100, 60}})});
        QCOMPARE(smooth(map, {50, 70}, {200, 0}), "170, 70: right");
        QCOMPARE(smooth(map, {120, 70}, {0, -50}), "120, 60: up");
        QCOMPARE(smooth(map, {120, 70}, {0, 50}), "120, 90: down");
    }

    void aPolygonThatCrossesItselfIsSolidByTheEvenOddRule()
    {
        const TileMap bowTie = roomWith({polygon({{100, 40}, {200, 120}, {200, 40}, {100, 120}})});
        QCOMPARE(smooth(bowTie, {145, 0}, {0, 100}), "145, 66: down");
        QCOMPARE(smooth(bowTie, {101, 75}, {}), "90, 75: none");
    }

    void crossesSeamsBetweenShapesAndTiles()
    {
        TileMap map = sketch({"........", "........", "##../###"});
        map.setCollisionShapes({CollisionShape::rectangle({32, 32, 7.3, 16}), polyline({{39.3, 32}, {64, 48}})});
        QCOMPARE(smooth(map, {2, 22}, {100, 0}, {.grounded = true}), "102, 22: down");
        QCOMPARE(smooth(map, {102, 22}, {-100, 0}, {.grounded = true}), "2, 22: down");
    }

    void aSteepFaceIsAWall()
    {
        const TileMap map = roomWith({polygon({{100, 160}, {120, 60}, {200, 60}, {200, 160}})});
        QCOMPARE(smooth(map, {50, 150}, {80, 0}, {.grounded = true}), "90, 150: right, down");
        QCOMPARE(smooth(map, {105, 40}, {0, 60}), "100, 100: none");
        QCOMPARE(smooth(map, {105, 40}, {0, 500}), "90, 150: down");
        QCOMPARE(smooth(map, {50, 150}, {80, 0}, {.grounded = true, .maxSlope = 5}), "130, 50: down");
    }

    void slidesUpAnOverhangButStopsAtACeiling()
    {
        QCOMPARE(smooth(roomWith({polyline({{120, 160}, {100, 60}})}), {105, 150}, {0, -50}), "98, 100: none");
        QCOMPARE(smooth(roomWith({polyline({{200, 100}, {100, 60}})}), {150, 150}, {0, -100}), "150, 84: up");
    }

    void restsWhereItIsWedged()
    {
        const TileMap map = roomWith({polyline({{80, 40}, {100, 140}, {120, 40}})});
        QCOMPARE(smooth(map, {84, 0}, {0, 200}), "95, 105: down");
        QCOMPARE(smooth(map, {95, 105}, {0, 0.25}), "95, 105: down");
        QCOMPARE(smooth(map, {95, 105}, {0, -5}), "95, 100: none");
    }

    void stepsOntoALowSlantedKerb()
    {
        const TileMap map = roomWith({polygon({{100, 160}, {101, 156}, {200, 156}, {200, 160}})});
        QCOMPARE(smooth(map, {90, 150}, {2, 0}, {.grounded = true, .stepUp = 4}), "92, 146: down");
        QCOMPARE(smooth(map, {90, 150}, {2, 0}, {.grounded = true, .stepUp = 3}), "90, 150: right, down");
    }

    void aOneWayShapeHoldsOnlyFromAbove()
    {
        const TileMap map = roomWith({polyline({{100, 100}, {200, 50}}, Role::OneWay)});
        QCOMPARE(smooth(map, {130, 0}, {0, 140}), "130, 70: down");
        QCOMPARE(smooth(map, {130, 140}, {0, -140}), "130, 0: none");
        QCOMPARE(smooth(map, {250, 70}, {-200, 0}), "50, 70: none");
        QCOMPARE(smooth(map, {130, 70}, {20, 0}, {.grounded = true}), "150, 60: down");
        QCOMPARE(smooth(map, {130, 70}, {0, 20}, {.dropThrough = true}), "130, 90: none");
    }

    void onlyTheTopOfAStackOfLaddersIsAFloor()
    {
        const TileMap map = roomWith({CollisionShape::rectangle({100, 40, 16, 40}, Role::Ladder),
                                      CollisionShape::rectangle({100, 80, 16, 40}, Role::Ladder)});
        QCOMPARE(smooth(map, {103, 0}, {0, 100}), "103, 30: down");
        QCOMPARE(smooth(map, {103, 50}, {0, 50}), "103, 100: none");
    }

    void blocksOnlyItsGroupsAndWhatIsDeadlyBlocksNothing()
    {
        CollisionShape gate = polyline({{100, 0}, {100, 160}});
        gate.blocks = {{"enemy"}};
        const TileMap map = roomWith({gate, polyline({{50, 0}, {50, 160}}, Role::Deadly)});
        Move move = moveOf({10, 50}, {150, 0});
        QCOMPARE(outcome(resolveSmooth(map, move)), "160, 50: none");
        move.group = "enemy";
        QCOMPARE(outcome(resolveSmooth(map, move)), "90, 50: right");
    }

    void aTileHasSeveralShapesInPlaceOfItsOwn()
    {
        TileMap map = sketch({"....", "....", ".x..", "...."}, 32);
        map.setSolid('x', true);
        map.setTile('x', {.collisionShapes = {CollisionShape::rectangle({0, 20, 12, 12}),
                                              polyline({{16, 6}, {48, 6}}, Role::OneWay)}});
        QCOMPARE(smooth(map, {33, 0}, {0, 100}), "33, 74: down");
        QCOMPARE(smooth(map, {50, 0}, {0, 100}), "50, 60: down");
        QCOMPARE(smooth(map, {68, 55}, {0, 10}), "68, 60: down"); // it reaches into the next cell
        QCOMPARE(smooth(map, {50, 100}, {0, -90}), "50, 10: none");
        QCOMPARE(outcome(resolveSpan(map, moveOf({50, 50}, {0, 10}))), "50, 54: down");
    }

    void holdsABoxBeyondAnOpenEdge()
    {
        TileMap map = roomWith({polyline({{0, 900}, {320, 900}})});
        map.setPits({Side::Down});
        QCOMPARE(smooth(map, {10, 10}, {0, 1e9}), "10, 890: down");
    }

    void gridDoesNotStepThroughAFence()
    {
        const TileMap map = roomWith({polyline({{48, 0}, {48, 96}})});
        QCOMPARE(outcome(resolveGrid(map, {{0, 32, 16, 16}, {160, 0}})), "32, 32: right");
        QCOMPARE(outcome(resolveGrid(map, {{96, 32, 16, 16}, {-160, 0}})), "48, 32: left");
        QCOMPARE(outcome(resolveGrid(map, {{32, 0, 16, 16}, {0, 64}})), "32, 64: none");
        QCOMPARE(outcome(resolveGrid(map, {{0, 96, 16, 16}, {64, 0}})), "64, 96: none");
    }

    void pixelMeetsLinesAndClimbsRamps()
    {
        const auto pixel = [](const TileMap& map, const Move& move) { return outcome(resolvePixel(map, move)); };
        QCOMPARE(pixel(roomWith({polyline({{100, 0}, {100, 160}})}), moveOf({10, 50}, {500, 0})), "90, 50: right");
        QCOMPARE(pixel(roomWith({polyline({{0, 80.5}, {320, 80.5}})}), moveOf({10, 5}, {0, 500})), "10, 70: down");
        for (const Role role : {Role::Solid, Role::OneWay}) {
            const TileMap ramp = roomWith({polyline({{100, 160}, {120, 150}, {200, 70}}, role)});
            QCOMPARE(pixel(ramp, moveOf({50, 150}, {90, 0}, {.stepUp = 1})), "140, 110: down");
        }
        const TileMap plank = roomWith({polyline({{100, 100}, {200, 50}}, Role::OneWay)});
        QCOMPARE(pixel(plank, moveOf({250, 70}, {-200, 0})), "50, 70: none");
        QCOMPARE(pixel(plank, moveOf({130, 140}, {0, -140})), "130, 0: none");
    }

    void theTraceNamesTheShapeAndItsEdge()
    {
        CollisionShape hill = polygon({{100, 160}, {120, 60}, {200, 60}, {200, 160}});
        hill.name = "hill";
        const TileMap map = roomWith({polyline({{0, 0}, {5, 0}}), hill});
        QVERIFY(
            told(map, moveOf({85, 150}, {10, 0}))
                .contains(
                    "The right edge met solid polygon 1 (hill). That edge of it runs from (100, 160) to (120, 60)."));
        QVERIFY(told(map, moveOf({205, 100}, {-10, 0})).contains("runs from (200, 60) to (200, 160)."));
        QVERIFY(told(map, moveOf({100, 100}, {0, 10}))
                    .contains("so the box slid down along it and was turned aside by 2."));
        QVERIFY(told(map, moveOf({205, 100}, {-10, 0}), resolveSpan)
                    .contains("Solid polygon 1 (hill) is in the way, but this resolver knows only solid ids."));
    }
};

TILESTEP_SUITE(CollisionShapesTest);

} // namespace tilestep::test

#include "tst_collision_shapes.moc"
