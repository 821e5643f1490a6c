#include "io/quotes.h"
#include "play.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/io/level_json.h>
#include <tilestep/io/query.h>
#include <tilestep/io/replay_json.h>

namespace tilestep::test {

class RulesTest : public QObject {
    Q_OBJECT

    class Blinker final : public Controller {
    public:
        explicit Blinker(double range) : m_range(range) {}

        void advance(Body& body, const Input& input) const override
        {
            if (!input.has(kBlink))
                return;
            body.move({m_range, 0});
            ++body.state.memory[0];
        }

    private:
        double m_range;
    };

    static constexpr auto kBlink = static_cast<Action>(6);

    static std::string refusalOf(const Entity& entity)
    {
        const auto simulation = Simulation::create(sketchLevel({"."}, {entity}));
        return simulation ? "accepted" : simulation.error().message();
    }

    /// With a resolver that ignores the move, and goes by its option `drift`.
    static Rules withDrift()
    {
        Rules rules = Rules::builtIn();
        rules.resolvers.push_back({.name = "wind",
                                   .options = {{"drift", Setting::Kind::Point, Vec2{1, 0}}},
                                   .create = [](const Settings& options) {
                                       return
                                           [drift = options.point("drift")](const TileMap&, const Move& move, Tracer) {
                                               return Resolution{move.box.moved(drift)};
                                           };
                                   }});
        return rules;
    }

private slots:
    void eachEntitysOptionsReachYourResolver()
    {
        const Rules rules = withDrift();
        const auto loaded =
            levelFromJson(quotes("{'grid': [[0]], 'entities': ["
                                 "{'name': 'a', 'box': [0, 0, 1, 1], 'controller': 'top_down', 'resolver': 'wind'},"
                                 "{'name': 'b', 'box': [0, 0, 1, 1], 'controller': 'top_down', 'resolver': 'wind', "
                                 "'options': {'drift': [0, 3]}}]}"),
                          {.rules = &rules});
        VERIFY_OK(loaded);
        Play play(loaded->level, rules);
        QCOMPARE(play.hold({Action::Right}, 2).entity(0).position, (Vec2{2, 0}));
        QCOMPARE(play.entity(1).position, (Vec2{0, 6}));
    }

    void aRequestsOptionsReachYourResolver()
    {
        const Rules rules = withDrift();
        QueryServer server(sketch({"."}), {.rules = &rules});
        QCOMPARE(server.answer(quotes("{'op': 'move', 'resolver': 'wind', 'box': [0, 0, 1, 1], 'delta': [0, 0], "
                                      "'options': {'drift': [4, 5]}}")),
                 quotes("{'x': 4, 'y': 5, 'contacts': []}"));
    }

    void yourResolverMayRedeclareABuiltInOption()
    {
        const Resolver resolver{
            .options = {{"step_up", Setting::Kind::Number, 4}, {"tolerance", Setting::Kind::Flag, false}}};
        const auto options = resolver.readOptions({{"tolerance", true}});
        VERIFY_OK(options);
        QCOMPARE(options->stepUp, 4.0);
        QCOMPARE(options->tolerance, ResolverOptions().tolerance);
    }

    void whatYourResolverThrowsOnAWorkerThreadReachesTheCaller()
    {
        Rules rules = Rules::builtIn();
        rules.resolvers.push_back({.name = "greedy", .resolve = [](const TileMap&, const Move&, Tracer) -> Resolution {
                                       throw std::bad_alloc();
                                   }});
        const Play play(sketchLevel({"..."}, {actor("top_down", {0, 0, 8, 8}, {}, "greedy")}), rules);
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, std::ignore = hunt(play.simulation, play.state, {.threads = 3}));
    }

    void takesAResolverControllerAndActionOfYourOwn()
    {
        Rules rules = Rules::builtIn();
        rules.actions.emplace_back("blink");
        rules.resolvers.push_back({.name = "ghost", .resolve = [](const TileMap&, const Move& move, Tracer) {
                                       return Resolution{move.box.moved(move.delta)};
                                   }});
        rules.controllers.push_back(
            {.name = "blinker",
             .role = ControllerType::Role::Player,
             .fields = {{"range", Setting::Kind::Number, 10}},
             .create = [](const Entity&,
                          const Settings& fields) { return std::make_unique<Blinker>(fields.number("range")); },
             .memory = {"blinks"},
             .resolver = "ghost"});

        const std::string text = levelToJson(sketchLevel({".#."}, {actor("blinker", {0, 0, 8, 8}, {{"range", 16}})}));
        QVERIFY(!levelFromJson(text));
        const auto loaded = levelFromJson(text, {.rules = &rules});
        const auto replay = replayFromJson(
            R"({"inputs": [{"frames": 2, "keys": ["blink"]}], "expect": {"blinker": {"x": 32, "memory": {"blinks": 2}}}})",
            rules);
        VERIFY_OK(loaded);
        VERIFY_OK(replay);
        QCOMPARE(replay->inputs.at(1), Input::holding({kBlink}));
        Play play(loaded->level, rules);
        QCOMPARE(unmetExpectations(play.simulation, play.hold({kBlink}, 2).state, replay->expect),
                 std::vector<std::string>{});
    }

    void refusesNumbersThatAreNotFinite()
    {
        QCOMPARE(refusalOf(actor("static", {NAN, 0, 1, 1})),
                 "entities[0].box: expected a number within the limit of 1e9, found nan");
        QCOMPARE(refusalOf(actor("static", {0, 0, HUGE_VAL, 1})),
                 "entities[0].box: expected a number within the limit of 1e9, found inf");
        QCOMPARE(refusalOf(actor("top_down", {0, 0, 1, 1}, {{"speed", NAN}})),
                 "entities[0].speed: expected a number from 0 to the limit of 1000000000, found nan");
        QCOMPARE(refusalOf(actor("projectile", {0, 0, 1, 1}, {{"velocity", Vec2{NAN, 0}}})),
                 "entities[0].velocity: expected [x, y] within the limit of 1e9, found [nan, 0]");
    }

    void refusesAFrameRateThatCannotRun()
    {
        QCOMPARE(Simulation::create({}, 0).error().message(), "fps: expected a number above zero, found 0");
        QVERIFY(!Simulation::create({}, NAN));
        QVERIFY(!Simulation::create({}, HUGE_VAL));
    }

    void everyControllerSurvivesTheLimitsOnEveryResolver()
    {
        const Object fields{{"speed", 1e9},
                            {"gravity", 1e9},
                            {"jump_speed", 1e9},
                            {"max_fall", 1e9},
                            {"bounce", 1},
                            {"velocity", Vec2{1e9, -1e9}},
                            {"points", Array{Vec2{1e9, 1e9}}}};
        for (const Resolver& resolver : Rules::builtIn().resolvers) {
            std::vector<Entity> entities;
            for (const ControllerType& type : Rules::builtIn().controllers)
                entities.push_back(actor(type.name, {16.0 * double(entities.size()), 0, 8, 8}, fields, resolver.name));
            Play play({"........", "..#/-H..", "........"}, entities);
            for (const EntityState& state : play.hold({Action::Right, Action::Jump}, 5).state.entities)
                QVERIFY2(std::abs(state.position.x) <= 1e9 && std::abs(state.position.y) <= 1e9, resolver.name.c_str());
        }
    }
};

TILESTEP_SUITE(RulesTest);

} // namespace tilestep::test

#include "tst_rules.moc"
