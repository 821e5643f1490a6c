#include "document/edits/entity_edits.h"
#include "shell/user.h"

namespace tilestep::test {

class ToolsTest : public QObject {
    Q_OBJECT

    static QString picture(User& user)
    {
        QStringList rows;
        for (int row = 0; row < user.level().map.rows(); ++row)
            rows << user.row(row);
        return rows.join(' ');
    }

    /// Drags through `cells`, and says whether the map was as before just ahead of the release.
    static bool dragWaitsForRelease(User& user, const QList<Cell>& cells)
    {
        QList<QPoint> path;
        for (const Cell cell : cells)
            path << user.workspace().canvas().mapTo(&user.window(), user.onCanvas(cell)).toPoint();
        QWindow* window = user.window().windowHandle();
        const TileMap before = user.level().map;
        QTest::mousePress(window, Qt::LeftButton, Qt::NoModifier, path.first());
        for (const QPoint point : path.mid(1))
            QTest::mouseEvent(QTest::MouseMove, window, Qt::NoButton, Qt::NoModifier, point);
        const bool waited = user.level().map == before;
        QTest::mouseRelease(window, Qt::LeftButton, Qt::NoModifier, path.last());
        return waited;
    }

    static Level empty() { return sketchLevel(std::vector<std::string>(5, "......."), {}); }

private slots:
    void oneDragIsOneUndoStep_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<bool>("shift");
        QTest::addColumn<QString>("expected");
        QTest::newRow("a fast brush leaves no gaps") << "B" << false << "#...... .##.... ...#... ....##. ......#";
        QTest::newRow("line") << "L" << false << "#...... .##.... ...#... ....##. ......#";
        QTest::newRow("hollow rectangle") << "P" << true << "####### #.....# #.....# #.....# #######";
        QTest::newRow("ellipse") << "Shift+P" << false << ".#####. ####### ####### ####### .#####.";
        QTest::newRow("fill") << "F" << false << "####### ####### ####### ####### #######";
    }

    void oneDragIsOneUndoStep()
    {
        QFETCH(QString, tool);
        QFETCH(bool, shift);
        QFETCH(QString, expected);
        User user(empty());
        user.press(tool);
        user.dragCells({0, 0}, {6, 4}, shift ? Qt::ShiftModifier : Qt::NoModifier);
        QCOMPARE(picture(user), expected);
        user.press("Ctrl+Z");
        QVERIFY(user.level() == empty());
        user.press("Ctrl+Y");
        QCOMPARE(picture(user), expected);
    }

    void shiftClickDrawsALine()
    {
        User user(empty());
        user.clickCell({1, 1});
        user.clickCell({5, 1}, Qt::ShiftModifier);
        QCOMPARE(user.row(1), ".#####.");
    }

    void capturedStampFlipsWithItsShapes()
    {
        User user(sketchLevel({"./#....", "......."}, {}));
        user.dragCells({0, 0}, {2, 0}, {}, Qt::RightButton);
        user.press("X");
        user.clickCell({4, 1});
        QCOMPARE(user.row(1), "...#2..");
        QCOMPARE(user.level().map.tile(2)->shape, Shape::slope(1, 0));
    }

    void randomModeUsesEveryTileOfTheStamp()
    {
        User user(sketchLevel(std::vector<std::string>(8, "#-........"), {}));
        user.press("F");
        user.dragCells({0, 0}, {1, 0}, {}, Qt::RightButton);
        user.press("D");
        user.clickCell({5, 5});
        QVERIFY(!picture(user).contains('.'));
        QVERIFY(picture(user).contains("###") && picture(user).contains("---"));
    }

    void fillStaysInsideTheSelection()
    {
        User user(empty());
        user.press("R");
        user.dragCells({1, 1}, {4, 2});
        user.dragCells({4, 2}, {6, 4}, Qt::ControlModifier);
        user.press("F");
        user.clickCell({2, 1});
        QCOMPARE(picture(user), "....... .####.. .###... ....... .......");
    }

