#pragma once

#include <tilestep/geometry/result.h>

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace tilestep {

/// A program that answers each line on its standard input with one on its standard output.
///
/// Unlike QProcess it belongs to no thread, needs no event loop, and bounds what it keeps of the program's output.
/// One thread at a time may use it.
class ChildProcess {
public:
    using Seconds = std::chrono::duration<double>;

    /// The first word is looked up on the PATH.
    [[nodiscard]] static Result<std::unique_ptr<ChildProcess>> start(std::vector<std::string> words);

    ChildProcess() = default;
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Closes the program's input, gives it a moment to leave, then ends it and whatever it started.
    ~ChildProcess();

    /// Sends a line and waits for the answer. An error's cause says what the program did instead, such as "exited
    /// with status 3", and after one the process is of no more use.
    [[nodiscard]] Result<std::string> exchange(std::string line, Seconds patience);

    /// The end of what it has written to standard error.
    [[nodiscard]] std::string errorOutput();

private:
    class Pipe {
    public:
        enum End : std::uint8_t { Read, Write };

        Pipe();
        ~Pipe();
        Pipe(const Pipe&) = delete;
        Pipe& operator=(const Pipe&) = delete;

        /// A descriptor, or -1 once it is closed.
        [[nodiscard]] int operator[](End end) const { return m_ends[end]; }
        void close(End end);

        /// Adds what can be read at once to `text`, and returns whether there was any.
        bool readInto(std::string& text);

    private:
        std::array<int, 2> m_ends{-1, -1};
    };

    bool readErrors();

    /// How the program ended, if it does so within `patience`.
    [[nodiscard]] std::optional<std::string> ending(Seconds patience);

    Pipe m_input;
    Pipe m_output;
    Pipe m_errors;
    int m_id = 0;
    std::string m_errorText;
};

} // namespace tilestep
