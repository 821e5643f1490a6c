#include "document/document.h"
#include "document/edits/layer_edits.h"
#include "document/edits/ramp.h"
#include "document/edits/reshape.h"
#include "document/edits/tile_rule_edits.h"
#include "formats/tiling/rule_chance.h"
#include "ruled_level.h"
#include "support/suite.h"

#include <random>

namespace tilestep::test {

class TileRulesTest : public QObject {
    Q_OBJECT

    static constexpr const char* kSurfaceAndInside =
        "{'pattern': ['? !solid ?', '? solid ?', '? ? ?'], 'outside': 0, 'tiles': [0]},"
        "{'pattern': ['solid'], 'tiles': [1]}";

private slots:
    void paintsWhereThePatternMatches_data()
    {
        QTest::addColumn<QString>("map");
        QTest::addColumn<QString>("rules");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, const char* map, const char* rules, const char* expected) {
            QTest::newRow(name) << map << rules << expected;
        };
        add("the first rule wins", "./#|###", kSurfaceAndInside, ".aa|abb");
        add("anything but empty", "#H.-", "{'pattern': ['!0'], 'tiles': [2]}", "cc.c");
        add("a set", "#H.-", "{'pattern': ['thin'], 'tiles': [2]}", ".c.c");
        add("not in a set", "#H.-", "{'pattern': ['!thin'], 'tiles': [2]}", "c.c.");
        add("nothing matches outside", "##", "{'pattern': ['? ? ?', '!7 1 ?', '? ? ?'], 'tiles': [0]}", ".a");
        add("an id outside", "##", "{'pattern': ['? ? ?', '5 1 ?', '? ? ?'], 'outside': 5, 'tiles': [0]}", "a.");
        add("mirrored", ".###.", "{'pattern': ['? ? ?', '0 1 ?', '? ? ?'], 'flip_x': true, 'tiles': [3]}", ".d.D.");
        add("upside down", ".|#|#|.", "{'pattern': ['? 0 ?', '? 1 ?', '? ? ?'], 'flip_y': true, 'tiles': [3]}",
            ".|d|D|.");
        add("modulo", "#####", "{'pattern': ['1'], 'modulo': [3, 1], 'phase': [1, 0], 'tiles': [0]}", ".a..a");
        add("checker", "####|####", "{'pattern': ['1'], 'modulo': [2, 1], 'checker': 'rows', 'tiles': [0]}",
            "a.a.|.a.a");
        add("a block", "...|..#", "{'pattern': ['1'], 'pivot': [1, 1], 'tiles': [[[0, null], [13, 14]]]}", ".a.|.no");
        add("a mirrored block", "..#H",
            "{'pattern': ['? ? ?', '72 1 ?', '? ? ?'], 'flip_x': true, 'tiles': [[[0, 1]]]}", ".BA.");
        add("an offset", ".|#", "{'pattern': ['1'], 'offset': [0, -16], 'tiles': [4]}", "e|.");
        add("a blank stops too", "#", "{'pattern': ['1'], 'tiles': [null]}, {'pattern': ['1'], 'tiles': [0]}", ".");
        add("switched off", "#", "{'pattern': ['1'], 'enabled': false, 'tiles': [1]}, {'pattern': ['1'], 'tiles': [0]}",
            "a");
        add("broken", "#", "{'pattern': ['1'], 'tiles': [26]}, {'pattern': ['1'], 'tiles': [0]}", "a");
    }
    void paintsWhereThePatternMatches()
    {
        QFETCH(const QString, map);
        QFETCH(const QString, rules);
        std::vector<std::string> rows;
        for (const QString& row : map.split('|'))
            rows.push_back(row.toStdString());
        QTEST(lettersOf(ruledLevel(rows, rules.toStdString(), "'sets': {'thin': [72, 45]},")), "expected");
    }

    void stacksEarlierRulesOnTopAndMakesDecalsOfWhatFitsNoCell()
    {
        const Level level = ruledLevel({"#H"}, "{'pattern': ['1'], 'stop': false, 'offset': [3, 0], 'tiles': [5]},"
                                               "{'pattern': ['1'], 'stop': false, 'tiles': [2]},"
                                               "{'pattern': ['72'], 'stop': false, 'stop_on': [3], 'tiles': [3]},"
                                               "{'pattern': ['!0'], 'tiles': [0]}");
        QCOMPARE(lettersOf(level, 0), "ad");
        QCOMPARE(lettersOf(level, 1), "c.");
        QCOMPARE((*level.layers)[1].name, "ground (2)");
        QVERIFY(*level.layers->back().decals == std::vector<Decal>({{.box = {3, 0, 16, 16}, .tile = 6}}));
    }

