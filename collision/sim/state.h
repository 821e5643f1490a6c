#pragma once

#include <tilestep/geometry/contacts.h>
#include <tilestep/world/entity_id.h>

#include <memory>
#include <optional>
#include <vector>

namespace tilestep {

class OutsideFrame;

/// All that changes about one entity.
struct EntityState {
    static constexpr std::size_t kMemorySlots = 8;

    Vec2 position;
    Vec2 velocity;   ///< pixels a second
    Vec2 drawOffset; ///< from the position to where it is drawn, while it glides between cells
    double grip = 0;
    std::int32_t groundPixels = 0;
    std::int32_t wallPixels = 0;
    Contacts contacts;
    bool facesLeft = false;
    bool alive = true; ///< an entity that is not driven by input is gone once it dies

    /// The controller's timers and progress, named by ControllerType::memory. They start at zero.
    std::array<double, kMemorySlots> memory{};

    Vec2 boost; ///< the part of `velocity` that a launch or a lift gave it, and that keys do not cancel at once
    bool present = true; ///< rules change this

    [[nodiscard]] bool isInPlay() const { return alive && present; }

    friend bool operator==(const EntityState&, const EntityState&) = default;
};

/// All that changes and belongs to no one entity. It is rewound, hashed and searched with the rest of a State.
struct WorldState {
    /// A rule that has fired, and has yet to change presence or to undo that.
    struct Timer {
        int entity = 0;
        int rule = 0;
        int age = 0; ///< frames since it fired

        friend bool operator==(Timer, Timer) = default;
    };

    /// A player who was touching an entity that has rules, so that they do not fire again.
    struct Touch {
        int player = 0;
        int entity = 0;
        bool isStomp = false;

        friend bool operator==(Touch, Touch) = default;
    };

    /// A field of a player's controller that a rule has set.
    struct Tuning {
        int player = 0;
        int change = 0; ///< among all the different fields and values that the level's rules set

        friend bool operator==(Tuning, Tuning) = default;
        friend bool operator<(Tuning a, Tuning b)
        {
            return std::pair(a.player, a.change) < std::pair(b.player, b.change);
        }
    };

    /// What lasts of a project's other rooms.
    struct Elsewhere {
        struct Timer {
            EntityId entity;
            int rule = 0;
            int age = 0;

            friend bool operator==(Timer, Timer) = default;
        };

        std::vector<EntityId> flipped; ///< those whose presence is not as written, ascending
        std::vector<Timer> timers;
        std::optional<EntityId> checkpoint;

        friend bool operator==(const Elsewhere&, const Elsewhere&) = default;
    };

    std::vector<int> items; ///< the count of each of Simulation::items()
    std::vector<Timer> timers;
    std::vector<Touch> touches;
    std::vector<Tuning> tunings; ///< ascending
    int checkpoint = -1;         ///< the entity at which a player returns after a death; -1 for its start
    int level = 0;               ///< in a project, the room that the player is in
    Elsewhere elsewhere;

    friend bool operator==(const WorldState&, const WorldState&) = default;
};

/// One frame of a run. Together with the level and the coming inputs, it decides everything that follows.
struct State {
    int frame = 0;
    std::vector<EntityState> entities; ///< in the level's order; in a project, those of the player's room
    bool frameWasRead = false;         ///< by a controller, so what follows may depend on `frame`
    WorldState world;
    std::shared_ptr<const OutsideFrame> outside; ///< null unless another program made the frame

    friend bool operator==(const State& a, const State& b)
    {
        return a.frame == b.frame && a.entities == b.entities && a.frameWasRead == b.frameWasRead && a.world == b.world;
    }
};

/// Folds every bit of a state into `hash`. Equal runs give equal hashes on every machine and in every build.
[[nodiscard]] std::uint64_t hashOf(const State& state, std::uint64_t hash = 0xcbf2'9ce4'8422'2325);

/// Equal for states from which the same inputs give the same run, whichever frames they are. Searches tell states apart
/// by this alone, and by haveSameFuture() where two keys meet.
[[nodiscard]] std::uint64_t keyOf(const State& state);

/// Whether two states agree in every bit that can matter. Unlike `==`, it tells 0 from -0, and takes a NaN to be
/// itself.
[[nodiscard]] bool haveSameFuture(const State& a, const State& b);

} // namespace tilestep