    void wandSelectionMovesAndSameTileDeletes()
    {
        User user(sketchLevel({"##...#", "#.....", "......"}, {}));
        user.press("W");
        user.clickCell({0, 0});
        user.dragCells({0, 0}, {1, 1});
        QCOMPARE(picture(user), ".....# .##... .#....");
        user.press("S");
        user.clickCell({5, 0});
        user.press("Del");
        QCOMPARE(user.level().map.grid().filledCount(), 0);
    }

    void pastesIntoAnotherLevelWithTheShapes()
    {
        User user(sketchLevel({"/#..", "...."}, {}));
        user.press("R");
        user.dragCells({0, 0}, {1, 0});
        user.press("Ctrl+X");
        QCOMPARE(user.row(0), "....");
        user.onDialog([&](QDialog&) { user.press("Return"); });
        user.press("Ctrl+N");
        user.press("Ctrl+V");
        user.clickCell({9, 3});
        QCOMPARE(user.level().map.tileAt({8, 3})->shape, Shape::slope(0, 1));
        QVERIFY(user.level().map.isSolid({9, 3}));
    }

    void placesDragsAndResizesAnEntity()
    {
        User user(empty());
        user.press("N");
        user.clickCell({1, 1});
        QCOMPARE(user.level().entities->front().box, (Box{18, 18, 12, 14}));
        user.press("V");
        user.dragCells({1, 1}, {3, 2});
        QCOMPARE(user.level().entities->front().box, (Box{50, 34, 12, 14}));
        const Viewport view = user.workspace().canvas().viewport();
        user.drag(user.workspace().canvas(), {view.toScreen(Vec2{62, 48}), view.toScreen(Vec2{80, 64})});
        QCOMPARE(user.level().entities->front().box, (Box{50, 34, 30, 30}));
        user.press("Ctrl+J");
        QCOMPARE(toQt(user.level().entities->back().name), "hero2");
    }

    void dragsAWaypoint()
    {
        User user(
            sketchLevel(std::vector<std::string>(5, "......."), {{.name = "lift",
                                                                  .box = {0, 0, 16, 16},
                                                                  .controller = "path",
                                                                  .fields = {{"points", Array{Value(Vec2{48, 0})}}}}}));
        user.press("V");
        user.clickCell({0, 0});
        user.dragCells({3, 0}, {4, 2});
        QCOMPARE(waypointsOf(user.level().entities->front()), (std::vector{Vec2{64, 32}}));
    }

    void drawsABoundary()
    {
        User user(empty());
        user.press("O");
        for (const Cell corner : {Cell{0, 0}, Cell{5, 0}, Cell{2, 3}, Cell{0, 0}})
            user.clickCell(corner);
        user.dragCells({2, 3}, {2, 4});
        QCOMPARE(user.level().boundaries->front().polygon.points, (std::vector<Vec2>{{8, 8}, {88, 8}, {40, 72}}));
    }

    void paintsWithTheKeyboardAlone()
    {
        User user(empty());
        user.press("Down");
        user.hold(Qt::Key_Return);
        user.press("Right");
        user.press("Right");
        user.hold(Qt::Key_Return, false);
        QCOMPARE(user.row(1), "###....");
        QCOMPARE(user.workspace().document().undoStack().count(), 1);
    }

    void largeShapeAndLargeMoveAreMadeOnReleaseAsOneStepEach()
    {
        User user(Level{.map = TileMap(Grid(280, 280), 16, 16, {1})});
        const auto filled = [&] { return user.level().map.grid().filledCount(); };
        user.press("P");
        QVERIFY(dragWaitsForRelease(user, {Cell{5, 5}, Cell{20, 20}, Cell{270, 270}}));
        const std::int64_t area = filled();
        QVERIFY(area > 260 * 260);

        user.press("W");
        user.clickCell({100, 100});
        const CellRange before = user.context().cells().bounds();
        QVERIFY(dragWaitsForRelease(user, {Cell{100, 100}, Cell{104, 104}}));
        const CellRange after = user.context().cells().bounds();
        QVERIFY(after.first.col > before.first.col && after.cols() == before.cols());
        QVERIFY(filled() == area && user.level().map.at(before.first) == 0 && user.level().map.at(after.last) == 1);
        QCOMPARE(user.workspace().document().undoStack().count(), 2);
    }
};

TILESTEP_SUITE(ToolsTest);

} // namespace tilestep::test

#include "tst_tools.moc"
