#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

#include <filesystem>

namespace tilestep {

/// The newest version of a level file. Version 2 adds `collision_shapes`, rules and `types`.
inline constexpr int kLevelFormatVersion = 2;

struct LoadOptions {
    std::optional<int> tileSize; ///< replaces the file's tile width and height
    std::optional<std::set<TileId>> solidIds;
    const Rules* rules = &Rules::builtIn(); ///< what the entities are checked against
    Shared<EntityTypes> types;              ///< those of the level's project; the level's own win
};

struct LoadedLevel {
    Level level;
    std::vector<std::string> warnings;
};

/// Reads a level. Unknown keys and short rows are kept, and come back in levelToJson(). A key that looks like a
/// misspelling draws a warning.
[[nodiscard]] Result<LoadedLevel> levelFromJson(std::string text, const LoadOptions& options = {});
[[nodiscard]] Result<LoadedLevel> loadLevel(const std::filesystem::path& path, const LoadOptions& options = {});

/// The whole level, in a stable order and with a line for each row, so that one changed tile is a one-line diff. It is
/// written as the oldest version that can hold it.
[[nodiscard]] std::string levelToJson(const Level& level);

/// The same without the types of these names, which the level must then be given when it is read.
[[nodiscard]] std::string levelToJson(const Level& level, const std::set<std::string>& inheritedTypes);

/// Whatever happens, the file then holds either all of its old bytes or all of the new.
[[nodiscard]] Result<> saveLevel(const std::filesystem::path& path, const Level& level);

/// Only `grid`, `tile_size` and `solid_tiles`: a texastoast map.
[[nodiscard]] std::string levelToPlainJson(const Level& level);

/// What levelToPlainJson() leaves out of this level, one phrase for each kind of thing.
[[nodiscard]] std::vector<std::string> lostInPlainJson(const Level& level);

} // namespace tilestep
