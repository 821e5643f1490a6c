#pragma once

#include "frame_source.h"

#include <tilestep/sim/spatial_index.h>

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
    class EntityBody;

    /// One request to an entity's resolver.
    struct MoveRequest {
        int entity = 0;
        Box box;
        Vec2 delta;
        Stance stance;
        TracedMove::Purpose purpose = TracedMove::Purpose::Own;
        int platform = -1; ///< the entity that causes the move, which is not an obstacle to it
        const SourceBody::Outcome* outcome = nullptr; ///< in place of the resolver
    };

    /// What platforms have done to an entity in this frame.
    struct Pushes {
        bool carried = false; ///< sideways
        bool crushed = false;
    };

    /// Fills m_neighbours and m_obstacles with the solid entities that a move could meet.
    void findObstacles(const MoveRequest& request, const Move& move);

    /// A move that is only tried is neither traced nor reported.
    [[nodiscard]] Resolution resolve(const MoveRequest& request, bool forReal);
    void place(int entity, Vec2 position);
    void movePlatform(int platform, Vec2 delta);
    void pushOrCarry(int platform, int entity, const Box& from, const Box& to, Axis axis);

    const Simulation& m_simulation;
    const TileMap& m_map;
    State& m_state;
    FrameReport* m_report;
    EntityTrace* m_trace;
    std::optional<SpatialIndex> m_solids;
    std::optional<SpatialIndex> m_passengers; ///< the entities that platforms can carry or push
    std::vector<int> m_neighbours;
    std::vector<Box> m_obstacles;
    std::vector<Crush> m_crushes;
    std::vector<Pushes> m_pushes; ///< by entity, if there are m_passengers
};

} // namespace tilestep
