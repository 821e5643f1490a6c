#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace tilestep {

/// Hands out the lines of a text one by one, whether they end in LF, CRLF or CR.
class TextLines {
public:
    explicit TextLines(std::string_view text) : m_rest(text) {}

    /// The next line without its end, or nothing after the last.
    [[nodiscard]] std::optional<std::string_view> next()
    {
        if (m_rest.empty())
            return std::nullopt;
        const std::string_view line(
            m_rest.begin(), std::ranges::find_if(m_rest, [](char letter) { return letter == '\n' || letter == '\r'; }));
        m_rest.remove_prefix(line.size());
        m_rest.remove_prefix(m_rest.starts_with("\r\n") ? 2 : m_rest.empty() ? 0 : 1);
        ++m_number;
        return line;
    }

    /// Of the line last handed out, counted from 1.
    [[nodiscard]] int number() const { return m_number; }

private:
    std::string_view m_rest;
    int m_number = 0;
};

} // namespace tilestep
