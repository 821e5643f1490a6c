#include <tilestep/tilestep.h>

#include <iostream>

using namespace tilestep;

int main()
{
    const auto loaded = levelFromJson(R"({
        "solid_tiles": [1],
        "entities": [{"name": "hero", "box": [0, 4, 12, 12], "controller": "platformer"}],
        "grid": [[0, 0, 1]]})");
    if (!loaded) {
        std::cerr << loaded.error().message() << '\n';
        return 1;
    }

    // One move, for a game that has a loop of its own.
    const TileMap& map = loaded->level.map;
    Trace trace;
    const Resolution end = resolveSmooth(map, {.box = {10, 4, 12, 12}, .delta = {14, 0}}, trace);
    std::cout << end.box.x << ": " << Narrator(map).tell(trace.front()) << '\n';

    // Or the whole level, for one second.
    const Simulation simulation = *Simulation::create(loaded->level);
    State state = simulation.start();
    while (state.frame < 60)
        simulation.step(state, Input::holding({Action::Right}));
    std::cout << textOf(state.entities[0].position) << ": " << textOf(state.entities[0].contacts) << '\n';
}
