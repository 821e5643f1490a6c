#include "resolve/outcome.h"
#include "resolve/random_scene.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/world/wall_lookup.h>

namespace tilestep::test {

class TileMapTest : public QObject {
    Q_OBJECT

private slots:
    void aCopyKeepsItsOwnTiles()
    {
        constexpr TileId kHigh = 1'000'000;
        auto original = std::make_optional<TileMap>(
            Grid(1, 1), 16, 16, std::set<TileId>(),
            std::map<TileId, Tile>{{1, {.name = "one"}}, {3, {.name = "three"}}, {kHigh, {.name = "high"}}});
        TileMap copy = *original;
        copy.setTile(1, {.name = "changed"});
        copy.removeTile(kHigh);
        QCOMPARE(original->tile(1)->name, "one");
        QCOMPARE(original->tile(kHigh)->name, "high");
        original.reset();
        QCOMPARE(copy.tile(1)->name, "changed");
        QCOMPARE(copy.tile(3), &copy.tiles().at(3));
        copy.removeTile(3);
        QVERIFY(!copy.tile(3) && !copy.tile(2) && !copy.tile(kHigh) && !copy.tile(-1));
    }

    void outsideAndShortRowsAreSolid()
    {
        const TileMap map = sketch({"...", "."});
        QCOMPARE(map.bounds(), (Box{0, 0, 48, 32}));
        for (const Cell cell : {Cell{-1, 0}, Cell{3, 0}, Cell{0, -1}, Cell{0, 2}, Cell{1, 1}}) {
            QCOMPARE(map.at(cell), -1);
            QVERIFY(map.isSolid(cell));
        }
        QVERIFY(!map.isSolid({0, 1}));
    }

    void paintingPastAShortRowChangesOneCell()
    {
        TileMap map = sketch({"....", "."});
        map.set({2, 1}, 0);
        map.set({9, 9}, 0);
        QCOMPARE(map.grid().rowLength(1), 3);
        QVERIFY(map.isSolid({1, 1}) && !map.isSolid({2, 1}) && map.isSolid({3, 1}));
        QCOMPARE(map.cols(), 4);
    }

    void tilesNeedNotBeSquare()
    {
        TileMap map = sketch({"..", ".#"});
        map.setTileSize(8, 24);
        QCOMPARE(map.cellAt({8, 23.9}), (Cell{1, 0}));
        QCOMPARE(map.cellAt({-0.1, 24}), (Cell{-1, 1}));
        QCOMPARE(map.boundsOf({1, 1}), (Box{8, 24, 8, 24}));
        QCOMPARE(map.cellsUnder({0, 0, 8, 25}), (CellRange{{0, 0}, {0, 1}}));
        QVERIFY(map.isSolidAt({8, 24}) && !map.isSolidAt({7.9, 24}));
    }

    void holdsAny32BitIdAcrossChunks()
    {
        Dice dice(1);
        TileMap map(Grid(130, 70), 16, 16, {255, INT32_MIN});
        std::map<Cell, TileId> painted;
        for (int stroke = 0; stroke < 3000; ++stroke) {
            const Cell cell{dice.below(130), dice.below(70)};
            painted[cell] = dice.pick({0, 7, 255, 256, -1, INT32_MIN, INT32_MAX});
            map.set(cell, painted[cell]);
        }
        for (const Cell cell : map.range()) {
            const TileId id = painted[cell];
            QCOMPARE(map.at(cell), id);
            QCOMPARE(map.isSolid(cell), id == 255 || id == -1 || id == INT32_MIN);
        }
        QCOMPARE(map.grid().distinctValues(), (std::vector{INT32_MIN, -1, 0, 7, 255, 256, INT32_MAX}));
    }

