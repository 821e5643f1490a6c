#include "role_words.h"

#include "imported_map.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

/// In lower case. A word ends at anything but a letter, and before a capital that follows a small letter.
std::vector<std::string> wordsOfName(std::string_view name)
{
    std::vector<std::string> words;
    bool inWord = false;
    bool afterSmall = false;
    for (const char letter : name) {
        const bool isCapital = letter >= 'A' && letter <= 'Z';
        const bool isSmall = (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) > 0x7f;
        if ((isCapital || isSmall) && (!inWord || (isCapital && afterSmall)))
            words.emplace_back();
        if (isCapital || isSmall)
            words.back() += isCapital ? static_cast<char>(letter - 'A' + 'a') : letter;
        inWord = isCapital || isSmall;
        afterSmall = isSmall;
    }
    return words;
}

bool isOneOfWords(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(words, [&](std::string_view known) {
        return word == known || (word.ends_with('s') && word.substr(0, word.size() - 1) == known);
    });
}

std::optional<Role> roleOfWord(std::string_view word)
{
    if (isOneOfWords(word, {"background", "bg",      "foreground", "fg",       "deco",     "decor",    "decoration",
                            "shadow",     "shading", "overlay",    "above",    "fringe",   "parallax", "sky",
                            "no",         "non",     "not",        "nonsolid", "passable", "walkable"}))
        return Role::None;
    if (isOneOfWords(word, {"oneway", "jumpthrough", "jumpthru", "semisolid", "passthrough", "dropthrough"}))
        return Role::OneWay;
    if (isOneOfWords(word, {"ladder", "climbable", "climb", "rope", "vine"}))
        return Role::Ladder;
    if (isOneOfWords(word,
                     {"deadly", "spike", "hazard", "lava", "kill", "killzone", "death", "danger", "lethal", "acid"}))
        return Role::Deadly;
    if (isOneOfWords(word, {"solid", "collision", "collider", "collide", "collidable", "wall", "block", "blocked",
                            "blocking", "blocker", "obstacle", "barrier", "impassable", "unwalkable"}))
        return Role::Solid;
    return std::nullopt;
}

/// "Wall shadows" are scenery and "one-way collision" is one-way, so Solid gives way to anything else.
bool saysMore(Role role, const std::optional<RoleHint>& best)
{
    return !best || (best->role == Role::Solid && role != Role::Solid);
}

std::optional<bool> truthOf(const Value& value)
{
    if (const auto* flag = value.as<bool>())
        return *flag;
    if (const auto* number = value.as<Number>())
        return number->value != 0;
    const auto* text = value.as<std::string>();
    if (text && (*text == "1" || hasWord(*text, {"true", "yes"})))
        return true;
    return text && (*text == "0" || hasWord(*text, {"false", "no", "none"})) ? std::optional(false) : std::nullopt;
}

std::optional<RoleHint> hintInProperty(const std::string& name, const Value& value)
{
    std::string key;
    for (const std::string& word : wordsOfName(name))
        key += isOneOfWords(word, {"is", "has", "can", "tile"}) ? "" : word;
    const std::string reason = concat("The property ", inQuotes(name), " is ", toJsonLine(value), ".");

    const auto named = key == "static" ? Role::Solid : roleOfWord(key);
    if (const auto truth = truthOf(value); truth && named) {
        const bool isOpposite = isOneOfWords(key, {"passable", "walkable"});
        if (isOpposite || *named == Role::Solid)
            return RoleHint{*truth != isOpposite ? Role::Solid : Role::None, concat(*truth ? "" : "not ", key), reason};
        return *truth && *named != Role::None ? std::optional(RoleHint{*named, key, reason}) : std::nullopt;
    }
    const auto* text = value.as<std::string>();
    if (!text || !isOneOfWords(key, {"type", "kind", "class", "tag", "collision", "collisiontype", "body", "bodytype"}))
        return std::nullopt;
    auto hint = hasWord(*text, {"static", "fixed"}) ? RoleHint{Role::Solid, "static"} : hintInName(*text);
    if (hint)
        hint->reason = reason;
    return hint;
}

} // namespace

bool hasWord(std::string_view name, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(wordsOfName(name), [&](const std::string& word) { return isOneOfWords(word, words); });
}

std::optional<RoleHint> hintInName(std::string_view name, std::string_view what)
{
    const std::vector<std::string> words = wordsOfName(name);
    std::optional<RoleHint> best;
    for (std::size_t index = 0; index < words.size(); ++index) {
        // "One way" is one word to some.
        for (const std::string& word : {words[index], index > 0 ? words[index - 1] + words[index] : ""}) {
            if (const auto role = roleOfWord(word); role && (saysMore(*role, best) || *role == Role::None))
                best = RoleHint{*role, word, concat(what, " says ", inQuotes(word), ".")};
        }
    }
    return best;
}

std::optional<RoleHint> hintInProperties(const Object& properties)
{
    std::optional<RoleHint> best;
    const auto consider = [&](const std::string& name, const Value& value) {
        const auto hint = hintInProperty(name, value);
        // Spikes that are marked as not solid are still spikes.
        if (hint && (!best || best->role == Role::None || (saysMore(hint->role, best) && hint->role != Role::None)))
            best = hint;
    };
    for (const auto& [name, value] : properties) {
        if (const auto* list = value.as<Array>()) {
            for (const Value& element : name == "tags" ? *list : Array())
                consider(name, element);
        } else if (!value.as<Object>()) {
            consider(name, value);
        }
    }
    return best;
}

} // namespace tilestep
