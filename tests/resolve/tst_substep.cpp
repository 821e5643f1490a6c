#include "outcome.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/resolve/substep.h>

namespace tilestep::test {

class SubstepTest : public QObject {
    Q_OBJECT

private slots:
    void stopsFlushAgainstWall()
    {
        QCOMPARE(outcome(resolveSubstep(sketch({"...#"}), {{2, 2, 12, 12}, {40, 0}})), "36, 2: right");
        QCOMPARE(outcome(resolveSubstep(sketch({"#..."}), {{50, 2, 12, 12}, {-40, 0}})), "16, 2: left");
    }

    void touchingIsNotContact()
    {
        QCOMPARE(outcome(resolveSubstep(sketch({".#"}), {{0, 0, 12, 16}, {4, 0}})), "4, 0: none");
    }

    void triesABlockedAxisAgain()
    {
        QCOMPARE(outcome(resolveSubstep(sketch({".#.", "...", "..."}), {{0, 0, 16, 16}, {16, 32}})), "8, 32: right");
    }

    void knowsOnlySolidIds()
    {
        QCOMPARE(outcome(resolveSubstep(sketch({"._."}), {{0, 0, 16, 16}, {32, 0}})), "32, 0: none");
    }

    void isShortenedAgainstObstacles()
    {
        const std::array obstacles{Box{30, 0, 4, 4}, Box{21, 0, 4, 4}};
        QCOMPARE(
            outcome(resolveSubstep(sketch({"...."}), {.box = {0, 0, 8, 8}, .delta = {40, 0}, .obstacles = obstacles})),
            "13, 0: right");
    }

    void tunnelsPastTheCap()
    {
        const TileMap map = sketch({".#" + std::string(600, '.')});
        QCOMPARE(outcome(resolveSubstep(map, {{0, 0, 8, 8}, {256 * 16, 0}})), "8, 0: right");
        Trace trace;
        QCOMPARE(outcome(resolveSubstep(map, {{0, 0, 8, 8}, {256 * 32, 0}}, trace)), "8192, 0: none");
        QCOMPARE(trace.front().kind, Stage::Kind::Cap);
        QVERIFY(hasVerdict(trace, Verdict::LeaptOver));
    }

    void staysInsideAWall()
    {
        Trace trace;
        QCOMPARE(outcome(resolveSubstep(sketch({".#."}), {{18, 2, 8, 8}, {1, 0}}, trace)), "18, 2: right");
        QVERIFY(hasVerdict(trace, Verdict::BlockedBehind));
    }

    void walkingScalesOnlyLongDirections()
    {
        QCOMPARE(walkingVelocity({3, 4}, 100), (Vec2{60, 80}));
        QCOMPARE(walkingVelocity({0.5, 0}, 100), (Vec2{50, 0}));
    }
};

TILESTEP_SUITE(SubstepTest);

} // namespace tilestep::test

#include "tst_substep.moc"
