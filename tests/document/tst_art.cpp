#include "document/edits/ramp.h"
#include "document/edits/terrain.h"
#include "document/image_store.h"
#include "formats/sheet_image.h"
#include "scenes.h"
#include "support/suite.h"

#include <QTemporaryDir>

namespace tilestep::test {

class ArtTest : public QObject {
    Q_OBJECT

private slots:
    void topmostCollidingLayerWins()
    {
        Level level = artLevel({"...."});
        paintRow(level, 1, {3, 4, 0, 3});
        paintRow(level, 0, {1, 1, 2, 0});
        QCOMPARE(drawn(level.map.grid()), "-#/-");
        moveLayer(level, 0, +1);
        QCOMPARE(drawn(level.map.grid()), "##/-");
        removeLayer(level, 1);
        QCOMPARE(drawn(level.map.grid()), "-..-");
    }

    void sheetChangesUpdateAllButDirectCells()
    {
        Level level = artLevel({"H.."});
        paintRow(level, 0, {1, 1, 1});
        LayerPainter(level, kCollisionLayer).put({1, 0}, 0);
        setSheetCollision(level, 0, std::array{0}, '-');
        QCOMPARE(drawn(level.map.grid()), "H.-");
        replaceId(level, '-', 1);
        QCOMPARE(drawn(level.map.grid()), "H.#");
        resetCollisionFromArt(level, [](Cell) { return true; });
        QCOMPARE(drawn(level.map.grid()), "###");
    }

    void turnedCollisionMatchesTurnedPixels_data()
    {
        QTest::addColumn<Shape>("shape");
        QTest::newRow("rise") << Shape::slope(0, 1);
        QTest::newRow("fall") << Shape::slope(1, 0);
        QTest::newRow("ceiling") << Shape::slope(0, 1, true);
        QTest::newRow("gentle") << Shape::slope(0, 0.5);
        QTest::newRow("half") << Shape::slope(0.5, 0.5);
        QTest::newRow("mask") << Shape{.type = Shape::Type::Mask,
                                       .mask = Mask(16, 16, [](int x, int y) { return x < 3 && y < 7; })};
    }
    void turnedCollisionMatchesTurnedPixels()
    {
        QFETCH(Shape, shape);
        const Mask pixels = shapePixels(shape, {16, 16});
        const CellRange square{{0, 0}, {15, 15}};
        QImage image(16, 16, QImage::Format_ARGB32);
        for (const Cell cell : square)
            image.setPixel(cell.col, cell.row, pixels.at(cell.col, cell.row) ? qRgb(cell.col, cell.row, 0) : 0);
        const QTemporaryDir folder;
        QVERIFY(image.save(folder.filePath("tile.png")));
        const Tileset sheet{.image = folder.filePath("tile.png").toStdString(), .tileCount = 1};
        ImageStore images;
        for (Flips turn = 0; turn < 8; ++turn) {
            const Flips flips = turn * ArtCell::kFlipDiagonal;
            const QImage turned = images.tile(sheet, 0, flips);
            QCOMPARE(shapePixels(turnedShape(shape, flips, sketch({"."})), {16, 16}).toRows(),
                     maskFromAlpha(turned)->toRows());
            for (const Cell cell : square) {
                const Cell place = turnedPlace(cell, {16, 16}, flips);
                QCOMPARE(turned.pixel(place.col, place.row), image.pixel(cell.col, cell.row));
            }
        }
    }

    void twoTurnsEqualTheirCombination()
    {
        for (Flips pair = 0; pair < 64; ++pair) {
            const Flips first = pair / 8 * ArtCell::kFlipDiagonal;
            const Flips second = pair % 8 * ArtCell::kFlipDiagonal;
            QCOMPARE(turnedPlace({1, 0}, {5, 5}, combined(first, second)),
                     turnedPlace(turnedPlace({1, 0}, {5, 5}, first), {5, 5}, second));
        }
    }

    void flippedTilesShareAnIdThatFollowsTheOriginal()
    {
        Level level = artLevel({"...."});
        const std::int32_t flipped = ArtCell{2, ArtCell::kFlipX}.packed();
        paintRow(level, 0, {2, flipped, flipped, ArtCell{1, kRotateLeft}.packed()});
        QCOMPARE(drawn(level.map.grid()), "/22#");
        describeTile(level.map, '/', {.shape = Shape::slope(0, 0.5)}, false);
        QVERIFY(level.map.tile(2)->shape == Shape::slope(0.5, 0));
        QCOMPARE(turnedId(level.map, 2, ArtCell::kFlipX), '/');
    }

    void flippedArtFollowsWhenItsIdGainsOrLosesAShape()
    {
        Level level = artLevel({".."});
        paintRow(level, 0, {1, ArtCell{1, ArtCell::kFlipX}.packed()});
        describeTile(level, 1, {.shape = Shape::slope(0, 1)}, true);
        QVERIFY(level.map.tileAt({1, 0})->shape == Shape::slope(1, 0));
        describeTile(level, 1, {}, true);
        QCOMPARE(drawn(level.map.grid()), "##");
    }

