#include "layer_tuning.h"

#include "document/edits/art_collision.h"
#include "formats/strings.h"
#include "formats/tiling/rule_painting.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/tile_rule_json.h>

namespace tilestep {
namespace {

constexpr std::array<std::pair<std::string_view, bool ArtLayer::*>, 4> kLayerFlags{
    {{"collides", &ArtLayer::collides},
     {"visible", &ArtLayer::visible},
     {"locked", &ArtLayer::locked},
     {kRuleOverflowKey, &ArtLayer::isOverflow}}};

const ArtLayer* tunedLayerNamed(const Level& level, const std::string& name)
{
    const auto found = std::ranges::find(*level.layers, name, &ArtLayer::name);
    return found == level.layers->end() ? nullptr : &*found;
}

/// What each id that the rules name is, since ids change when the map does.
Object meaningsOfRuleIds(const TileRules& rules, const TileMap& map, const LevelKeys& keys)
{
    Object meanings;
    std::ignore = withRenumberedIds(rules, [&](TileId id) {
        if (id != 0 && map.tile(id) && !meanings.find(std::to_string(id)))
            meanings.append(std::to_string(id), keys.of(meaningOf(map, id)));
        return id;
    });
    return meanings;
}

TileRules readTunedRules(const Field& rules, const std::optional<Field>& meanings, TileMap& map, const LevelKeys& keys)
{
    std::map<TileId, TileId> ids;
    if (meanings) {
        for (const auto& [id, meaning] : meanings->numberedMembers(INT32_MIN, INT32_MAX))
            ids[id] = adoptId(map, keys.meaning(meaning), id);
    }
    return withRenumberedIds(readTileRules(rules), [&](TileId id) { return ids.contains(id) ? ids.at(id) : id; });
}

} // namespace

Array layerTuningOf(const LevelVersions& versions, const LevelKeys& keys)
{
    Array changes;
    std::set<std::string> seen;
    for (const ArtLayer& layer : *versions.edited.layers) {
        const ArtLayer* was = tunedLayerNamed(versions.original, layer.name);
        const ArtLayer* written = tunedLayerNamed(versions.written, layer.name);
        if (!seen.insert(layer.name).second || !written)
            continue;
        Object entry;
        for (const auto& [key, flag] : kLayerFlags) {
            if (layer.*flag != written->*flag && layer.*flag != (was ? was->*flag : ArtLayer{}.*flag))
                entry.set(key, layer.*flag);
        }
        if (layer.rules && !written->rules) {
            entry.set(kTileRulesKey, writeTileRules(**layer.rules));
            addUnless(entry, "ids", meaningsOfRuleIds(**layer.rules, versions.edited.map, keys));
        }
        if (!entry.empty())
            changes.emplace_back(merged({{"name", layer.name}}, entry));
    }
    return changes;
}

void applyLayerTuning(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings)
{
    for (const Field& field : tuning.elements("layers")) {
        Members entry(field);
        const std::string& name = entry.require("name").text();
        const ArtLayer* found = tunedLayerNamed(level, name);
        ArtLayer layer = found ? *found : ArtLayer();
        for (const auto& [key, flag] : kLayerFlags)
            entry.read(key, layer.*flag);
        const auto meanings = entry.find("ids");
        if (const auto rules = entry.find(kTileRulesKey))
            layer.rules = readTunedRules(*rules, meanings, level.map, keys);
        layer.collides = layer.collides && !layer.rules;
        layer.isOverflow = layer.isOverflow && !layer.rules;
        entry.refuseRest();
        if (found)
            changeArt(level, [&, place = found - level.layers->data()](Level& changed) {
                changed.layers.edit()[place] = layer;
            });
        else
            warnings.push_back(concat("No layer is named ", inQuotes(name), " now, so its tuning is not used."));
    }
}

} // namespace tilestep
