#include "play.h"
#include "support/suite.h"

#include <tilestep/analysis/explanation.h>
#include <tilestep/io/replay_json.h>

namespace tilestep::test {

class ReactionsTest : public QObject {
    Q_OBJECT

    static constexpr Action kRight = Action::Right;
    static constexpr Action kLeft = Action::Left;

    /// Two rows of air over a floor.
    static Play corridor(std::vector<Entity> entities)
    {
        return {{"..........", "..........", "##########"}, std::move(entities)};
    }

    static Entity stompable(Cell cell)
    {
        Entity enemy = thingAt("slime", cell, {.from = Side::Up, .launch = {.y = -200}, .remove = true});
        enemy.deadly = true;
        return enemy;
    }

    static QStringList whyOfNextFrame(Play& play, Action held)
    {
        for (FrameReport report{.trace = EntityTrace{}}; play.state.frame < 200;) {
            play.simulation.step(play.state, Input::holding({held}), &report);
            QStringList lines;
            for (const Reason& reason :
                 report.reactions.empty() ? std::vector<Reason>() : explain(play.simulation, report)) {
                if (reason.text.find(", but ") != std::string::npos || reason.text.find(", wh") != std::string::npos) {
                    lines << reason.text.c_str();
                    std::ranges::for_each(reason.details, [&](const Reason& detail) { lines << detail.text.c_str(); });
                }
            }
            if (!lines.empty())
                return lines;
        }
        return {};
    }

private slots:
    void aKeyOpensOneDoor()
    {
        Play play = corridor({heroAt({0, 1}), keyAt({2, 1}), doorAt({4, 1}), doorAt({6, 1}, "second")});
        QCOMPARE(play.hold({kRight}, 12).items(), Items());
        QCOMPARE(play.hold({kRight}).items(), (Items{{"key", 1}}));
        QVERIFY(!play.entity(1).present);
        QCOMPARE(play.hold({kRight}, 100).where(), "84, 18: right, down");
        QVERIFY(play.items().empty() && !play.entity(2).present && play.entity(3).present);
        QCOMPARE(std::ranges::count(play.reactions, Reaction::Kind::Refused, &Reaction::kind), 1);
    }

    void aRuleFiresOnlyAsATouchBegins()
    {
        Play play = corridor({heroAt({1, 1}), thingAt("well", {1, 1}, {.give = {{"water", 2}}})});
        QCOMPARE(play.wait(30).items(), (Items{{"water", 2}}));
        QCOMPARE(play.hold({kRight}, 20).hold({kLeft}, 20).items(), (Items{{"water", 4}}));
    }

    void theFirstRuleThatAppliesRuns()
    {
        Entity guard = thingAt("guard", {2, 1}, {.need = {{"pass", 1}}, .give = {{"salute", 1}}});
        guard.onTouch.push_back({.give = {{"pass", 1}}});
        Play play = corridor({heroAt({0, 1}), guard});
        QCOMPARE(play.hold({kRight}, 40).items(), (Items{{"pass", 1}}));
        QCOMPARE(play.hold({kLeft}, 20).items(), (Items{{"pass", 1}, {"salute", 1}}));
    }

    void aStompIsNotDeadlyButASideIs()
    {
        Play stomp = corridor({heroAt({2, 0}), stompable({2, 1})});
        QCOMPARE(stomp.wait().entity().velocity.y, -200);
        QVERIFY(!stomp.entity(1).present && stomp.count(Event::Kind::Died) == 0);

        Play side = corridor({heroAt({0, 1}), stompable({2, 1})});
        QVERIFY(side.hold({kRight}, 14).count(Event::Kind::Died) == 1 && side.entity(1).present);
    }

    void aStompSparesTheHeroUntilItLetsGo()
    {
        Entity shell = stompable({2, 1});
        shell.onTouch = {{.from = Side::Up}};
        Play play = corridor({heroAt({2, 0}), shell});
        QCOMPARE(play.wait(30).hold({kRight}, 20).count(Event::Kind::Died), 0);
        QCOMPARE(play.hold({kLeft}, 15).count(Event::Kind::Died), 1);
    }

    void whatIsStompedCanBeLandedOnUntilItVanishes()
    {
        Entity slow = stompable({2, 1});
        slow.onTouch[0].after = 90;
        QCOMPARE(corridor({heroAt({2, 0}), slow}).wait(120).count(Event::Kind::Died), 0);
    }

