#include "tile_ray.h"

#include <tilestep/world/wall_lookup.h>

#include <bit>

// The ray is taken a row at a time. In each it passes a run of columns, whose cells are a few bits of one word. Which
// way it goes cannot be predicted, so that is arithmetic, and the usual branch is only whether a run holds anything.

namespace tilestep {
namespace {

class TileRay {
public:
    TileRay(const TileMap& map, Vec2 from, Vec2 to) : m_map(map), m_from(from), m_delta(to - from)
    {
        const Vec2 size = map.tileSize();
        const Vec2 scale{kOne / size.x, kOne / size.y};
        const Place startX = placeOf(from.x * scale.x);
        const Place startY = placeOf(from.y * scale.y);
        const Place endY = placeOf(to.y * scale.y);
        m_end = placeOf(to.x * scale.x);
        m_cell = {lineOf(startX), lineOf(startY)};
        m_lastRow = lineOf(endY);
        m_endsOnLine = pastLine(endY, kNear) < 2 * kNear;
        m_down = static_cast<int>(m_delta.y > 0);

        constexpr double kFlattest = 1 << 14;
        const double steepness = std::abs(m_delta.y) * size.x;
        const double run = m_delta.x * size.y * static_cast<double>(m_cell.row != m_lastRow);
        const double gradient = run / std::max(steepness, 1e-100);
        m_doubtful =
            std::abs(gradient) > kFlattest || std::min({pastLine(startX, kNear), pastLine(startY, kNear)}) < 2 * kNear;
        if (m_doubtful) [[unlikely]]
            return;
        m_stride = placeOf(gradient * kOne);
        m_leaving = startX + placeOf(gradient * std::abs((m_cell.row + m_down) * kOne - from.y * scale.y));
        // The flatter the ray, the further along a row a hair to its side reaches.
        m_margin = kNear + (std::abs(m_stride) >> 19);
    }

    bool follow(std::optional<QueryHit>& hit)
    {
        if (m_doubtful) [[unlikely]]
            return false;
        for (int entered = m_cell.col;;) {
            const WallLookup::RowBits* bits = WallLookup(m_map).rowAt(m_cell);
            const int base = m_cell.col & ~kLast;
            const int rowStep = 2 * m_down - 1;
            const int edgeRow = std::min((m_cell.row & ~kLast) + m_down * kLast, m_map.rows() - 1);
            const int stopRow = rowStep * std::min(rowStep * edgeRow, rowStep * m_lastRow);

            // Whole rows of this block.
            std::uint64_t here = std::uint64_t{1} << (m_cell.col - base);
            for (; m_cell.row != stopRow; m_cell.row += rowStep, bits += rowStep) {
                const auto next = static_cast<unsigned>(lineOf(m_leaving) - base);
                if (next > kLast)
                    break;
                const std::uint64_t there = std::uint64_t{1} << next;
                if (((bits->solid | bits->special) & runBetween(here, there)) != 0)
                    break;
                m_nearest = std::min(m_nearest, pastLine(m_leaving, m_margin));
                m_leaving += m_stride;
                entered = m_cell.col = base + static_cast<int>(next);
                here = there;
            }

            // A row in which it meets something, ends, or leaves the block.
            const bool isLastRow = m_cell.row == m_lastRow;
            if (m_endsOnLine && isLastRow) [[unlikely]]
                return false;
            const Place place = std::array{m_leaving, m_end}[isLastRow];
            const int next = lineOf(place);
            const int reached = std::clamp(next - base, 0, kLast);
            const std::uint64_t filled = (bits->solid | bits->special) & runBetween(here, std::uint64_t{1} << reached);
            if (filled != 0) {
                const int first = std::array{std::countr_zero(filled), kLast - std::countl_zero(filled)}[m_delta.x < 0];
                m_cell.col = base + first;
                m_nearest = std::min(m_nearest, std::array{kFar, pastLine(place, m_margin)}[m_cell.col == next]);
                return (bits->special >> first & 1U) == 0 && meet(m_cell.col != entered, hit);
            }
            if (base + reached != next) {
                m_cell.col = base + reached + (next > base ? 1 : -1);
            } else {
                m_nearest = std::min(m_nearest, pastLine(place, m_margin));
                if (isLastRow)
                    return m_nearest >= 2 * m_margin;
                m_leaving += m_stride;
                entered = m_cell.col = next;
                m_cell.row += rowStep;
            }
            if (!m_map.grid().range().contains(m_cell)) [[unlikely]]
                return false;
        }
    }

private:
    /// In cells, with 32 bits after the point. Over all the rows of a map, the error stays below kNear.
    using Place = std::int64_t;
    static constexpr double kOne = 0x1p32;
    static constexpr Place kNear = 1 << 16;
    static constexpr Place kFar = Place{1} << 32;
    static constexpr int kLast = WallLookup::kBlockSide - 1;

    static Place placeOf(double value) { return static_cast<Place>(value); }
    static int lineOf(Place place) { return static_cast<int>(place >> 32); }

    /// Less than twice the margin for a place that is within it of a line of the grid.
    static Place pastLine(Place place, Place margin) { return static_cast<std::uint32_t>(place + margin); }

    /// Two bits, and those between them.
    static std::uint64_t runBetween(std::uint64_t a, std::uint64_t b) { return ((a - 1) ^ (b - 1)) | a | b; }

    /// The ray enters the first cell of a run from the row before, and the others from the side.
    bool meet(bool sideways, std::optional<QueryHit>& hit) const
    {
        const auto pick = [sideways](double x, double y) { return std::array{y, x}[sideways]; };
        const int right = static_cast<int>(m_delta.x > 0);
        const Vec2 face = m_map.boundsOf(m_cell + Cell{1 - right, 1 - m_down}).position();
        const double way = pick(m_delta.x, m_delta.y);
        if (m_nearest < 2 * m_margin || m_cell.col >= m_map.cols() || way == 0) [[unlikely]]
            return false;
        const double time = pick(face.x - m_from.x, face.y - m_from.y) / way;
        if (time <= 0 || time >= 1) [[unlikely]] // it starts in the cell, or only just reaches it
            return false;
        const Vec2 at = m_from + m_delta * time;
        QueryHit& found = hit.emplace();
        found.time = time;
        found.at = {pick(face.x, at.x), pick(at.y, face.y)};
        found.normal = {pick(1 - 2 * right, 0), pick(0, 1 - 2 * m_down)};
        found.target.cell = m_cell;
        return true;
    }

    const TileMap& m_map;
    Vec2 m_from;
    Vec2 m_delta;
    Cell m_cell;
    int m_lastRow = 0;
    int m_down = 0;
    Place m_end = 0;     ///< across, where the ray ends
    Place m_leaving = 0; ///< and where it leaves the row of `m_cell`
    Place m_stride = 0;  ///< how far that moves with each row
    Place m_margin = 0;
    Place m_nearest = kFar;    ///< the least pastLine() of the places at which it has left a row
    bool m_endsOnLine = false; ///< between two rows
    bool m_doubtful = false;
};

} // namespace

TILESTEP_FLATTEN bool castRayAmongWalls(const TileMap& map, Vec2 from, Vec2 to, std::optional<QueryHit>& hit)
{
    constexpr double kLongest = 1e7;
    constexpr double kShortest = 1e-3;
    const double extent = std::abs(to.x - from.x) + std::abs(to.y - from.y);
    if (!WallLookup(map).holds(from) || map.hasCollisionShapes() || !(extent > kShortest && extent < kLongest))
        [[unlikely]]
        return false;
    return TileRay(map, from, to).follow(hit);
}

} // namespace tilestep
