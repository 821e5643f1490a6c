#pragma once

#include <tilestep/world/value.h>

#include <map>
#include <string>
#include <vector>

namespace tilestep {

/// Whether `key` is a misspelling of `ours`: apart from letter case, at most one letter is added, dropped, replaced or
/// swapped with its neighbour. Keys that are likely to be the user's own are not: an ordinary word such as `loot`, a
/// key marked as in `_speed` or `speed2`, and one too short to tell.
[[nodiscard]] bool isMisspelling(std::string_view key, std::string_view ours);

/// The one of `known` that an unknown `key` of `object` misspells. A key that the object also has was not meant.
[[nodiscard]] std::optional<std::string_view> meantKey(const Object& object, std::string_view key,
                                                       std::span<const std::string_view> known);

/// A sentence to follow another, as in `. Did you mean "speed"?`, or nothing.
[[nodiscard]] std::string didYouMean(std::optional<std::string_view> meant);

/// The misspelt keys that a reader has met in one file.
class Misspellings {
public:
    /// In a file of a JSON value for each line, the line in which the paths from here on lie.
    void setLine(int line) { m_line = line; }

    void add(const std::string& path, const std::string& key, std::string_view meant);

    /// A sentence for each misspelling, however often it occurs.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct Occurrences {
        std::vector<std::string> firstPlaces;
        std::size_t further = 0;
    };

    std::map<std::pair<std::string, std::string>, Occurrences> m_found; ///< by the key and the key that was meant
    int m_line = 0;
};

} // namespace tilestep
