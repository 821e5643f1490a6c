#pragma once

#include <map>
#include <string>
#include <vector>

namespace tilestep {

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
