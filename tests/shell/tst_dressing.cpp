#include "canvas/sheet_view.h"
#include "panels/layers_model.h"
#include "user.h"

namespace tilestep::test {

/// Pictures, parallax, groups of layers, saved stamps and animated sprites, in the window.
class DressingTest : public QObject {
    Q_OBJECT

    /// A room with a sheet of four tiles in a row, and three empty layers.
    Level room()
    {
        QImage sheet(64, 16, QImage::Format_RGB32);
        sheet.fill(Qt::green);
        sheet.save(m_folder.filePath("sheet.png"));
        std::vector<std::string> rows(12, std::string(20, '.'));
        rows.back() = std::string(20, '#');
        Level level = sketchLevel(rows, {heroIn({1, 10})});
        level.tilesets = std::vector{Tileset{
            .name = "sheet", .image = m_folder.filePath("sheet.png").toStdString(), .columns = 4, .tileCount = 4}};
        for (const char* name : {"sky", "hills", "trees"})
            level.layers.edit().push_back({.name = name, .cells = Grid(20, 12)});
        return level;
    }

    static void selectTiles(User& user, int first, int last)
    {
        user.command("Panels: Sheets");
        auto& sheet = user.find<SheetView>("Tile sheet");
        user.drag(sheet, {sheet.viewport().toScreen(sheet.boundsOfTile(first).centre()),
                          sheet.viewport().toScreen(sheet.boundsOfTile(last).centre())});
    }

    static void dragPixels(User& user, Vec2 from, Vec2 to)
    {
        const Viewport view = user.workspace().canvas().viewport();
        user.drag(user.workspace().canvas(), {view.toScreen(from), view.toScreen(to)});
    }

    static QString layersOf(User& user) { return user.linesOf("Layers").join(',').remove('|').replace("   ", ">"); }

    QTemporaryDir m_folder;

private slots:
    void aPictureIsPlacedMovedScaledFlippedAndDeleted()
    {
        User user(room());
        selectTiles(user, 1, 2);
        user.press("Shift+K");
        dragPixels(user, {96, 80}, {96, 80});
        const auto picture = [&] { return user.level().layers->front().decals->back(); };
        QCOMPARE(picture().box, (Box{80, 64, 32, 16}));
        QCOMPARE(picture().rect, (Box{16, 0, 32, 16}));

        user.press("K");
        dragPixels(user, {96, 72}, {112, 104});
        QCOMPARE(picture().box, (Box{96, 96, 32, 16}));
        dragPixels(user, {128, 112}, {160, 120});
        QCOMPARE(picture().box, (Box{96, 96, 64, 32}));
        user.press("X");
        QCOMPARE(picture().flips, ArtCell::kFlipX);
        user.press("Z");
        QCOMPARE(picture().box.position(), (Vec2{144, 80}));
        user.press("Ctrl+D");
        QCOMPARE(user.level().layers->front().decals->size(), 2U);
        user.press("Del");
        QCOMPARE(picture().box.position(), (Vec2{144, 80}));

        user.press("Ctrl+S");
        QVERIFY(readLevelFile(user.path("level.json"))->level.layers == user.level().layers);
        for (int step = 0; step < 7; ++step)
            user.press("Ctrl+Z");
        QVERIFY(user.level().layers->front().decals->empty() && !user.context().picture());
    }

    void anImageLayerFillsTheMapAndGetsParallax()
    {
        User user(room());
        user.willChooseFile(m_folder.filePath("sheet.png"));
        user.command("Add Image Layer");
        user.click("Fill the map");
        user.enter("Parallax x", "0.5");
        const ArtLayer& layer = user.level().layers->front();
        QCOMPARE(layer.name, "sheet");
        QCOMPARE(layer.parallax, (Vec2{0.5, 1}));
        QCOMPARE(layer.decals->front().box, (Box{0, 0, 768, 192}));
        QVERIFY(layer.decals->front().repeatsX);
    }

    void layersAreGroupedHiddenFoldedAndMovedTogether()
    {
        User user(room());
        user.clickLine("Layers", "sky");
        user.click("Put in a new group, or fold this one");
        user.enter("In group", "far");
        user.clickLine("Layers", "hills");
        user.click("Lower layer");
        QCOMPARE(layersOf(user), "— collision —,trees,far,>hills,>sky");

        user.clickLine("Layers", "far", LayersModel::Locked);
        QVERIFY((*user.level().layers)[0].locked && (*user.level().layers)[1].locked
                && !(*user.level().layers)[2].locked);
        user.clickLine("Layers", "far");
        user.click("Raise layer");
        QCOMPARE(layersOf(user), "— collision —,far,>hills,>sky,trees");
        user.click("Raise layer");
        QCOMPARE(layersOf(user), "far,>hills,>sky,— collision —,trees");
        user.click("Put in a new group, or fold this one");
        QCOMPARE(layersOf(user), "far,— collision —,trees");
    }

    void aSavedStampComesBackInAnotherLevelWithItsSheet()
    {
        User user(room());
        selectTiles(user, 2, 3);
        user.press("X");
        user.press("Ctrl+Shift+B");
        QCOMPARE(user.linesOf("Stamps"), QStringList("1  2 by 1"));
        QCOMPARE(SavedStamps().rowCount(), 1);

        user.onDialog([&](QDialog&) { user.press("Return"); });
        user.press("Ctrl+N");
        user.press("1");
        user.clickCell({5, 5});
        QCOMPARE(user.level().tilesets->front().name, "sheet");
        const Grid& cells = user.level().layers->front().cells;
        QCOMPARE(cells.distinctValues().size(), 3U);
        QCOMPARE(ArtCell::unpack(cells.at({5, 5})).flips, ArtCell::kFlipX);
    }

    void aHeroIsAnimatedFromTheSheet()
    {
        User user(room());
        selectTiles(user, 1, 3);
        user.press("V");
        user.clickCell({1, 10});
        user.click("Animate from sheet");
        clickThroughMenu({"Running"});
        user.enter("Running, time of a frame", "60");
        const std::vector<SpriteFrame> expected{{{16, 0, 16, 16}, 60}, {{32, 0, 16, 16}, 60}, {{48, 0, 16, 16}, 60}};
        QVERIFY(user.level().entities[0].sprite->animations.at("run") == expected);
        user.click("Remove Running");
        QVERIFY(user.level().entities[0].sprite->animations.empty());
    }
};

TILESTEP_SUITE(DressingTest);

} // namespace tilestep::test

#include "tst_dressing.moc"
