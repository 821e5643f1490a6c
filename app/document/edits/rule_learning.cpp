#include "rule_learning.h"

#include "formats/tiling/rule_painting.h"
#include "tile_rule_edits.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>

#include <numeric>

namespace tilestep {
namespace {

/// The ids of a cell and its neighbours, row by row.
using Surroundings = std::array<TileId, 9>;
constexpr int kMiddlePlace = 4;
constexpr std::array kSidePlaces{1, 3, 5, 7};
/// Each corner, and the two sides that it lies between.
constexpr std::array<std::array<int, 3>, 4> kCornerPlaces{{{0, 1, 3}, {2, 1, 5}, {6, 7, 3}, {8, 7, 5}}};

/// How often each packed ArtCell was painted. 0 is a cell that was left empty.
using TileCounts = std::map<std::int32_t, int>;

/// Beyond the map, a cell's own id goes on.
Surroundings surroundingsOf(const RuleMatcher& matcher, Cell cell)
{
    Surroundings ids{};
    for (int place = 0; const Cell other : CellRange{cell, cell}.grown(1))
        ids[place++] = matcher.idAt(matcher.range().contains(other) ? other : cell);
    return ids;
}

/// Turns surroundings into the patterns that stand for them.
class PatternMaker {
public:
    explicit PatternMaker(const TileMap& map) : m_ground(groundIds(map)) {}

    [[nodiscard]] bool passes(const CellTest& test, TileId id) const
    {
        return test.kind == CellTest::Kind::Any
               || (test.kind == CellTest::Kind::Solid ? m_ground.contains(id) : test.id == id) != test.negated;
    }

    [[nodiscard]] bool matches(const std::vector<CellTest>& pattern, const Surroundings& ids) const
    {
        return std::ranges::equal(pattern, ids, [this](const CellTest& test, TileId id) { return passes(test, id); });
    }

    /// That a neighbour joins the middle, or does not. Ground and air look for ground, and all else for its own kind.
    [[nodiscard]] CellTest joining(TileId middle, bool joins) const
    {
        return middle == 0 || m_ground.contains(middle) ? CellTest{CellTest::Kind::Solid, !joins}
                                                        : CellTest{CellTest::Kind::Id, !joins, middle};
    }

    [[nodiscard]] bool joins(const Surroundings& ids, int place) const
    {
        return passes(joining(ids[kMiddlePlace], true), ids[place]);
    }

    /// Asks whether the sides join, and the corners that lie between two sides which do.
    [[nodiscard]] std::vector<CellTest> outline(const Surroundings& ids) const
    {
        const TileId middle = ids[kMiddlePlace];
        std::vector<CellTest> pattern(ids.size());
        pattern[kMiddlePlace] = {CellTest::Kind::Id, false, middle};
        for (const int side : kSidePlaces)
            pattern[side] = joining(middle, joins(ids, side));
        for (const auto& [corner, one, other] : kCornerPlaces) {
            if (middle != 0 && joins(ids, one) && joins(ids, other))
                pattern[corner] = joining(middle, joins(ids, corner));
        }
        return pattern;
    }

    /// The outline, with as few more tests as tell `ids` from all `rivals`.
    [[nodiscard]] std::vector<CellTest> apartFrom(const Surroundings& ids, std::vector<Surroundings> rivals) const
    {
        std::vector<CellTest> pattern = outline(ids);
        const auto isRuledOut = [&](const Surroundings& rival) { return !matches(pattern, rival); };
        for (std::erase_if(rivals, isRuledOut); !rivals.empty(); std::erase_if(rivals, isRuledOut)) {
            std::ptrdiff_t most = 0;
            std::pair<int, CellTest> best;
            // Among equals, the test that asks less and the neighbour that is nearer win.
            for (const bool isExact : {false, true}) {
                for (const int place : {1, 7, 3, 5, 0, 2, 6, 8}) {
                    const CellTest test = isExact ? CellTest{CellTest::Kind::Id, false, ids[place]}
                                                  : joining(ids[kMiddlePlace], joins(ids, place));
                    const auto count = std::ranges::count_if(
                        rivals, [&](const Surroundings& rival) { return !passes(test, rival[place]); });
                    if (count > most)
                        std::tie(most, best) = std::pair(count, std::pair(place, test));
                }
            }
            pattern[best.first] = best.second;
        }
        return pattern;
    }

private:
    std::set<TileId> m_ground;
};

TileBlock blockOfArt(const Level& level, std::int32_t packed)
{
    const ArtCell art = ArtCell::unpack(packed);
    const Tileset* sheet = level.tilesetOf(art.number);
    return sheet ? TileBlock{{ArtCell{art.number - sheet->firstNumber, art.flips}.packed()}} : TileBlock();
}

/// Learns the rules of one layer.
class RuleLearner {
public:
    RuleLearner(const Level& level, int firstSeed) : m_level(level), m_patterns(level.map), m_seed(firstSeed) {}

