#include "reacting_level.h"
#include "support/suite.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/hunt/random_input.h>
#include <tilestep/analysis/reach/proof/proof.h>

namespace tilestep::test {

/// Proofs against two judges that share nothing with them: generated play, and brute force.
class SoundProofsTest : public QObject {
    Q_OBJECT

    /// For each cell, the highest corner of the hero's box that play has brought into it. Play goes on from the places
    /// that it has been to least, with keys and with analog input.
    static std::map<Cell, Vec2> placesPlayed(const Simulation& simulation, const State& start, int seed, int frames,
                                             const std::function<void(const State&)>& see = {})
    {
        Dice dice(seed);
        std::map<Cell, Vec2> places;
        std::vector<State> starts{start};
        std::set<std::pair<Cell, std::uint64_t>> known;
        while (frames > 0) {
            State state = starts[starts.size() - 1 - dice.below(1 + dice.below(static_cast<int>(starts.size())))];
            RandomInput player(dice.below(INT32_MAX), 6, {});
            const double tilt = dice.oneIn(5) ? dice.between(0, 1.5) : 0;
            for (int frame = 0; frame < 70; ++frame, --frames) {
                Input input = player.next();
                if (tilt > 0)
                    input.axis = input.direction() * tilt;
                simulation.step(state, input);
                if (see)
                    see(state);
                const Box box = simulation.boxOf(state, 0);
                const Vec2 corner{dice.oneIn(2) ? box.x + 0.01 : box.right() - 0.01, box.y + 0.01};
                const Cell cell = simulation.level().map.cellAt(corner);
                if (Vec2& highest = places.try_emplace(cell, corner).first->second; corner.y < highest.y)
                    highest = corner;
                if (known.emplace(cell, keyOf({.world = {.items = state.world.items, .tunings = state.world.tunings}}))
                        .second)
                    starts.push_back(state);
            }
        }
        return places;
    }

    static std::optional<Proof> proofFor(Level level, Vec2 point, double fps)
    {
        level.entities.edit().push_back({.name = "speck", .box = Box{}.at(point).grown(0.005)});
        const Simulation simulation = *Simulation::create(level, fps);
        return proveNoWay({simulation, 0, level.entities.size() - 1}, simulation.start());
    }

