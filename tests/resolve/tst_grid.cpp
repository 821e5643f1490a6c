#include "outcome.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/resolve/grid.h>

namespace tilestep::test {

class GridTest : public QObject {
    Q_OBJECT

    static QString end(const std::vector<std::string>& rows, const Move& move)
    {
        return outcome(resolveGrid(sketch(rows), move));
    }

private slots:
    void roundsToWholeCells()
    {
        QCOMPARE(end({"...."}, {{0, 0, 16, 16}, {7, 0}}), "0, 0: none");
        QCOMPARE(end({"...."}, {{0, 0, 16, 16}, {25, 0}}), "32, 0: none");
        QCOMPARE(end({"...."}, {{48, 0, 16, 16}, {-25, 0}}), "16, 0: none");
    }

    void goesAllOfXBeforeY() { QCOMPARE(end({"..#", "...", "..."}, {{0, 0, 16, 16}, {32, 32}}), "16, 32: right"); }
    void anyCoveredCellRefuses() { QCOMPARE(end({"....", "...#"}, {{0, 0, 32, 32}, {1e9, 0}}), "16, 0: right"); }
    void slopeIsAFullCell() { QCOMPARE(end({"..a"}, {{0, 0, 4, 4}, {32, 0}}), "16, 0: right"); }

    void obstacleRefuses()
    {
        const std::array others{Box{32, 0, 16, 16}};
        QCOMPARE(end({"...."}, {.box = {0, 0, 16, 16}, .delta = {48, 0}, .obstacles = others}), "16, 0: right");
    }

    void oneWayBlocksOnlyDownwardSteps()
    {
        QCOMPARE(end({".", "-", "."}, {{0, 0, 16, 16}, {0, 32}}), "0, 0: down");
        QCOMPARE(end({".", "-", "."}, {{0, 32, 16, 16}, {0, -32}}), "0, 0: none");
        QCOMPARE(end({".", "H", "H"}, {{0, 0, 16, 16}, {0, 32}}), "0, 0: down");
        QCOMPARE(end({".", "H", "H"}, {{0, 0, 16, 16}, {0, 32}, {.dropThrough = true}}), "0, 32: none");
    }

    void ledgeIsEnteredOneWay()
    {
        QCOMPARE(end({".", "v", "."}, {{0, 0, 16, 16}, {0, 32}}), "0, 32: none");
        QCOMPARE(end({".", "v", "."}, {{0, 32, 16, 16}, {0, -32}}), "0, 32: up");
    }

    void leavesThroughAPitAtAnySpeed()
    {
        TileMap map = sketch({".."});
        map.setPits({Side::Right});
        QCOMPARE(outcome(resolveGrid(map, {{0, 0, 16, 16}, {1e9, 0}})), "1000000000, 0: none");
    }
};

TILESTEP_SUITE(GridTest);

} // namespace tilestep::test

#include "tst_grid.moc"
