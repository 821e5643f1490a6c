#include "play.h"
#include "support/suite.h"

namespace tilestep::test {

/// The platformer's fields of feel, and what ladders, belts and bounces must not do.
class FeelTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> hall(int rows, const std::string& air = "............")
    {
        std::vector<std::string> lines(rows, air);
        lines.back().assign(air.size(), '#');
        return lines;
    }

    static double riseOf(const Play& play) { return play.simulation.actors()[0].entity->box.y - play.reached.y; }

    static Entity lift(Box box, Vec2 to, double speed)
    {
        return actor("path", box, {{"points", Array{Value(to)}}, {"speed", speed}});
    }

private slots:
    void aJumpIsAsHighAsItIsSetAtAnyFrameRate()
    {
        for (const double fps : {30, 47, 60, 144, 240}) {
            for (const double time : {0.0, 0.15, 0.37, 0.8}) {
                for (const double apex : {1.0, 0.4}) {
                    const Object fields{{"jump_height", 70}, {"jump_time", time}, {"apex_gravity", apex}};
                    const Simulation simulation =
                        *Simulation::create(sketchLevel(hall(8), {heroAt({1, 6}, fields)}), fps);
                    State state = simulation.start();
                    double top = HUGE_VAL;
                    do
                        simulation.step(state, Input::holding({Action::Jump}));
                    while (std::exchange(top, std::min(top, state.entities[0].position.y))
                           > state.entities[0].position.y);
                    COMPARE_NEAR(98 - top, 70);
                    QVERIFY(time == 0 || apex < 1 || std::abs((state.frame - 1) / fps - time) <= 1 / fps);
                }
            }
        }
    }

    void aLightApexHangsOnlyWhileJumpIsHeld()
    {
        const auto framesInAir = [](double apex, int held) {
            Play play(hall(8), {heroAt({1, 6}, {{"jump_height", 50}, {"apex_gravity", apex}, {"jump_cut", 1}})});
            for (play.hold({Action::Jump}, held); !play.entity().contacts.has(Side::Down);)
                play.wait();
            return play.state.frame;
        };
        QVERIFY(framesInAir(0.3, 40) >= framesInAir(1, 30) + 12);
        QVERIFY(framesInAir(0.3, 1) <= framesInAir(1, 1));
    }

    void brakingAndAirControl()
    {
        Play sliding(hall(2), {heroAt({0, 0}, {{"braking", 600}})});
        QCOMPARE(sliding.hold({Action::Right}).entity().velocity.x, 90);
        QCOMPARE(sliding.wait(3).entity().velocity.x, 60);

        Play flying(hall(8), {heroAt({3, 6}, {{"air_control", 0}})});
        QCOMPARE(flying.hold({Action::Right}).hold({Action::Jump, Action::Left}, 10).entity().velocity.x, 90);
    }

    void aWallSlowsAFallOnlyWhileItIsPushed()
    {
        Play play(hall(20, "#.."), {heroAt({1, 0}, {{"wall_slide", 30}})});
        QCOMPARE(play.hold({Action::Left}, 20).entity().velocity.y, 30);
        QCOMPARE(play.wait(2).entity().velocity.y, 60);
    }

    void aHeadIsNudgedPastACorner()
    {
        const auto jumpFrom = [](double x, double most) {
            Play play({"....", "....", "##..", "....", "....", "####"},
                      {actor("platformer", {x, 66, 12, 14}, {{"corner_correction", most}})});
            play.hold({Action::Jump}, 20);
            return std::pair(play.entity().position.x, riseOf(play));
        };
        QCOMPARE(jumpFrom(28.5, 4), std::pair(32.0, 47.5));
        QCOMPARE(jumpFrom(27.5, 4), std::pair(27.5, 18.0));
        QCOMPARE(jumpFrom(31, 0), std::pair(31.0, 18.0));
    }

    void aWalkerIsNudgedIntoAGapThatItJustFits()
    {
        const auto walk = [](double y, Action way) {
            return Play({".#.", "...", ".#."},
                        {actor("top_down", {way == Action::Right ? 0.0 : 32, y, 16, 16}, {{"corner_correction", 4}})})
                .hold({way}, 30)
                .entity()
                .position;
        };
        QVERIFY((walk(13.3, Action::Right) - Vec2{32, 16}).length() < 1e-9);
        QVERIFY((walk(19.7, Action::Left) - Vec2{0, 16}).length() < 1e-9);
        QCOMPARE(walk(21, Action::Right), (Vec2{0, 21}));
    }

