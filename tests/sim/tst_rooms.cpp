#include "rooms.h"
#include "support/suite.h"

#include <tilestep/analysis/hunt/random_input.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/sim/rooms.h>
#include <tilestep/sim/run.h>

namespace tilestep::test {

/// Playing through the rooms of a project.
class RoomsTest : public QObject {
    Q_OBJECT

    using Rows = std::vector<std::string>;
    using enum Action;

    static inline const Rows kOpen{"######", "......", "......", "######"};

    static Project pair(std::vector<Entity> inCave, std::vector<Entity> inHall, const Rows& hall = kOpen)
    {
        inCave.insert(inCave.begin(), heroAt({1, 2}));
        return projectOf(
            {roomAt("cave", Cell{0, 0}, kOpen, inCave), roomAt("hall", Cell{6, 0}, hall, std::move(inHall))});
    }

private slots:
    void crossesWhenItsMiddleDoes()
    {
        Walk walk(pair({}, {}));
        walk.leave({Right});
        const EntityState& left = walk.report.departure->entities.front();
        QCOMPARE(walk.room(), "hall");
        QVERIFY(left.position.x + 6 > 96 && left.position.x + 6 - left.velocity.x / 60 <= 96);
        QCOMPARE(walk.hero().position, (left.position - Vec2{96, 0}));
        QCOMPARE(walk.hero().velocity, left.velocity);
        QCOMPARE(walk.hero().memory, left.memory);
        QCOMPARE(walk.leave({Left}).room(), "cave");
    }

    /// A level that is cut into four rooms plays as it did whole.
    void playsAsOneLevelWould_data()
    {
        QTest::addColumn<QString>("controller");
        QTest::addColumn<QString>("resolver");
        for (const char* resolver : {"smooth", "pixel", "substep", "span", "probe"})
            QTest::newRow(resolver) << "platformer" << resolver;
        QTest::newRow("top_down") << "top_down"
                                  << "smooth";
        QTest::newRow("grid") << "grid"
                              << "grid";
    }

    void playsAsOneLevelWould()
    {
        QFETCH(QString, controller);
        QFETCH(QString, resolver);
        const Rows rows{"################", "#.....--H-.....#", "#.#.....H....#.#",  "#.......H......#",
                        "#...##..H.--...#", "#.......H......#", "##..../##\\.....#", "################"};
        // Speeds of binary fractions of a pixel a frame, which a resolver that rounds takes alike in any room.
        Entity hero = heroAt({2, 6},
                             controller == "platformer" ? Object{{"speed", 120}, {"gravity", 900}, {"jump_speed", 330}}
                             : controller == "top_down" ? Object{{"speed", 120}}
                                                        : Object(),
                             controller.toStdString());
        hero.resolver = resolver.toStdString();
        Project project;
        for (const Cell corner : {Cell{0, 4}, Cell{8, 4}, Cell{0, 0}, Cell{8, 0}}) {
            Rows part;
            for (int row = 0; row < 4; ++row)
                part.push_back(rows[corner.row + row].substr(corner.col, 8));
            project.rooms.emplace_back(roomAt(std::to_string(project.size()), corner, part));
        }
        const Simulation whole = *Simulation::create(sketchLevel(rows, {hero}), 64);
        hero.box.y -= 64;
        project.rooms.front().edit().level.entities = std::vector{hero};
        const Simulation cut = *Simulation::ofProject(project, 64);

        std::set<int> entered;
        for (int seed = 1; seed <= 6; ++seed) {
            State rooms = cut.start();
            RandomInput player(seed, 5, {});
            for (int frame = 0; frame < 1500; ++frame) {
                // Each frame is compared by itself, so that a difference in the last bit cannot grow.
                State one = whole.start();
                one.entities = rooms.entities;
                one.entities[0].position = rooms.entities[0].position + *project[rooms.world.level].at;
                const Input input = player.next();
                whole.step(one, input);
                cut.step(rooms, input);
                const Vec2 place = rooms.entities[0].position + *project[rooms.world.level].at;
                QVERIFY2((place - one.entities[0].position).length() < 1e-6,
                         qPrintable(QString("seed %1, frame %2").arg(seed).arg(frame)));
                entered.insert(rooms.world.level);
            }
        }
        QVERIFY(entered.size() >= 3);
    }

