#include "role_words.h"

#include "formats/strings.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <algorithm>

namespace tilestep {
namespace {

/// Of two words in one name, the later kind counts: "wall shadows" are scenery, and "coin blocks" are solid.
enum class WordKind : std::uint8_t { Pickup, Solid, ForOthers, Special, Scenery, Denial };

struct WordMeaning {
    WordKind kind = WordKind::Pickup;
    Role role = Role::None;
};

bool isCollisionWord(std::string_view word)
{
    return std::ranges::any_of(Words{"collis", "collid", "colis", "kollis"},
                               [&](std::string_view start) { return word.starts_with(start); })
           || isOneOfWords(word, {"physics", "hitbox", "hitboxes"});
}

bool isEnemyWord(std::string_view word)
{
    return isOneOfWords(word, {"enemy", "enemies", "mob", "monster", "npc", "boss", "foe", "zombie", "spawner"});
}

std::optional<WordMeaning> meaningOfWord(std::string_view word)
{
    if (isOneOfWords(word, {"no", "non", "not", "nonsolid", "passable", "walkable", "sensor", "fake"}))
        return WordMeaning{WordKind::Denial};
    if (isOneOfWords(word,
                     {"background", "bg",     "backdrop", "foreground", "fg",     "deco",    "decor",      "decoration",
                      "decorative", "decal",  "detail",   "scenery",    "shadow", "shading", "overlay",    "above",
                      "below",      "fringe", "parallax", "sky",        "fondo",  "fundo",   "hintergrund"}))
        return WordMeaning{WordKind::Scenery};
    if (isOneOfWords(word, {"oneway", "jumpthrough", "jumpthru", "semisolid", "passthrough", "dropthrough"}))
        return WordMeaning{WordKind::Special, Role::OneWay};
    if (isOneOfWords(word, {"ladder", "climbable", "climb", "rope", "vine"}))
        return WordMeaning{WordKind::Special, Role::Ladder};
    if (isOneOfWords(word, {"deadly", "spike", "hazard", "lava", "kill", "killing", "killer", "killzone", "death",
                            "deathzone", "danger", "lethal", "acid", "saw", "sawblade", "thorn", "trap"}))
        return WordMeaning{WordKind::Special, Role::Deadly};
    if (isEnemyWord(word) || isOneOfWords(word, {"camera", "trigger"}))
        return WordMeaning{WordKind::ForOthers};
    if (isCollisionWord(word)
        || isOneOfWords(word, {"solid", "wall", "block", "blocked", "blocking", "blocker", "obstacle", "barrier",
                               "impassable", "unwalkable", "pared", "paredes", "parede", "muro", "mur"}))
        return WordMeaning{WordKind::Solid, Role::Solid};
    if (isOneOfWords(word, {"coin",        "gem",         "diamond",    "fruit",    "heart", "star",   "key",  "item",
                            "pickup",      "powerup",     "bonus",      "treasure", "loot",  "potion", "goal", "exit",
                            "collectible", "collectable", "checkpoint", "player",   "hero",  "spawn"}))
        return WordMeaning{WordKind::Pickup};
    return std::nullopt;
}

/// "One-way collision" is one-way, so Solid gives way to anything else.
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

std::optional<RoleHint> hintInFlag(const std::string& key, bool truth)
{
    if (isOneOfWords(key, {"passable", "walkable", "nocollide", "nocollision", "nonsolid", "noclip"}))
        return RoleHint{truth ? Role::None : Role::Solid, concat(truth ? "" : "not ", key)};
    auto meaning = meaningOfWord(key);
    if (key == "static" || key == "platform")
        meaning = {WordKind::Solid, key == "static" ? Role::Solid : Role::OneWay};
    if (!meaning)
        return std::nullopt;
    if (meaning->role == Role::Solid)
        return RoleHint{truth ? Role::Solid : Role::None, concat(truth ? "" : "not ", key)};
    const bool isMet = meaning->kind == WordKind::Pickup || isOneOfWords(key, {"sensor", "trigger"});
    return truth && (meaning->role != Role::None || isMet) ? std::optional(RoleHint{meaning->role, key}) : std::nullopt;
}

std::optional<RoleHint> hintInProperty(const std::string& name, const Value& value)
{
    std::string key;
    for (const std::string& word : wordsOfName(name))
        key += isOneOfWords(word, {"is", "has", "can", "tile", "ge"}) ? "" : word;
    const auto* text = value.as<std::string>();
    // Some engines only ask whether a property is there.
    const bool isBare = text && text->empty() && isOneOfWords(key, {"solid", "blocked", "collides", "collidable"});
    const auto truth = isBare ? std::optional(true) : truthOf(value);
    auto hint = truth ? hintInFlag(key, *truth) : std::nullopt;
    if (!hint && text
        && isOneOfWords(key, {"type", "kind", "class", "tag", "collision", "collisiontype", "body", "bodytype"})) {
        hint = hasWord(*text, {"static", "fixed"}) ? RoleHint{Role::Solid, "static"} : hintInName(*text);
        if (!hint && namesPlatform(*text))
            hint = RoleHint{Role::OneWay, "platform"};
    }
    if (hint)
        hint->reason = concat("The property ", inQuotes(name), " is ", isBare ? "there" : toJsonLine(value), ".");
    return hint;
}

} // namespace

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

bool isOneOfWords(std::string_view word, Words words)
{
    const std::string_view singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    return std::ranges::any_of(words, [&](std::string_view known) { return word == known || singular == known; });
}

bool hasWord(std::string_view name, Words words)
{
    return std::ranges::any_of(wordsOfName(name), [&](const std::string& word) { return isOneOfWords(word, words); });
}

std::string headWordOf(std::string_view name)
{
    std::vector<std::string> words = wordsOfName(name);
    while (words.size() > 1
           && (words.back().size() == 1
               || isOneOfWords(words.back(), {"left", "right", "top", "bottom", "up", "down", "mid", "middle", "big",
                                              "large", "small", "long", "short", "layer", "tile", "object", "shape"})))
        words.pop_back();
    return words.empty() ? "" : words.back();
}

bool namesCollision(std::string_view name)
{
    return std::ranges::any_of(wordsOfName(name), isCollisionWord);
}

bool namesGround(std::string_view name)
{
    return hasWord(name, {"ground", "terrain", "floor", "land", "static", "dirt", "stone", "rock", "brick", "earth",
                          "metal", "slope", "ramp", "suelo", "piso", "chao", "terreno", "sol", "boden"});
}

bool namesPlatform(std::string_view name)
{
    return hasWord(name, {"platform", "plank", "plataforma", "plateforme", "plattform"});
}

bool namesEnemy(std::string_view name)
{
    return std::ranges::any_of(wordsOfName(name), isEnemyWord);
}

bool namesOpenSpace(std::string_view name)
{
    return hasWord(name, {"water", "air", "empty", "void", "door", "path", "start", "light", "cloud", "room", "zone"});
}

std::optional<RoleHint> hintInName(std::string_view name, std::string_view what)
{
    const std::vector<std::string> words = wordsOfName(name);
    // "Foreground collision" is what collides in the foreground.
    const bool isCollision = namesCollision(name);
    std::optional<WordKind> strongest;
    std::optional<RoleHint> best;
    for (std::size_t index = 0; index < words.size(); ++index) {
        // "One way" is one word to some.
        for (const std::string& word : {words[index], index > 0 ? words[index - 1] + words[index] : ""}) {
            const auto meaning = meaningOfWord(word);
            if (!meaning || meaning->kind <= strongest || (isCollision && meaning->kind == WordKind::Scenery))
                continue;
            strongest = meaning->kind;
            best = {meaning->role, word, concat(what, " says ", inQuotes(word), "."), strongest >= WordKind::Scenery};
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

std::vector<std::string> unknownFlagsOf(const Object& properties)
{
    std::vector<std::string> names;
    for (const auto& [name, value] : properties) {
        if (!name.empty() && (value == Value("") || value == Value(true) || value == Value("true"))
            && !hintInProperty(name, value))
            names.push_back(name);
    }
    return names;
}

} // namespace tilestep
