#include "ldtk_rules.h"

#include "ldtk_reader.h"
#include "writing/ldtk_records.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/tile_rule_json.h>

namespace tilestep {
namespace {

class LdtkRuleReader {
public:
    LdtkRuleReader(const LdtkRuleSheet& sheet, std::vector<LdtkValueGroup> groups, TileRules& rules)
        : m_sheet(sheet), m_groups(std::move(groups)), m_rules(rules)
    {
        for (const LdtkValueGroup& group : m_groups) {
            if (group.uid != 0)
                m_rules.sets[group.name] = group.values;
        }
    }

    TileRule read(const Field& field)
    {
        Members members(field);
        TileRule rule{.pattern = {}, .seed = members.require("uid").integer(), .sheet = m_sheet.sheet.name};
        const int size = members.require("size").integer(1, TileRule::kLargestSide);
        for (const Field& value : members.elements("pattern"))
            rule.pattern.push_back(testOf(value.integer(-kLdtkAnything, kLdtkAnything)));
        if (size % 2 == 0 || std::cmp_not_equal(rule.pattern.size(), size * size))
            field.refuse(
                concat("a pattern of ", rule.pattern.size(), " values is not a square of the odd size ", size));
        members.read("outOfBoundsValue", rule.outside);
        members.read("flipX", rule.flipsX);
        members.read("flipY", rule.flipsY);
        members.read("active", rule.enabled);
        members.read("alpha", rule.opacity, 0, 1);
        rule.stops = false;
        members.read("breakOnMatch", rule.stops);
        readChance(members, rule);
        readTiles(members, rule);
        return rule;
    }

private:
    CellTest testOf(int value)
    {
        const int size = std::abs(value);
        if (value == 0)
            return {};
        if (size == kLdtkAnything)
            return {CellTest::Kind::Id, value > 0, 0};
        if (size < kLdtkGroupFactor)
            return {CellTest::Kind::Id, value < 0, size};
        const int uid = size / kLdtkGroupFactor - 1;
        const auto group = std::ranges::find(m_groups, uid, &LdtkValueGroup::uid);
        const std::string name = group == m_groups.end() ? concat("lost_group_", uid) : group->name;
        m_rules.sets[name] = group == m_groups.end() ? std::set<TileId>() : group->values;
        return {.kind = CellTest::Kind::Set, .negated = value < 0, .set = name};
    }

    static void readChance(Members& members, TileRule& rule)
    {
        constexpr int kMost = limits::kCellsPerSide;
        members.read("chance", rule.chance, 0, 1);
        members.read("xModulo", rule.modulo.col, 1, kMost);
        members.read("yModulo", rule.modulo.row, 1, kMost);
        members.read("xOffset", rule.phase.col, -kMost, kMost);
        members.read("yOffset", rule.phase.row, -kMost, kMost);
        if (const auto checker = members.find("checker"))
            rule.checker = static_cast<TileRule::Checker>(
                checker->choice(std::array<std::string_view, 3>{"None", "Horizontal", "Vertical"}));
        if (const auto active = members.find("perlinActive"); active && active->flag()) {
            RuleNoise& noise = rule.noise.emplace();
            members.read("perlinSeed", noise.seed);
            members.read("perlinScale", noise.scale, 0, 1);
            members.read("perlinOctaves", noise.octaves, 1, TileRule::kMostOctaves);
        }
    }

    /// The tiles lie as they do on the sheet.
    [[nodiscard]] TileBlock blockOf(const std::vector<Field>& ids) const
    {
        std::map<Cell, int> tiles;
        Cell first{INT32_MAX, INT32_MAX};
        for (const Field& id : ids) {
            const int number = id.integer(0, ArtCell::kNumberBits);
            const Cell place{number % m_sheet.across, number / m_sheet.across};
            tiles[place] = m_sheet.indexOf(number);
            first = {std::min(first.col, place.col), std::min(first.row, place.row)};
        }
        TileBlock block;
        for (const auto& [place, index] : tiles) {
            const Cell within = place - first;
            if (std::max(within.col, within.row) >= TileRule::kLargestBlock)
                ids.front().refuse(concat("a stamp is past the limit of ", TileRule::kLargestBlock, " tiles a side"));
            block.resize(std::max<std::size_t>(block.size(), within.row + 1));
            block[within.row].resize(within.col + 1);
            block[within.row].back() = index;
        }
        return block;
    }

    void readTiles(Members& members, TileRule& rule) const
    {
        constexpr int kFurthest = limits::kPixelsPerSide;
        const auto mode = members.find("tileMode");
        const bool isStamp = mode && mode->text() == "Stamp";
        // Before version 1.5 a rule had one stamp, or single tiles.
        if (const std::vector<Field> old = members.elements("tileIds"); isStamp && !old.empty()) {
            rule.tiles.push_back(blockOf(old));
        } else {
            for (const Field& choice : old.empty() ? members.elements("tileRectsIds") : old)
                rule.tiles.push_back(blockOf(old.empty() ? choice.elements() : std::vector{choice}));
        }
        members.read("pivotX", rule.pivot.x, 0, 1);
        members.read("pivotY", rule.pivot.y, 0, 1);
        members.read("tileXOffset", rule.offset.x, -kFurthest, kFurthest);
        members.read("tileYOffset", rule.offset.y, -kFurthest, kFurthest);
        members.read("tileRandomXMin", rule.jitter.first.col, -kFurthest, kFurthest);
        members.read("tileRandomXMax", rule.jitter.last.col, -kFurthest, kFurthest);
        members.read("tileRandomYMin", rule.jitter.first.row, -kFurthest, kFurthest);
        members.read("tileRandomYMax", rule.jitter.last.row, -kFurthest, kFurthest);
        rule.jitter = CellRange::spanning(rule.jitter.first, rule.jitter.last);
        if (!rule.stops && rule.opacity == 1 && rule.offset == Vec2{} && rule.jitter == TileRule().jitter)
            noteOpaqueTiles(rule);
        for (const Axis axis : kAxes)
            rule.offset[axis] =
                std::clamp<double>(rule.offset[axis] + m_sheet.shift(isStamp)[axis], -kFurthest, kFurthest);
    }

