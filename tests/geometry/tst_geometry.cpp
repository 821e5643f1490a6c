#include "resolve/outcome.h"
#include "resolve/random_scene.h"
#include "support/suite.h"

#include <tilestep/geometry/bit_counter.h>
#include <tilestep/geometry/polygon.h>
#include <tilestep/geometry/sorting.h>
#include <tilestep/geometry/text.h>

#include <random>

namespace tilestep::test {

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void touchingBoxesDoNotOverlap()
    {
        QVERIFY(!overlaps(Box{0, 0, 4, 4}, Box{4, 0, 4, 4}));
        QVERIFY(!overlaps(Box{0, 0, 4, 4}, Box{0, 4, 4, 4}));
        QVERIFY(overlaps(Box{0, 0, 4, 4}, Box{3.9, 3.9, 4, 4}));
    }

    void edgesOfABoxAreInside()
    {
        QVERIFY((Box{0, 0, 4, 4}.contains({4, 4})));
        QVERIFY(!(Box{0, 0, 4, 4}.contains({4.1, 4})));
    }

    void masksComeFromRowsBitmapsAndAlpha()
    {
        const Mask mask = drawMask({"#......#", ".#"});
        QCOMPARE(mask.toRows(), (std::vector<std::string>{"#......#", ".#......"}));
        QCOMPARE(mask.count(), 3);
        QCOMPARE(*Mask::fromBitmap(std::array<std::uint8_t, 2>{0x81, 0x40}, 8), mask);
        QCOMPARE(*Mask::fromAlpha(std::array<std::uint8_t, 4>{0, 127, 128, 255}, 2), drawMask({"..", "##"}));
        QCOMPARE(drawMask({"....", ".#..", "..#."}).opaqueBounds(), (Box{1, 1, 2, 2}));
    }

    void badMasksAreRefused()
    {
        using Rows = std::vector<std::string>;
        QCOMPARE(Mask::fromRows(Rows{"#.", ".x"}).error().cause,
                 "row 1 has a character other than '#' and '.' at pixel 1");
        QCOMPARE(Mask::fromRows(Rows{}).error().cause, "a mask needs at least one pixel");
        QCOMPARE(Mask::fromRows(Rows{std::string(4097, '#')}).error().cause,
                 "a mask of 4097 by 1 is past the limit of 4096 pixels a side");
        const std::array<std::uint8_t, 3> bytes{};
        QCOMPARE(Mask::fromBitmap(bytes, 12).error().cause,
                 "a bitmap's width must be a positive multiple of 8, not 12");
        QCOMPARE(Mask::fromBitmap(bytes, 16).error().cause, "3 bytes do not make whole rows of 16 pixels");
        QCOMPARE(Mask::fromAlpha(bytes, 2).error().cause, "3 bytes do not make whole rows of 2 pixels");
    }

    void maskCountsEqualAPixelByPixelCount()
    {
        for (int seed = 0; seed < seeds(400); ++seed) {
            Dice dice(seed);
            const auto width = [&] { return dice.pick({1, 63, 64, 65, 128, 1 + dice.below(200)}); };
            const Mask a = dice.mask(width(), 7);
            const Mask b = dice.mask(width(), 5);
            const Pixel atA{dice.below(200) - 100, dice.below(8) - 4};
            const Pixel atB{atA.x + dice.pick({0, 64, -64, dice.below(260) - 130}), dice.below(8) - 4};
            const Box area = Box{0, 0, double(b.width()), 5}.at(atB.corner());
            int both = 0;
            int inArea = 0;
            for (const Cell pixel : CellRange{{0, 0}, {a.width() - 1, 6}}) {
                const Pixel inB{pixel.col + atA.x - atB.x, pixel.row + atA.y - atB.y};
                both += int(a.at(pixel.col, pixel.row) && b.at(inB.x, inB.y));
                inArea += int(a.at(pixel.col, pixel.row) && inB.x >= 0 && inB.x < area.w && inB.y >= 0 && inB.y < 5);
            }
            QCOMPARE(overlapCount(a, atA, b, atB), both);
            QCOMPARE(overlapCount(b, atB, a, atA), both);
            QCOMPARE(Silhouette(a, atA).countOn({area, nullptr}), inArea);
        }
    }

