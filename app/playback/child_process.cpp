#include "child_process.h"

#include <tilestep/geometry/text.h>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

namespace tilestep {
namespace {

using ProcessClock = std::chrono::steady_clock;

constexpr std::size_t kLongestAnswerMiB = 16;
constexpr std::size_t kErrorBytesKept = 2000;

Error unaskedOutput(const std::string& text)
{
    return {.cause = concat("wrote more than one line for a request (print to standard error instead): ",
                            text.substr(0, std::min<std::size_t>(text.find('\n'), 200)))};
}

} // namespace

ChildProcess::Pipe::Pipe()
{
    if (pipe2(m_ends.data(), O_CLOEXEC) != 0)
        m_ends = {-1, -1};
}

ChildProcess::Pipe::~Pipe()
{
    close(Read);
    close(Write);
}

void ChildProcess::Pipe::close(End end)
{
    if (m_ends[end] >= 0)
        ::close(std::exchange(m_ends[end], -1));
}

bool ChildProcess::Pipe::readInto(std::string& text)
{
    std::array<char, 16384> bytes;
    const ssize_t count = m_ends[Read] < 0 ? 0 : read(m_ends[Read], bytes.data(), bytes.size());
    if (count == 0)
        close(Read);
    if (count > 0)
        text.append(bytes.data(), count);
    return count > 0;
}

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> words)
{
    const auto failure = [](int code) {
        return Error{.cause = "cannot be started: " + std::generic_category().message(code)};
    };
    auto child = std::make_unique<ChildProcess>();
    for (const int ours : {child->m_input[Pipe::Write], child->m_output[Pipe::Read], child->m_errors[Pipe::Read]}) {
        if (ours < 0)
            return failure(EMFILE);
        fcntl(ours, F_SETFL, O_NONBLOCK);
    }

    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index)
        arguments[index] = words[index].data();
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, child->m_input[Pipe::Read], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, child->m_output[Pipe::Write], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, child->m_errors[Pipe::Write], STDERR_FILENO);
    // In a group of its own, a launcher script can be ended together with the game that it started.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int code = posix_spawnp(&id, arguments.front(), &streams, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    if (code != 0)
        return failure(code);

    // The reading end of its input stays open here, so that writing to a dead program never raises SIGPIPE.
    child->m_id = id;
    child->m_output.close(Pipe::Write);
    child->m_errors.close(Pipe::Write);
    return child;
}

ChildProcess::~ChildProcess()
{
    if (m_id == 0)
        return;
    m_input.close(Pipe::Write);
    std::ignore = ending(Seconds(0.2));
    // It is not yet reaped, so the id cannot have passed to another process.
    kill(-m_id, SIGKILL);
    kill(m_id, SIGKILL);
    while (waitpid(m_id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

Result<std::string> ChildProcess::exchange(std::string line, Seconds patience)
{
    line += '\n';
    std::string_view unsent = line;
    std::string answer;
    const auto deadline = ProcessClock::now() + patience;
    while (m_output[Pipe::Read] >= 0) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - ProcessClock::now()).count();
        if (left <= 0)
            return Error{.cause = ending({}).value_or(concat("gave no answer within ", patience.count(),
                                                             " s (is each answer ended by a newline, and flushed?)"))};
        std::array streams{pollfd{m_output[Pipe::Read], POLLIN, 0}, pollfd{m_errors[Pipe::Read], POLLIN, 0},
                           pollfd{unsent.empty() ? -1 : m_input[Pipe::Write], POLLOUT, 0}};
        poll(streams.data(), streams.size(), static_cast<int>(left));
        if (streams[1].revents != 0)
            readErrors();

        const std::size_t searched = answer.size();
        if (streams[0].revents != 0 && m_output.readInto(answer)) {
            if (const std::size_t end = answer.find('\n', searched); end != std::string::npos) {
                if (!unsent.empty() || answer.find_first_not_of(" \t\r\n", end) != std::string::npos)
                    return unaskedOutput(answer);
                answer.resize(end);
                return answer;
            }
            if (answer.size() > kLongestAnswerMiB << 20U)
                return Error{.cause = concat("wrote a line past the limit of ", kLongestAnswerMiB, " MiB")};
        }
        if (streams[2].revents != 0)
            unsent.remove_prefix(std::max<ssize_t>(write(m_input[Pipe::Write], unsent.data(), unsent.size()), 0));
    }
    return Error{.cause = ending(Seconds(1)).value_or("closed its standard output")};
}

bool ChildProcess::readErrors()
{
    const bool any = m_errors.readInto(m_errorText);
    if (m_errorText.size() > kErrorBytesKept)
        m_errorText.replace(0, m_errorText.size() - kErrorBytesKept, "...");
    return any;
}

std::string ChildProcess::errorOutput()
{
    // Enough to empty the pipe, but not to keep up with a program that never stops writing.
    for (int reads = 0; reads < 8 && readErrors(); ++reads) {
    }
    return m_errorText.substr(0, m_errorText.find_last_not_of("\r\n") + 1);
}

std::optional<std::string> ChildProcess::ending(Seconds patience)
{
    const auto deadline = ProcessClock::now() + patience;
    for (;;) {
        siginfo_t info{};
        if (waitid(P_PID, m_id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0)
            return info.si_code == CLD_EXITED
                       ? concat("exited with status ", info.si_status)
                       : concat("crashed with signal ", info.si_status, " (", strsignal(info.si_status), ")");
        if (ProcessClock::now() >= deadline)
            return std::nullopt;
        readErrors();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

} // namespace tilestep
