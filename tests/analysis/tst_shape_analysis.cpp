#include "resolve/drawn_shapes.h"
#include "sim/play.h"
#include "support/suite.h"

#include <tilestep/analysis/detector.h>
#include <tilestep/analysis/explanation.h>
#include <tilestep/analysis/level_check.h>
#include <tilestep/analysis/outlines.h>
#include <tilestep/analysis/reach.h>
#include <tilestep/analysis/reach/jump_arcs.h>

namespace tilestep::test {

/// What the detectors, Why, the checks, reach and the outlines make of collision shapes.
class ShapeAnalysisTest : public QObject {
    Q_OBJECT

    using Role = CollisionShape::Role;

    static Simulation simulationOf(std::vector<CollisionShape> shapes, std::vector<Entity> entities)
    {
        return *Simulation::create({.map = roomWith(std::move(shapes)), .entities = std::move(entities)});
    }

    /// The kinds of finding in a move of a box of 10 by 10 pixels that is said to have ended at `end`.
    static std::string judged(const CollisionShape& shape, Vec2 from, Vec2 delta, Vec2 end,
                              const char* resolver = "smooth")
    {
        std::vector<Finding> findings;
        const Box box{from.x, from.y, 10, 10};
        judgeMove(roomWith({shape}), **Rules::builtIn().resolver(resolver), {box, delta}, box.at(end), findings);
        std::string kinds;
        for (const Finding& finding : findings)
            kinds += finding.kindName();
        return kinds;
    }

    static QStringList problemsOf(const Simulation& simulation)
    {
        QStringList lines;
        for (const Problem& problem : checkLevel(simulation))
            lines << QString::fromStdString(problem.kind + ": " + problem.message);
        return lines;
    }

private slots:
    void faultsAmongShapesAreFound()
    {
        const CollisionShape ramp = polygon({{100, 160}, {200, 60}, {200, 160}});
        QCOMPARE(judged(ramp, {140, 90}, {0, 20}, {140, 100}), "");
        QCOMPARE(judged(ramp, {140, 90}, {0, 20}, {140, 100.001}), "embedded");
        QCOMPARE(judged(ramp, {180, 20}, {0, 120}, {180, 140}), "embedded"); // no edge is near
        QCOMPARE(judged(ramp, {140, 90}, {0, 20}, {140, 99}), "not_flush");
        QCOMPARE(judged(ramp, {110, 90}, {5, 0}, {110, 90}), "snagged"); // within its bounds, but far from it
        QCOMPARE(judged(ramp, {140, 90}, {0, 20}, {140, 110}, "span"), "");

        const CollisionShape fence = polyline({{100, 0}, {100, 160}});
        QCOMPARE(judged(fence, {85, 50}, {20, 0}, {90, 50}), "");
        QCOMPARE(judged(fence, {85, 50}, {20, 0}, {105, 50}), "tunnelled");
        QCOMPARE(judged(polyline({{100, 0}, {120, 160}}), {95, 80}, {22, 1}, {117, 81}), "tunnelled");
        QCOMPARE(judged(polyline({{0, 60}, {320, 100}}), {150, 60}, {1, 30}, {151, 90}), "tunnelled");
        QCOMPARE(judged(polyline({{0, 60}, {320, 100}}, Role::OneWay), {150, 90}, {0, -30}, {150, 60}), "");
    }

    void whyNamesTheShapeAndLightsItsEdge()
    {
        CollisionShape spikes = polygon({{50, 140}, {60, 140}, {55, 100}}, Role::Deadly);
        spikes.name = "spikes";
        const Simulation simulation =
            simulationOf({polyline({{0, 120}, {320, 120}}), spikes}, {actor("platformer", {44, 110, 10, 10})});
        State state = simulation.start();
        FrameReport report{.trace = EntityTrace{}};
        simulation.step(state, {}, &report);
        const std::vector<Reason> reasons = explain(simulation, report);
        const Reason& ground = reasons.front().details.back();
        QCOMPARE(
            ground.text,
            "Ground test: down. The box rests on solid polyline 0. That edge of it runs from (0, 120) to (320, 120).");
        QVERIFY(ground.edges == (std::vector<Segment>{{{0, 120}, {320, 120}}}));
        QCOMPARE(reasons.back().text, "platformer died: it touched deadly polygon 1 (spikes).");
        QVERIFY(reasons.back().areas.at(0) == spikes.bounds());
    }

    void checkFindsASpawnInsideAShapeAndFreesIt()
    {
        const Simulation simulation =
            simulationOf({CollisionShape::rectangle({0, 100.5, 320, 60})}, {actor("platformer", {50, 110, 10, 10})});
        const std::vector<Problem> problems = checkLevel(simulation);
        QCOMPARE(problems.size(), 1);
        QCOMPARE(problems[0].kind, "spawn_in_solid");
        QCOMPARE(problems[0].fixName, "Move it to (50, 90.5)");
    }

