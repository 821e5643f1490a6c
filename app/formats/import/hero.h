#pragma once

#include "import.h"

namespace tilestep {

/// The first entity that the keyboard drives, or null.
[[nodiscard]] const Entity* findHero(const Level& level, const Rules& rules);

/// The controllers that a hero can have, the commonest first.
[[nodiscard]] std::vector<const ControllerType*> heroTypes(const Rules& rules);

/// Multiplies the fields that are measured in pixels, so that the entity moves alike among larger tiles.
void scaleSpeeds(Entity& entity, double factor, const Rules& rules);

/// Makes sure of a hero, as far as the options ask for one: it is the level's own, or else `start`, or else a new one
/// at a free spot. `sideways` is whether the level looks as if it is seen from the side. The hero's controller, or
/// "none", ends up in the level's choices, and where it starts in its note.
Result<> settleHero(OpenedLevel& opened, const std::optional<Entity>& start, bool sideways, const ReadOptions& options);

} // namespace tilestep
