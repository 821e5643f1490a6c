#pragma once

#include <tilestep/world/project.h>

#include <functional>

// A link is an entity's name in another's rule: under `toggle`, or as `go_to`.

namespace tilestep {

struct Link {
    enum class Kind : std::uint8_t { Toggle, GoTo };

    int entity = 0; ///< whose rule it is
    int rule = 0;
    Kind kind = Kind::Toggle;
    std::string name;
    std::optional<int> target; ///< absent if no entity has that name
};

[[nodiscard]] std::vector<Link> linksOf(const Level& level);

/// The kind that a new link of `entity` has unless the user says otherwise: that of the links it has.
[[nodiscard]] Link::Kind usualLinkKind(const Entity& entity);

/// Adds to the first rule that has links, or else to the first rule, or else to a new one.
void addLink(Entity& entity, Link::Kind kind, const std::string& target);

/// A rule of which nothing is then left goes too.
void removeLink(Level& level, const Link& link);

/// Calls `change` on each name by which an entity refers to another: in its rules, and in its type's reference fields.
void changeReferences(Entity& entity, const EntityType* type, const std::function<void(std::string&)>& change);

/// The same for all of a level's entities and types. What stays the same is still shared with copies of the level.
void changeReferences(Level& level, const std::function<void(std::string&)>& change);

/// The same for a project. `room` is where the name stands, and is absent in a type that the rooms share.
/// `ProjectTests::reach` is left alone.
void changeReferences(Project& project, const std::function<void(std::string& name, std::optional<int> room)>& change);

/// Renames an entity of a project, with all that refers to it in any room, and the goals of its tests.
void renameEntity(Project& project, EntityId id, const std::string& name);

/// Renames an entity, and every link to it. No other entity may have `name`.
void renameEntity(Level& level, int entity, const std::string& name);

} // namespace tilestep