    void add(const Surroundings& ids, std::int32_t tile) { ++m_examples[ids[kMiddlePlace]][ids][tile]; }

    [[nodiscard]] TileRules rules()
    {
        TileRuleGroup learned{.name = "From the example"};
        TileRuleGroup guesses{.name = "Guesses", .guesses = true};
        for (const auto& [middle, examples] : m_examples) {
            TileCounts all;
            for (const auto& [ids, tiles] : examples)
                all.insert(tiles.begin(), tiles.end());
            if (all.size() > 1)
                learn(examples, learned.rules);
            else if (middle != 0 || !all.contains(0))
                learned.rules.push_back(ruleOf({{CellTest::Kind::Id, false, middle}}, all));
            if (all.size() > 1 && middle != 0)
                guess(examples, learned.rules, guesses.rules);
        }
        TileRules rules{.groups = {std::move(learned)}};
        if (!guesses.rules.empty())
            rules.groups.push_back(std::move(guesses));
        return rules;
    }

private:
    using Examples = std::map<Surroundings, TileCounts>;

    /// A tile is listed as often as it was painted, within reason. A rule has one sheet, which is the first tile's.
    TileRule ruleOf(std::vector<CellTest> pattern, const TileCounts& tiles)
    {
        constexpr int kMostRepeats = 12;
        TileRule rule{.pattern = std::move(pattern), .seed = m_seed++};
        if (rule.pattern.size() > 1)
            rule.outside = rule.pattern[kMiddlePlace].id;
        const Tileset* sheet = nullptr;
        int divisor = 0;
        for (const auto& [tile, count] : tiles) {
            sheet = sheet ? sheet : m_level.tilesetOf(ArtCell::unpack(tile).number);
            divisor = std::gcd(divisor, count);
        }
        divisor = std::max(divisor,
                           std::ranges::max_element(tiles, {}, &TileCounts::value_type::second)->second / kMostRepeats);
        rule.sheet = (sheet ? *sheet : m_level.tilesets->front()).name;
        for (const auto& [tile, count] : tiles) {
            if (tile == 0 || m_level.tilesetOf(ArtCell::unpack(tile).number) == sheet)
                rule.tiles.insert(rule.tiles.end(), std::max(count / divisor, 1), blockOfArt(m_level, tile));
        }
        return rule;
    }

    void learn(const Examples& examples, std::vector<TileRule>& rules)
    {
        std::vector<TileRule> made;
        for (const auto& example : examples) {
            if (example.first[kMiddlePlace] == 0 && example.second.size() == 1 && example.second.contains(0))
                continue;
            // Surroundings that share a tile with these only show its variants.
            std::vector<Surroundings> rivals;
            for (const auto& [ids, tiles] : examples) {
                if (std::ranges::none_of(tiles, [&](const auto& tile) { return example.second.contains(tile.first); }))
                    rivals.push_back(ids);
            }
            const std::vector<CellTest> pattern = m_patterns.apartFrom(example.first, std::move(rivals));
            if (std::ranges::count(made, pattern, &TileRule::pattern) > 0)
                continue;
            TileCounts all;
            for (const auto& [ids, tiles] : examples) {
                for (const auto& [tile, count] : m_patterns.matches(pattern, ids) ? tiles : TileCounts())
                    all[tile] += count;
            }
            made.push_back(ruleOf(pattern, all));
        }
        std::ranges::stable_sort(made, {}, [](const TileRule& rule) {
            return std::ranges::count(rule.pattern, CellTest::Kind::Any, &CellTest::kind)
                   - std::ranges::count(rule.pattern, CellTest::Kind::Id, &CellTest::kind);
        });
        std::ranges::move(made, std::back_inserter(rules));
    }

