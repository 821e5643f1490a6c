#include "panels/forms/tile_shapes_editor.h"
#include "user.h"

#include <QComboBox>

namespace tilestep::test {

class DrawingShapesTest : public QObject {
    Q_OBJECT

    using Points = std::vector<Vec2>;

    static Level room(std::vector<CollisionShape> shapes = {})
    {
        Level level =
            sketchLevel({"........", "........", "........", "........", "........", "########"}, {heroIn({1, 0})});
        level.map.setCollisionShapes(std::move(shapes));
        return level;
    }

    static Level roomWithBlock() { return room({CollisionShape::rectangle({48, 32, 32, 32})}); }

    static const std::vector<CollisionShape>& shapesOf(User& user) { return user.level().map.collisionShapes(); }

    static void dragThrough(User& user, const Points& places, Qt::KeyboardModifiers modifiers = {},
                            Qt::MouseButton button = Qt::LeftButton)
    {
        QList<QPointF> points;
        std::ignore = user.onCanvas({}); // waits for the layout
        for (const Vec2 place : places)
            points << user.workspace().canvas().viewport().toScreen(place);
        user.drag(user.workspace().canvas(), points, modifiers, button);
    }

    static void clickEach(User& user, const Points& places)
    {
        for (const Vec2 place : places)
            dragThrough(user, {place});
    }

private slots:
    void drawsPolygonsLinesAndRectanglesEachAsOneStep()
    {
        User user(room());
        user.press("C");
        clickEach(user, {{17, 63}, {47, 33}, {90, 10}});
        dragThrough(user, {{90, 10}}, {}, Qt::RightButton);
        clickEach(user, {{65, 65}, {16, 64}});
        clickEach(user, {{80, 16}, {96, 24}, {120, 16}, {120, 16}});
        dragThrough(user, {{96, 40}, {100, 60}, {113, 57}});

        QCOMPARE(shapesOf(user).size(), 3);
        QVERIFY(shapesOf(user)[0] == (CollisionShape{{{16, 64}, {48, 32}, {64, 64}}}));
        QVERIFY(shapesOf(user)[1] == (CollisionShape{{{80, 16}, {96, 24}, {120, 16}}, true}));
        QVERIFY(shapesOf(user)[2] == CollisionShape::rectangle({96, 40, 16, 16}));
        QCOMPARE(user.workspace().document().undoStack().count(), 3);

        user.press("Ctrl+S");
        QVERIFY(readLevelFile(user.path("level.json"))->level.map == user.level().map);
    }

    void pointsAreDraggedAddedAndRemoved()
    {
        User user(roomWithBlock());
        user.press("Shift+C");
        dragThrough(user, {{64, 48}, {70, 48}, {81, 47}});
        QVERIFY(shapesOf(user)[0].bounds() == (Box{64, 32, 32, 32}));
        dragThrough(user, {{96, 64}, {100, 66}, {111, 71}}, Qt::ShiftModifier);
        QVERIFY(shapesOf(user)[0] == CollisionShape::rectangle({64, 32, 48, 40}));
        dragThrough(user, {{88, 32}, {88, 25}, {85, 13}}, Qt::ControlModifier);
        dragThrough(user, {{64, 32}}, {}, Qt::RightButton);
        QVERIFY(shapesOf(user)[0].points == (Points{{85, 13}, {112, 32}, {112, 72}, {64, 72}}));
        QCOMPARE(user.workspace().document().undoStack().count(), 4);

        user.press("Del");
        QVERIFY(shapesOf(user).empty());
        for (int step = 0; step < 5; ++step)
            user.press("Ctrl+Z");
        QVERIFY(user.level() == roomWithBlock());
    }

    void aPointJoinsThatOfAnotherShape()
    {
        User user(room({CollisionShape::rectangle({50.25, 35.5, 20, 20})}));
        user.press("C");
        clickEach(user, {{16, 16}, {50, 35}, {50, 35}});
        QVERIFY(shapesOf(user).back().points == (Points{{16, 16}, {50.25, 35.5}}));
    }

