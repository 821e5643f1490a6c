#pragma once

#include <tilestep/sim/broad_phase.h>
#include <tilestep/sim/simulation.h>

namespace tilestep {

/// An entity that a platform pushed into something.
struct Crush {
    int entity = 0;
    int platform = 0;
};

/// The first half of a frame, in which everything moves.
class Motion {
public:
    /// `report` may be null.
    Motion(const Simulation& simulation, State& state, FrameReport* report);

    void run(const Input& input);

    [[nodiscard]] const std::vector<Crush>& crushes() const { return m_crushes; }

private:
    class Handle;

    /// One request to an entity's resolver.
    struct Errand {
        int entity = 0;
        Box box;
        Vec2 delta;
        Stance stance;
        TracedMove::Purpose purpose = TracedMove::Purpose::Own;
        int platform = -1; ///< the entity that causes the move, which is not an obstacle to it
    };

    /// Finds some of the entities by place, while they move.
    class Locator {
    public:
        Locator() = default;
        Locator(const Simulation& simulation, const State& state, std::vector<int> members);

        /// Must be told of every move of a member.
        void moved(int entity, Vec2 position);

        /// The members that may overlap `area`, in the level's order.
        [[nodiscard]] std::vector<int> near(const Box& area) const;

    private:
        std::vector<int> m_members;
        std::vector<Box> m_filed; ///< where the members were when they were filed
        BroadPhase m_index;
        double m_leeway = 0;       ///< how far a member can go and still be found where it was filed
        std::vector<int> m_strays; ///< the members that have gone further
    };

    /// A move that is only tried is neither traced nor reported.
    [[nodiscard]] Resolution resolve(const Errand& errand, bool forReal);
    void place(int entity, Vec2 position);
    void movePlatform(int platform, Vec2 delta);
    void shove(int platform, int entity, const Box& from, const Box& to, Axis axis);

    const Simulation& m_simulation;
    const TileMap& m_map;
    State& m_state;
    const FrameReport* m_report;
    EntityTrace* m_trace;
    Locator m_solids;
    Locator m_passengers; ///< the entities that platforms can carry or push
    std::vector<Crush> m_crushes;
    std::vector<bool> m_carried; ///< by entity: a platform has already taken it sideways in this frame
};

} // namespace tilestep
