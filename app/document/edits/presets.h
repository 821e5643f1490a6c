#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

namespace tilestep {

/// Something to place: an entity with one of the controllers, or one or two that react to touch.
struct Preset {
    std::string id; ///< a controller's name, or such as "coin"
    std::string label;
    std::string summary;
    bool reacts = false;
};

/// The controllers, and then the things that react.
[[nodiscard]] std::vector<Preset> presetsOf(const Rules& rules);

/// The id by which a type of the level is placed.
[[nodiscard]] inline std::string presetOfType(const std::string& type)
{
    return "type:" + type;
}

/// New entities that work as they are, under names that `level` does not have. A drag from `cell` to `draggedTo` gives
/// a single entity its box, and the second of a pair its place.
[[nodiscard]] std::vector<Entity> presetEntities(const Level& level, const std::string& id, Cell cell, Cell draggedTo,
                                                 const Rules& rules);

} // namespace tilestep
