#pragma once

#include <tilestep/io/json.h>
#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

#include <filesystem>

namespace tilestep {

inline constexpr int kLevelFormatVersion = 1;

/// Where a level document keeps its grids. A bare array of rows is a level too.
inline constexpr std::array kLevelGrids{GridPlace{"grid"}, GridPlace{"layers[].cells", true}, GridPlace{""}};

struct LoadOptions {
    std::optional<int> tileSize; ///< replaces the file's tile width and height
    std::optional<std::set<TileId>> solidIds;
    const Rules* rules = &Rules::builtIn(); ///< what the entities are checked against
};

struct LoadedLevel {
    Level level;
    std::vector<std::string> warnings;
};

/// Reads a level. Unknown keys and short rows are kept, and come back in levelToJson().
[[nodiscard]] Result<LoadedLevel> levelFromJson(std::string text, const LoadOptions& options = {});
[[nodiscard]] Result<LoadedLevel> loadLevel(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a level that is part of a larger document, parsed with its grids. Errors are placed under `path`.
[[nodiscard]] Result<Level> levelFromValue(const Value& value, const std::string& path,
                                           const LoadOptions& options = {});

/// The whole level, in a stable order and with a line for each row, so that one changed tile is a one-line diff.
[[nodiscard]] std::string levelToJson(const Level& level);

/// Saves atomically: see writeFile().
[[nodiscard]] Result<> saveLevel(const std::filesystem::path& path, const Level& level);

/// Only `grid`, `tile_size` and `solid_tiles`: a texastoast map.
[[nodiscard]] std::string levelToPlainJson(const Level& level);

/// What levelToPlainJson() leaves out of this level, one phrase for each kind of thing.
[[nodiscard]] std::vector<std::string> lostInPlainJson(const Level& level);

} // namespace tilestep