    /// For each way that the four sides can be, the tiles of the nearest example.
    void guess(const Examples& examples, const std::vector<TileRule>& learned, std::vector<TileRule>& rules)
    {
        const TileId middle = examples.begin()->first[kMiddlePlace];
        for (unsigned sides = 0; sides < 1U << kSidePlaces.size(); ++sides) {
            std::vector<CellTest> pattern(std::tuple_size_v<Surroundings>);
            pattern[kMiddlePlace] = {CellTest::Kind::Id, false, middle};
            for (unsigned side = 0; side < kSidePlaces.size(); ++side)
                pattern[kSidePlaces[side]] = m_patterns.joining(middle, (sides >> side & 1U) != 0);
            // A surface shows most, then the walls; a plain example is better than one with a notch or a slope.
            const auto distance = [&](const Examples::value_type& example) {
                constexpr std::array kWeights{0, 80, 0, 40, 0, 40, 0, 30, 0};
                int sum = 0;
                for (std::size_t place = 0; place < pattern.size(); ++place) {
                    const TileId id = example.first[place];
                    sum += (m_patterns.passes(pattern[place], id) ? 0 : kWeights[place]) + (id == middle ? 0 : 1)
                           + (id == middle || id == 0 ? 0 : 2);
                }
                return sum;
            };
            if (std::ranges::count(learned, pattern, &TileRule::pattern) == 0)
                rules.push_back(ruleOf(pattern, std::ranges::min_element(examples, {}, distance)->second));
        }
    }

