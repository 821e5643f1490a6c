// The smallest game. Each line of input names the keys held for one frame, and the answer is where the hero stands.
#include <tilestep/tilestep.h>

#include <iomanip>
#include <iostream>
#include <sstream>

using namespace tilestep;

int main(int argc, char** argv)
{
    const auto loaded = loadLevel(argc > 1 ? argv[1] : "level.json");
    const auto simulation = loaded ? Simulation::create(loaded->level) : loaded.error();
    if (!simulation) {
        std::cerr << simulation.error().message() << '\n';
        return 1;
    }
    const std::optional<int> hero = simulation->mainEntity();
    if (!hero) {
        std::cerr << "Nothing in this level moves.\n";
        return 1;
    }

    State state = simulation->start();
    for (std::string line; std::getline(std::cin, line);) {
        Input input;
        std::istringstream keys(line);
        for (std::string key; keys >> key;) {
            if (const auto action = simulation->rules().action(key))
                input.set(*action);
        }

        simulation->step(state, input);

        // A real game draws here.
        const Box box = simulation->boxOf(state, *hero);
        std::cout << std::setprecision(17) << box.x << ' ' << box.y << '\n';
    }
}
