#pragma once

#include <tilestep/sim/frame_report.h>
#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

namespace tilestep {

class OutsideStepper;
class RuleBook;

/// A level made ready to run. It never changes, so copies are cheap and any number of threads may step with it.
///
/// A run is a pure function of level, start and inputs: step() reads no clock and keeps nothing between calls.
class Simulation {
public:
    /// An entity with its names looked up and its settings read.
    struct Actor {
        const Entity* entity = nullptr;
        const ControllerType* type = nullptr;
        std::unique_ptr<Controller> controller; ///< null for a fixture
        const Resolver* resolver = nullptr;
        ResolverOptions options;
        bool solid = false;
        Vec2 size; ///< the entity's, kept here because every frame asks for it many times
        std::shared_ptr<const Mask> mirroredMask; ///< null unless the entity has `mirrorMask` and a mask

        /// The mask that it has in a state, or null.
        [[nodiscard]] const Mask* maskIn(const EntityState& state) const
        {
            return mirroredMask && state.facesLeft ? mirroredMask.get() : entity->maskOrNull();
        }
        [[nodiscard]] bool isCrate() const { return solid && controller && controller->yieldsAlong(Axis::X); }
        [[nodiscard]] bool is(ControllerType::Role role) const { return type->role == role; }
        [[nodiscard]] bool usesResolver() const
        {
            return is(ControllerType::Role::Player) || is(ControllerType::Role::Mover);
        }
    };

    /// Fails if an entity does not pass Rules::check(). `fps` is positive.
    static Result<Simulation> create(Level level, double fps = 60, const Rules& rules = Rules::builtIn());

    [[nodiscard]] const Level& level() const { return m_parts->level; }
    [[nodiscard]] const Rules& rules() const { return m_parts->rules; }
    [[nodiscard]] double fps() const { return m_parts->fps; }
    [[nodiscard]] const std::vector<Actor>& actors() const { return m_parts->actors; }
    [[nodiscard]] bool hasDeadlyTiles() const { return m_parts->hasDeadlyTiles; }
    [[nodiscard]] bool hasCrates() const { return m_parts->hasCrates; }
    [[nodiscard]] const RuleBook& ruleBook() const { return *m_parts->ruleBook; }

    /// The names of all that the level's rules need, spend or give, in alphabetical order.
    [[nodiscard]] const std::vector<std::string>& items() const;

    /// Those of which a state has any.
    [[nodiscard]] Items itemsIn(const State& state) const;

    /// An entity's controller with the fields that rules have set. Null for a fixture.
    [[nodiscard]] const Controller* controllerIn(const State& state, int entity) const;

    /// The first entity that is driven by input or, failing that, the first that has a resolver to debug.
    [[nodiscard]] std::optional<int> mainEntity() const;

    /// Frame 0, with every entity where the level puts it.
    [[nodiscard]] State start() const;
    [[nodiscard]] EntityState startOf(int entity) const;

    [[nodiscard]] Box boxOf(const State& state, int entity) const
    {
        const Vec2 position = state.entities[entity].position;
        const Vec2 size = state.outside ? outsideSizeOf(state, entity) : actors()[entity].size;
        return {position.x, position.y, size.x, size.y};
    }

    /// The level's map, unless a game has changed it.
    [[nodiscard]] const TileMap& mapIn(const State& state) const;

    /// Advances `state` by one frame. Platforms move first, carrying and pushing; then the others move in the level's
    /// order; then rules fire, and overlaps, deaths and events are found. A `report` is emptied and filled.
    void step(State& state, const Input& input, FrameReport* report = nullptr) const;

    /// This simulation, with its frames made by another program.
    [[nodiscard]] Simulation steppedBy(std::shared_ptr<const OutsideStepper> stepper) const;
    [[nodiscard]] bool isSteppedOutside() const { return m_stepper != nullptr; }

    /// Says which inputs are about to follow `state`, so that a game can be asked for many frames at once. It never
    /// changes a result.
    void expect(const State& state, std::span<const Input> inputs) const;

    /// The same, with the rest of a run's inputs.
    void expectRest(const State& state, const InputTrack& inputs) const;

private:
    struct Parts {
        Level level;
        Rules rules;
        double fps = 60;
        std::vector<Actor> actors;
        std::vector<std::unique_ptr<const Resolver>> ownResolvers; ///< those made from one entity's options
        bool hasDeadlyTiles = false;
        bool hasCrates = false;
        std::vector<std::unique_ptr<const Object>> activeFields; ///< of the entities that have idle ones
        std::shared_ptr<const RuleBook> ruleBook;
    };

    explicit Simulation(std::shared_ptr<const Parts> parts) : m_parts(std::move(parts)) {}

    [[nodiscard]] static Vec2 outsideSizeOf(const State& state, int entity);

    std::shared_ptr<const Parts> m_parts;
    std::shared_ptr<const OutsideStepper> m_stepper;
};

} // namespace tilestep
