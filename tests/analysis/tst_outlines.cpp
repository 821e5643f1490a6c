#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/outlines.h>

#include <random>

namespace tilestep::test {

class OutlinesTest : public QObject {
    Q_OBJECT

    static double signedArea(const Polygon& polygon)
    {
        double twice = 0;
        for (std::size_t index = 0; index < polygon.points.size(); ++index) {
            const Vec2 a = polygon.points[index];
            const Vec2 b = polygon.points[(index + 1) % polygon.points.size()];
            twice += a.x * b.y - a.y * b.x;
        }
        return twice / 2;
    }

    static bool isSolidPoint(const TileMap& map, Vec2 point)
    {
        const Cell cell = map.cellAt(point);
        const Vec2 within = point - map.boundsOf(cell).position();
        const Shape shape = map.tileAt(cell) ? map.tileAt(cell)->shape : Shape{};
        if (shape.type == Shape::Type::Mask)
            return shape.mask.at(floorToInt(within.x), floorToInt(within.y));
        if (shape.type != Shape::Type::Slope)
            return shape.type == Shape::Type::None && map.isSolid(cell);
        const double height = shape.left + (shape.right - shape.left) * within.x / map.tileWidth();
        return (shape.ceiling ? within.y : map.tileHeight() - within.y) < height * map.tileHeight();
    }

private slots:
    void roomIsAnOutlineAndAHole()
    {
        const auto shapes = mergeShapes(sketch({"####", "#..#", "####"}));
        VERIFY_OK(shapes);
        QCOMPARE(shapes->rectangles.size(), 4U);
        QCOMPARE(shapes->outlines, (std::vector<Polygon>{{{{0, 0}, {64, 0}, {64, 48}, {0, 48}}},
                                                         {{{16, 16}, {16, 32}, {48, 32}, {48, 16}}}}));
    }

    void rampOfSeveralTilesIsOneEdge()
    {
        const auto shapes = mergeShapes(sketch({"..ab", "ab##"}));
        QCOMPARE(shapes->slopes.size(), 4U);
        QCOMPARE(shapes->outlines, (std::vector<Polygon>{{{{64, 0}, {64, 32}, {0, 32}}}}));
    }

    void blocksThatMeetAtACornerStayApart()
    {
        const auto shapes = mergeShapes(sketch({"#.", ".#"}));
        QCOMPARE(shapes->outlines.size(), 2U);
        QCOMPARE(shapes->outlines[1].points.size(), 4U);
    }

    void halfBlocksMerge() { QCOMPARE(mergeShapes(sketch({"___"}))->rectangles, (std::vector<Box>{{0, 8, 48, 8}})); }

    void oneWayTilesAreKeptApart()
    {
        const auto shapes = mergeShapes(sketch({"--H.vv", "..H..."}));
        QVERIFY(shapes->rectangles.empty() && shapes->outlines.empty());
        QCOMPARE(shapes->oneWay.size(), 1U);
        QCOMPARE(shapes->oneWay[0].to, (Vec2{48, 0}));
        QCOMPARE(shapes->ladders, (std::vector<Box>{{32, 0, 16, 32}}));
        QCOMPARE(shapes->ledges.size(), 1U);
        QCOMPARE(shapes->ledges[0].area, (Box{64, 0, 32, 16}));
    }

    void tileThatBlocksOneGroupIsSolidOnlyForIt()
    {
        TileMap map = sketch({"#"});
        map.setTile(1, {.blocks = std::vector<std::string>{"enemy"}});
        QVERIFY(mergeShapes(map)->rectangles.empty());
        QCOMPARE(mergeShapes(map, "enemy")->rectangles.size(), 1U);
    }

    void refusesMoreShapesThanTheLimit()
    {
        Grid grid(1500, 1500);
        for (const Cell cell : grid.range())
            grid.set(cell, (cell.col + cell.row) % 2);
        const auto shapes = mergeShapes(TileMap(grid, 16, 16, {1}));
        QVERIFY(!shapes);
        QVERIFY(shapes.error().cause.find("limit of 1000000") != std::string::npos);
    }

    void shapesCoverExactlyTheSolidArea()
    {
        constexpr std::string_view kLetters = "...####/\\abcd_7F-Hvmt";
        constexpr int kTile = 6;
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            std::vector<std::string> rows(5);
            for (std::string& row : rows)
                std::generate_n(std::back_inserter(row), 5 + random() % 2,
                                [&] { return kLetters[random() % kLetters.size()]; });
            TileMap map = sketch(rows, kTile);
            const Mask noise(kTile + 1, kTile - 1, [&](int, int) { return random() % 3 != 0; });
            map.setTile('m', {.shape = {.type = Shape::Type::Mask, .mask = noise}});
            map.setTile('t', {.shape = Shape::slope(0.1, 1.0 / 3, round % 2 == 0)});
            const auto shapes = mergeShapes(map);
            VERIFY_OK(shapes);

            double difference = 0;
            for (const Box& box : shapes->rectangles)
                difference += box.w * box.h;
            for (const Polygon& slope : shapes->slopes)
                difference += signedArea(slope);
            for (const Polygon& outline : shapes->outlines)
                difference -= signedArea(outline);
            COMPARE_NEAR(difference, 0);

            for (const Cell pixel : CellRange{{0, 0}, {map.cols() * kTile - 1, map.rows() * kTile - 1}}) {
                const Vec2 point{pixel.col + 0.3719, pixel.row + 0.5813};
                const auto holds = [&](const auto& shape) { return shape.contains(point); };
                const int expected = isSolidPoint(map, point) ? 1 : 0;
                QCOMPARE(std::ranges::count_if(shapes->rectangles, holds)
                             + std::ranges::count_if(shapes->slopes, holds),
                         expected);
                QCOMPARE(std::ranges::count_if(shapes->outlines, holds) % 2, expected);
            }
        }
    }
};

TILESTEP_SUITE(OutlinesTest);

} // namespace tilestep::test

#include "tst_outlines.moc"
