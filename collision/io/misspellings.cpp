#include "misspellings.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/spelling.h>

namespace tilestep {

void Misspellings::add(const std::string& path, const std::string& key, std::string_view meant)
{
    constexpr std::size_t kMostPlaces = 3;
    Occurrences& found = m_found[{key, std::string(meant)}];
    if (found.firstPlaces.size() == kMostPlaces)
        ++found.further;
    else if (m_line > 0)
        found.firstPlaces.push_back(concat(path, path.empty() ? "" : " of ", "line ", m_line));
    else
        found.firstPlaces.push_back(path.empty() ? "the top level" : path);
}

std::vector<std::string> Misspellings::warnings() const
{
    std::vector<std::string> sentences;
    sentences.reserve(m_found.size());
    for (const auto& [keys, found] : m_found)
        sentences.push_back(concat("The key \"", keys.first, "\" has no effect in ", commaList(found.firstPlaces),
                                   found.further > 0 ? concat(" and ", found.further, " more") : "",
                                   didYouMean(keys.second)));
    return sentences;
}

} // namespace tilestep
