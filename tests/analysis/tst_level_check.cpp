#include "support/suite.h"

#include <tilestep/analysis/level_check.h>

#include <random>

namespace tilestep::test {

class LevelCheckTest : public QObject {
    Q_OBJECT

    static Level tallHeroInAField(int side)
    {
        Level level{.map = TileMap(Grid(side, side), 16, 16, {1}, {{2, {.shape = Shape::slope(0, 0.9)}}})};
        level.entities = std::vector<Entity>{{.name = "hero", .box = {0, 0, 20, 40}, .controller = "platformer"}};
        return level;
    }

    static QStringList messagesOf(const std::vector<Problem>& problems)
    {
        QStringList messages;
        for (const Problem& problem : problems)
            messages << QString::fromStdString(problem.message);
        return messages;
    }

private slots:
    void findsTheOneSpawnInASolidAmongMany()
    {
        Level level{.map = TileMap(Grid(100, 100), 16, 16, {1})};
        for (const Cell cell : level.map.range()) {
            const bool moves = cell.col % 2 == 1;
            level.entities.edit().push_back({.name = moves ? "walker" : "crate",
                                             .box = level.map.boundsOf(cell).grown(-4),
                                             .controller = moves ? "patrol" : "static",
                                             .solid = !moves});
        }
        level.entities.edit().push_back({.name = "stuck", .box = {806, 806, 4, 4}, .controller = "patrol"});
        QCOMPARE(messagesOf(checkLevel(*Simulation::create(level))),
                 QStringList("stuck starts overlapping solid area."));
    }

    void checkingAfterEachEditEqualsCheckingAfresh()
    {
        Level level = tallHeroInAField(80);
        LevelCheck check;
        std::mt19937 random(3);
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        std::set<std::string> kinds;
        for (int edit = 0; edit < 60; ++edit) {
            // Around the corner at which four chunks meet.
            level.map.set({61 + below(6), 61 + below(6)}, std::array{0, 1, 1, 2, 2, 7}[below(6)]);
            if (edit % 25 == 24)
                level.entities.edit()[0].box.h -= 16;
            const Simulation simulation = *Simulation::create(level);
            const std::vector<Problem> problems = *check.run(simulation);
            QCOMPARE(messagesOf(problems), messagesOf(checkLevel(simulation)));
            for (const Problem& problem : problems)
                kinds.insert(problem.kind);
        }
        QCOMPARE(kinds, (std::set<std::string>{"narrow_gap", "slope_mismatch", "undefined_id"}));
    }

    void looksAgainOnlyNearAnEditAndCanBeStopped()
    {
        Level level = tallHeroInAField(320);
        LevelCheck check;
        const auto chunksLookedAt = [&](int most) {
            int count = 0;
            return check.run(*Simulation::create(level), [&](double) { return ++count <= most; }) ? count : -1;
        };
        QCOMPARE(chunksLookedAt(3), -1);
        QCOMPARE(chunksLookedAt(100), 25);
        level.map.set({10, 10}, 1);
        QCOMPARE(chunksLookedAt(100), 4);
    }
};

TILESTEP_SUITE(LevelCheckTest);

} // namespace tilestep::test

#include "tst_level_check.moc"
