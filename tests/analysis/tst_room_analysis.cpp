#include "resolve/random_scene.h"
#include "sim/rooms.h"
#include "support/suite.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/debug/breakpoint.h>
#include <tilestep/analysis/explanation.h>
#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/level_check.h>
#include <tilestep/analysis/reach/jump_arcs.h>
#include <tilestep/analysis/survey.h>

#include <random>

namespace tilestep::test {

/// Checks, hunts, ways and proofs across the rooms of a project.
class RoomAnalysisTest : public QObject {
    Q_OBJECT

    using Outcome = ReachResult::Outcome;
    using Rows = std::vector<std::string>;

    static inline const Rows kHall{"########", "........", "........", "........", "........", "........", "########"};
    static inline const Rows kTunnel{"########", "########", "########", "########",
                                     "########", "........", "########"};

    /// The key to the vault lies beyond a ledge that takes the boots, which are in a cellar behind a portal.
    static Project adventure()
    {
        const Rows cliff{"........", "........", "........", "....####", "....####",
                         "....####", "....####", "....####", "########"};
        Entity hero = heroAt({3, 5}, {{"jump_height", 48}, {"jump_time", 0.35}});
        return projectOf(
            {roomAt("hub", Cell{0, 0}, kHall,
                    {hero, thingAt("hatch", {5, 3}, {.goTo = "cellar/hatch"}), keyAt({6, 5}, "coin", "coin")}),
             roomAt("vault", Cell{-16, 0}, kTunnel, {markerAt("exit", {1, 5})}),
             roomAt("gate", Cell{-8, 0}, kTunnel, {doorAt({3, 5})}), roomAt("cliff", Cell{8, -2}, cliff),
             roomAt("peak", Cell{16, -4}, {"####", "....", "....", "....", "....", "####"}, {keyAt({2, 4})}),
             roomAt("cellar", {}, kHall,
                    {thingAt("hatch", {1, 5}, {.goTo = "hub/hero"}),
                     thingAt("boots", {6, 5}, {.set = {{"air_jumps", 1}}, .remove = true})}),
             roomAt("attic", Cell{0, -3}, {"########", "#......#", "########"})});
    }

    static ReachResult reachIn(const Project& project, const char* goal,
                               const ReachOptions& options = {.frames = 1'500'000})
    {
        const Simulation simulation = *Simulation::ofProject(project);
        return reachDestination(simulation, simulation.start(), *findDestination(simulation, goal), options);
    }

    static State played(const Simulation& simulation, const InputTrack& inputs)
    {
        State state = simulation.start();
        while (state.frame < inputs.size())
            simulation.step(state, inputs.at(state.frame));
        return state;
    }

    static QStringList problemsIn(const Project& project)
    {
        const Simulation simulation = *Simulation::ofProject(project);
        QStringList lines;
        for (int room = 0; room < project.size(); ++room) {
            for (const Problem& problem : checkLevel(simulation.inRoom(room)))
                lines << problem.message.c_str();
        }
        return lines;
    }

private slots:
    void findsTheWayByWayOfThePowerUpAndTheKey()
    {
        const Simulation simulation = *Simulation::ofProject(adventure());
        const ReachResult result = reachIn(adventure(), "exit");
        QCOMPARE(result.outcome, Outcome::Reached);
        const State end = played(simulation, result.inputs);
        QCOMPARE(end.world.level, 1);
        QCOMPARE(end.world.tunings.size(), 1U);
        QCOMPARE(reachIn(adventure(), "hub/hatch").outcome, Outcome::Reached);
        QCOMPARE(played(simulation, reachIn(adventure(), "peak/1,4").inputs).world.level, 4);
    }

    void provesWhatShutsARoomOut()
    {
        Project project = adventure();
        QCOMPARE(reachIn(project, "attic").reason, "attic is walled in: not even a hero who flies could get there.");
        project.rooms[5].edit().level.entities.edit().pop_back();
        const ReachResult ledge = reachIn(project, "peak/key");
        QVERIFY2(ledge.reason.starts_with("The ledge near column ")
                     && ledge.reason.find(", row 3 of cliff") != std::string::npos,
                 ledge.reason.c_str());
        QCOMPARE(ledge.obstacleRoom, 3);
        QCOMPARE(ledge.rooms.at(4).within.filledCount(), 0);
        QVERIFY(ledge.rooms.at(5).within.filledCount() > 0);
        project.rooms[4].edit().level.entities = {};
        QCOMPARE(reachIn(project, "vault/exit").reason,
                 "The way is shut by gate/door, which needs 1 key, and none can be had.");
    }

