#pragma once

#include "shell/level_tabs.h"
#include "shell/source/source_files.h"

namespace tilestep {

/// What the window does with the files of projects: opening, saving, following and recovering them. A failure is shown
/// in a dialog and leaves the open projects as they were.
class ProjectKeeping {
    Q_DECLARE_TR_FUNCTIONS(ProjectKeeping)

public:
    using Saved = SourceFiles::Saved;

    explicit ProjectKeeping(LevelTabs& tabs) : m_tabs(tabs) {}

    /// If the options name a level, that room is shown on the canvas. One in the program's resources opens unsaved.
    /// Null if it fails or the user cancels.
    Workspace* open(const QString& path, ReadOptions options = {});

    /// Shows the room of an open project that has this file to itself, if there is one.
    bool showRoomOfFile(const QString& path);

    /// Opens a project whose one room is a level as it is saved. It asks where to write the project's own file, unless
    /// the level has none. Null if it fails or the user cancels.
    Workspace* openAround(const Document& level);

    /// Empty if the user cancels.
    [[nodiscard]] QString askWhereToSave(const Document& document) const;
    [[nodiscard]] Saved save(Workspace& workspace, const QString& path);

    /// Takes what has changed on disk. Unsaved edits stay, unless they are of the same things and the user agrees.
    void follow(Workspace& workspace);

    /// Asks about a project that a crash left behind. Returns whether it was opened.
    bool offerRecovery(Recoverable lost);

private:
    /// Absent if the user cancels.
    [[nodiscard]] std::optional<Result<OpenedProject>> read(const QString& path, const ReadOptions& options,
                                                            bool mayCancel);

    LevelTabs& m_tabs;
};

} // namespace tilestep