    const Level& m_level;
    PatternMaker m_patterns;
    int m_seed;
    std::map<TileId, Examples> m_examples; ///< by the id in the middle
};

TileRules rulesFromExample(const Level& level, int layer, const CellSet& cells, const std::function<bool(Cell)>& hasArt)
{
    const TileRules none;
    const RuleMatcher matcher(level, none);
    // Collision that was never dressed says nothing, and nor does the air beside it.
    const auto isBare = [&](Cell cell) { return cells.contains(cell) && matcher.idAt(cell) != 0 && !hasArt(cell); };
    RuleLearner learner(level, unusedRuleSeed(level));
    cells.forEach([&](Cell cell) {
        bool counts = !isBare(cell);
        for (const Cell other : matcher.idAt(cell) == 0 && !hasArt(cell) ? CellRange{cell, cell}.grown(1) : CellRange{})
            counts = counts && !isBare(other);
        const std::int32_t tile = (*level.layers)[layer].cells.at(cell);
        if (counts)
            learner.add(surroundingsOf(matcher, cell), level.tilesetOf(ArtCell::unpack(tile).number) ? tile : 0);
    });
    return learner.rules();
}

} // namespace

Result<int> learnTileRules(Level& level, const CellSet& cells, TileId fallbackId)
{
    constexpr int kLargestExample = 64;
    if (cells.empty())
        return Error{.cause = "First paint an example by hand, and select it (R)."};
    if (std::max(cells.bounds().cols(), cells.bounds().rows()) > kLargestExample)
        return Error{.cause = concat("An example can be at most ", kLargestExample, " cells a side.")};
    const Level before = level;
    std::map<int, std::int64_t, std::greater<>> tileCounts; // by layer, from the top
    CellSet dressed(level.map.range());
    bool hasIds = false;
    cells.forEach([&](Cell cell) {
        hasIds = hasIds || level.map.grid().at(cell) != 0;
        for (int layer = 0; layer < std::ssize(*level.layers); ++layer) {
            const ArtLayer& art = (*level.layers)[layer];
            if (art.visible && !ruleLayerOf(level, layer)
                && level.tilesetOf(ArtCell::unpack(art.cells.at(cell)).number)) {
                ++tileCounts[layer];
                dressed.insert(cell);
            }
        }
    });
    if (tileCounts.empty())
        return Error{.cause = "The selection has no tiles that were painted by hand, so there is nothing to learn."};
    if (!hasIds)
        dressed.forEach([&](Cell cell) { level.map.set(cell, fallbackId); });
    nameSheetsApart(level);

    for (const auto& [layer, count] : tileCounts) {
        TileRules rules = rulesFromExample(level, layer, cells, [&](Cell cell) { return dressed.contains(cell); });
        std::size_t ruleCount = 0;
        for (const TileRuleGroup& group : rules.groups)
            ruleCount += group.rules.size();
        std::vector<ArtLayer>& layers = level.layers.edit();
        const bool isAllExample = layers[layer].cells.filledCount() == count && layers[layer].decals->empty();
        if (ruleCount > TileRules::kMostRules || (!isAllExample && layers.size() >= limits::kLayers)) {
            level = before;
            return Error{.cause = concat("That would pass the limit of ", limits::kLayers, " layers, or of ",
                                         TileRules::kMostRules, " rules on one.")};
        }
        if (!isAllExample) {
            ArtLayer added = layers[layer];
            added.name += " rules";
            added.unknown = {};
            layers.insert(layers.begin() + layer, std::move(added));
        }
        layers[layer].rules = std::move(rules);
        layers[layer].collides = false;
    }
    return tileCounts.rbegin()->first;
}

void teachTileRule(Level& level, int layer, Cell cell, std::int32_t tile, bool variant)
{
    if (level.tilesets->empty() || !level.map.range().contains(cell))
        return;
    nameSheetsApart(level);
    const Shared<TileRules> old = *(*level.layers)[layer].rules;
    RuleMatcher matcher(level, *old);
    cell = matcher.cellsOver({cell, cell}).first;
    std::optional<RulePlace> place;
    matcher.forEachMatch({cell, cell}, [&](const RuleMatcher::Match& match) {
        if (!place && match.rule->stops && !old->groups[match.place.group].guesses)
            place = match.place;
    });

    const Surroundings ids = surroundingsOf(matcher, cell);
    const Tileset* sheet = level.tilesetOf(ArtCell::unpack(tile).number);
    TileRule taught{.pattern = PatternMaker(level.map).outline(ids),
                    .outside = ids[kMiddlePlace],
                    .seed = unusedRuleSeed(level),
                    .sheet = (sheet ? *sheet : level.tilesets->front()).name,
                    .tiles = {blockOfArt(level, tile)}};
    // The ground beside a slope is not like all other ground.
    for (const int side : kSidePlaces) {
        if (const Tile* other = level.map.tile(ids[side]); other && other->hasShape(Shape::Type::Slope))
            taught.pattern[side] = {CellTest::Kind::Id, false, ids[side]};
    }

    TileRules rules = *old;
    if (!place) {
        auto group = std::ranges::find(rules.groups, true, &TileRuleGroup::guesses);
        if (group == rules.groups.begin() || !std::prev(group)->enabled)
            group = std::next(rules.groups.insert(group, {.name = "Fixes"}));
        std::prev(group)->rules.push_back(std::move(taught));
    } else if (std::vector<TileRule>& all = rules.groups[place->group].rules;
               variant && (!sheet || all[place->rule].sheet == taught.sheet)) {
        all[place->rule].tiles.push_back(taught.tiles.front());
    } else if (all[place->rule].pattern == taught.pattern) {
        std::tie(all[place->rule].sheet, all[place->rule].tiles) = std::tie(taught.sheet, taught.tiles);
    } else {
        all.insert(all.begin() + place->rule, std::move(taught));
    }
    level.layers.edit()[layer].rules = std::move(rules);
}

std::vector<Cell> uncoveredCells(const Level& level, int layer, const CellRange& range)
{
    const TileRules& rules = **(*level.layers)[layer].rules;
    RuleMatcher matcher(level, rules);
    const CellRange cells = matcher.cellsOver(range);
    CellSet covered(matcher.range());
    matcher.forEachMatch(cells, [&](const RuleMatcher::Match& match) {
        if (!rules.groups[match.place.group].guesses)
            covered.insert(match.cell);
    });
    std::vector<Cell> uncovered;
    for (const Cell cell : cells) {
        const bool isOpen = !covered.contains(cell) && matcher.idAt(cell) != 0 && !matcher.yields(cell);
        for (const Cell own : isOpen ? matcher.mapCellsOf({cell, cell}) : CellRange{})
            uncovered.push_back(own);
    }
    return uncovered;
}

} // namespace tilestep
