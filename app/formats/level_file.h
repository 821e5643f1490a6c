#pragma once

#include "format.h"
#include "formats/import/import.h"
#include "references.h"

#include <tilestep/sim/replay.h>

// A file names its images relative to itself. While a level is open they are absolute, so that it can be saved
// anywhere.

namespace tilestep {

/// Added to the name of another program's file, it names the file that keeps Tilestep's settings for it.
inline constexpr QLatin1StringView kSideFileEnding(".tilestep.json");

/// Reads a level of any format, told by its content, from disk or from the program's resources.
[[nodiscard]] Result<OpenedLevel> readLevelFile(const QString& path, const ReadOptions& options = {});

/// As readLevelFile(), for a file whose bytes are at hand. The files that it names are looked for beside `path`.
[[nodiscard]] Result<OpenedLevel> readLevelBytes(std::string bytes, const QString& path,
                                                 const ReadOptions& options = {});

/// What readLevelBytes() makes of the result of Format::read.
[[nodiscard]] Result<OpenedLevel> finishReading(Result<OpenedLevel> opened, const Format& format, const QString& path,
                                                const ReadOptions& options);

/// The bytes of a file of any format. A large one of no format is refused without being read whole.
[[nodiscard]] Result<std::string> bytesOfLevelFile(const QString& path, const Formats& formats);

/// The absolute path of the file that a level was imported from, or nothing.
[[nodiscard]] QString importedFrom(const Level& level);

/// Writes a level, and returns sentences that say what the format loses of it. A failure leaves every file as it was,
/// and none of `inputs` is replaced, nor any file that the level names. Images that live in the program's resources are
/// copied beside the file.
[[nodiscard]] Result<std::vector<std::string>>
writeLevelFile(const QString& path, const Level& level, InputFiles inputs = {}, const Format& format = nativeFormat());

/// Reads another program's file in order to write it back.
[[nodiscard]] Result<SourceFile> readSourceFile(const QString& path, ReadOptions options);

/// As writeLevelFile(), in a format that writesBack() the source's. What the level shares with the source stays as the
/// source has it.
[[nodiscard]] Result<std::vector<std::string>> writeBackLevelFile(const QString& path, const Level& level,
                                                                  const SourceFile& source, InputFiles inputs,
                                                                  const Format& format);

/// What there is to say of reading a file, and of writing it again.
struct CopyWarnings {
    std::vector<std::string> ofInput;
    std::vector<std::string> ofOutput;
};

/// Writes another program's file back, unedited, under another name. Absent, with nothing written, unless `format`
/// writesBack() the format that the file has.
[[nodiscard]] Result<std::optional<CopyWarnings>> copyLevelFile(const QString& input, const QString& output,
                                                                const ReadOptions& options, const Format& format);

[[nodiscard]] Result<> writeReplayFile(const QString& path, const Replay& replay, const InputFiles& inputs,
                                       const Rules& rules);

/// Reads a replay from disk or from the program's resources. `warnings` are as for replayFromJson().
[[nodiscard]] Result<Replay> readReplayFile(const QString& path, const Rules& rules = Rules::builtIn(),
                                            std::vector<std::string>* warnings = nullptr);

} // namespace tilestep
