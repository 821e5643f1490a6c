#pragma once

#include <tilestep/sim/broad_phase.h>
#include <tilestep/sim/simulation.h>

namespace tilestep {

/// Finds some of a frame's entities by place, while they move. It sorts them by place once, and sorts apart those
/// that then go where they were not expected.
class SpatialIndex {
public:
    /// Its members are the entities in play that `isMember` accepts.
    SpatialIndex(const Simulation& simulation, const State& state, bool (*isMember)(const Simulation::Actor&));

    /// Must be told of every move of a member. Other entities are ignored.
    void moved(int entity);

    /// Replaces `found` with the members that overlap `area`, in the level's order.
    void findNear(const Box& area, std::vector<int>& found) const;

private:
    static constexpr std::size_t kFewMembers = 16; ///< looking at each of these is quicker than sorting them

    /// Strays, sorted by where they were at one time.
    struct Batch {
        std::vector<int> entities;
        BroadPhase index;
    };

    void sortStrays();

    const Simulation& m_simulation;
    const State& m_state;
    std::vector<int> m_members;
    std::vector<Box> m_expected; ///< by member: a box around where it is and where its velocity takes it
    BroadPhase m_index;
    std::vector<int> m_strays;    ///< the few that are in no batch yet
    std::vector<Batch> m_batches; ///< each at least twice the size of the next, so there are few
};

} // namespace tilestep
