#pragma once

#include "document/edits/feel.h"
#include "document/edits/presets.h"
#include "support/sketch.h"

namespace tilestep::test {

inline void placePreset(Level& level, const std::string& id, Cell cell)
{
    for (const Entity& entity : presetEntities(level, id, cell, cell, Rules::builtIn()))
        level.entities.edit().push_back(entity);
}

/// An empty room of 30 by 12 tiles, with a hero on its floor in column 1 of row 10.
inline Level roomWithHero(int tileSize = 16, const std::string& controller = "platformer")
{
    std::vector<std::string> rows(11, std::string(30, '.'));
    rows.emplace_back(30, '#');
    Level level{.map = sketch(rows, tileSize)};
    placePreset(level, controller, {1, 10});
    return level;
}

/// Uses every key of a rule, and every flag.
inline Level levelWithEveryPreset()
{
    Level level = roomWithHero();
    applyFeel(level.entities.edit(0), feels()[1], 16);
    for (int col = 3; const Preset& preset : presetsOf(Rules::builtIn())) {
        if (preset.reacts || preset.id == "crate")
            placePreset(level, preset.id, {col += 2, 10});
    }
    level.entities.edit().push_back({.name = "bridge",
                                     .box = {32, 64, 48, 8},
                                     .solid = true,
                                     .onTouch = {{.need = {{"coin", 2}}, .launch = {.x = 40}}, {.checkpoint = true}},
                                     .present = false});
    level.entities.edit().push_back(
        {.name = "plank", .box = {96, 64, 48, 8}, .solid = true, .oneWay = true, .mirrorMask = true});
    return level;
}

} // namespace tilestep::test
