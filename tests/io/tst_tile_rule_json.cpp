#include "quotes.h"
#include "support/suite.h"

#include <tilestep/io/level_json.h>

namespace tilestep::test {

class TileRuleJsonTest : public QObject {
    Q_OBJECT

    static Result<LoadedLevel> withRule(const std::string& rule, const std::string& levelKeys = {})
    {
        return levelFromJson(quotes("{" + levelKeys
                                    + "'grid': [[1]], 'layers': [{'cells': [[0]], 'tile_rules': {'seed': 4, 'step': 2,"
                                      "'yields_to': 'hand', 'ignore': [9], 'sets': {'wet': [3, 2]}, 'groups': ["
                                      "{'name': 'g', 'enabled': false, 'guesses': true, 'own': 1, 'rules': ["
                                    + rule + "]}]}}, {'cells': [[0]], 'rule_overflow': true}]}"));
    }

private slots:
    void keepsEveryKey()
    {
        const auto loaded = withRule(
            "{'pattern': ['? !0 -3', 'solid  !solid 12', ' wet !wet ?'], 'outside': 0, 'flip_x': true, 'flip_y': true,"
            "'chance': 0.25, 'modulo': [2, 3], 'phase': [1, 2], 'checker': 'columns', 'seed': 77, 'sheet': 'gone',"
            "'noise': {'seed': 5, 'scale': 0.5, 'octaves': 3}, 'tiles': [0, null, 2147483649, [[1, null], [2]]],"
            "'pivot': [0.5, 1], 'offset': [2, -4], 'jitter_min': [-1, -2], 'jitter_max': [3, 4], 'opacity': 0.5,"
            "'enabled': false, 'stop': false, 'stop_on': [2], 'remark': 'mine'}");
        QVERIFY(loaded && loaded->warnings.empty());
        const TileRule& rule = (*loaded->level.layers->front().rules)->groups[0].rules[0];
        QVERIFY(rule.pattern[2] == (CellTest{CellTest::Kind::Id, false, -3}));
        QVERIFY(rule.pattern[7] == (CellTest{CellTest::Kind::Set, true, 0, "wet"}));
        QVERIFY(rule.tiles == std::vector<TileBlock>({{{0}}, {}, {{INT32_MIN + 1}}, {{1, std::nullopt}, {2}}}));
        QVERIFY(rule.jitter == (CellRange{{-1, -2}, {3, 4}}));

        const std::string text = levelToJson(loaded->level);
        QVERIFY(text.find("\"format_version\": 2") != std::string::npos);
        QVERIFY(levelFromJson(text)->level == loaded->level);
    }

    void namesThePlaceOfAMistake_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("words");
        QTest::newRow("even") << "'pattern': ['1 1', '1 1']"
                              << "pattern: expected 1, 3, 5, 7 or 9 rows";
        QTest::newRow("short") << "'pattern': ['1 1 1', '1 1', '1 1 1']"
                               << "pattern[1]: a pattern is square";
        QTest::newRow("no such set") << "'pattern': ['dry']"
                                     << "pattern[0]: expected ?, an id, solid";
        QTest::newRow("modulo") << "'pattern': ['1'], 'modulo': [0, 1]"
                                << "modulo[0]: ";
        QTest::newRow("pivot") << "'pattern': ['1'], 'pivot': [2, 0]"
                               << "pivot: expected two numbers from 0 to 1";
        QTest::newRow("noise") << "'pattern': ['1'], 'noise': {'octaves': 99}"
                               << "noise.octaves: ";
    }
    void namesThePlaceOfAMistake()
    {
        QFETCH(const QString, keys);
        QFETCH(const QString, words);
        const auto loaded = withRule("{'sheet': '', 'tiles': [], " + keys.toStdString() + "}");
        QVERIFY(!loaded);
        const QString message = QString::fromStdString(loaded.error().message());
        QVERIFY2(message.contains("layers[0].tile_rules.groups[0].rules[0]." + words), qPrintable(message));
    }

    void warnsOfAMisspeltKey()
    {
        const auto loaded = withRule("{'pattern': ['1'], 'sheet': '', 'tiles': [], 'chanse': 0.5}");
        QCOMPARE(loaded->warnings.size(), 1U);
        QVERIFY(QString::fromStdString(loaded->warnings[0]).contains("\"chance\""));
    }

    void inVersionOneTheKeysAreTheUsersOwn()
    {
        auto loaded = withRule("", "'format_version': 1,");
        QVERIFY(!loaded->level.layers->front().rules && !loaded->level.layers->back().isOverflow);
        QVERIFY(loaded->warnings.at(0).starts_with("\"tile_rules\" does nothing"));
        QVERIFY(levelFromJson(levelToJson(loaded->level))->level == loaded->level);

        loaded->level.layers.edit()[1].rules = TileRules();
        const Level upgraded = levelFromJson(levelToJson(loaded->level))->level;
        QVERIFY(!upgraded.layers->front().rules && upgraded.layers->back().rules);
        QVERIFY(upgraded.layers->front().unknown.find("properties")->as<Object>()->find("tile_rules"));
    }
};

TILESTEP_SUITE(TileRuleJsonTest);

} // namespace tilestep::test

#include "tst_tile_rule_json.moc"
