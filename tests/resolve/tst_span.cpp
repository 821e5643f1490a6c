#include "outcome.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/resolve/span.h>

namespace tilestep::test {

class SpanTest : public QObject {
    Q_OBJECT

private slots:
    void resolvesEachAxisOnItsOwn()
    {
        const TileMap map = sketch({"#.#", "###"});
        const Box box{20, 4, 8, 8};
        QCOMPARE(resolveSpanX(map, box, 27).position, 24.0);
        QCOMPARE(resolveSpanX(map, box, 27).contact, Side::Right);
        QCOMPARE(resolveSpanX(map, box, 13).position, 16.0);
        QCOMPARE(resolveSpanX(map, box, 13).contact, Side::Left);
        QCOMPARE(resolveSpanY(map, box, 11).position, 8.0);
        QCOMPARE(resolveSpanY(map, box, 11).contact, Side::Down);
        QCOMPARE(resolveSpanY(map, box, 6).contact, std::nullopt);
    }

    void skipsAnAxisThatDoesNotChange()
    {
        QCOMPARE(outcome(resolveSpan(sketch({"#"}), {{4, 4, 8, 8}, {}})), "4, 4: none");
    }

    void staleRectResolvesYFromTheOldX()
    {
        const TileMap map = sketch({"..", ".#"});
        QCOMPARE(outcome(resolveSpan(map, {{8, 8, 8, 8}, {4, 4}})), "12, 8: down");
        QCOMPARE(outcome(resolveSpan(map, {{8, 8, 8, 8}, {4, 4}, {.staleRect = true}})), "12, 12: none");
    }

    void tunnels() { QCOMPARE(outcome(resolveSpan(sketch({".#."}), {{8, 0, 8, 8}, {24, 0}})), "32, 0: none"); }

    void sinksAtFractionalPositions()
    {
        Trace trace;
        QCOMPARE(outcome(resolveSpan(sketch({".#"}), {{8, 0, 8, 8}, {0.75, 0}}, trace)), "8.75, 0: none");
        QVERIFY(hasVerdict(trace, Verdict::SunkInto));
    }

    void isThrownBackATileAtTheEdge()
    {
        QCOMPARE(outcome(resolveSpan(sketch({"..."}), {{40, 0, 8, 8}, {1, 0}})), "24, 0: right");
        QCOMPARE(outcome(resolveSpan(sketch({"..."}), {{0, 0, 8, 8}, {-1, 0}})), "16, 0: left");
    }
};

TILESTEP_SUITE(SpanTest);

} // namespace tilestep::test

#include "tst_span.moc"
