#include "collision_grid.h"

#include "cell_shapes.h"
#include "formats/import/source_list.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <algorithm>
#include <utility>

namespace tilestep {
namespace {

Role importRoleOf(CollisionShape::Role role)
{
    constexpr std::array kRoles{Role::Solid, Role::OneWay, Role::Ladder, Role::Deadly};
    return kRoles[static_cast<std::size_t>(role)];
}

std::vector<double> numbersOfTile(const Tile& tile, Role role)
{
    std::vector<double> numbers;
    const auto add = [&](auto... values) { (numbers.push_back(static_cast<double>(values)), ...); };
    const TurnedFrom from = tile.turnedFrom.value_or(TurnedFrom{});
    add(role, tile.shape.type, tile.shape.left, tile.shape.right, tile.shape.ceiling, from.id, from.flips);
    for (const CollisionShape& part : tile.collisionShapes) {
        add(part.role, part.isLine, part.points.size());
        for (const Vec2 point : part.points)
            add(point.x, point.y);
    }
    return numbers;
}

} // namespace

CollisionShape::Role shapeRoleOf(Role role)
{
    switch (role) {
    case Role::OneWay: return CollisionShape::Role::OneWay;
    case Role::Ladder: return CollisionShape::Role::Ladder;
    case Role::Deadly: return CollisionShape::Role::Deadly;
    default: return CollisionShape::Role::Solid;
    }
}

std::optional<TileId> CollisionGrid::ownIdOf(const Footprint& footprint)
{
    const bool isOwn = footprint.size() == 1 && footprint.front().first == Cell{};
    return isOwn ? std::optional(footprint.front().second) : std::nullopt;
}

CollisionGrid::CollisionGrid(Cell size, Cell tileSize)
    : m_layout(Grid(size.col, size.row), tileSize.col, tileSize.row), m_grid(size.col, size.row)
{
}

bool CollisionGrid::isOnGrid(Vec2 point) const
{
    return m_layout.boundsOf(m_layout.cellAt(point)).position() == point;
}

void CollisionGrid::spend(double work)
{
    constexpr double kMostWork = 1e9;
    m_work += work;
    if (m_work > kMostWork)
        throw ParseError({.cause = "its collision shapes are past the limit of 1e9 steps of fitting them to cells; "
                                   "--no-guess leaves them out"});
}

void CollisionGrid::spendOn(const CollisionShape& shape)
{
    if (std::ssize(shape.points) > limits::kShapePoints)
        throw ParseError({.cause = concat("a collision shape of ", shape.points.size(), " points is past the limit of ",
                                          limits::kShapePoints)});
    constexpr double kStepsPerPoint = 100;
    spend(kStepsPerPoint * static_cast<double>(shape.points.size()));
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

TileId CollisionGrid::sharedId(Tile tile, Role role)
{
    std::vector<double> numbers = numbersOfTile(tile, role);
    constexpr double kStepsPerNumber = 100;
    spend(kStepsPerNumber * static_cast<double>(numbers.size()));
    const auto [known, isNew] = m_shared.try_emplace(std::move(numbers));
    if (isNew) {
        known->second = addId(0, {}, role);
        m_tiles[known->second] = std::move(tile);
    }
    return known->second;
}

TileId CollisionGrid::idFor(Role role)
{
    constexpr std::array kNames{"", "wall", "one-way", "ladder", "deadly"};
    Tile tile{.name = kNames[static_cast<std::size_t>(role)]};
    giveRole(tile, role);
    return sharedId(std::move(tile), role);
}

TileId CollisionGrid::turnedId(TileId id, TurnedFrom from)
{
    Tile tile = m_tiles.at(id);
    tile.turnedFrom = from;
    return sharedId(std::move(tile), m_roles.at(id));
}

TileId CollisionGrid::idOfParts(std::vector<CollisionShape> parts, double slack)
{
    const auto isSolid = [](const CollisionShape& part) { return part.role == CollisionShape::Role::Solid; };
    const auto isWall = [&](const CollisionShape& part) {
        return isSolid(part) && builtInShapeOf({&part, 1}, m_layout.tileSize(), slack) == Shape{};
    };
    if (std::ranges::any_of(parts, isWall)) {
        std::erase_if(parts, [&](const CollisionShape& part) {
            return part.role != CollisionShape::Role::Deadly && !leavesCell(part, m_layout.tileSize(), slack);
        });
        parts.push_back(CollisionShape::rectangle(m_layout.boundsOf({})));
    }
    const Role role = std::ranges::any_of(parts, isSolid) ? Role::Solid : importRoleOf(parts.front().role);
    const auto shape = builtInShapeOf(parts, m_layout.tileSize(), slack);
    if (!shape)
        return sharedId({.name = "shapes", .collisionShapes = std::move(parts)}, role);
    return shape->type == Shape::Type::Slope ? sharedId({.name = "slope", .shape = *shape}, role) : idFor(role);
}

bool CollisionGrid::fillsCell(TileId id) const
{
    return m_tiles.at(id).collisionShapes.empty() && m_tiles.at(id).shape.type != Shape::Type::Slope;
}

std::vector<CollisionShape> CollisionGrid::partsOf(TileId id) const
{
    const Tile& tile = m_tiles.at(id);
    if (!tile.collisionShapes.empty())
        return tile.collisionShapes;
    return {polygonOfShape(tile.shape, m_layout.tileSize(), shapeRoleOf(m_roles.at(id)))};
}

std::optional<CellRange> CollisionGrid::cellsFilledBy(const CollisionShape& shape) const
{
    const auto box = uprightRectangleOf(shape);
    if (!box || !isOnGrid(box->position()) || !isOnGrid(box->position() + box->size()))
        return std::nullopt;
    CellRange cells = m_layout.cellsUnder(*box);
    // Only a platform's top is stood on.
    if (shape.role == CollisionShape::Role::OneWay)
        cells.last.row = cells.first.row;
    return cells;
}

CollisionGrid::Footprint CollisionGrid::footprintOf(std::span<const CollisionShape> shapes, double slack)
{
    Footprint footprint;
    std::vector<CollisionShape> own;
    const Box reach = Box{}.grown(limits::kTileShapeReach);
    for (const CollisionShape& shape : shapes) {
        spendOn(shape);
        if (!std::ranges::all_of(shape.points, [&](Vec2 point) { return reach.contains(point); }))
            throw ParseError({.cause = concat("a tile's collision shape is past the limit of ", limits::kTileShapeReach,
                                              " pixels from its cell; --no-guess leaves it out")});
        constexpr int kMostCellsPerSide = 32;
        const auto cells = leavesCell(shape, m_layout.tileSize()) ? cellsFilledBy(shape) : std::nullopt;
        if (!cells || std::max(cells->cols(), cells->rows()) > kMostCellsPerSide) {
            own.push_back(shape);
            continue;
        }
        for (const Cell cell : *cells)
            footprint.emplace_back(cell, idFor(importRoleOf(shape.role)));
    }
    if (!own.empty())
        footprint.emplace_back(Cell{}, idOfParts(std::move(own), slack));
    return footprint;
}

TileId CollisionGrid::combined(TileId below, TileId above)
{
    const Role lower = m_roles.at(below);
    const Role upper = m_roles.at(above);
    if (upper == Role::None || lower == Role::None)
        return lower == Role::None ? above : below;
    if (fillsCell(below) && fillsCell(above)) {
        if (upper == lower || upper == Role::Solid || upper == Role::Ladder)
            return above;
        // A ladder is one-way at its top, so it stands in for a platform that it passes through.
        if (lower == Role::Solid || (lower == Role::Ladder && upper == Role::OneWay))
            return below;
    }

    std::vector<CollisionShape> parts = partsOf(below);
    for (CollisionShape& part : partsOf(above)) {
        spend(static_cast<double>(parts.size()));
        if (std::ranges::find(parts, part) == parts.end())
            parts.push_back(std::move(part));
    }
    constexpr double kRounding = 1e-6;
    // What is inside another layer's wall is never touched.
    if ((fillsCell(below) && lower == Role::Solid) || (fillsCell(above) && upper == Role::Solid))
        std::erase_if(parts, [&](const CollisionShape& part) {
            return part.role == CollisionShape::Role::Deadly && !leavesCell(part, m_layout.tileSize());
        });
    return idOfParts(std::move(parts), kRounding);
}

TileId CollisionGrid::layered(TileId below, TileId above)
{
    if (below == 0 || below == above)
        return above;
    const auto [known, isNew] = m_layered.try_emplace({below, above});
    if (isNew)
        known->second = combined(below, above);
    return known->second;
}

void CollisionGrid::put(const Footprint& footprint, Cell at)
{
    spend(8.0 * static_cast<double>(footprint.size()));
    for (const auto& [offset, id] : footprint) {
        if (const Cell cell = at + offset; m_grid.contains(cell))
            m_grid.set(cell, layered(m_grid.at(cell), id));
    }
}

bool CollisionGrid::fillCells(const CollisionShape& shape)
{
    const auto cells = cellsFilledBy(shape);
    if (!cells || cells->clippedTo(m_layout.range()) != *cells)
        return false;
    spend(8.0 * cells->cols() * cells->rows());
    const TileId id = idFor(importRoleOf(shape.role));
    for (const Cell cell : *cells)
        m_grid.set(cell, layered(m_grid.at(cell), id));
    return true;
}

void CollisionGrid::addShape(CollisionShape shape)
{
    spendOn(shape);
    if (std::ssize(m_shapes) == limits::kCollisionShapes)
        throw ParseError({.cause = concat("its collision shapes are past the limit of ", limits::kCollisionShapes,
                                          "; --no-guess leaves them out")});
    m_shapes.push_back(std::move(shape));
}

TileMap CollisionGrid::finish() const
{
    std::set<TileId> solidIds;
    for (const auto& [id, role] : m_roles) {
        // A resolver that knows no shapes is better off with a block than with a hole.
        if (role == Role::Solid)
            solidIds.insert(id);
    }
    TileMap map(m_grid, m_layout.tileWidth(), m_layout.tileHeight(), std::move(solidIds), m_tiles);
    map.setCollisionShapes(m_shapes);
    return map;
}

} // namespace tilestep
