#include "contender.h"

#include "hints.h"

#include <tilestep/geometry/text.h>

#include <set>

namespace tilestep {
namespace {

/// What a tile says of itself, weakest first.
enum class TileVoice : std::uint8_t { Silent, Effect, Shaped, MarkedSolid };

TileVoice voiceOfTile(const ImportedMap& imported, std::int32_t packed)
{
    const ImportedTile* tile = imported.tile(ArtCell::unpack(packed).number);
    if (!tile)
        return TileVoice::Silent;
    const auto hint = hintInTile(*tile);
    const auto collides = [](const ImportedMark& mark) { return mark.guess != Role::None; };
    if ((hint && hint->role == Role::Solid) || std::ranges::any_of(tile->marks, collides))
        return TileVoice::MarkedSolid;
    if (hint)
        return hint->role == Role::OneWay ? TileVoice::Shaped
               : hint->role == Role::None ? TileVoice::Silent
                                          : TileVoice::Effect;
    return !tile->shapes.empty() ? TileVoice::Shaped : tile->marks.empty() ? TileVoice::Silent : TileVoice::Effect;
}

Contender::Claim claimOfName(std::string_view name)
{
    if (namesPlatform(name))
        return Contender::Claim::Platforms;
    return namesGround(name) ? Contender::Claim::Ground : Contender::Claim::Unknown;
}

class ContenderList {
public:
    using Claim = Contender::Claim;

    ContenderList(const ImportedMap& imported, Guess& guess, Sketch& sketch)
        : m_imported(imported), m_guess(guess), m_sketch(sketch),
          m_valueLayers(std::ranges::count(imported.layers, ImportedLayer::Kind::Values, &ImportedLayer::kind))
    {
    }

    std::vector<Contender> list() &&
    {
        for (std::size_t index = 0; index < m_guess.layers.size(); ++index) {
            const ImportedLayer& layer = m_imported.layers[index];
            LayerGuess& guess = m_guess.layers[index];
            guess.isStated = layer.stated.has_value();
            guess.holdsStart = &layer == m_guess.start.layer;
            if (layer.kind == ImportedLayer::Kind::Tiles)
                addTiles(layer, guess);
            else if (layer.kind == ImportedLayer::Kind::Values)
                addValues(layer, guess);
            else if (layer.kind == ImportedLayer::Kind::Objects)
                addObjects(layer, guess);
        }
        return std::move(m_all);
    }

private:
    /// Layers may share a name.
    std::string unusedKey(const std::string& key)
    {
        std::string unused = key;
        for (int number = 2; !m_keys.insert(unused).second; ++number)
            unused = concat(key, " #", number);
        return unused;
    }

    Contender& add(const ImportedLayer& layer, LayerGuess& guess, const std::string& key, RoleHint& hint)
    {
        return m_all.emplace_back(
            Contender{&layer, &guess, key, &hint, Claim::Settled, m_sketch.blank(), m_sketch.blank()});
    }

    void addTiles(const ImportedLayer& layer, LayerGuess& guess)
    {
        if (!layer.stacksOn.empty()) {
            guess.key = "layer:" + layer.stacksOn;
            return;
        }
        guess.key = unusedKey("layer:" + layer.art.name);
        Contender& tiles = add(layer, guess, guess.key, guess.hint);
        if (m_valueLayers > 0 && layer.type == kAutoLayerType && !layer.stated) {
            guess.hint = {.reason = "Its tiles only dress an IntGrid layer."};
            return;
        }
        const TileVoice voice = loudestVoiceOf(layer);
        tiles.cells = m_sketch.ofCells(layer, [](std::int32_t) { return true; });
        if (voice >= TileVoice::Shaped)
            tiles.marked = m_sketch.ofCells(
                layer, [&](std::int32_t packed) { return voiceOfTile(m_imported, packed) >= TileVoice::Shaped; });
        tiles.isMostlyShaped = 2 * tiles.marked.count() >= std::max(tiles.cells.count(), 1);

        if (const auto hint = hintInLayer(layer)) {
            guess.hint = *hint;
            const bool isNamed = !hintInLayerSettings(layer);
            tiles.isCollision = hint->role == Role::Solid && !layer.stated && namesCollision(layer.art.name);
            if (isNamed && hint->role == Role::Solid && !tiles.isCollision)
                tiles.claim = Claim::Walls;
            else if (isNamed && isOneOfWords(hint->mark, {"foreground", "fg", "background", "bg", "walkable"}))
                tiles.claim = Claim::Scenery;
            return;
        }
        guess.hint = voice == TileVoice::Silent
                         ? RoleHint{.reason = "Nothing says that it collides."}
                         : RoleHint{Role::ByTile, "", "Some of its tiles have collision shapes or properties."};
        tiles.claim = voice == TileVoice::MarkedSolid ? Claim::Marked : claimOfName(layer.art.name);
        if (tiles.claim == Claim::Unknown && namesOpenSpace(layer.art.name))
            tiles.claim = Claim::Settled;
    }

