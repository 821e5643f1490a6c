#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/hunt/shrink.h>
#include <tilestep/analysis/level_check.h>
#include <tilestep/analysis/reach.h>
#include <tilestep/analysis/reach/jumps.h>
#include <tilestep/io/level_json.h>

namespace tilestep::test {

class SearchesTest : public QObject {
    Q_OBJECT

    static Simulation example(const std::string& name)
    {
        return *Simulation::create(loadLevel(TILESTEP_SOURCE_DIR "/resources/examples/" + name + ".json")->level);
    }

    static Simulation course(const std::vector<std::string>& rows, const char* controller, const char* resolver = "")
    {
        const double floor = 16 * (static_cast<double>(rows.size()) - 2);
        return *Simulation::create(sketchLevel(
            rows, {{.name = "hero", .box = {2, floor + 2, 12, 14}, .controller = controller, .resolver = resolver},
                   {.name = "exit", .box = {16 * (static_cast<double>(rows[0].size()) - 1), floor, 16, 16}}}));
    }

    static QStringList problemsOf(const Level& level)
    {
        QStringList kinds;
        for (const Problem& problem : checkLevel(*Simulation::create(level)))
            kinds << QString::fromStdString(problem.kind);
        return kinds;
    }

private slots:
    void checkTakesAGamesOwnFieldsForWhatTheyAre()
    {
        using Kind = Setting::Kind;
        Rules rules = Rules::builtIn();
        rules.controllers.push_back({.name = "own",
                                     .fields = {{"velocity", Kind::Number, 1e6},
                                                {"speed", Kind::Point, Vec2{}},
                                                {"dash", Kind::Flag, true},
                                                {"max_fall", Kind::Number, 1e6}}});
        const Level level =
            sketchLevel({".."}, {{.name = "a", .box = {0, 0, 8, 8}, .controller = "own", .resolver = "span"}});
        QVERIFY(checkLevel(*Simulation::create(level, 60, rules)).empty());
    }

    void searchesMayStartFromAnyFrame()
    {
        const Simulation simulation = course({"......", "######"}, "platformer");
        State later = simulation.start();
        later.frame = 100;
        const ReachResult way = reach(simulation, later, 0, 1);
        QCOMPARE(way.outcome, ReachResult::Outcome::Reached);
        QCOMPARE(way.inputs, reach(simulation, simulation.start(), 0, 1).inputs);
        QCOMPARE(hunt(simulation, later, {.frames = -1}).frames, 0);
    }

    void checkFindsEachProblemAndItsFixMendsIt()
    {
        Level level =
            sketchLevel({"#.#.....", "........", ".x...", "..a/#...", "########"}, {{.name = "hero",
                                                                                     .box = {100, 55, 20, 14},
                                                                                     .controller = "top_down",
                                                                                     .resolver = "span",
                                                                                     .fields = {{"speed", 1000}}}});
        QCOMPARE(problemsOf(level), (QStringList{"spawn_in_solid", "short_row", "undefined_id", "tunnelling_speed",
                                                 "slope_mismatch", "narrow_gap"}));
        for (const Problem& problem : checkLevel(*Simulation::create(level))) {
            if (problem.fix)
                problem.fix(level);
        }
        QCOMPARE(problemsOf(level), (QStringList{"slope_mismatch", "narrow_gap"}));
        QCOMPARE(problemsOf(sketchLevel({"..../\\.", ".ab###\\", "#######"},
                                        {{.name = "hero", .box = {0, 16, 16, 16}, .controller = "top_down"}})),
                 QStringList());
    }