    /// Six by four cells, in which the hero moves by whole cells, so that it has few states. The exit is entity 1.
    static Level tinyLevelWithRules(Dice& dice)
    {
        std::vector<std::string> rows(4, "......");
        for (std::string& row : rows)
            std::ranges::generate(row, [&] {
                return dice.pick({'.', '.', '.', '.', '#', '#', dice.pick({'.', '.', '-', 'v', 'x'})});
            });
        std::set<Cell> taken;
        const auto place = [&] {
            Cell cell;
            do
                cell = {dice.below(6), dice.below(4)};
            while (!taken.insert(cell).second);
            rows[cell.row][cell.col] = '.';
            return cell;
        };
        const bool isOnGrid = dice.oneIn(4);
        const Object jumper{{"speed", 960},      {"gravity", 57'600}, {"jump_speed", dice.pick({1920, 2880})},
                            {"max_fall", 960},   {"jump_cut", 1},     {"coyote_frames", 0},
                            {"buffer_frames", 0}};
        std::vector<Entity> cast{{.name = "hero",
                                  .box = markerAt("", place()).box,
                                  .controller = isOnGrid ? "grid" : "platformer",
                                  .fields = isOnGrid ? Object{{"step_frames", 1}, {"gravity", dice.below(2)}} : jumper},
                                 markerAt("exit", place())};
        for (int count = dice.below(5); count > 0; --count) {
            const std::string name = concat(cast.size());
            const std::string other = concat(2 + dice.below(3));
            const Cell cell = place();
            cast.push_back(dice.pick({keyAt(cell, name), keyAt(cell, name), doorAt(cell, name), doorAt(cell, name),
                                      thingAt(name, cell, {.checkpoint = true}),
                                      thingAt(name, cell, {.toggle = {other}, .remove = dice.oneIn(2)}),
                                      thingAt(name, cell, {.goTo = other}),
                                      thingAt(name, cell, {.remove = true, .after = 2}, true)}));
        }
        return levelWith(rows, {.deadly = true}, false, cast);
    }

    /// Whether any keys lead from `start` to the exit, deaths and all. Absent if there are many states.
    static std::optional<bool> anyKeysLeadOut(const Simulation& simulation, const State& start)
    {
        std::vector<State> states{start};
        std::set<std::uint64_t> known{keyOf(start)};
        for (std::size_t next = 0; next < states.size(); ++next) {
            if (ReachProblem{simulation, 0, 1}.isMetIn(states[next]))
                return true;
            if (states.size() > 600)
                return std::nullopt;
            for (const std::uint32_t keys : {0, 1, 2, 4, 5, 6, 8, 9, 10, 16, 17, 18, 24, 25, 26}) {
                State state = states[next];
                simulation.step(state, {keys});
                double& held = state.entities[0].memory[6];
                held = floorToInt(held) & 16; // of the keys held before, only jump matters
                if (known.insert(keyOf(state)).second)
                    states.push_back(state);
            }
        }
        return false;
    }

    static State after(const Simulation& simulation, const InputTrack& inputs)
    {
        State state = simulation.start();
        while (state.frame < inputs.size())
            simulation.step(state, inputs.at(state.frame));
        return state;
    }

private slots:
    void noPlaceThatPlayGetsToIsUnreachable()
    {
        int proved = 0;
        for (int seed = 0; seed < seeds(40); ++seed) {
            const Level level = ReactingLevel(seed).level();
            const double fps = seed % 7 == 0 ? 30 : 60;
            const Simulation simulation = *Simulation::create(level, fps);
            const std::map<Cell, Vec2> places = placesPlayed(simulation, simulation.start(), seed, 5000);

            // The places at the edge of what was played are the ones that a proof could cut off.
            Dice dice(seed);
            std::vector<Vec2> edge;
            for (const auto& [cell, corner] : places) {
                if (!places.contains(cell - Cell{0, 1}) || !places.contains(cell + Cell{1, 0})
                    || !places.contains(cell - Cell{1, 0}))
                    edge.push_back(corner);
            }
            for (int tries = 0; tries < 10; ++tries) {
                const Vec2 point =
                    tries == 0 ? std::ranges::min(edge, {}, &Vec2::y) : edge[dice.below(static_cast<int>(edge.size()))];
                const auto proof = proofFor(level, point, fps);
                QVERIFY2(!proof,
                         concat("seed ", seed, " at ", textOf(point), ": ", proof ? proof->reason : "").c_str());
            }
            const auto beyond = proofFor(level, {dice.between(0, level.map.bounds().w), 3}, fps);
            proved += beyond ? 1 : 0;
            for (const auto& [cell, corner] : beyond ? places : std::map<Cell, Vec2>())
                QVERIFY2(beyond->within.at(cell, 1) != 0, concat("seed ", seed, " at ", textOf(corner)).c_str());
        }
        qInfo() << proved << "places were proved unreachable";
        QVERIFY(proved >= seeds(10));
    }

    void playGetsOutOfNoProvedSoftlock()
    {
        int proved = 0;
        for (int seed = 0; seed < seeds(40); ++seed) {
            Level level = ReactingLevel(seed).level();
            const Simulation bare = *Simulation::create(level);
            const std::map<Cell, Vec2> places = placesPlayed(bare, bare.start(), seed, 600);
            const auto heightOf = [](const auto& entry) { return entry.second.y; };
            const Vec2 goal = std::ranges::min_element(places, {}, heightOf)->second;
            level.entities.edit().push_back({.name = "exit", .box = Box{}.at(goal).grown(2)});
            const Simulation simulation = *Simulation::create(level);
            const ReachProblem problem{simulation, 0, level.entities.size() - 1};
            const ReachResult result =
                reach(simulation, simulation.start(), 0, problem.target, {.frames = 12'000, .findsSoftlocks = true});
            QVERIFY2(result.outcome != ReachResult::Outcome::Unreachable, concat(seed).c_str());
            std::vector<std::pair<State, std::string>> lost;
            for (const Softlock& softlock : result.softlocks) {
                const State state = after(simulation, softlock.inputs);
                QCOMPARE(state.entities[0].position, softlock.at);
                if (softlock.isProved)
                    lost.emplace_back(state, softlock.message);
            }
            // The search asks only of a hero who stands, but the proof must hold of any.
            int played = 0;
            placesPlayed(simulation, simulation.start(), seed + 1, 2000, [&](const State& state) {
                if (const auto proof = ++played % 331 == 0 ? proveNoWay(problem, state) : std::nullopt)
                    lost.emplace_back(state, proof->reason);
            });
            for (const auto& [from, claim] : lost) {
                bool getsOut = false;
                placesPlayed(simulation, from, seed, 3000,
                             [&](const State& state) { getsOut = getsOut || problem.isMetIn(state); });
                QVERIFY2(!getsOut, concat("seed ", seed, ": ", claim).c_str());
            }
            proved += static_cast<int>(lost.size());
        }
        qInfo() << proved << "states were proved lost";
        QVERIFY(proved >= seeds(3));
    }

    void bruteForceAgrees()
    {
        int unreachable = 0;
        int softlocks = 0;
        for (int seed = 0; seed < seeds(40); ++seed) {
            Dice dice(seed);
            const Simulation simulation = *Simulation::create(tinyLevelWithRules(dice));
            const ReachResult result =
                reach(simulation, simulation.start(), 0, 1, {.frames = 20'000, .findsSoftlocks = true});
            if (result.outcome == ReachResult::Outcome::Unreachable) {
                QVERIFY2(anyKeysLeadOut(simulation, simulation.start()) != true,
                         concat("seed ", seed, ": ", result.reason).c_str());
                ++unreachable;
            }
            for (const Softlock& softlock : result.softlocks) {
                QVERIFY2(!softlock.isProved || anyKeysLeadOut(simulation, after(simulation, softlock.inputs)) != true,
                         concat("seed ", seed, ": ", softlock.message).c_str());
                softlocks += softlock.isProved ? 1 : 0;
            }
        }
        qInfo() << unreachable << "exits were proved unreachable, and" << softlocks << "softlocks were proved";
        QVERIFY(unreachable >= seeds(5) && softlocks >= seeds(1));
    }

    void whatReactsAndCarriesRaisesNoFalseAlarm()
    {
        for (int seed = 0; seed < seeds(25); ++seed) {
            const Simulation simulation = *Simulation::create(ReactingLevel(seed).level());
            const DetectorOptions judging{.ignored = {Finding::Kind::Crushed, Finding::Kind::SpawnInSolid}};
            const HuntResult result = hunt(simulation, simulation.start(),
                                           {.frames = 3000, .threads = 1, .shrinks = false, .judging = judging});
            for (const HuntFinding& hunted : result.findings)
                QFAIL(concat("seed ", seed, ", entity ", hunted.finding.entity, ", frame ", hunted.finding.frame, ", ",
                             hunted.finding.kindName(), ": ", hunted.finding.message)
                          .c_str());
        }
    }

    void askingChangesNothing()
    {
        for (int seed = 0; seed < seeds(25); ++seed) {
            const Simulation simulation = *Simulation::create(ReactingLevel(seed).level());
            std::array<State, 3> states{simulation.start(), simulation.start(), simulation.start()};
            FrameReport full{.trace = EntityTrace{}};
            FrameReport brief{.isBrief = true};
            for (RandomInput player(seed, 6, {}); states[0].frame < 300;) {
                const Input input = player.next();
                simulation.step(states[0], input);
                simulation.step(states[1], input, &full);
                simulation.step(states[2], input, &brief);
                QVERIFY2(states[0] == states[1] && states[0] == states[2], concat(seed).c_str());
            }
        }
    }
};

TILESTEP_SUITE(SoundProofsTest);

} // namespace tilestep::test

#include "tst_sound_proofs.moc"
