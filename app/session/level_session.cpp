#include "level_session.h"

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

LevelSession::LevelSession(Level level, const LevelSource& source, const Rules& rules)
    : document(std::move(level), source.path, source.name, source.digest, rules, source.link)
{
}

LevelSession::LevelSession(Project project, const ProjectSource& source, const Rules& rules)
    : document(std::move(project), source.path, source.name, rules,
               source.link.value_or(ProjectLink(ReadOptions{{.rules = &rules}})))
{
    if (source.digest)
        document.markSaved(source.path, *source.digest);
}

void LevelSession::restore(const Recoverable* lost)
{
    if (lost) {
        document.markRecovered(lost->editedAt);
        recoveryCopy.adopt(*lost);
    }
    takeStore.restore();
}

void LevelSession::keepWork()
{
    std::ignore = takeStore.flush();
    recoveryCopy.flush();
}

void LevelSession::discardUnsavedWork()
{
    takeStore.stop();
    recoveryCopy.discard();
}

} // namespace tilestep