    void stopsAtANeighboursWallAndWhereThereIsNone()
    {
        Walk walled(pair({}, {}, {"######", "#.....", "#.....", "######"}));
        QCOMPARE(walled.hold({Right}, 120).hero().position.x, 84);
        QCOMPARE(walled.hold({Left}, 120).hero().position.x, 0);
        QCOMPARE(walled.room(), "cave");

        Walk above(
            projectOf({roomAt("cave", Cell{0, 0}, kOpen, {heroAt({1, 2})}), roomAt("hall", Cell{6, -2}, kOpen)}));
        QCOMPARE(above.hold({Right}, 120).hero().position.x, 84);
    }

    void meetsTilesByTheMeaningOfTheirOwnRoom()
    {
        Project project = pair({}, {});
        project.rooms[1].edit().level.map =
            TileMap(sketch({"xxxxxx", "######", "######", "xxxxxx"}).grid(), 16, 16, {'x'});
        Walk walk(project);
        QCOMPARE(walk.hold({Right}, 200).room(), "hall");
        QCOMPARE(walk.hero().position, (Vec2{84, 34}));
    }

    void stepsDownIntoARoomThatIsOffTheGrid()
    {
        Project project = pair({}, {});
        project.rooms[1].edit().at = Vec2{96, 5};
        Walk walk(project);
        QCOMPARE(walk.hold({Right}, 200).room(), "hall");
        QCOMPARE(walk.hero().position, (Vec2{84, 34}));
        QCOMPARE(walk.hold({Left}, 200).hero().position, (Vec2{0, 34})); // the step is five pixels high
        QCOMPARE(walk.room(), "hall");
    }

    void fallsIntoTheRoomBelowButDiesBesideIt()
    {
        Project project = projectOf({roomAt("top", Cell{0, 0}, {"......", "##.#.#"}, {heroAt({2, 0})}),
                                     roomAt("cellar", Cell{0, 2}, {"...", "...", "###"})});
        project.rooms[0].edit().level.map.setPits({Side::Down});
        QCOMPARE(Walk(project).hold({}, 100).room(), "cellar");
        project.rooms[0].edit().level.entities = std::vector{heroAt({4, 0})};
        Walk beside(project);
        QCOMPARE(beside.hold({}, 25).room(), "top");
        QCOMPARE(beside.deaths, 1);
    }

    void keepsItemsAndPresenceAndRestartsMovers()
    {
        Entity guard = actor("patrol", {50, 20, 12, 12}, {{"gravity", 0}});
        Walk walk(pair({keyAt({3, 2}), guard}, {doorAt({3, 2})}));
        walk.leave({Right}).hold({Right}, 60);
        QVERIFY(!walk.entity("door").present);
        walk.leave({Left});
        QVERIFY(!walk.entity("key").present);
        QCOMPARE(walk.entity("patrol").position, guard.box.position());
        QVERIFY(!walk.leave({Right}).entity("door").present);
    }

    void othersStayInTheirRoom()
    {
        Walk walk(pair({actor("patrol", {70, 36, 12, 12})}, {heroAt({2, 2})}));
        for (int frame = 0; frame < 300; ++frame)
            QVERIFY(walk.hold({}).entity("patrol").position.x <= 84);
        QCOMPARE(walk.leave({Right}).state.entities.size(), 1U);
    }

    void aDoorBeyondTheSeamStopsThePlayerOrOpens()
    {
        Walk locked(pair({}, {doorAt({0, 2})}));
        QCOMPARE(locked.hold({Right}, 120).hero().position.x, 84);
        Walk keyed(pair({keyAt({3, 2})}, {doorAt({0, 2})}));
        QVERIFY(!keyed.leave({Right}).entity("door").present);
        QCOMPARE(keyed.simulation.itemsIn(keyed.state), Items());
    }

    void whatMovesBeyondTheSeamStopsThePlayerWhereItWillStart()
    {
        Walk walk(pair({}, {actor("crate", {0, 32, 16, 16})}));
        for (int frame = 0; frame < 120; ++frame)
            QCOMPARE(walk.hold({Right}).room(), "cave");
        QCOMPARE(walk.hero().position.x, 84);

        Walk further(pair({}, {actor("crate", {8, 32, 16, 16})}));
        QVERIFY(further.leave({Right}).hold({Right}, 30).entity("crate").position.x > 8);
    }

