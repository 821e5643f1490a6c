#include "play.h"
#include "support/suite.h"

namespace tilestep::test {

/// Crates, stacks, one-way movers, and what meets on the way.
class CarryingTest : public QObject {
    Q_OBJECT

    static Entity crate(Cell cell, double gravity = 900)
    {
        return {.name = concat("crate ", cell.col, " ", cell.row),
                .box = markerAt("", cell).box,
                .controller = "crate",
                .fields = {{"gravity", gravity}}};
    }

    static Entity mover(Box box, Vec2 to, double speed = 60, bool oneWay = false)
    {
        Entity platform = actor("path", box, {{"points", Array{Value(to)}}, {"speed", speed}});
        platform.oneWay = oneWay;
        return platform;
    }

    static std::vector<std::string> yard()
    {
        std::vector<std::string> rows(8, "............");
        rows.back() = "############";
        return rows;
    }

private slots:
    void aRowOfCratesIsPushedToTheWallWithWhatIsOnIt()
    {
        Play play(yard(), {heroAt({0, 6}), crate({2, 6}), crate({4, 6}), crate({2, 5})});
        QCOMPARE(play.hold({Action::Right}, 200).where(), "148, 98: right, down");
        QCOMPARE(play.where(1), "160, 96: down");
        QCOMPARE(play.where(2), "176, 96: down");
        QCOMPARE(play.where(3), "160, 80: down");
    }

    void aCrateDropsIntoAHoleThatItJustFits()
    {
        for (const Action way : {Action::Right, Action::Left}) {
            const int flip = way == Action::Left ? 6 : 0;
            Play play({".......", "###.###", "#######"},
                      {heroAt({flip, 0}, {{"speed", 77}}), crate({std::abs(flip - 1), 0})});
            QCOMPARE(play.hold({way}, 120).where(1), "48, 16: down");
            QVERIFY(play.entity().contacts.hasAlong(Axis::X) && play.entity().position.y == 2);
        }
    }

    void soDoesOneThatMovesByWholePixels()
    {
        std::vector cast{heroAt({6, 0}, {{"speed", 200}}), crate({5, 0})};
        cast[0].resolver = cast[1].resolver = "pixel";
        QCOMPARE(Play({".......", "###.###", "#######"}, cast).hold({Action::Left}, 120).entity(1).position.y, 16);
    }

    void aCrateRestsOnAHead()
    {
        Play play(yard(), {heroAt({1, 6}), crate({1, 2})});
        QCOMPARE(play.wait(60).where(1), "16, 82: down");
        QCOMPARE(play.where(), "18, 98: down");
    }

    void fromAboveCratesGoEveryWayAndOnTheGridOneAtATime()
    {
        Play free({"...", "...", "...", "..."}, {heroAt({1, 0}, {}, "top_down"), crate({1, 1}, 0), crate({1, 2}, 0)});
        QCOMPARE(free.hold({Action::Down}, 60).entity(2).position, (Vec2{16, 48}));

        Play puzzle({"......"}, {heroAt({0, 0}, {}, "grid"), crate({1, 0}, 0), crate({4, 0}, 0)});
        QCOMPARE(puzzle.hold({Action::Right}, 60).entity().position.x, 34);
        QCOMPARE(puzzle.entity(1).position.x, 48);
        QCOMPARE(puzzle.entity(2).position.x, 64);
    }

    void aStackRidesTogetherEveryWay()
    {
        for (const Vec2 to : {Vec2{120, 80}, Vec2{48, 50}, Vec2{48, 104}, Vec2{0, 60}}) {
            Entity block = actor("patrol", {56, 48, 16, 16}, {{"speed", 0}});
            block.solid = true;
            Entity hero = heroAt({0, 0});
            hero.box = hero.box.at({58, 34});
            Play play(yard(), {hero, block, crate({4, 4}), mover({48, 80, 48, 8}, to, 45)});
            for (int frame = 0; frame < 200; ++frame) {
                const Vec2 offset = play.wait().entity().position - play.entity(3).position;
                QVERIFY2((offset - Vec2{10, -46}).length() < 1e-6, qPrintable(play.where()));
            }
            QCOMPARE(play.count(Event::Kind::Died), 0);
        }
    }

    void theTopOfAStackIsWhatIsCrushed()
    {
        Play play({"...", "...", "...", "..."}, {heroAt({1, 1}), crate({1, 2}), mover({16, 48, 16, 8}, {16, 20})});
        play.wait(20);
        QVERIFY(play.count(Event::Kind::Crushed) > 0 && play.entity(1).alive);
    }

    void aRiderStaysOnFirmGroundUntilMostOfItIsAboard()
    {
        const auto drift = [](double x) {
            Play play({"........", "###.....", "........"},
                      {actor("platformer", {x, 2, 12, 14}), mover({48, 16, 32, 8}, {90, 16})});
            return play.wait(10).entity().position.x - x;
        };
        QCOMPARE(drift(39), 0);
        COMPARE_NEAR(drift(44), 10);
    }

    void aOneWayMoverIsSolidOnlyFromAbove()
    {
        Play play(yard(), {heroAt({2, 6}), mover({16, 80, 64, 6}, {100, 80}, 10, true)});
        QCOMPARE(play.hold({Action::Jump}, 60).entity().position.y, 66);
        const double x = play.entity().position.x;
        play.wait(60);
        COMPARE_NEAR(play.entity().position.x, x + 10);
        QCOMPARE(play.hold({Action::Down, Action::Jump}).wait(30).entity().position.y, 98);

        Play passing(yard(), {heroAt({3, 6}), mover({0, 102, 32, 6}, {100, 102}, 60, true)});
        QCOMPARE(passing.wait(90).where(), "50, 98: down");

        Play rising({"...", "...", "..."}, {heroAt({1, 1}), mover({16, 32, 16, 4}, {16, 4}, 60, true)});
        QCOMPARE(rising.wait(25).count(Event::Kind::Crushed), 0);
    }

    void aFastEntityHitsWhatItPasses()
    {
        const auto deaths = [](double y, bool repeats) {
            Entity bullet = actor("projectile", {4, y, 2, 2}, {{"velocity", Vec2{4000, 0}}, {"repeat", repeats}});
            bullet.deadly = true;
            return Play(yard(), {heroAt({6, 6}), bullet}).wait(4).count(Event::Kind::Died);
        };
        QCOMPARE(deaths(104, false), 1);
        QCOMPARE(deaths(96, false), 0);
        QCOMPARE(deaths(104, true), 1); // going back to its start is no flight
    }

    void aMirroredMaskFacesWithItsEntityButNotIntoAWall()
    {
        Entity walker = actor("top_down", {8, 0, 8, 2}, {}, "pixel");
        walker.mask = drawMask({"##......", "##......"});
        walker.mirrorMask = true;
        Play play({".#"}, {walker});
        QCOMPARE(play.hold({Action::Right}, 20).entity().position.x, 14);
        QVERIFY(!play.hold({Action::Left}).entity().facesLeft);
        QCOMPARE(play.hold({Action::Left}, 20).entity().position.x, -6);
        QVERIFY(play.entity().facesLeft);
    }
};

TILESTEP_SUITE(CarryingTest);

} // namespace tilestep::test

#include "tst_carrying.moc"
