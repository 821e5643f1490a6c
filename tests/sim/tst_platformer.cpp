#include "play.h"
#include "support/suite.h"

namespace tilestep::test {

class PlatformerTest : public QObject {
    Q_OBJECT

    using enum Action;

    /// An 8 by 8 hero. By default it runs 1.5 pixels a frame, gains 15 of falling speed a frame and jumps at 300.
    static Entity hero(Vec2 at, Object fields = {}, const std::string& resolver = {})
    {
        return actor("platformer", Box{0, 0, 8, 8}.at(at), std::move(fields), resolver);
    }

    const std::vector<std::string> m_hall{10, std::string(10, '.')}; ///< the hero stands at y = 152

    static void shapedResolvers()
    {
        QTest::addColumn<QByteArray>("resolver");
        QTest::newRow("smooth") << QByteArray("smooth");
        QTest::newRow("pixel") << QByteArray("pixel");
    }

private slots:
    void runsAndStopsAtOnce()
    {
        Play play(m_hall, {hero({30, 152})});
        QCOMPARE(play.hold({Left}, 10).wait(5).where(), "15, 152: down");
        QVERIFY(play.entity().facesLeft);
    }

    void acceleratesUpToItsSpeed()
    {
        Play play(m_hall, {hero({0, 152}, {{"acceleration", 600}})});
        QCOMPARE(play.hold({Right}, 3).entity().velocity.x, 30.0);
        QCOMPARE(play.hold({Right}, 20).entity().velocity.x, 90.0);
        QCOMPARE(play.wait(2).entity().velocity.x, 70.0);
    }

    void fallsNoFasterThanMaxFall()
    {
        QCOMPARE(Play(m_hall, {hero({0, 0}, {{"max_fall", 60}})}).wait(10).where(), "0, 8.5: none");
    }

    void jumpHeightFollowsTheKey()
    {
        // 285 + 270 + ... + 15 is 2850, and 285 + 127.5 + 112.5 + ... + 7.5 is 892.5.
        COMPARE_NEAR(Play(m_hall, {hero({0, 152})}).hold({Jump}, 60).reached.h, 2850.0 / 60);
        COMPARE_NEAR(Play(m_hall, {hero({0, 152})}).hold({Jump}).wait(60).reached.h, 892.5 / 60);
        COMPARE_NEAR(Play(m_hall, {hero({0, 152}, {{"jump_cut", 1}})}).hold({Jump}).wait(60).reached.h, 2850.0 / 60);
    }

    void jumpsOnceForEachPressWithEveryResolver()
    {
        for (const char* resolver : {"smooth", "pixel", "substep", "probe", "span"}) {
            Play play({"....", "....", "....", "....", "....", "####"},
                      {actor("platformer", {16, 64, 16, 16}, {}, resolver)});
            play.wait(10).hold({Down, Jump}, 12);
            QVERIFY2(play.entity().position.y < 40, resolver);
            play.hold({Jump}, 48);
            QVERIFY2(play.entity().position.y >= 64, resolver);
        }
    }

    void ceilingEndsAJump()
    {
        Play play({"."}, {hero({0, 8})});
        QCOMPARE(play.hold({Jump}, 2).where(), "0, 0: up");
        QCOMPARE(play.entity().velocity.y, 0.0);
    }

    void coyoteTimeLastsItsFrames()
    {
        const auto jumpsAfter = [](int frames) {
            Play play({"...", "...", "#..", "...", "..."}, {hero({15, 24})});
            return play.hold({Right}).wait(frames - 1).hold({Jump}).entity().velocity.y < 0;
        };
        QVERIFY(jumpsAfter(6));
        QVERIFY(!jumpsAfter(7));
    }

    void bufferRemembersAPressForItsFrames()
    {
        // A fall of 13 pixels lands in frame 10.
        const auto jumpsIfPressedIn = [&](int frame) {
            return Play(m_hall, {hero({0, 139})}).wait(frame - 1).hold({Jump}, 12 - frame).entity().velocity.y < 0;
        };
        QVERIFY(jumpsIfPressedIn(5));
        QVERIFY(!jumpsIfPressedIn(4));
    }

    void keepsToSlopes()
    {
        Play play({"........", "../#cd..", "########"}, {hero({0, 24})});
        QCOMPARE(play.hold({Right}, 70).where(), "105, 24: down");
        QCOMPARE(play.reached.h, 16.0);
        QCOMPARE(play.count(Event::Kind::ContactEnded), 0);
    }

