#include "turning.h"

#include "formats/sheet_image.h"

namespace tilestep {
namespace {

Vec2 turnedVector(Vec2 vector, Flips flips)
{
    if ((flips & ArtCell::kFlipDiagonal) != 0)
        std::swap(vector.x, vector.y);
    return {(flips & ArtCell::kFlipX) != 0 ? 0 - vector.x : vector.x,
            (flips & ArtCell::kFlipY) != 0 ? 0 - vector.y : vector.y};
}

Side turnedSide(Side side, Flips flips)
{
    const Vec2 turned = turnedVector(Vec2::along(axisOf(side), signOf(side)), flips);
    return turned.x != 0 ? leadingSide(Axis::X, turned.x) : leadingSide(Axis::Y, turned.y);
}

std::optional<Shape> turnedSlope(Shape slope, Flips flips)
{
    if ((flips & ArtCell::kFlipDiagonal) != 0) {
        if (std::abs(slope.left - slope.right) != 1)
            return std::nullopt;
        // A triangle in the bottom-left corner and one in the top-right change places; the other two stay.
        if (slope.ceiling == (slope.left == 0))
            slope = Shape::slope(slope.right, slope.left, !slope.ceiling);
    }
    if ((flips & ArtCell::kFlipX) != 0)
        std::swap(slope.left, slope.right);
    slope.ceiling = slope.ceiling != ((flips & ArtCell::kFlipY) != 0);
    return slope;
}

Mask turnedPixels(const Shape& shape, Flips flips, const TileMap& map)
{
    const Cell size{map.tileWidth(), map.tileHeight()};
    const Mask source = shapePixels(shape, {size.col, size.row});
    return {size.col, size.row, [&](int x, int y) {
                // The flips are undone first, and then the transposition, which stretches a tile that is not square.
                const Cell place = turnedPlace({x, y}, size, flips & ~ArtCell::kFlipDiagonal);
                if ((flips & ArtCell::kFlipDiagonal) == 0)
                    return source.at(place.col, place.row);
                return source.at(place.row * size.col / size.row, place.col * size.row / size.col);
            }};
}

Tile turnedTile(Tile tile, TurnedFrom origin, const TileMap& map)
{
    tile.shape = turnedShape(tile.shape, origin.flips, map);
    for (CollisionShape& shape : tile.collisionShapes)
        turnWithin(shape, origin.flips, map.boundsOf({}));
    tile.conveyor = turnedVector(tile.conveyor, origin.flips);
    tile.turnedFrom = origin;
    return tile;
}

} // namespace

Flips combined(Flips first, Flips second)
{
    const bool flipsOneAxis = ((first & ArtCell::kFlipX) != 0) != ((first & ArtCell::kFlipY) != 0);
    if ((second & ArtCell::kFlipDiagonal) != 0 && flipsOneAxis)
        first ^= ArtCell::kFlipX | ArtCell::kFlipY;
    return first ^ second;
}

Cell turnedPlace(Cell cell, Cell size, Flips flips)
{
    if ((flips & ArtCell::kFlipDiagonal) != 0) {
        std::swap(cell.col, cell.row);
        std::swap(size.col, size.row);
    }
    return {(flips & ArtCell::kFlipX) != 0 ? size.col - 1 - cell.col : cell.col,
            (flips & ArtCell::kFlipY) != 0 ? size.row - 1 - cell.row : cell.row};
}

Shape turnedShape(const Shape& shape, Flips flips, const TileMap& map)
{
    switch (shape.type) {
    case Shape::Type::None:
    case Shape::Type::Ladder: break;
    case Shape::Type::OneWay:
        if (const Side through = turnedSide(Side::Up, flips); through != Side::Up)
            return {.type = Shape::Type::Ledge, .direction = through};
        break;
    case Shape::Type::Ledge:
        return {.type = Shape::Type::Ledge, .direction = turnedSide(shape.direction, flips), .unknown = shape.unknown};
    case Shape::Type::Slope:
        if (const auto slope = turnedSlope(shape, flips))
            return *slope;
        [[fallthrough]];
    case Shape::Type::Mask: return {.type = Shape::Type::Mask, .mask = turnedPixels(shape, flips, map)};
    }
    return shape;
}

void turnWithin(CollisionShape& shape, Flips flips, const Box& frame)
{
    for (Vec2& point : shape.points) {
        Vec2 place = point - frame.position();
        if ((flips & ArtCell::kFlipDiagonal) != 0)
            place = {place.y * frame.w / frame.h, place.x * frame.h / frame.w};
        point = frame.position()
                + Vec2{(flips & ArtCell::kFlipX) != 0 ? frame.w - place.x : place.x,
                       (flips & ArtCell::kFlipY) != 0 ? frame.h - place.y : place.y};
    }
}

bool turnAlike(const Tile& a, const Tile& b)
{
    return a.shape == b.shape && a.conveyor == b.conveyor && a.collisionShapes == b.collisionShapes;
}

TileId turnedId(TileMap& map, TileId id, Flips flips)
{
    const Tile* tile = map.tile(id);
    if (flips == 0 || !tile)
        return id;
    if (const auto origin = tile->turnedFrom; origin && map.tile(origin->id) && !map.tile(origin->id)->turnedFrom)
        return turnedId(map, origin->id, combined(origin->flips, flips));

    const TurnedFrom origin{id, flips};
    const Tile turned = turnedTile(*tile, origin, map);
    if (turnAlike(turned, *tile))
        return id;
    for (const auto& [existing, described] : map.tiles()) {
        if (described.turnedFrom == origin)
            return existing;
    }
    const TileId added = unusedId(map);
    map.setTile(added, turned);
    map.setSolid(added, map.solidIds().contains(id));
    return added;
}

void describeTile(TileMap& map, TileId id, const Tile& tile, bool solid)
{
    const TileMap before = map;
    map.setTile(id, tile);
    map.setSolid(id, solid);
    for (const auto& [other, described] : before.tiles()) {
        if (described.turnedFrom && described.turnedFrom->id == id && other != id) {
            map.setTile(other, turnedTile(tile, *described.turnedFrom, map));
            map.setSolid(other, solid);
        }
    }
}

TileId unusedId(const TileMap& map)
{
    const std::vector<TileId> used = map.grid().distinctValues();
    TileId id = 1;
    while (map.tile(id) || map.solidIds().contains(id) || std::ranges::binary_search(used, id))
        ++id;
    return id;
}

} // namespace tilestep
