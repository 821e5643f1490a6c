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
    for (int group = 0; group < std::ssize(rules.groups); ++group) {
        const std::vector<TileRule>& all = rules.groups[group].rules;
        for (int index = 0; rules.groups[group].enabled && index < std::ssize(all); ++index) {
            if (all[index].enabled && !faultOf(level, all[index]))
                compile(all[index], {group, index});
        }
    }
}

void RuleMatcher::compile(const TileRule& rule, RulePlace place)
{
    static const std::set<TileId> kNoIds;
    Compiled& compiled = m_compiled.emplace_back(Compiled{&rule, sheetNamed(m_level, rule.sheet), place});
    const int side = rule.side();
    for (int index = 0; index < std::ssize(rule.pattern); ++index) {
        const CellTest& test = rule.pattern[index];
        if (test.kind == CellTest::Kind::Any)
            continue;
        Probe probe{{index % side - side / 2, index / side - side / 2}, test.id, nullptr, test.negated};
        if (test.kind == CellTest::Kind::Solid)
            probe.set = &m_ground;
        else if (test.kind == CellTest::Kind::Set)
            probe.set = m_rules.sets.contains(test.set) ? &m_rules.sets.at(test.set) : &kNoIds;
        if (probe.offset == Cell{})
            compiled.middle = probe;
        else
            compiled.around.push_back(probe);
    }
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

const std::vector<const RuleMatcher::Compiled*>& RuleMatcher::rulesFor(TileId middle)
{
    const auto [known, isNew] = m_byMiddle.try_emplace(middle);
    for (const Compiled& compiled : isNew ? std::span(m_compiled) : std::span<Compiled>()) {
        if (!compiled.middle || compiled.middle->passes(middle))
            known->second.push_back(&compiled);
    }
    return known->second;
}

bool RuleMatcher::fits(const Compiled& compiled, Cell cell, int mirrors) const
{
    const Cell sign{(mirrors & 1) != 0 ? -1 : 1, (mirrors & 2) != 0 ? -1 : 1};
    return std::ranges::all_of(compiled.around, [&](const Probe& probe) {
        const Cell other = cell + Cell{probe.offset.col * sign.col, probe.offset.row * sign.row};
        if (!m_window.contains(other))
            return compiled.rule->outside && probe.passes(*compiled.rule->outside);
        const Cell within = other - m_window.first;
        return probe.passes(m_ids[within.row * m_window.cols() + within.col]);
    });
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

bool RuleMatcher::apply(const Compiled& compiled, Cell cell, const std::function<void(const Match&)>& visit) const
{
    const TileRule& rule = *compiled.rule;
    if (!isOnLattice(rule, cell))
        return false;
    const int allowed = (rule.flipsX ? 1 : 0) | (rule.flipsY ? 2 : 0);
    bool stops = false;
    for (int mirrors = 0; mirrors <= allowed; ++mirrors) {
        if ((mirrors & ~allowed) != 0 || !fits(compiled, cell, mirrors))
            continue;
        if (!isLucky(rule, cell))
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
    m_window = cells.grown(m_radius).clippedTo(m_range);
    m_ids.clear();
    for (const Cell cell : m_window)
        m_ids.push_back(idAt(cell));
    for (const Cell cell : cells) {
        const Cell within = cell - m_window.first;
        const auto& candidates = rulesFor(m_ids[within.row * m_window.cols() + within.col]);
        if (candidates.empty() || yields(cell))
            continue;
        for (const Compiled* compiled : candidates) {
            if (apply(*compiled, cell, visit))
                break;
        }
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