    void aTileStaysOverTheDecalOfALaterRule()
    {
        const Level level = ruledLevel({"H#"}, "{'pattern': ['72'], 'tiles': [0]},"
                                               "{'pattern': ['1'], 'offset': [-8, 0], 'tiles': [1]}");
        QVERIFY(*level.layers->back().decals
                == std::vector<Decal>({{.box = {8, 0, 16, 16}, .tile = 2}, {.box = {0, 0, 16, 16}, .tile = 1}}));
    }

    void chanceAndNoiseNeverChange()
    {
        const std::vector<std::string> rows(2, std::string(24, '#'));
        QCOMPARE(lettersOf(ruledLevel(rows, "{'pattern': ['1'], 'chance': 0.6, 'seed': 31, 'tiles': [0, 1, 2]}")),
                 ".cac.ca.acbca..aba.abbb.|c.aa.a...a.c...a..a..ba.");
        QCOMPARE(
            lettersOf(ruledLevel(rows, "{'pattern': ['1'], 'noise': {'seed': 7654321}, 'tiles': [0]}", "'seed': 9,")),
            "a..aaa....aaaaaa...aa...|...aa..aa.aaaaaa...aa...");
        int lucky = 0;
        for (const Cell cell : CellRange{{}, {99, 99}})
            lucky += randomAt(5, cell, 100) < 30 ? 1 : 0;
        QVERIFY(lucky > 2800 && lucky < 3200);
    }

    void anEditPaintsWhatPaintingAnewWould()
    {
        const std::vector<std::string> rows(9, std::string(70, '.'));
        for (const char* step : {"", "'step': 2,"}) {
            Document document(ruledLevel(
                rows,
                "{'pattern': ['? 0 ?', '? 1 ?', '? ? ?'], 'stop': false, 'jitter_min': [-20, -3], 'jitter_max': [9, 0],"
                " 'chance': 0.5, 'tiles': [7, 8]},"
                "{'pattern': ['? ? ? ? ?', '? ? ? ? ?', '0 ? 1 ? 1', '? ? ? ? ?', '? ? ? ? ?'], 'flip_x': true,"
                " 'stop': false, 'pivot': [0.5, 1], 'tiles': [[[0, 1, 2], [13, 14, 15]]]},"
                    + std::string(kSurfaceAndInside),
                step));
            const Level opened = document.level();
            std::mt19937 random(1);
            const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
            for (int edit = 0; edit < 40; ++edit) {
                document.edit("paint", [&](Level& level) {
                    level.map.set({59 + below(11), below(9)}, std::min(below(4), 1));
                });
                Level anew = document.level();
                retileLevel(anew);
                QVERIFY2(anew == document.level(), qPrintable(QString::number(edit)));
            }
            QVERIFY(!document.level().layers->back().decals->empty());
            document.undoStack().setIndex(0);
            QVERIFY(document.level() == opened);
        }
    }

    void anEditTouchesOnlyTheChunksAroundIt()
    {
        Document document(ruledLevel(std::vector(130, std::string(130, '#')), kSurfaceAndInside));
        const Level before = document.level();
        document.edit("dig", [](Level& level) { level.map.set({100, 100}, 0); });
        QCOMPARE(LevelDiff({before, document.level()}).chunks(0).size(), 1U);
        QVERIFY(LevelDiff({before, document.level()}).looksAlikeButForCells());
    }

    void followsRampsResizesAndTheMeaningOfIds()
    {
        Document document(ruledLevel({"...", "###"}, kSurfaceAndInside));
        document.edit("ramp", [](Level& level) {
            LayerPainter painter(level, kCollisionLayer);
            paintRamp(painter, {0, 0}, {1, 0}, false);
        });
        QCOMPARE(lettersOf(document.level()), "aa.|bba");
        document.edit("crop", [](Level& level) { reframe(level, {{1, 1}, {3, 1}}); });
        QCOMPARE(lettersOf(document.level()), "aa.");
        document.edit("soften", [](Level& level) { level.map.setSolid(1, false); });
        QCOMPARE(lettersOf(document.level()), "...");
        QCOMPARE(document.undoStack().count(), 3);
    }