    void stampTurnsAndStaysInsideTheSelection()
    {
        const TileMap source = sketch({"#H.", "..H"});
        const Stamp stamp = Stamp::capture(source.grid(), {source.range(), source.range()}, false);
        QCOMPARE(Stamp::fromJson(stamp.toJson())->values, stamp.values);
        QCOMPARE(Stamp::fromJson(stamp.toJson())->present, stamp.present);
        Level level = sketchLevel({"__", "__", "__"}, {});
        LayerPainter(level, kCollisionLayer, {level.map.range(), {{0, 0}, {1, 1}}})
            .put({0, 0}, stamp.turned(kRotateRight));
        QCOMPARE(drawn(level.map.grid()), ".#|.H|__");
    }

    void everyTerrainLayoutHoldsEachArrangementOnce()
    {
        const std::vector<int> blob{0,   1,   4,   5,   7,   16,  17,  20,  21,  23,  28,  29,  31,  64,  65,  68,
                                    69,  71,  80,  81,  84,  85,  87,  92,  93,  95,  112, 113, 116, 117, 119, 124,
                                    125, 127, 193, 197, 199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255};
        const std::vector<int> sides{0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85};
        QCOMPARE(terrainLayouts().size(), 5U);
        for (TerrainLayout layout : terrainLayouts()) {
            const Tileset sheet{.columns = layout.columns, .tileCount = layout.columns * layout.rows()};
            QVERIFY(layout.terrainAt(sheet, 0));
            QVERIFY(!layout.terrainAt(sheet, 1));
            std::erase(layout.arrangements, TerrainLayout::kBlank);
            std::ranges::sort(layout.arrangements);
            QCOMPARE(layout.arrangements, layout.corners ? blob : sides);
        }
    }

    void terrainBrushPicksEdgesAndCorners()
    {
        Level level = artLevel({"....", "....", "....", "...."});
        const TerrainLayout layout = terrainLayouts().front();
        const Tileset sheet = (*level.tilesets)[addTileset(level, {.columns = 12, .tileCount = 48})];
        LayerPainter painter(level, 0);
        const CellRange block{{1, 1}, {2, 2}};
        const auto arrangements = [&] {
            QList<int> all;
            for (const Cell cell : block)
                all << (painter.at(cell) == 0 ? -1 : layout.arrangements[painter.at(cell) - sheet.firstNumber]);
            return all;
        };
        level.tilesets.edit()[1].terrains = {*layout.terrainAt(sheet, 0)};
        const auto paint = [&](const CellRange& cells, std::int32_t tile, bool leavesMap = true) {
            paintLayer(level, 0, {}, TerrainPaint{level.tilesets, 1, 0, leavesMap}, [&](LayerPainter& strokes) {
                for (const Cell cell : cells)
                    strokes.put(cell, tile);
            });
        };
        paint(block, sheet.firstNumber);
        QCOMPARE(arrangements(), QList({28, 112, 7, 193}));
        paint({{2, 2}, {2, 2}}, 0);
        QCOMPARE(arrangements(), QList({20, 64, 1, -1}));

        for (const bool leavesMap : {true, false}) {
            paint(level.map.range(), 0);
            paint(level.map.range(), sheet.firstNumber, leavesMap);
            QCOMPARE(layout.arrangements[painter.at({}) - sheet.firstNumber], leavesMap ? 255 : 28);
        }
    }

    void rampsMeetEndToEnd()
    {
        for (const Cell end : CellRange{{0, 0}, {6, 2}}) {
            for (const bool ceiling : {false, true}) {
                Level level = blankLevel({7, 3});
                LayerPainter painter(level, kCollisionLayer);
                paintRamp(painter, {0, ceiling ? 0 : 2}, {end.col, ceiling ? end.row : 2 - end.row}, ceiling);
                double height = 0;
                for (int col = 0; col <= end.col; ++col) {
                    Vec2 edges;
                    for (int row = 0; row < 3; ++row) {
                        if (const Tile* tile = level.map.tileAt({col, row}))
                            edges = edges
                                    + (level.map.at({col, row}) == 1 ? Vec2{1, 1}
                                                                     : Vec2{tile->shape.left, tile->shape.right});
                    }
                    COMPARE_NEAR(edges.x, height);
                    height = edges.y;
                }
                COMPARE_NEAR(height, std::min(end.col, end.row) + 1);
            }
        }
    }

    void rampOfArtIsNeverFilledWithScenery()
    {
        Level level = artLevel({"..", ".."});
        level.tilesets.edit()[0].terrains = {{.name = "clouds", .tiles = {{85, 3}}}};
        LayerPainter painter(level, 0);
        paintRamp(painter, {0, 1}, {1, 0});
        QCOMPARE(drawn(cellsOf(level, 0)), ".2|2#");
        QCOMPARE(drawn(level.map.grid()), "./|/#");
    }

    void recutKeepsColumnsAndRows()
    {
        Level level = artLevel({"...."});
        paintRow(level, 0, {1, 2, 3, 4});
        recutTileset(level, 0, {.columns = 3, .tileCount = 6});
        QCOMPARE(drawn(cellsOf(level, 0)) + drawn(level.map.grid()), "#245#/-.");
        recutTileset(level, 0, {.columns = 1, .tileCount = 2});
        QCOMPARE(drawn(cellsOf(level, 0)) + drawn(level.map.grid()), "#.2.#.-.");
        removeTileset(level, 0);
        QCOMPARE(drawn(cellsOf(level, 0)) + drawn(level.map.grid()), "........");
    }
};

TILESTEP_SUITE(ArtTest);

} // namespace tilestep::test

#include "tst_art.moc"
