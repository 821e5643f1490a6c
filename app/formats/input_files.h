#pragma once

#include "formats/import/import.h"

#include <QString>

#include <set>

namespace tilestep {

/// The files that a piece of work reads, and that its outputs must therefore leave alone.
class InputFiles {
public:
    enum class Kind : std::uint8_t { Source, Level, Image, Named, Replay, Recording, Engine, Project };

    void add(Kind kind, const QString& path);
    void add(const InputFiles& others) { m_files.insert(others.m_files.begin(), others.m_files.end()); }

    /// The images that a level names, and the file that it was imported from.
    void addNamedBy(const Level& level);
    /// What the file of another program names, whether or not the level has a use for it.
    void addNamedBy(const OpenedLevel& opened);

    /// For saving a level or a replay, which may go back where it came from.
    [[nodiscard]] InputFiles without(Kind kind) const;

    /// Fails if `output` is one of the inputs, however either path is spelled or linked.
    [[nodiscard]] Result<> allow(const QString& output) const;

private:
    std::set<std::pair<Kind, QString>> m_files;
};

} // namespace tilestep
