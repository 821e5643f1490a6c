#pragma once

#include "document/disk_file.h"
#include "formats/format.h"
#include "side_file.h"

// Reading a level from another program's file together with its side file.

namespace tilestep {

/// A file of any format, read with the choices that are kept for it and not yet tuned.
struct FoundLevel {
    OpenedLevel opened;
    ReadOptions options; ///< that it was read with
    KeptSettings kept;   ///< as far as the flags leave it
};

/// `flags` win over the side file. A Tilestep level has none.
[[nodiscard]] Result<FoundLevel> findLevel(const QString& path, const ReadOptions& flags);

/// As readLevelFile(), with all that the side file keeps. This is how commands read a level.
[[nodiscard]] Result<OpenedLevel> readTunedLevel(const QString& path, const ReadOptions& flags);

/// A level of another program's file, as it was on disk at one time.
struct SourceLevel {
    SourceFile file; ///< its level remembers how it was imported
    KeptSettings kept;
    Level level; ///< with the kept tuning
    std::vector<std::string> warnings;
    QString digest;         ///< of the file itself
    QStringList otherFiles; ///< the side file, and those that the file names
    FileStamps otherStamps;

    [[nodiscard]] const Level& untuned() const { return file.opened.level; }
    [[nodiscard]] const std::string& name() const { return file.opened.choices.level; }
    [[nodiscard]] const Format& format() const { return *formatWithId(*file.options.formats, file.opened.formatId); }
    [[nodiscard]] bool canBeWrittenBack() const { return format().writeBack && !file.options.tileSize; }

    /// Whether all its files are still as they were.
    [[nodiscard]] bool isCurrent() const;

    /// Whether the other was read from files that say the same about this level.
    [[nodiscard]] bool readsLike(const SourceLevel& other) const
    {
        return untuned() == other.untuned() && kept == other.kept;
    }

    /// untuned(), with some other tuning. What does not fit is added to `sentences`.
    [[nodiscard]] Result<Level> tunedWith(const Object& tuning, std::vector<std::string>& sentences) const;
};

/// Reads a file with exactly the choices in `options`, and the kept tuning.
[[nodiscard]] Result<SourceLevel> readSourceLevel(const QString& path, ReadOptions options);

} // namespace tilestep
