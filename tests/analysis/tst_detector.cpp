#include "analysis/random_level.h"
#include "sim/play.h"
#include "support/suite.h"

#include <tilestep/analysis/detector.h>
#include <tilestep/analysis/hunt.h>
#include <tilestep/geometry/text.h>

namespace tilestep::test {

class DetectorTest : public QObject {
    Q_OBJECT

    static QString kindsOf(const std::vector<Finding>& findings)
    {
        QStringList kinds;
        for (const Finding& finding : findings)
            kinds << QString::fromStdString(std::string(finding.kindName()));
        return kinds.join(' ');
    }

    static QString findingsIn(const Level& level, int frames, const Rules& rules = Rules::builtIn(),
                              const Input& input = Input::holding({Action::Right}))
    {
        const Simulation simulation = *Simulation::create(level, 60, rules);
        Detector detector(simulation);
        State state = simulation.start();
        std::vector<Finding> all = detector.atStart(state);
        while (state.frame < frames)
            std::ranges::copy(detector.step(state, input), std::back_inserter(all));
        return kindsOf(all);
    }

private slots:
    void judgesAMove_data()
    {
        QTest::addColumn<QString>("resolver");
        QTest::addColumn<QPointF>("from");
        QTest::addColumn<QPointF>("delta");
        QTest::addColumn<QPointF>("to");
        QTest::addColumn<QString>("kinds");
        const auto row = [](const char* name, QPointF from, QPointF delta, QPointF to, const char* kinds,
                            const char* resolver = "smooth") {
            QTest::newRow(name) << resolver << from << delta << to << kinds;
        };
        row("sinks into the wall", {20, 24}, {5, 0}, {24.00001, 24}, "embedded");
        row("stops flush", {20, 24}, {5, 0}, {24, 24}, "");
        row("was already inside", {30, 24}, {1, 0}, {31, 24}, "");
        row("leaves the map", {2, 24}, {-3, 0}, {-1, 24}, "out_of_bounds");
        row("stops at the edge", {2, 24}, {-3, 0}, {0, 24}, "");
        row("passes through the wall", {20, 24}, {30, 0}, {50, 24}, "tunnelled");
        row("passes over the wall", {20, 2}, {30, 22}, {50, 24}, "");
        row("could only have gone round", {20, 9}, {30, 15}, {50, 24}, "tunnelled");
        row("is thrown back", {20, 24}, {5, 0}, {19, 24}, "pushed_back");
        row("is thrown sideways", {10, 20}, {0, 4}, {12, 24}, "pushed_back");
        row("is lifted by a slope", {56, 24}, {4, 0.5}, {60, 20}, "");
        row("is lifted clear of a slope", {56, 24}, {4, 0.5}, {60, 18}, "pushed_back");
        row("follows a slope down", {62, 18}, {-2, 0}, {60, 20}, "");
        row("hangs above a slope", {60, 17}, {1, 1}, {61, 17.5}, "snagged");
        row("stops short of a slope", {60, 17}, {1, 3}, {61, 18.5}, "not_flush");
        row("lands on a slope", {60, 17}, {1, 3}, {61, 19}, "");
        row("stops rising beside a slope", {60, 19}, {-1, -3}, {59, 18}, "snagged");
        row("is lifted by a slope that it cannot know", {56, 24}, {4, 0}, {60, 20}, "pushed_back", "span");
        row("leaves a gap", {20, 24}, {5, 0}, {23.9, 24}, "not_flush");
        row("slides down the wall", {24, 18}, {5, 3}, {24, 21}, "");
        row("stops in the open", {4, 24}, {5, 1}, {6, 24}, "snagged");
        row("rests on the floor", {4, 24}, {5, 1}, {9, 24}, "");
        row("needs 257 substeps", {4, 24}, {257 * 16, 0}, {24, 24}, "substep_cap", "substep");
        row("needs 256 substeps", {4, 24}, {256 * 16, 0}, {24, 24}, "", "substep");
        row("keeps its whole pixel", {20.5, 24}, {6, 0}, {24, 24}, "", "pixel");
        row("is owed no pixel for a trace of speed", {8, 4}, {8.7e-10, 0}, {8, 4}, "", "pixel");
        row("rounds to no cell", {4, 24}, {7, 0}, {4, 24}, "", "grid");
    }

