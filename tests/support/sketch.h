#pragma once

#include <tilestep/world/level.h>

namespace tilestep::test {

/// A map drawn as text. Each character's id is its code, except that `.` is 0 and `#` is 1.
///
///     #  solid                 -  one-way            H  ladder       v  a ledge, entered downward
///     /  \  floor slopes       a b c d  half slopes: 0-.5, .5-1, 1-.5, .5-0
///     _  a half block          7  F  ceiling slopes, thick on the right and on the left
[[nodiscard]] TileMap sketch(const std::vector<std::string>& rows, int tileSize = 16);

/// A level of a sketched map and some entities.
[[nodiscard]] Level sketchLevel(const std::vector<std::string>& rows, std::vector<Entity> entities);

} // namespace tilestep::test
