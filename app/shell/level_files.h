#pragma once

#include "shell/keeping_questions.h"
#include "shell/level_tabs.h"
#include "shell/project/project_keeping.h"
#include "shell/source/source_files.h"

namespace tilestep {

/// Opening, saving and closing levels and projects, with the questions that keep work from being lost. A failure is
/// shown in a dialog and leaves the open levels as they were.
class LevelFiles : public QObject {
    Q_OBJECT

public:
    explicit LevelFiles(LevelTabs& tabs);

    /// With `oneLevel`, a file of several levels gives one of them, not a project.
    void askAndOpen(bool oneLevel = false);

    /// A file of another program is opened in place, through the import dialog.
    bool open(const QString& path, const ReadOptions& options = {});
    /// As open(), but never as a project.
    bool openLevel(const QString& path, const ReadOptions& options = {});
    /// Replaces a level's tab with that of a project, whose one room it is.
    void makeProjectOf(Workspace& workspace);

    void reimport(Workspace& workspace, bool asks) { m_sources.reimport(workspace, asks); }

    /// Opens one of the program's examples unsaved, with its replay as a take.
    void openExample(const QString& name);

    /// Opens a level, a replay or a tile sheet, whichever it is.
    void openDropped(const QString& path);

    /// Offers what a crash left behind. Returns whether anything was recovered.
    bool offerRecovery();

    /// Each returns false if it failed or the user cancelled.
    bool save(Workspace& workspace);
    bool saveAs(Workspace& workspace);
    bool close(Workspace& workspace);
    bool confirmClosingAll();

private:
    [[nodiscard]] std::optional<FoundLevel> read(const QString& path, const ReadOptions& options = {});
    /// Returns what the format loses, or nothing if it failed.
    std::optional<QStringList> write(const QString& path, const Document& document, const Format& format);
    void saveCopy(const Document& document, const QString& path, const Format& format);
    [[nodiscard]] Overwrite confirmOverwriting(const Document& document);
    bool saveTo(Workspace& workspace, const QString& path);
    bool confirmClosing(Workspace& workspace);
    void onChangedOnDisk(Workspace& workspace);

    LevelTabs& m_tabs;
    SourceFiles m_sources;
    ProjectKeeping m_projects;
};

} // namespace tilestep
