#pragma once

#include "formats/strings.h"

#include <tilestep/io/level_json.h>
#include <tilestep/sim/replay.h>

// A file names its images relative to itself. While a level is open they are absolute, so that it can be saved
// anywhere.

namespace tilestep {

enum class LevelFlavor : std::uint8_t {
    Full,
    Plain, ///< only `grid`, `tile_size` and `solid_tiles`
};

/// Reads a level from disk or from the program's resources.
[[nodiscard]] Result<LoadedLevel> readLevelFile(const QString& path, const LoadOptions& options = {});

/// Writes atomically. Images that live in the program's resources are copied beside the file.
[[nodiscard]] Result<> writeLevelFile(const QString& path, Level level, LevelFlavor flavor = LevelFlavor::Full);

/// Reads a replay from disk or from the program's resources.
[[nodiscard]] Result<Replay> readReplayFile(const QString& path);

/// Calls `change` on the path of each tileset's and sprite's image.
void changeImagePaths(Level& level, const std::function<QString(const QString&)>& change);

} // namespace tilestep
