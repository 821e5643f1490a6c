#include <tilestep/io/level_json.h>
#include <tilestep/sim/simulation.h>

#include <iostream>

using namespace tilestep;

class Blinker final : public Controller {
public:
    Blinker(Action key, double range) : m_key(key), m_range(range) {}

    void advance(Body& body, const Input& input) const override
    {
        double& held = body.state.memory[0];
        if (input.has(m_key) && held == 0)
            body.move({m_range, 0});
        held = input.has(m_key) ? 1 : 0;
    }

private:
    Action m_key;
    double m_range;
};

Rules myRules()
{
    Rules rules = Rules::builtIn();
    rules.resolvers.push_back({.name = "ghost", .resolve = [](const TileMap&, const Move& move, Tracer) {
                                   return Resolution{.box = move.box.moved(move.delta)};
                               }});

    rules.actions.push_back("blink");
    const Action blink = *rules.action("blink");
    rules.controllers.push_back({.name = "blinker",
                                 .role = ControllerType::Role::Player,
                                 .fields = {{"range", Setting::Kind::Number, 32, "Pixels."}},
                                 .create = [blink](const Entity&, const Settings& fields) {
                                     return std::make_unique<Blinker>(blink, fields.number("range"));
                                 },
                                 .memory = {"held"},
                                 .resolver = "ghost"});
    return rules;
}

int main()
{
    const Rules rules = myRules();
    const auto loaded = levelFromJson(R"({"solid_tiles": [1], "grid": [[0, 1, 0]],
        "entities": [{"name": "mage", "box": [0, 0, 8, 8], "controller": "blinker"}]})", {.rules = &rules});
    const Simulation simulation = *Simulation::create(loaded->level, 60, rules);
    State state = simulation.start();
    simulation.step(state, Input::holding({*rules.action("blink")}));
    std::cout << "Through the wall to " << state.entities[0].position.x << '\n';
}
