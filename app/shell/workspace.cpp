#include "workspace.h"

#include <QSettings>
#include <QStandardPaths>

namespace tilestep {

QString recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/tilestep/recovery";
}

Workspace::Workspace(std::unique_ptr<Document> opened, ImageStore& images, EditorSettings& settings)
    : m_document(std::move(opened)), m_autosave(*m_document, recoveryFolder()), m_context(*m_document),
      m_playback(*m_document), m_investigation(m_playback),
      m_survey(*m_document, m_playback), m_bench{m_context, m_playback, m_investigation, m_survey, images, settings},
      m_canvas(m_bench), m_simulation(m_bench)
{
    addWidget(&m_canvas);
    addWidget(&m_simulation);
    setSizes({5500, 4500});
    setFocusProxy(&m_canvas);
}

ExportTarget Workspace::exportTarget() const
{
    const QVariantList saved = QSettings().value("exports").toMap().value(m_document->path()).toList();
    if (!m_exportTarget.path.isEmpty() || saved.size() != 2)
        return m_exportTarget;
    return {saved[0].toString(), saved[1].toBool() ? LevelFlavor::Plain : LevelFlavor::Full};
}

void Workspace::setExportTarget(const ExportTarget& target)
{
    m_exportTarget = target;
    if (m_document->path().isEmpty())
        return;
    QVariantMap saved = QSettings().value("exports").toMap();
    saved[m_document->path()] = QVariantList{target.path, target.flavor == LevelFlavor::Plain};
    QSettings().setValue("exports", saved);
}

} // namespace tilestep
