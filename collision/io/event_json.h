#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

using EventSink = std::function<void(const Object&)>;

/// An event of the simulation's own room, as `tilestep run` prints it.
[[nodiscard]] Object writeEvent(const Simulation& simulation, const Event& event);

/// Gives `add` the events of the step that ended in `state`, then the rules that fired, then any change of room.
void forEachEvent(const Simulation& simulation, const State& state, const FrameReport& report, const EventSink& add);

} // namespace tilestep
