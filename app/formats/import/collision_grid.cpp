#include "collision_grid.h"

#include "formats/sheet_image.h"
#include "imported_map.h"
#include "source_list.h"

#include <tilestep/io/field.h>

namespace tilestep {
namespace {

/// Whether an edge of the polygon passes through the inside of the box.
bool cutsThrough(const ImportedShape& polygon, const Box& box)
{
    Vec2 from = polygon.points.back();
    for (const Vec2 to : polygon.points) {
        const auto sideOf = [&](double x, double y) {
            return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
        };
        const auto [low, high] = std::minmax({sideOf(box.x, box.y), sideOf(box.right(), box.y),
                                              sideOf(box.x, box.bottom()), sideOf(box.right(), box.bottom())});
        if (low < 0 && high > 0 && overlaps(Box{}.at(from).swept(to - from), box))
            return true;
        from = to;
    }
    return false;
}

/// The slope whose surface passes through the top pixel of every column, if there is one. The author drew the shape on
/// purpose, so nothing looser will do. Round heights are tried first, because slopes must meet their neighbours
/// exactly.
std::optional<Shape> slopeOfPixels(const Mask& pixels, bool ceiling)
{
    const double full = pixels.height();
    // A point placed with the mouse on a large tile is often a pixel or two off, at the tile's edges too.
    const double slack = std::max(0.75, std::min(pixels.width(), pixels.height()) / 40.0);
    const int edge = floorToInt(slack);
    std::vector<double> heights;
    for (int x = edge; x < pixels.width() - edge; ++x) {
        int height = pixels.height();
        while (height > 0 && !pixels.at(x, ceiling ? height - 1 : pixels.height() - height))
            --height;
        if (height - pixels.countIn({x + 0.0, 0, 1, full}) > edge)
            return std::nullopt;
        heights.push_back(height);
    }
    if (std::ranges::max(heights) <= slack)
        return std::nullopt;
    const auto fits = [&](double left, double right) {
        double x = edge + 0.5;
        return std::ranges::all_of(heights, [&](double height) {
            return std::abs(std::lerp(left, right, x++ / pixels.width()) * full - height) <= slack;
        });
    };
    for (const double steps : {1.0, 2.0, 4.0, 3.0, full}) {
        const auto rounded = [&](double height, int nudge) {
            return std::clamp((std::round(height / full * steps) + nudge) / steps, 0.0, 1.0);
        };
        for (const int first : {0, -1, 1}) {
            for (const int last : {0, -1, 1}) {
                if (fits(rounded(heights.front(), first), rounded(heights.back(), last)))
                    return Shape::slope(rounded(heights.front(), first), rounded(heights.back(), last), ceiling);
            }
        }
    }
    return std::nullopt;
}

std::optional<Shape> shapeOfPixels(const Mask& pixels)
{
    if (pixels.count() == 0)
        return std::nullopt;
    if (pixels.count() == pixels.width() * pixels.height())
        return Shape{};
    for (const bool ceiling : {false, true}) {
        if (auto slope = slopeOfPixels(pixels, ceiling))
            return slope->left == 1 && slope->right == 1 ? Shape{} : *slope;
    }
    return Shape{.type = Shape::Type::Mask, .mask = pixels};
}

} // namespace

CollisionGrid::CollisionGrid(Cell size, Cell tileSize)
    : m_layout(Grid(size.col, size.row), tileSize.col, tileSize.row), m_grid(size.col, size.row)
{
}

TileId CollisionGrid::freeId(TileId wanted)
{
    while (m_tiles.contains(m_nextId))
        ++m_nextId;
    return wanted > 0 && !m_tiles.contains(wanted) ? wanted : m_nextId;
}

TileId CollisionGrid::addId(TileId wanted, Tile tile, Role role)
{
    const TileId id = freeId(wanted);
    giveRole(tile, role);
    m_tiles[id] = std::move(tile);
    m_roles[id] = role;
    return id;
}

TileId CollisionGrid::idFor(Role role, const Shape& shape, std::optional<TurnedFrom> turnedFrom)
{
    constexpr std::array kNames{"", "wall", "one-way", "ladder", "deadly"};
    Tile tile{.name = kNames[static_cast<std::size_t>(role)], .turnedFrom = turnedFrom};
    giveRole(tile, role);
    if (shape.type != Shape::Type::None) {
        tile.shape = shape;
        tile.name = role == Role::Solid ? Shape::kTypeNames[static_cast<std::size_t>(shape.type)] : tile.name;
    }
    const std::pair key{role, shape.mask.count()};
    for (auto [known, end] = m_shared.equal_range(key); known != end; ++known) {
        spend(8);
        if (m_tiles[known->second] == tile)
            return known->second;
    }
    const TileId id = addId(0, {}, role);
    m_tiles[id] = std::move(tile);
    m_shared.emplace(key, id);
    return id;
}

void CollisionGrid::spend(double work)
{
    constexpr double kMostWork = 1e9;
    m_work += work;
    if (m_work > kMostWork)
        throw ParseError({.cause = "its collision shapes are past the limit of 1e9 tests of a pixel against an edge; "
                                   "--no-guess leaves them out"});
}

std::optional<Shape> CollisionGrid::shapeIn(std::span<const ImportedShape> outlines, const Box& cell, Role role)
{
    std::vector<const ImportedShape*> cutting;
    double edges = 0;
    for (const ImportedShape& outline : outlines) {
        if (cutsThrough(outline, cell.grown(-0.25))) {
            cutting.push_back(&outline);
            edges += static_cast<double>(outline.points.size());
        } else if (Polygon{outline.points}.contains(cell.centre())) {
            return Shape{};
        }
    }
    if (cutting.empty())
        return std::nullopt;
    // A ladder or a one-way platform has no other shape.
    if (role == Role::OneWay || role == Role::Ladder)
        return Shape{};
    constexpr double kFitting = 16;
    spend(cell.w * cell.h * (edges + kFitting));
    return shapeOfPixels({m_layout.tileWidth(), m_layout.tileHeight(), [&](int x, int y) {
                              return std::ranges::any_of(cutting, [&](const ImportedShape* outline) {
                                  return Polygon{outline->points}.contains(cell.position() + Vec2{x + 0.5, y + 0.5});
                              });
                          }});
}

CollisionGrid::Footprint CollisionGrid::footprintOf(std::span<const ImportedShape> outlines, Role role,
                                                    const CellRange& within)
{
    const CellRange cells = m_layout.cellsUnder(boundsOf(outlines)).clippedTo(within);
    if (cells.empty())
        return {};
    for (const ImportedShape& outline : outlines)
        spend(16.0 * cells.cols() * cells.rows() * static_cast<double>(outline.points.size()));
    Footprint footprint;
    for (const Cell cell : cells) {
        if (const auto shape = shapeIn(outlines, m_layout.boundsOf(cell), role))
            footprint.emplace_back(cell, idFor(role, *shape));
    }
    return footprint;
}

TileId CollisionGrid::layered(TileId below, TileId above)
{
    const Role lower = m_roles[below];
    const Role upper = m_roles[above];
    if (upper == Role::None)
        return lower == Role::None ? above : below;
    if (lower != Role::Solid || upper == Role::Ladder || upper == Role::Deadly)
        return above;
    if (upper == Role::Solid && shapeOf(above).type == Shape::Type::None)
        return above;
    if (upper == Role::OneWay || shapeOf(below).type == Shape::Type::None)
        return below;

    const QSize size(m_layout.tileWidth(), m_layout.tileHeight());
    spend(32.0 * size.width() * size.height());
    const Mask a = shapePixels(shapeOf(below), size);
    const Mask b = shapePixels(shapeOf(above), size);
    const auto both =
        shapeOfPixels({size.width(), size.height(), [&](int x, int y) { return a.at(x, y) || b.at(x, y); }});
    return both ? idFor(Role::Solid, *both) : above;
}

void CollisionGrid::put(const Footprint& footprint, Cell shift)
{
    if (footprint.size() > 1)
        spend(8.0 * static_cast<double>(footprint.size()));
    for (auto [cell, id] : footprint) {
        cell = cell + shift;
        if (!m_grid.contains(cell))
            continue;
        if (const TileId below = m_grid.at(cell); below != 0 && below != id) {
            const auto [known, isNew] = m_layered.try_emplace({below, id});
            if (isNew)
                known->second = layered(below, id);
            id = known->second;
        }
        m_grid.set(cell, id);
    }
}

TileMap CollisionGrid::finish() const
{
    std::set<TileId> solidIds;
    for (const auto& [id, role] : m_roles) {
        // A resolver that knows no shapes is better off with a block than with a hole.
        if (role == Role::Solid)
            solidIds.insert(id);
    }
    return {m_grid, m_layout.tileWidth(), m_layout.tileHeight(), std::move(solidIds), m_tiles};
}

} // namespace tilestep