    void checkFindsDegenerateShapes()
    {
        std::vector<Vec2> star(501);
        for (int point = 0; point < std::ssize(star); ++point)
            star[point] = {100 + 50 * std::cos(point * 3.1353), 80 + 50 * std::sin(point * 3.1353)};
        QCOMPARE(problemsOf(simulationOf({polyline({{5, 5}, {5, 5}}), polygon({{0, 0}, {4, 4}, {8, 8}}), polygon(star),
                                          polygon({{0, 0}, {9, 9}, {9, 0}, {0, 9}})},
                                         {})),
                 (QStringList{"degenerate_shape: The solid polyline 0 has all of its points in one place.",
                              "degenerate_shape: The solid polygon 1 encloses nothing, so it acts as a line.",
                              "degenerate_shape: The solid polygon 2 is too tangled to have an inside, so only its "
                              "outline collides."}));
    }

    void checkFindsALipBetweenShapesAndAResolverThatIgnoresThem()
    {
        const auto groundWithStep = [](double height) {
            return std::vector{polyline({{0, 100}, {100, 100}}), polyline({{100, 100 - height}, {320, 100 - height}})};
        };
        const Entity hero = actor("platformer", {50, 90, 10, 10});
        const Simulation lipped = simulationOf(groundWithStep(0.25), {hero});
        QCOMPARE(problemsOf(lipped), QStringList{"shape_seam: Near (100, 100), solid polyline 1 stands 0.25 px "
                                                 "above the ground, which stops platformer walking right."});
        Level fixed = lipped.level();
        checkLevel(lipped)[0].fix(fixed);
        QVERIFY(Play(fixed).hold({Action::Right}, 60).entity().position.x > 120);
        QCOMPARE(problemsOf(*Simulation::create(fixed)), QStringList());
        QCOMPARE(problemsOf(simulationOf(groundWithStep(0), {hero})), QStringList());
        QCOMPARE(problemsOf(simulationOf(groundWithStep(1), {hero})), QStringList());
        QVERIFY(problemsOf(simulationOf(groundWithStep(0), {actor("platformer", hero.box, {}, "span")}))
                    .at(0)
                    .startsWith("shapes_ignored"));
    }

    void reachClimbsAndDropsWhereOnlyShapesAllowIt()
    {
        const auto outcomeOf = [](std::vector<CollisionShape> shapes, const Entity& hero, Cell goal) {
            const Simulation simulation = simulationOf(std::move(shapes), {hero});
            return reach(simulation, simulation.start(), 0, goal, {.frames = 20'000}).outcome;
        };
        using Outcome = ReachResult::Outcome;
        const Entity heavy = actor("platformer", {3, 150, 10, 10}, {{"jump_speed", 0}});
        QVERIFY(outcomeOf({CollisionShape::rectangle({0, 100, 16, 60}, Role::Ladder)}, heavy, {0, 6})
                == Outcome::Reached);
        QVERIFY(
            outcomeOf({polyline({{0, 120}, {320, 120}}, Role::OneWay)}, actor("platformer", {3, 110, 10, 10}), {0, 9})
            == Outcome::Reached);
        const Entity walker = actor("grid", {0, 0, 16, 16}, {{"step_frames", 1}});
        QVERIFY(outcomeOf({polyline({{32, 0}, {32, 144}})}, walker, {2, 0}) == Outcome::Reached);
        QVERIFY(outcomeOf({polyline({{32, 0}, {32, 160}})}, walker, {2, 0}) == Outcome::Unreachable);
    }

    void jumpArcsLandOnShapes()
    {
        const Simulation simulation =
            simulationOf({polyline({{0, 100.5}, {320, 100.5}})}, {actor("platformer", {150, 80, 10, 10})});
        const std::vector<JumpArc> arcs = jumpArcs(simulation, 0, {150, 80});
        QCOMPARE(arcs.size(), 6);
        for (const JumpArc& arc : arcs)
            QCOMPARE(arc.path.back().y, 90.5);
    }

    void outlinesListEachShapeWhereItLies()
    {
        CollisionShape gate = polyline({{0, 0}, {0, 9}});
        gate.blocks = {{"enemy"}};
        TileMap map = sketch({".x"});
        map.setCollisionShapes({gate});
        map.setSolid('x', true);
        map.setTile('x', {.deadly = true, .collisionShapes = {polygon({{0, 16}, {8, 0}, {16, 16}})}});
        const MapShapes shapes = *mergeShapes(map);
        QVERIFY(shapes.rectangles.empty() && shapes.deadly.empty());
        QVERIFY(shapes.drawn
                == (std::vector{polygon({{16, 16}, {24, 0}, {32, 16}}),
                                polygon({{16, 16}, {24, 0}, {32, 16}}, Role::Deadly)}));
        QCOMPARE(mergeShapes(map, "enemy")->drawn.size(), 3);
    }
};

TILESTEP_SUITE(ShapeAnalysisTest);

} // namespace tilestep::test

#include "tst_shape_analysis.moc"
