#include "outcome.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/resolve/smooth.h>

namespace tilestep::test {

class SmoothTest : public QObject {
    Q_OBJECT

    static QString end(const std::vector<std::string>& rows, const Move& move)
    {
        return outcome(resolveSmooth(sketch(rows), move));
    }

private slots:
    void restsOnTheHighestPointUnderIt_data()
    {
        QTest::addColumn<char>("tile");
        QTest::addColumn<QString>("expected");
        QTest::newRow("full") << '#' << "4, 8: down";
        QTest::newRow("rising") << '/' << "4, 12: down";
        QTest::newRow("falling") << '\\' << "4, 12: down";
        QTest::newRow("gentle") << 'a' << "4, 18: down";
        QTest::newRow("half block") << '_' << "4, 16: down";
        QTest::newRow("ceiling slope") << '7' << "4, 8: down";
        QTest::newRow("one-way") << '-' << "4, 8: down";
        QTest::newRow("ladder top") << 'H' << "4, 8: down";
        QTest::newRow("ledge") << 'v' << "4, 24: down";
    }
    void restsOnTheHighestPointUnderIt()
    {
        QFETCH(char, tile);
        QTEST(end({".", {tile}}, {{4, 0, 8, 8}, {0, 100}}), "expected");
    }

    void shapeWinsOverSolidId()
    {
        TileMap map = sketch({".", "_"});
        map.setSolid('_', true);
        QCOMPARE(outcome(resolveSmooth(map, {{4, 0, 8, 8}, {0, 100}})), "4, 16: down");
    }

    void maskTileIsItsBoundingBox()
    {
        TileMap map = sketch({".", "m"}, 4);
        map.setTile('m', {.shape = {.type = Shape::Type::Mask, .mask = drawMask({"....", "#...", "....", "...#"})}});
        QCOMPARE(outcome(resolveSmooth(map, {{2, 0, 1, 1}, {0, 9}})), "2, 4: down");
    }

    void maskPixelsBeyondTheTileDoNotCount()
    {
        TileMap map = sketch({".", "m"}, 2);
        map.setTile('m', {.shape = {.type = Shape::Type::Mask, .mask = drawMask({"..#", "#.."})}});
        QCOMPARE(outcome(resolveSmooth(map, {{0, 0, 1, 1}, {0, 9}})), "0, 2: down");
    }

    void crestsASteepSlopeFromAHairBelowItsTop()
    {
        TileMap map = sketch({"...", "./#"});
        map.setTileSize(2, 64);
        for (const double hair : {1e-12, 1e-9, 3e-8, 9e-8, 2e-7}) {
            const Box near = resolveSmooth(map, {{0, 127, 1, 1}, {3 - hair, 0}}).box;
            QCOMPARE(outcome(resolveSmooth(map, {near, {1 + hair, 1}})), "4, 63: down");
        }
    }

    void fastMoveSlipsThroughAnExactGap()
    {
        // It creeps up the wall until its head meets the ceiling, which is just when the gap opens.
        QCOMPARE(end({"###", "._.", "###"}, {{0, 16.562, 12, 8}, {8186, -2.1}}), "36, 16: right, up");
    }

    void aCreepThatIsLostInRoundingEndsAtOnce()
    {
        constexpr double kLeast = std::numeric_limits<double>::denorm_min();
        Trace trace;
        const Move move{{16, kLeast, kLeast, kLeast}, {1e-300, -1e9}};
        QCOMPARE(resolveSmooth(sketch({"..", ".."}), move, trace).box.x, 16);
        QVERIFY(trace.size() < 100);
    }

    void ladderBlocksOnlyAtItsTop()
    {
        QCOMPARE(end({"H", "H", "H"}, {{4, 2, 8, 8}, {0, 30}}), "4, 32: none");
        QCOMPARE(end({".H."}, {{0, 0, 8, 8}, {40, 0}}), "40, 0: none");
    }

