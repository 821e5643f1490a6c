#include "sketch.h"

namespace tilestep::test {

TileMap sketch(const std::vector<std::string>& rows, int tileSize)
{
    const std::map<char, Shape> shapes{{'-', {.type = Shape::Type::OneWay}}, {'H', {.type = Shape::Type::Ladder}},
                                       {'v', {.type = Shape::Type::Ledge}},  {'/', Shape::slope(0, 1)},
                                       {'\\', Shape::slope(1, 0)},           {'a', Shape::slope(0, 0.5)},
                                       {'b', Shape::slope(0.5, 1)},          {'c', Shape::slope(1, 0.5)},
                                       {'d', Shape::slope(0.5, 0)},          {'_', Shape::slope(0.5, 0.5)},
                                       {'7', Shape::slope(0, 1, true)},      {'F', Shape::slope(1, 0, true)}};

    Grid grid;
    std::map<TileId, Tile> tiles;
    for (const std::string& row : rows) {
        std::vector<TileId> ids;
        for (const char letter : row) {
            ids.push_back(letter == '.' ? 0 : letter == '#' ? 1 : letter);
            if (shapes.contains(letter))
                tiles[letter].shape = shapes.at(letter);
        }
        grid.appendRow(ids);
    }
    return {grid, tileSize, tileSize, {1}, tiles};
}

Level sketchLevel(const std::vector<std::string>& rows, std::vector<Entity> entities)
{
    return {.map = sketch(rows), .entities = std::move(entities)};
}

} // namespace tilestep::test