    void aClimberIsPulledToTheMiddleIfItAsks()
    {
        const auto climb = [](bool centres) {
            return Play({"...", "#H#", "#H#", ".H.", "###"},
                        {actor("platformer", {23, 50, 12, 14}, {{"ladder_centring", centres}})})
                .hold({Action::Up}, 90)
                .wait(20)
                .entity()
                .position;
        };
        QCOMPARE(climb(true), (Vec2{18, 2}));
        QCOMPARE(climb(false), (Vec2{23, 48}));
    }

    void noRhythmOfJumpsBeatsHalfTheTakeOffSpeedOnALadder()
    {
        for (int held = 1; held < 9; ++held) {
            for (int released = 1; released < 5; ++released) {
                Play play(hall(60, ".H."), {heroAt({1, 58})});
                while (play.state.frame < 240)
                    play.hold({Action::Up, Action::Jump}, held).hold({Action::Up}, released);
                QVERIFY2(riseOf(play) * 60 / play.state.frame <= 150,
                         qPrintable(QString("%1 and %2").arg(held).arg(released)));
            }
        }
    }

    void aLiftsVelocityIsAddedToAJumpIfItAsks()
    {
        const auto jump = [](bool boosts, Vec2 to) {
            Play play(hall(14), {heroAt({1, 10}, {{"lift_boost", boosts}}), lift({8, 176, 32, 8}, to, 60)});
            return play.wait(5).hold({Action::Jump}, 2).entity().velocity;
        };
        QCOMPARE(jump(false, {8, 0}), (Vec2{0, -270}));
        COMPARE_NEAR(jump(true, {8, 0}).y, -330);
        COMPARE_NEAR(jump(true, {150, 176}).x, 60);

        Play play(hall(14), {heroAt({1, 10}, {{"lift_boost", true}}), lift({8, 176, 32, 8}, {150, 176}, 60)});
        play.wait(5).hold({Action::Jump}, 60);
        QVERIFY(std::abs(play.entity().position.x - play.entity(1).position.x - 10) <= 2
                && play.entity().boost == Vec2{});
    }

    void aBoostByWholePixelsIsTheSameInEveryFrame()
    {
        Entity hero = heroAt({1, 10}, {{"lift_boost", true}});
        hero.resolver = "pixel";
        for (const int frames : {10, 11, 12}) {
            Play play(hall(14), {hero, lift({8, 176, 32, 8}, {8, 0}, 30)});
            COMPARE_NEAR(play.wait(frames).hold({Action::Jump}).entity().velocity.y, -315);
        }
    }

    void whatBeltsBringTogetherComesToRest()
    {
        for (const char* controller : {"platformer", "top_down", "patrol", "crate"}) {
            const bool isAbove = std::string_view(controller) == "top_down";
            Level level = sketchLevel({isAbove ? ">>><<<" : "......", ">>><<<"},
                                      {actor(controller, {3, 2, 12, 14}, {{"speed", 0}})});
            for (const auto& [id, speed] : {std::pair{'>', 50.0}, {'<', -70.0}}) {
                level.map.setTile(id, {.conveyor = {speed, 0}});
                level.map.setSolid(id, !isAbove);
            }
            Play play(level);
            const double x = play.wait(100).entity().position.x;
            QVERIFY2(std::abs(x - 42) < 1.2 && play.wait().entity().position.x == x, controller);
        }
    }

    void aBounceKeepsItsShareOfSpeed()
    {
        const auto heightAfter = [](double bounce, int bounces) {
            Play play(hall(10), {actor("projectile", {20, 36, 8, 8},
                                       {{"velocity", Vec2{}}, {"gravity", 900}, {"bounce", bounce}})});
            while (play.count(Event::Kind::ContactBegan) < bounces || play.entity().velocity.y < 0)
                play.wait();
            return 136 - play.entity().position.y;
        };
        QVERIFY(std::abs(heightAfter(1, 40) - 100) < 0.2);
        QVERIFY(std::abs(heightAfter(0.5, 1) - 25) < 0.2);
    }
};

TILESTEP_SUITE(FeelTest);

} // namespace tilestep::test

#include "tst_feel.moc"
