#pragma once

#include "shell/level_tabs.h"

namespace tilestep {

/// What the window does with other programs' files: opening them in place, writing them back, and following them as
/// they change. A failure is shown in a dialog and leaves the open levels as they were.
class SourceFiles {
    Q_DECLARE_TR_FUNCTIONS(SourceFiles)

public:
    enum class Saved : std::uint8_t { Yes, No, AskWhere };

    explicit SourceFiles(LevelTabs& tabs) : m_tabs(tabs) {}

    /// Goes on from findLevel(), with the import dialog unless the side file has the answers.
    bool open(const QString& path, FoundLevel found, const ReadOptions& flags);

    /// The link for work that a crash left behind, if that was open in place and its file can still be read.
    [[nodiscard]] std::optional<SourceLink> relink(const Recoverable& lost);

    /// Saves a level that is open in place into its own files.
    [[nodiscard]] Saved save(Workspace& workspace);

    /// Writes a copy of its source, in a format that writes that back, and goes on in the copy.
    [[nodiscard]] Saved saveAs(Workspace& workspace, const QString& path, const Format& format);

    /// Takes what has changed on disk, for a level that is open in place.
    void follow(Workspace& workspace);

    /// Reads an imported level's source again with the same choices, as one step that can be undone. With `asks`, the
    /// choices can be changed first.
    void reimport(Workspace& workspace, bool asks);

private:
    /// The options that the user settled on. Absent if they cancel.
    [[nodiscard]] std::optional<ReadOptions> askHowToImport(const QString& path, OpenedLevel opened,
                                                            ReadOptions options);
    [[nodiscard]] std::optional<SourceLevel> read(const QString& path, const ReadOptions& options);

    /// Makes sure that a save loses nothing that is on disk, or that the user agrees.
    [[nodiscard]] Saved catchUp(Document& document);
    [[nodiscard]] Saved write(Workspace& workspace, const QString& path, const Format& format);
    void reimportInPlace(Document& document, SourceLevel source);

    LevelTabs& m_tabs;
};

} // namespace tilestep
