#include "play.h"
#include "support/suite.h"

namespace tilestep::test {

class ControllersTest : public QObject {
    Q_OBJECT

    using enum Action;

    static Entity walker(Cell cell, bool gravity = false, const std::string& resolver = {})
    {
        return actor("grid", {cell.col * 16.0, cell.row * 16.0, 16, 16}, {{"step_frames", 4}, {"gravity", gravity}},
                     resolver);
    }

    static Entity guard(Box box, const std::string& resolver = {})
    {
        return actor("patrol", box, {{"speed", 60}}, resolver);
    }

private slots:
    void topDownIsNoFasterDiagonally()
    {
        Play play({"....", "...."}, {actor("top_down", {0, 0, 8, 8}, {{"speed", 60}})});
        COMPARE_NEAR(play.hold({Right, Down}, 10).entity().position.length(), 10);
    }

    void topDownSlidesAlongWalls()
    {
        Play play({"...."}, {actor("top_down", {0, 8, 8, 8}, {{"speed", 60}})});
        QCOMPARE(play.hold({Right, Down}, 10).where(), "7.071068, 8: down");
        QCOMPARE(play.hold({Up}).where(), "7.071068, 7: none");
    }

    void topDownTakesAnalogInput()
    {
        Play play({"...."}, {actor("top_down", {0, 0, 8, 8}, {{"speed", 60}})});
        play.simulation.step(play.state, {.axis = Vec2{0.25, 0}});
        QCOMPARE(play.where(), "0.25, 0: none");
    }

    void topDownGetsOffASlipperyConveyorsEnd()
    {
        Play play(
            levelWith({"xxx"}, {.friction = 0.1, .conveyor = {30, 0}}, false, {actor("top_down", {30, 0, 8, 8})}));
        QCOMPARE(play.wait(60).where(), "40, 0: right");
        QVERIFY(play.hold({Left}, 30).entity().position.x < 30);
    }

    void gridStepsAtOnceAndGlidesAfter()
    {
        Play play({"..."}, {walker({0, 0})});
        QCOMPARE(play.hold({Right}).where(), "16, 0: none");
        QCOMPARE(play.entity().drawOffset, (Vec2{-12, 0}));
        QCOMPARE(play.hold({Right}, 3).where(), "16, 0: none");
        QCOMPARE(play.entity().drawOffset, Vec2{});
        QCOMPARE(play.hold({Right}, 20).where(), "32, 0: right");
    }

    void gridCharacterMayCoverSeveralCells()
    {
        Play play({"...#", "....", "...."}, {actor("grid", {0, 0, 32, 32})});
        QCOMPARE(play.hold({Right}, 40).where(), "16, 0: right");
        QCOMPARE(play.hold({Down}, 8).hold({Right}, 8).where(), "32, 16: none");
    }

    void gridCharactersNeverShareACell()
    {
        Play play({"#.#", "...", "###"}, {walker({1, 0}), walker({0, 1})});
        play.hold({Right, Down}, 2);
        QCOMPARE(play.entity(0).position, (Vec2{16, 16}));
        QCOMPARE(play.entity(1).position, (Vec2{0, 16}));
    }

    void gridLedgeHasNoWayBack()
    {
        QCOMPARE(Play({".", "v", "."}, {walker({0, 0})}).hold({Down}, 8).hold({Up}, 8).where(), "0, 32: up");
    }

    void gridGravityFallsToTheFloorAndCannotFly()
    {
        for (const char* resolver : {"grid", "smooth", "pixel", "substep"}) {
            Play play({"..", "#.", "#.", "##"}, {walker({0, 0}, true, resolver)});
            QCOMPARE(play.hold({Up}, 8).where(), "0, 0: down");
            QCOMPARE(play.hold({Right}).wait(20).hold({Up}, 8).where(), "16, 32: down");
        }
    }

    void gridClimbsLadders()
    {
        Play play({"..", "H#", "H.", "H."}, {walker({0, 3}, true)});
        QCOMPARE(play.hold({Up}).wait(20).where(), "0, 32: none");
        QCOMPARE(play.hold({Up}, 20).where(), "0, 0: down");
        QCOMPARE(play.hold({Down}, 20).where(), "0, 48: down");
    }

    void gridClimbsOnlyClimbableWalls()
    {
        const std::vector<std::string> rows{"..", ".x", ".x"};
        QCOMPARE(Play(levelWith(rows, {}, true, {walker({0, 2}, true)})).hold({Up}, 20).where(), "0, 32: down");
        Play play(levelWith(rows, {.climbable = true}, true, {walker({0, 2}, true)}));
        QCOMPARE(play.hold({Up}, 20).hold({Right}, 4).where(), "16, 0: down");
    }

