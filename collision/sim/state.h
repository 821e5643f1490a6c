#pragma once

#include <tilestep/geometry/contacts.h>

#include <vector>

namespace tilestep {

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

    friend bool operator==(const EntityState&, const EntityState&) = default;
};

/// One frame of a run. Together with the level and the coming inputs, it decides everything that follows.
struct State {
    int frame = 0;
    std::vector<EntityState> entities; ///< in the level's order
    bool frameWasRead = false;         ///< by a controller, so what follows may depend on `frame`

    friend bool operator==(const State&, const State&) = default;
};

/// Folds every bit of a state into `hash`. Equal runs give equal hashes on every machine and in every build.
[[nodiscard]] std::uint64_t hashOf(const State& state, std::uint64_t hash = 0xcbf2'9ce4'8422'2325);

/// Whether two entities agree in every bit. Unlike `==`, it tells 0 from -0, and takes a NaN to be itself.
[[nodiscard]] bool isIdentical(const EntityState& a, const EntityState& b);

} // namespace tilestep
