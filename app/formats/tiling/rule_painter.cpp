#include "rule_painter.h"

#include "rule_matcher.h"

namespace tilestep {
namespace {

class RulePainter {
public:
    RulePainter(Level& level, int first, int end)
        : m_source(level), m_matcher(m_source, **(*m_source.layers)[first].rules), m_level(level), m_first(first),
          m_end(end)
    {
    }

    /// `changed` are cells of the map. Bands keep the tiles that are in hand at once few.
    void paintAround(const CellRange& changed)
    {
        const CellRange cells =
            m_matcher.cellsOver(changed).grown(m_matcher.radius() + m_matcher.reach()).clippedTo(m_matcher.range());
        const int rows = std::max(80, 2 * m_matcher.reach());
        for (int row = cells.first.row; !cells.empty() && row <= cells.last.row; row += rows)
            paint({{cells.first.col, row}, {cells.last.col, std::min(row + rows - 1, cells.last.row)}});
    }

    /// Puts the decals of the cells that were painted in place of their old ones, in drawing order.
    void finish()
    {
        const std::vector<Decal>& old = *(*m_source.layers)[m_end - 1].decals;
        if (old.empty() && m_decals.empty())
            return;
        std::ranges::sort(m_decals, {}, &Landed::order);
        const auto isSame = [](const Landed& a, const Landed& b) { return a.order == b.order; };
        m_decals.erase(std::unique(m_decals.begin(), m_decals.end(), isSame), m_decals.end());
        std::vector<Decal> kept;
        std::vector<Decal> replaced;
        for (const Decal& decal : old)
            (wasPainted(homeOf(decal.box)) ? replaced : kept).push_back(decal);
        if (std::ranges::equal(replaced, m_decals, {}, {}, &Landed::decal))
            return;

        std::vector<Decal> all;
        auto next = kept.begin();
        for (const Landed& fresh : m_decals) {
            const auto place = firstOver(fresh.order, next, kept.end());
            all.insert(all.end(), std::exchange(next, place), place);
            all.push_back(fresh.decal());
        }
        all.insert(all.end(), next, kept.end());
        m_level.layers.edit()[m_end - 1].decals = std::move(all);
    }

private:
    /// Tiles are drawn in ascending order: by rule from the last, then by the cell that matched, then as they came.
    using Order = std::array<int, 5>;
    using DecalIterator = std::vector<Decal>::iterator;

    struct Landed {
        Order order{};
        Cell home;
        bool fitsCell = false;
        std::int32_t tile = 0;
        Box box;
        double opacity = 1;

        [[nodiscard]] Decal decal() const { return {.box = box, .tile = tile, .opacity = opacity}; }
    };

    /// The cell that a picture belongs to: that of its bottom-left pixel, or the nearest.
    [[nodiscard]] Cell homeOf(const Box& box) const
    {
        const Cell cell = m_source.map.cellAt({box.x, box.bottom() - 1});
        return {std::clamp(cell.col, 0, m_source.map.cols() - 1), std::clamp(cell.row, 0, m_source.map.rows() - 1)};
    }

    [[nodiscard]] bool wasPainted(Cell cell) const
    {
        return std::ranges::any_of(m_painted, [cell](const CellRange& range) { return range.contains(cell); });
    }

    /// All that touch some of the rules' cells, and a few more.
    std::vector<Landed> tilesNear(const CellRange& cells)
    {
        std::vector<Landed> landed;
        const RuleMatcher::Match* current = nullptr;
        int count = 0;
        const std::function land = [&](const RuleMatcher::PlacedTile& tile) {
            const Box own = m_source.map.boundsOf(homeOf(tile.box));
            const bool fits = current->rule->opacity == 1 && own.x == tile.box.x && own.bottom() == tile.box.bottom();
            const Box box = tile.box.moved(current->sheet->offset);
            const Order order{-current->place.group, -current->place.rule, current->cell.row, current->cell.col,
                              count++};
            if (overlaps(tile.box, m_source.map.bounds()))
                landed.push_back(
                    {order, homeOf(fits ? tile.box : box), fits, tile.art.packed(), box, current->rule->opacity});
        };
        m_matcher.forEachMatch(cells.grown(m_matcher.reach()), [&](const RuleMatcher::Match& match) {
            current = &match;
            count = match.mirrors * TileRule::kLargestBlock * TileRule::kLargestBlock;
            m_matcher.forEachTile(match, land);
        });
        return landed;
    }

    void paint(const CellRange& cells)
    {
        const CellRange target = m_painted.emplace_back(m_matcher.mapCellsOf(cells));
        std::vector<Landed> landed = tilesNear(cells);
        // Decals are drawn last, so what lies over one must be a decal too.
        std::map<Cell, Order> lowestDecal;
        for (const Landed& tile : landed) {
            for (const Cell cell : tile.fitsCell ? CellRange{} : m_source.map.cellsUnder(tile.box).clippedTo(target)) {
                Order& lowest = lowestDecal.try_emplace(cell, tile.order).first->second;
                lowest = std::min(lowest, tile.order);
            }
        }
        std::erase_if(landed, [&](const Landed& tile) { return !target.contains(tile.home); });
        std::ranges::sort(landed, [](const Landed& a, const Landed& b) {
            return std::tie(a.home.row, a.home.col, a.order) < std::tie(b.home.row, b.home.col, b.order);
        });

        auto next = landed.begin();
        for (const Cell cell : target) {
            const auto isHere = [&] { return next != landed.end() && next->home == cell; };
            const auto lowest = lowestDecal.find(cell);
            for (int layer = m_first; layer < m_end; ++layer) {
                const bool fits =
                    isHere() && next->fitsCell && (lowest == lowestDecal.end() || next->order < lowest->second);
                const std::int32_t tile = fits ? (next++)->tile : 0;
                if ((*m_level.layers)[layer].cells.at(cell) != tile)
                    m_level.layers.edit()[layer].cells.set(cell, tile);
            }
            while (isHere())
                m_decals.push_back(*next++);
        }
    }

    /// A decal does not say which rule painted it, so the rules are asked again. One that none paints goes under all.
    Order orderOf(const Decal& decal)
    {
        const auto [known, isNew] = m_orders.try_emplace(&decal, Order{INT32_MIN});
        const Cell home = homeOf(decal.box);
        for (const Landed& tile : isNew ? tilesNear(m_matcher.cellsOver({home, home})) : std::vector<Landed>()) {
            if (tile.decal() == decal)
                known->second = std::max(known->second, tile.order);
        }
        return known->second;
    }

    /// A binary search that does not mind decals which are out of order, as those of a file may be.
    DecalIterator firstOver(const Order& order, DecalIterator first, DecalIterator end)
    {
        while (first != end) {
            const auto middle = first + (end - first) / 2;
            if (orderOf(*middle) < order)
                first = middle + 1;
            else
                end = middle;
        }
        return first;
    }

    const Level m_source; ///< what the matcher reads, which the painting must not move
    RuleMatcher m_matcher;
    Level& m_level;
    int m_first;
    int m_end;
    std::vector<CellRange> m_painted;
    std::vector<Landed> m_decals;
    std::unordered_map<const Decal*, Order> m_orders;
};

} // namespace

void paintByRules(Level& level, int layer, int end, const std::vector<CellRange>& changed)
{
    RulePainter painter(level, layer, end);
    for (const CellRange& range : changed)
        painter.paintAround(range);
    painter.finish();
}

} // namespace tilestep
