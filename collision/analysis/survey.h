#pragma once

#include <tilestep/analysis/reach.h>

namespace tilestep {

struct SurveyOptions {
    std::int64_t framesPerRoom = 2'000'000; ///< how many each of its three searches may simulate
    std::vector<Destination> goals;         ///< to look for softlocks on the way to; by default, what is reached last
    KeepGoing keepGoing;
};

/// What a player can get to in a project, and in which order.
struct Survey {
    /// A key without which something cannot be got to.
    struct Need {
        int key = 0;           ///< among `keys`
        bool isProved = false; ///< if not, it is likely: a search without it ran out of states, but merged similar ones
    };

    struct Visit {
        ReachResult::Outcome outcome = ReachResult::Outcome::NotFound;
        InputTrack inputs; ///< a way there from the start
        Items items;       ///< held at the end of that way
        std::vector<Need> needs;
    };

    /// What opens up the map: an item that a rule needs, a power-up or a switch.
    struct Key {
        std::string name;           ///< of its entity, or of the item if many give that
        std::vector<EntityId> from; ///< the entities that give it
        Visit visit;
        int step = 0; ///< from 1, after all that it needs; 0 if it was not reached
    };

    std::vector<Visit> rooms; ///< in the project's order
    std::vector<Key> keys;    ///< by step, and then those that were not reached
    std::vector<Softlock> softlocks;
    bool hasSearchedForAllSoftlocks = false;
    std::int64_t frames = 0;
};

/// Plays through a project from its start. `simulation` must be of a project that has a player.
[[nodiscard]] Survey survey(const Simulation& simulation, const SurveyOptions& options = {});

} // namespace tilestep
