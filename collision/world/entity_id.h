#pragma once

#include <compare>

namespace tilestep {

/// An entity of a project: its room, and its index among the entities of that room's level.
struct EntityId {
    int room = 0;
    int entity = 0;

    friend constexpr auto operator<=>(EntityId, EntityId) = default;
};

} // namespace tilestep
