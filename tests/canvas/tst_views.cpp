#include "shell/user.h"

#include <QStatusBar>
#include <QWheelEvent>

namespace tilestep::test {

class ViewsTest : public QObject {
    Q_OBJECT

private slots:
    void openedMapIsFittedWithTheBrushOnItsFirstSolidId()
    {
        User user(Level{.map = TileMap(Grid(300, 40), 16, 8, {7, 4})});
        const Box visible = user.workspace().canvas().viewport().visible();
        QVERIFY(visible.x <= 0 && visible.right() >= 4800 && visible.w < 5100);
        QCOMPARE(user.context().stamp().at({}), 4);
    }

    void zoomsAtTheCursorAndPansWithSpace()
    {
        User user(sketchLevel(std::vector<std::string>(9, "............"), {}));
        EditCanvas& canvas = user.workspace().canvas();
        const QPointF cursor = user.onCanvas({9, 2});
        const double zoom = canvas.viewport().zoom;
        QWheelEvent wheel(cursor, canvas.mapToGlobal(cursor), {}, {0, 240}, {}, Qt::ControlModifier, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(&canvas, &wheel);
        QVERIFY(canvas.viewport().zoom > 1.6 * zoom);
        QVERIFY(QLineF(user.onCanvas({9, 2}), cursor).length() < 1e-6);

        user.hold(Qt::Key_Space);
        user.drag(canvas, {{100, 100}, {130, 80}});
        user.hold(Qt::Key_Space, false);
        QVERIFY(QLineF(user.onCanvas({9, 2}), cursor + QPointF(30, -20)).length() < 1e-6);
        QVERIFY(!user.window().isWindowModified());
    }

    void eachOverlayHasAToggle_data()
    {
        QTest::addColumn<QString>("keys");
        for (const char* keys : {"Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+6"})
            QTest::newRow(keys) << keys;
    }

    void eachOverlayHasAToggle()
    {
        QFETCH(QString, keys);
        User user(sketchLevel({"....#", "....#", "#####"}, {heroIn({1, 1}, "platformer", "pixel")}));
        user.command("legend");
        user.stepHolding(Qt::Key_Right, 25);
        const auto shown = [&] { return user.workspace().simulation().grab().toImage(); };
        const QImage before = shown();
        user.press(keys);
        QVERIFY(shown() != before);
        user.press(keys);
        QVERIFY(shown() == before);
    }

    void paintingWhilePlayingShowsAtOnceAndStartsATake()
    {
        User user(sketchLevel({"......", "......", "######"}, {heroIn({0, 1})}));
        user.press("F5");
        QTRY_VERIFY(user.playback().frame() > 2);
        user.dragCells({2, 1}, {4, 1});
        QCOMPARE(user.playback().mode(), Playback::Mode::Live);
        QCOMPARE(user.playback().takes().all().size(), 2U);
        QVERIFY(user.playback().recording().simulation().level().map.isSolid({4, 1}));
    }

    void rulerReadsOutTilesAndPixels()
    {
        User user(sketchLevel(std::vector<std::string>(9, "............"), {}));
        user.press("M");
        user.dragCells({5, 6}, {2, 2});
        QCOMPARE(user.window().statusBar()->currentMessage(), "3 × 4 tiles; 48 × 64 px, 80 long");
        QVERIFY(!user.window().isWindowModified());
    }

    void rulerShowsWhatARayHits()
    {
        User user(sketchLevel({"........", "........", "...../#.", "########"},
                              {heroIn({1, 2}), {.name = "coin", .box = {20, 4, 8, 8}}}));
        const auto hitOfRay = [&](Cell to) {
            user.dragCells({1, 2}, to);
            return user.window().statusBar()->currentMessage().section("long; ", 1);
        };
        user.press("M");
        QCOMPARE(hitOfRay({1, 0}), "hits coin after 28 px; at (24, 12), normal (0, 1)");
        QCOMPARE(hitOfRay({7, 2}), "hits tile 47 at column 5, row 2 after 64 px; at (88, 40), normal (-0.71, -0.71)");
        const QImage picture = user.workspace().canvas().grab().toImage();
        QCOMPARE(picture.pixelColor((user.onCanvas({5, 2}) * picture.devicePixelRatio()).toPoint()), colors::kContact);

        user.workspace().document().edit("Wall", [](Level& level) { level.map.set({3, 2}, 1); });
        QCOMPARE(hitOfRay({7, 2}), "hits tile 1 at column 3, row 2 after 24 px; at (48, 40), normal (-1, 0)");
    }

    void minimapMovesTheCanvasToWhereItIsClicked()
    {
        User user(Level{.map = TileMap(Grid(200, 200), 16, 16)});
        user.press("Ctrl+0");
        user.command("panels map");
        QWidget& minimap = user.find("Minimap");
        const double side = std::min(minimap.width(), minimap.height()) - 8;
        user.click(minimap, QRectF(minimap.rect()).center() + QPointF(-side / 4, side / 4));
        const Viewport& view = user.workspace().canvas().viewport();
        QVERIFY((view.visible().centre() - Vec2{800, 2400}).length() < 3200 / side);
        QCOMPARE(view.zoom, 1.0);
    }

    void playsFromTheCursor()
    {
        User user(sketchLevel({"......", "......", "######"}, {heroIn({0, 1})}));
        user.hover(user.workspace().canvas(), user.onCanvas({4, 1}));
        user.press("Shift+F5");
        QCOMPARE(user.hero().position.x, 66.0);
        QCOMPARE(user.hero().position.y, 18.0);
    }
};

TILESTEP_SUITE(ViewsTest);

} // namespace tilestep::test

#include "tst_views.moc"
