#include "resolve/random_scene.h"
#include "support/suite.h"

#include <tilestep/sim/broad_phase.h>

namespace tilestep::test {

class BroadPhaseTest : public QObject {
    Q_OBJECT

private slots:
    void equalsAllPairs()
    {
        BroadPhase phase;
        for (int seed = 0; seed < seeds(120); ++seed) {
            Dice dice(seed);
            const double spread = dice.pick({200, 600, 3000});
            const auto place = [&] {
                return dice.oneIn(40) ? dice.between(-1e9, 1e9)
                                      : dice.pick({dice.between(-spread, spread), 8.0 * dice.below(int(spread) / 10)});
            };
            const auto size = [&] {
                return dice.oneIn(30) ? dice.pick({1e-3, 3000.0, 1e9}) : dice.pick({8.0, 8.0, dice.between(0.1, 90)});
            };
            std::vector<Box> boxes(dice.pick({0, 1, 32, 33, 400}));
            for (Box& box : boxes)
                box = {place(), place(), size(), size()};
            const Box area{place(), place(), dice.oneIn(8) ? -100 : size(), size()};

            std::vector<BroadPhase::Pair> pairs;
            std::vector<int> inArea;
            for (int a = 0; a < std::ssize(boxes); ++a) {
                if (overlaps(boxes[a], area))
                    inArea.push_back(a);
                for (int b = a + 1; b < std::ssize(boxes); ++b) {
                    if (overlaps(boxes[a], boxes[b]))
                        pairs.emplace_back(a, b);
                }
            }

            phase.update(boxes);
            std::vector<BroadPhase::Pair> found = phase.pairs();
            std::ranges::sort(found);
            std::vector<int> collected;
            phase.collect(area, collected);
            std::ranges::sort(collected);
            QCOMPARE(found, pairs);
            QCOMPARE(collected, inArea);
        }
    }
};

TILESTEP_SUITE(BroadPhaseTest);

} // namespace tilestep::test

#include "tst_broad_phase.moc"
