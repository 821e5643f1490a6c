#include "tile_rule_json.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/art.h>

#include <charconv>

namespace tilestep {
namespace {

using IdSets = std::map<std::string, std::set<TileId>>;

std::set<int> readWholeNumbers(const std::vector<Field>& elements, int minimum = INT32_MIN)
{
    std::set<int> numbers;
    for (const Field& element : elements)
        numbers.insert(element.integer(minimum));
    return numbers;
}

void readWholePair(Members& members, std::string_view key, Cell& target, int minimum, int maximum)
{
    const auto field = members.find(key);
    if (!field)
        return;
    const std::vector<Field> both = field->elements();
    if (both.size() != 2)
        field->expected("two whole numbers");
    target = {both[0].integer(minimum, maximum), both[1].integer(minimum, maximum)};
}

CellTest readCellTest(const Field& row, std::string_view word, const IdSets& sets)
{
    if (word == "?")
        return {};
    CellTest test{.kind = CellTest::Kind::Id, .negated = word.starts_with('!')};
    const std::string_view name = word.substr(test.negated ? 1 : 0);
    if (const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), test.id);
        error == std::errc() && end == name.data() + name.size())
        return test;
    if (name == "solid")
        return {CellTest::Kind::Solid, test.negated};
    if (!sets.contains(std::string(name)))
        row.refuse(concat("expected ?, an id, solid or the name of one of the \"sets\", but found \"", word, "\""));
    return {.kind = CellTest::Kind::Set, .negated = test.negated, .set = std::string(name)};
}

std::vector<CellTest> readPattern(const Field& field, const IdSets& sets)
{
    const std::vector<Field> rows = field.elements();
    if (rows.size() % 2 == 0 || std::ssize(rows) > TileRule::kLargestSide)
        field.expected("1, 3, 5, 7 or 9 rows");
    std::vector<CellTest> pattern;
    for (const Field& row : rows) {
        const std::string_view text = row.text();
        std::size_t count = 0;
        for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos; ++count) {
            const std::size_t end = text.find(' ', start);
            pattern.push_back(readCellTest(row, text.substr(start, end - start), sets));
            start = text.find_first_not_of(' ', end);
        }
        if (count != rows.size())
            row.refuse(concat("a pattern is square, so expected ", rows.size(), " words, but found ", count));
    }
    return pattern;
}

std::int32_t readRuleTile(const Field& field)
{
    const double number = field.number(0, UINT32_MAX);
    if (number != std::floor(number))
        field.expected("a whole number");
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(number));
}

TileBlock readTileBlock(const Field& field)
{
    if (field.value().isNull())
        return {};
    if (!field.value().as<Array>())
        return {{readRuleTile(field)}};
    TileBlock block;
    for (const Field& row : field.elements(TileRule::kLargestBlock)) {
        block.emplace_back();
        for (const Field& tile : row.elements(TileRule::kLargestBlock))
            block.back().push_back(tile.value().isNull() ? std::nullopt : std::optional(readRuleTile(tile)));
    }
    return block;
}

RuleNoise readRuleNoise(const Field& field)
{
    Members members(field);
    RuleNoise noise;
    members.read("seed", noise.seed);
    members.read("scale", noise.scale, 0, 1);
    members.read("octaves", noise.octaves, 1, TileRule::kMostOctaves);
    members.refuseRest();
    return noise;
}

/// `place` counts the layer's rules from 0.
TileRule readTileRule(const Field& field, const IdSets& sets, int place)
{
    constexpr int kFurthest = limits::kPixelsPerSide;
    Members members(field);
    TileRule rule{.pattern = readPattern(members.require("pattern"), sets), .seed = place};
    members.read("outside", rule.outside);
    members.read("flip_x", rule.flipsX);
    members.read("flip_y", rule.flipsY);
    members.read("chance", rule.chance, 0, 1);
    readWholePair(members, "modulo", rule.modulo, 1, limits::kCellsPerSide);
    readWholePair(members, "phase", rule.phase, -limits::kCellsPerSide, limits::kCellsPerSide);
    if (const auto checker = members.find("checker"))
        rule.checker = static_cast<TileRule::Checker>(checker->choice(TileRule::kCheckerNames));
    if (const auto noise = members.find("noise"))
        rule.noise = readRuleNoise(*noise);
    members.read("seed", rule.seed);
    rule.sheet = members.require("sheet").text();
    for (const Field& block : members.require("tiles").elements())
        rule.tiles.push_back(readTileBlock(block));
    members.read("pivot", rule.pivot);
    if (std::min(rule.pivot.x, rule.pivot.y) < 0 || std::max(rule.pivot.x, rule.pivot.y) > 1)
        members.require("pivot").expected("two numbers from 0 to 1");
    members.read("offset", rule.offset);
    if (std::max(std::abs(rule.offset.x), std::abs(rule.offset.y)) > kFurthest)
        members.require("offset").expected(concat("two numbers from ", -kFurthest, " to ", kFurthest));
    readWholePair(members, "jitter_min", rule.jitter.first, -kFurthest, kFurthest);
    readWholePair(members, "jitter_max", rule.jitter.last, -kFurthest, kFurthest);
    if (rule.jitter.empty())
        field.refuse(R"("jitter_min" is greater than "jitter_max")");
    members.read("opacity", rule.opacity, 0, 1);
    members.read("enabled", rule.enabled);
    members.read("stop", rule.stops);
    rule.stopsOn = readWholeNumbers(members.elements("stop_on"), 0);
    rule.unknown = members.rest();
    return rule;
}