    void judgesAMove()
    {
        QFETCH(QString, resolver);
        QFETCH(QPointF, from);
        QFETCH(QPointF, delta);
        QFETCH(QPointF, to);
        QFETCH(QString, kinds);
        std::vector<Finding> findings;
        judgeMove(sketch({"......", "..#./.", "######"}), **Rules::builtIn().resolver(resolver.toStdString()),
                  {.box = {from.x(), from.y(), 8, 8}, .delta = {delta.x(), delta.y()}}, {to.x(), to.y(), 8, 8},
                  findings);
        QCOMPARE(kindsOf(findings), kinds);
    }

    void aStepExplainsOnlyItsOwnHeight()
    {
        const auto steppingTo = [](Vec2 from, Vec2 to) {
            std::vector<Finding> findings;
            judgeMove(sketch({"....", "..#.", "####"}), **Rules::builtIn().resolver("smooth"),
                      {.box = {from.x, from.y, 8, 8}, .delta = {4, 0.5}, .options = {.stepUp = 16}}, {to.x, to.y, 8, 8},
                      findings);
            return kindsOf(findings);
        };
        QCOMPARE(steppingTo({22, 24}, {26, 8}), "");
        QCOMPARE(steppingTo({22, 24}, {26, 6}), "pushed_back");
        QCOMPARE(steppingTo({2, 24}, {6, 22}), "pushed_back");
        QCOMPARE(steppingTo({2, 10}, {6, 10}), "snagged");
    }

    void heightsThatResolversReachOnRoughGroundAreNeverFaults()
    {
        for (int seed = 0; seed < seeds(600); ++seed) {
            RandomScene scene(seed);
            const Resolver& resolver = **Rules::builtIn().resolver(seed % 3 == 0 ? "pixel" : "smooth");
            if (seed % 6 == 0)
                scene.mask = scene.dice.mask(ceilToInt(scene.box.w), ceilToInt(scene.box.h));
            scene.options.holdFlush = true;
            for (int step = 0; step < 12; ++step) {
                const Move move = scene.move(scene.delta(2));
                scene.box = resolver.resolve(scene.map, move, {}).box;
                std::vector<Finding> findings;
                judgeMove(scene.map, resolver, move, scene.box, findings);
                for (const Finding& finding : findings)
                    QVERIFY2(!finding.message.starts_with("Y"), concat(seed, ": ", finding.message).c_str());
            }
        }
    }

    void spawnIsJudgedByTheWholeBox()
    {
        const auto spawnedAt = [](double y) {
            return findingsIn(
                sketchLevel({"...", ".#."}, {{.name = "hero", .box = {4, y, 40, 8}, .controller = "top_down"}}), 0);
        };
        QCOMPARE(spawnedAt(8.5), "spawn_in_solid"); // no corner is inside
        QCOMPARE(spawnedAt(8), "");
    }

    void crushIsFoundOnlyWithoutRoom()
    {
        const auto pressedTo = [](double y) {
            return findingsIn(
                sketchLevel({".", ".", "#"}, {{.name = "hero", .box = {4, 24, 12, 8}, .controller = "platformer"},
                                              {.name = "press",
                                               .box = {0, 0, 16, 8},
                                               .controller = "path",
                                               .fields = {{"points", Array{Value(Vec2{0, y})}}}}}),
                27);
        };
        QCOMPARE(pressedTo(30).left(7), "crushed");
        QCOMPARE(pressedTo(16), "");
    }

