#pragma once

#include <tilestep/world/level.h>

// Finding the same entities and shapes in two versions of a level, by the marks of their sources where they have any.

namespace tilestep {

/// For each thing in one version, the place of the same thing in the other, if that has it.
using Pairs = std::vector<std::optional<int>>;

[[nodiscard]] Pairs pairEntities(const Level& level, const Level& other);
[[nodiscard]] Pairs pairShapes(const Level& level, const Level& other);

/// Texts that are equal for nearly equal geometry, since other programs round what they write.
[[nodiscard]] std::string roughly(const Box& box);
[[nodiscard]] std::string outlineKey(const CollisionShape& shape);

} // namespace tilestep
