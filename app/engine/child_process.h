#pragma once

#include "exit_guard.h"

#include <tilestep/analysis/keep_going.h>
#include <tilestep/geometry/result.h>

#include <QDeadlineTimer>
#include <QProcess>

#include <chrono>
#include <memory>
#include <optional>

namespace tilestep {

/// A program that answers each line on its standard input with one on its standard output.
///
/// Any thread may use it, one at a time, and none needs an event loop. What it keeps of the program's output is
/// bounded.
class ChildProcess {
public:
    using Seconds = std::chrono::duration<double>;

    /// The first word is looked up on the PATH. `keepGoing` can end any wait for an answer.
    [[nodiscard]] static Result<std::unique_ptr<ChildProcess>>
    start(const QStringList& words, KeepGoing keepGoing,
          const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

    /// Closes the program's input, gives it a moment to leave, and ends it and all that it has started. They are
    /// ended too if this program is killed.
    ~ChildProcess();
    Q_DISABLE_COPY_MOVE(ChildProcess)

    /// Sends a line and waits for the answer. An error's cause says what the program did instead, such as "exited
    /// with status 3", and after one the process is of no more use.
    [[nodiscard]] Result<std::string> exchange(const std::string& line, Seconds timeout);

    /// What a line turned out to be. Chatter is kept with errorOutput().
    enum class Heard : std::uint8_t { Chatter, Answer, LastAnswer };

    /// Sends any number of lines, and gives `hear` each line that comes back until it has had the last. Each answer may
    /// take `timeout`. Errors are as for exchange().
    [[nodiscard]] Result<> converse(const std::string& lines, Seconds timeout,
                                    const std::function<Heard(std::string_view)>& hear);

    /// Whether it has exited with status 0.
    [[nodiscard]] bool hasSucceeded() const;

    /// The end of what it has written to standard error.
    [[nodiscard]] std::string errorOutput() const;

private:
    explicit ChildProcess(KeepGoing keepGoing);

    [[nodiscard]] bool isOverdue() const { return m_deadline.hasExpired() || !m_keepGoing(0); }
    [[nodiscard]] bool isFlooded() const;
    [[nodiscard]] std::string ending() const;
    [[nodiscard]] bool hearLines(Seconds timeout, const std::function<Heard(std::string_view)>& hear);
    void readErrors();
    void keepChatter(std::string_view text);
    void kill();

    KeepGoing m_keepGoing;
    QDeadlineTimer m_deadline{QDeadlineTimer::Forever};
    std::string m_errorText;
    std::string m_unheard;          ///< the start of a line
    std::size_t m_chatterBytes = 0; ///< since the last answer
    bool m_limitsChatter = false;
    std::optional<ExitGuard> m_guard;
    QProcess m_process; ///< belongs to no thread between calls, so that the next can take it
};

} // namespace tilestep
