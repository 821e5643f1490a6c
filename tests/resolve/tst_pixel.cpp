#include "outcome.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/resolve/pixel.h>

namespace tilestep::test {

class PixelTest : public QObject {
    Q_OBJECT

    const Mask m_ball = drawMask({".##.", "####", "####", ".##."});

private slots:
    void keepsItsFractionUntilBlocked()
    {
        QCOMPARE(outcome(resolvePixel(sketch({".#"}), {{0.25, 0, 8, 8}, {8.5, 0}})), "8.75, 0: none");
        QCOMPARE(outcome(resolvePixel(sketch({".#"}), {{0.25, 0, 8, 8}, {9.5, 0}})), "8, 0: right");
        QCOMPARE(outcome(resolvePixel(sketch({".#"}), {{0.25, 0, 8, 8}, {8.5, 0}, {.holdFlush = true}})),
                 "8, 0: right");
    }

    void wholeDistanceEndsOnAWholePixel()
    {
        const TileMap map = sketch({std::string(20, '.')});
        for (int distance = 1; distance < 300; ++distance)
            QVERIFY(resolvePixel(map, {{1, 0, 4, 4}, {double(distance), 0}}).box.x == 1 + distance);
    }

    void clearPixelsMayLieOnSolid()
    {
        const Mask dot = drawMask({"...", ".#.", "..."});
        QCOMPARE(outcome(resolvePixel(sketch({".#"}), {{0, 0, 3, 3}, {30, 0}, {}, &dot})), "14, 0: right");
    }

    void maskOfNoPixelsMeetsNothing()
    {
        const Mask nothing = drawMask({"."});
        QCOMPARE(outcome(resolvePixel(sketch({".#"}), {{0, 0, 1, 1}, {16e6, 0}, {}, &nothing})), "16000000, 0: none");
    }

    void slidesFarAlongALongObstacle()
    {
        TileMap map = sketch({"."});
        map.setPits(Contacts::all());
        const Mask jaws = drawMask({"#", ".", "#"});
        const std::array rail{Box{0, 1, 1e9, 1}};
        QCOMPARE(outcome(resolvePixel(map, {{0, 0, 1, 3}, {8e8, 0}, {}, &jaws, rail})), "800000000, 0: down");
    }

    void slopeIsThePixelsWhoseCentreIsSolid()
    {
        // At x = 4.5 the gentle slope is 2.25 high, and at 5.5 it is 2.75.
        QCOMPARE(outcome(resolvePixel(sketch({"a"}), {{4, 0, 1, 1}, {0, 20}})), "4, 13: down");
        QCOMPARE(outcome(resolvePixel(sketch({"a"}), {{5, 0, 1, 1}, {0, 20}})), "5, 12: down");
    }

    void tileMasksAreExact()
    {
        TileMap map = sketch({".", "m"}, 4);
        map.setTile('m', {.shape = {.type = Shape::Type::Mask, .mask = drawMask({"#..#", "####"})}});
        QCOMPARE(outcome(resolvePixel(map, {{0, 0, 4, 4}, {0, 9}, {}, &m_ball})), "0, 1: down");
    }

    void climbsStepUpPixelsForEachPixelAcross()
    {
        const TileMap map = sketch({"...", "./#"});
        QCOMPARE(outcome(resolvePixel(map, {{8, 24, 8, 8}, {10, 0}})), "8, 24: right, down");
        QCOMPARE(outcome(resolvePixel(map, {{8, 24, 8, 8}, {10, 0}, {.stepUp = 1}})), "18, 14: down");
        QCOMPARE(outcome(resolvePixel(sketch({"..", "._"}), {{8, 24, 8, 8}, {4, 0}, {.stepUp = 7}})),
                 "8, 24: right, down");
    }

    void doesNotClimbIntoALedgeByItsCorner()
    {
        TileMap map = sketch({".^", ".."});
        map.setTile('^', {.shape = {.type = Shape::Type::Ledge, .direction = Side::Up}});
        QCOMPARE(outcome(resolvePixel(map, {{10, 15, 4, 4}, {6, 0}, {.stepUp = 2}, &m_ball})), "13, 15: right");
    }

    void roundSpriteOverAnEdgeIsNotGrounded()
    {
        const TileMap map = sketch({"..", "#."});
        const Resolution full = resolvePixel(map, {{8, 12, 4, 4}, {}, {}, &m_ball});
        QCOMPARE(full.contacts, Contacts{Side::Down});
        QCOMPARE(full.groundPixels, 2);
        QCOMPARE(full.grip, 2.0 / 12);
        QCOMPARE(resolvePixel(map, {{14, 12, 4, 4}, {}, {}, &m_ball}).grip, 1.0 / 12);
        QCOMPARE(resolvePixel(map, {{15, 12, 4, 4}, {}, {}, &m_ball}).contacts, Contacts{});
    }

    void countsThePixelsThatMetAWall()
    {
        QCOMPARE(resolvePixel(sketch({".#"}), {{0, 4, 4, 4}, {20, 0}, {}, &m_ball}).wallPixels, 2);
    }

    void oneWayAndLedgeWorkAsInSmooth()
    {
        const TileMap plank = sketch({".", "-", "."});
        QCOMPARE(outcome(resolvePixel(plank, {{4, 0, 8, 8}, {0, 30}})), "4, 8: down");
        QCOMPARE(outcome(resolvePixel(plank, {{4, 9, 8, 8}, {0, 20}})), "4, 29: none");
        QCOMPARE(outcome(resolvePixel(plank, {{4, 34, 8, 8}, {0, -30}})), "4, 4: none");
        QCOMPARE(outcome(resolvePixel(plank, {{4, 0, 8, 8}, {0, 30}, {.dropThrough = true}})), "4, 30: none");
        QCOMPARE(outcome(resolvePixel(sketch({".", "v", "."}), {{4, 0, 8, 8}, {0, 34}})), "4, 34: none");
        QCOMPARE(outcome(resolvePixel(sketch({".", "v", "."}), {{4, 34, 8, 8}, {0, -34}})), "4, 32: up");
    }
};

TILESTEP_SUITE(PixelTest);

} // namespace tilestep::test

#include "tst_pixel.moc"
