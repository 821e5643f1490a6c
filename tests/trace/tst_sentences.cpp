#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/resolve/probe.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/trace/sentences.h>

namespace tilestep::test {

class SentencesTest : public QObject {
    Q_OBJECT

    template <typename Resolve>
    static QStringList told(Resolve resolve, const TileMap& map, const Move& move)
    {
        Trace trace;
        std::ignore = resolve(map, move, trace);
        QStringList lines;
        for (const Stage& stage : trace)
            lines << QString::fromStdString(Narrator(map, {"crate"}).tell(stage));
        return lines;
    }

private slots:
    void namesSubstepEdgeAndTile()
    {
        TileMap map = sketch({"..#"});
        map.setTile(1, {.name = "wall"});
        QCOMPARE(told(resolveSmooth, map, {{9.5, 0, 8, 8}, {40, 0}}).mid(0, 2),
                 (QStringList{"Substep 1 of 3, X: wanted +13.33, moved +13.33.",
                              "Substep 2 of 3, X: wanted +13.33, moved +1.17. The right edge met tile 1 (wall) at "
                              "column 2, row 0."}));
    }

    void aLiftOverTwoSlopesIsToldWhole()
    {
        const QString line = told(resolveSmooth, sketch({"....", ".ab#"}), {{23, 20.5, 8, 4}, {1.5, 0}}).front();
        QVERIFY2(line.endsWith("lifted the box by 0.75."), qPrintable(line));
    }

    void namesObstaclesAndTheMapsEdge()
    {
        const std::array crates{Box{10, 0, 4, 4}};
        QCOMPARE(told(resolveSmooth, sketch({"."}), {.box = {0, 1, 8, 8}, .delta = {4, -4}, .obstacles = crates}),
                 (QStringList{"Substep 1 of 1, X: wanted +4, moved +2. The right edge met the solid entity crate.",
                              "Substep 1 of 1, Y: wanted -4, moved -1. The top edge met the map's top edge."}));
    }

    void saysWhyAOneWayLetTheBoxThrough()
    {
        QCOMPARE(told(resolveSmooth, sketch({".", "-"}), {{0, 8.5, 8, 8}, {0, 2}}).first(),
                 "Substep 1 of 1, Y: wanted +2, moved +2. Tile 45 at column 0, row 1 is one-way, and let the box "
                 "through because the bottom edge began 0.5 below its top.");
    }

    void saysWhyAProbeSkippedACorner()
    {
        QCOMPARE(told(resolveProbe, sketch({"..", ".#"}), {{0, 0, 16, 16}, {4, 4}}).last(),
                 "The resolver missed something solid. Tile 1 at column 1, row 1 reaches only into a corner, within "
                 "the tolerance of 6, where nothing is sampled.");
    }

    void tellsOfAPushOut()
    {
        QCOMPARE(
            told(resolveSmooth, sketch({".#"}), {{10, 4, 8, 8}, {}}).first(),
            "The box began inside solid area and was pushed left by 2. The box overlapped tile 1 at column 1, row 0.");
    }
};

TILESTEP_SUITE(SentencesTest);

} // namespace tilestep::test

#include "tst_sentences.moc"