    void yieldsToALayerPaintedByHand()
    {
        Level start = ruledLevel({"###"}, kSurfaceAndInside, "'yields_to': 'hand',");
        addLayer(start, 0, "hand", false);
        Document document(start);
        document.edit("rename", [](Level& level) { renameLayer(level, 1, "touches"); });
        document.edit("paint", [](Level& level) { LayerPainter(level, 1).put({1, 0}, 9); });
        QCOMPARE(lettersOf(document.level()), "a.a");
    }

    void keepsRulesWhoseSheetOrTileIsGone()
    {
        Document document(ruledLevel({"#H"}, "{'pattern': ['1'], 'tiles': [14]}, {'pattern': ['72'], 'tiles': [12]}"));
        const auto rule = [&](int index) { return (*document.level().layers->front().rules)->groups[0].rules[index]; };
        Tileset sheet = document.level().tilesets->front();
        sheet.columns = 4;
        sheet.tileCount = 8;
        document.edit("recut", [&](Level& level) { recutTileset(level, 0, sheet); });
        QCOMPARE(lettersOf(document.level()), "f.");
        QCOMPARE(faultOf(document.level(), rule(1)).value_or(""), "The sheet \"art\" has no tile 12.");

        document.edit("remove", [](Level& level) { removeTileset(level, 0); });
        QCOMPARE(faultOf(document.level(), rule(0)).value_or(""), "There is no sheet named \"art\".");
        document.edit("add", [&](Level& level) { addTileset(level, sheet); });
        QCOMPARE(lettersOf(document.level()), "f.");
    }

    void aLayerMovesAndGoesWithItsOverflow()
    {
        Level level = ruledLevel({"#"}, "{'pattern': ['1'], 'stop': false, 'tiles': [0]}");
        const auto names = [&] {
            QStringList all;
            for (const ArtLayer& layer : *level.layers)
                all << QString::fromStdString(layer.name);
            return all.join(", ");
        };
        QCOMPARE(addLayer(level, 0, "hand", false), 2);
        QCOMPARE(moveLayer(level, 2, -1), 0);
        QCOMPARE(names(), "hand, ground, ground (2)");
        QCOMPARE(moveLayer(level, 2, -1), 1);
        QCOMPARE(names(), "ground, ground (2), hand");
        QCOMPARE(moveAmongGroups(level, {0, 0}, "", 1), 2);
        QCOMPARE(names(), "hand, ground, ground (2)");
        removeLayer(level, 1);
        QCOMPARE(names(), "hand");
    }

    void roomsWithTheSameRulesShareAChangeToThem()
    {
        const Level level = ruledLevel({"#"}, "{'pattern': ['1'], 'tiles': [0]}");
        Project project;
        project.rooms = {Room{.name = "one", .level = level}, Room{.name = "two", .level = level},
                         Room{.name = "other", .level = ruledLevel({"#"}, "{'pattern': ['1'], 'tiles': [1]}")}};
        Document document(project, {}, {}, Rules::builtIn());
        document.edit("change",
                      [](Level& edited) { changeTileRules(edited, [](TileRule& rule) { rule.tiles = {{{5}}}; }); });
        QCOMPARE(lettersOf((*document.project())[1].level), "f");
        QCOMPARE(lettersOf((*document.project())[2].level), "b");
        document.editProject("grow", [](Project& all) { all.rooms[2].edit().level.map.set({}, 0); });
        QCOMPARE(lettersOf((*document.project())[2].level), ".");
    }

    void readsSetsOfIdsAsTheyAreTyped()
    {
        const TileRules rules = rulesOfText("{'pattern': ['wet'], 'tiles': []}", "'sets': {'wet': [4]},");
        QCOMPARE(textOfIdSets(*withIdSets(rules, "wet:5,4 ; walls: 1 3;")), "walls: 1 3; wet: 4 5");
        QCOMPARE(withIdSets(rules, "dry: 1").error().cause, "A rule in \"all\" still asks for the set wet");
        QCOMPARE(withIdSets(rules, "wet: four").error().cause, "\"four\" in the set wet is not an id");
        QVERIFY(!withIdSets(rules, "wet: 4; solid: 1"));
    }
};

TILESTEP_SUITE(TileRulesTest);

} // namespace tilestep::test

#include "tst_tile_rules.moc"