    void saysWhichDestinationIsMeant()
    {
        const Simulation simulation = *Simulation::ofProject(adventure());
        QCOMPARE(findDestination(simulation, "boots")->room, 5);
        QCOMPARE(findDestination(simulation, "hatch")->room, 0);
        QCOMPARE(findDestination(simulation.inRoom(1), "hatch").error().cause,
                 R"(several rooms have an entity named "hatch"; say which, as in "hub/hatch")");
        QVERIFY(findDestination(simulation, "peak/9,9").error().cause.starts_with("the cell 9,9 is off the map"));
        QCOMPARE(findDestination(simulation, "moon").error().cause,
                 R"(the project has no room or entity named "moon")");
    }

    void aRoomsOwnPlayerIsAPlaceAndANamesakeIsItself()
    {
        Project project = adventure();
        project.rooms[6].edit().level.entities = std::vector{heroAt({3, 1})};
        QCOMPARE(reachIn(project, "attic/hero").outcome, Outcome::Unreachable);
        QVERIFY(!findDestination(*Simulation::ofProject(project), "gate/hero"));
        project.rooms[2].edit().level.entities.edit().push_back(markerAt("hero", {5, 5}));
        const State end = played(*Simulation::ofProject(project), reachIn(project, "gate/hero").inputs);
        QCOMPARE(end.world.level, 2);
        QVERIFY(end.entities[0].position.x < 96);
    }

