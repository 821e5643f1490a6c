#pragma once

#include <tilestep/geometry/result.h>

#include <QString>

#include <filesystem>

// The library speaks UTF-8 and std::filesystem; the application speaks QString.

namespace tilestep {

[[nodiscard]] inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

[[nodiscard]] inline std::filesystem::path toPath(const QString& path)
{
    return path.toStdU16String();
}

[[nodiscard]] inline std::string inQuotes(std::string_view text)
{
    return '"' + std::string(text) + '"';
}

/// Removes the characters that XML has no way to hold, and returns whether there were any.
inline bool dropWhatXmlForbids(QString& text)
{
    return erase_if(text,
                    [](QChar letter) {
                        return letter.unicode() >= 0xfffe
                               || (letter < u' ' && letter != u'\t' && letter != u'\n' && letter != u'\r');
                    })
           > 0;
}

[[nodiscard]] inline Error fileError(const QString& path, const QString& cause)
{
    return {.file = path.toStdString(), .cause = cause.toStdString()};
}

} // namespace tilestep
