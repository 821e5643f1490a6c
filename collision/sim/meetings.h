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
        return killsByTouch(entity) ? way.grown(kFurthestTouch) : way;
    }

    /// Calls `visit` with each of `entities` that is in play, and whose reachOf() overlaps `area`.
    template <typename Visit>
    void forEachReaching(std::span<const int> entities, const Box& area, Visit visit) const
    {
        const std::span states = m_state.entities;
        const std::span actors = m_simulation.actors();
        const std::span places = m_simulation.roster().placeInMobile;
        const bool keepsSizes = !m_state.outside;
        const double left = area.x - 2 * kFurthestTouch;
        const double right = area.right() + 2 * kFurthestTouch;
        for (const int entity : entities) {
            const double x = states[entity].position.x;
            if (keepsSizes && places[entity] < 0 && (x > right || x + actors[entity].size.x < left))
                continue;
            if (states[entity].isInPlay() && overlaps(area, reachOf(entity)))
                visit(entity);
        }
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
    static constexpr double kFurthestTouch = 2; ///< whole pixels can touch from this far apart

    struct Placed {
        int entity = 0;
        Box box;
        const Mask* mask = nullptr;
    };

    [[nodiscard]] const Simulation::Actor& actor(int entity) const { return m_simulation.actors()[entity]; }
    [[nodiscard]] Placed placed(int entity) const;
    [[nodiscard]] Vec2 travelOf(int entity) const
    {
        // What lies between two frames of a game is not known.
        if (m_state.outside || (!m_teleported.empty() && std::ranges::binary_search(m_teleported, entity)))
            return {};
        return m_state.entities[entity].position - m_before.positionOf(entity);
    }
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
