#include "play.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/replay_json.h>

namespace tilestep::test {

class ConsequencesTest : public QObject {
    Q_OBJECT

    using enum Action;
    using Kind = Event::Kind;

    /// Walks a pixel a frame.
    static Entity hero(const std::string& resolver = {})
    {
        return actor("top_down", {0, 4, 8, 8}, {{"speed", 60}}, resolver);
    }

    /// The JSON of the first event of a kind.
    static std::string jsonOf(const Play& play, Kind kind)
    {
        const std::string frame = frameToJson(play.simulation, play.state, std::array{play.eventsOf(kind).at(0)});
        const std::size_t start = frame.find("{\"type\"");
        return frame.substr(start, frame.size() - start - 2);
    }

private slots:
    void contactsBeginAndEnd()
    {
        Play play({"."}, {hero()});
        play.hold({Right}, 20).hold({Left});
        QCOMPARE(std::ssize(play.events), 2);
        QCOMPARE(jsonOf(play, Kind::ContactBegan),
                 R"({"type": "contact_began", "entity": "top_down", "side": "right"})");
        QCOMPARE(jsonOf(play, Kind::ContactEnded),
                 R"({"type": "contact_ended", "entity": "top_down", "side": "right"})");
    }

    void enteringATileIsReportedOnce()
    {
        Play play(
            levelWith({".x."}, {.name = "pond", .sound = "splash", .properties = {{"depth", 2}}}, false, {hero()}));
        QCOMPARE(play.hold({Right}, 8).count(Kind::EnteredTile), 0);
        QCOMPARE(play.hold({Right}, 30).count(Kind::EnteredTile), 1);
        QCOMPARE(jsonOf(play, Kind::EnteredTile),
                 R"({"type": "entered_tile", "entity": "top_down", "id": 120, "col": 1, "row": 0, )"
                 R"("name": "pond", "sound": "splash", "properties": {"depth": 2}})");
    }

    void standingOnATileEntersIt()
    {
        Play play(levelWith({".", "x"}, {.sound = "wood"}, true, {actor("platformer", {0, 0, 8, 8})}));
        QCOMPARE(play.wait(30).count(Kind::EnteredTile), 1);
    }

    void solidEntitiesBlockEveryResolver()
    {
        for (const char* resolver : {"smooth", "pixel", "substep", "probe", "span"}) {
            Play play({"..."}, {hero(resolver), {.name = "crate", .box = {21, 0, 8, 16}, .solid = true}});
            QCOMPARE(play.hold({Right}, 30).where(), "13, 4: right");
            QCOMPARE(play.count(Kind::Hit), 0);
        }
    }

    void hitCountsPixelsAndDamage()
    {
        Play play({"..."}, {hero(), {.name = "fire", .box = {8, 0, 8, 8}, .maxDamage = 100}});
        const std::vector<Event> hits = play.wait().hold({Right}, 2).eventsOf(Kind::Hit);
        QCOMPARE(jsonOf(play, Kind::Hit),
                 R"({"type": "hit", "entity": "top_down", "other": "fire", "overlap": 4, "damage": 6, "began": true})");
        QCOMPARE(std::ssize(hits), 2);
        QCOMPARE(hits[1].damage, 13.0);
        QVERIFY(!hits[1].began);
        QCOMPARE(play.eventsOf(Kind::Hit, 1).at(0).damage, 0.0);
    }

    void masksDecideAfterBoxes()
    {
        Play play({"..."}, {hero(), {.name = "spark", .box = {8, 4, 4, 1}, .mask = drawMask({"...#"})}});
        QCOMPARE(play.hold({Right}, 3).count(Kind::Hit), 0);
        QCOMPARE(play.hold({Right}).count(Kind::Hit), 1);
    }

    void grazeIsNotAHit()
    {
        Entity ship = hero();
        ship.graze = 16;
        Play play({"..."}, {ship, {.name = "mine", .box = {8, 4, 8, 8}, .deadly = true}});
        QCOMPARE(play.hold({Right}).where(), "1, 4: none");
        QCOMPARE(play.hold({Right}).where(), "0, 4: none");
        QCOMPARE(jsonOf(play, Kind::Died),
                 R"({"type": "died", "entity": "top_down", "cause": "entity", "other": "mine"})");
    }

    void deadlySolidKillsByTouch()
    {
        for (const char* resolver : {"smooth", "pixel", "substep", "probe", "span"}) {
            Entity ship = hero(resolver);
            ship.graze = 4;
            Play play({"..."}, {ship, {.name = "saw", .box = {20.5, 0, 8, 16}, .solid = true, .deadly = true}});
            QCOMPARE(play.hold({Right}, 11).count(Kind::Died), 0);
            QCOMPARE(play.hold({Right}, 2).count(Kind::Died), 1);
        }
    }

