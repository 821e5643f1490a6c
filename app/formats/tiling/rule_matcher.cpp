#include "rule_matcher.h"

#include "formats/strings.h"
#include "rule_chance.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// From a block's first tile to its last.
Cell extentOfBlock(const TileBlock& block)
{
    std::size_t widest = 1;
    for (const auto& row : block)
        widest = std::max(widest, row.size());
    return {static_cast<int>(widest) - 1, std::max(static_cast<int>(block.size()), 1) - 1};
}

template <typename Test>
bool anyTileOfBlock(const TileBlock& block, Test test)
{
    return std::ranges::any_of(block, [&](const auto& row) {
        return std::ranges::any_of(
            row, [&](std::optional<std::int32_t> tile) { return tile && test(ArtCell::unpack(*tile).number); });
    });
}

bool isOnLattice(const TileRule& rule, Cell cell)
{
    const Cell every = rule.modulo;
    if (every == Cell{1, 1})
        return true;
    const int col =
        rule.checker == TileRule::Checker::Rows ? cell.col + cell.row / every.row % 2 : cell.col - rule.phase.col;
    const int row =
        rule.checker == TileRule::Checker::Columns ? cell.row + cell.col / every.col % 2 : cell.row - rule.phase.row;
    return col % every.col == 0 && row % every.row == 0;
}

} // namespace

const Tileset* sheetNamed(const Level& level, std::string_view name)
{
    const auto found = std::ranges::find(*level.tilesets, name, &Tileset::name);
    return found == level.tilesets->end() ? nullptr : &*found;
}

std::optional<std::string> faultOf(const Level& level, const TileRule& rule)
{
    if (rule.tiles.empty())
        return "It has no tiles.";
    const Tileset* sheet = sheetNamed(level, rule.sheet);
    if (!sheet)
        return concat("There is no sheet named ", inQuotes(rule.sheet), ".");
    int last = 0;
    for (const TileBlock& block : rule.tiles) {
        if (anyTileOfBlock(block, [&](int index) { return (last = index) >= sheet->tileCount; }))
            return concat("The sheet ", inQuotes(rule.sheet), " has no tile ", last, ".");
    }
    return std::nullopt;
}

std::set<TileId> groundIds(const TileMap& map)
{
    std::set<TileId> ids = map.solidIds();
    for (const auto& [id, tile] : map.tiles()) {
        if (tile.hasShape(Shape::Type::Slope))
            ids.insert(id);
        else if (tile.hasShape(Shape::Type::OneWay) || tile.hasShape(Shape::Type::Ladder))
            ids.erase(id);
    }
    return ids;
}

RuleMatcher::RuleMatcher(const Level& level, const TileRules& rules)
    : m_level(level), m_rules(rules), m_ground(groundIds(level.map)),
      m_range(level.map.range().empty() ? CellRange{} : cellsOver(level.map.range())),
      m_cellSize(level.map.tileSize() * rules.step)
{
    for (const ArtLayer& layer : *level.layers) {
        if (!rules.yieldsTo.empty() && layer.name == rules.yieldsTo && !layer.rules && !layer.isOverflow)
            m_yieldedTo.push_back(&layer.cells);
    }
    std::size_t count = 0;
    for (const TileRuleGroup& group : rules.groups)
        count += group.rules.size();
    m_compiled.reserve(count);
    m_tests.reserve(count);
    for (int group = 0; group < std::ssize(rules.groups); ++group) {
        const std::vector<TileRule>& all = rules.groups[group].rules;
        for (int index = 0; rules.groups[group].enabled && index < std::ssize(all); ++index) {
            if (all[index].enabled && !faultOf(level, all[index]))
                compile(all[index], {group, index});
        }
    }
}

void RuleMatcher::addTest(Compiled& compiled, const CellTest& test, Cell offset)
{
    static const std::set<TileId> kNoIds;
    const std::set<TileId>* set = test.kind == CellTest::Kind::Solid ? &m_ground : nullptr;
    if (test.kind == CellTest::Kind::Set)
        set = m_rules.sets.contains(test.set) ? &m_rules.sets.at(test.set) : &kNoIds;
    const int question = m_around.questionFor(test.id, set);
    if (offset == Cell{}) {
        compiled.middleQuestion = question;
        compiled.middleAnswer = !test.negated;
        return;
    }
    std::size_t index = compiled.firstTests;
    while (index < m_tests.size() && m_tests[index].question != question)
        ++index;
    if (const auto outside = compiled.rule->outside; index == m_tests.size())
        m_tests.push_back({question, outside && m_around.answer(question, *outside)});
    for (int mirrors = 0; mirrors <= compiled.mirrors; ++mirrors) {
        const Cell mirrored{(mirrors & 1) != 0 ? -offset.col : offset.col,
                            (mirrors & 2) != 0 ? -offset.row : offset.row};
        Neighbourhoods::set(m_tests[index].asked[mirrors], mirrored);
        if (!test.negated)
            Neighbourhoods::set(m_tests[index].wanted[mirrors], mirrored);
    }
}

