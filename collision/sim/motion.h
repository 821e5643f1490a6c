#pragma once

#include "frame_source.h"
#include "roster.h"
#include "scratch.h"

#include <tilestep/sim/spatial_index.h>

namespace tilestep {

/// An entity that a platform pushed into something.
struct Crush {
    int entity = 0;
    int platform = 0;
};

/// What the second half of a frame cannot tell from where the entities are.
struct Mishaps {
    std::vector<Crush> crushes;
    std::vector<int> teleported; ///< the entities whose controllers put them somewhere, ascending
};

/// The first half of a frame, in which everything moves.
class Motion {
public:
    /// `report` may be null.
    Motion(const Simulation& simulation, State& state, FrameReport* report, Scratch& scratch);

    void run(const Input& input);

    [[nodiscard]] const Mishaps& mishaps() const { return m_mishaps; }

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
        bool ignoresPlatforms = false;
    };

    /// What platforms and crates have done to an entity in this frame.
    struct Pushes {
        int carriedIn = -1; ///< the latest turn in which it was carried sideways
        bool crushed = false;
        Vec2 ridden;
    };

    /// A solid entity's move along one axis.
    struct Shift {
        int entity = 0;
        Box from;
        Box to;
        Axis axis = Axis::X;
    };

    [[nodiscard]] const Simulation::Actor& actor(int entity) const { return m_simulation.actors()[entity]; }
    [[nodiscard]] Box boxOf(int entity) const { return m_simulation.boxOf(m_state, entity); }
    [[nodiscard]] const Mask* maskOf(int entity) const { return actor(entity).maskIn(m_state.entities[entity]); }
    [[nodiscard]] Pushes& pushesOf(int entity) { return m_pushes[m_simulation.roster().placeInMobile[entity]]; }
    [[nodiscard]] EntityTrace* traceOf(int entity) const { return m_report ? m_report->traceOf(entity) : nullptr; }
    /// With the obstacles that were found last.
    [[nodiscard]] Move moveOf(const MoveRequest& request) const;

    /// Fills m_neighbours and m_obstacles with the entities that stop a move, of those within `margin` of it.
    void findObstacles(const MoveRequest& request, double margin = 0);
    void pickObstacles(const MoveRequest& request, const Box& reach);
    [[nodiscard]] bool isObstacle(int other, const MoveRequest& request, const Move& move) const;

    /// A move that is only tried is neither traced nor reported.
    [[nodiscard]] Resolution resolve(const MoveRequest& request, bool forReal);
    [[nodiscard]] Resolution outcomeOf(const MoveRequest& request, const Move& move, Tracer tracer) const;
    [[nodiscard]] Resolution traced(const MoveRequest& request, const Move& move);
    void place(int entity, Vec2 position);
    [[nodiscard]] bool isStuck(int entity);

    // These are in carrying.cpp.
    void movePlatform(int platform, Vec2 delta);
    void moveRidersOf(int entity, const Box& from);
    void moveOthers(const Shift& shift);
    void pushOrCarry(const Shift& shift, int entity);
    [[nodiscard]] bool standsOn(int entity, const Box& body, int platform, const Box& top) const;
    [[nodiscard]] bool keepsToFirmGround(int entity, const Box& body, const Box& platform);
    void pushCrates(int pusher, Axis axis, double distance, int further);
    [[nodiscard]] double untilHole(int crate, double distance);

    const Simulation& m_simulation;
    const TileMap& m_map;
    State& m_state;
    FrameReport* m_report;
    MoveMemo* m_memo;
    std::optional<SpatialIndex> m_solids;
    std::optional<SpatialIndex> m_passengers; ///< the entities that platforms can carry or push
    std::vector<int> m_neighbours;
    std::vector<Box> m_obstacles;
    Mishaps m_mishaps;
    int m_turn = 0;                 ///< all platforms share one, and then each entity has its own
    ScratchVector<Pushes> m_pushes; ///< for the roster's `mobile`, if there are m_passengers
};

} // namespace tilestep