    void goesThroughDoorsAndIsNotSentStraightBack()
    {
        Walk walk(
            projectOf({roomAt("cave", Cell{0, 0}, kOpen, {heroAt({1, 2}), thingAt("in", {3, 2}, {.goTo = "a/b/out"})}),
                       roomAt("a/b", {}, kOpen, {thingAt("out", {2, 2}, {.goTo = "cave/in"})})}));
        QCOMPARE(walk.leave({Right}).hero().position, (Vec2{34, 34}));
        QCOMPARE(walk.hold({}, 30).room(), "a/b");
        QCOMPARE(walk.hold({Right}, 40).leave({Left}).room(), "cave");
    }

    void returnsToTheCheckpointOrStartOfAnotherRoom()
    {
        Entity spike = markerAt("spike", {3, 2});
        spike.deadly = true;
        Walk walk(pair({}, {spike}));
        walk.leave({Right}).leave({Right});
        QCOMPARE(walk.deaths, 1);
        QCOMPARE(walk.room(), "cave");
        QCOMPARE(walk.hero().position, (Vec2{18, 34}));
        Walk flagged(pair({thingAt("flag", {4, 2}, {.checkpoint = true})}, {spike}));
        QCOMPARE(flagged.leave({Right}).leave({Right}).hero().position, (Vec2{66, 34}));
    }

    void aTimerRunsOnInAnotherRoom()
    {
        Entity gate = markerAt("gate", {4, 2});
        gate.solid = true;
        Walk walk(pair({thingAt("switch", {4, 2}, {.toggle = {"hall/gate"}, .back = 90})}, {gate}));
        QVERIFY(!walk.leave({Right}).entity("gate").present);
        QVERIFY(!walk.hold({}, 40).entity("gate").present);
        QVERIFY(walk.hold({}, 50).entity("gate").present);
        QCOMPARE(walk.state.world.elsewhere, WorldState::Elsewhere());
    }

    void aReplayGoesOnFromAnyStateAndNamesTheRoom()
    {
        Walk walk(pair({keyAt({2, 2}), thingAt("flag", {3, 2}, {.checkpoint = true}),
                        thingAt("switch", {4, 2}, {.set = {{"air_jumps", 1}}, .remove = true, .after = 200})},
                       {}));
        walk.leave({Right});
        const std::string line = reportedFrameToJson(walk.simulation, walk.state, walk.report);
        QVERIFY2(line.find(R"("level": "hall")") < line.find("entities")
                     && line.find("entered_level") != std::string::npos,
                 line.c_str());

        Replay replay{.start = {{"hero", PartialState::whole(walk.hero(), *walk.simulation.actors()[0].type)}}};
        addWorld(replay.start, walk.simulation, walk.state);
        replay = *replayFromJson(replayToJson(replay));
        QVERIFY(haveSameFuture(*startState(walk.simulation, replay.start), walk.state));
        QCOMPARE(unmetExpectations(walk.simulation, walk.state, replay.start), Rows());
        QCOMPARE(
            unmetExpectations(walk.simulation, walk.state, {{"hero", {.level = "cave"}}, {"key", {.present = true}}}),
            (Rows{"hero.level: expected cave, got hall", "key.present: expected true, got false"}));
        QCOMPARE(startState(walk.simulation, {{"hero", {.level = "attic"}}}).error().message(),
                 R"(start.hero.level: the project has no room named "attic")");
    }

    void seekingEqualsPlayingThroughMoreRoomsThanAreKept()
    {
        Project project;
        for (int room = 0; room < static_cast<int>(Rooms::kMostKept) + 6; ++room)
            project.rooms.emplace_back(roomAt(std::to_string(room), Cell{6 * room, 0}, kOpen, {keyAt({4, 2})}));
        project.rooms[0].edit().level.entities.edit().push_back(heroAt({1, 2}));
        const Simulation simulation = *Simulation::ofProject(project);
        Run run(simulation, simulation.start());
        std::vector<State> states{run.last()};
        while (run.last().world.level + 1 < project.size() && run.lastFrame() < 10'000) {
            run.advance(Input::holding({Right}));
            states.push_back(run.last());
        }
        QCOMPARE(simulation.itemsIn(run.last()), (Items{{"key", project.size() - 1}}));
        for (int frame = 0; frame < run.lastFrame(); frame += 37)
            QVERIFY(run.stateAt(frame) == states[frame]);
    }
};

TILESTEP_SUITE(RoomsTest);

} // namespace tilestep::test

#include "tst_rooms.moc"
