#pragma once

#include <tilestep/sim/broad_phase.h>
#include <tilestep/sim/simulation.h>

namespace tilestep {

/// Finds some of a frame's entities by place, while they move. It sorts them by place once, and sorts apart those
/// that then go where they were not expected.
class SpatialIndex {
public:
    /// Its members are those of `entities` that are in play. They ascend.
    SpatialIndex(const Simulation& simulation, const State& state, std::span<const int> entities);

    /// Must be told of every move of a member. Other entities are ignored.
    void moved(int entity)
    {
        if (m_sorted)
            follow(entity);
    }

    /// Replaces `found` with the members that overlap `area`, in the level's order.
    void findNear(const Box& area, std::vector<int>& found) const
    {
        found.clear();
        if (m_sorted)
            return findAmongSorted(area, found);
        for (const Member& member : std::span(m_few).first(m_fewCount)) {
            if (overlaps({member.position->x, member.position->y, member.width, member.height}, area)) [[unlikely]]
                found.push_back(member.entity);
        }
    }

private:
    static constexpr std::size_t kFewMembers = 16; ///< looking at each of these is quicker than sorting them

    struct Member {
        const Vec2* position;
        double width;
        double height;
        int entity;
    };

    /// Strays, sorted by where they were at one time.
    struct Batch {
        std::vector<int> entities;
        BroadPhase index;
    };

    struct Sorted {
        std::vector<int> members;
        std::vector<Box> expected; ///< by member: a box around where it is and where its velocity takes it
        BroadPhase index;
        std::vector<int> strays;    ///< the few that are in no batch yet
        std::vector<Batch> batches; ///< each at least twice the size of the next, so there are few
    };

    void sort(std::span<const int> entities);
    void findAmongSorted(const Box& area, std::vector<int>& found) const;
    void follow(int entity);
    void sortStrays();

    const Simulation& m_simulation;
    const State& m_state;
    std::array<Member, kFewMembers> m_few;
    std::size_t m_fewCount = 0;
    std::unique_ptr<Sorted> m_sorted; ///< in their place
};

} // namespace tilestep
