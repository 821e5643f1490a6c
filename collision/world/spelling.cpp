#include "spelling.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/spelling.h>

namespace tilestep {
namespace {

/// Words that a game may well use as keys, and that are one edit from a key of Tilestep's.
constexpr auto kOrdinaryWords = std::to_array<std::string_view>(
    {"bash",  "blocked", "bound", "cash",  "dish",  "fame",  "files",   "flame",  "flames", "font",  "form",   "found",
     "frog",  "game",    "gaze",  "grace", "grade", "hash",  "hint",    "joints", "ledges", "lift",  "light",  "locks",
     "look",  "loot",    "mark",  "mass",  "note",  "nodes", "players", "pounce", "react",  "round", "same",   "seed",
     "shade", "shake",   "share", "side",  "smart", "spend", "stage",   "star",   "stars",  "stats", "states", "steed",
     "tame",  "task",    "tile",  "time",  "times", "title", "titles",  "track",  "wound"});

bool isSameLetter(char a, char b)
{
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return lower(a) == lower(b);
}

/// Removes the beginning and the end that two words share.
void keepDifference(std::string_view& a, std::string_view& b)
{
    for (; !a.empty() && !b.empty() && isSameLetter(a.front(), b.front()); b.remove_prefix(1))
        a.remove_prefix(1);
    for (; !a.empty() && !b.empty() && isSameLetter(a.back(), b.back()); b.remove_suffix(1))
        a.remove_suffix(1);
}

} // namespace

bool isMisspelling(std::string_view key, std::string_view ours)
{
    std::string_view typed = key;
    std::string_view wanted = ours;
    keepDifference(typed, wanted);
    if (typed.empty() && wanted.empty())
        return key != ours;

    const auto letters = std::ranges::count_if(typed, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; });
    const bool swapped = typed.size() == 2 && wanted.size() == 2 && isSameLetter(typed[0], wanted[1])
                         && isSameLetter(typed[1], wanted[0]);
    if (!swapped && (letters > 1 || wanted.size() > 1))
        return false;

    const bool replaced = !swapped && !typed.empty() && !wanted.empty();
    const bool tooShort = std::min(key.size(), ours.size()) < (replaced ? 4U : 3U);
    const bool marked = wanted.empty() && (key.find_first_of("_-#$@") == 0 || (key.back() >= '0' && key.back() <= '9'));
    return !tooShort && !marked && std::ranges::none_of(kOrdinaryWords, [&](std::string_view word) {
        return std::ranges::equal(word, key, isSameLetter);
    });
}

std::optional<std::string_view> meantKey(const Object& object, std::string_view key,
                                         std::span<const std::string_view> known)
{
    const auto meant = std::ranges::find_if(
        known, [&](std::string_view ours) { return isMisspelling(key, ours) && !object.find(ours); });
    return meant == known.end() ? std::nullopt : std::optional(*meant);
}

std::string didYouMean(std::optional<std::string_view> meant)
{
    return meant ? concat(". Did you mean \"", *meant, "\"?") : "";
}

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
