#include "document/edits/rule_learning.h"
#include "ruled_level.h"
#include "support/suite.h"

namespace tilestep::test {

class RuleLearningTest : public QObject {
    Q_OBJECT

    /// `art` has the letters of lettersOf(), and need not reach as far as the map.
    static Level byHand(const std::vector<std::string>& rows, const std::vector<std::string>& art)
    {
        Level level = ruledLevel(rows, "");
        ArtLayer& layer = level.layers.edit()[0];
        layer.rules.reset();
        for (const Cell cell : CellRange{{}, {static_cast<int>(art[0].size()) - 1, static_cast<int>(art.size()) - 1}})
            layer.cells.set(cell, art[cell.row][cell.col] == '.' ? 0 : art[cell.row][cell.col] - 'a' + 1);
        return level;
    }

    static Level learned(const Level& before, Cell last)
    {
        Level level = before;
        std::ignore = orThrow(learnTileRules(level, CellSet(level.map.range(), {{}, last}), 1));
        followTileRules(before, level);
        return level;
    }

    static std::vector<Cell> uncovered(const Level& level) { return uncoveredCells(level, 0, level.map.range()); }

private slots:
    void anIslandDressesTheRestUpToTheMapsEdge()
    {
        const Level level = learned(byHand({"...........", ".###..#####", ".###..#####", ".###..#####", "......#####"},
                                           {".....", ".abc.", ".def.", ".ghi."}),
                                    {4, 4});
        QCOMPARE(lettersOf(level), "...........|.abc..abbbb|.def..deeee|.ghi..deeee|......deeee");
        QVERIFY(uncovered(level).empty());
    }

    void learnsSlopesTheGroundUnderThemLaddersAndWhatGrowsOnTop()
    {
        const Level level = learned(
            byHand({"...............", "../##H.../###H.", ".####H..#####H.", ".####H..#####H.", "........#####.."},
                   {"...ww..", "..sbcl.", ".auefm.", ".ghhin."}),
            {6, 4});
        QCOMPARE(lettersOf(level), "...ww.....www..|..sbcl...sbbcl.|.auefm..aueefm.|.ghhin..geeefn.|........geeef..");
        // The example has no plain left wall.
        QVERIFY(uncovered(level) == std::vector<Cell>({{8, 3}, {8, 4}}));
    }

    void picksAmongVariantsAsOftenAsTheExampleDid()
    {
        const Level level =
            learned(byHand({".........", ".#######.", "........."}, {".........", ".abbbbdc."}), {8, 2});
        const std::vector<TileRule>& rules = (*level.layers->front().rules)->groups[0].rules;
        const auto middle = std::ranges::max(rules, {}, [](const TileRule& rule) { return rule.tiles.size(); });
        QVERIFY(middle.tiles == std::vector<TileBlock>({{{1}}, {{1}}, {{1}}, {{1}}, {{3}}}));
    }

    void guessesAndMarksWhatTheExampleLacksUntilItIsTaught()
    {
        Level level = learned(byHand({"..........", ".###..#.#.", ".###......", ".###....H.", ".........."},
                                     {".....", ".abc.", ".def.", ".ghi."}),
                              {4, 4});
        QVERIFY(uncovered(level) == std::vector<Cell>({{6, 1}, {8, 1}, {8, 3}}));
        QVERIFY(QString("abc").contains(lettersOf(level).section('|', 1, 1)[6]));

        teachTileRule(level, 0, {6, 1}, 26, false);
        teachTileRule(level, 0, {2, 2}, 25, false);
        retileLevel(level);
        QCOMPARE(lettersOf(level), "..........|.abc..z.z.|.dyf......|.ghi......|..........");
        QVERIFY(uncovered(level) == std::vector<Cell>({{8, 3}}));
    }

    void leavesOtherHandPaintedTilesAndGivesBareArtItsCollision()
    {
        const Level level = learned(byHand({"......", "......", "......"}, {"......", ".ab..x"}), {3, 2});
        QCOMPARE(level.layers->front().name, "ground rules");
        QCOMPARE(lettersOf(level, 0), "......|.ab...|......");
        QCOMPARE(lettersOf(level, 1), "......|.ab..x|......");
        QCOMPARE(level.map.grid().filledCount(), 2);
    }

    void saysWhyThereIsNothingToLearn()
    {
        Level level = byHand({std::string(70, '#')}, {"a"});
        const auto refusal = [&](const CellRange& cells) {
            return QString::fromStdString(learnTileRules(level, CellSet(level.map.range(), cells), 1).error().cause);
        };
        QVERIFY(refusal({}).contains("select it"));
        QVERIFY(refusal({{1, 0}, {5, 0}}).contains("no tiles"));
        QVERIFY(refusal(level.map.range()).contains("at most 64"));
    }
};

TILESTEP_SUITE(RuleLearningTest);

} // namespace tilestep::test

#include "tst_rule_learning.moc"
