#pragma once

#include <tilestep/io/json.h>
#include <tilestep/io/level_json.h>
#include <tilestep/world/spelling.h>

namespace tilestep {

/// Where a level document keeps its grids. A bare array of rows is a level too.
inline constexpr std::array kLevelGrids{GridPlace{"grid"}, GridPlace{"layers[].cells", true}, GridPlace{""}};

/// Reads a level that is part of a larger document, parsed with its grids. Errors are placed under `path`.
[[nodiscard]] Result<Level> levelFromValue(const Value& value, const std::string& path, const LoadOptions& options = {},
                                           Misspellings* misspellings = nullptr);

/// A level that has only this map.
[[nodiscard]] Object writeMapAsLevel(const TileMap& map);

} // namespace tilestep
