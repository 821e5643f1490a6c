#include "engine.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

/// An engine with the map that it is to be asked about.
struct EngineLink {
    std::shared_ptr<Engine> engine;
    Engine::Map map;
    bool forgiving = false;

    /// The result of `work`, or nothing if the engine fails and that is forgiven.
    template <typename Work>
    auto attempt(Work work) const -> std::optional<decltype(work())>
    {
        try {
            return work();
        } catch (const EngineFailure&) {
            if (!forgiving)
                throw;
            return std::nullopt;
        }
    }
};

void copyTrace(const Trace& trace, Tracer tracer)
{
    for (const Stage& stage : trace)
        tracer.begin([&] { return stage; });
}

Resolver askingResolver(const EngineLink& link, const Resolver& own, const Object& options)
{
    Resolver resolver = own;
    resolver.resolve = [link, own, options](const TileMap& map, const Move& move, Tracer tracer) {
        const std::string request = moveRequest(own, options, move, static_cast<bool>(tracer));
        const auto answer = link.attempt([&] { return link.engine->ask(link.map, request, move.box, false); });
        if (!answer)
            return own.resolve(map, move, tracer);
        copyTrace(answer->trace, tracer);
        return answer->resolution;
    };
    return resolver;
}

/// The further of how far a box wanted to go and how far it went.
double lengthOf(const EngineAnswer& answer, const Box& from)
{
    return std::max(answer.delta.length(), (answer.resolution.box.position() - from.position()).length());
}

/// Leaves the whole frame to the engine. The entity's memory holds the key to the engine's state, in two halves.
class EngineStepper final : public Controller {
public:
    EngineStepper(EngineLink link, std::vector<std::string> actions, bool falls)
        : m_link(std::move(link)), m_actions(std::move(actions)), m_falls(falls)
    {
    }

    void advance(Body& body, const Input& input) const override
    {
        m_link.attempt([&] {
            step(body, input);
            return true;
        });
    }

private:
    void step(Body& body, const Input& input) const
    {
        constexpr double kTilesAround = 4;
        Engine& engine = *m_link.engine;
        auto& memory = body.state.memory;
        const auto half = [&](int slot) { return static_cast<std::uint64_t>(std::max(memory[slot], 0.0)); };
        EngineStep request{input, body.dt, body.box(),
                           SourceBody::of(body).obstaclesWithin(kTilesAround * body.map.tileSize().x),
                           engine.recall(half(0) << 32U | half(1))};
        const auto ask = [&](bool traced) {
            return engine.ask(m_link.map, stepRequest(request, m_actions, traced), request.box, true);
        };

        // A move is judged against all that lies along it, so after a long one the engine must have been told of that.
        EngineAnswer answer = ask(false);
        for (std::vector<Box> along;
             (along = SourceBody::of(body).obstaclesWithin(lengthOf(answer, request.box))).size()
             > request.obstacles.size();) {
            request.obstacles = along;
            answer = ask(false);
        }
        const Stance stance{.grounded = m_falls && body.state.contacts.has(Side::Down) && answer.delta.y >= 0};
        const SourceBody::Outcome asAnswered = [&](const TileMap&, const Move&, Tracer tracer) {
            if (tracer)
                copyTrace(ask(true).trace, tracer);
            return answer.resolution;
        };
        SourceBody::of(body).moveAs(&asAnswered, answer.delta, stance);

        const std::uint64_t key = engine.keep(answer.state);
        memory[0] = static_cast<double>(key >> 32U);
        memory[1] = static_cast<double>(key & UINT32_MAX);
        body.state.velocity = (body.state.position - request.box.position()) / body.dt;
        if (answer.delta.x != 0)
            body.state.facesLeft = answer.delta.x < 0;
        if (EntityTrace* trace = SourceBody::of(body).trace()) {
            trace->state = parseJson(answer.state)->root;
            trace->stateBefore = parseJson(request.state)->root;
        }
    }

    EngineLink m_link;
    std::vector<std::string> m_actions;
    bool m_falls;
};

} // namespace

Result<Simulation> Engine::load(const Level& level, const Options& options)
{
    auto builtIn = FrameSource::load(level, options);
    if (!builtIn)
        return builtIn;
    const std::optional<int> index = options.entity ? options.entity : builtIn->mainEntity();
    if (!index || (!options.entity && !builtIn->actors()[*index].is(ControllerType::Role::Player)))
        return Error{.cause = "the level has no entity that input drives, so an engine has nothing to move"};
    const Simulation::Actor& actor = builtIn->actors()[*index];
    const EngineLink link{shared_from_this(), std::make_shared<const MapToLoad>(MapToLoad{level, actor.entity->name}),
                          options.forgiving};
    EngineTraits said;
    try {
        said = traits(link.map);
    } catch (const EngineFailure& failure) {
        return Error{.cause = failure.what()};
    }

    Rules extended = rules();
    Level played = level;
    Entity& driven = played.entities.edit(*index);
    Resolver own = *actor.resolver;
    own.create = {}; // the entity's options are already in `resolve`
    Resolver& resolver = extended.resolvers.emplace_back(said.steps ? own : askingResolver(link, own, driven.options));
    resolver.name = driven.resolver = kName;
    resolver.summary = concat("The program ", command(), ".");
    resolver.knowsShapes = said.knowsShapes.value_or(resolver.knowsShapes);
    resolver.tolerance = said.tolerance.value_or(resolver.tolerance);
    if (said.steps) {
        ControllerType& type = extended.controllers.emplace_back(*actor.type);
        type.name = driven.controller = kName;
        type.memory = {"state_high", "state_low"};
        type.memoryLabels.assign(type.memory.size(), {}); // with no name they are not shown, since the state itself is
        type.create = [link, actions = extended.actions, falls = type.rides](const Entity&, const Settings&) {
            return std::make_unique<EngineStepper>(link, actions, falls);
        };
    }
    return Simulation::create(played, options.fps, extended);
}

} // namespace tilestep