    void aSpringThrowsAsHighWithAnyKeys()
    {
        std::vector<std::string> rows(12, "...");
        rows.back() = "###";
        const auto top = [&](std::initializer_list<Action> first, std::initializer_list<Action> then) {
            Entity spring = thingAt("spring", {1, 10}, {.launch = {.y = -450}}, true);
            return Play(rows, {heroAt({1, 9}), spring}).hold(first).hold(then, 2).wait(40).reached.y;
        };
        QCOMPARE(top({}, {}), 146 - 108.75);
        QCOMPARE(top({}, {Action::Jump}), 146 - 108.75);
    }

    void aSidewaysLaunchOutlastsTheFrame()
    {
        for (const char* controller : {"platformer", "top_down"}) {
            Play play = corridor({heroAt({0, 1}, {}, controller), thingAt("fan", {0, 1}, {.launch = {.x = 300}})});
            QCOMPARE(play.wait().entity().velocity.x, 300);
            QCOMPARE(play.wait().entity().position.x, 7);
            QVERIFY(play.wait(100).entity().position.x > 45 && play.entity().velocity.x == 0);
        }
    }

    void aPlatformCrumblesAndComesBack()
    {
        Play play({".", ".", ".", ".", "#"},
                  {heroAt({0, 0}), thingAt("crumb", {0, 1}, {.remove = true, .after = 10, .back = 50}, true)});
        QVERIFY(play.wait(10).entity(1).present);
        QVERIFY(!play.wait().entity(1).present);
        QVERIFY(!play.wait(49).entity(1).present);
        QVERIFY(play.wait().entity(1).present && play.state.world.timers.empty());
        QCOMPARE(play.where(), "2, 50: down");
    }

    void aSwitchFlipsPresenceAndDoesNotRunTwiceAtOnce()
    {
        Entity bridge = markerAt("bridge", {8, 1});
        bridge.present = false;
        Play play =
            corridor({heroAt({1, 1}), thingAt("switch", {1, 1}, {.toggle = {"gate", "bridge", "nothing"}, .back = 100}),
                      markerAt("gate", {7, 1}), bridge});
        QVERIFY(!play.wait().entity(2).present && play.entity(3).present);
        QVERIFY(!play.hold({kRight}, 20).hold({kLeft}, 20).entity(2).present);
        QVERIFY(play.wait(60).entity(2).present && !play.entity(3).present);
    }

    void anAbsentEntityIsNotMovedOrMet()
    {
        Entity ghost = actor("patrol", {32, 16, 16, 16});
        ghost.deadly = true;
        ghost.solid = true;
        ghost.present = false;
        Play play = corridor({heroAt({0, 1}), ghost});
        QCOMPARE(play.hold({kRight}, 40).where(), "62, 18: down");
        QVERIFY(play.entity(1).position == ghost.box.position() && play.count(Event::Kind::Hit) == 0);
    }

    void aPairOfTeleportersLetsGo()
    {
        Play play =
            corridor({heroAt({1, 1}), thingAt("a", {1, 1}, {.goTo = "b"}), thingAt("b", {7, 1}, {.goTo = "a"})});
        QCOMPARE(play.wait(30).where(), "114, 18: down");
        QCOMPARE(play.hold({kRight}, 12).hold({kLeft}, 3).wait(5).where(), "18, 18: down");
    }

    void aDeathKeepsItemsAndPowersAndReturnsToTheCheckpoint()
    {
        Entity fire = markerAt("fire", {6, 1});
        fire.deadly = true;
        Play play = corridor({heroAt({0, 1}), keyAt({1, 1}),
                              thingAt("boots", {2, 1}, {.set = {{"speed", 120}}, .remove = true}),
                              thingAt("flag", {4, 1}, {.give = {{"visit", 1}}, .checkpoint = true}), fire});
        while (play.count(Event::Kind::Died) == 0)
            play.hold({kRight});
        QCOMPARE(play.where(), "66, 18: none");
        QCOMPARE(play.hold({kLeft}).where(), "64, 18: down");
        QCOMPARE(play.items(), (Items{{"key", 1}, {"visit", 1}}));
        QVERIFY(!play.entity(1).present);
    }

    void aFastHeroCollectsWhatItPasses()
    {
        Play play = corridor({heroAt({0, 1}, {{"speed", 6000}}), keyAt({3, 1})});
        QCOMPARE(play.hold({kRight}).items(), (Items{{"key", 1}}));
    }

