#include "ldtk_rule_records.h"

#include "formats/ldtk/ldtk_reader.h"
#include "formats/sheet_image.h"
#include "formats/tiling/rule_matcher.h"
#include "ldtk_records.h"

namespace tilestep {
namespace {

[[noreturn]] void refuseLdtkRule(const char* what)
{
    throw ParseError({.cause = what});
}

int ldtkPatternValue(const CellTest& test, const TileRules& rules, const TileMap& map, const LdtkRuleValues& values)
{
    if (test.kind == CellTest::Kind::Any)
        return 0;
    std::optional<int> value;
    if (test.kind == CellTest::Kind::Id) {
        value = test.id == 0 ? -kLdtkAnything : values.valueOf(test.id);
        if (value >= kLdtkGroupFactor)
            value.reset();
    } else {
        value = values.patternValueOf(test.kind == CellTest::Kind::Solid ? groundIds(map) : rules.sets.at(test.set));
    }
    if (!value)
        refuseLdtkRule("rules that ask for ids which no IntGrid value or group stands for");
    return test.negated ? -*value : *value;
}

Array ldtkTileIds(const TileBlock& block, const LdtkRuleSheet& sheet)
{
    Array ids;
    std::optional<Cell> corner;
    for (int row = 0; row < std::ssize(block); ++row) {
        for (int col = 0; col < std::ssize(block[row]); ++col) {
            const auto tile = block[row][col];
            if (!tile)
                continue;
            const ArtCell art = ArtCell::unpack(*tile);
            const Cell own = Cell{art.number % sheet.sheet.columns, art.number / sheet.sheet.columns} - Cell{col, row};
            if (art.flips != 0 || own != corner.value_or(own))
                refuseLdtkRule("rules with flipped tiles, or with blocks that do not lie so on the sheet");
            corner = own;
            ids.emplace_back(sheet.tileIdOf(art.number));
        }
    }
    if (ids.empty())
        refuseLdtkRule("rules that may paint nothing");
    return ids;
}

} // namespace

Result<Object> ldtkRuleRecord(const TileRule& rule, const TileRules& rules, const TileMap& map,
                              const LdtkRuleSheet& sheet, const LdtkRuleValues& values)
{
    return guarded([&] {
        if (rule.sheet != sheet.sheet.name && !rule.tiles.empty())
            refuseLdtkRule("rules that paint from another sheet than their layer's");
        const Array choices = valuesOf(rule.tiles, [&](const TileBlock& block) { return ldtkTileIds(block, sheet); });
        const bool isStamp = std::ranges::any_of(choices, [](const Value& ids) { return ids.as<Array>()->size() > 1; });
        const Vec2 offset = rule.offset - sheet.shift(isStamp);
        const auto outside = rule.outside == 0 ? 0 : rule.outside ? values.valueOf(*rule.outside) : std::nullopt;
        if (rule.outside && !outside)
            refuseLdtkRule("rules that ask for ids which no IntGrid value or group stands for");
        const RuleNoise noise = rule.noise.value_or(RuleNoise());
        constexpr std::array kCheckers{"None", "Horizontal", "Vertical"};
        return Object{
            {"uid", rule.seed},
            {"active", rule.enabled},
            {"size", rule.side()},
            {"tileRectsIds", choices},
            {"alpha", rule.opacity},
            {"chance", rule.chance},
            {"breakOnMatch", rule.stops},
            {"pattern",
             valuesOf(rule.pattern, [&](const CellTest& test) { return ldtkPatternValue(test, rules, map, values); })},
            {"flipX", rule.flipsX},
            {"flipY", rule.flipsY},
            {"xModulo", rule.modulo.col},
            {"yModulo", rule.modulo.row},
            {"xOffset", rule.phase.col},
            {"yOffset", rule.phase.row},
            {"tileXOffset", std::round(offset.x)},
            {"tileYOffset", std::round(offset.y)},
            {"tileRandomXMin", rule.jitter.first.col},
            {"tileRandomXMax", rule.jitter.last.col},
            {"tileRandomYMin", rule.jitter.first.row},
            {"tileRandomYMax", rule.jitter.last.row},
            {"checker", kCheckers[static_cast<std::size_t>(rule.checker)]},
            {"tileMode", isStamp ? "Stamp" : "Single"},
            {"pivotX", rule.pivot.x},
            {"pivotY", rule.pivot.y},
            {"outOfBoundsValue", outside ? Value(*outside) : Value()},
            {"invalidated", false},
            {"perlinActive", rule.noise.has_value()},
            {"perlinSeed", noise.seed},
            {"perlinScale", noise.scale},
            {"perlinOctaves", noise.octaves}};
    });
}

Object ldtkRuleGroupRecord(const TileRuleGroup& group, int uid)
{
    return {{"uid", uid},
            {"name", group.name},
            {"color", Value()},
            {"icon", Value()},
            {"active", group.enabled},
            {"isOptional", false},
            {"rules", Array()},
            {"usesWizard", false},
            {"requiredBiomeValues", Array()},
            {"biomeRequirementMode", 0}};
}

Array ldtkAutoTiles(const Level& level, const TileRules& rules, const Object& tileset, const CellRange& cells)
{
    const int gridSize = level.map.tileWidth();
    std::map<RulePlace, Array, std::greater<>> byRule;
    RuleMatcher matcher(level, rules);
    matcher.forEachMatch(cells, [&](const RuleMatcher::Match& match) {
        matcher.forEachTile(match, [&](const RuleMatcher::PlacedTile& tile) {
            const QRect cut = tileRect(*match.sheet, tile.art.number - match.sheet->firstNumber);
            Object record = ldtkTileRecord(tileset, Pixel{cut.x(), cut.y()}.corner(), tile.art.flips, {}, 0, gridSize);
            const Vec2 px = tile.box.position() - ldtkTileShift({}, gridSize, cut.width(), tile.art.flips);
            record.set("px", Vec2{std::round(px.x) + 0.0, std::round(px.y) + 0.0});
            record.set("d", Array{match.rule->seed, match.cell.row * level.map.cols() + match.cell.col});
            record.set("a", match.rule->opacity);
            byRule[match.place].emplace_back(std::move(record));
        });
    });
    Array all;
    for (auto& [place, records] : byRule)
        std::ranges::move(records, std::back_inserter(all));
    return all;
}

} // namespace tilestep
