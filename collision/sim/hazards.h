#pragma once

#include <tilestep/sim/simulation.h>

#include <optional>

namespace tilestep {

/// How near a solid thing must be to count as touched.
inline constexpr double kSkin = 1e-3;

/// The box, reaching a hair further on each side that has a contact.
[[nodiscard]] Box withContactMargin(Box box, Contacts contacts);

/// Something deadly in the map.
struct Hazard {
    Cell cell;      ///< of the tile, or where the entity was when it met the shape
    int shape = -1; ///< among the map's own collision shapes, if it is one of those
};

/// The deadly tile or shape that an entity met on its way from `from` to where it now is.
[[nodiscard]] std::optional<Hazard> hazardMet(const TileMap& map, const Simulation::Actor& actor, Vec2 from,
                                              const EntityState& now);

} // namespace tilestep
