#include "resolve/random_scene.h"
#include "sim/play.h"
#include "support/suite.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep::test {

/// Whether levels with keys, springs and tight jumps can be finished, why not, and where they can be lost. The exit is
/// entity 1.
class FinishingTest : public QObject {
    Q_OBJECT

    using Outcome = ReachResult::Outcome;
    using Rows = std::vector<std::string>;

    static ReachResult reachIn(const Level& level, const ReachOptions& options = {.frames = 400'000})
    {
        const Simulation simulation = *Simulation::create(level);
        return reach(simulation, simulation.start(), 0, 1, options);
    }

    static QString reasonIn(const Rows& rows, std::vector<Entity> entities)
    {
        const ReachResult result =
            reachIn(levelWith(rows, {.deadly = true}, false, std::move(entities)), {.frames = 1});
        return result.outcome == Outcome::Unreachable ? result.reason.c_str() : "no proof";
    }

    static QStringList softlocksIn(const Rows& rows, std::vector<Entity> entities)
    {
        const ReachResult result = reachIn(levelWith(rows, {.deadly = true}, false, std::move(entities)),
                                           {.frames = 1'000'000, .findsSoftlocks = true});
        QStringList lines;
        for (const Softlock& softlock : result.softlocks)
            lines << concat(softlock.isProved ? "proved: " : "likely: ",
                            softlock.message.substr(0, softlock.message.find('.')))
                         .c_str();
        return result.outcome == Outcome::Reached && result.hasSearchedForAllSoftlocks ? lines : lines << "unfinished";
    }

    /// The frames in which a hero who runs right can begin a full jump and get to the exit.
    static int takeOffsThatWork(const Level& level)
    {
        const Simulation simulation = *Simulation::create(level);
        int working = 0;
        for (State state = simulation.start(); state.frame < 110;
             simulation.step(state, Input::holding({Action::Right}))) {
            InputTrack inputs;
            inputs.append(Input::holding({Action::Right}), state.frame);
            inputs.append(Input::holding({Action::Right, Action::Jump}), 100);
            working += ReachProblem{simulation, 0, 1}.arrival(state, inputs) ? 1 : 0;
        }
        return working;
    }

    /// A run-up, a pit and a ledge, with or without a wall of fire that leaves a window. The ledge is moved away until
    /// the jump works in just one frame.
    static std::optional<Level> levelWithATightJump(int seed)
    {
        Dice dice(seed);
        Rows rows(10, std::string(24, '.'));
        std::fill_n(rows[8].begin(), 4 + dice.below(3), '#');
        const Object fields{{"speed", dice.between(70, 130)},
                            {"jump_speed", dice.between(230, 330)},
                            {"acceleration", dice.pick({0, 0, 400, 900})},
                            {"coyote_frames", dice.pick({0, 3, 6})}};
        Level level = sketchLevel(rows, {heroAt({0, 7}, fields), markerAt("exit", {}), markerAt("ledge", {})});
        level.map.setPits({Side::Down});
        level.entities.edit(2).solid = true;
        if (dice.oneIn(3))
            level.entities.edit().push_back(
                {.name = "fire", .box = {dice.between(80, 110), 0, 8, dice.between(50, 90)}, .deadly = true});
        const double top = 128 + dice.pick({0, 0, -16, 16, -7});
        const auto workAt = [&](double x) {
            level.entities.edit(2).box = {x, top, 64, 8};
            level.entities.edit(1).box = {x + 40, top - 4, 8, 4};
            return takeOffsThatWork(level);
        };
        double near = 100;
        double far = 300;
        while (far - near > 0.1)
            (workAt((near + far) / 2) > 0 ? near : far) = (near + far) / 2;
        return workAt(near) == 1 ? std::optional(level) : std::nullopt;
    }

private slots:
    void fetchesAKeyThrowsASwitchAndRidesASpring()
    {
        Entity gate = markerAt("gate", {10, 1});
        gate.solid = true;
        const Level level =
            sketchLevel({"##########.###", "..............", "######.#######", "######.#######", "######.#######",
                         "######.#######", "..............", "##############"},
                        {heroAt({4, 6}), markerAt("exit", {13, 1}), keyAt({0, 6}), doorAt({9, 6}),
                         thingAt("switch", {13, 6}, {.toggle = {"gate"}}), gate,
                         thingAt("spring", {6, 7}, {.launch = {.y = -420}}, true), markerAt("sign", {1, 6})});
        const ReachResult result = reachIn(level);
        QCOMPARE(result.outcome, Outcome::Reached);
        const Simulation simulation = *Simulation::create(level);
        QCOMPARE((ReachProblem{simulation, 0, 1}.arrival(simulation.start(), result.inputs)), result.inputs.size());
    }

    void usesAPowerUpATeleporterAndACrate()
    {
        const Rows cliff{"........", ".......#", ".......#", ".......#", ".......#", "########"};
        QCOMPARE(reachIn(sketchLevel(cliff, {heroAt({3, 4}), markerAt("exit", {7, 0}),
                                             thingAt("wings", {0, 4}, {.set = {{"air_jumps", 1}}, .remove = true})}))
                     .outcome,
                 Outcome::Reached);
        QCOMPARE(reachIn(sketchLevel(cliff, {heroAt({3, 4}), markerAt("exit", {7, 0}),
                                             thingAt("portal", {0, 4}, {.goTo = "exit"})}))
                     .outcome,
                 Outcome::Reached);
        QCOMPARE(reachIn(sketchLevel(cliff, {heroAt({0, 4}, {{"jump_height", 50}}), markerAt("exit", {7, 0}),
                                             actor("crate", {32, 64, 16, 16})}))
                     .outcome,
                 Outcome::Reached);
    }

    void aCoinCanBeTheTarget()
    {
        QCOMPARE(reachIn(sketchLevel({"....", "####"}, {heroAt({0, 0}), keyAt({3, 0})})).outcome, Outcome::Reached);
    }

    void saysWhyThereIsNoWay()
    {
        const Entity hero = heroAt({0, 0});
        const Entity exit = markerAt("exit", {6, 0});
        QCOMPARE(reasonIn({"...#..."}, {hero, exit}), "exit is walled in: not even a hero who flies could get there.");
        QCOMPARE(reasonIn({"......."}, {hero, exit, doorAt({3, 0}), keyAt({4, 0})}),
                 "The key is behind its own door: door needs it.");
        QCOMPARE(reasonIn({"......."}, {hero, exit, doorAt({3, 0})}),
                 "The way is shut by door, which needs 1 key, and none can be had.");
        QCOMPARE(reasonIn({"......."}, {hero, exit, keyAt({1, 0}), doorAt({3, 0}), doorAt({4, 0}, "second")}),
                 "There is too little key for all that takes it on the way to exit.");
        Entity gate = markerAt("gate", {3, 0});
        gate.solid = true;
        QCOMPARE(reasonIn({"......."}, {hero, exit, gate, thingAt("lever", {5, 0}, {.toggle = {"gate"}})}),
                 "The way is shut by gate, and lever, which opens it, cannot be reached.");
        QCOMPARE(reasonIn({"......."}, {hero, exit, keyAt({1, 0}), doorAt({3, 0})}), "no proof");
    }

    void measuresWhatAJumpLacks()
    {
        const Rows cliff{".......", ".......", ".......", "....###", "....###", "....###", "#######"};
        const Entity exit = markerAt("exit", {6, 2});
        QCOMPARE(reasonIn(cliff, {heroAt({0, 5}, {{"jump_height", 43}}), exit}),
                 "The ledge near column 4, row 3 is at least 5 px higher than the best jump.");
        QCOMPARE(reasonIn(cliff, {heroAt({0, 5}, {{"jump_height", 48}}), exit}), "no proof");
        QCOMPARE(reasonIn(cliff, {heroAt({0, 5}, {{"jump_height", 30}, {"air_jumps", 1}}), exit}), "no proof");
        QCOMPARE(reasonIn({"..", "..", "..", "..", "..", "..", "##"}, {heroAt({0, 5}), markerAt("exit", {0, 0})}),
                 "The entity exit is at least 18.5 px higher than the best jump.");

        const Rows gap{"..............", "..............", "..............",
                       "..............", "..xxxxxxxxxx..", "##############"};
        QVERIFY(reasonIn(gap, {heroAt({0, 4}), markerAt("exit", {13, 4})}).contains("is too far"));
    }

    void aPatrolThatCanBeStompedFarAwaySpoilsNoProof()
    {
        Entity slime = actor("patrol", {16, 82, 12, 14});
        slime.onTouch = {{.from = Side::Up, .launch = {.y = -330}}};
        const Rows rows{"................", "................", "..............##", "..............##",
                        "..............##", "....#.........##", "################"};
        QVERIFY(
            reasonIn(rows, {heroAt({7, 5}), markerAt("exit", {15, 1}), slime}).contains("higher than the best jump"));
        slime.box.x = 160;
        QCOMPARE(reasonIn(rows, {heroAt({7, 5}), markerAt("exit", {15, 1}), slime}), "no proof");
    }

    void findsAJumpThatWorksInOneFrame()
    {
        int levels = 0;
        int reached = 0;
        for (int seed = 0; levels < seeds(3); ++seed) {
            const auto level = levelWithATightJump(seed);
            levels += level ? 1 : 0;
            reached += level && reachIn(*level, {}).outcome == Outcome::Reached ? 1 : 0;
        }
        QCOMPARE(reached, levels);
    }

    void moreFramesAreUsed()
    {
        // A crate keeps this from being proved.
        const Level level = sketchLevel({"...", "...", "...", "...", "...", "...", "...", "..."},
                                        {heroAt({0, 7}), markerAt("exit", {0, 0}), actor("crate", {32, 112, 16, 16})});
        for (const int frames : {60'000, 120'000}) {
            const ReachResult result = reachIn(level, {.frames = frames});
            QVERIFY(result.outcome == Outcome::NotFound && result.frames >= frames);
        }
    }

    void findsAPitWithNoWayOutUnlessItKills()
    {
        Rows rows{".......", ".......", "###..##", "###..##", "###..##", "###..##", "#######"};
        const std::vector cast{heroAt({0, 1}), markerAt("exit", {6, 1})};
        const QStringList found = softlocksIn(rows, cast);
        QVERIFY2(found.size() == 1 && found[0].startsWith("proved: There is no way on from column")
                     && found[0].endsWith("row 5 to exit"),
                 qPrintable(found.join('|')));
        rows[5][4] = 'x';
        QCOMPARE(softlocksIn(rows, cast), QStringList());
    }

    void aHuntCarriesAKeyBackToItsDoor()
    {
        const Simulation simulation = *Simulation::create(
            sketchLevel({std::string(60, '.')}, {heroAt({3, 0}, {}, "top_down"), keyAt({59, 0}), doorAt({1, 0})}));
        QVERIFY(hunt(simulation, simulation.start(), {.frames = 100'000, .threads = 1}).heat.at({0, 0}) > 0);
    }

    void findsAKeySpentOnTheWrongDoor()
    {
        for (const char* controller : {"platformer", "top_down", "grid"}) {
            std::vector cast{heroAt({3, 0}, {}, controller), markerAt("exit", {7, 0}), keyAt({4, 0}),
                             doorAt({1, 0}, "closet"), doorAt({6, 0})};
            QCOMPARE(softlocksIn({"........"}, cast),
                     QStringList{"proved: Spending key on closet loses exit for good"});
            cast.push_back(keyAt({0, 0}, "spare"));
            QCOMPARE(softlocksIn({"........"}, cast), QStringList());
        }
    }

    void findsACheckpointPastThePointOfNoReturn()
    {
        const std::vector cast{heroAt({0, 1}), markerAt("exit", {6, 1}), thingAt("flag", {5, 5}, {.checkpoint = true})};
        QCOMPARE(
            softlocksIn({".......", ".......", "##..###", "##..###", "##..###", "x......", "#######"}, cast).join('|'),
            "proved: The checkpoint flag is past the point of no return");
    }

    void findsWhatIsUsedUpOrPassedForGood()
    {
        Entity bridge = thingAt("bridge", {5, 4}, {.from = Side::Up, .remove = true, .after = 20}, true);
        bridge.box.w = 32;
        QCOMPARE(softlocksIn(
                     {"............", "............", "............", "............", "##........##", "##xxxxxxxx##"},
                     {heroAt({0, 3}), markerAt("exit", {11, 3}), bridge})
                     .join('|'),
                 "proved: Touching bridge and not going on in time loses exit for good");

        const TouchRule once{.toggle = {"gate"}, .remove = true};
        Entity gate = markerAt("gate", {10, 0});
        gate.solid = true;
        QCOMPARE(softlocksIn({".............."}, {heroAt({6, 0}), markerAt("exit", {13, 0}),
                                                  thingAt("near", {4, 0}, once), thingAt("far", {1, 0}, once), gate})
                     .join('|'),
                 "proved: Touching far loses exit for good");

        const Tile ledge{.shape = {.type = Shape::Type::Ledge, .direction = Side::Left}};
        const ReachResult passed =
            reachIn(levelWith({"...x....."}, ledge, false, {heroAt({6, 0}), markerAt("exit", {8, 0})}),
                    {.frames = 400'000, .findsSoftlocks = true});
        QVERIFY(passed.softlocks.size() == 1 && passed.softlocks[0].isProved);
    }

    void aWallOfFireIsAWallUnlessSomethingInItReacts()
    {
        const Entity exit = markerAt("exit", {6, 1});
        for (const char* controller : {"platformer", "top_down"}) {
            const Entity hero = heroAt({0, 1}, {}, controller);
            QVERIFY(reasonIn({"...xx..", "...xx.."}, {hero, exit}).startsWith("exit is walled in"));
            QCOMPARE(reasonIn({".......", "...xx.."}, {hero, exit}), "no proof");
            QCOMPARE(reasonIn({"...xx..", "...xx.."}, {hero, exit, thingAt("pad", {3, 1}, {.goTo = "exit"})}),
                     "no proof");
        }
    }

    void saysWhatIsOnlyLikely()
    {
        Entity hero = heroAt({0, 1});
        hero.resolver = "pixel";
        const QStringList found =
            softlocksIn({".......", ".......", "###..##", "###..##", "###..##", "###..##", "#######"},
                        {hero, markerAt("exit", {6, 1})});
        QVERIFY2(found.size() == 1 && found[0].startsWith("likely: There is no way on"), qPrintable(found.join('|')));
    }
};

TILESTEP_SUITE(FinishingTest);

} // namespace tilestep::test

#include "tst_finishing.moc"