void RuleMatcher::compile(const TileRule& rule, RulePlace place)
{
    Compiled& compiled = m_compiled.emplace_back(Compiled{.rule = &rule,
                                                          .sheet = sheetNamed(m_level, rule.sheet),
                                                          .place = place,
                                                          .mirrors = (rule.flipsX ? 1 : 0) | (rule.flipsY ? 2 : 0),
                                                          .firstTests = m_tests.size()});
    const int side = rule.side();
    for (int index = 0; index < std::ssize(rule.pattern); ++index) {
        if (rule.pattern[index].kind != CellTest::Kind::Any)
            addTest(compiled, rule.pattern[index], {index % side - side / 2, index / side - side / 2});
    }
    compiled.endOfTests = m_tests.size();
    m_radius = std::max(m_radius, side / 2);

    const Vec2 picture = pictureSize(*compiled.sheet, 0);
    for (const TileBlock& block : rule.tiles) {
        for (const Axis axis : kAxes) {
            const double misfit =
                std::max(std::abs(picture.x - m_cellSize[axis]), std::abs(picture.y - m_cellSize[axis]));
            const double pixels = extentOfBlock(block)[axis] * m_cellSize[axis] + misfit + std::abs(rule.offset[axis])
                                  + std::abs(compiled.sheet->offset[axis])
                                  + std::max(-rule.jitter.first[axis], rule.jitter.last[axis]);
            m_reach = std::max(m_reach, ceilToInt(std::min<double>(pixels / m_cellSize[axis], limits::kCellsPerSide)));
        }
    }
}

CellRange RuleMatcher::cellsOver(const CellRange& mapCells) const
{
    const CellRange inside = mapCells.clippedTo(m_level.map.range());
    const int step = m_rules.step;
    return inside.empty() ? CellRange{}
                          : CellRange{{inside.first.col / step, inside.first.row / step},
                                      {inside.last.col / step, inside.last.row / step}};
}

CellRange RuleMatcher::mapCellsOf(const CellRange& cells) const
{
    const int step = m_rules.step;
    return CellRange{{cells.first.col * step, cells.first.row * step},
                     {cells.last.col * step + step - 1, cells.last.row * step + step - 1}}
        .clippedTo(m_level.map.range());
}

TileId RuleMatcher::idAt(Cell cell) const
{
    for (const Cell own : mapCellsOf({cell, cell})) {
        if (const TileId id = m_level.map.grid().at(own); id != 0 && !m_rules.ignored.contains(id))
            return id;
    }
    return 0;
}

Vec2 RuleMatcher::pictureSize(const Tileset& sheet, std::uint32_t flips) const
{
    if (sheet.fitsCells)
        return m_level.map.tileSize();
    const bool isTurned = (flips & ArtCell::kFlipDiagonal) != 0;
    return (isTurned ? Pixel{sheet.tileHeight, sheet.tileWidth} : Pixel{sheet.tileWidth, sheet.tileHeight}).corner();
}

const std::vector<RuleMatcher::Candidate>& RuleMatcher::rulesFor(TileId middle)
{
    const auto [known, isNew] = m_byMiddle.try_emplace(middle);
    for (const Compiled& compiled : isNew ? std::span(m_compiled) : std::span<Compiled>()) {
        if (compiled.middleQuestion >= 0 && m_around.answer(compiled.middleQuestion, middle) != compiled.middleAnswer)
            continue;
        if (compiled.firstTests == compiled.endOfTests) {
            known->second.push_back({.compiled = &compiled});
            continue;
        }
        const Tests& first = m_tests[compiled.firstTests];
        for (int mirrors = 0; mirrors <= compiled.mirrors; ++mirrors) {
            if ((mirrors & ~compiled.mirrors) == 0)
                known->second.push_back({first.asked[mirrors], first.wanted[mirrors], first.question, &compiled});
        }
    }
    return known->second;
}

void RuleMatcher::applyRules(const std::vector<Candidate>& candidates, Cell cell,
                             const std::function<void(const Match&)>& visit)
{
    const Neighbourhoods::Bits outside = m_around.outside();
    Neighbourhoods::Bits yeses{};
    int question = -1;
    const Compiled* applied = nullptr;
    for (const Candidate& candidate : candidates) {
        if (candidate.question != question && candidate.question >= 0) {
            question = candidate.question;
            yeses = m_around.yeses(question);
        }
        std::uint64_t wrong = 0;
        for (std::size_t word = 0; word < yeses.size(); ++word)
            wrong |= (yeses[word] ^ candidate.wanted[word]) & candidate.asked[word] & ~outside[word];
        if (wrong == 0 && std::exchange(applied, candidate.compiled) != candidate.compiled
            && apply(*candidate.compiled, cell, visit))
            return;
    }
}

