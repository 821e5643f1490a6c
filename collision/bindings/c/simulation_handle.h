#pragma once

#include "calls.h"
#include "input_history.h"
#include "level_handle.h"

#include <tilestep/sim/replay.h>
#include <tilestep/sim/saved_state.h>

namespace tilestep::c {

/// All that a run follows from, apart from its inputs.
struct RunOrigin {
    std::shared_ptr<const LoadedRooms> loaded;
    double fps = 60;
    PartialStates start;
    bool movesFixtures = false; ///< whether that changes entities which a SavedState would leave out
};

struct RunSoFar {
    std::shared_ptr<const RunOrigin> origin;
    State state;
    InputHistory inputs;
};

} // namespace tilestep::c

struct TilestepState {
    std::shared_ptr<const tilestep::c::RunOrigin> origin; ///< null until something is saved
    tilestep::SavedState state;
    tilestep::c::InputHistory inputs;
};

struct TilestepSimulation {
    tilestep::Simulation room; ///< the one that goes with `now`
    tilestep::c::RunSoFar now;
    tilestep::c::RunSoFar spare;  ///< the memory that the next restore fills
    tilestep::FrameReport report; ///< of the last step
    bool isHalfStepped = false;

    /// The report's events, from when they are first asked for.
    bool hasListedEvents = true;
    std::vector<std::array<std::string, 6>> eventTexts;
    std::vector<TilestepEvent> events;
};

namespace tilestep::c {

/// Fails if the handle is null, or if a step has failed and left its state in pieces.
template <typename Handle>
Handle& usable(Handle* simulation)
{
    if (required(simulation, "simulation").isHalfStepped) [[unlikely]]
        failCall(TILESTEP_BAD_ARGUMENT, "simulation: its last step failed half-way, so restore a state first");
    return *simulation;
}

/// Its index. Fails if the player's room has no such entity.
[[nodiscard]] int entityNamed(const TilestepSimulation& simulation, std::string_view name);

} // namespace tilestep::c