    void jitterIsAlternationThatNobodyAskedFor()
    {
        Rules rules = Rules::builtIn();
        rules.resolvers.push_back({.name = "blinking", .resolve = [](const TileMap&, const Move& move, Tracer) {
                                       return Resolution{.box = move.box.moved({move.delta.x, 0}),
                                                         .contacts =
                                                             move.options.grounded ? Contacts{} : Contacts{Side::Down}};
                                   }});
        Entity hero{.name = "hero", .box = {0, 8, 8, 8}, .controller = "platformer", .resolver = "blinking"};
        QCOMPARE(findingsIn(sketchLevel({"....", "####"}, {hero}), 20, rules), "jitter");
        QCOMPARE(findingsIn(sketchLevel({"....", "####"}, {hero}), 5, rules), "");

        const Entity ball{
            .name = "ball", .box = {0, 0, 15, 15}, .controller = "projectile", .fields = {{"bounce", true}}};
        QCOMPARE(findingsIn(sketchLevel({"."}, {ball}), 20), "");
    }

    void jitterIsFoundOnEveryKindOfGround()
    {
        for (const char* name : {"smooth", "pixel"}) {
            Rules rules = Rules::builtIn();
            Resolver blinking = **rules.resolver(name);
            blinking.name = "blinking";
            blinking.resolve = [own = blinking.resolve](const TileMap& map, const Move& move, Tracer) {
                Resolution end = own(map, move, {});
                end.contacts.set(Side::Down, end.contacts.has(Side::Down) && !move.options.grounded);
                return end;
            };
            rules.resolvers.push_back(blinking);
            const Entity hero = actor("platformer", {0, 8, 8, 8}, {}, "blinking");
            for (const char* ground : {"####", "----", "____"})
                QCOMPARE(findingsIn(sketchLevel({"....", ground}, {hero}), 30, rules), "jitter");
            const Entity raft = actor("path", {0, 16, 48, 4}, {{"points", Array{Value(Vec2{16, 16})}}});
            QCOMPARE(findingsIn(sketchLevel({"....", "...."}, {hero, raft}), 20, rules), "jitter");
        }
    }

    void beingShakenByAPlatformIsNotJitter()
    {
        const Entity shaker = actor("path", {0, 16, 64, 4}, {{"speed", 60}, {"points", Array{Value(Vec2{0, 17})}}});
        for (const char* resolver : {"smooth", "pixel"}) {
            for (const char* controller : {"platformer", "top_down"})
                QCOMPARE(
                    findingsIn(sketchLevel({"....", "...."}, {actor(controller, {0, 8, 8, 8}, {}, resolver), shaker}),
                               30),
                    "");
        }
        const Entity slow = actor("top_down", {0, 8, 8, 8}, {{"speed", 36}});
        QCOMPARE(findingsIn(sketchLevel({"....", "...."}, {slow, shaker}), 30, Rules::builtIn(),
                            Input::holding({Action::Down})),
                 "");
        Entity rattle = shaker;
        rattle.fields = {{"speed", 24}, {"points", Array{Value(Vec2{0, 16.5})}}};
        QCOMPARE(findingsIn(sketchLevel({"....", "...."}, {actor("platformer", {0, 8, 8, 8}), rattle}), 30), "");
    }

    void goingDownTheStairsOfASlopeIsNotJitter()
    {
        const Entity hero = actor("top_down", {0, 8, 8, 8}, {{"speed", 46}}, "pixel");
        QCOMPARE(findingsIn(sketchLevel({"..", "\\."}, {hero}), 30, Rules::builtIn(),
                            Input::holding({Action::Right, Action::Down})),
                 "");
    }

    void passingHolesOrBumpsIsNotJitter()
    {
        const Object fast{{"speed", 960}};
        QCOMPARE(findingsIn(sketchLevel({"..........", "#.#.#.#.#."}, {actor("top_down", {4, 8, 8, 8}, fast)}), 9), "");
        QCOMPARE(findingsIn(sketchLevel({"..........", R"(\/\/\/\/\/)"}, {actor("platformer", {0, 8, 8, 8}, fast)}), 9),
                 "");
    }

    void turningToAndFroOnASlopeIsNotJitter()
    {
        const Entity guard = actor("patrol", {0, 4, 15.5, 12}, {{"turn_at_edges", false}});
        QCOMPARE(findingsIn(sketchLevel({".", "\\"}, {guard}), 30), "");
    }

