#pragma once

#include "source_level.h"

#include <memory>

namespace tilestep {

struct SavedInPlace;

/// What is left to keep and to say once a source has been given a level.
struct Remainder {
    Object tuning;
    std::vector<std::string> warnings; ///< as in SavedInPlace
    std::vector<std::string> lost;
};

/// What ties a level that is open in place to its source. Copies are cheap, and safe to use on other threads.
///
/// Each save writes the level's whole difference from the source as it was first read. So an object that is deleted,
/// saved and brought back by undo is again all that it was.
class SourceLink {
public:
    /// For a level that is as `source` gives it.
    explicit SourceLink(SourceLevel source);

    /// The files as they were last read.
    [[nodiscard]] const SourceLevel& onDisk() const { return *m_onDisk; }

    /// Reads the files again, with the same choices.
    [[nodiscard]] Result<SourceLevel> readAgain() const;

    /// Goes on from what the files hold now, without a change to the level.
    void rebase(SourceLevel source);

    /// For a file that has gone or cannot be read: the next save writes it, whatever has changed.
    void forgetWritten() { m_written.reset(); }

    /// Whether all that has changed since the last save is of the kinds that never go into a source.
    [[nodiscard]] bool hasOnlyTuning(const Level& level) const;

    /// Whether the art is as it was read. A side file holds none.
    [[nodiscard]] bool hasItsArt(const Level& level) const;

    /// What the side file would have to keep, for the source as it is on disk.
    [[nodiscard]] Object tuningOf(const Level& level) const;

    /// Writes the source, if it can be written and has changed, and then the side file. `path` may be another file, in
    /// a `format` that writes back the source's.
    [[nodiscard]] Result<SavedInPlace> save(const Level& level, const QString& path, const Format& format,
                                            const InputFiles& inputs) const;

    // The two halves of save(), for a source that is written together with other files.

    /// What the source is given of a level.
    [[nodiscard]] Level forSource(const Level& level) const;

    /// `written` is what the source at `path` then reads as, and `said` what its format said of writing it.
    [[nodiscard]] Remainder remainderOf(const Level& level, const Level& written, const Written& said,
                                        const QString& path) const;

private:
    /// Where the source's hero has its feet, if `level` is saved.
    [[nodiscard]] Vec2 startFor(const Level& level) const;
    [[nodiscard]] const Rules& rules() const { return *m_first->file.options.rules; }

    /// This link, as if the source had been read with the choices that `level` has.
    [[nodiscard]] Result<SourceLink> withChoicesOf(const Level& level) const;

    std::shared_ptr<const SourceLevel> m_first;
    std::shared_ptr<const SourceLevel> m_onDisk;
    Level m_saved;                  ///< the open level, when it was last read or saved
    Vec2 m_start;                   ///< startFor() that
    std::optional<Level> m_written; ///< what the source was last given
};

struct SavedInPlace {
    SourceLink link;
    bool wroteSource = false;
    bool isAsGiven = true;             ///< the files give back the cells and things that were saved
    std::vector<std::string> warnings; ///< of the format, other than about what the side file holds
    std::vector<std::string> lost;     ///< sentences about art that is in neither file
    std::optional<Error> failure;      ///< of the side file, after the source was written
};

} // namespace tilestep
