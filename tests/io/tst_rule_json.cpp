#include "quotes.h"
#include "sim/play.h"
#include "support/suite.h"

#include <tilestep/analysis/level_check.h>
#include <tilestep/io/level_json.h>

namespace tilestep::test {

class RuleJsonTest : public QObject {
    Q_OBJECT

    static Result<LoadedLevel> withKeys(const std::string& members, const std::string& version = {})
    {
        return levelFromJson(quotes("{" + version
                                    + "'grid': [[0], [0], [0], [0], [1]], 'solid_tiles': [1], 'entities': [{'name': "
                                      "'a', 'box': [0, 50, 12, 14], "
                                    + members + "}]}"));
    }

    static constexpr const char* kOwnKeys =
        "'controller': 'platformer', 'on_touch': 'beep', 'present': false, 'one_way': 7, 'mirror_mask': [], "
        "'jump_height': 'tall', 'air_control': 0, 'properties': {'present': 1}";

private slots:
    void everyKeyComesBack()
    {
        const auto loaded = withKeys(
            "'present': false, 'one_way': true, 'mirror_mask': true, 'on_touch': [{'need': {'a': 2}, 'spend': {'b': 1},"
            " 'from': 'up', 'give': {'c': 3}, 'set': {'dash': true}, 'launch': [null, -3], 'checkpoint': true,"
            " 'toggle': ['x', 'y'], 'go_to': 'hall/z', 'remove': true, 'after': 4, 'back': 5}, {}]");
        VERIFY_OK(loaded);
        const TouchRule rule{{{"a", 2}}, {{"b", 1}}, Side::Up, {{"c", 3}}, {{"dash", true}}, {.y = -3}, true, "hall/z",
                             {"x", "y"}, true,       4,        5};
        QVERIFY(loaded->level.entities[0].onTouch == (std::vector{rule, {}}) && loaded->warnings.empty());
        QVERIFY(levelFromJson(levelToJson(loaded->level))->level == loaded->level);
    }

    void aFieldThatIsNullHasItsDefault()
    {
        const auto loaded = withKeys("'controller': 'platformer', 'speed': null, 'jump_time': null, 'on_touch': null");
        VERIFY_OK(loaded);
        const Simulation simulation = *Simulation::create(loaded->level);
        State state = simulation.start();
        simulation.step(state, Input::holding({Action::Jump, Action::Right}));
        QCOMPARE(state.entities[0].velocity.x, 90);
    }

    void aSaveWritesVersion1UnlessTheLevelNeeds2()
    {
        const auto isVersion2 = [](const char* members) {
            return levelToJson(withKeys(members)->level).find("\"format_version\": 2") != std::string::npos;
        };
        QVERIFY(!isVersion2("'controller': 'platformer', 'dash': true, 'present': true, 'on_touch': []"));
        QVERIFY(!isVersion2("'jump_height': 3"));
        for (const char* members :
             {"'on_touch': {}", "'present': false", "'one_way': true", "'mirror_mask': true", "'controller': 'crate'",
              "'controller': 'platformer', 'jump_height': 3", "'controller': 'top_down', 'corner_correction': 3"})
            QVERIFY2(isVersion2(members), members);
    }

    void inVersion1TheNewKeysAreTheUsersOwn()
    {
        const auto loaded = withKeys(kOwnKeys, "'format_version': 1, ");
        VERIFY_OK(loaded);
        QVERIFY(loaded->warnings.empty());
        QCOMPARE(*loaded->level.entities[0].fields.find("jump_height"), Value("tall"));
        const auto flight = [](const Level& level) {
            return Play(level).hold({Action::Jump}, 3).hold({Action::Right}, 3).where();
        };
        QCOMPARE(flight(loaded->level), flight(withKeys("'controller': 'platformer'")->level));
        const std::string saved = levelToJson(loaded->level);
        QVERIFY(saved.find("\"format_version\": 1") != std::string::npos
                && levelFromJson(saved)->level == loaded->level);

        QCOMPARE(withKeys("'on_touch': {'remove': true}", "'format_version': 1, ")->warnings.size(), 1U);
    }