    void patrolTurnsAtWalls()
    {
        Play play({".."}, {guard({0, 8, 8, 8})});
        QCOMPARE(play.wait(25).where(), "24, 8: right, down");
        QCOMPARE(play.wait(4).where(), "20, 8: down");
        QVERIFY(play.entity().facesLeft);
    }

    void patrolTurnsAtEdges()
    {
        for (const char* resolver : {"smooth", "pixel", "substep"}) {
            Play play({".....", ".###.", "....."}, {guard({24, 8, 8, 8}, resolver)});
            QCOMPARE(play.wait(300).reached, (Box{17, 8, 38, 0}));
        }
    }

    void patrolSeesAGapBeforeAWall()
    {
        QCOMPARE(Play({"....#", "###.#", "....."}, {guard({0, 0, 16, 16})}).wait(300).reached.bottom(), 0.0);
    }

    void patrolCanWalkOffEdges()
    {
        Play play({"...", "#.."}, {actor("patrol", {0, 8, 8, 8}, {{"turn_at_edges", false}})});
        QCOMPARE(play.wait(60).entity().position.y, 24.0);
    }

    void patrolWalksOverSlopes()
    {
        for (const char* resolver : {"smooth", "pixel"}) {
            Entity entity = guard({0, 36, 12, 12}, resolver);
            entity.options = {{"step_up", 1}};
            Play play({"........", "../#\\...", "./###\\..", "########"}, {entity});
            QCOMPARE(play.wait(117).where(), "116, 36: right, down");
            QCOMPARE(play.wait(117).where(), "0, 36: left, down");
        }
    }

    void patrolMayGoUpAndDown()
    {
        Play play({".", "."}, {actor("patrol", {0, 4, 8, 8}, {{"speed", 60}, {"direction", "up"}})});
        QCOMPARE(play.wait(100).reached, (Box{0, 0, 0, 24}));
    }

    void projectileStopsAtAWall()
    {
        Play play({"..#"}, {actor("projectile", {0, 0, 4, 4}, {{"velocity", Vec2{6000, 0}}})});
        QCOMPARE(play.wait(5).where(), "28, 0: right");
        QCOMPARE(play.entity().velocity, Vec2{});
    }

    void projectileBounces()
    {
        Play play({"."}, {actor("projectile", {11, 0, 4, 4}, {{"velocity", Vec2{120, 60}}, {"bounce", 0.5}})});
        QCOMPARE(play.wait(3).where(), "10, 3: none");
        QCOMPARE(play.entity().velocity, (Vec2{-60, 60}));
    }

    void projectileArcsAndRepeats()
    {
        Play play({"."}, {actor("projectile", {7, 0, 4, 4}, {{"gravity", 3600}, {"repeat", true}})});
        QCOMPARE(play.wait(3).where(), "12, 6: right");
        QCOMPARE(play.wait(2).where(), "9, 1: none");
    }

    void repeatingProjectileOutlivesAPit()
    {
        Level level = sketchLevel({"."}, {actor("projectile", {0, 0, 4, 4}, {{"repeat", true}})});
        level.map.setPits({Side::Right});
        QCOMPARE(Play(level).wait(10).where(), "4, 0: none");
    }

    void pathGoesThereAndBackOrRound()
    {
        Object fields{{"speed", 60}, {"points", Array{Vec2{30, 0}, Vec2{30, 40}}}};
        Play shuttle({"#"}, {actor("path", {0, 0, 8, 8}, fields)});
        QCOMPARE(shuttle.wait(40).where(), "30, 10: none");
        QCOMPARE(shuttle.wait(40).where(), "30, 30: none");
        QCOMPARE(shuttle.wait(65).where(), "5, 0: none");
        fields.set("loop", true);
        QCOMPARE(Play({"#"}, {actor("path", {0, 0, 8, 8}, fields)}).wait(95).where(), "15, 20: none");
    }

    void staticAndPointlessEntitiesStayPut()
    {
        Play play({"..", ".."}, {actor("static", {1, 2, 8, 8}), actor("path", {20, 4, 8, 8})});
        QCOMPARE(play.hold({Right}, 9).state.entities, play.simulation.start().entities);
    }
};

TILESTEP_SUITE(ControllersTest);

} // namespace tilestep::test

#include "tst_controllers.moc"
