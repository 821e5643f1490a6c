// Usage: play_cpp LEVEL. For each line of keys, plays a frame and prints it with its hash. The players in the other
// languages are held to this one, which does not use the C interface.

#include <tilestep/io/project_json.h>
#include <tilestep/io/replay_json.h>

#include <cinttypes>
#include <cstdio>
#include <iostream>

using namespace tilestep;

int main(int /*argc*/, char** argv)
{
    const std::filesystem::path path = argv[1];
    const Simulation simulation = path.extension() == ".tilestep" ? *Simulation::ofProject(loadProject(path)->project)
                                                                  : *Simulation::create(loadLevel(path)->level);
    State state = simulation.start();
    FrameReport report;
    for (std::string line; std::getline(std::cin, line);) {
        Input input;
        for (const std::string& key : simulation.rules().actions)
            input.set(*simulation.rules().action(key), line.find(key) != std::string::npos);
        simulation.step(state, input, &report);
        std::printf("{\"hash\": \"%016" PRIx64 "\", %s\n", hashOf(state),
                    reportedFrameToJson(simulation, state, report).c_str() + 1);
    }
}
