#pragma once

#include <tilestep/io/field.h>
#include <tilestep/sim/rules.h>
#include <tilestep/world/entity_type.h>

namespace tilestep {

/// Reads an entity of a level file of that `version`, with what it takes from its type.
[[nodiscard]] Entity readEntity(const Field& field, int version, const Rules& rules, const EntityTypes& types);

/// An instance is written with only what it overrides.
[[nodiscard]] Object writeEntity(const Entity& entity, int version, const EntityTypes& types);

/// Reads the keys that an entity and a type share over what `entity` has, and all that `members` were not asked for.
void readEntityKeys(Entity& entity, const Field& field, Members& members, int version, const Rules& rules);

/// The same keys, without those that have their defaults, apart from `controller`.
[[nodiscard]] Object writeEntityKeys(const Entity& entity);

} // namespace tilestep
