#include "child_process.h"

#include <tilestep/geometry/text.h>

#include <QScopeGuard>
#include <QThread>

#ifdef Q_OS_UNIX
#include <unistd.h>

#include <csignal>
#endif

namespace tilestep {
namespace {

constexpr int kMillisecondsBetweenLooks = 20;
constexpr std::size_t kMostChatterMiB = 64;

/// Makes an object that has no thread this thread's, until the result goes out of scope.
[[nodiscard]] auto claim(QObject& object)
{
    object.moveToThread(QThread::currentThread());
    return qScopeGuard([&object] { object.moveToThread(nullptr); });
}

} // namespace

ChildProcess::ChildProcess(KeepGoing keepGoing) : m_keepGoing(std::move(keepGoing))
{
    QObject::connect(&m_process, &QProcess::readyReadStandardError, &m_process, [this] { readErrors(); });
#ifdef Q_OS_UNIX
    // In a group of its own, a launcher script can be ended together with the game that it started.
    m_process.setChildProcessModifier([] { setpgid(0, 0); });
#endif
}

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const QStringList& words, KeepGoing keepGoing,
                                                          const QProcessEnvironment& environment)
{
    std::unique_ptr<ChildProcess> child(new ChildProcess(std::move(keepGoing)));
    QProcess& process = child->m_process;
    process.setProcessEnvironment(environment);
    process.start(words.first(), words.mid(1));
    if (!process.waitForStarted())
        return Error{.cause = "cannot be started: " + process.errorString().section(": ", -1).toStdString()};
    child->m_guard.emplace(ExitGuard::Chore::KillGroup, QString::number(process.processId()));
    process.moveToThread(nullptr);
    return child;
}

ChildProcess::~ChildProcess()
{
    constexpr int kGraceMilliseconds = 200;
    m_process.moveToThread(QThread::currentThread());
    m_deadline.setRemainingTime(kGraceMilliseconds);
    m_process.closeWriteChannel();
    m_process.closeReadChannel(QProcess::StandardOutput);
    if (!m_process.waitForFinished(kGraceMilliseconds)) {
        kill();
        m_process.waitForFinished();
    }
}

Result<std::string> ChildProcess::exchange(const std::string& line, Seconds timeout)
{
    constexpr std::size_t kLongestAnswerMiB = 16;
    const auto claimed = claim(m_process);
    const auto giveUp = [this](const auto&... words) {
        kill();
        return Error{.cause = concat(words...)};
    };

    m_deadline.setRemainingTime(std::chrono::ceil<std::chrono::milliseconds>(timeout));
    m_process.write(line.data(), std::ssize(line));
    m_process.putChar('\n');
    std::string answer;
    while (m_process.state() == QProcess::Running && !isOverdue()) {
        m_process.waitForReadyRead(kMillisecondsBetweenLooks);
        const std::size_t searched = answer.size();
        answer += m_process.readAllStandardOutput().toStdString();
        if (const std::size_t end = answer.find('\n', searched); end != std::string::npos) {
            if (m_process.bytesToWrite() > 0 || answer.find_first_not_of(" \t\r\n", end) != std::string::npos)
                return giveUp("wrote more than one line for a request (print to standard error instead): ",
                              answer.substr(0, std::min<std::size_t>(end, 200)));
            answer.resize(end);
            return answer;
        }
        if (answer.size() > kLongestAnswerMiB << 20U)
            return giveUp("wrote a line past the limit of ", kLongestAnswerMiB, " MiB");
    }
    if (!isOverdue())
        return Error{.cause = ending()};
    return giveUp("gave no answer within ", timeout.count(), " s (is each answer ended by a newline, and flushed?)");
}

Result<> ChildProcess::converse(const std::string& lines, Seconds timeout,
                                const std::function<Heard(std::string_view)>& hear)
{
    const auto claimed = claim(m_process);
    m_limitsChatter = true;
    m_deadline.setRemainingTime(std::chrono::ceil<std::chrono::milliseconds>(timeout));
    m_process.write(lines.data(), std::ssize(lines));
    for (bool goesOn = true; goesOn;) {
        m_process.waitForReadyRead(kMillisecondsBetweenLooks);
        if (hearLines(timeout, hear))
            return {};
        goesOn = m_process.state() == QProcess::Running && !isOverdue() && !isFlooded();
    }
    const bool floods = isFlooded();
    const bool isLate = isOverdue();
    keepChatter(std::exchange(m_unheard, {}));
    kill();
    if (floods)
        return Error{.cause = concat("printed more than ", kMostChatterMiB, " MiB with no answer")};
    return Error{.cause = isLate ? concat("gave no answer within ", timeout.count(), " s") : ending()};
}

/// Returns whether the last answer has come.
bool ChildProcess::hearLines(Seconds timeout, const std::function<Heard(std::string_view)>& hear)
{
    const std::size_t searched = m_unheard.size();
    m_unheard += m_process.readAllStandardOutput().toStdString();
    std::size_t begin = 0;
    Heard heard = Heard::Chatter;
    for (std::size_t end = m_unheard.find('\n', searched); end != std::string::npos;
         end = m_unheard.find('\n', begin)) {
        const std::string_view line = std::string_view(m_unheard).substr(begin, end + 1 - begin);
        begin = end + 1;
        if (heard != Heard::LastAnswer && (heard = hear(line)) != Heard::Chatter) {
            m_chatterBytes = 0;
            m_deadline.setRemainingTime(std::chrono::ceil<std::chrono::milliseconds>(timeout));
        } else {
            keepChatter(line);
        }
    }
    m_unheard.erase(0, begin);
    return heard == Heard::LastAnswer;
}

bool ChildProcess::isFlooded() const
{
    return m_limitsChatter && m_chatterBytes + m_unheard.size() > kMostChatterMiB << 20U;
}

bool ChildProcess::hasSucceeded() const
{
    return m_process.state() == QProcess::NotRunning && m_process.exitStatus() == QProcess::NormalExit
           && m_process.exitCode() == 0;
}

std::string ChildProcess::errorOutput() const
{
    return m_errorText.substr(0, m_errorText.find_last_not_of("\r\n") + 1);
}

std::string ChildProcess::ending() const
{
    if (m_process.exitStatus() == QProcess::NormalExit)
        return concat("exited with status ", m_process.exitCode());
#ifdef Q_OS_UNIX
    return concat("crashed with signal ", m_process.exitCode());
#else
    return concat("crashed with code ", m_process.exitCode());
#endif
}

void ChildProcess::readErrors()
{
    keepChatter(m_process.readAllStandardError().toStdString());
    // QProcess goes on waiting, past any time limit, for as long as there is something to read.
    if (isOverdue() || isFlooded())
        kill();
}

void ChildProcess::keepChatter(std::string_view text)
{
    constexpr std::size_t kBytesKept = 2000;
    m_chatterBytes += text.size();
    m_errorText += text;
    if (m_errorText.size() > kBytesKept)
        m_errorText.replace(0, m_errorText.size() - kBytesKept, "...");
}

void ChildProcess::kill()
{
    if (m_process.state() != QProcess::Running)
        return;
#ifdef Q_OS_UNIX
    ::kill(-static_cast<pid_t>(m_process.processId()), SIGKILL);
#endif
    m_process.kill();
}

} // namespace tilestep
