#pragma once

#include <tilestep/sim/frame_report.h>
#include <tilestep/sim/rules.h>
#include <tilestep/world/project.h>

namespace tilestep {

class OutsideStepper;
class Rooms;
class RuleBook;
struct Roster;

/// A level made ready to run. It never changes, so copies are cheap and any number of threads may step with it.
///
/// A run is a pure function of level, start and inputs: step() reads no clock and keeps nothing between calls.
///
/// A project has a Simulation for each room. Any of them can step any state, but entities, their indices and places are
/// those of its own room(): ask in() for the one that goes with a state. The player is entity 0 in all of them.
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
        const TileMap* map =
            nullptr; ///< what it moves in: the level's, and for a project's player the rooms around too
        EntityId id; ///< where it is written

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

    /// The simulation of a project's start room. The others are made as they are entered, and dropped once unused.
    static Result<Simulation> ofProject(Project project, double fps = 60, const Rules& rules = Rules::builtIn());

    /// Null for a level alone, which counts as room 0.
    [[nodiscard]] const Project* project() const;
    /// Whether entity 0 is a project's player, who can leave the room.
    [[nodiscard]] bool spansRooms() const { return m_parts->hasProjectsPlayer; }
    [[nodiscard]] int room() const { return m_parts->room; }
    [[nodiscard]] Simulation inRoom(int room) const;
    [[nodiscard]] Simulation in(const State& state) const { return inRoom(state.world.level); }

    /// Absent if the entity is not in this room. Solid ones that stand just beyond a seam are.
    [[nodiscard]] std::optional<int> indexOf(EntityId id) const;

    /// Whether an entity is one of those, and is here only to stop the player.
    [[nodiscard]] bool isNextDoor(int entity) const { return entity > 0 && actors()[entity].id.room != room(); }

    /// For a room: its level with the project's player first, in place of any of its own.
    [[nodiscard]] const Level& level() const { return m_parts->level; }
    [[nodiscard]] const Rules& rules() const { return m_parts->rules; }
    [[nodiscard]] double fps() const { return m_parts->fps; }
    [[nodiscard]] const std::vector<Actor>& actors() const { return m_parts->actors; }
    [[nodiscard]] bool hasDeadlyTiles() const { return m_parts->hasDeadlyTiles; }
    [[nodiscard]] bool hasCrates() const { return m_parts->hasCrates; }
    [[nodiscard]] const RuleBook& ruleBook() const { return *m_parts->ruleBook; }
    [[nodiscard]] const Roster& roster() const { return *m_parts->roster; }

    /// The names of all that the level's rules need, spend or give, in alphabetical order.
    [[nodiscard]] const std::vector<std::string>& items() const;

    /// Those of which a state has any.
    [[nodiscard]] Items itemsIn(const State& state) const;

    /// An entity's controller with the fields that rules have set. Null for a fixture.
    [[nodiscard]] const Controller* controllerIn(const State& state, int entity) const;

    /// The first entity that is driven by input or, failing that, the first that has a resolver to debug.
    [[nodiscard]] std::optional<int> mainEntity() const;

    /// Frame 0, with every entity where the level puts it. In a room but the start, the player stands where the room's
    /// own would, or else in its middle.
    [[nodiscard]] State start() const;
    [[nodiscard]] EntityState startOf(int entity) const;

    [[nodiscard]] TILESTEP_ALWAYS_INLINE Box boxOf(const State& state, int entity) const
    {
        const Vec2 position = state.entities[entity].position;
        const Vec2 size = !kCompact && state.outside ? outsideSizeOf(state, entity) : actors()[entity].size;
        return {position.x, position.y, size.x, size.y};
    }

    /// The level's map, unless a game has changed it.
    [[nodiscard]] const TileMap& mapIn(const State& state) const;
    /// The same, as one entity sees it.
    [[nodiscard]] const TileMap& mapIn(const State& state, int entity) const;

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
    friend class Rooms;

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
        std::shared_ptr<const Roster> roster;
        int room = 0;
        bool hasProjectsPlayer = false;
        std::optional<TileMap> playersMap; ///< if the room has neighbours
    };

    /// Fills in all but the rule book and the roster, from the level and the rules.
    static void castActors(Parts& parts);

    explicit Simulation(std::shared_ptr<const Parts> parts) : m_parts(std::move(parts)) {}

    [[nodiscard, gnu::cold]] static Vec2 outsideSizeOf(const State& state, int entity);

    std::shared_ptr<const Parts> m_parts;
    std::shared_ptr<const OutsideStepper> m_stepper;
    std::shared_ptr<const Rooms> m_rooms;
};

} // namespace tilestep
