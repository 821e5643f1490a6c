#pragma once

#include <tilestep/io/field.h>
#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

namespace tilestep {

/// Reads the `types` of a level or a project. Image paths are as the file has them.
[[nodiscard]] EntityTypes readTypes(const Field& field, const Rules& rules);

[[nodiscard]] Object writeTypes(const EntityTypes& types);

/// A sentence for each `type` and `types` in a level that was probably meant to do something, and does not.
[[nodiscard]] std::vector<std::string> typeWarnings(const Level& level);

} // namespace tilestep
