#pragma once

#include <QString>

#include <optional>
#include <set>
#include <string>

namespace tilestep {

/// A file, as the formats see it when they are asked whether it is theirs.
struct FileSample {
    /// `content` must outlive it.
    FileSample(const std::string& content, const QString& path);

    [[nodiscard]] bool hasJsonKey(std::initializer_list<const char*> anyOf) const;

    const std::string& bytes;
    QString extension; ///< in lower case
    /// The keys of the root, if it looks like JSON. It cannot be parsed yet, since which lists hold cells is not known.
    std::optional<std::set<std::string>> jsonKeys;
};

} // namespace tilestep
