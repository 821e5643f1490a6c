#include "random_scene.h"
#include "support/suite.h"

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/short_move.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/resolve/substep.h>

#include <bit>

namespace tilestep::test {

/// A traced move is always worked out in full, so it shows what the short way must give.
class ShortMoveTest : public QObject {
    Q_OBJECT

    /// Walls, and sometimes a few slopes and planks, around the corner of four blocks of 64 cells.
    static TileMap walledMap(Dice& dice)
    {
        const bool shaped = dice.oneIn(3);
        Grid grid(70, 70);
        for (const Cell cell : CellRange{{56, 56}, {69, 69}})
            grid.set(cell, !dice.oneIn(5) ? 0 : shaped && dice.oneIn(3) ? 2 + dice.below(3) : 1);
        const int width = dice.pick({16, 16, 1, 3, 10, 4096});
        TileMap map(grid, width, dice.pick({width, width, 7}), {1});
        if (shaped) {
            map.setTile(2, {.shape = Shape::slope(0, 1)});
            map.setTile(3, {.shape = Shape::slope(0, 1, true)});
            map.setTile(4, {.shape = {.type = Shape::Type::OneWay}});
        }
        return map;
    }

    /// Edges start and end on a line of the grid, near one by each tolerance that there is, or anywhere.
    static Move hairyMove(Dice& dice, const TileMap& map)
    {
        const auto hair = [&] {
            return dice.oneIn(3)
                       ? dice.pick({1e-13, 1e-9, 2e-8, 5e-8, 7e-8, 1e-7, 3e-7, 1e-6, 3e-6}) * dice.pick({1, -1})
                       : 0;
        };
        Vec2 corner;
        Vec2 size;
        Vec2 delta;
        for (const Axis axis : kAxes) {
            const double tile = map.tileSize()[axis];
            size[axis] = dice.pick({0.1, tile * 0.75, tile * 0.75, tile, dice.between(1e-3, 3 * tile)}) + hair();
            const auto edgeOnALine = [&](double line) { return line * tile - dice.pick({0.0, size[axis]}) + hair(); };
            corner[axis] = dice.oneIn(2) ? edgeOnALine(58 + dice.below(12)) : dice.between(58, 69) * tile;
            const double toALine = edgeOnALine(std::round(corner[axis] / tile) + dice.below(2)) - corner[axis];
            delta[axis] = dice.pick({toALine, hair(), dice.between(-tile, tile), dice.between(-tile, tile) / 4,
                                     (tile + hair()) * dice.pick({1, -1})});
        }
        return {.box = {corner.x, corner.y, size.x, size.y},
                .delta = delta,
                .options = {.grounded = dice.oneIn(2), .stepUp = dice.oneIn(8) ? map.tileSize().y : 0}};
    }

    static bool sameBits(const Resolution& a, const Resolution& b)
    {
        using Bits = std::array<std::uint64_t, 4>;
        return a == b && std::bit_cast<Bits>(a.box) == std::bit_cast<Bits>(b.box);
    }

private slots:
    void equalsTheFullResolvers()
    {
        constexpr int kMoves = 100;
        int shortContacts = 0;
        for (int seed = 0; seed < seeds(100); ++seed) {
            Dice dice(seed);
            const TileMap map = walledMap(dice);
            for (int index = 0; index < kMoves; ++index) {
                Move move = hairyMove(dice, map);
                const std::array obstacles{move.box.moved({dice.pick({move.box.w, -move.box.w}), 0}),
                                           move.box.moved({0, dice.pick({move.box.h, -move.box.h})})};
                move.obstacles = std::span(obstacles).subspan(dice.below(2), dice.oneIn(8) ? 1 : 0);
                for (const short_move::ResolveInFull resolve : {resolveSmooth, resolveSubstep}) {
                    Trace trace;
                    QVERIFY2(sameBits(resolve(map, move, {}), resolve(map, move, trace)),
                             concat("seed ", seed, ", move ", index).c_str());
                }
                const auto giveUp = [](const TileMap&, const Move&, Tracer) { return Resolution{}; };
                shortContacts +=
                    short_move::resolve(map, move, {}, giveUp, short_move::Down::WhenBlocked).contacts.empty() ? 0 : 1;
            }
        }
        QVERIFY2(shortContacts > seeds(100) * kMoves / 50, "Too few moves met a wall by the short way to test it.");
    }
};

TILESTEP_SUITE(ShortMoveTest);

} // namespace tilestep::test

#include "tst_short_move.moc"