    void provesNothingWhileARoomCannotBeRead()
    {
        Project project = adventure();
        project.rooms[2] = Room{.name = "gate", .at = Vec2{-128, 0}, .failure = Error{.cause = "gone"}};
        QCOMPARE(reachIn(project, "vault/exit", {.frames = 50'000}).outcome, Outcome::NotFound);
        const Survey found = survey(*Simulation::ofProject(project), {.framesPerRoom = 20'000});
        QCOMPARE(found.rooms[1].outcome, Outcome::NotFound);
        QVERIFY(found.softlocks.empty());
    }

    void saysThatNothingLeadsIntoARoom()
    {
        Project project = adventure();
        project.rooms[0].edit().level.entities.edit(1).onTouch.clear();
        QCOMPARE(reachIn(project, "cellar/boots").reason,
                 "No room adjoins cellar, and no rule sends the player there.");
    }

    void takingTheGoalIsNoSoftlock()
    {
        const Room first = roomAt("first", Cell{0, 0}, kTunnel, {heroAt({1, 5}), keyAt({5, 5})});
        for (const Simulation& simulation :
             {*Simulation::create(first.level), *Simulation::ofProject(projectOf({first}))}) {
            const ReachResult result = reach(simulation, simulation.start(), 0, 1, {.findsSoftlocks = true});
            QCOMPARE(result.outcome, Outcome::Reached);
            QVERIFY(result.hasSearchedForAllSoftlocks);
            QCOMPARE(result.softlocks.size(), 0U);
        }
    }

    void ordersTheKeys()
    {
        const Simulation simulation = *Simulation::ofProject(adventure());
        const Survey found = survey(simulation, {.framesPerRoom = 200'000});
        QStringList lines;
        const auto tell = [&](const std::string& name, const Survey::Visit& visit) {
            QString line =
                QString("%1 %2").arg(name.c_str(), ReachResult::kOutcomeNames[static_cast<int>(visit.outcome)].data());
            for (const Survey::Need need : visit.needs)
                line += (need.isProved ? " +" : " +?") + QString(found.keys[need.key].name.c_str());
            lines << line;
        };
        for (const Survey::Key& key : found.keys)
            tell(std::to_string(key.step) + ' ' + key.name, key.visit);
        for (int room = 0; room < 7; ++room) {
            tell((*simulation.project())[room].name, found.rooms[room]);
            if (found.rooms[room].outcome == Outcome::Reached)
                QCOMPARE(played(simulation, found.rooms[room].inputs).world.level, room);
        }
        QCOMPARE(lines.join(", "),
                 "1 boots reached, 2 key reached +boots, hub reached, vault reached +boots +key, gate reached, "
                 "cliff reached, peak reached +boots, cellar reached, attic unreachable");
        QCOMPARE(found.rooms[4].items.count("key"), 0U);
        QVERIFY(found.softlocks.empty());
    }

    void findsASoftlockInTheRoomBelow()
    {
        const Project project = projectOf({roomAt("top", Cell{0, 0}, {"........", "........", "........", "###..###"},
                                                  {heroAt({1, 2}), markerAt("exit", {7, 2})}),
                                           roomAt("well", Cell{3, 4}, Rows(9, ".."))});
        const ReachResult result = reachIn(project, "exit", {.frames = 1'000'000, .findsSoftlocks = true});
        QCOMPARE(result.softlocks.size(), 1U);
        const Softlock& softlock = result.softlocks.front();
        QVERIFY(softlock.isProved);
        QCOMPARE(softlock.room, 1);
        QVERIFY2(softlock.message.find("row 8 of well to top/exit") != std::string::npos, softlock.message.c_str());
        QCOMPARE(played(*Simulation::ofProject(project), softlock.inputs).entities[0].position, softlock.at);
    }

    /// Random play never gets where a proof says that the player cannot be.
    void proofsHoldAcrossSeamsAndPits()
    {
        int proofs = 0;
        for (int seed = 1; seed <= seeds(30); ++seed) {
            std::mt19937 random(seed);
            Project project;
            for (const Cell corner : {Cell{0, 0}, Cell{7, 0}, Cell{0, 6}, Cell{7, 6}, Cell{14, 0}, Cell{-7, 3}}) {
                Rows rows(6, std::string(7, '.'));
                for (std::string& row : rows)
                    std::ranges::generate(row, [&] { return "........####-H"[random() % 14]; });
                rows[3][3] = '.';
                rows[4][3] = '#';
                Room room = roomAt(std::to_string(project.size()), corner, rows);
                room.level.map.setPits(random() % 6 == 0 ? Contacts{Side::Down} : Contacts{});
                const Cell place{static_cast<int>(random() % 7), static_cast<int>(random() % 6)};
                const std::array things{keyAt(place), doorAt(place), thingAt("flag", place, {.checkpoint = true}),
                                        thingAt("portal", place, {.goTo = "4/key"})};
                room.level.entities = std::vector{things[random() % things.size()]};
                project.rooms.emplace_back(room);
            }
            project.rooms[0].edit().level.entities.edit().push_back(heroAt({3, 3}));
            project.rooms.emplace_back(roomAt("island", {}, kHall));
            const ReachResult result = reachIn(project, "island", {.frames = 1});
            if (result.outcome != Outcome::Unreachable)
                continue;
            ++proofs;
            const HuntResult hunted = hunt(*Simulation::ofProject(project), Simulation::ofProject(project)->start(),
                                           {.frames = 20'000, .threads = 1, .shrinks = false, .framesToTour = 20'000});
            for (const auto& [room, heat] : hunted.heatByRoom) {
                for (const Cell cell : heat.range())
                    QVERIFY2(heat.at(cell) == 0 || result.rooms.at(room).within.at(cell) != 0,
                             qPrintable(QString("seed %1, room %2").arg(seed).arg(room)));
            }
        }
        QVERIFY2(proofs >= seeds(10), qPrintable(QString::number(proofs)));
    }

    void huntsEveryRoomAndFindsNothingWrongWithTheSeams()
    {
        const Simulation simulation = *Simulation::ofProject(adventure());
        const HuntResult result = hunt(simulation, simulation.start(), {.frames = 60'000});
        QCOMPARE(result.roomsNotEntered(simulation), Rows{"attic"});
        QVERIFY2(result.findings.empty(),
                 result.findings.empty() ? "" : result.findings.front().finding.message.c_str());
    }

    void aFindingInAFarRoomHasAWayFromTheStart()
    {
        Project project = adventure();
        Entity press = actor("path", {64, 48, 32, 16}, {{"points", Array{Vec2{64, 84}}}});
        project.rooms[5].edit().level.entities.edit().push_back(press);
        const Simulation simulation = *Simulation::ofProject(project);
        const HuntResult result = hunt(simulation, simulation.start(), {.frames = 60'000});
        const auto crushed = std::ranges::find_if(
            result.findings, [](const HuntFinding& hunted) { return hunted.finding.kind == Finding::Kind::Crushed; });
        QVERIFY(crushed != result.findings.end());
        QCOMPARE(crushed->finding.room, 5);
        State state = played(simulation, crushed->inputs.slice(0, crushed->inputs.size() - 1));
        Detector detector(simulation);
        const std::vector<Finding> again = detector.step(state, crushed->inputs.at(state.frame));
        QCOMPARE(std::ranges::count(again, Finding::Kind::Crushed, &Finding::kind), 1);
    }

    void checksSeamsAndLinks()
    {
        QCOMPARE(problemsIn(adventure()), QStringList());
        Project project = adventure();
        project.rooms[2].edit().level.map.set({0, 5}, 1);
        project.rooms[5].edit().name = "basement";
        project.rooms[6].edit().at = Vec2{0, -32};
        QCOMPARE(problemsIn(project),
                 (QStringList{R"(hatch sends the player to "cellar/hatch", but no entity has that name.)",
                              "hub overlaps attic.",
                              "The opening on the right of vault, in row 5, leads into a wall of gate.",
                              "attic overlaps hub."}));
    }

    void checksWhatMeetsAtASeam_data()
    {
        QTest::addColumn<Rows>("left");
        QTest::addColumn<Rows>("right");
        QTest::addColumn<double>("gap");
        QTest::addColumn<QString>("expected");
        const Rows high{"####", "....", "....", "####", "####"};
        const Rows low{"####", "####", "....", "....", "####"};
        const Rows flat{"####", "....", "....", "....", "####"};
        QTest::newRow("alike") << high << high << 0.0 << "";
        QTest::newRow("out of line")
            << high << low << 0.0
            << "The opening on the right of a, in rows 1 to 2, has only 16 pixels in common with that of b, and hero "
               "needs 24.";
        QTest::newRow("a pixel apart")
            << high << high << 1.0
            << "The opening on the right of a, in rows 1 to 2, is shut: b lies 1 px away, and so does not adjoin.";
        QTest::newRow("a cell apart") << high << high << 16.0 << "";
        QTest::newRow("a ramp onto a floor") << Rows{"####", "....", "....", ".../", "####"} << high << 0.0 << "";
        QTest::newRow("two ramps that do not meet")
            << Rows{"####", "....", "....", ".../", "####"} << Rows{"####", "....", "....", "/###", "####"} << 0.0
            << "The right end of ";
    }

    void checksWhatMeetsAtASeam()
    {
        QFETCH(Rows, left);
        QFETCH(Rows, right);
        QFETCH(double, gap);
        QFETCH(QString, expected);
        Entity hero = heroAt({0, 1});
        hero.box = {2, 20, 12, 24};
        Project project = projectOf({roomAt("a", Cell{0, 0}, left, {hero}), roomAt("b", Cell{4, 0}, right)});
        project.rooms[1].edit().at->x += gap;
        const QString first = problemsIn(project).value(0);
        QVERIFY2(expected.isEmpty() ? first.isEmpty() : first.startsWith(expected), qPrintable(first));
    }

    void checksWhereRulesAndLiftsTakeThePlayer()
    {
        Project project = adventure();
        project.rooms[5].edit().level.map.set({1, 5}, 1);
        project.rooms[0].edit().level.entities.edit().push_back(
            actor("path", {64, 64, 32, 8}, {{"points", Array{Vec2{130, 64}}}}));
        project.rooms[1].edit().level.entities.edit(0).onTouch = {{.goTo = "boots"}, {.goTo = "peak"}};
        QCOMPARE(
            problemsIn(project),
            (QStringList{
                "path carries its rider into cliff, and drops it there: only the player goes from room to room.",
                R"(exit sends the player to "boots", but no entity has that name here. Did you mean "cellar/boots"?)",
                R"(exit sends the player to "peak", but no entity has that name. That is a room: name one of its )"
                R"(entities, as in "peak/door".)",
                "A rule puts hero at hatch, where it is inside a wall."}));
    }

    void checksReferencesButNotIntoARoomThatCannotBeRead()
    {
        Project project = adventure();
        Level& level = project.rooms[1].edit().level;
        level.types = EntityTypes{{"sign", {.fields = {{.name = "to", .kind = TypeField::Kind::Reference}}}}};
        level.entities.edit(0).type = "sign";
        level.entities.edit(0).properties = {{"to", "attic/ghost"}};
        QCOMPARE(problemsIn(project), QStringList(R"(The to of exit is "attic/ghost", but no entity has that name.)"));
        project.rooms[6] = Room{.name = "attic", .failure = Error{.cause = "gone"}};
        QCOMPARE(problemsIn(project), QStringList());
    }

    void jumpArcsLandNextDoor()
    {
        const Simulation simulation = *Simulation::ofProject(adventure());
        const std::vector<JumpArc> arcs = jumpArcs(simulation, 0, {110, 82});
        const auto far = std::ranges::max_element(arcs, {}, [](const JumpArc& arc) { return arc.path.back().x; });
        QCOMPARE(far->end, JumpArc::End::Lands);
        QVERIFY(far->path.back().x > 140);
        QCOMPARE(far->path.back().y, 82.0);
    }

    void whyAndCompareFollowThePlayer()
    {
        const Simulation simulation = *Simulation::ofProject(adventure());
        FrameSnapshot snapshot = FrameSnapshot::at(simulation, simulation.start(), 0);
        Replay replay;
        for (; snapshot.state.world.level == 0; replay.inputs.append(Input::holding({Action::Left})))
            snapshot.advance(simulation, Input::holding({Action::Left}));
        QCOMPARE(explain(simulation, snapshot.report).back().text, "hero left hub for gate.");

        replay.inputs.append(Input::holding({Action::Left}), 100);
        const Comparison comparison = *compareInProject(adventure(), replay, {0, 0}, Rows{"smooth", "substep"});
        QCOMPARE(comparison.sides[1].rooms.back(), 2);
        QCOMPARE(comparison.sides[1].path.back(), (Vec2{64, 82}));
    }
};

TILESTEP_SUITE(RoomAnalysisTest);

} // namespace tilestep::test

#include "tst_room_analysis.moc"
