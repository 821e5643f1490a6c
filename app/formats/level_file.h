#pragma once

#include "formats/import.h"
#include "formats/strings.h"
#include "input_files.h"

#include <tilestep/sim/replay.h>

#include <QStringList>

// A file names its images relative to itself. While a level is open they are absolute, so that it can be saved
// anywhere.

namespace tilestep {

/// Reads a level of any format, told by its content, from disk or from the program's resources.
[[nodiscard]] Result<OpenedLevel> readLevelFile(const QString& path, const ReadOptions& options = {});

/// As readLevelFile(), for a file whose bytes are at hand. The files that it names are looked for beside `path`.
[[nodiscard]] Result<OpenedLevel> readLevelBytes(std::string bytes, const QString& path,
                                                 const ReadOptions& options = {});

/// The absolute path of the file that a level was imported from, or nothing.
[[nodiscard]] QString importedFrom(const Level& level);

/// Writes atomically, and over none of `inputs` nor of the files that the level names. Images that live in the
/// program's resources are copied beside the file.
[[nodiscard]] Result<> writeLevelFile(const QString& path, Level level, InputFiles inputs = {});

[[nodiscard]] Result<> writeReplayFile(const QString& path, const Replay& replay, const InputFiles& inputs);

/// Reads a replay from disk or from the program's resources. `warnings` are as for replayFromJson().
[[nodiscard]] Result<Replay> readReplayFile(const QString& path, std::vector<std::string>* warnings = nullptr);

/// The images that a level names, once each.
[[nodiscard]] QStringList imagesOf(Level level);

/// Those of them that are not there.
[[nodiscard]] QStringList missingImages(const Level& level);

/// A sentence for each of missingImages().
[[nodiscard]] std::vector<std::string> missingImageWarnings(const Level& level);

/// Calls `change` on the path of each image that a level names.
void changeImagePaths(Level& level, const std::function<QString(const QString&)>& change);

} // namespace tilestep
