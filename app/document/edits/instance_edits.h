#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/instances.h>

#include <functional>

// Changes to the entities of one level that have a type. Each leaves them valid: an override that the type's
// controller, resolver or fields cannot take is dropped.

namespace tilestep {

/// The keys that mark an entity as one object of its source, which no type has and no reset removes.
[[nodiscard]] bool isIdentityKey(const std::string& key);

/// As setTypes().
void changeTypes(Level& level, const EntityTypes& types, const Rules& rules);

/// Renames a type in the level and in its instances. No type may have `name`.
void renameType(Level& level, const std::string& type, const std::string& name);

/// The entity with another type, or with none if `type` is empty. An instance keeps its overrides. Any other entity
/// keeps its properties, and whatever the type says nothing about.
[[nodiscard]] Entity withType(Entity entity, const std::string& type, const EntityTypes& types, const Rules& rules);

/// The entity with its type's values for the keys that `isReset` picks.
[[nodiscard]] Entity withoutOverrides(const Entity& entity, const std::function<bool(const std::string&)>& isReset,
                                      const EntityTypes& types, const Rules& rules);

/// An entity after an edit, in which an override that has come to equal its type's value is still an override.
[[nodiscard]] Entity keepingOverrides(const Entity& before, const Entity& after, const EntityTypes& types);

/// A new instance under a name that is free, standing in `cell`, or with the box of a drag to another. If its type has
/// no size, it is like the level's first of that type, or else as large as a cell.
[[nodiscard]] Entity placedInstance(const Level& level, const std::string& type, Cell cell, Cell draggedTo,
                                    const Rules& rules);

} // namespace tilestep
