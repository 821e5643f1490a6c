#pragma once

#include "frame_start.h"

namespace tilestep {

/// Where entities meet each other on the way from one state to the next.
class Meetings {
public:
    struct Meeting {
        std::int64_t pixels = 0; ///< that the two share; 0 if only their boxes overlap
        Box first;
        Box second;

        [[nodiscard]] Meeting swapped() const { return {pixels, second, first}; }
    };

    /// The entities that are `teleported` did not travel to where they are. All of these must outlive it.
    Meetings(const Simulation& simulation, const FrameStart& before, const State& state,
             std::span<const int> teleported)
        : m_simulation(simulation), m_before(before), m_state(state), m_teleported(teleported)
    {
    }

    /// A box around all that can meet the entity.
    [[nodiscard]] Box reachOf(int entity) const
    {
        Box way = m_simulation.boxOf(m_state, entity);
        if (m_simulation.roster().placeInMobile[entity] >= 0)
            way = way.swept(travelOf(entity) * -1);
        return killsByTouch(entity) ? way.grown(2) : way; // whole pixels can touch from up to two pixels apart
    }

    /// Where they end the frame or, if they were fast enough to pass through each other, where they shared most.
    [[nodiscard]] std::optional<Meeting> between(int a, int b) const;

    /// The pixels that they shared as the frame began.
    [[nodiscard]] std::int64_t pixelsBefore(int a, int b) const;

    /// The side of `entity` on which `player` overlaps it or, if it is solid, is against it.
    [[nodiscard]] std::optional<Side> sideTouched(int player, int entity) const;

    /// Nothing gets inside a solid entity, so a deadly one kills by touch.
    [[nodiscard]] bool killsByTouch(int entity) const { return actor(entity).solid && actor(entity).entity->deadly; }

private:
    struct Placed {
        int entity = 0;
        Box box;
        const Mask* mask = nullptr;
    };

    [[nodiscard]] const Simulation::Actor& actor(int entity) const { return m_simulation.actors()[entity]; }
    [[nodiscard]] Placed placed(int entity) const;
    [[nodiscard]] Vec2 travelOf(int entity) const;
    [[nodiscard]] bool isAgainst(const Placed& mover, const Placed& solid) const;
    [[nodiscard]] std::optional<std::int64_t> sharedPixels(const Placed& a, const Placed& b) const;
    [[nodiscard]] std::optional<Meeting> onTheWay(int a, int b) const;
    [[nodiscard]] std::optional<Side> sideAgainst(int player, int solid) const;

    const Simulation& m_simulation;
    const FrameStart& m_before;
    const State& m_state;
    std::span<const int> m_teleported;
};

} // namespace tilestep