    void deadlySolidSparesClearPixels()
    {
        Entity ship = hero("pixel");
        ship.mask = drawMask({"####...."});
        Play play({"..."}, {ship, {.name = "saw", .box = {20, 0, 8, 16}, .solid = true, .deadly = true}});
        QCOMPARE(play.hold({Right}, 15).count(Kind::Died), 0);
        QCOMPARE(play.hold({Right}).count(Kind::Died), 1);
    }

    void deadlyMoverReachesASolidPlayer()
    {
        for (const char* controller : {"patrol", "projectile"}) {
            Entity enemy = actor(controller, {0, 4, 8, 8});
            enemy.deadly = true;
            QVERIFY(Play({"..."}, {actor("grid", {16, 0, 16, 16}), enemy}).wait(20).count(Kind::Died) > 0);
        }
    }

    void deadlyTileSendsThePlayerToItsStart()
    {
        for (const bool solid : {false, true}) {
            Play play(levelWith({".x"}, {.deadly = true}, solid, {hero()}));
            QCOMPARE(play.hold({Right}, 8).count(Kind::Died), 0);
            QCOMPARE(play.hold({Right}).entity(), play.simulation.startOf(0));
            QCOMPARE(play.eventsOf(Kind::Died).at(0).cell, (Cell{1, 0}));
        }
    }

    void deadlyTileCannotBeSkipped()
    {
        Play play(
            levelWith({"..x....."}, {.deadly = true}, false, {actor("top_down", {0, 4, 2, 2}, {{"speed", 6000}})}));
        QCOMPARE(play.hold({Right}).count(Kind::Died), 1);
    }

    void deadlyShapeKillsOnlyWhereItIs()
    {
        Play play(levelWith({".x."}, {.shape = Shape::slope(0.125, 0.125), .deadly = true}, false, {hero()}));
        QCOMPARE(play.hold({Right}, 20).count(Kind::Died), 0);
        QCOMPARE(play.hold({Down}, 3).count(Kind::Died), 1);
    }

    void hazardsSpareEnemies()
    {
        QVERIFY(
            Play(levelWith({".x."}, {.deadly = true}, false, {actor("patrol", {0, 8, 8, 8})})).wait(60).entity().alive);
    }

    void tileBlocksOnlyItsGroups()
    {
        for (const char* resolver : {"smooth", "pixel", "substep", "probe", "span"}) {
            Entity human = actor("top_down", {0, 0, 16, 16}, {{"speed", 60}}, resolver);
            Entity ghost = human;
            human.group = "living";
            Play play(levelWith({".x.."}, {.blocks = {{std::string("living")}}}, true, {human, ghost}));
            QCOMPARE(play.hold({Right}, 32).entity(0).position.x, 0.0);
            QCOMPARE(play.entity(1).position.x, 32.0);
        }
    }

    void pitKillsOnceTheBoxIsOutOfSight()
    {
        Level level = sketchLevel({"..."}, {hero(), actor("patrol", {30, 0, 8, 8})});
        level.map.setPits({Side::Down});
        Play play(level);
        QCOMPARE(play.hold({Down}, 11).where(), "0, 15: none");
        QCOMPARE(play.hold({Down}).where(), "0, 4: none");
        QCOMPARE(jsonOf(play, Kind::Died), R"({"type": "died", "entity": "top_down", "cause": "pit"})");
        QVERIFY(!play.entity(1).alive);
    }

    void leavingABoundaryIsReportedOnce()
    {
        const Polygon road{{{0, 0}, {10, 0}, {10, 16}, {0, 16}}};
        Level level = sketchLevel({"..."}, {hero()});
        level.boundaries = std::vector<Boundary>{{"road", road}, {"rails", road, "trains"}};
        Play play(level);
        QCOMPARE(play.hold({Right}, 2).count(Kind::LeftBoundary), 0);
        QCOMPARE(play.hold({Right}, 20).count(Kind::LeftBoundary), 1);
        QCOMPARE(jsonOf(play, Kind::LeftBoundary),
                 R"({"type": "left_boundary", "entity": "top_down", "boundary": "road", "outside": 8})");

        level.boundaries.edit()[0].deadly = true;
        QCOMPARE(Play(level).hold({Right}, 3).eventsOf(Kind::Died).at(0).cause, Event::Cause::Boundary);
    }

    void crushNamesThePlatform()
    {
        Play play({"."}, {hero(), actor("path", {8, 0, 8, 16}, {{"points", Array{Vec2{0, 0}}}})});
        QCOMPARE(jsonOf(play.wait(), Kind::Crushed), R"({"type": "crushed", "entity": "top_down", "other": "path"})");
    }
};

TILESTEP_SUITE(ConsequencesTest);

} // namespace tilestep::test

#include "tst_consequences.moc"