bool RuleMatcher::fits(const Compiled& compiled, int mirrors)
{
    for (std::size_t index = compiled.firstTests; index < compiled.endOfTests; ++index) {
        const Tests& tests = m_tests[index];
        const Neighbourhoods::Bits& yeses = m_around.yeses(tests.question);
        std::uint64_t wrong = 0;
        for (std::size_t word = 0; word < yeses.size(); ++word) {
            const std::uint64_t outside = m_around.outside()[word];
            const std::uint64_t found = yeses[word] | (tests.holdsOutside ? outside : 0);
            wrong |= ((found ^ tests.wanted[mirrors][word]) | (compiled.rule->outside ? 0 : outside))
                     & tests.asked[mirrors][word];
        }
        if (wrong != 0)
            return false;
    }
    return true;
}

bool RuleMatcher::isLucky(const TileRule& rule, Cell cell) const
{
    return (rule.chance >= 1 || randomAt(std::int64_t{m_rules.seed} + rule.seed, cell, 100) < rule.chance * 100)
           && (!rule.noise || isInPatch(*rule.noise, m_rules.seed, cell));
}

bool RuleMatcher::yields(Cell cell) const
{
    for (const Grid* painted : m_yieldedTo) {
        for (const Cell own : mapCellsOf({cell, cell})) {
            if (painted->at(own) != 0)
                return true;
        }
    }
    return false;
}

bool RuleMatcher::apply(const Compiled& compiled, Cell cell, const std::function<void(const Match&)>& visit)
{
    const TileRule& rule = *compiled.rule;
    bool stops = false;
    for (int mirrors = 0; mirrors <= compiled.mirrors; ++mirrors) {
        if ((mirrors & ~compiled.mirrors) != 0 || !fits(compiled, mirrors))
            continue;
        if (!isOnLattice(rule, cell) || !isLucky(rule, cell))
            return false;
        const TileBlock& block = rule.tiles[randomAt(std::int64_t{m_rules.seed} + rule.seed + mirrors, cell,
                                                     static_cast<int>(rule.tiles.size()))];
        visit({&rule, compiled.sheet, compiled.place, cell, mirrors, &block});
        if (rule.stops)
            return true;
        stops = stops || anyTileOfBlock(block, [&](int index) { return rule.stopsOn.contains(index); });
    }
    return stops;
}

void RuleMatcher::forEachMatch(CellRange cells, const std::function<void(const Match&)>& visit)
{
    cells = cells.clippedTo(m_range);
    if (cells.empty())
        return;
    const CellRange window = cells.grown(m_radius).clippedTo(m_range);
    std::vector<TileId> ids;
    ids.reserve(static_cast<std::size_t>(window.cols()) * window.rows());
    for (const Cell cell : window)
        ids.push_back(idAt(cell));
    m_around.load(window, std::move(ids));
    for (const Cell cell : cells) {
        const auto& candidates = rulesFor(m_around.moveTo(cell));
        if (!candidates.empty() && !yields(cell))
            applyRules(candidates, cell, visit);
    }
}

void RuleMatcher::forEachTile(const Match& match, const std::function<void(const PlacedTile&)>& visit) const
{
    const TileRule& rule = *match.rule;
    const std::int64_t seed = std::int64_t{m_rules.seed} + rule.seed;
    const Cell jitter = rule.jitter.first
                        + Cell{randomAt(seed + match.mirrors, match.cell, rule.jitter.cols()),
                               randomAt(seed + 1, match.cell, rule.jitter.rows())};
    const Cell extent = extentOfBlock(*match.block);
    for (const Cell turned : CellRange{{}, {static_cast<int>(match.block->size()) - 1, extent.col}}) {
        const Cell place{turned.row, turned.col}; // column by column, as LDtk lists them
        const auto& row = (*match.block)[place.row];
        const auto tile = place.col < std::ssize(row) ? row[place.col] : std::nullopt;
        if (!tile)
            continue;
        ArtCell art = ArtCell::unpack(*tile);
        art.number += match.sheet->firstNumber;
        const Vec2 size = pictureSize(*match.sheet, art.flips);
        Vec2 corner{0, m_cellSize.y - size.y};
        for (const Axis axis : kAxes) {
            corner[axis] += std::trunc((place[axis] - rule.pivot[axis] * extent[axis]) * m_cellSize[axis])
                            + rule.offset[axis] + jitter[axis];
            if ((match.mirrors & (axis == Axis::X ? 1 : 2)) != 0) {
                corner[axis] = m_cellSize[axis] - size[axis] - corner[axis];
                art.flips ^= axis == Axis::X ? ArtCell::kFlipX : ArtCell::kFlipY;
            }
            corner[axis] += match.cell[axis] * m_cellSize[axis];
        }
        visit({art, Box::between({}, size).at(corner)});
    }
}

} // namespace tilestep
