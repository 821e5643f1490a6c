#pragma once

#include <tilestep/io/field.h>
#include <tilestep/sim/replay.h>

// A replay's `start` and `expect`.

namespace tilestep {

[[nodiscard]] PartialStates readPartialStates(const std::optional<Field>& field);
[[nodiscard]] Object writePartialStates(const PartialStates& states);

} // namespace tilestep
