#pragma once

#include "reacting_level.h"

#include <tilestep/world/instances.h>
#include <tilestep/world/project.h>

namespace tilestep::test {

inline EntityType gemType()
{
    using Kind = TypeField::Kind;
    return {.entity = {.box = {0, 0, 8, 8}, .onTouch = {{.give = {{"gem", 1}}, .remove = true}}},
            .fields = {{"value", Kind::Number, 1},
                       {"cut", Kind::Choice, "round", {"round", "square"}},
                       {"twin", Kind::Reference, ""}}};
}

/// Rooms "room0", "room1" and so on in a row, which share the type "gem". Each has a hero, then "gem", "gem2" and so
/// on.
inline Project projectWithGems(int rooms = 3, int gems = 2)
{
    Project project;
    project.shared.edit().types = {{"gem", gemType()}};
    Level level = roomWithHero();
    level.types = project.shared->types;
    for (int gem = 0; gem < gems; ++gem)
        placePreset(level, presetOfType("gem"), {5 + 2 * gem, 10});
    for (int room = 0; room < rooms; ++room)
        project.rooms.emplace_back(
            Room{.name = "room" + std::to_string(room), .at = Vec2{480.0 * room, 0}, .level = level});
    return project;
}

inline Value propertyOf(const Entity& entity, std::string_view name)
{
    return entity.properties.find(name) ? *entity.properties.find(name) : Value();
}

} // namespace tilestep::test
