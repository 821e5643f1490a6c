#pragma once

#include <tilestep/resolve/move.h>

#include <QtGlobal>

#include <algorithm>
#include <cmath>
#include <random>

namespace tilestep::test {

/// Random numbers that are the same with every standard library.
class Dice {
public:
    explicit Dice(int seed) : m_engine(static_cast<std::uint64_t>(seed)) {}

    int below(int bound) { return static_cast<int>(m_engine() % static_cast<unsigned>(bound)); }
    bool oneIn(int times) { return below(times) == 0; }
    double between(double low, double high) { return low + (high - low) * std::ldexp(double(m_engine() >> 11U), -53); }

    template <typename T>
    T pick(std::initializer_list<T> choices)
    {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

    Mask mask(int width, int height)
    {
        const int sparseness = 2 + below(4);
        return {width, height, [&](int, int) { return oneIn(sparseness); }};
    }

private:
    std::mt19937_64 m_engine;
};

/// How many seeds a property is tried on. TILESTEP_SEED_FACTOR multiplies it, for a longer search.
inline int seeds(int usual)
{
    return usual * std::max(1, qEnvironmentVariableIntValue("TILESTEP_SEED_FACTOR"));
}

/// A small map with every kind of tile, some obstacles, and a box that may or may not start in the open.
/// Half of all numbers are round, because exact ties are where resolvers go wrong.
struct RandomScene {
    explicit RandomScene(int seed) : dice(seed)
    {
        const int width = dice.pick({16, 16, 16, 8, 1, 3, 10, 32});
        const int height = dice.oneIn(3) ? dice.pick({16, 1, 5, 24}) : width;
        map = TileMap(randomGrid(), width, height, {1}, randomTiles(width, height));
        Contacts pits;
        for (const Side side : kSides)
            pits.set(side, dice.oneIn(4));
        map.setPits(pits);
        for (int count = dice.below(3); count > 0; --count)
            obstacles.push_back(randomBox(dice.oneIn(4) ? 6 : 0));
        box = randomBox(0);
        options = {.grounded = dice.oneIn(2),
                   .dropThrough = dice.oneIn(6),
                   .stepUp = dice.oneIn(2) ? 0 : height * dice.pick({0.25, 0.5, 1.0})};
    }

    /// A displacement of up to `tiles` tiles on each axis.
    Vec2 delta(double tiles)
    {
        Vec2 result;
        for (const Axis axis : kAxes) {
            const double most = std::min(tiles * map.tileSize()[axis], 1e9) * dice.pick({1.0, 1.0, 0.1, 1e-3, 0.0});
            result[axis] = roundish(-most, most, map.tileSize()[axis]);
        }
        return result;
    }

    [[nodiscard]] Move move(Vec2 displacement) const
    {
        return {box, displacement, options, mask ? &*mask : nullptr, obstacles};
    }

    /// Turns the scene over, left for right. Short rows are first filled with walls.
    void mirror()
    {
        Grid grid(map.cols(), map.rows());
        for (const Cell cell : map.range())
            grid.set({map.cols() - 1 - cell.col, cell.row}, map.at(cell));
        std::map<TileId, Tile> tiles = map.tiles();
        for (auto& entry : tiles) {
            Shape& shape = entry.second.shape;
            std::swap(shape.left, shape.right);
            shape.direction = axisOf(shape.direction) == Axis::X ? opposite(shape.direction) : shape.direction;
            shape.mask = Mask(map.tileWidth(), map.tileHeight(),
                              [&](int x, int y) { return shape.mask.at(map.tileWidth() - 1 - x, y); });
        }
        const Contacts pits = mirrored(map.pits());
        map = TileMap(grid, map.tileWidth(), map.tileHeight(), map.solidIds(), tiles);
        map.setPits(pits);
        for (Box& obstacle : obstacles)
            obstacle = mirrored(obstacle);
        box = mirrored(box);
    }

    [[nodiscard]] Box mirrored(const Box& other) const { return other.at(Axis::X, map.bounds().w - other.right()); }

    [[nodiscard]] static Contacts mirrored(Contacts contacts)
    {
        const bool left = contacts.has(Side::Left);
        contacts.set(Side::Left, contacts.has(Side::Right));
        contacts.set(Side::Right, left);
        return contacts;
    }

    Dice dice;
    TileMap map;
    std::vector<Box> obstacles;
    Box box;
    ResolverOptions options;
    std::optional<Mask> mask;

private:
    static constexpr int kIds = 14;

    double roundish(double low, double high, double tile)
    {
        const double value = dice.between(low, high);
        const double grain = dice.pick({0.0, 0.0, 0.1, 1.0, tile / 4, tile});
        return grain == 0 ? value : std::trunc(value / grain) * grain;
    }

    Box randomBox(double tilesOutside)
    {
        Vec2 corner;
        Vec2 size;
        for (const Axis axis : kAxes) {
            const double tile = map.tileSize()[axis];
            size[axis] = dice.pick({0.1, tile, tile * 0.75, tile * 0.5, dice.between(0.1, 2 * tile)});
            corner[axis] = roundish(-tilesOutside * tile, map.bounds().high(axis) + tilesOutside * tile, tile);
        }
        return {corner.x, corner.y, size.x, size.y};
    }

    Grid randomGrid()
    {
        Grid grid;
        const int cols = 4 + dice.below(6);
        const int sparseness = 2 + dice.below(5);
        for (int rows = 4 + dice.below(5); rows > 0; --rows) {
            std::vector<TileId> ids(dice.oneIn(8) ? cols - 2 : cols);
            for (TileId& id : ids)
                id = dice.oneIn(sparseness) ? std::max(1, dice.below(kIds)) : 0;
            grid.appendRow(ids);
        }
        return grid;
    }

    std::map<TileId, Tile> randomTiles(int width, int height)
    {
        const auto level = [&] { return dice.pick({0.0, 0.5, 1.0, dice.between(0, 1)}); };
        std::map<TileId, Tile> tiles;
        tiles[2].shape = Shape::slope(0, 1);
        tiles[3].shape = Shape::slope(1, 0);
        tiles[4].shape = Shape::slope(0.5, 0.5);
        for (TileId id = 5; id <= 9; ++id) {
            const double left = level();
            tiles[id].shape = Shape::slope(left, level(), id > 6);
        }
        tiles[10].shape = {.type = Shape::Type::OneWay};
        tiles[11].shape = {.type = Shape::Type::Ladder};
        tiles[12].shape = {.type = Shape::Type::Ledge, .direction = kSides[dice.below(4)]};
        const int maskWidth = 1 + dice.below(width);
        tiles[13].shape = {.type = Shape::Type::Mask, .mask = dice.mask(maskWidth, 1 + dice.below(height + 2))};
        return tiles;
    }
};

} // namespace tilestep::test
