#include "tile_rule_edits.h"

#include "formats/strings.h"
#include "formats/tiling/rule_painting.h"
#include "layer_edits.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/tile_rule_json.h>

#include <QStringList>

namespace tilestep {

std::optional<int> addRuleLayer(Level& level, int below, std::string name)
{
    const auto added = addLayer(level, below, std::move(name), false);
    if (added)
        level.layers.edit()[*added].rules = TileRules{.groups = {{.name = "Rules"}}};
    return added;
}

void dropTileRules(Level& level, int layer)
{
    for (int index = endOfOverflow(level, layer) - 1; index > layer; --index) {
        std::vector<ArtLayer>& layers = level.layers.edit();
        layers[index].isOverflow = false;
        if (layers[index].decals->empty() && layers[index].cells.filledCount() == 0)
            layers.erase(layers.begin() + index);
    }
    level.layers.edit()[layer].rules.reset();
}

int unusedRuleSeed(const Level& level)
{
    // In an LDtk project a seed is a uid, which must also differ from those of all else.
    constexpr int kBeyondUsualUids = 100'000;
    constexpr int kLargest = 1'000'000'000;
    int seed = level.origin ? kBeyondUsualUids : 1;
    Level copy = level;
    changeTileRules(copy,
                    [&](const TileRule& rule) { seed = rule.seed < kLargest ? std::max(seed, rule.seed + 1) : seed; });
    return seed;
}

void nameSheetsApart(Level& level)
{
    for (std::size_t index = 0; index < level.tilesets->size(); ++index) {
        const std::string own = (*level.tilesets)[index].name;
        if (!own.empty() && sheetNamed(level, own) == &(*level.tilesets)[index])
            continue;
        std::string name = own.empty() ? "sheet" : own;
        for (int number = 2; sheetNamed(level, name); ++number)
            name = concat(own.empty() ? "sheet" : own, " ", number);
        level.tilesets.edit()[index].name = name;
    }
}

RulePlace insertRule(TileRules& rules, RulePlace place, TileRule rule)
{
    if (rules.groups.empty())
        rules.groups.push_back({.name = "Rules"});
    std::vector<TileRule>& all = rules.groups[place.group].rules;
    place.rule = place.rule < 0 ? static_cast<int>(all.size()) : place.rule + 1;
    all.insert(all.begin() + place.rule, std::move(rule));
    return place;
}

RulePlace moveRule(TileRules& rules, RulePlace place, int direction)
{
    const int group = place.group + direction;
    std::vector<TileRule>& own = rules.groups[place.group].rules;
    if (const int next = place.rule + direction; place.rule >= 0 && next >= 0 && next < std::ssize(own)) {
        std::swap(own[place.rule], own[next]);
        return {place.group, next};
    }
    if (group < 0 || group >= std::ssize(rules.groups))
        return place;
    if (place.rule < 0) {
        std::swap(rules.groups[place.group], rules.groups[group]);
        return {group};
    }
    std::vector<TileRule>& other = rules.groups[group].rules;
    const RulePlace moved{group, direction > 0 ? 0 : static_cast<int>(other.size())};
    other.insert(other.begin() + moved.rule, std::move(own[place.rule]));
    own.erase(own.begin() + place.rule);
    return moved;
}

RulePlace removeRule(TileRules& rules, RulePlace place)
{
    if (place.rule < 0) {
        rules.groups.erase(rules.groups.begin() + place.group);
        return {std::max(place.group - 1, 0)};
    }
    std::vector<TileRule>& own = rules.groups[place.group].rules;
    own.erase(own.begin() + place.rule);
    return {place.group, std::min(place.rule, static_cast<int>(own.size()) - 1)};
}

void resizePattern(TileRule& rule, int side)
{
    const int old = rule.side();
    std::vector<CellTest> pattern;
    for (const Cell cell : CellRange{{}, {old - 1, old - 1}}.grown((side - old) / 2)) {
        const bool wasThere = CellRange{{}, {old - 1, old - 1}}.contains(cell);
        pattern.push_back(wasThere ? rule.pattern[cell.row * old + cell.col] : CellTest());
    }
    rule.pattern = std::move(pattern);
}

TileBlock blockOfTiles(const Tileset& sheet, std::span<const int> indices)
{
    int left = sheet.columns;
    for (const int index : indices)
        left = std::min(left, index % sheet.columns);
    TileBlock block;
    for (const int index : indices) {
        const Cell place{index % sheet.columns - left, index / sheet.columns - indices.front() / sheet.columns};
        if (std::max(place.col, place.row) >= TileRule::kLargestBlock)
            continue;
        block.resize(place.row + 1);
        block.back().resize(place.col + 1);
        block.back().back() = index;
    }
    return block;
}

std::string textOfIdSets(const TileRules& rules)
{
    std::string text;
    for (const auto& [name, ids] : rules.sets) {
        text += concat(text.empty() ? "" : "; ", name, ":");
        for (const TileId id : ids)
            text += concat(" ", id);
    }
    return text;
}

Result<TileRules> withIdSets(TileRules rules, const std::string& text)
{
    rules.sets.clear();
    for (const QString& part : toQt(text).split(';')) {
        if (part.trimmed().isEmpty())
            continue;
        const std::string name = part.section(':', 0, 0).trimmed().toStdString();
        if (!isIdSetName(name))
            return Error{.cause = concat(inQuotes(name), " cannot name a set. Write sets as in walls: 1 3; water: 4")};
        std::set<TileId>& ids = rules.sets[name];
        for (const QString& word : part.section(':', 1).replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
            bool isNumber = false;
            ids.insert(word.toInt(&isNumber));
            if (!isNumber)
                return Error{.cause = concat(inQuotes(word.toStdString()), " in the set ", name, " is not an id")};
        }
    }
    for (const TileRuleGroup& group : rules.groups) {
        for (const TileRule& rule : group.rules) {
            const auto lost = std::ranges::find_if(rule.pattern, [&](const CellTest& test) {
                return test.kind == CellTest::Kind::Set && !rules.sets.contains(test.set);
            });
            if (lost != rule.pattern.end())
                return Error{.cause =
                                 concat("A rule in ", inQuotes(group.name), " still asks for the set ", lost->set)};
        }
    }
    return rules;
}

} // namespace tilestep
