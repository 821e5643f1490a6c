#include "scratch_folder.h"

#include "formats/strings.h"

#include <QDir>

namespace tilestep {

ScratchFolder::ScratchFolder() : m_folder(QDir::temp().filePath("tilestep-game"))
{
    if (m_folder.isValid())
        m_guard.emplace(ExitGuard::Chore::RemoveFolder, m_folder.path());
}

Result<> ScratchFolder::copyIn(const QString& folder, const QString& name, const KeepGoing& keepGoing) const
{
    if (!m_folder.isValid() || !QDir().mkpath(path(name)))
        return fileError(QDir::tempPath(), "a temporary folder cannot be made here");
    const QDir source(folder);
    for (const QFileInfo& file : source.entryInfoList(QDir::Files | QDir::Hidden)) {
        QFile original(file.filePath());
        const QString copy = path(name + '/' + file.fileName());
        if (!original.copy(copy) || !QFile::setPermissions(copy, original.permissions() | QFile::WriteOwner))
            return fileError(file.filePath(), "cannot be copied to a temporary folder: " + original.errorString());
    }
    for (const QFileInfo& inner : source.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (!keepGoing(0))
            return Error{.cause = "it was stopped"};
        // A link to a folder above would never end, and nor would copying the copy.
        const QString within = inner.canonicalFilePath() + '/';
        if ((source.canonicalPath() + '/').startsWith(within) || path(name).startsWith(within))
            continue;
        if (auto copied = copyIn(inner.filePath(), name + '/' + inner.fileName(), keepGoing); !copied)
            return copied;
    }
    return {};
}

} // namespace tilestep
