#include "workspace.h"

#include <QStandardPaths>

namespace tilestep {

QString recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/tilestep/recovery";
}

QString takesFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/tilestep/takes";
}

Workspace::Workspace(std::unique_ptr<Document> opened, ImageStore& images, EditorSettings& settings)
    : m_document(std::move(opened)), m_recoveryCopy(*m_document, recoveryFolder()), m_context(*m_document),
      m_playback(*m_document), m_takeStore(*m_document, m_playback, m_recoveryCopy, takesFolder()),
      m_investigation(m_playback),
      m_survey(*m_document, m_playback), m_bench{m_context, m_playback, m_investigation, m_survey, images, settings},
      m_canvas(m_bench), m_simulation(m_bench)
{
    addWidget(&m_canvas);
    addWidget(&m_simulation);
    setSizes({5500, 4500});
    setFocusProxy(&m_canvas);
}

void Workspace::discardUnsavedWork()
{
    m_takeStore.stop();
    m_recoveryCopy.discard();
}

} // namespace tilestep

#include "moc_workspace.cpp"
