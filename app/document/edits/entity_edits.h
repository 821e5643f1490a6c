#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

#include <unordered_set>

namespace tilestep {

[[nodiscard]] std::unordered_set<std::string> entityNames(const Level& level);

/// A new entity that works as it is with `controller`, in the middle of the bottom of `cell`.
[[nodiscard]] Entity presetEntity(const Level& level, const std::string& controller, Cell cell, const Rules& rules);

/// Gives an entity another controller, and drops the fields and options that would no longer be valid or of use.
void switchController(Entity& entity, const std::string& controller, const Rules& rules);

/// The positions that a `path` entity goes through after its start. Empty for any other.
[[nodiscard]] std::vector<Vec2> waypointsOf(const Entity& entity);
void setWaypoints(Entity& entity, const std::vector<Vec2>& points);
void changeWaypoints(Entity& entity, const std::function<Vec2(Vec2)>& change);

/// Moves an entity together with its waypoints.
void moveEntity(Entity& entity, Vec2 delta);

/// Multiplies the speeds that its rules give, so that they have the same effect among larger tiles.
void scaleRules(Entity& entity, double factor, const Rules& rules);

/// `entities` under names that `level` does not have: one that is taken gets the lowest free number after it. Those
/// that were linked to each other still are.
[[nodiscard]] std::vector<Entity> copiesFor(const Level& level, std::vector<Entity> entities);

/// Adds copiesFor() the level, and returns their names.
std::set<std::string> addCopies(Level& level, const std::vector<Entity>& entities, Vec2 offset);

/// The entities that have one of these names, in the level's order.
[[nodiscard]] std::vector<Entity> entitiesNamed(const Level& level, const std::set<std::string>& names);

[[nodiscard]] Box heldWithinLimits(const Box& box);

} // namespace tilestep
