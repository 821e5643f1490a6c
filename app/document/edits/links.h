#pragma once

#include <tilestep/world/level.h>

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

/// Points the links that go to a key of `newNames` at its value.
void redirectLinks(Entity& entity, const std::map<std::string, std::string>& newNames);

/// Renames an entity, and every link to it. No other entity may have `name`.
void renameEntity(Level& level, int entity, const std::string& name);

} // namespace tilestep