    void formChangesTheSelectedShape()
    {
        User user(roomWithBlock());
        user.press("Shift+C");
        clickEach(user, {{64, 48}});
        user.enter("Name", "ledge");
        QTest::keyClick(&user.find<QComboBox>("Role"), Qt::Key_Down);
        user.enter("Blocks only", "heroes, crates");
        user.enter("Size x", "40");
        CollisionShape wanted = CollisionShape::rectangle({48, 32, 40, 32}, CollisionShape::Role::OneWay);
        wanted.name = "ledge";
        wanted.blocks = {"heroes", "crates"};
        QVERIFY(shapesOf(user)[0] == wanted);

        user.enter("Points", "[[0, 0], [8, 8]]");
        QVERIFY(shapesOf(user)[0] == wanted);
        user.click("Closed, with an inside");
        user.enter("Points", "[[0, 0], [8, 8]]");
        QVERIFY(shapesOf(user)[0].isLine && shapesOf(user)[0].points.size() == 2);
    }

    void shapesAreCopiedFlippedAndMovedWithTheirCells()
    {
        User user(room({{{{48, 64}, {80, 32}, {80, 64}}}}));
        user.press("Shift+C");
        dragThrough(user, {{40, 20}, {100, 40}});
        user.press("Ctrl+C");
        user.press("Ctrl+V");
        user.press("X");
        QVERIFY(shapesOf(user).back().points == (Points{{96, 64}, {64, 32}, {64, 64}}));

        user.hover(user.workspace().canvas(), user.onCanvas({0, 4}));
        user.press("Ins");
        QVERIFY(shapesOf(user).front().bounds() == (Box{48, 32, 32, 32}));
        user.hover(user.workspace().canvas(), user.onCanvas({3, 0}));
        user.press("Alt+Ins");
        QVERIFY(shapesOf(user).front().bounds() == (Box{64, 32, 32, 32}));
    }

    void drawnGroundRunsTheTakeAgain()
    {
        User user(room());
        user.stepHolding(Qt::Key_Down, 40);
        QCOMPARE(user.hero().position.y, 66);
        user.press("F4");
        user.press("C");
        dragThrough(user, {{8, 40}, {56, 40}});
        QTRY_COMPARE(user.hero().position.y, 26);
    }

    void aTileHasSeveralShapes()
    {
        User user(room());
        user.context().chooseTile(1);
        user.click("Add polygon");
        user.click("Add line");
        auto& editor = user.find<TileShapesEditor>("Tile shapes");
        const auto onEditor = [&](Vec2 place) { return editor.view().toScreen(place); };
        const int steps = user.workspace().document().undoStack().count();
        user.drag(editor, {onEditor({4, 4}), onEditor({5, 2}), onEditor({9, -0.5})});
        user.click(editor, onEditor({8, 12}));
        user.drag(editor, {onEditor({0, 8}), onEditor({2, 10}), onEditor({-0.6, 13})});
        QCOMPARE(user.workspace().document().undoStack().count(), steps + 2);
        QTest::keyClick(&user.find<QComboBox>("Role"), Qt::Key_End);

        const std::vector<CollisionShape> wanted{
            {{{0, 13}, {16, 8}, {16, 16}, {0, 16}}, false, CollisionShape::Role::Deadly},
            {{{0, 0}, {16, 0}}, true, CollisionShape::Role::OneWay}};
        QVERIFY(user.level().map.tile(1)->collisionShapes == wanted);

        user.workspace().canvas().setFocus();
        user.press("X");
        user.clickCell({4, 2});
        QVERIFY(user.level().map.tileAt({4, 2})->collisionShapes.front().points
                == (Points{{16, 13}, {0, 8}, {0, 16}, {16, 16}}));

        user.command("Level Properties");
        user.enter("Tile size x", "8");
        QVERIFY(user.level().map.tile(1)->collisionShapes.back().points == (Points{{0, 0}, {8, 0}}));
    }
};

TILESTEP_SUITE(DrawingShapesTest);

} // namespace tilestep::test

#include "tst_drawing_shapes.moc"