Value writeTileBlock(const TileBlock& block)
{
    const auto writeOne = [](std::optional<std::int32_t> tile) {
        return tile ? Value(static_cast<std::uint32_t>(*tile)) : Value();
    };
    if (block.empty())
        return {};
    if (block.size() == 1 && block[0].size() == 1 && block[0][0])
        return writeOne(block[0][0]);
    return valuesOf(block, [&](const auto& row) { return valuesOf(row, writeOne); });
}

/// The words of each column stand under one another.
Array writePattern(const TileRule& rule)
{
    const std::size_t side = rule.side();
    std::vector<std::size_t> widths(side);
    for (std::size_t index = 0; index < rule.pattern.size(); ++index)
        widths[index % side] = std::max(widths[index % side], wordOf(rule.pattern[index]).size());
    std::vector<std::string> rows(side);
    for (std::size_t index = 0; index < rule.pattern.size(); ++index) {
        const std::string word = wordOf(rule.pattern[index]);
        rows[index / side].append(widths[index % side] - word.size() + (index % side == 0 ? 0 : 1), ' ').append(word);
    }
    return {rows.begin(), rows.end()};
}

Value writeTileRule(const TileRule& rule)
{
    Object object{{"pattern", writePattern(rule)}};
    const auto addPair = [&](const char* key, Cell pair, Cell assumed = {}) {
        if (pair != assumed)
            object.append(key, Array{pair.col, pair.row});
    };
    if (rule.outside)
        object.append("outside", *rule.outside);
    addUnless(object, "flip_x", rule.flipsX);
    addUnless(object, "flip_y", rule.flipsY);
    addUnless(object, "chance", rule.chance, 1);
    addPair("modulo", rule.modulo, {1, 1});
    addPair("phase", rule.phase);
    addUnless(object, "checker", TileRule::kCheckerNames[static_cast<std::size_t>(rule.checker)], "none");
    if (rule.noise)
        object.append(
            "noise",
            Object{{"seed", rule.noise->seed}, {"scale", rule.noise->scale}, {"octaves", rule.noise->octaves}});
    object.append("seed", rule.seed);
    object.append("sheet", rule.sheet);
    object.append("tiles", valuesOf(rule.tiles, writeTileBlock));
    addUnless(object, "pivot", rule.pivot);
    addUnless(object, "offset", rule.offset);
    addPair("jitter_min", rule.jitter.first);
    addPair("jitter_max", rule.jitter.last);
    addUnless(object, "opacity", rule.opacity, 1);
    addUnless(object, "enabled", rule.enabled, true);
    addUnless(object, "stop", rule.stops, true);
    addUnless(object, "stop_on", Array(rule.stopsOn.begin(), rule.stopsOn.end()));
    return merged(object, rule.unknown);
}

Value writeTileRuleGroup(const TileRuleGroup& group)
{
    Object object{{"name", group.name}};
    addUnless(object, "enabled", group.enabled, true);
    addUnless(object, "guesses", group.guesses);
    object.append("rules", valuesOf(group.rules, writeTileRule));
    return merged(object, group.unknown);
}

} // namespace

std::string wordOf(const CellTest& test)
{
    if (test.kind == CellTest::Kind::Any)
        return "?";
    const std::string name = test.kind == CellTest::Kind::Id      ? std::to_string(test.id)
                             : test.kind == CellTest::Kind::Solid ? "solid"
                                                                  : test.set;
    return test.negated ? "!" + name : name;
}

bool isIdSetName(std::string_view name)
{
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const auto fits = [&](char letter) {
        return isDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
    };
    return !name.empty() && name != "solid" && !isDigit(name.front()) && std::ranges::all_of(name, fits);
}

TileRules readTileRules(const Field& field)
{
    Members members(field);
    TileRules rules;
    members.read("seed", rules.seed);
    members.read("step", rules.step, 1, TileRules::kLargestStep);
    members.read("yields_to", rules.yieldsTo);
    rules.ignored = readWholeNumbers(members.elements("ignore"));
    if (const auto sets = members.find("sets")) {
        for (const auto& [name, ids] : sets->object()) {
            const Field set = sets->child(ids, name);
            if (!isIdSetName(name))
                set.refuse("a set's name has letters, digits and underscores, has no digit first, and is not solid");
            rules.sets[name] = readWholeNumbers(set.elements());
        }
    }
    int count = 0;
    for (const Field& element : members.require("groups").elements(TileRules::kMostRules)) {
        Members parts(element);
        TileRuleGroup& group = rules.groups.emplace_back();
        parts.read("name", group.name);
        parts.read("enabled", group.enabled);
        parts.read("guesses", group.guesses);
        for (const Field& rule : parts.elements("rules")) {
            if (count == TileRules::kMostRules)
                rule.refuse(concat("past the limit of ", TileRules::kMostRules, " rules on a layer"));
            group.rules.push_back(readTileRule(rule, rules.sets, count++));
        }
        group.unknown = parts.rest();
    }
    rules.unknown = members.rest();
    return rules;
}

Value writeTileRules(const TileRules& rules)
{
    Object object;
    addUnless(object, "seed", rules.seed);
    addUnless(object, "step", rules.step, 1);
    addUnless(object, "yields_to", rules.yieldsTo);
    addUnless(object, "ignore", Array(rules.ignored.begin(), rules.ignored.end()));
    Object sets;
    for (const auto& [name, ids] : rules.sets)
        sets.append(name, Value::arrayOf(ids));
    addUnless(object, "sets", sets);
    object.append("groups", valuesOf(rules.groups, writeTileRuleGroup));
    return merged(object, rules.unknown);
}

} // namespace tilestep
