#include "play.h"
#include "resolve/drawn_shapes.h"
#include "support/suite.h"

namespace tilestep::test {

/// The controllers among collision shapes.
class ShapePlayTest : public QObject {
    Q_OBJECT

    using Role = CollisionShape::Role;

    static Play playAmong(std::vector<CollisionShape> shapes, const Entity& entity)
    {
        return Play(Level{.map = roomWith(std::move(shapes)), .entities = std::vector{entity}});
    }

    static Entity heroAt(Vec2 corner, const Object& fields = {}, const std::string& resolver = {})
    {
        return actor("platformer", {corner.x, corner.y, 10, 10}, fields, resolver);
    }

    static void ourResolvers()
    {
        QTest::addColumn<QString>("resolver");
        for (const char* name : {"smooth", "pixel"})
            QTest::newRow(name) << name;
    }

private slots:
    void runsOverHillsWithoutLeavingTheGround()
    {
        Play play =
            playAmong({polyline({{0, 100}, {40, 100}, {70, 60}, {95.5, 90}, {130, 81}, {320, 140}})}, heroAt({5, 90}));
        play.hold({Action::Right}, 120);
        COMPARE_NEAR(play.entity().position.x, 185);
        QCOMPARE(play.count(Event::Kind::ContactEnded), 0);
    }

    void cannotJumpUpASteepFace()
    {
        Play play = playAmong({polygon({{30, 160}, {60, 20}, {320, 20}, {320, 160}})}, heroAt({10, 150}));
        for (int jump = 0; jump < 10; ++jump)
            play.hold({Action::Right, Action::Jump}, 25).hold({Action::Right});
        QVERIFY(play.reached.y > 95);
        QCOMPARE(play.hold({Action::Right}, 60).where(), "20, 150: right, down");
    }

    void climbsALadderAndStandsOnItsTop()
    {
        Play play = playAmong({CollisionShape::rectangle({21, 100.5, 7, 59.5}, Role::Ladder)}, heroAt({20, 150}));
        QCOMPARE(play.hold({Action::Up}, 70).wait(20).where(), "20, 90.5: down");
        QCOMPARE(play.hold({Action::Down}, 70).where(), "20, 150: down");
    }

    void holdsARopeWithAnyPartOfItsWidth()
    {
        const CollisionShape rope = polyline({{21, 0}, {21, 160}}, Role::Ladder);
        QCOMPARE(playAmong({rope}, heroAt({20, 150})).hold({Action::Up}, 30).where(), "20, 120: none");
        QCOMPARE(playAmong({rope}, heroAt({22, 150})).hold({Action::Up}, 30).where(), "22, 150: down");
    }

    void dropsThroughAOneWaySlope_data() { ourResolvers(); }
    void dropsThroughAOneWaySlope()
    {
        QFETCH(QString, resolver);
        Play play =
            playAmong({polyline({{0, 100}, {100, 50}}, Role::OneWay)}, heroAt({30, 60}, {}, resolver.toStdString()));
        QCOMPARE(play.wait(30).where(), "30, 70: down");
        QCOMPARE(play.hold({Action::Down, Action::Jump}).wait(60).where(), "30, 150: down");
    }

    void aPatrolTurnsAtTheEndsOfALine()
    {
        Play play = playAmong({polyline({{100, 100}, {140, 80}, {180, 100}})}, actor("patrol", {135, 70, 10, 10}));
        play.wait(400);
        QVERIFY(play.reached.x < 105 && play.reached.right() > 165 && play.reached.bottom() <= 90);
    }

    void whatIsDeadlyKillsOnlyWhereItIsDrawn_data() { ourResolvers(); }
    void whatIsDeadlyKillsOnlyWhereItIsDrawn()
    {
        QFETCH(QString, resolver);
        const auto deaths = [&](std::vector<CollisionShape> shapes, Vec2 corner) {
            return playAmong(std::move(shapes), heroAt(corner, {}, resolver.toStdString()))
                .wait(3)
                .count(Event::Kind::Died);
        };
        const CollisionShape overhang = polygon({{0, 100}, {60, 100}, {60, 160}}, Role::Deadly);
        QCOMPARE(deaths({overhang}, {39, 150}), 0);
        QCOMPARE(deaths({overhang}, {42, 150}), 3);

        const CollisionShape bank = CollisionShape::rectangle({0, 100, 50, 60});
        QCOMPARE(deaths({bank, CollisionShape::rectangle({50, 100, 50, 60}, Role::Deadly)}, {45, 90}), 0);
        QCOMPARE(deaths({bank, CollisionShape::rectangle({0, 100, 50, 60}, Role::Deadly)}, {45, 90}), 3);
        QCOMPARE(deaths({bank, polyline({{0, 100}, {50, 100}}, Role::Deadly)}, {20, 90}), 3);
    }

    void noSpeedSkipsADeadlyLine()
    {
        Play play = playAmong({polyline({{100, 0}, {100, 160}}, Role::Deadly)},
                              actor("top_down", {10, 50, 2, 2}, {{"speed", 9000}}));
        QCOMPARE(play.hold({Action::Right}).eventsOf(Event::Kind::Died).at(0).other, 0);
    }

    void eachShapeOfATileHasItsOwnRole()
    {
        const Tile trap{.collisionShapes = {CollisionShape::rectangle({0, 8, 16, 8}),
                                            polygon({{12, 8}, {14, 2}, {16, 8}}, Role::Deadly)}};
        Play play(levelWith({"..", "x."}, trap, false, {heroAt({0, 0})}));
        QCOMPARE(play.wait(30).where(), "0, 14: down");
        QCOMPARE(play.count(Event::Kind::Died), 0);
        const Event death = play.hold({Action::Right}, 3).eventsOf(Event::Kind::Died).at(0);
        QVERIFY(death.cell == (Cell{0, 1}) && death.other == -1);
    }
};

TILESTEP_SUITE(ShapePlayTest);

} // namespace tilestep::test

#include "tst_shape_play.moc"