    void ledgeBlocksEveryOtherDirection()
    {
        QCOMPARE(end({"v", "."}, {{4, 20, 8, 8}, {0, -9}}), "4, 16: up");
        QCOMPARE(end({".v"}, {{4, 4, 8, 8}, {9, 0}}), "8, 4: right");
        QCOMPARE(end({"v."}, {{4, 4, 8, 8}, {9, 0}}), "13, 4: none");
    }

    void pushesOutByTheShortestMove()
    {
        const std::vector<std::string> block{"...", ".#.", "..."};
        QCOMPARE(end(block, {{10, 20, 8, 8}, {}}), "8, 20: none");
        QCOMPARE(end(block, {{20, 29, 8, 8}, {}}), "20, 32: none");
    }

    void pushOutTiesGoUpLeftRightDown()
    {
        QCOMPARE(end({"...", ".#.", "..."}, {{20, 20, 8, 8}, {}}), "20, 8: down");
        QCOMPARE(end({".#.", ".#.", "..."}, {{20, 20, 8, 8}, {}}), "8, 20: none");
        QCOMPARE(end({".#.", "##.", "..."}, {{20, 20, 8, 8}, {}}), "32, 20: none");
    }

    void staysWhereNothingFreesIt()
    {
        Trace trace;
        QCOMPARE(outcome(resolveSmooth(sketch({"##", "#."}), {{4, 4, 8, 8}, {3, 3}}, trace)), "4, 4: none");
        QCOMPARE(trace.front().kind, Stage::Kind::Stuck);
    }

    void neverTunnels()
    {
        QCOMPARE(end({"..#."}, {{0, 0, 0.1, 0.1}, {1e9, 0}}), "31.9, 0: right");
        QCOMPARE(end({"...", "..."}, {{0, 0, 8, 8}, {1e9, 1e9}}), "40, 24: right, down");
    }

    void triesABlockedAxisAgain()
    {
        QCOMPARE(end({".#.", "...", "...", "..."}, {{0, 0, 16, 16}, {16, 32}}), "8, 32: right");
    }

    void fallsThroughAPit()
    {
        TileMap map = sketch({".."});
        map.setPits({Side::Down});
        QCOMPARE(outcome(resolveSmooth(map, {{0, 0, 8, 8}, {1e9, 5e8}})).section(':', 1), " right");
        QCOMPARE(outcome(resolveSmooth(map, {{0, 0, 8, 8}, {0, 100}})), "0, 100: none");
    }

    void meetsAnObstacleFarOutsideTheMap()
    {
        TileMap map = sketch({"."});
        map.setPits(Contacts::all());
        const std::array obstacles{Box{8008, 0, 100, 3000}};
        // The diagonal passes well below the obstacle, though all of X and then all of Y would not.
        QCOMPARE(outcome(resolveSmooth(map, {.box = {0, 0, 8, 8}, .delta = {16000, 16000}, .obstacles = obstacles})),
                 "16000, 16000: none");
        QCOMPARE(outcome(resolveSmooth(map, {.box = {0, 0, 8, 8}, .delta = {16000, 0}, .obstacles = obstacles})),
                 "8000, 0: right");
    }

    void slopeLiftsAndKeepsTheWholeDx()
    {
        QCOMPARE(end({"...", "./#"}, {{8, 24, 8, 8}, {10, 0}}), "18, 14: down");
        QCOMPARE(end({"....", ".ab#"}, {{8, 24, 8, 8}, {40, 0}}), "48, 8: down");
    }

    void stepUpNeedsGroundAndALowFace()
    {
        QCOMPARE(end({"..", "._"}, {{6, 24, 8, 8}, {4, 0}, {.grounded = true, .stepUp = 8}}), "10, 16: down");
        QCOMPARE(end({"..", "._"}, {{6, 24, 8, 8}, {4, 0}, {.grounded = true, .stepUp = 7.9}}), "8, 24: right, down");
        QCOMPARE(end({"..", "._"}, {{6, 24, 8, 8}, {4, 0}, {.stepUp = 8}}), "8, 24: right, down");
        QCOMPARE(end({"#.", "._"}, {{4, 20, 10, 12}, {4, 0}, {.grounded = true, .stepUp = 8}}), "6, 20: right, down");
    }

