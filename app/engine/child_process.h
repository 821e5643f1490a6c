#pragma once

#include <tilestep/analysis/keep_going.h>
#include <tilestep/geometry/result.h>

#include <QDeadlineTimer>
#include <QProcess>

#include <chrono>
#include <memory>

namespace tilestep {

/// A program that answers each line on its standard input with one on its standard output.
///
/// Any thread may use it, one at a time, and none needs an event loop. What it keeps of the program's output is
/// bounded.
class ChildProcess {
public:
    using Seconds = std::chrono::duration<double>;

    /// The first word is looked up on the PATH. `keepGoing` can end any wait for an answer.
    [[nodiscard]] static Result<std::unique_ptr<ChildProcess>> start(const QStringList& words, KeepGoing keepGoing);

    /// Closes the program's input, gives it a moment to leave, and ends it if it has not.
    ~ChildProcess();
    Q_DISABLE_COPY_MOVE(ChildProcess)

    /// Sends a line and waits for the answer. An error's cause says what the program did instead, such as "exited
    /// with status 3", and after one the process is of no more use.
    [[nodiscard]] Result<std::string> exchange(const std::string& line, Seconds timeout);

    /// The end of what it has written to standard error.
    [[nodiscard]] std::string errorOutput() const;

private:
    explicit ChildProcess(KeepGoing keepGoing);

    [[nodiscard]] bool isOverdue() const { return m_deadline.hasExpired() || !m_keepGoing(0); }
    [[nodiscard]] std::string ending() const;
    void readErrors();
    void kill();

    KeepGoing m_keepGoing;
    QDeadlineTimer m_deadline{QDeadlineTimer::Forever};
    std::string m_errorText;
    QProcess m_process; ///< belongs to no thread between calls, so that the next can take it
};

} // namespace tilestep
