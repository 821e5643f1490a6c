#pragma once

#include <QProcess>

#include <cstdint>

namespace tilestep {

/// Clears something away when it is destroyed, or when this program ends in any other way, even by being killed.
///
/// It is a small process that waits for its input to close. Any thread may destroy it.
class ExitGuard {
public:
    enum class Chore : std::uint8_t { KillGroup, RemoveFolder };

    /// `subject` is the group's id or the folder's path.
    ExitGuard(Chore chore, const QString& subject);
    ~ExitGuard();
    Q_DISABLE_COPY_MOVE(ExitGuard)

private:
    QProcess m_process;
};

} // namespace tilestep
