#include "random_shapes.h"
#include "support/suite.h"

#include <tilestep/geometry/box_grid.h>
#include <tilestep/geometry/box_tree.h>
#include <tilestep/geometry/text.h>
#include <tilestep/resolve/ground_move.h>
#include <tilestep/resolve/smooth.h>

#include <bit>

namespace tilestep::test {

/// A traced move is always worked out in full, so it shows what the way over ground must give.
class GroundMoveTest : public QObject {
    Q_OBJECT

    static double anyHair(Dice& dice)
    {
        return dice.oneIn(8) ? dice.pick({1e-13, 5e-10, 2e-9, 4e-8, 7e-8, 1e-7, 3e-7, 1e-5, 3e-5}) * dice.pick({1, -1})
                             : 0;
    }

    /// Gives a scene rolling ground of slopes and of a line or a polygon, across the seam of two blocks of cells.
    static void layHills(RandomScene& scene)
    {
        Dice& dice = scene.dice;
        TileMap& map = scene.map;
        map.setGrid(Grid(72, 12));
        int height = 12; // in half tiles
        for (int col = 54; col < map.cols(); ++col) {
            const int next =
                std::clamp(height + dice.pick({-1, 0, 1}) * (height % 2 == 0 ? 1 + dice.below(2) : 1), 6, 16);
            const int base = std::min(height, next) / 2;
            const TileId id = dice.pick({100, 100, 20'000}) + col;
            map.setTile(id, {.shape = Shape::slope(height / 2.0 - base, next / 2.0 - base)});
            for (int level = 0; level <= base; ++level)
                map.set({col, map.rows() - 1 - level}, level < base ? 1 : dice.oneIn(12) ? dice.below(14) : id);
            height = next;
        }
        std::vector<CollisionShape> shapes(dice.below(3));
        const Vec2 size = map.tileSize();
        for (CollisionShape& shape : shapes) {
            shape.isLine = dice.oneIn(2);
            shape.role = dice.oneIn(4) ? CollisionShape::Role::OneWay : CollisionShape::Role::Solid;
            for (Vec2 point{54 * size.x, 5 * size.y}; point.x < map.bounds().w;) {
                shape.points.push_back(point);
                const double run = size.x * dice.pick({0.25, 0.75, 1.0, dice.between(0, 2)});
                point = point + Vec2{run, run * dice.pick({0.0, 0.5, -0.5, dice.between(-2.2, 2.2)}) + anyHair(dice)};
            }
            if (!shape.isLine)
                shape.points.insert(shape.points.end(), {map.bounds().size(), {54 * size.x, map.bounds().h}});
        }
        map.setCollisionShapes(shapes);
        scene.box = scene.box.at(Vec2{dice.pick({60.0, dice.between(58, 68)}) * size.x, size.y / 2});
        for (Box& obstacle : scene.obstacles)
            obstacle = obstacle.moved({58 * size.x, 0});
    }

    static bool haveSameBits(const Resolution& a, const Resolution& b)
    {
        using Bits = std::array<std::uint64_t, 4>;
        return a == b && std::bit_cast<Bits>(a.box) == std::bit_cast<Bits>(b.box);
    }

private slots:
    void givesWhatTheFullWalkGives()
    {
        int taken = 0;
        int onSlopes = 0;
        for (int seed = 0; seed < seeds(400); ++seed) {
            RandomScene scene(seed);
            Dice& dice = scene.dice;
            if (!dice.oneIn(3))
                layHills(scene);
            else if (dice.oneIn(2))
                addRandomShapes(scene.map, dice, 5);
            const Vec2 size = scene.map.tileSize();
            scene.box = resolveSmooth(scene.map, scene.move({0, 8 * size.y})).box;
            for (int frame = 0; frame < 60; ++frame) {
                const double toLine =
                    std::round(scene.box.x / size.x) * size.x - dice.pick({0.0, scene.box.w}) - scene.box.x;
                const Vec2 delta{dice.pick({0.0, toLine, size.x / 4, -size.x / 8, dice.between(-0.3, 0.3) * size.x,
                                            dice.between(-1, 1) * size.x})
                                     + anyHair(dice),
                                 dice.pick({0.0, 0.02, 0.02, 0.25, dice.between(-0.5, 1)}) * size.y + anyHair(dice)};
                scene.options.grounded = !dice.oneIn(4);
                scene.box.y += anyHair(dice);
                const Move move = scene.move(delta);
                Trace trace;
                const Resolution full = resolveSmooth(scene.map, move, trace);
                if (Resolution quick; resolveOverGround(scene.map, move, quick)) {
                    QVERIFY2(haveSameBits(quick, full), concat("seed ", seed, ", frame ", frame, ": ", quick.box.x,
                                                               ", ", quick.box.y, " for ", full.box.x, ", ", full.box.y)
                                                            .c_str());
                    ++taken;
                    onSlopes += move.box.y != full.box.y && full.contacts.has(Side::Down) ? 1 : 0;
                }
                scene.box = full.box;
            }
        }
        QVERIFY2(taken > 5000 && onSlopes > 2000, concat(taken, " and ", onSlopes).c_str());
    }

    void followsChangesToATile()
    {
        TileMap map(Grid(4, 4), 16, 16);
        map.set({1, 2}, 7);
        const auto landing = [&] { return resolveSmooth(map, {{18, 20, 4, 4}, {0, 16}}).box.bottom(); };
        map.setTile(7, {.shape = Shape::slope(0.75, 0.75)});
        QCOMPARE(landing(), 36.0);
        map.setTile(7, {.shape = Shape::slope(0.875, 0.875)});
        QCOMPARE(landing(), 34.0);
        map.setTileSize(16, 12);
        QCOMPARE(landing(), 25.5);
    }

    void theGridOfBoxesFindsWhatTheTreeFinds()
    {
        int answered = 0;
        for (int seed = 0; seed < seeds(40); ++seed) {
            Dice dice(seed);
            const double room = dice.pick({200.0, 1000.0, 1e9});
            const auto anyBox = [&](double largest) {
                const auto number = [&](double low, double high) {
                    return std::round(dice.between(low, high) / 4) * 4;
                };
                return Box{number(-room, room), number(-room, room), number(0, largest), number(0, largest)};
            };
            std::vector<Box> boxes(dice.below(200));
            std::ranges::generate(boxes, [&] { return anyBox(dice.oneIn(30) ? room : 60); });
            const BoxTree tree(boxes);
            const BoxGrid grid(boxes, tree.order());
            for (int search = 0; search < 200; ++search) {
                const Box area = anyBox(56);
                std::vector<int> fromGrid;
                std::vector<int> fromTree;
                tree.forEachTouching(area, [&](int box) { fromTree.push_back(box); });
                const bool hasList = grid.forEachTouching(area, [&](int box) { fromGrid.push_back(box); });
                QVERIFY(hasList ? fromGrid == fromTree : fromGrid.empty());
                answered += fromGrid.empty() ? 0 : 1;
            }
        }
        QVERIFY(answered > 500);
    }
};

TILESTEP_SUITE(GroundMoveTest);

} // namespace tilestep::test

#include "tst_ground_move.moc"