    void stepThatLeadsNowhereIsNotTaken()
    {
        // On the step, its head would at once be against the ceiling slope.
        QCOMPARE(end({".7", "._"}, {{8, 8, 8, 24}, {4, 0}, {.grounded = true, .stepUp = 8}}), "8, 8: right, down");
    }

    void stopsWhereItIsWedged() { QCOMPARE(end({"###", "./#"}, {{0, 22, 8, 10}, {16, 0}}), "14, 16: right, down"); }
    void flatSideOfASlopeIsAWall() { QCOMPARE(end({"/."}, {{20, 4, 8, 8}, {-9, 0}}), "16, 4: left"); }
    void ceilingSlopeStopsItWhereItTouches() { QCOMPARE(end({".7"}, {{4, 5, 8, 8}, {16, 0}}), "13, 5: right"); }

    void followsDescendingGroundOnlyWhenGrounded()
    {
        QCOMPARE(end({"...", "#\\."}, {{12, 8, 8, 8}, {10, 0}, {.grounded = true}}), "22, 14: down");
        QCOMPARE(end({"...", "#\\."}, {{12, 8, 8, 8}, {10, 0}}), "22, 8: none");
        QCOMPARE(end({"...", "#\\."}, {{12, 8, 8, 8}, {10, -1}, {.grounded = true}}), "22, 7: none");
    }

    void leavesTheGroundAtADrop()
    {
        QCOMPARE(end({"...", "#d."}, {{12, 8, 8, 8}, {10, 0}, {.grounded = true}}), "22, 8: none");
    }

    void oneWayHoldsOnlyFromAbove()
    {
        const std::vector<std::string> plank{"..", "-.", ".."};
        QCOMPARE(end(plank, {{4, 8, 8, 8}, {0, 5}}), "4, 8: down");
        QCOMPARE(end(plank, {{4, 8.5, 8, 8}, {0, 5}}), "4, 13.5: none");
        QCOMPARE(end(plank, {{4, 34, 8, 8}, {0, -30}}), "4, 4: none");
        QCOMPARE(end(plank, {{20, 20, 8, 8}, {-16, 0}}), "4, 20: none");
        QCOMPARE(end(plank, {{4, 8, 8, 8}, {0, 5}, {.dropThrough = true}}), "4, 13: none");
        QCOMPARE(end({"...", "-\\."}, {{12, 8, 8, 8}, {10, 0}, {.grounded = true}}), "22, 14: down");
    }

    void arrivingFlushIsContactOnlyBelow()
    {
        QCOMPARE(end({"."}, {{4, 4, 8, 8}, {4, -4}}), "8, 0: none");
        QCOMPARE(end({"."}, {{4, 4, 8, 8}, {0, 4}}), "4, 8: down");
        QCOMPARE(end({"."}, {{4, 8, 8, 8}, {}}), "4, 8: down");
        QCOMPARE(end({"."}, {{4, 8, 8, 8}, {0, -1}}), "4, 7: none");
    }

    void tenthsNeverSnagSinkOrFlicker()
    {
        const TileMap map = sketch({"........", ".ab#cd..", "########"});
        Box box{0, 31.9, 0.1, 0.1};
        for (int frame = 0; frame < 1200; ++frame) {
            const Resolution moved = resolveSmooth(map, {box, {0.1, 0.1}, {.grounded = true}});
            QCOMPARE(moved.contacts, Contacts{Side::Down});
            box = moved.box;
        }
        QCOMPARE(outcome(box.position(), {}), "120, 31.9: none");
    }
};

TILESTEP_SUITE(SmoothTest);

} // namespace tilestep::test

#include "tst_smooth.moc"
