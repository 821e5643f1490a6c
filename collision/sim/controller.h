#pragma once

#include <tilestep/resolve/resolver.h>
#include <tilestep/sim/input.h>
#include <tilestep/sim/state.h>
#include <tilestep/world/entity.h>
#include <tilestep/world/level.h>

namespace tilestep {

/// What a controller knows about one move that the entity's fixed options cannot.
struct Stance {
    bool grounded = false;
    bool dropThrough = false;
};

/// A controller's hold on its entity for one frame.
class Body {
public:
    Body(const TileMap& tileMap, const Entity& described, EntityState& current, double seconds)
        : map(tileMap), entity(described), state(current), dt(seconds)
    {
    }
    virtual ~Body() = default;

    /// Moves the entity through its resolver, and records the position and contacts in its state.
    virtual Contacts move(Vec2 delta, Stance stance = {}) = 0;

    /// What the resolver would make of a move from `box`. Nothing changes and nothing is traced.
    [[nodiscard]] virtual Resolution tryMove(const Box& box, Vec2 delta, Stance stance = {}) const = 0;

    /// Tells whoever is debugging this entity what the controller decided.
    virtual void note(std::string_view sentence) = 0;

    /// The frame that is being left. Once it is read, no two frames are alike and reach() can prove nothing, so a timer
    /// belongs in the entity's memory.
    [[nodiscard]] virtual int frame() const = 0;

    /// How fast the platform on which it stands has moved it in this frame, in pixels a second.
    [[nodiscard]] virtual Vec2 liftVelocity() const { return {}; }

    [[nodiscard]] Box box() const { return entity.box.at(state.position); }

    /// The tile that the entity stands on, its middle first, or a plain tile if the level describes none there.
    [[nodiscard]] const Tile& tileUnderfoot() const;

    /// The tile under the centre of the box, or a plain tile.
    [[nodiscard]] const Tile& tileAtCentre() const;

    /// Whether a ladder lies in `area`, be it a tile or a collision shape.
    [[nodiscard]] bool ladderIn(const Box& area) const;

    /// Zeroes the velocity on each axis that has a contact.
    void stopAt(Contacts contacts);

    const TileMap& map;
    const Entity& entity;
    EntityState& state;
    const double dt; ///< seconds in a frame
};

/// What a search over keys may assume about a player's controller. The defaults assume nothing.
struct Handling {
    std::uint32_t keys = UINT32_MAX;         ///< as Input::keys: the actions that can have any effect
    bool walksDiagonally = true;             ///< up and down are worth trying together with left and right
    std::optional<std::size_t> heldKeysSlot; ///< the memory slot that holds Input::keys of the frame before
    std::optional<double> runUpSpeed;        ///< pixels a second, if Action::Jump makes it leap from the ground
    bool oppositesCancel = false;            ///< left with right, or up with down, is the same as neither
};

/// Decides how one entity wants to move. It holds only the entity's fields: all that changes lives in EntityState.
class Controller {
public:
    virtual ~Controller() = default;

    /// Sets what differs from zero in a new or respawned entity.
    virtual void prepare(EntityState& /*state*/) const {}

    virtual void advance(Body& body, const Input& input) const = 0;

    [[nodiscard]] virtual Handling handling(const TileMap& /*map*/) const { return {}; }

    /// Called between frames, when a rule launches a player. It sets the velocity.
    virtual void launch(EntityState& state, const Launch& velocity) const;

    /// Whether walkers can push it along `axis`.
    [[nodiscard]] virtual bool yieldsAlong(Axis /*axis*/) const { return false; }
};

/// How a debugger shows one of a controller's memory slots.
struct MemoryLabel {
    enum class Unit : std::uint8_t { None, Frames, Pixels, Flag, Keys };

    std::string name;
    std::string help;
    Unit unit = Unit::None;
    std::vector<std::string> values; ///< names for 0, 1 and so on, if it has any
};

/// A kind of controller, under the name by which levels choose it.
struct ControllerType {
    enum class Role : std::uint8_t {
        Player,   ///< driven by input; returns to its start when it dies
        Mover,    ///< moves by itself
        Platform, ///< moves first, through anything, carrying and pushing the others
        Fixture,  ///< never moves
    };

    std::string name;
    std::string summary;
    Role role = Role::Mover;
    std::vector<Setting> fields;
    std::function<std::unique_ptr<Controller>(const Entity&, const Settings&)> create; ///< null for a fixture
    std::vector<std::string> memory; ///< the names of the EntityState::memory slots in use
    std::string resolver = "smooth"; ///< for entities that name none
    bool solid = false;              ///< for entities that do not say
    bool rides = false;              ///< platforms carry it when it stands on them

    std::string label;                     ///< for a choice among heroes; the name if empty
    std::vector<MemoryLabel> memoryLabels; ///< by slot; a slot with none is shown under its name

    /// Adjusts a new entity, which stands in `cell` of `level`, so that it works as it is. It may be null.
    std::function<void(Entity&, const Box& cell, const Level& level)> preset;

    bool pushes = false;   ///< it pushes the crates that it walks into
    int formatVersion = 1; ///< the first version of level files that has it
};

} // namespace tilestep