    void vectorCountersEqualThePortableOne()
    {
        QCOMPARE(bitCounters().front().name, "portable");
        if (bitCounters().size() == 1)
            QSKIP("This processor has no other.");
        std::mt19937_64 engine(1);
        for (int shift = 0; shift < 64; ++shift) {
            const int strips = 1 + shift % 3;
            const int rows = 1 + shift % 19;
            const int stride = rows + BitCounter::kOverrun;
            std::vector<std::uint64_t> a(strips * stride);
            std::vector<std::uint64_t> b((strips + 1) * stride);
            for (int index = 0; index < std::ssize(a); ++index)
                a[index] = index % stride < rows ? engine() : 0;
            std::ranges::generate(b, std::ref(engine));
            const auto countWith = [&](const BitCounter& counter) {
                return counter.countCommon({a.data(), stride}, {b.data(), stride}, strips, rows, shift);
            };
            for (const BitCounter& counter : bitCounters().subspan(1))
                QVERIFY2(countWith(counter) == countWith(bitCounters().front()), concat(counter.name).c_str());
        }
    }

    void boxWithoutAMaskCoversWholePixels()
    {
        QCOMPARE(Silhouette({-0.5, 2.9, 3.1, 2}, nullptr).bounds(), (Box{-1, 2, 4, 2}));
    }

    void polygonMayBeConcave()
    {
        const Polygon ell{{{0, 0}, {4, 0}, {4, 4}, {8, 4}, {8, 8}, {0, 8}}};
        QVERIFY(ell.contains({2, 2}) && ell.contains({6, 6}));
        QVERIFY(!ell.contains({6, 2}) && !ell.contains({-1, 4}));
        QCOMPARE(countOutside({{2, 2, 4, 4}, nullptr}, ell), 4);
    }

    void polygonCountEqualsThePredicateCount()
    {
        for (int seed = 0; seed < seeds(300); ++seed) {
            Dice dice(seed);
            Polygon polygon;
            for (int count = 3 + dice.below(5); count > 0; --count)
                polygon.points.push_back({dice.below(80) / 2.0 - 20, dice.below(80) / 2.0 - 20});
            const Mask mask = dice.mask(20, 20);
            const Pixel at{dice.below(30) - 25, dice.below(30) - 25};
            QCOMPARE(countOutside({mask, at}, polygon),
                     countOutside(mask, at, [&](Vec2 point) { return polygon.contains(point); }));
        }
    }

    void polygonCountOfAPlainBoxEqualsThePredicateCount()
    {
        const Mask full(7, 150, [](int, int) { return true; });
        for (int seed = 0; seed < seeds(100); ++seed) {
            Dice dice(seed);
            Polygon polygon;
            for (int count = 3 + dice.below(5); count > 0; --count)
                polygon.points.push_back({dice.below(40) / 2.0 - 6, dice.below(400) / 2.0 - 20});
            QCOMPARE(countOutside({{0, 0, 7, 150}, nullptr}, polygon),
                     countOutside(full, {}, [&](Vec2 point) { return polygon.contains(point); }));
        }
    }

    void aHugeBoxIsNotCountedRowByRow()
    {
        const Polygon square{{{0, 0}, {1e9, 0}, {1e9, 1e9}, {0, 1e9}, {0, 333}}};
        QCOMPARE(countOutside({{18, 18, 12, 1e9}, nullptr}, square), 18 * 12);
        QCOMPARE(countOutside({{1, 1, 1e9 - 1, 1e9 - 1}, nullptr}, square), 0);
        QCOMPARE(countOutside({{0, 0, 10, 1e9}, nullptr}, {{{0, 0}, {10, 1e9}, {0, 1e9}}}), 5'000'000'000);
        const auto half = countOutside({{0, 0, 1e9, 1e9}, nullptr}, {{{0, 0}, {1e9, 1e9}, {0, 1e9}}});
        QVERIFY(std::abs(static_cast<double>(half) / 5e17 - 1) < 1e-6);
    }

    void theSharedSortIsStable()
    {
        using Item = std::pair<unsigned, std::size_t>;
        std::mt19937 dice(1);
        for (std::size_t count = 0; count < 70; ++count) {
            std::vector<Item> items(count);
            for (std::size_t place = 0; place < count; ++place)
                items[place] = {dice() % 9, place};
            std::vector<Item> expected = items;
            std::ranges::sort(expected);
            sortByPlaces(
                count, [&](std::size_t a, std::size_t b) { return items[a].first < items[b].first; },
                [&](std::size_t a, std::size_t b) { std::swap(items[a], items[b]); });
            QCOMPARE(items, expected);
        }
    }

    void numbersReadPlainly()
    {
        QCOMPARE(exactText(0.1), "0.1");
        QCOMPARE(exactText(-0.0), "0");
        QCOMPARE(exactText(1e9), "1000000000");
        QCOMPARE(roundedText(16.0 / 3), "5.33");
        QCOMPARE(roundedText(0.0004), "0.0004");
        QCOMPARE(signedText(1.2), "+1.2");
        QCOMPARE(signedText(1e-12), "0");
    }
};

TILESTEP_SUITE(GeometryTest);

} // namespace tilestep::test

#include "tst_geometry.moc"