    void huntFindsEveryKnownFaultAndEachReplayReproducesIt()
    {
        const Simulation gallery = example("faults");
        QStringList found;
        for (const HuntFinding& caught : hunt(gallery, gallery.start(), {.frames = 1024}).findings) {
            Detector detector(gallery);
            State state = gallery.start();
            std::vector<Finding> last = detector.atStart(state);
            while (state.frame < caught.inputs.size())
                last = detector.step(state, caught.inputs.at(state.frame));
            QVERIFY(std::ranges::count(last, caught.finding) == 1);
            found << QString::fromStdString(gallery.actors()[caught.finding.entity].entity->name + " "
                                            + std::string(caught.finding.kindName()));
        }
        for (const char* fault :
             {"substep-stuck spawn_in_solid", "substep-tunnels substep_cap", "probe-corner embedded",
              "probe-gap embedded", "probe-sideways pushed_back", "probe-tunnels tunnelled", "span-tunnels tunnelled",
              "span-sinks embedded", "span-edge pushed_back"})
            QVERIFY2(found.contains(fault), fault);
    }

    void huntRaisesNoFalseAlarms_data()
    {
        QTest::addColumn<QString>("controller");
        QTest::addColumn<QString>("resolver");
        for (const auto& [controller, resolver] : {std::pair{"platformer", "smooth"},
                                                   {"top_down", "smooth"},
                                                   {"platformer", "pixel"},
                                                   {"platformer", "substep"},
                                                   {"grid", "grid"}})
            QTest::addRow("%s on %s", controller, resolver) << controller << resolver;
    }

    void huntRaisesNoFalseAlarms()
    {
        QFETCH(QString, controller);
        QFETCH(QString, resolver);
        const Simulation simulation =
            course({"...7#F......", "......--H...", "..#.....H.v.", "..ab\\._/H#..", "############"},
                   qPrintable(controller), qPrintable(resolver));
        const HuntResult result = hunt(simulation, simulation.start(), {.frames = 8000});
        QVERIFY2(result.findings.empty(),
                 result.findings.empty() ? "" : result.findings.front().finding.message.c_str());
        QVERIFY(result.heat.filledCount() > 25);
    }

