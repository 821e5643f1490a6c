#include "level_tabs.h"

#include "document/edits/layer_edits.h"
#include "formats/references.h"

#include <QDockWidget>
#include <QTextDocument>

namespace tilestep {

LevelTabs::LevelTabs(const Catalog& catalog, PanelDocks& docks, EditorSettings& settings, QWidget* parent)
    : QTabWidget(parent), m_catalog(catalog), m_docks(docks), m_settings(settings)
{
    setAccessibleName(tr("Open levels"));
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    connect(this, &QTabWidget::currentChanged, this, &LevelTabs::showCurrent);
}

LevelTabs::~LevelTabs()
{
    disconnect();
    for (Workspace* workspace : all())
        destroy(*workspace);
}

QList<Workspace*> LevelTabs::all() const
{
    QList<Workspace*> workspaces;
    for (int index = 0; index < count(); ++index)
        workspaces << static_cast<Workspace*>(widget(index));
    return workspaces;
}

Workspace* LevelTabs::find(const QString& path, const std::string& level) const
{
    for (Workspace* workspace : all()) {
        const Document& document = workspace->document();
        if (!path.isEmpty() && resolvedPath(document.path()) == resolvedPath(path)
            && document.part().mid(1) == toQt(level))
            return workspace;
    }
    return nullptr;
}

Workspace& LevelTabs::open(Level level, const LevelSource& source, const Recoverable* lost)
{
    return addTabFor(m_openLevels.open(std::move(level), source), lost);
}

Workspace& LevelTabs::open(Project project, const ProjectSource& source, const Recoverable* lost)
{
    return addTabFor(m_openLevels.open(std::move(project), source), lost);
}

Workspace& LevelTabs::addTabFor(LevelSession& session, const Recoverable* lost)
{
    auto* workspace = new Workspace({session, m_openLevels.images(), m_settings, m_catalog});
    const Workbench& bench = workspace->bench();
    m_docks.addPanelsFor(*workspace);
    m_undoGroup.addStack(&bench.document().undoStack());

    connect(&bench.document(), &Document::statusChanged, this, [this, workspace] { relabel(*workspace); });
    connect(&bench.playback, &Playback::moved, this, &LevelTabs::statusChanged);
    connect(&bench.playback, &Playback::modeChanged, this, &LevelTabs::statusChanged);
    connect(&workspace->canvas(), &EditCanvas::pointerMoved, this, &LevelTabs::statusChanged);
    for (const MapView* view : std::initializer_list<MapView*>{&workspace->canvas(), &workspace->simulation()})
        connect(view, &MapView::viewportChanged, this, &LevelTabs::statusChanged);
    if (bench.document().project())
        connect(&workspace->world(), &MapView::viewportChanged, this, &LevelTabs::statusChanged);
    connect(workspace, &Workspace::viewSwitched, this, &LevelTabs::statusChanged);
    connect(&session.rooms, &RoomSelection::notice, this, &LevelTabs::notice);
    connect(&bench.context, &EditContext::notice, this, &LevelTabs::notice);
    connect(&bench.playback, &Playback::notice, this, &LevelTabs::notice);
    connect(&workspace->session().takeStore, &TakeStore::notice, this, &LevelTabs::notice);
    connect(&workspace->session().recoveryCopy, &RecoveryCopy::failed, this, [this](const QString& message) {
        emit notice(tr("The recovery copy could not be written. %1").arg(message));
    });

    connect(&bench.context, &EditContext::subjectChosen, this, [this, bench] {
        const bool choseTiles = bench.context.subject() == EditContext::Subject::Sheet
                                || bench.context.subject() == EditContext::Subject::Tile;
        if (choseTiles
            && QStringList{"eraser", "draw-shape", "edit-shapes", "entity", "place", "edit-pictures", "boundary",
                           "ruler"}
                   .contains(m_settings.values().tool))
            m_settings.chooseTool("brush");
    });
    connect(&bench.analysis, &LevelAnalysis::changed, this, &LevelTabs::countProblems);

    setCurrentIndex(addTab(workspace, {}));
    relabel(*workspace);
    workspace->setFocus();
    bench.session.restore(lost);
    emit opened(*workspace);
    return *workspace;
}

void LevelTabs::discard(Workspace& workspace)
{
    if (count() == 1)
        open(blankLevel());
    workspace.session().discardUnsavedWork();
    destroy(workspace);
}

void LevelTabs::destroy(Workspace& workspace)
{
    m_docks.removePanelsFor(workspace);
    removeTab(indexOf(&workspace));
    workspace.document().undoStack().disconnect();
    const LevelSession& session = workspace.session();
    delete &workspace;
    m_openLevels.close(session);
}

void LevelTabs::showCurrent()
{
    if (count() == 0)
        return;
    for (Workspace* workspace : all())
        workspace->bench().playback.pause();
    m_docks.showPanelsFor(current());
    countProblems();
    m_undoGroup.setActiveStack(&current().document().undoStack());
    emit statusChanged();
}

void LevelTabs::countProblems()
{
    if (const auto& problems = current().bench().analysis.problems())
        m_docks.dock("problems")
            ->setWindowTitle(problems->empty() ? tr("Problems") : tr("Problems (%1)").arg(problems->size()));
}

void LevelTabs::relabel(Workspace& workspace)
{
    const Document& document = workspace.document();
    setTabText(indexOf(&workspace), withoutMnemonics(document.name()) + (document.isModified() ? "*" : ""));
    setTabToolTip(indexOf(&workspace),
                  document.path().isEmpty() ? QString() : Qt::convertFromPlainText(document.path(), Qt::WhiteSpacePre));
    emit statusChanged();
}

} // namespace tilestep

#include "moc_level_tabs.cpp"