    void beingJostledByASolidPatrolIsNotJitter()
    {
        Entity guard = actor("patrol", {16, 8, 16, 8}, {{"speed", 60}});
        guard.solid = true;
        QCOMPARE(
            findingsIn(sketchLevel({"....", ".#.."}, {actor("top_down", {8, 8, 8, 8}, {{"speed", 120}}), guard}), 30),
            "");
    }

    void partsOfAPixelAreNotJitter()
    {
        // It gathers a quarter of a pixel in each frame in which the platform is away, and loses it in the next.
        const Entity shaker = actor("path", {7, 16, 8, 4}, {{"speed", 60}, {"points", Array{Value(Vec2{8, 16})}}});
        QCOMPARE(
            findingsIn(sketchLevel({"..", ".."}, {actor("top_down", {0, 8, 8, 8}, {{"speed", 15}}, "pixel"), shaker}),
                       30, Rules::builtIn(), Input::holding({Action::Down})),
            "");
    }

    void pixelMayStepOntoALedgeThatDoesNotHoldIt()
    {
        Entity hero = actor("top_down", {4, 10, 8, 8}, {}, "pixel");
        hero.options = {{"step_up", 2}};
        QCOMPARE(findingsIn(sketchLevel({"..", ".v"}, {hero}), 10), "");
    }

    void aPitIsNotOutOfBoundsWhateverTheResolverKnows()
    {
        TileMap map = sketch({"."});
        map.setPits({Side::Down});
        const auto judged = [&](double from, Vec2 delta, Vec2 to) {
            std::vector<Finding> findings;
            judgeMove(map, **Rules::builtIn().resolver("span"), {{0, from, 8, 8}, delta}, {to.x, to.y, 8, 8}, findings);
            return kindsOf(findings);
        };
        QCOMPARE(judged(6, {0, 4}, {0, 10}), "");
        QCOMPARE(judged(6, {0, 4}, {0, 8}), "");
        QCOMPARE(judged(6, {-1, 4}, {-1, 10}), "out_of_bounds");
    }

    void judgesAPushByTheShapesOfTheResolverThatMadeIt()
    {
        for (const char* name : {"smooth", "substep"}) {
            // As for an engine that takes whole frames, and sees shapes otherwise than the level's resolver does.
            Rules rules = Rules::builtIn();
            Resolver engine = **rules.resolver(name);
            engine.name = "engine";
            engine.knowsShapes = !engine.knowsShapes;
            rules.resolvers.push_back(engine);
            Level level = levelWith({"......", "......", "....x.", "######"}, {.shape = Shape::slope(0, 1)}, false,
                                    {actor("top_down", {52, 40, 8, 8}, {}, "engine"),
                                     actor("path", {40, 16, 8, 32}, {{"points", Array{Value(Vec2{60, 16})}}})});
            level.map.setTileSize(16, 16);

            // The platform pushes it onto the slope, which would be a fault in the engine's own moves.
            Play play(level, rules);
            std::vector<Finding> asDeclared;
            FrameReport report{.onMove = [&](int, const Move& move, const Resolution& end) {
                judgeMove(level.map, engine, move, end.box, asDeclared);
            }};
            while (play.state.frame < 30)
                play.simulation.step(play.state, {}, &report);
            QVERIFY(!asDeclared.empty());
            QCOMPARE(findingsIn(level, 30, rules, {}), "");
        }
    }

    void huntsOfRandomLevelsFindNoFaultInOurResolvers()
    {
        for (int seed = 0; seed < seeds(40); ++seed) {
            const Simulation simulation =
                *Simulation::create(RandomLevel(seed, seed % 2 == 0 ? "smooth" : "pixel").level());
            const HuntResult result =
                hunt(simulation, simulation.start(), {.frames = 1000, .threads = 1, .shrinks = false});
            for (const HuntFinding& caught : result.findings)
                QVERIFY2(caught.finding.kind == Finding::Kind::Crushed,
                         concat(seed, ": ", caught.finding.message).c_str());
        }
    }
};

TILESTEP_SUITE(DetectorTest);

} // namespace tilestep::test

#include "tst_detector.moc"
