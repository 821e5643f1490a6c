#include "exit_guard.h"

#include <QThread>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace tilestep {

ExitGuard::ExitGuard([[maybe_unused]] Chore chore, [[maybe_unused]] const QString& subject)
{
#ifdef Q_OS_UNIX
    // In a group of its own, it is spared the terminal's Ctrl+C.
    m_process.setChildProcessModifier([] { setpgid(0, 0); });
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.setStandardErrorFile(QProcess::nullDevice());
    const char* script = chore == Chore::KillGroup ? R"(read -r line; kill -s KILL -- "-$1")"
                                                   : R"(read -r line; command -p rm -rf -- "$1")";
    m_process.start("/bin/sh", {"-c", script, "tilestep-guard", subject});
    m_process.waitForStarted();
#endif
    m_process.moveToThread(nullptr);
}

ExitGuard::~ExitGuard()
{
    m_process.moveToThread(QThread::currentThread());
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

} // namespace tilestep
