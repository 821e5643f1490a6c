#include "support/suite.h"

#include <tilestep/io/level_json.h>
#include <tilestep/io/project_json.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/sim/roster.h>
#include <tilestep/sim/saved_state.h>

namespace tilestep::test {

class SavedStateTest : public QObject {
    Q_OBJECT

    static void restoresEachFrame(const Simulation& simulation, const InputTrack& inputs)
    {
        SavedState saved;
        State reused = simulation.start();
        for (State state = reused; state.frame < inputs.size(); simulation.step(state, inputs.at(state.frame))) {
            saved.save(simulation, state);
            State fresh;
            saved.restore(simulation, fresh);
            saved.restore(simulation, reused);
            QCOMPARE(fresh, state);
            QCOMPARE(reused, state);
        }
    }

private slots:
    void restoresLevelsWhoseRulesRemoveAndToggle()
    {
        for (const std::string name : {"platformer", "toybox", "vault"}) {
            const std::string path = TILESTEP_SOURCE_DIR "/resources/examples/" + name;
            restoresEachFrame(*Simulation::create(loadLevel(path + ".json")->level),
                              loadReplay(path + ".replay.json")->inputs);
        }
    }

    void restoresAcrossRooms()
    {
        const std::string folder = TILESTEP_SOURCE_DIR "/resources/examples/caverns/";
        restoresEachFrame(*Simulation::ofProject(loadProject(folder + "caverns.tilestep")->project),
                          loadReplay(folder + "takes/walkthrough.replay.json")->inputs);
    }

    void leavesOutWhatCannotChange()
    {
        const Simulation simulation = *Simulation::create(
            {.entities = std::vector<Entity>{{.name = "marker", .box = {0, 0, 1, 1}},
                                             {.name = "hero", .box = {0, 0, 1, 1}, .controller = "platformer"},
                                             {.name = "switch", .box = {9, 0, 1, 1}, .onTouch = {{.toggle = {"door"}}}},
                                             {.name = "door", .box = {5, 0, 1, 1}},
                                             {.name = "coin", .box = {7, 0, 1, 1}, .onTouch = {{.remove = true}}}}});
        QCOMPARE(simulation.roster().changing, (std::vector{1, 3, 4}));
    }
};

TILESTEP_SUITE(SavedStateTest);

} // namespace tilestep::test

#include "tst_saved_state.moc"