    /// In LDtk a tile that hides its cell stops the later rules, whatever its own rule says.
    void noteOpaqueTiles(TileRule& rule) const
    {
        for (const TileBlock& block : rule.tiles) {
            for (const auto& row : block) {
                for (const auto& index : row) {
                    const std::size_t id =
                        index && *index < m_sheet.sheet.tileCount ? m_sheet.tileIdOf(*index) : SIZE_MAX;
                    if (index && id < m_sheet.opaque.size() && m_sheet.opaque[id] == '1')
                        rule.stopsOn.insert(*index);
                }
            }
        }
    }

    const LdtkRuleSheet& m_sheet;
    std::vector<LdtkValueGroup> m_groups;
    TileRules& m_rules;
};

/// The words of the level's field that chooses among groups of rules. Absent if it has none.
std::optional<Array> ldtkBiomesOf(Members& definition, Members& level)
{
    const int uid = ldtkUidIn(definition, "biomeFieldUid");
    for (const Field& field : uid < 0 ? std::vector<Field>() : level.elements("fieldInstances")) {
        Members members(field);
        if (ldtkUidIn(members, "defUid") != uid)
            continue;
        const auto value = members.find("__value");
        return !value ? Array() : value->value().as<Array>() ? *value->value().as<Array>() : Array{value->value()};
    }
    return std::nullopt;
}

bool isLdtkGroupApplied(Members& group, Members& instance, const std::optional<Array>& biomes)
{
    bool isActive = true;
    bool isOptional = false;
    int needsAll = 0;
    group.read("active", isActive);
    group.read("isOptional", isOptional);
    group.read("biomeRequirementMode", needsAll);
    if (const std::vector<Field> wanted = group.elements("requiredBiomeValues");
        isActive && biomes && !wanted.empty()) {
        const auto isThere = [&](const Field& word) { return std::ranges::count(*biomes, word.value()) > 0; };
        return needsAll != 0 ? std::ranges::all_of(wanted, isThere) : std::ranges::any_of(wanted, isThere);
    }
    const int uid = ldtkUidIn(group, "uid");
    return (isActive && !isOptional) || std::ranges::any_of(instance.elements("optionalRules"), [&](const Field& on) {
               return on.integer() == uid;
           });
}

} // namespace

LdtkRuleSheet::LdtkRuleSheet(Tileset cut, Members tileset, Members layer) : sheet(std::move(cut)), across(sheet.columns)
{
    tileset.read("__cWid", across, 0, ArtCell::kNumberBits);
    across = std::max(across, sheet.columns);
    if (const auto pixels = tileset.find("cachedPixelData"))
        Members(*pixels).read("opaqueTiles", opaque);
    layer.read("gridSize", gridSize, 1, limits::kPixelsPerSide);
    layer.read("tilePivotX", tilePivot.x, 0, 1);
    layer.read("tilePivotY", tilePivot.y, 0, 1);
}

int LdtkRuleSheet::indexOf(int tileId) const
{
    return tileId % across < sheet.columns ? tileId / across * sheet.columns + tileId % across
                                           : std::max(tileId, sheet.tileCount);
}

Vec2 LdtkRuleSheet::shift(bool isStamp) const
{
    return Pixel{0, sheet.tileHeight - gridSize}.corner() + (isStamp ? tilePivot * gridSize : Vec2{});
}

std::vector<LdtkValueGroup> ldtkValueGroups(Members definition)
{
    std::vector<LdtkValueGroup> groups{{0, "ungrouped"}};
    for (const Field& element : definition.elements("intGridValuesGroups")) {
        Members members(element);
        LdtkValueGroup group{members.require("uid").integer(0, kLdtkGroupFactor - 2)};
        members.read("identifier", group.name);
        group.name = group.name.empty() ? "" : ldtkIdentifier(group.name);
        if (!isIdSetName(group.name) || std::ranges::count(groups, group.name, &LdtkValueGroup::name) > 0)
            group.name = concat("group_", group.uid);
        groups.push_back(std::move(group));
    }
    int number = 0;
    for (const Field& element : definition.elements("intGridValues")) {
        Members members(element);
        int value = ++number;
        members.read("value", value);
        const auto group = std::ranges::find(groups, std::max(ldtkUidIn(members, "groupUid"), 0), &LdtkValueGroup::uid);
        if (group != groups.end())
            group->values.insert(value);
    }
    return groups;
}

TileRules readLdtkRules(Members definition, Members source, Members instance, Members level, const LdtkRuleSheet& sheet)
{
    TileRules rules;
    instance.read("seed", rules.seed);
    LdtkRuleReader reader(sheet, ldtkValueGroups(std::move(source)), rules);
    const std::optional<Array> biomes = ldtkBiomesOf(definition, level);
    int count = 0;
    for (const Field& element : definition.elements("autoRuleGroups", TileRules::kMostRules)) {
        Members members(element);
        TileRuleGroup group{.enabled = isLdtkGroupApplied(members, instance, biomes)};
        members.read("name", group.name);
        for (const Field& rule : members.elements("rules")) {
            if (++count > TileRules::kMostRules)
                rule.refuse(concat("past the limit of ", TileRules::kMostRules, " rules on a layer"));
            group.rules.push_back(reader.read(rule));
        }
        rules.groups.push_back(std::move(group));
    }
    return rules;
}

} // namespace tilestep
