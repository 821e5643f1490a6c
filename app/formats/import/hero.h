#pragma once

#include "import.h"

namespace tilestep {

/// The first entity that the keyboard drives, or null.
[[nodiscard]] const Entity* findHero(const Level& level, const Rules& rules);

/// The controllers that a hero can have, the commonest first.
[[nodiscard]] std::vector<const ControllerType*> heroTypes(const Rules& rules);

/// Multiplies the fields that are measured in pixels, so that the entity moves alike among larger tiles.
void scaleSpeeds(Entity& entity, double factor, const Rules& rules);

/// The body of a hero whose start is marked by a box. A point, or an area too large to be a body, is where the middle
/// of a hero of the usual size goes.
[[nodiscard]] Box bodyAt(const Box& marked, Vec2 tileSize);

/// What a file suggests for its hero.
struct HeroPlan {
    std::optional<Entity> start;
    bool isTrueBody = false; ///< the box of `start` is neither resized nor moved
    bool isInCell = false;   ///< a cell marks the start, and no object does
    bool isSideView = false;
    std::string viewReason; ///< follows "because"
};

/// Makes sure of a hero, as far as the options ask for one: it is the level's own, or else the plan's, or else a new
/// one at a free spot. The hero's controller, or "none", ends up in the level's choices, and where it starts in its
/// note.
Result<> settleHero(OpenedLevel& opened, const HeroPlan& plan, const ReadOptions& options);

} // namespace tilestep
