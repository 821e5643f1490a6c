#include "resolve/random_scene.h"
#include "sim/play.h"
#include "support/suite.h"

#include <tilestep/analysis/reach/reach_problem.h>
#include <tilestep/geometry/text.h>

#include <set>

namespace tilestep::test {

/// `unreachable`, and the marks of a survey, against what can really be done.
class ProofsTest : public QObject {
    Q_OBJECT

    using Outcome = ReachResult::Outcome;
    using Script = std::function<void(Body&, const Input&)>;

    /// The built-in rules, and a player called `own` that follows a script and says nothing of its handling.
    static Rules rulesWith(const Script& script)
    {
        struct Scripted final : Controller {
            explicit Scripted(Script given) : script(std::move(given)) {}
            void advance(Body& body, const Input& input) const override { script(body, input); }
            Script script;
        };
        Rules rules = Rules::builtIn();
        rules.controllers.push_back(
            {.name = "own", .role = ControllerType::Role::Player, .create = [script](const Entity&, const Settings&) {
                 return std::make_unique<Scripted>(script);
             }});
        return rules;
    }

    /// For a hero who moves on by a cell in each frame in which `moves` holds.
    static Outcome outcomeIf(const std::function<bool(Body&, const Input&)>& moves, int moreActions = 0)
    {
        Rules rules = rulesWith([moves](Body& body, const Input& input) {
            body.move({moves(body, input) ? 16.0 : 0, 0});
        });
        while (moreActions-- > 0)
            rules.actions.push_back(concat("action ", moreActions));
        const Simulation simulation =
            *Simulation::create(sketchLevel({".."}, {actor("own", {0, 0, 16, 16})}), 60, rules);
        return reach(simulation, simulation.start(), 0, Cell{1, 0}, {.frames = 20'000}).outcome;
    }

    static Outcome outcomeOf(const Level& level, const Target& target, const Rules& rules = Rules::builtIn())
    {
        const Simulation simulation = *Simulation::create(level, 60, rules);
        return reach(simulation, simulation.start(), 0, target, {.frames = 100'000}).outcome;
    }

    /// Four by three cells, with one or two players and perhaps something that moves. All of it moves by whole or half
    /// cells, so that there are few states.
    static Level tinyLevel(Dice& dice)
    {
        std::vector<std::string> rows(3, "....");
        for (std::string& row : rows)
            std::ranges::generate(row, [&] {
                return dice.pick({'.', '.', '.', '#', '#', dice.pick({'.', '-', 'H', 'v', 'x'})});
            });
        std::vector<Entity> cast;
        const auto add = [&](const char* controller, Object fields) -> Entity& {
            Box box;
            do
                box = {16.0 * dice.below(4), 16.0 * dice.below(3), 16, 16};
            while (std::ranges::count(cast, box, &Entity::box) > 0);
            rows[floorToInt(box.y / 16)][floorToInt(box.x / 16)] = '.';
            return cast.emplace_back(Entity{.name = concat(cast.size()),
                                            .box = box,
                                            .controller = controller,
                                            .fields = std::move(fields),
                                            .solid = true});
        };
        for (int players = 1 + dice.below(2); players > 0; --players) {
            if (const int kind = dice.below(5); kind < 2)
                add("grid", {{"step_frames", 1 + dice.below(2)}, {"gravity", kind}});
            else if (kind == 2)
                add("top_down", {{"speed", 960}}).resolver = "grid";
            else if (kind == 3)
                add("platformer", {{"speed", dice.pick({0, 960})},
                                   {"gravity", 57'600},
                                   {"jump_speed", 1920},
                                   {"max_fall", 960},
                                   {"jump_cut", 1},
                                   {"climb_speed", 960},
                                   {"coyote_frames", 0},
                                   {"buffer_frames", 0}});
            else
                add("own", {});
        }
        if (const int kind = dice.below(4); kind == 0) {
            add("patrol", {{"speed", 480}, {"gravity", 0}}).deadly = dice.oneIn(2);
        } else if (kind == 1) {
            Entity& platform = add("path", {{"speed", 480}});
            platform.fields.set("points", Array{Value(Vec2{16.0 * dice.below(4), platform.box.y})});
        }
        return levelWith(rows, {.deadly = true}, false, cast);
    }

    /// The cells that entity 0 gets into, by all 64 sets of keys in every frame. Absent if there are many states.
    static std::optional<std::set<Cell>> bruteForce(const Simulation& simulation, bool mayDie)
    {
        const TileMap& map = simulation.level().map;
        std::vector<State> states{simulation.start()};
        std::set<std::uint64_t> known{hashOf(states.front())};
        std::set<Cell> cells;
        FrameReport report;
        for (std::size_t next = 0; next < states.size(); ++next) {
            if (states.size() > 120)
                return std::nullopt;
            for (const Cell cell :
                 map.cellsUnder(simulation.boxOf(states[next], 0).grown(-1e-6)).clippedTo(map.range()))
                cells.insert(cell);
            for (Input input; input.keys < 64; ++input.keys) {
                State state = states[next];
                const bool lives = ReachProblem{simulation}.survives(state, input, report);
                state.frame = 0;
                // No built-in controller reads a direction from its memory of the keys.
                for (std::size_t index = 0; index < state.entities.size(); ++index) {
                    if (double& held = state.entities[index].memory[6];
                        simulation.actors()[index].type->name == "platformer")
                        held = floorToInt(held) & 16;
                }
                if ((lives || mayDie) && known.insert(hashOf(state)).second)
                    states.push_back(state);
            }
        }
        return cells;
    }

private slots:
    void reachAgreesWithBruteForce()
    {
        const Rules rules = rulesWith([](Body& body, const Input& input) {
            const auto both = [&](Action a, Action b) { return input.has(a) && input.has(b) ? 16.0 : 0; };
            body.move(
                {both(Action::Left, Action::Right) - both(Action::Jump, Action::Dash), both(Action::Up, Action::Down)});
        });
        std::map<Outcome, int> answers;
        int surveys = 0;
        for (int seed = 0; seed < seeds(36); ++seed) {
            Dice dice(seed);
            const Simulation simulation = *Simulation::create(tinyLevel(dice), 60, rules);
            const auto ever = bruteForce(simulation, true);
            if (!ever)
                continue;
            const std::set<Cell> alive = *bruteForce(simulation, false);
            const Cell target = seed % 2 == 0 ? Cell{dice.below(4), dice.below(3)}
                                              : *(seed % 4 == 1 ? ever->begin() : std::prev(ever->end()));
            const bool onGrid = simulation.actors()[0].resolver->name == "grid";
            const ReachResult result =
                reach(simulation, simulation.start(), 0, target, {.frames = 200'000, .explore = onGrid});
            ++answers[result.outcome];
            QVERIFY2((result.outcome == Outcome::Reached) == alive.contains(target), concat(seed).c_str());
            QVERIFY2(result.outcome != Outcome::Unreachable || !ever->contains(target), concat(seed).c_str());
            surveys += result.explored ? 1 : 0;
            for (const Cell cell : result.explored ? alive : std::set<Cell>())
                QVERIFY2(result.visited.at(cell) == 1, concat(seed).c_str());
        }

        QVERIFY(std::min({answers[Outcome::Reached], answers[Outcome::Unreachable], surveys}) >= seeds(3));
    }

    void secondPlayersKeysAreTried()
    {
        Entity twin = actor("platformer", {16, 48, 16, 16}, {{"speed", 0}});
        twin.solid = true;
        QCOMPARE(
            outcomeOf(sketchLevel({"#.#", "#.#", "#.#", "..."}, {actor("grid", {0, 48, 16, 16}), twin}), Cell{2, 3}),
            Outcome::Reached);
    }

    void oppositeKeysAreTriedTogether()
    {
        QCOMPARE(outcomeIf([](Body&, const Input& input) { return input.keys == 63; }), Outcome::Reached);
        QCOMPARE(outcomeIf([](Body&, const Input&) { return false; }), Outcome::Unreachable);
    }

    void tooManyKeysProveNothing()
    {
        QCOMPARE(outcomeIf([](Body&, const Input& input) { return input.has(Action{31}); }, 26), Outcome::NotFound);
    }

    void aControllerMayReadTheFrame()
    {
        QCOMPARE(outcomeIf([](Body& body, const Input&) { return body.frame() == 50; }), Outcome::Reached);
        QCOMPARE(outcomeIf([](Body& body, const Input&) { return body.frame() == 1'000'000; }), Outcome::NotFound);
    }

    void statesThatShareAHashAreToldApart()
    {
        // The hash takes -0 for 0.
        QCOMPARE(outcomeIf([](Body& body, const Input& input) {
                     return std::signbit(std::exchange(body.state.memory[0], input.keys == 1 ? -0.0 : 0.0))
                            && input.keys == 2;
                 }),
                 Outcome::Reached);
    }

    void aWayByAnalogInputIsNotDenied()
    {
        QCOMPARE(outcomeIf([](Body&, const Input& input) { return input.axis.has_value(); }), Outcome::NotFound);
    }

    void aWayByDyingIsNotDenied()
    {
        // The hero falls on the spikes before the platform comes, and in a later life lands on it.
        const Level level =
            levelWith({"......", "......", "x#####"}, {.deadly = true}, false,
                      {actor("platformer", {0, 0, 16, 16},
                             {{"speed", 0}, {"jump_speed", 0}, {"gravity", 57'600}, {"max_fall", 960}}),
                       actor("path", {80, 16, 16, 16}, {{"speed", 480}, {"points", Array{Value(Vec2{0, 16})}}})});
        QVERIFY(Play(level).wait(60).reached.right() > 32);
        QCOMPARE(outcomeOf(level, Cell{2, 0}), Outcome::NotFound);
    }

    void aGamesResolverMayHavePlanksOfItsOwn()
    {
        Rules rules = Rules::builtIn();
        rules.resolvers.push_back({.name = "planks", .resolve = [](const TileMap&, const Move& move, Tracer) {
                                       return move.options.dropThrough ? Resolution{move.box.at(Axis::Y, 16)}
                                                                       : Resolution{move.box, {Side::Down}};
                                   }});
        QCOMPARE(
            outcomeOf(sketchLevel({".", "."}, {actor("platformer", {0, 0, 16, 16}, {}, "planks")}), Cell{0, 1}, rules),
            Outcome::Reached);
    }

    void aSolidTargetIsMetFromAsCloseAsTheResolverComes()
    {
        const Entity chest{.name = "chest", .box = {34.5, 2, 12, 12}, .solid = true};
        for (const Entity& hero : {actor("grid", {2, 2, 12, 12}), actor("top_down", {2, 2, 12, 12}, {}, "pixel")})
            QCOMPARE(outcomeOf(sketchLevel({"..."}, {hero, chest}), 1), Outcome::Reached);
    }

    void surveyTakesEveryTurningOnTheGrid()
    {
        const Simulation simulation =
            *Simulation::create(sketchLevel({".....", "##.##"}, {actor("grid", {0, 0, 16, 16}, {{"step_frames", 1}}),
                                                                 {.name = "gem", .box = {32, 16, 16, 16}}}));
        const ReachResult result = reach(simulation, simulation.start(), 0, Cell{0, 0}, {.explore = true});
        QVERIFY(result.explored && result.missed.empty() && result.traps.empty());
        QCOMPARE(result.visited.filledCount(), 6);
    }
};

TILESTEP_SUITE(ProofsTest);

} // namespace tilestep::test

#include "tst_proofs.moc"
