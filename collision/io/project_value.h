#pragma once

#include <tilestep/io/field.h>
#include <tilestep/io/project_json.h>

// The parts of a project file, for other files that hold some of them. Readers refuse through the Field.

namespace tilestep {

/// Reads the shared parts and the tests. `path` and `misspellings` are those of the field that has these members.
void readProjectSettings(Members& members, Project& project, const Rules& rules, const std::string& path,
                         Misspellings& misspellings);

/// The shared parts, the tests and the unknown keys, without those that say nothing.
[[nodiscard]] Object projectSettingsOf(const Project& project);

/// Reads `at` and `layer`.
void readRoomPlace(Members& members, Room& room);

/// withSharedParts() for a level that has the types already.
void addSharedTiles(Level& level, const SharedParts& shared);

using LevelReader = std::function<Result<LoadedLevel>(const std::string& file, const LoadOptions&)>;

/// Gives each room of a project in `folder` its level, with the shared parts, or else a `failure` and a warning.
void readRooms(LoadedProject& loaded, const std::filesystem::path& folder, const Rules& rules, const LevelReader& read);

/// The warning about a room that has a `failure`.
[[nodiscard]] std::string failureWarning(const Room& room);

/// Whether a room's sheet is a shared one, however it is numbered there.
[[nodiscard]] bool isSharedSheet(const Tileset& sheet, const Tileset& shared, const TileMap& map);

/// Whether any cell or decal shows one of the sheet's tiles.
[[nodiscard]] bool showsSheet(const Level& level, const Tileset& sheet);

[[nodiscard]] inline bool shareNumbers(const Tileset& a, const Tileset& b)
{
    return a.firstNumber < b.firstNumber + b.tileCount && b.firstNumber < a.firstNumber + a.tileCount;
}

} // namespace tilestep