    void everyResolverTouchesADoor()
    {
        for (const Resolver& resolver : Rules::builtIn().resolvers) {
            Entity hero = heroAt({0, 1}, {}, resolver.name == "grid" ? "grid" : "top_down");
            hero.resolver = resolver.name;
            Entity door = thingAt("door", {2, 1}, {.from = Side::Left, .remove = true}, true);
            door.box = {34.5, 17, 10, 14};
            QVERIFY2(!corridor({hero, door}).hold({kRight}, 40).entity(1).present, resolver.name.c_str());
        }
    }

    void whySaysWhichRuleFiredOrWhyNoneDid()
    {
        Entity door = doorAt({3, 1});
        Play locked = corridor({heroAt({0, 1}), door});
        QCOMPARE(whyOfNextFrame(locked, kRight),
                 QStringList{"hero touched door, but its rule did not apply: it needs 1 key, and the player has 0."});
        door.onTouch.push_back({.from = Side::Up});
        door.onTouch.push_back({.give = {{"bruise", 1}}, .toggle = {"hero's hat"}, .after = 5});
        Play third = corridor({heroAt({0, 1}), door});
        QCOMPARE(whyOfNextFrame(third, kRight),
                 (QStringList{"hero touched door, whose rule 3 gives 1 bruise and toggles hero's hat after 5 frames.",
                              "Rule 1 did not apply: it needs 1 key, and the player has 0.",
                              "Rule 2 did not apply: it is for a touch from above, and this one came from the left."}));
    }

    void aFrameTellsOfItemsPresenceAndRules()
    {
        Play play = corridor({heroAt({1, 1}), keyAt({1, 1})});
        FrameReport report;
        QVERIFY(reportedFrameToJson(play.simulation, play.state, report).find("items") == std::string::npos);
        play.simulation.step(play.state, {}, &report);
        const QString line = reportedFrameToJson(play.simulation, play.state, report).c_str();
        QVERIFY2(line.contains(R"("present": false}], "items": {"key": 1}, "events": [)"), qPrintable(line));
        QVERIFY2(line.endsWith(R"(}, {"type": "rule", "entity": "hero", "other": "key", "rule": 0}]})"),
                 qPrintable(line));
    }

    void aRunGoesOnExactlyFromAStartThatWentThroughAFile()
    {
        Play play = corridor({heroAt({0, 1}), keyAt({1, 1}),
                              thingAt("boots", {2, 1}, {.set = {{"air_jumps", 1}}, .launch = {.x = 50}}),
                              thingAt("flag", {2, 1}, {.checkpoint = true, .toggle = {"key"}, .after = 40})});
        play.hold({kRight}, 16);
        Replay replay{.start = {{"hero", PartialState::whole(play.entity(), *play.simulation.actors()[0].type)}}};
        addWorld(replay.start, play.simulation, play.state);
        const auto read = replayFromJson(replayToJson(replay));
        VERIFY_OK(read);
        const auto resumed = startState(play.simulation, read->start);
        VERIFY_OK(resumed);
        QVERIFY(!play.state.world.timers.empty() && haveSameFuture(*resumed, play.state));
        QVERIFY(unmetExpectations(play.simulation, play.state, read->start).empty());
    }

    void aReplayNamesItems()
    {
        const Play play = corridor({heroAt({0, 1}), doorAt({4, 1}), markerAt("items", {8, 1})});
        const Replay replay = *replayFromJson(
            R"({"inputs": [], "start": {"items": {"key": 2}}, "expect": {"items": {"key": 1, "gem": 0}}})");
        const State start = *startState(play.simulation, replay.start);
        QCOMPARE(unmetExpectations(play.simulation, start, replay.expect),
                 std::vector<std::string>{"items.key: expected 1, got 2"});
        QCOMPARE(startState(play.simulation, replayFromJson(R"({"inputs": [], "start": {"items": {"kye": 2}}})")->start)
                     .error()
                     .message(),
                 "start.items: the level has no rule that names the item \"kye\"");
        QCOMPARE(startState(play.simulation, replayFromJson(R"({"inputs": [], "start": {"items": {"x": 2}}})")->start)
                     ->entities[2]
                     .position.x,
                 2);
    }
};

TILESTEP_SUITE(ReactionsTest);

} // namespace tilestep::test

#include "tst_reactions.moc"
