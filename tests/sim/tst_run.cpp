#include "play.h"
#include "resolve/random_scene.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/replay_json.h>
#include <tilestep/sim/run.h>

namespace tilestep::test {

class RunTest : public QObject {
    Q_OBJECT

    static Simulation busyRoom()
    {
        Entity hero = actor("platformer", {20, 40, 8, 8},
                            {{"air_jumps", 1}, {"dash", true}, {"wall_jump", true}, {"acceleration", 700}});
        Entity ball = actor("projectile", {60, 4, 4, 4}, {{"velocity", Vec2{70, 33}}, {"bounce", 1}}, "pixel");
        ball.deadly = true;
        return *Simulation::create(sketchLevel({"..........", ".H--......", ".H........", ".H../#\\..."},
                                               {hero, ball, actor("patrol", {120, 56, 8, 8}),
                                                actor("grid", {144, 0, 16, 16}, {{"gravity", 1}}),
                                                actor("top_down", {80, 0, 6, 6}, {}, "substep"),
                                                actor("path", {100, 24, 24, 4}, {{"points", Array{Vec2{70, 14}}}})}));
    }

    /// Adds frames of random keys to a run, and their states to `states`.
    static void improvise(Run& run, std::vector<State>& states, int frames, int seed)
    {
        Dice dice(seed);
        Input input;
        for (; frames > 0; --frames) {
            input.keys = dice.oneIn(8) ? dice.below(64) : input.keys;
            run.advance(input);
            states.push_back(states.back());
            run.simulation().step(states.back(), input);
        }
    }

private slots:
    void theWorldIsRewoundAndTellsStatesApart()
    {
        const Simulation simulation = *Simulation::create(sketchLevel({".."}, {}));
        const State plain = simulation.start();
        std::set<std::uint64_t> keys{keyOf(plain)};
        for (const WorldState& world :
             {WorldState{.items = {1}}, WorldState{.touches = {{0, 1}}}, WorldState{.timers = {{0, 0, 5}}},
              WorldState{.tunings = {{0, 1}}}, WorldState{.checkpoint = 0}, WorldState{.level = 1}}) {
            State start = plain;
            start.world = world;
            QVERIFY(keys.insert(keyOf(start)).second);
            QVERIFY(hashOf(start) != hashOf(plain) && !haveSameFuture(start, plain));
        }

        State start = plain;
        start.world = {.items = {1}, .level = 1};
        Run run(simulation, start);
        while (run.lastFrame() < 40)
            run.advance({});
        QCOMPARE(run.stateAt(21).world, start.world);
        QVERIFY(keyOf(run.last()) == keyOf(start) && haveSameFuture(run.last(), start));
    }

    void seekingEqualsPlayingForward_data()
    {
        QTest::addColumn<int>("budget");
        QTest::newRow("every checkpoint") << 1'000'000;
        QTest::newRow("thinned out") << 6000;
    }
    void seekingEqualsPlayingForward()
    {
        QFETCH(int, budget);
        const Simulation simulation = busyRoom();
        Run run(simulation, simulation.start(), budget);
        std::vector states{simulation.start()};
        for (const int cut : {333, 256, 0, 100}) {
            improvise(run, states, 400, cut);
            QVERIFY(run.checkpointBytes() <= std::size_t(budget));
            for (int frame = run.lastFrame(); frame >= 0; frame -= 13)
                QCOMPARE(run.stateAt(frame), states[frame]);
            run.truncate(run.stateAt(cut));
            states.resize(cut + 1);
            QCOMPARE(run.last(), states.back());
            QCOMPARE(run.inputs().size(), cut);
        }
    }

    void reportsAreRecomputedAndChangeNothing()
    {
        const Simulation simulation = busyRoom();
        Run run(simulation, simulation.start());
        std::vector states{simulation.start()};
        improvise(run, states, 200, 1);
        FrameReport sought{.trace = EntityTrace{}};
        for (int frame = 1; frame <= 200; ++frame) {
            FrameReport played;
            simulation.step(states[frame - 1], run.inputs().at(frame - 1), &played);
            QCOMPARE(run.stateAt(frame, &sought), states[frame]);
            QCOMPARE(sought.events, played.events);
        }
        QCOMPARE(run.stateAt(0, &sought), simulation.start());
        QVERIFY(sought.events.empty() && sought.trace->moves.empty());
    }

    void wholeStateStartContinuesExactly()
    {
        const Simulation simulation = busyRoom();
        Run run(simulation, simulation.start());
        std::vector states{simulation.start()};
        improvise(run, states, 400, 2);
        for (int from = 7; from < 350; from += 31) {
            Replay replay{.inputs = run.inputs().slice(from, from + 50)};
            for (std::size_t index = 0; index < simulation.actors().size(); ++index) {
                const Simulation::Actor& described = simulation.actors()[index];
                replay.start[described.entity->name] =
                    PartialState::whole(states[from].entities[index], *described.type);
            }
            const Replay saved = *replayFromJson(replayToJson(replay));
            State state = *startState(simulation, saved.start);
            while (state.frame < 50) {
                simulation.step(state, saved.inputs.at(state.frame));
                QCOMPARE(state.entities, states[from + state.frame].entities);
            }
        }
    }

    void startMustNameWhatExists()
    {
        QCOMPARE(startState(busyRoom(), {{"nobody", {}}}).error().message(),
                 "start.nobody: the level has no entity named \"nobody\"");
        QCOMPARE(startState(busyRoom(), {{"path", {.memory = {{"fuel", 1}}}}}).error().message(),
                 "start.path.memory: the path controller keeps no \"fuel\"");
    }

    void expectationsHoldToAMillionth()
    {
        const Simulation simulation = busyRoom();
        const auto unmet = [&](const PartialStates& expect) {
            return unmetExpectations(simulation, simulation.start(), expect);
        };
        QCOMPARE(unmet({{"platformer", {.x = 20.0000009, .y = 40}}}), std::vector<std::string>{});
        QCOMPARE(unmet({{"nobody", {}}, {"platformer", {.x = 20.5, .contacts = Contacts{Side::Down}}}}),
                 (std::vector<std::string>{"nobody: the level has no entity of this name",
                                           "platformer.x: expected 20.5, got 20 (-0.5)",
                                           "platformer.contacts: expected down, got none"}));
    }

    void hashSeesTheLastBit()
    {
        const State state = busyRoom().start();
        State nudged = state;
        nudged.entities[1].position.x = std::nextafter(60.0, 61.0);
        QCOMPARE(hashOf(state), hashOf(busyRoom().start()));
        QVERIFY(hashOf(state) != hashOf(nudged));
    }

    void inputsCanBeEditedInALane()
    {
        InputTrack track;
        track.append(Input::holding({Action::Right}), 10);
        const InputTrack edited = track.withAction(Action::Jump, true, 8, 12);
        QCOMPARE(edited.stretches(),
                 (std::vector<InputTrack::Stretch>{{0, 8, Input::holding({Action::Right})},
                                                   {8, 10, Input::holding({Action::Right, Action::Jump})},
                                                   {10, 12, Input::holding({Action::Jump})}}));
        QCOMPARE(edited.withAction(Action::Jump, false, 0, 12).slice(0, 10), track);
        QCOMPARE(edited.at(12), Input{});
    }
};

TILESTEP_SUITE(RunTest);

} // namespace tilestep::test

#include "tst_run.moc"
