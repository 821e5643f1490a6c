#pragma once

#include "keep_going.h"

#include <tilestep/sim/replay.h>

namespace tilestep {

/// The same inputs, run under several resolvers.
struct Comparison {
    struct Side {
        std::string resolver;
        std::vector<Vec2> path; ///< the entity's position in every frame
        std::string reason;     ///< what this resolver did in the first frame that differs
        std::vector<int> rooms; ///< in a project, the room whose pixels each position is in
    };

    std::vector<Side> sides;
    std::optional<int> firstDifference; ///< the first frame in which any two positions are more than 1e-6 apart
};

/// Switches an entity to a resolver, keeping only the options that the resolver takes.
void switchResolver(Entity& entity, const Resolver& resolver);

/// Runs a replay once for each of `resolvers`, which is given to `entity`. Stopping it leaves the result unfinished.
[[nodiscard]] Result<Comparison> compareResolvers(const Level& level, const Replay& replay, int entity,
                                                  std::span<const std::string> resolvers,
                                                  const Rules& rules = Rules::builtIn(),
                                                  const KeepGoing& keepGoing = {});

/// The same for an entity of a project.
[[nodiscard]] Result<Comparison> compareInProject(const Project& project, const Replay& replay, EntityId entity,
                                                  std::span<const std::string> resolvers,
                                                  const Rules& rules = Rules::builtIn(),
                                                  const KeepGoing& keepGoing = {});

/// Runs a replay in simulations that have the same entities. Each side is named after the resolver of `entity`.
[[nodiscard]] Result<Comparison> compareSimulations(std::span<const Simulation> simulations, const Replay& replay,
                                                    int entity, const KeepGoing& keepGoing = {});

/// Whether two positions are further apart than rounding can explain.
[[nodiscard]] inline bool differ(Vec2 a, Vec2 b)
{
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) > 1e-6;
}

} // namespace tilestep
