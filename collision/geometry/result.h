#pragma once

#include <string>
#include <utility>
#include <variant>

namespace tilestep {

/// What was wrong with some input. `file` and `place` are empty where they do not apply.
struct Error {
    std::string file;
    std::string place; ///< "line 3, column 7", or a path such as "entities[0].box"
    std::string cause;

    /// "file: place: cause"
    [[nodiscard]] std::string message() const
    {
        return (file.empty() ? "" : file + ": ") + (place.empty() ? "" : place + ": ") + cause;
    }

    friend bool operator==(const Error&, const Error&) = default;
};

/// A value, or the error that stands in its place.
template <typename T = std::monostate>
class [[nodiscard]] Result {
public:
    Result() = default;
    Result(T value) : m_content(std::move(value)) {}
    Result(Error error) : m_content(std::move(error)) {}

    explicit operator bool() const { return m_content.index() == 0; }

    T& operator*() & { return std::get<T>(m_content); }
    T operator*() && { return std::get<T>(std::move(m_content)); }
    const T& operator*() const& { return std::get<T>(m_content); }
    T* operator->() { return &std::get<T>(m_content); }
    const T* operator->() const { return &std::get<T>(m_content); }

    [[nodiscard]] const Error& error() const { return std::get<Error>(m_content); }

private:
    std::variant<T, Error> m_content;
};

} // namespace tilestep
