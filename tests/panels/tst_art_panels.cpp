#include "canvas/sheet_view.h"
#include "document/edits/layer_edits.h"
#include "shell/user.h"

namespace tilestep::test {

class ArtPanelsTest : public QObject {
    Q_OBJECT

    /// A level whose first cell shows the first tile of `image`.
    static Level levelWithSheet(const QString& image)
    {
        Level level = sketchLevel({"....", "....", "####"}, {heroIn({2, 1})});
        addTileset(level, {.name = "sheet", .image = image.toStdString(), .columns = 2, .tileCount = 2});
        addLayer(level, kCollisionLayer, "art", false);
        level.layers.edit()[0].cells.set({0, 0}, 1);
        return level;
    }

    static QColor colorOnCanvas(User& user, Cell cell)
    {
        const QPoint place = user.onCanvas(cell).toPoint();
        return user.workspace().canvas().grab({place, QSize(1, 1)}).toImage().pixelColor(0, 0);
    }

    static bool isMostly(const QColor& color, int (QColor::*channel)() const)
    {
        return (color.*channel)() > 180 && color.red() + color.green() + color.blue() < 400;
    }

    static void selectSheetTiles(User& user, int first, int last)
    {
        user.command("panels sheets");
        auto& sheet = user.find<SheetView>("Tile sheet");
        const auto middleOf = [&](int index) { return sheet.viewport().toScreen(sheet.boundsOfTile(index).centre()); };
        user.drag(sheet, {middleOf(first), middleOf(last)});
    }

    QTemporaryDir m_folder;
    QString m_sheet = m_folder.filePath("sheet.png");

private slots:
    /// A red tile and a green one.
    void initTestCase()
    {
        QImage sheet(32, 16, QImage::Format_RGB32);
        sheet.fill(Qt::red);
        QPainter(&sheet).fillRect(16, 0, 16, 16, Qt::green);
        QVERIFY(sheet.save(m_sheet));
    }

    void controlClickOnTheOnlySelectedTileSelectsNothing()
    {
        User user(levelWithSheet(m_sheet));
        selectSheetTiles(user, 1, 1);
        QCOMPARE(user.context().subject(), EditContext::Subject::Sheet);
        auto& sheet = user.find<SheetView>("Tile sheet");
        user.click(sheet, sheet.viewport().toScreen(sheet.boundsOfTile(1).centre()), Qt::ControlModifier);
        QVERIFY(user.context().sheet().indices.empty());
        QVERIFY(user.find("Pit below").isEnabled());
    }

    void choosingAnotherSheetSelectsNothing()
    {
        Level level = levelWithSheet(m_sheet);
        addTileset(level, Tileset(level.tilesets->front()));
        User user(level);
        selectSheetTiles(user, 0, 1);
        user.find("Tileset").setFocus();
        user.press("Down");
        QCOMPARE(user.context().sheet().tileset, 1);
        QCOMPARE(user.context().subject(), EditContext::Subject::Level);
    }

    void missingImageIsFoundFromTheSheetsPanel()
    {
        User user(levelWithSheet(m_folder.filePath("lost.png")));
        user.command("panels sheets");
        QVERIFY(!isMostly(colorOnCanvas(user, {0, 0}), &QColor::red));
        QWidget& find = user.find("Find the image…");
        user.willChooseFile(m_sheet);
        user.click(find);
        QCOMPARE(user.level().tilesets->front().image, m_sheet.toStdString());
        QVERIFY(!find.isVisible());
        QVERIFY(isMostly(colorOnCanvas(user, {0, 0}), &QColor::red));
    }

    void selectedTilesBecomeAnAnimation()
    {
        User user(levelWithSheet(m_sheet));
        const Level before = user.level();
        selectSheetTiles(user, 0, 1);
        user.click("Animate the first with these frames");
        user.enter("Frame time", "30");
        QCOMPARE(user.level().tilesets->front().tile(0)->animation, (std::vector<AnimationFrame>{{0, 30}, {1, 30}}));
        // Not QTRY_VERIFY, which looks again after it has seen the colour, by when the frame may have changed.
        QVERIFY(QTest::qWaitFor([&] { return isMostly(colorOnCanvas(user, {0, 0}), &QColor::green); }));
        user.click("Remove its 2 frames");
        QVERIFY(user.level() == before);
    }

    void entityTakesItsSpriteFromASheetOrAFile()
    {
        User user(levelWithSheet(m_sheet));
        const auto sprite = [&] { return user.level().entities->front().sprite; };
        selectSheetTiles(user, 1, 1);
        user.command("panels entities");
        user.clickLine("Entities", "hero");
        user.click("From sheet");
        QVERIFY(sprite() == (Sprite{m_sheet.toStdString(), Box{16, 0, 16, 16}, {-2, -2}}));
        QVERIFY(isMostly(colorOnCanvas(user, {2, 1}), &QColor::green));

        user.willChooseFile(m_sheet);
        user.click("From file…");
        QVERIFY(sprite() == (Sprite{m_sheet.toStdString(), {}, {-10, -2}}));
        user.click("No sprite");
        QVERIFY(!sprite());
    }
};

TILESTEP_SUITE(ArtPanelsTest);

} // namespace tilestep::test

#include "tst_art_panels.moc"