    void copiesDoNotSeeLaterEdits()
    {
        TileMap map = sketch({".#", "."});
        const TileMap snapshot = map;
        map.set({0, 0}, 70'000);
        map.set({1, 1}, 0);
        map.setSolid(1, false);
        map.setTile(0, {.name = "air"});
        QCOMPARE(snapshot, sketch({".#", "."}));
        QVERIFY(snapshot.isSolid({1, 0}) && !map.isSolid({1, 0}));
        QVERIFY(snapshot != map);
    }

    void copiesShareUntilEdited()
    {
        Level level = sketchLevel({"."}, {{.name = "hero"}});
        const Level snapshot = level;
        QCOMPARE(&*snapshot.entities, &*level.entities);
        level.entities.edit()[0].name = "other";
        QCOMPARE(snapshot.entities->front().name, "hero");
    }

    void gridsAreEqualHoweverTheyAreStored()
    {
        Grid grid(3, 3);
        grid.set({1, 1}, 1000);
        QCOMPARE(grid.filledCount(), 1);
        QVERIFY(grid != Grid(3, 3));
        grid.set({1, 1}, 0);
        QCOMPARE(grid, Grid(3, 3));
    }

    void cellAtEqualsDivisionAtEveryEdge()
    {
        for (const int size : {1, 3, 7, 16, 1000, 4093, 4095, limits::kPixelsPerSide}) {
            const TileMap map(Grid(limits::kCellsPerSide, 1), size, size);
            for (int col = 1; col < map.cols(); ++col) {
                const double edge = map.boundsOf({col, 0}).x;
                for (const double x : {std::nextafter(edge, 0.0), edge})
                    QCOMPARE(map.cellAt({x, 0}).col, floorToInt(x / size));
            }
        }
    }

    void contentsEqualACellByCellLook()
    {
        using Contents = WallLookup::Contents;
        Dice dice(1);
        Grid grid(140, 140);
        for (const Cell cell : grid.range())
            grid.set(cell, dice.oneIn(30) ? dice.pick({1, 1, 2}) : 0);
        const TileMap map(grid, 8, 8, {1}, {{2, {.shape = Shape::slope(0, 1)}}});
        for (int trial = 0; trial < seeds(3000); ++trial) {
            const Cell first{55 + dice.below(12), 55 + dice.below(12)};
            const CellRange cells{first, first + Cell{dice.pick({dice.below(6), 70}), dice.below(6)}};
            Contents most = Contents::Nothing;
            for (const Cell cell : cells)
                most = std::max(most, static_cast<Contents>(map.at(cell)));
            QCOMPARE(WallLookup(map).contentsOf(cells), most);
        }
        const TileMap empty(Grid(2, 2), 8, 8);
        QCOMPARE(WallLookup(empty).contentsBetween({0, 0}, {15.9, 15.9}), Contents::Nothing);
        QCOMPARE(WallLookup(empty).contentsBetween({-0.1, 0}, {1, 1}), Contents::Anything);
        QCOMPARE(WallLookup(empty).contentsBetween({0, 0}, {1, 16}), Contents::Anything);
    }

    void tileCanBlockSomeGroupsOnly()
    {
        TileMap map = sketch({"#"});
        map.setTile(1, {.blocks = {{std::string("enemy")}}});
        QVERIFY(map.isSolidFor({0, 0}, "enemy") && !map.isSolidFor({0, 0}, ""));
        map.removeTile(1);
        QVERIFY(map.isSolidFor({0, 0}, ""));
    }

    void maskOnSolidEqualsAPixelByPixelCount()
    {
        const TileMap map = sketch({".#.#", "#.", "..#."}, 5);
        Dice dice(2);
        for (int trial = 0; trial < 200; ++trial) {
            const Mask mask = dice.mask(12, 9);
            const Pixel at{dice.below(40) - 15, dice.below(30) - 12};
            QCOMPARE(countOnSolid(map, {mask, at}),
                     countOutside(mask, at, [&](Vec2 point) { return !map.isSolidAt(point); }));
        }
    }
};

TILESTEP_SUITE(TileMapTest);

} // namespace tilestep::test

#include "tst_tile_map.moc"
