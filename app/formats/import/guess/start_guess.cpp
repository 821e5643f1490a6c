#include "start_guess.h"

#include <tilestep/geometry/text.h>

#include <algorithm>

namespace tilestep {
namespace {

/// How plainly a name is that of the player's start.
enum StartLikeness : std::int8_t {
    kIsSomethingElse = -1,
    kSaysNothing = 0,
    kIsEntrance = 2,
    kMentionsPlayer = 3,
    kIsSpawn = 4,
    kIsStart = 6,
    kIsPlayer = 8,
    kIsPlayerStart = 10,
    kIsStated = 100,
};

StartLikeness startLikenessOf(std::string_view name)
{
    bool isPlayer = false;
    bool isStart = false;
    bool isSpawn = false;
    bool isEntrance = false;
    bool hasOthers = false;
    for (const std::string& word : wordsOfName(name)) {
        if (isOneOfWords(word, {"player", "hero", "protagonist", "avatar", "jugador", "jogador", "joueur", "spieler"}))
            isPlayer = true;
        else if (isOneOfWords(word, {"playerstart", "playerspawn"}))
            isPlayer = isStart = true;
        else if (isOneOfWords(word, {"start", "starting", "startpoint", "startpos", "begin"}))
            isStart = true;
        else if (isOneOfWords(word, {"spawn", "spawning", "spawnpoint"}))
            isSpawn = true;
        else if (isOneOfWords(word, {"entrance", "entry"}))
            isEntrance = true;
        else if (word.size() > 1
                 && !isOneOfWords(word, {"point", "pos", "position", "location", "marker", "default", "main", "initial",
                                         "level", "game", "here", "one", "info", "obj", "object", "entity", "layer"}))
            hasOthers = true;
    }
    if (isPlayer && hasWord(name, {"spawner"}))
        return kIsPlayerStart;
    const auto hint = hintInName(name);
    if (namesEnemy(name) || (hint && !isOneOfWords(hint->mark, {"player", "hero", "spawn"}))
        || hasWord(name, {"end", "exit", "goal", "finish", "die", "dead", "checkpoint", "bullet", "path", "limit"}))
        return kIsSomethingElse;
    if (isPlayer)
        return isStart || isSpawn ? kIsPlayerStart : hasOthers ? kMentionsPlayer : kIsPlayer;
    // A "slime spawn" is a slime's.
    if (hasOthers)
        return isStart || isSpawn ? kIsSomethingElse : kSaysNothing;
    return isStart ? kIsStart : isSpawn ? kIsSpawn : isEntrance ? kIsEntrance : kSaysNothing;
}

bool describesEnemies(const Object& properties)
{
    return std::ranges::any_of(properties, [](const Object::Member& property) {
        const auto* text = property.second.as<std::string>();
        return namesEnemy(property.first) || (text && namesEnemy(*text))
               || hasWord(property.first, {"spawncount", "count", "interval", "rate", "wave"});
    });
}

StartLikeness startLikenessInProperties(const Object& properties)
{
    for (const auto& [key, value] : properties) {
        const auto* text = value.as<std::string>();
        if (text && isOneOfWords(headWordOf(key), {"type", "kind", "class"}))
            return startLikenessOf(*text);
        if (value == Value(true) && startLikenessOf(key) >= kIsStart)
            return kIsStart;
    }
    return kSaysNothing;
}

int startLikenessOf(const ImportedMap& imported, const ImportedObject& object, StartLikeness ofLayer, bool isAlone)
{
    if (object.isPlayer)
        return kIsStated;
    const StartLikeness ofName = startLikenessOf(object.name);
    const StartLikeness ofType = startLikenessOf(object.type);
    if (ofName == kIsSomethingElse || ofType == kIsSomethingElse || object.stated.value_or(Role::None) != Role::None)
        return kSaysNothing;
    const bool isNameless = wordsOfName(object.name).empty();
    // The spawn "Maggots" is where maggots appear.
    int likeness = std::max({ofName, ofType == kIsSpawn && !isNameless ? kSaysNothing : ofType,
                             startLikenessInProperties(object.properties)});
    if (isOneOfWords(object.name, {"main", "default"}) && hasWord(object.type, {"door", "warp", "portal", "spawn"}))
        likeness = std::max<int>(likeness, kIsEntrance);
    if (likeness == kSaysNothing && (ofLayer >= kIsPlayer ? isAlone || isNameless : isAlone && isNameless))
        likeness = ofLayer == kMentionsPlayer ? kSaysNothing : ofLayer - 1;
    if (likeness <= 0 || (likeness < kIsPlayer && (ofLayer == kIsSomethingElse || describesEnemies(object.properties))))
        return kSaysNothing;
    constexpr double kMostCells = 4;
    const bool isZone =
        object.box.w > kMostCells * imported.tileSize.col && object.box.w > 2 * object.box.h && !object.picture;
    return isZone ? likeness - kMentionsPlayer : likeness;
}

/// The first cell that holds a value or a tile which is named as the player's start.
std::optional<Box> startInCells(const ImportedMap& imported, const ImportedLayer& layer, const LayerGuess& guess)
{
    const auto isStart = [&](std::int32_t value) {
        if (layer.kind == ImportedLayer::Kind::Values)
            return layer.values.contains(value) && startLikenessOf(layer.values.at(value).name) >= kIsSpawn;
        const ImportedTile* tile = imported.tile(ArtCell::unpack(value).number);
        return tile && std::max(startLikenessOf(tile->type), startLikenessInProperties(tile->properties)) >= kIsStart;
    };
    const auto marker = std::ranges::find_if(guess.used, isStart);
    const Vec2 size = Pixel{imported.tileSize.col, imported.tileSize.row}.corner();
    for (const Cell cell : marker == guess.used.end() ? CellRange{} : layer.art.cells.range()) {
        if (layer.art.cells.at(cell) == *marker)
            return Box{}.at(Vec2{(cell.col + 0.5) * size.x, (cell.row + 0.5) * size.y} + layer.art.offset);
    }
    return std::nullopt;
}

} // namespace

std::vector<HeroStart> guessStarts(const ImportedMap& imported, const std::vector<LayerGuess>& layers)
{
    std::vector<std::pair<int, HeroStart>> ranked;
    for (const ImportedLayer& layer : imported.layers) {
        const StartLikeness ofName = startLikenessOf(layer.art.name);
        const StartLikeness ofLayer = namesEnemy(layer.art.name) ? kIsSomethingElse : std::max(ofName, kSaysNothing);
        for (const ImportedObject& object : layer.objects) {
            if (const int likeness = startLikenessOf(imported, object, ofLayer, layer.objects.size() == 1);
                likeness > 0)
                ranked.push_back({likeness, {object.box, &object, &layer}});
        }
    }
    for (std::size_t index = 0; index < layers.size() && ranked.empty(); ++index) {
        if (const auto box = startInCells(imported, imported.layers[index], layers[index]))
            ranked.push_back({kIsSpawn, {box, nullptr, &imported.layers[index]}});
    }
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<int, HeroStart>::first);
    constexpr std::size_t kMostStarts = 3;
    std::vector<HeroStart> starts;
    for (const auto& [likeness, start] : ranked) {
        if (starts.size() < kMostStarts && likeness + 2 >= ranked.front().first
            && (starts.empty() || likeness < kIsStated))
            starts.push_back(start);
    }
    return starts;
}

} // namespace tilestep
