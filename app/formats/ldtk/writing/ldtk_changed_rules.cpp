#include "formats/import/imported_rules.h"
#include "formats/ldtk/ldtk_reader.h"
#include "formats/tiling/rule_matcher.h"
#include "ldtk_edit.h"
#include "ldtk_rule_records.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// Writes the rules of one layer over those of its definition. A rule that did not change keeps its text.
class LdtkRuleWriter {
public:
    LdtkRuleWriter(LdtkEdit& edit, JsonNode& layer, const LdtkAutoLayerParts& parts, const Tileset& sheet)
        : m_edit(edit), m_layer(layer), m_definition(*parts.definition),
          m_sheet(sheet, Members(Field(parts.tileset->value())), Members(Field(parts.definition->value()))),
          m_groups(ldtkValueGroups(Members(Field(parts.sourceDefinition->value())))),
          m_ids(ldtkIdsOfValues(edit).at(parts.source)), m_firstFree(floorToInt(edit.project.numberOf("nextUid", 1))),
          m_nextUid(m_firstFree)
    {
        for (JsonNode* group : m_definition.partsOf("autoRuleGroups")) {
            m_oldGroups.push_back(group);
            for (JsonNode* rule : group->partsOf("rules"))
                m_oldRules[floorToInt(rule->numberOf("uid"))] = Field(rule->value()).object();
        }
    }

    void write(const TileRules& before, const TileRules& after)
    {
        for (const TileRuleGroup& group : after.groups) {
            for (const TileRule& rule : group.rules)
                m_nextUid = rule.seed < kLargestUid ? std::max(m_nextUid, rule.seed + 1) : m_nextUid;
        }
        Array groups;
        for (const TileRuleGroup& group : after.groups) {
            Object record = groupRecord(group, before);
            Array rules;
            for (const TileRule& rule : group.rules) {
                if (const auto written = ruleRecord(rule, before, after))
                    rules.emplace_back(*written);
            }
            record.set("rules", std::move(rules));
            groups.emplace_back(std::move(record));
        }
        m_definition.set("autoRuleGroups", groups);
        m_edit.project.update("nextUid", m_nextUid);
    }

private:
    static constexpr int kLargestUid = 1'000'000'000;

    [[nodiscard]] std::optional<int> valueOf(TileId id) const
    {
        for (const auto& [value, known] : m_ids) {
            if (known == id)
                return value;
        }
        return id > kIdOfLostValues ? std::optional(id - kIdOfLostValues) : std::nullopt;
    }

    /// Ids that are not of the layer never show in it, so they make no difference.
    [[nodiscard]] std::optional<int> patternValueOf(const std::set<TileId>& ids) const
    {
        std::set<TileId> values;
        for (const auto& [value, id] : m_ids) {
            if (ids.contains(id))
                values.insert(value);
        }
        const auto group = std::ranges::find(m_groups, values, &LdtkValueGroup::values);
        if (ids.contains(0))
            return std::nullopt;
        if (group != m_groups.end() && group->uid != 0)
            return (group->uid + 1) * kLdtkGroupFactor;
        if (values.size() == 1 && *values.begin() < kLdtkGroupFactor)
            return *values.begin();
        if (values.size() == m_ids.size())
            return kLdtkAnything;
        return group != m_groups.end() ? std::optional(kLdtkGroupFactor) : std::nullopt;
    }

    /// A group is known by its name, or else by its first rule.
    Object groupRecord(const TileRuleGroup& group, const TileRules& before)
    {
        auto old = std::ranges::find(m_oldGroups, group.name, [](JsonNode* node) { return node->textOf("name"); });
        if (old == m_oldGroups.end() && !group.rules.empty())
            old = std::ranges::find_if(m_oldGroups, [&](JsonNode* node) {
                const std::vector<JsonNode*> rules = node->partsOf("rules");
                return !rules.empty() && rules.front()->valueOf("uid") == group.rules.front().seed;
            });
        if (old == m_oldGroups.end())
            return ldtkRuleGroupRecord(group, m_nextUid++);
        JsonNode& node = **old;
        m_oldGroups.erase(old);
        Object record = Field(node.value()).object();
        record.set("name", group.name);
        const auto was = std::ranges::find(before.groups, node.textOf("name"), &TileRuleGroup::name);
        if (was != before.groups.end() && was->enabled == group.enabled)
            return record;
        if (!node.partsOf("requiredBiomeValues").empty())
            m_edit.lost.insert("the switch of a group of rules that the level's biome decides");
        else if (node.valueOf("isOptional") == Value(true))
            switchOptionalGroup(node.valueOf("uid"), group.enabled);
        else
            record.set("active", group.enabled);
        return record;
    }

