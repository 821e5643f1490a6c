#pragma once

#include "roster.h"
#include "scratch.h"

namespace tilestep {

/// How the entities stood as a frame began. It copies only those that can move.
class FrameStart {
public:
    struct Pose {
        Box box;
        const Mask* mask = nullptr;
        Contacts contacts;
        bool present = true;
    };

    /// Of a state that is about to be stepped in place, and must outlive this.
    FrameStart(const Simulation& simulation, const State& state, Scratch& memory)
        : m_simulation(simulation), m_state(state), m_frame(state.frame), m_poses(&memory)
    {
        m_poses.resize(simulation.roster().mobile.size());
        std::ranges::transform(simulation.roster().mobile, m_poses.begin(),
                               [this](int entity) { return poseNow(entity); });
    }

    /// Of a state that stays as it is.
    FrameStart(const Simulation& simulation, const State& state)
        : m_simulation(simulation), m_state(state), m_frame(state.frame)
    {
    }

    [[nodiscard]] int frame() const { return m_frame; }

    [[nodiscard]] Pose operator[](int entity) const
    {
        const int place = placeOf(entity);
        return place < 0 ? poseNow(entity) : m_poses[place];
    }

    [[nodiscard]] Vec2 positionOf(int entity) const
    {
        const int place = placeOf(entity);
        return place < 0 ? m_state.entities[entity].position : m_poses[place].box.position();
    }

private:
    [[nodiscard]] int placeOf(int entity) const
    {
        return m_poses.empty() ? -1 : m_simulation.roster().placeInMobile[entity];
    }

    [[nodiscard]] Pose poseNow(int entity) const
    {
        const EntityState& state = m_state.entities[entity];
        return {m_simulation.boxOf(m_state, entity), m_simulation.actors()[entity].maskIn(state), state.contacts,
                state.present};
    }

    const Simulation& m_simulation;
    const State& m_state;
    int m_frame;
    ScratchVector<Pose> m_poses;
};

} // namespace tilestep
