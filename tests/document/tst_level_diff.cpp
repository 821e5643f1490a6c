#include "document/edits/layer_painter.h"
#include "document/level_diff.h"
#include "support/suite.h"

#include <random>

namespace tilestep::test {

class LevelDiffTest : public QObject {
    Q_OBJECT

    static Level crowd(int count)
    {
        Level level{.map = TileMap(Grid(200, 200), 16, 16)};
        for (int index = 0; index < count; ++index)
            level.entities.edit().push_back({.name = std::to_string(index), .box = {0, 0, 1, 1}});
        return level;
    }

private slots:
    void anEditOfOneEntityCopiesNoOther()
    {
        const Level before = crowd(50);
        Level after = before;
        after.entities.edit(7).deadly = true;
        QCOMPARE(&after.entities[8], &before.entities[8]);
        QVERIFY(!before.entities[7].deadly && (*after.entities)[7].deadly);

        const LevelDiff diff{before, after};
        QCOMPARE(diff.entities, std::vector{7});
        QVERIFY(diff.affectsPlay() && diff.keepsEntityNames() && diff.chunks(kCollisionLayer).empty());
    }

    void saysWhichCellsAndWhetherPlayIsAffected()
    {
        const Level before = crowd(1);
        Level painted = before;
        painted.map.set({70, 3}, 1);
        const LevelDiff stroke{before, painted};
        QCOMPARE(stroke.chunks(kCollisionLayer), (std::vector<CellRange>{{{64, 0}, {127, 63}}}));
        QVERIFY(stroke.affectsPlay() && stroke.looksAlikeButForCells() && !stroke.changesEntities());

        Level tinted = before;
        tinted.background = "#102030";
        QVERIFY(!(LevelDiff{before, tinted}.affectsPlay() || LevelDiff{before, tinted}.looksAlikeButForCells()));
    }

    void everyVersionStaysAsAPlainVectorWouldHaveIt()
    {
        std::mt19937 random(1);
        Level level = crowd(400);
        std::vector<std::pair<Level, std::vector<Entity>>> versions{{level, *level.entities}};
        for (int version = 1; version < 60; ++version) {
            const auto& [base, plainBase] = versions[random() % 4 == 0 ? random() % version : version - 1];
            level = base;
            std::vector<Entity> plain = plainBase;
            for (auto edits = random() % 80; edits > 0; --edits) {
                const auto index = static_cast<int>(random() % plain.size());
                plain[index].graze =
                    (random() % 500 == 0 ? level.entities.edit()[index] : level.entities.edit(index)).graze = version;
            }
            std::vector<int> changed;
            for (int index = 0; index < std::ssize(plain); ++index) {
                if (plain[index] != plainBase[index])
                    changed.push_back(index);
            }
            QCOMPARE(level.entities.differences(base.entities), changed);
            versions.emplace_back(level, plain);
        }
        for (const auto& [kept, plain] : versions)
            QVERIFY(*kept.entities == plain);
    }
};

TILESTEP_SUITE(LevelDiffTest);

} // namespace tilestep::test

#include "tst_level_diff.moc"