    void climbsALadderAndStandsOnItsTop_data() { shapedResolvers(); }
    void climbsALadderAndStandsOnItsTop()
    {
        QFETCH(QByteArray, resolver);
        Play play({"...", "#H#", ".H.", ".H."}, {hero({20, 56}, {}, resolver.data())});
        QCOMPARE(play.hold({Up}, 10).wait(30).where(), "20, 46: none");
        QCOMPARE(play.hold({Up}, 60).where(), "20, 8: down");
        QCOMPARE(play.reached.y, 8.0);
        QCOMPARE(play.hold({Down}, 10).where(), "20, 18: none");
        QCOMPARE(play.hold({Down}, 60).hold({Right}, 2).where(), "23, 56: down");
    }

    void ladderEndsAtAPlatformUnderIt_data() { shapedResolvers(); }
    void ladderEndsAtAPlatformUnderIt()
    {
        QFETCH(QByteArray, resolver);
        QCOMPARE(Play({".", "H", "-", "."}, {hero({4, 8}, {}, resolver.data())}).hold({Down}, 90).where(),
                 "4, 24: down");
    }

    void jumpsOffALadder()
    {
        Play play({"H", "H", "H", "H"}, {hero({4, 56})});
        QCOMPARE(play.hold({Up}, 10).hold({Jump}).entity().velocity.y, -285.0);
    }

    void dropsThroughOnePlatformAndJumpsBackUp_data() { shapedResolvers(); }
    void dropsThroughOnePlatformAndJumpsBackUp()
    {
        QFETCH(QByteArray, resolver);
        Play play({".", ".", "-", "-", "."}, {hero({4, 24}, {}, resolver.data())});
        QCOMPARE(play.hold({Down}, 10).where(), "4, 24: down");
        QCOMPARE(play.hold({Down, Jump}, 40).where(), "4, 40: down");
        QCOMPARE(play.wait().hold({Jump}, 60).where(), "4, 24: down");
    }

    void dropsThroughUnderWeakGravity_data() { shapedResolvers(); }
    void dropsThroughUnderWeakGravity()
    {
        QFETCH(QByteArray, resolver);
        Play play({".", "-", "-", "."}, {hero({4, 8}, {{"gravity", 60}}, resolver.data())});
        QCOMPARE(play.hold({Down, Jump}).wait(120).where(), "4, 24: down");
    }

    void airJumpsAreCountedAndRefilled()
    {
        Play play(m_hall, {hero({0, 152}, {{"air_jumps", 1}})});
        for (int flight = 0; flight < 2; ++flight) {
            QCOMPARE(play.hold({Jump}, 10).wait().hold({Jump}).entity().velocity.y, -285.0);
            QCOMPARE(play.wait().hold({Jump}).entity().velocity.y, -112.5);
            play.wait(90);
        }
    }

    void wallJumpLeavesTheWallDespiteTheKeys()
    {
        Play play(m_hall, {hero({0, 80}, {{"wall_jump", 120}})});
        QCOMPARE(play.hold({Left, Jump}).entity().velocity, (Vec2{120, -285}));
        QCOMPARE(play.hold({Left, Jump}, 7).entity().position.x, 16.0);
        QCOMPARE(play.hold({Left, Jump}).entity().velocity.x, -90.0);
    }

    void dashIsLevelAndOnceInTheAir()
    {
        Play play(m_hall, {hero({0, 0}, {{"dash", true}})});
        QCOMPARE(play.hold({Dash}, 10).where(), "50, 0: none");
        QCOMPARE(play.wait().hold({Dash}).entity().position.x, 50.0);
        QCOMPARE(play.wait(60).hold({Left, Dash}).where(), "45, 152: down");
    }

    void extrasAreOffByDefault()
    {
        QCOMPARE(Play(m_hall, {hero({0, 80})}).hold({Left, Jump, Dash}).entity().velocity, (Vec2{0, 15}));
    }

    void slidesOnIce()
    {
        Play play(levelWith({"....", "xxxx"}, {.friction = 0.5}, true, {hero({0, 8})}));
        QCOMPARE(play.hold({Right}, 2).entity().velocity.x, 67.5);
        QCOMPARE(play.wait().entity().velocity.x, 33.75);
        QCOMPARE(play.wait(30).entity().velocity.x, 0.0);
    }

    void ridesAConveyorAndCanWalkAwayFromItsEnd()
    {
        Play play(levelWith({"....", "xxxx"}, {.conveyor = {30, 0}}, true, {hero({40, 8}, {{"acceleration", 600}})}));
        QCOMPARE(play.wait(10).where(), "45, 8: down");
        QCOMPARE(play.wait(60).where(), "56, 8: right, down");
        QCOMPARE(play.hold({Left}, 20).entity().velocity.x, -90.0);
    }
};

TILESTEP_SUITE(PlatformerTest);

} // namespace tilestep::test

#include "tst_platformer.moc"