    void anUpgradeMovesThemIntoProperties()
    {
        Level level = withKeys(kOwnKeys, "'format_version': 1, ")->level;
        level.entities.edit(0).setField("jump_height", 20);
        const auto upgraded = levelFromJson(levelToJson(level));
        VERIFY_OK(upgraded);
        const Entity& entity = upgraded->level.entities[0];
        QVERIFY(entity.present && entity.onTouch.empty() && entity.idleFields.empty());
        QCOMPARE(entity.fields, (Object{{"jump_height", 20}}));
        QCOMPARE(entity.properties, (Object{{"present", 1},
                                            {"jump_height", "tall"},
                                            {"on_touch", "beep"},
                                            {"present_2", false},
                                            {"one_way", 7},
                                            {"mirror_mask", Array()},
                                            {"air_control", 0}}));
    }

    void aBadRuleIsRefused_data()
    {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* rule, const char* message) { QTest::newRow(rule) << message; };
        row("7", "on_touch: expected a rule or a list of rules");
        row("[{}, 'x']", "on_touch[1]: expected an object");
        row("{'giv': {}}", "on_touch.giv: unknown key");
        row("{'give': ['key']}", "on_touch.give: expected items with their counts");
        row("{'spend': {'key': -1}}", "on_touch.spend.key: expected a number from 1");
        row("{'need': {'key': 1.5}}", "on_touch.need.key: expected a whole number");
        row("{'need': {'': 1}}", "on_touch.need: an item needs a name");
        row("{'from': 'above'}", "on_touch.from: expected one of left, right, up, down");
        row("{'launch': 300}", "on_touch.launch: expected [x, y], where null keeps");
        row("{'launch': [0, 'up']}", "on_touch.launch[1]: expected a number");
        row("{'toggle': [3]}", "on_touch.toggle[0]: expected text");
        row("{'after': -1}", "on_touch.after: expected a number from 0");
        row("[{}, {'set': {'air_jump': 1}}]",
            "on_touch[1].set.air_jump: no player's controller has such a field. Did you mean \"air_jumps\"?");
        row("{'set': {'air_jumps': 'two'}}", "on_touch.set.air_jumps: expected a whole number");
    }

    void aBadRuleIsRefused()
    {
        QFETCH(QString, message);
        const auto loaded = withKeys(concat("'on_touch': ", QTest::currentDataTag()));
        QVERIFY(!loaded);
        QVERIFY2(loaded.error().message().starts_with("entities[0]." + message.toStdString()),
                 loaded.error().message().c_str());
    }

    void checkFindsWhatARuleLacks()
    {
        Level level = sketchLevel(
            {"....."},
            {heroAt({0, 0}, {}, "top_down"), keyAt({1, 0}, "a", "silver"), doorAt({2, 0}, "door", "siver"),
             thingAt("odd", {3, 0}, {.set = {{"dash", true}}, .goTo = "there", .toggle = {"door", "gate"}})});
        const auto messagesOf = [&] {
            QStringList messages;
            for (const Problem& problem : checkLevel(*Simulation::create(level))) {
                messages << concat(problem.kind, ": ", problem.message).c_str();
                if (problem.fix)
                    problem.fix(level);
            }
            return messages;
        };
        QCOMPARE(messagesOf(),
                 (QStringList{
                     "item_never_given: door needs the item \"siver\", but no rule gives it. Did you mean \"silver\"?",
                     "broken_link: odd toggles \"gate\", but no entity has that name.",
                     "broken_link: odd sends the player to \"there\", but no entity has that name.",
                     "idle_set: odd sets dash, which no player in the level has."}));
        QCOMPARE(messagesOf().size(), 2);
        QCOMPARE(level.entities[3].onTouch[0].toggle, std::vector<std::string>{"door"});
    }
};

TILESTEP_SUITE(RuleJsonTest);

} // namespace tilestep::test

#include "tst_rule_json.moc"