    void switchOptionalGroup(const Value& uid, bool isOn)
    {
        const Value listed = m_layer.valueOf("optionalRules");
        Array uids = listed.as<Array>() ? *listed.as<Array>() : Array();
        std::erase(uids, uid);
        if (isOn)
            uids.push_back(uid);
        m_layer.set("optionalRules", uids);
    }

    std::optional<Object> ruleRecord(const TileRule& rule, const TileRules& before, const TileRules& after)
    {
        const bool isFirstWithSeed = m_taken.insert(rule.seed).second;
        std::optional<Object> old;
        if (isFirstWithSeed && m_oldRules.contains(rule.seed))
            old = m_oldRules.at(rule.seed);
        const auto hasIt = [&](const TileRuleGroup& group) { return std::ranges::count(group.rules, rule) > 0; };
        if (old && before.sets == after.sets && std::ranges::any_of(before.groups, hasIt))
            return old;
        auto record = ldtkRuleRecord(rule, after, m_edit.changes.after.map, m_sheet,
                                     {[this](TileId id) { return valueOf(id); },
                                      [this](const std::set<TileId>& ids) { return patternValueOf(ids); }});
        if (!record) {
            m_edit.lost.insert(record.error().cause);
            return old;
        }
        if (!old && (!isFirstWithSeed || rule.seed < m_firstFree || rule.seed >= kLargestUid))
            record->set("uid", m_nextUid++);
        Object written = old.value_or(Object());
        // Where an older LDtk kept the tiles. A newer one would prefer it.
        written.erase("tileIds");
        for (const auto& [key, value] : *record) {
            if (rule.noise || !old || key == "perlinActive" || !key.starts_with("perlin"))
                written.set(key, value);
        }
        // So that LDtk paints the levels that are saved apart.
        written.set("invalidated", m_edit.project.valueOf("externalLevels") == Value(true));
        return written;
    }

    LdtkEdit& m_edit;
    JsonNode& m_layer;
    JsonNode& m_definition;
    LdtkRuleSheet m_sheet;
    std::vector<LdtkValueGroup> m_groups;
    std::map<int, TileId> m_ids;
    int m_firstFree;
    int m_nextUid;
    std::vector<JsonNode*> m_oldGroups;
    std::map<int, Object> m_oldRules;
    std::set<int> m_taken;
};

const Tileset* sheetOfLdtkRules(const LdtkEdit& edit, const LdtkAutoLayerParts& parts)
{
    return sheetNamed(edit.changes.before, parts.tileset->textOf("identifier"));
}

void changeRulesOfLdtkLayer(LdtkEdit& edit, JsonNode& layer, const TileRules& before, const TileRules& after)
{
    const auto parts = ldtkAutoLayerParts(edit.project, edit.level, layer);
    const Tileset* sheet = parts ? sheetOfLdtkRules(edit, *parts) : nullptr;
    const bool changesShared = before.groups != after.groups || before.sets != after.sets;
    if (!sheet || (changesShared && !edit.writesProject)) {
        edit.lost.insert("changes to rules (they are in the project's file)");
        return;
    }
    if (std::tie(before.step, before.ignored, before.yieldsTo) != std::tie(after.step, after.ignored, after.yieldsTo))
        edit.lost.insert("changes to what a layer's rules read");
    if (before.seed != after.seed)
        layer.set("seed", after.seed);
    const std::string text = parts->definition->text();
    if (changesShared)
        LdtkRuleWriter(edit, layer, *parts, *sheet).write(before, after);
    const double uid = layer.numberOf("layerDefUid");
    retileLdtkLevel(edit.project, edit.level, uid);
    if (parts->definition->text() == text)
        return;
    for (const LdtkListedLevel& other : ldtkLevelsOf(edit.project)) {
        if (other.level->find("layerInstances"))
            retileLdtkLevel(edit.project, *other.level, uid);
        else if (other.level->valueOf("iid") != edit.level.valueOf("iid"))
            edit.warnings.insert("Other levels that are saved apart keep their tiles until LDtk next saves them, or "
                                 "`convert --retile` paints them.");
    }
}

} // namespace

void changeLdtkRules(LdtkEdit& edit)
{
    for (const SourceChange<ArtLayer>& change : edit.changes.layers) {
        if (change.isNew() || !change.after || change.sourceId.empty() || change.before->rules == change.after->rules)
            continue;
        if (change.before->rules && change.after->rules)
            changeRulesOfLdtkLayer(edit, *edit.layers().at(toQt(change.sourceId).section('/', 0, 0).toUInt()),
                                   **change.before->rules, **change.after->rules);
        else if (change.before->rules)
            edit.lost.insert("the removal of an auto-layer's rules");
    }
}

} // namespace tilestep
