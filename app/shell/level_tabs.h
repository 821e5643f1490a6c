#pragma once

#include "shell/panel_docks.h"

#include <QTabWidget>
#include <QUndoGroup>

namespace tilestep {

/// The open levels, a tab each. Once the first has been added there is always a current one.
class LevelTabs : public QTabWidget {
    Q_OBJECT

public:
    LevelTabs(const Catalog& catalog, PanelDocks& docks, EditorSettings& settings, QWidget* parent = nullptr);
    ~LevelTabs() override;

    /// Opens a level with the takes that were kept for it. `lost` is the recovery copy that it was made from, if any.
    Workspace& open(Level level, const LevelSource& source = {}, const Recoverable* lost = nullptr);
    Workspace& open(Project project, const ProjectSource& source = {}, const Recoverable* lost = nullptr);

    /// Closes without asking. The last tab gives way to a blank level.
    void discard(Workspace& workspace);

    [[nodiscard]] Workspace& current() const { return *static_cast<Workspace*>(currentWidget()); }
    [[nodiscard]] QList<Workspace*> all() const;

    /// The tab of a file, or null. `level` is its name there, if the file's levels have names.
    [[nodiscard]] Workspace* find(const QString& path, const std::string& level = {}) const;
    [[nodiscard]] OpenLevels& openLevels() { return m_openLevels; }
    [[nodiscard]] QUndoGroup& undoGroup() { return m_undoGroup; }

signals:
    void opened(tilestep::Workspace& workspace);

    /// Another level is current, or something that the window shows about the current one has changed.
    void statusChanged();

    /// Something to tell the user in passing.
    void notice(const QString& text);

private:
    Workspace& addTabFor(LevelSession& session, const Recoverable* lost);
    void showCurrent();
    void countProblems();
    void relabel(Workspace& workspace);
    void destroy(Workspace& workspace);

    const Catalog& m_catalog;
    PanelDocks& m_docks;
    EditorSettings& m_settings;
    OpenLevels m_openLevels{m_catalog.rules, m_catalog.formats};
    QUndoGroup m_undoGroup;
};

/// Text for a tab or a menu, in which `&` would otherwise mark a mnemonic.
[[nodiscard]] inline QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

} // namespace tilestep
