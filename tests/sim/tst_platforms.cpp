#include "play.h"
#include "support/suite.h"

#include <QPoint>

namespace tilestep::test {

class PlatformsTest : public QObject {
    Q_OBJECT

    const std::vector<std::string> m_sky{12, std::string(12, '.')};

    /// A platform that goes to `to` and back at a pixel a frame.
    static Entity lift(Box box, Vec2 to, double speed = 60)
    {
        return actor("path", box, {{"speed", speed}, {"points", Array{to}}});
    }

    static void addRows(bool withDiagonals)
    {
        QTest::addColumn<QByteArray>("resolver");
        QTest::addColumn<QPoint>("way");
        for (const char* resolver : {"smooth", "pixel", "substep", "probe", "span"}) {
            for (const QPoint way :
                 {QPoint(1, 0), QPoint(-1, 0), QPoint(0, 1), QPoint(0, -1), QPoint(1, 1), QPoint(-1, -1)}) {
                if (withDiagonals || way.manhattanLength() == 1)
                    QTest::addRow("%s %d,%d", resolver, way.x(), way.y()) << QByteArray(resolver) << way;
            }
        }
    }

    static Vec2 fetchWay()
    {
        QFETCH(QPoint, way);
        return Pixel{way.x(), way.y()}.corner();
    }

private slots:
    void carriesItsRider_data() { addRows(true); }
    void carriesItsRider()
    {
        QFETCH(QByteArray, resolver);
        for (const double speed : {7.0, 50.0, 400.0}) {
            Play play(m_sky, {actor("platformer", {88, 64, 16, 16}, {}, resolver.data()),
                              lift({80, 80, 32, 8}, Vec2{80, 80} + fetchWay() * 40, speed)});
            const auto offset = [&] {
                const Vec2 platform = play.entity(1).position;
                return play.entity().position - (resolver == "pixel" ? Pixel::containing(platform).corner() : platform);
            };
            play.state.entities[0].contacts = {Side::Down};
            for (int frame = 0; frame < 400; ++frame) {
                play.wait();
                QCOMPARE(outcome(offset(), play.entity().contacts), "8, -16: down");
            }
        }
    }

    void carriesAGridWalkerWithoutDrift()
    {
        for (const Vec2 to : {Vec2{134, 80}, Vec2{26, 80}, Vec2{80, 26}, Vec2{80, 134}}) {
            Play play(m_sky, {actor("grid", {80, 64, 16, 16}, {{"gravity", 1}}), lift({80, 80, 32, 16}, to)});
            play.state.entities[0].contacts = {Side::Down};
            for (int frame = 0; frame < 400; ++frame) {
                const Cell under = play.wait().simulation.level().map.cellAt(play.entity(1).position);
                QCOMPARE(play.entity().position, (Vec2{under.col * 16.0, under.row * 16.0 - 16}));
            }
        }
    }

    void riderAcrossASeamIsCarriedOnce()
    {
        Play play(m_sky, {actor("platformer", {28, 72, 8, 8}), lift({16, 80, 16, 8}, {116, 80}),
                          lift({32, 80, 16, 8}, {132, 80})});
        QCOMPARE(play.wait(20).where(), "48, 72: down");
    }

    void riderWalksAndJumpsOnIt()
    {
        Play play(m_sky, {actor("platformer", {16, 72, 8, 8}), lift({16, 80, 64, 8}, {116, 80})});
        QCOMPARE(play.hold({Action::Right}, 10).where(), "41, 72: down");
        QCOMPARE(play.hold({Action::Jump}).where(), "42, 67.25: none");
    }

    void wallScrapesARiderOffUnharmed()
    {
        Play play({"..#...", "......", "......"}, {actor("platformer", {8, 8, 8, 8}), lift({0, 16, 16, 4}, {80, 16})});
        QCOMPARE(play.wait(70).where(), "24, 40: down");
        QCOMPARE(play.count(Event::Kind::Crushed), 0);
    }

    void floorTakesARiderFromASinkingPlatform()
    {
        Play play({"..", "..", "##", "##"}, {actor("platformer", {4, 8, 8, 8}), lift({0, 16, 16, 4}, {0, 60})});
        QCOMPARE(play.wait(40).where(), "4, 24: down");
        QCOMPARE(play.count(Event::Kind::Died), 0);
    }

    void pushesAndThenCrushes_data() { addRows(false); }
    void pushesAndThenCrushes()
    {
        QFETCH(QByteArray, resolver);
        const Vec2 way = fetchWay();
        const Box middle{48, 48, 16, 16};
        Play play({"#######", "#.....#", "#.....#", "#.....#", "#.....#", "#.....#", "#######"},
                  {actor("top_down", middle, {}, resolver.data()),
                   lift(middle.moved(way * -20), middle.position() + way * 60)});
        QCOMPARE(outcome(play.wait(36).entity().position, {}), outcome(middle.position() + way * 32, {}));
        QCOMPARE(play.count(Event::Kind::Crushed), 0);
        QCOMPARE(play.wait().count(Event::Kind::Crushed), 1);
        QCOMPARE(play.eventsOf(Event::Kind::Died).at(0).cause, Event::Cause::Crushed);
        QCOMPARE(play.entity().position, middle.position());
    }

    void pushesAGridWalkerACellAtATime()
    {
        Play play({"...#"}, {actor("grid", {16, 0, 16, 16}), lift({0, 0, 16, 16}, {48, 0})});
        QCOMPARE(play.wait(10).entity().position.x, 32.0);
        QCOMPARE(play.count(Event::Kind::Crushed), 0);
        QCOMPARE(play.wait(8).count(Event::Kind::Crushed), 1);
    }

    void fastPlatformCannotSkipAnEntity()
    {
        Play play(m_sky, {actor("top_down", {40, 0, 4, 4}), lift({0, 0, 4, 4}, {150, 0}, 6000)});
        QCOMPARE(play.wait().where(), "104, 0: none");
    }

    void pushesUpASlopeWithoutCrushing()
    {
        Play play({".....", "../##"}, {actor("platformer", {16, 24, 8, 8}), lift({0, 0, 16, 32}, {50, 0})});
        QCOMPARE(play.wait(40).where(), "56, 8: down");
        QCOMPARE(play.count(Event::Kind::Crushed), 0);
    }

    void crushedEnemyIsGone()
    {
        Play play({".", "."}, {actor("patrol", {4, 24, 8, 8}), lift({0, 0, 16, 8}, {0, 24})});
        QVERIFY(!play.wait(100).entity().alive);
        QCOMPARE(play.count(Event::Kind::Died), 1);
    }

    void platformThatIsNotSolidMovesNobody()
    {
        Entity ghost = lift({0, 0, 8, 8}, {100, 0});
        ghost.solid = false;
        QCOMPARE(Play(m_sky, {actor("top_down", {20, 0, 8, 8}), ghost}).wait(60).where(), "20, 0: none");
    }
};

TILESTEP_SUITE(PlatformsTest);

} // namespace tilestep::test

#include "tst_platforms.moc"