    /// Of the layer and of those that are stacked on it.
    [[nodiscard]] TileVoice loudestVoiceOf(const ImportedLayer& base) const
    {
        TileVoice loudest = TileVoice::Silent;
        for (std::size_t index = 0; index < m_guess.layers.size() && !m_imported.tiles.empty(); ++index) {
            const ImportedLayer& layer = m_imported.layers[index];
            if (&layer != &base && (layer.stacksOn.empty() || layer.stacksOn != base.art.name))
                continue;
            std::set<std::int32_t> used(m_guess.layers[index].used.begin(), m_guess.layers[index].used.end());
            for (const Decal& decal : *layer.art.decals)
                used.insert(decal.tile);
            for (const std::int32_t packed : used)
                loudest = std::max(loudest, voiceOfTile(m_imported, packed));
        }
        return loudest;
    }

    [[nodiscard]] std::pair<Claim, RoleHint> claimOfValue(const ImportedLayer& layer, int number,
                                                          const ImportedValue& value) const
    {
        const auto ofLayer = hintInLayer(layer);
        if (layer.stated)
            return {Claim::Settled, statedHint(*layer.stated)};
        if (ofLayer && ofLayer->isScenery)
            return {Claim::Settled, {.reason = "Its layer is scenery. " + ofLayer->reason}};
        auto hint = hintInName(value.name);
        hint = hint ? hint : hintInName(value.group, "Its group");
        if (hint)
            return {Claim::Settled, *hint};
        if (namesOpenSpace(value.name))
            return {Claim::Settled, {.reason = "Its name is that of something to pass through."}};

        const Claim own = claimOfName(value.name);
        const Claim claim = own == Claim::Platforms || namesPlatform(layer.art.name) ? Claim::Platforms : Claim::Ground;
        if (ofLayer)
            return {ofLayer->role == Role::Solid ? claim : Claim::Settled,
                    {ofLayer->role, "", concat("Its layer's name says ", inQuotes(ofLayer->mark), ".")}};
        if (own != Claim::Unknown)
            return {claim, {Role::Solid, "", "Its name is that of something to stand on."}};
        if (claimOfName(layer.art.name) != Claim::Unknown)
            return {claim, {Role::Solid, "", "Its layer's name is that of something to stand on."}};
        if (number == 1 && value.name.empty() && m_valueLayers == 1)
            return {claim, {Role::Solid, "", "It is the first value of the only IntGrid layer."}};
        return {Claim::Unknown, {.reason = "Nothing says that it collides."}};
    }

    void addValues(const ImportedLayer& layer, LayerGuess& guess)
    {
        std::map<int, ImportedValue> values = layer.values;
        for (const std::int32_t number : guess.used)
            values.try_emplace(number);
        values.erase(0);
        for (const auto& entry : values) {
            const auto& [number, value] = entry;
            const auto [claim, hint] = claimOfValue(layer, number, value);
            ValueGuess& guessed = guess.values[number] = {
                unusedKey(concat("value:", layer.art.name, "/", value.name.empty() ? concat(number) : value.name)),
                hint};
            Contender& cells = add(layer, guess, guessed.key, guessed.hint);
            cells.claim = claim;
            cells.isCollision = true;
            if (std::ranges::binary_search(guess.used, number))
                cells.cells = m_sketch.ofCells(layer, [&](std::int32_t held) { return held == entry.first; });
        }
    }

    void addObjects(const ImportedLayer& layer, LayerGuess& guess)
    {
        guess.key = "objects:" + layer.art.name;
        Contender& objects = add(layer, guess, guess.key, guess.hint);
        const auto hint = hintInLayer(layer);
        guess.hint = hint.value_or(RoleHint{.reason = "Nothing says that they collide."});
        // Where some objects are marked as solid, the others are not.
        const bool hasMarks = std::ranges::any_of(layer.objects, [](const ImportedObject& object) {
            const auto own = hintInProperties(object.properties);
            return object.stated || (own && own->role == Role::Solid);
        });
        const auto isPlain = [](const ImportedObject& object) {
            return !object.picture && object.name.empty() && object.type.empty() && object.properties.empty();
        };
        const bool isPlatforms = namesPlatform(headWordOf(layer.art.name));
        if (!hint && !hasMarks && (isPlatforms || namesSolidObject(layer.art.name))) {
            objects.claim = isPlatforms ? Claim::Platforms : Claim::Ground;
            guess.hint = {Role::Solid, "", concat("Its name says ", inQuotes(headWordOf(layer.art.name)), ".")};
        } else if (!hint && !namesOpenSpace(layer.art.name) && std::ranges::any_of(layer.objects, isPlain)) {
            objects.claim = Claim::Unknown;
        }
        objects.isCollision = std::ranges::none_of(layer.objects, [&](const ImportedObject& object) {
            return object.picture && &object != m_guess.start.object;
        });
        for (const ImportedObject& object : layer.objects) {
            if (&object == m_guess.start.object || object.outlines.empty())
                continue;
            const auto own = hintInObject(m_imported, object, guess);
            if (own && (own->role == Role::Solid || own->role == Role::OneWay))
                m_sketch.addObject(objects.marked, object);
            else if (!own && (objects.collidesWholly() || objects.claim == Claim::Unknown))
                m_sketch.addObject(objects.cells, object);
        }
    }

    const ImportedMap& m_imported;
    Guess& m_guess;
    Sketch& m_sketch;
    std::ptrdiff_t m_valueLayers = 0;
    std::set<std::string> m_keys;
    std::vector<Contender> m_all;
};

} // namespace

std::vector<Contender> listContenders(const ImportedMap& imported, Guess& guess, Sketch& sketch)
{
    return ContenderList(imported, guess, sketch).list();
}

} // namespace tilestep
