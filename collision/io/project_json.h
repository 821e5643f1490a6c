#pragma once

#include <tilestep/io/level_json.h>
#include <tilestep/world/project.h>

namespace tilestep {

inline constexpr int kProjectFormatVersion = 1;
inline constexpr int kMostRooms = 10'000;

struct LoadedProject {
    Project project;
    std::vector<std::string> warnings;
};

/// Reads a project file alone: its rooms have empty levels, and paths are as the file has them. Unknown keys are kept,
/// and a key that looks like a misspelling draws a warning. A shared sheet that names no tile size has one of 0.
[[nodiscard]] Result<LoadedProject> projectFromJson(std::string text, const Rules& rules = Rules::builtIn());

/// Reads a project whose levels are all in Tilestep's own JSON, with the shared parts merged into each. A room that
/// cannot be read gets a `failure` and a warning. The images of a level are relative to that level's file.
[[nodiscard]] Result<LoadedProject> loadProject(const std::filesystem::path& path,
                                                const Rules& rules = Rules::builtIn());

/// The project file, without the levels.
[[nodiscard]] std::string projectToJson(const Project& project);

/// A level with the shared tiles, solid ids, sheets and types that it lacks. A shared sheet is left out if the level
/// has one of its name, and is numbered after all others if the level has a use for its numbers.
[[nodiscard]] Level withSharedParts(Level level, const SharedParts& shared);

/// A level without the tiles, solid ids and sheets that withSharedParts() gives back. Its types stay; see
/// levelToJson().
[[nodiscard]] Level withoutSharedParts(Level level, const SharedParts& shared);

} // namespace tilestep
