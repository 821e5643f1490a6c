// The part of LdtkNewArt that makes auto-layers.

#include "formats/tiling/rule_matcher.h"
#include "ldtk_draft.h"
#include "ldtk_rule_records.h"

#include <tilestep/io/json.h>
#include <tilestep/io/tile_rule_json.h>

namespace tilestep {
namespace {

/// A value can be in only one group, so a set that overlaps another has no number.
std::optional<int> ldtkGroupFor(const std::set<TileId>& ids, std::vector<std::set<TileId>>& groups)
{
    if (ids.empty() || *ids.begin() <= 0)
        return std::nullopt;
    if (ids.size() == 1 && *ids.begin() < kLdtkGroupFactor)
        return *ids.begin();
    auto group = std::ranges::find_if(
        groups, [&](const std::set<TileId>& other) { return std::ranges::find_first_of(other, ids) != other.end(); });
    if (group == groups.end() && std::ssize(groups) < kLdtkGroupFactor - 2)
        group = groups.insert(group, ids);
    if (group == groups.end() || *group != ids)
        return std::nullopt;
    return static_cast<int>(group - groups.begin() + 2) * kLdtkGroupFactor;
}

const Tileset* firstSheetOfRules(const Level& level, const TileRules& rules)
{
    for (const TileRuleGroup& group : rules.groups) {
        for (const TileRule& rule : group.rules) {
            if (const Tileset* sheet = sheetNamed(level, rule.sheet))
                return sheet;
        }
    }
    return nullptr;
}

} // namespace

Result<LdtkNewArt::AutoLayer> LdtkNewArt::autoLayerFor(const Level& level, const ArtLayer& art, const Tileset& tileset,
                                                       const Object& sheet)
{
    AutoLayer layer{.rules = **art.rules};
    const Value tilesetValue = sheet;
    const Value cells = Object{{"gridSize", m_draft.gridSize}};
    const LdtkRuleSheet cut(tileset, Members(Field(tilesetValue)), Members(Field(cells)));
    std::vector<std::set<TileId>> valueGroups = m_draft.valueGroups;
    const LdtkRuleValues values{[](TileId id) { return id > 0 ? std::optional(id) : std::nullopt; },
                                [&](const std::set<TileId>& ids) { return ldtkGroupFor(ids, valueGroups); }};
    Array groups;
    for (TileRuleGroup& group : layer.rules.groups) {
        Array records;
        for (TileRule& rule : group.rules) {
            // A rule that keeps its seed as its uid makes the same choices in LDtk.
            if (m_draft.freeRuleSeeds.erase(rule.seed) == 0)
                rule.seed = m_draft.nextUid++;
            auto record = ldtkRuleRecord(rule, layer.rules, level.map, cut, values);
            if (!record)
                return record.error();
            records.emplace_back(*std::move(record));
        }
        Object record = ldtkRuleGroupRecord(group, m_draft.nextUid++);
        record.set("rules", std::move(records));
        groups.emplace_back(std::move(record));
    }
    m_draft.valueGroups = std::move(valueGroups);

    Object definition = ldtkLayerDefinition(takeLdtkName(art.name, m_draft.layerNames), "AutoLayer", m_draft.nextUid++,
                                            m_draft.gridSize);
    for (const auto& [key, value] : looksOf(art, art.offset + tileset.offset, sheet))
        definition.set(key, value);
    definition.set("autoSourceLayerDefUid", m_draft.collisionUid);
    definition.set("autoRuleGroups", std::move(groups));
    layer.index = m_draft.addLayer(definition);
    for (LdtkLevelDraft& draft : m_draft.levels)
        draft.layers[layer.index]->set("__tilesetRelPath", *sheet.find("relPath"));
    return layer;
}

std::optional<std::size_t> LdtkNewArt::addAutoLayer(LdtkLevelDraft& draft, const ArtLayer& art, std::size_t first)
{
    const Level& level = draft.given.level;
    TileRules rules = **art.rules;
    const Tileset* tileset = firstSheetOfRules(level, rules);
    const Object* sheet = tileset ? tilesetDefinition(tileset, draft.step) : nullptr;
    const auto lose = [&](const std::string& what) {
        m_draft.lost.insert(what + " (such a layer has its tiles, and no rules)");
        return std::nullopt;
    };
    if (!sheet)
        return lose("rules that have no sheet of LDtk's kind");
    if (rules.step != 1 || !rules.ignored.empty() || !rules.yieldsTo.empty())
        return lose("rules that read larger cells, ignore ids or yield to a layer");

    // Levels whose rules are the same share a layer.
    const int seed = std::exchange(rules.seed, 0);
    const std::string key = toJsonLine(
        Array{art.name, looksOf(art, art.offset, *sheet), writeTileRules(rules), Value::arrayOf(groundIds(level.map))});
    auto known = m_autoLayers.find(key);
    if (known == m_autoLayers.end() || known->second.index < first) {
        const auto added = autoLayerFor(level, art, *tileset, *sheet);
        if (!added)
            return lose(added.error().cause);
        known = m_autoLayers.insert_or_assign(key, *added).first;
    }
    rules = known->second.rules;
    rules.seed = seed;
    JsonNode& layer = *draft.layers[known->second.index];
    layer.set("visible", art.visible);
    layer.set("seed", seed);
    layer.set("autoLayerTiles", ldtkAutoTiles(level, rules, *sheet, level.map.range())).spreadOver("\n      ");
    if (!art.tint.empty())
        m_draft.lost.insert("tints, and pictures that keep to no cell");
    return known->second.index + 1;
}

} // namespace tilestep
