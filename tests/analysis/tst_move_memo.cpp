#include "support/suite.h"

#include <tilestep/analysis/detector.h>
#include <tilestep/analysis/hunt/random_input.h>
#include <tilestep/io/level_json.h>
#include <tilestep/io/project_json.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/sim/move_memo.h>

namespace tilestep::test {

class MoveMemoTest : public QObject {
    Q_OBJECT

    static std::string example(const std::string& name) { return TILESTEP_SOURCE_DIR "/resources/examples/" + name; }

    /// Plays some inputs twice with one memo, and once with none. Returns the number of findings, or -1 if they part.
    static int findingsInAllThree(const Simulation& simulation, InputTrack inputs)
    {
        RandomInput player(1, 6, {});
        for (int frame = 0; frame < 600; ++frame)
            inputs.append(player.next());
        MoveMemo memo;
        int findings = 0;
        for (int turn = 0; turn < 2; ++turn) {
            Detector plain(simulation);
            Detector remembering(simulation);
            FrameReport report{.isBrief = true, .memo = &memo};
            for (State state = simulation.start(), twin = state; state.frame < inputs.size();) {
                const Input input = inputs.at(state.frame);
                const std::vector<Finding>& found = plain.step(state, input);
                if (remembering.step(twin, input, report) != found || !haveSameFuture(state, twin))
                    return -1;
                findings += static_cast<int>(found.size());
            }
        }
        return findings;
    }

private slots:
    void changesNoStateAndHidesNoFinding()
    {
        for (const std::string name : {"faults", "platformer", "toybox", "dungeon", "puzzle", "shooter"}) {
            const int findings = findingsInAllThree(*Simulation::create(loadLevel(example(name + ".json"))->level),
                                                    loadReplay(example(name + ".replay.json"))->inputs);
            QVERIFY2(findings >= (name == "faults" ? 1 : 0), name.c_str());
        }
    }

    void tellsRoomsApart()
    {
        Project project = loadProject(example("caverns/caverns.tilestep"))->project;
        QVERIFY(findingsInAllThree(*Simulation::ofProject(std::move(project)),
                                   loadReplay(example("caverns/takes/walkthrough.replay.json"))->inputs)
                >= 0);
    }

    void sparesTheResolverAMoveThatItHasMade()
    {
        int calls = 0;
        Rules rules = Rules::builtIn();
        Resolver& smooth = rules.resolvers.front();
        smooth.resolve = [&calls, resolve = smooth.resolve](const TileMap& map, const Move& move, Tracer tracer) {
            ++calls;
            return resolve(map, move, tracer);
        };
        Level level = loadLevel(example("platformer.json"))->level;
        level.entities.edit().resize(1);
        const Simulation simulation = *Simulation::create(level, 60, rules);
        MoveMemo memo;
        FrameReport report{.memo = &memo};
        for (State state = simulation.start(); state.frame < 100;)
            simulation.step(state, {}, &report);
        QCOMPARE(calls, 2); // one to find the floor, and one to stand on it
    }
};

TILESTEP_SUITE(MoveMemoTest);

} // namespace tilestep::test

#include "tst_move_memo.moc"