    void huntIsTheSameOnAnyNumberOfThreadsAndShrinksItsReplays()
    {
        const Simulation simulation = course({"...", "###"}, "top_down", "span");
        const HuntResult alone = hunt(simulation, simulation.start(), {.frames = 20'000, .threads = 1});
        const HuntResult shared = hunt(simulation, simulation.start(), {.frames = 20'000, .threads = 3});
        QVERIFY(alone.heat == shared.heat);
        QVERIFY(std::ranges::equal(alone.findings, shared.findings, [](const HuntFinding& a, const HuntFinding& b) {
            return a.finding == b.finding && a.inputs == b.inputs;
        }));

        // The map's edge throws it back: two frames of one key reach it.
        const auto thrown = std::ranges::find(alone.findings, Finding::Kind::PushedBack,
                                              [](const HuntFinding& caught) { return caught.finding.kind; });
        QVERIFY(thrown != alone.findings.end());
        QVERIFY(thrown->inputs.size() <= 2);
        QCOMPARE(hunt(simulation, simulation.start(), {.frames = 1001, .shard = 1, .shards = 2}).frames, 500);
    }

    void noFrameOrKeyChangeCanBeTakenFromAReplay()
    {
        const Simulation simulation = course({"......", "......", ".....#", "..#..#", "######"}, "platformer", "probe");
        const auto comesOf = [&](const Finding& wanted, const InputTrack& inputs) {
            Detector detector(simulation);
            for (State state = simulation.start(); state.frame < inputs.size();) {
                for (const Finding& finding : detector.step(state, inputs.at(state.frame))) {
                    if (finding.kind == wanted.kind && finding.cause == wanted.cause)
                        return true;
                }
            }
            return false;
        };

        std::size_t mostStretches = 0;
        for (const HuntFinding& caught : hunt(simulation, simulation.start(), {.frames = 3000}).findings) {
            const InputTrack& inputs = caught.inputs;
            const auto survivesWith = [&](int begin, int end, std::optional<int> keysOf) {
                InputTrack changed;
                for (int frame = 0; frame < inputs.size(); ++frame) {
                    const bool inside = frame >= begin && frame < end;
                    changed.append(inputs.at(inside ? keysOf.value_or(0) : frame), inside && !keysOf ? 0 : 1);
                }
                return comesOf(caught.finding, changed);
            };
            QVERIFY(caught.minimal && comesOf(caught.finding, inputs));
            for (int frame = 0; frame < inputs.size(); ++frame)
                QVERIFY(!survivesWith(frame, frame + 1, {}));
            for (const InputTrack::Stretch& stretch : inputs.stretches()) {
                QVERIFY(stretch.begin == 0 || !survivesWith(stretch.begin, stretch.end, stretch.begin - 1));
                QVERIFY(stretch.end == inputs.size() || !survivesWith(stretch.begin, stretch.end, stretch.end));
            }
            mostStretches = std::max(mostStretches, inputs.stretches().size());
        }
        QVERIFY(mostStretches > 1);
    }

    void huntStopsWhenItIsToldTo()
    {
        const Simulation simulation = course({"...", "###"}, "top_down");
        const HuntOptions endless{.frames = INT64_MAX, .keepGoing = [](double done) { return done == 0; }};
        QVERIFY(hunt(simulation, simulation.start(), endless).frames > 0);
    }

    void reachProvesAWayAndMeasuresItsJump()
    {
        Level level =
            course({"........", "........", "........", "........", "........", "###...##"}, "platformer").level();
        level.map.setPits({Side::Down});
        const Simulation simulation = *Simulation::create(level);
        const ReachResult result = reach(simulation, simulation.start(), 0, 1);
        QCOMPARE(result.outcome, ReachResult::Outcome::Reached);
        State state = simulation.start();
        while (state.frame < result.inputs.size())
            simulation.step(state, result.inputs.at(state.frame));
        QVERIFY(overlaps(simulation.boxOf(state, 0), simulation.boxOf(state, 1)));

        // Running at 1.5 a frame, it leaves the edge in frame 31 and has six coyote frames.
        InputTrack run;
        run.append(Input::holding({Action::Right}), 29);
        run.append(Input::holding({Action::Right, Action::Jump}), 50);
        const std::vector<JumpSlack> jumps = jumpSlacks({simulation, 0, 1}, simulation.start(), run);
        QCOMPARE(jumps.size(), 1U);
        QCOMPARE(jumps.front().frame, 30);
        QCOMPARE(jumps.front().frame + jumps.front().later, 31 + 6);
        QCOMPARE(jumps.front().frame - jumps.front().earlier, 16); // 40 frames of flight just bring it to x = 84.5
    }

    void slackAllowsForSteeringInTheAir()
    {
        // The pillar is one cell wide, so a jump that holds right flies over it.
        Level level =
            course({"........", "........", "........", "........", "........", "###.#..#"}, "platformer").level();
        level.map.setPits({Side::Down});
        const Simulation simulation = *Simulation::create(level);
        InputTrack run;
        run.append(Input::holding({Action::Right}), 29);
        run.append(Input::holding({Action::Right, Action::Jump}), 14);
        run.append(Input::holding({Action::Jump}), 40);
        const std::vector<JumpSlack> jumps = jumpSlacks({simulation, 0, 1}, simulation.start(), run);
        QCOMPARE(jumps.size(), 1U);
        QCOMPARE(jumps.front().frame + jumps.front().later, 31 + 6);
        QCOMPARE(jumps.front().earlier, 29); // even from the start, a flight of 60 pixels lands on its near edge
    }

    void reachJumpsOnlyWhereItMust()
    {
        const auto jumpsOn = [](const char* ground) {
            const Simulation simulation =
                course({"............", "............", "............", ground, "############"}, "platformer");
            const ReachResult result = reach(simulation, simulation.start(), 0, 1);
            return result.outcome == ReachResult::Outcome::Reached ? std::ssize(result.jumps) : -1;
        };
        QCOMPARE(jumpsOn(".../#\\......"), 0);
        QCOMPARE(jumpsOn("..#.....#..."), 2);

        const Simulation simulation = course({"......", "......", "......", "....#.", "######"}, "platformer");
        InputTrack hopping;
        hopping.append(Input::holding({Action::Right}), 100);
        hopping = hopping.withAction(Action::Jump, true, 0, 2).withAction(Action::Jump, true, 40, 60);
        const InputTrack tidy =
            withoutNeedlessHops({simulation, 0, 1}, simulation.start(), hopping, [](double) { return true; });
        QVERIFY(!tidy.at(0).has(Action::Jump) && tidy.at(40).has(Action::Jump));
    }

    void reachTriesTheActionsThatAControllerAdds()
    {
        struct Blinker final : Controller {
            void advance(Body& body, const Input& input) const override
            {
                if (input.has(Action{6}))
                    body.move({16, 0});
            }
        };
        Rules rules = Rules::builtIn();
        rules.actions.emplace_back("blink");
        rules.controllers.push_back(
            {.name = "blinker", .role = ControllerType::Role::Player, .create = [](const Entity&, const Settings&) {
                 return std::make_unique<Blinker>();
             }});
        const Simulation simulation = *Simulation::create(
            sketchLevel({"..."}, {{.name = "hero", .box = {0, 0, 8, 8}, .controller = "blinker"}}), 60, rules);
        QCOMPARE(reach(simulation, simulation.start(), 0, Cell{2, 0}).inputs.size(), 2);
    }

    void reachSaysUnreachableOnlyWithAProof()
    {
        const Simulation onGrid = course({"..#.", "..#.", "####"}, "grid");
        QCOMPARE(reach(onGrid, onGrid.start(), 0, 1).outcome, ReachResult::Outcome::Unreachable);
        QCOMPARE(reach(onGrid, onGrid.start(), 0, Cell{1, 0}).outcome, ReachResult::Outcome::Reached);
        QCOMPARE(reach(onGrid, onGrid.start(), 0, 1, {.frames = 20}).outcome, ReachResult::Outcome::NotFound);
        const Simulation free = course({"..#.", "..#.", "####"}, "top_down");
        QCOMPARE(reach(free, free.start(), 0, 1, {.frames = 20}).outcome, ReachResult::Outcome::Unreachable);
        Level unproved = free.level();
        unproved.entities.edit(0).resolver = "substep";
        const Simulation other = *Simulation::create(unproved);
        QCOMPARE(reach(other, other.start(), 0, 1, {.frames = 30'000}).outcome, ReachResult::Outcome::NotFound);
    }

    void surveyEndsAmongPatrols()
    {
        std::vector<Entity> cast{{.name = "hero", .box = {2, 2, 8, 8}, .controller = "top_down"},
                                 {.name = "gem", .box = {64, 0, 16, 16}}};
        for (const double speed : {31, 43, 59})
            cast.push_back({.name = "guard " + std::to_string(speed),
                            .box = {speed, 50, 8, 8},
                            .controller = "patrol",
                            .fields = {{"speed", speed}},
                            .deadly = true});
        const Simulation simulation = *Simulation::create(sketchLevel({"...#.", "...#.", "#####", "....."}, cast));
        const ReachResult result =
            reach(simulation, simulation.start(), 0, Cell{2, 1}, {.frames = 40'000, .explore = true});
        QVERIFY(result.explored);
        QCOMPARE(result.missed, std::vector{1});
    }

    void surveyMarksPickupsAndPitsOutOfReach()
    {
        const Level level = sketchLevel({"...#.", "#.###", "#.###", "#.###", "#.###", "#.###", "#####"},
                                        {{.name = "hero", .box = {2, 2, 12, 14}, .controller = "platformer"},
                                         {.name = "exit", .box = {32, 0, 16, 16}},
                                         {.name = "gem", .box = {64, 0, 16, 16}}});
        const Simulation simulation = *Simulation::create(level);
        const ReachResult result = reach(simulation, simulation.start(), 0, 1, {.explore = true});
        QVERIFY(result.explored);
        QCOMPARE(result.visited.filledCount(), 8);
        QCOMPARE(result.missed, std::vector{2});
        QCOMPARE(result.traps, (std::vector{Cell{1, 5}}));
    }
};

TILESTEP_SUITE(SearchesTest);

} // namespace tilestep::test

#include "tst_searches.moc"
