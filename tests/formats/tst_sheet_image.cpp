#include "formats/level_file.h"
#include "formats/sheet_image.h"
#include "support/suite.h"

namespace tilestep::test {

class SheetImageTest : public QObject {
    Q_OBJECT

private slots:
    void cutsWholeTilesBetweenMarginAndSpacing()
    {
        Tileset sheet{.margin = 1, .spacing = 2};
        cutSheet(sheet, {53, 34});
        QCOMPARE(std::pair(sheet.columns, sheet.tileCount), std::pair(3, 3));
        QCOMPARE(tileRect(sheet, 2), QRect(37, 1, 16, 16));
        cutSheet(sheet, {4, 40});
        QCOMPARE(std::pair(sheet.columns, sheet.tileCount), std::pair(1, 0));
    }

    void slopesAreRecoveredFromTheirPixels()
    {
        for (const int size : {8, 16, 32}) {
            for (const bool ceiling : {false, true}) {
                for (const Vec2 heights : {Vec2{0, 1}, {1, 0}, {0, 0.5}, {1, 0.5}, {0.5, 0.5}, {0.25, 0.75}}) {
                    const Shape slope = Shape::slope(heights.x, heights.y, ceiling);
                    QVERIFY2(deriveShape(shapePixels(slope, {size, size})) == slope,
                             qPrintable(QString::asprintf("%g to %g at %d", heights.x, heights.y, size)));
                }
            }
        }
    }

    void otherArtIsFullAMaskOrNothing()
    {
        QVERIFY(deriveShape(Mask(16, 16, [](int x, int y) { return x % 15 != 0 || y % 15 != 0; })) == Shape{});
        QVERIFY(!deriveShape(Mask(16, 16, [](int x, int y) { return x + y == 0; })));
        const Mask post(16, 16, [](int x, int) { return x / 4 == 1; });
        QVERIFY(deriveShape(post) == (Shape{.type = Shape::Type::Mask, .mask = post}));
    }

    void platformerArtGivesTheSlopesThatItsSheetNames()
    {
        const Level level = readLevelFile(":/examples/platformer.json")->level;
        const Tileset& sheet = level.tilesets->front();
        const QImage image(toQt(sheet.image));
        for (int index = 48; index <= 53; ++index) {
            const Shape& named = level.map.tile(*sheet.tile(index)->collision)->shape;
            QCOMPARE(named.type, Shape::Type::Slope);
            QVERIFY2(deriveShape(*maskFromAlpha(image.copy(tileRect(sheet, index)))) == named,
                     qPrintable(QString::number(index)));
        }
    }
};

TILESTEP_SUITE(SheetImageTest);

} // namespace tilestep::test

#include "tst_sheet_image.moc"
