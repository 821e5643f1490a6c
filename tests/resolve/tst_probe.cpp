#include "outcome.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/resolve/probe.h>

namespace tilestep::test {

class ProbeTest : public QObject {
    Q_OBJECT

private slots:
    void correctsEachSide()
    {
        const TileMap map = sketch({"####", "#..#", "#..#", "####"});
        QCOMPARE(outcome(resolveProbe(map, {{24, 24, 16, 16}, {-10, 0}})), "16, 24: left");
        QCOMPARE(outcome(resolveProbe(map, {{24, 24, 16, 16}, {10, 0}})), "32, 24: right");
        QCOMPARE(outcome(resolveProbe(map, {{24, 24, 16, 16}, {0, -10}})), "24, 16: up");
        QCOMPARE(outcome(resolveProbe(map, {{24, 24, 16, 16}, {0, 10}})), "24, 32: down");
    }

    void samplesFromTheToleranceToItsMirror()
    {
        Trace trace;
        QCOMPARE(outcome(resolveProbe(sketch({"..", ".."}), {{0, 0, 30, 30}, {}}, trace)), "0, 0: none");
        const auto top = std::ranges::find(trace, Stage::Kind::Sample, &Stage::kind);
        std::vector<Vec2> samples;
        for (const Test& test : top->tests)
            samples.push_back(*test.point);
        QCOMPARE(samples, (std::vector<Vec2>{{6, 0}, {16, 0}, {23, 0}}));
    }

    void outsideCanBeEmpty()
    {
        QCOMPARE(outcome(resolveProbe(sketch({".."}), {{0, 0, 16, 16}, {-3, 0}})), "0, 0: left");
        QCOMPARE(outcome(resolveProbe(sketch({".."}), {{0, 0, 16, 16}, {-3, 0}, {.outsideSolid = false}})),
                 "-3, 0: none");
    }

    void missesACornerWithinTheTolerance()
    {
        Trace trace;
        QCOMPARE(outcome(resolveProbe(sketch({"..", ".#"}), {{0, 0, 16, 16}, {4, 4}}, trace)), "4, 4: none");
        QVERIFY(hasVerdict(trace, Verdict::WithinTolerance));
    }

    void missesATileBetweenSamples()
    {
        Trace trace;
        const Move move{{0, 0, 48, 16}, {0, 4}, {.approximation = 40}};
        QCOMPARE(outcome(resolveProbe(sketch({"...", ".#."}), move, trace)), "0, 4: none");
        QVERIFY(hasVerdict(trace, Verdict::BetweenSamples));
    }

    void deepLandingThrowsTheBoxSideways()
    {
        QCOMPARE(outcome(resolveProbe(sketch({"...", "##."}), {{20, 0, 16, 16}, {0, 10}})), "32, 0: left, down");
    }

    void tunnels()
    {
        Trace trace;
        QCOMPARE(outcome(resolveProbe(sketch({".#."}), {{0, 0, 16, 16}, {32, 0}}, trace)), "32, 0: none");
        QVERIFY(hasVerdict(trace, Verdict::LeaptOver));
    }
};

TILESTEP_SUITE(ProbeTest);

} // namespace tilestep::test

#include "tst_probe.moc"
