#pragma once

#include "reactions.h"

namespace tilestep {

/// Finds where entities hit each other. It adds the players that this kills to `deaths`, and the hits that were asked
/// for to `report`, which may be null.
void findHits(const Simulation& simulation, const FrameStart& before, const State& state, const Meetings& meetings,
              const ReactionPass& reactions, FrameReport* report, std::vector<Event>& deaths);

} // namespace tilestep
