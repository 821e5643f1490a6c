#pragma once

#include <tilestep/world/level.h>

namespace tilestep {

// An instance is an entity that has a type. It holds all of its values, so play knows nothing of types. What it
// overrides is whatever differs from its base, which is its type's instance(), and its `ownKeys`.

/// Keys as a level file has them. "box" stands for the size, and propertyKey() for one of the properties.
using EntityKeys = std::set<std::string>;

[[nodiscard]] inline std::string propertyKey(std::string_view name)
{
    return "properties." + std::string(name);
}

/// Null if the entity has no type, or names one that is not there.
[[nodiscard]] const EntityType* typeOf(const Entity& entity, const EntityTypes& types);

/// What the entity would be with no overrides. A type that is not there gives nothing.
[[nodiscard]] Entity baseOf(const Entity& entity, const EntityTypes& types);

[[nodiscard]] EntityKeys differingKeys(const Entity& a, const Entity& b);
[[nodiscard]] EntityKeys overridesOf(const Entity& entity, const Entity& base);

/// `base`, with the name and position of `own`, and with its values for `keys`, which are then the overrides.
[[nodiscard]] Entity withOverrides(const Entity& base, const Entity& own, const EntityKeys& keys);

/// An instance in the form in which it would be read from a file.
[[nodiscard]] inline Entity asInstance(const Entity& entity, const EntityTypes& types)
{
    const Entity base = baseOf(entity, types);
    return entity.type.empty() ? entity : withOverrides(base, entity, overridesOf(entity, base));
}

/// Checks the properties that are the type's fields. The error's place is the key in the entity.
[[nodiscard]] Result<> checkTypeFields(const Entity& entity, const EntityType& type);

/// Gives a level other types. Instances follow, apart from what they override. Those of a type that goes keep their
/// values, and have no type. An override that a field can no longer hold is dropped.
void setTypes(Level& level, const EntityTypes& types);

/// Gives a level that came from another program's file the types of its project, which win over those of the file.
/// An entity whose `class` property names one becomes an instance of it, and keeps what its file says.
void inheritTypes(Level& level, const EntityTypes& inherited);

/// Those of a level's types that are exactly as its project has them.
[[nodiscard]] std::set<std::string> inheritedTypeNames(const Level& level, const EntityTypes& shared);

/// The same level for a reader that knows nothing of types: each instance is written whole, beside its type's name.
[[nodiscard]] Level withoutTypes(Level level);

/// Moves the keys of a user's own that would mean something in the newest level format into `properties`.
[[nodiscard]] Entity withOwnKeysAsProperties(Entity entity);

} // namespace tilestep
