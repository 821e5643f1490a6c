#include "canvas/sheet_view.h"
#include "panels/forms/shape_editor.h"
#include "user.h"

#include <tilestep/io/files.h>

#include <QDropEvent>
#include <QMimeData>

namespace tilestep::test {

/// The jobs that the product exists for, each done from start to end with the mouse and keys.
class JobsTest : public QObject {
    Q_OBJECT

    /// A 16-tile terrain with a margin of 1 and a spacing of 2, and beside it a slope, a thin plank and a pillar.
    static void drawSheet(const QString& path)
    {
        QImage sheet(1 + 5 * 18, 1 + 4 * 18, QImage::Format_ARGB32);
        sheet.fill(Qt::transparent);
        for (const Cell tile : CellRange{{0, 0}, {4, 3}}) {
            for (const Cell pixel : CellRange{{0, 0}, {15, 15}}) {
                const std::array extras{pixel.col + pixel.row >= 15, pixel.row < 4, std::abs(pixel.col - 8) < 3, false};
                if (tile.col < 4 || extras[tile.row])
                    sheet.setPixelColor(1 + tile.col * 18 + pixel.col, 1 + tile.row * 18 + pixel.row, Qt::darkGreen);
            }
        }
        QVERIFY(sheet.save(path));
    }

    static void clickSheetTile(User& user, int index)
    {
        auto& sheet = user.find<SheetView>("Tile sheet");
        user.click(sheet, sheet.viewport().toScreen(sheet.boundsOfTile(index).centre()));
    }

private slots:
    void opensOnAnExampleThatPlaysAtOnce()
    {
        User user;
        QCOMPARE(user.window().windowTitle(), "platformer[*] – Tilestep");
        const double startX = user.hero().position.x;
        user.press("F5");
        user.hold(Qt::Key_D);
        QTRY_VERIFY(user.hero().position.x > startX + 8);
        user.hold(Qt::Key_D, false);
        user.press("F9");
        QCOMPARE(user.playback().mode(), Playback::Mode::Paused);
        QCOMPARE(user.playback().frame(), user.playback().lastFrame());
    }

    void paintsPlaysStepsBackExportsAndReopens()
    {
        User user(
            sketchLevel({"........", "........", "........", "........"}, {heroIn({1, 1}, "top_down", "substep")}));
        user.dragCells({4, 0}, {4, 3});
        QCOMPARE(user.row(2), "....#...");
        QVERIFY(user.window().isWindowModified());

        user.press("F5");
        user.hold(Qt::Key_Right);
        QTRY_VERIFY(user.hero().contacts.has(Side::Right));
        user.hold(Qt::Key_Right, false);
        QTRY_VERIFY(!user.hero().contacts.has(Side::Right));
        user.press("F9");
        while (!user.hero().contacts.has(Side::Right))
            user.press(",");
        QCOMPARE(user.hero().position.x, 52.0);
        QCOMPARE(user.linesOf("Inspector").filter("contacts|right").size(), 1);
        QVERIFY(user.linesOf("Why").contains("The right edge met tile 1 at column 4, row 1."));

        user.willChooseFile(user.path("map.json"), 1);
        user.press("Ctrl+E");
        QCOMPARE(toQt(*readFile(toPath(user.path("map.json")))),
                 "{\n  \"tile_size\": 16,\n  \"solid_tiles\": [1],\n  \"grid\": [\n"
                     + QString("    [0, 0, 0, 0, 1, 0, 0, 0],\n").repeated(3)
                     + "    [0, 0, 0, 0, 1, 0, 0, 0]\n  ]\n}\n");
        const TileMap painted = user.level().map;
        user.willChooseFile(user.path("map.json"));
        user.press("Ctrl+O");
        QCOMPARE(user.workspace().document().name(), "map.json");
        QVERIFY(user.level().map == painted);
    }

    void findsASnagFixesItAndKeepsTheReplayAsATest()
    {
        // One floor tile stands a pixel proud of the rest.
        Level level = sketchLevel({"..........", "..........", ".....s....", "##########"}, {heroIn({1, 2})});
        level.map.setTile('s', {.name = "doorsill", .shape = Shape::slope(0.0625, 0.0625)});
        User user(level);
        user.stepHolding(Qt::Key_Right, 60);
        QCOMPARE(user.hero().position.x, 68.0);

        user.press("Ctrl+,");
        QCOMPARE(user.playback().frame(), 34);
        const QString reason =
            "Substep 1 of 1, X: wanted +1.5, moved +0.5. The right edge met tile 115 (doorsill) at column 5, row 2.";
        QVERIFY(user.linesOf("Why").contains(reason));
        user.clickLine("Why", reason);
        QCOMPARE(user.playback().stage(), 0);
        QCOMPARE(user.workspace().bench().queries.litReason()->areas.front(), (Box{80, 32, 16, 16}));

        SimulationView& simulation = user.workspace().simulation();
        user.click(simulation, simulation.viewport().toScreen(Vec2{88, 46}));
        QTRY_COMPARE(user.linesOf("Touches"), QStringList{"Frames 34 to 60"});

        user.command("eraser");
        user.clickCell({5, 2});
        QCOMPARE(user.playback().takes().ghost()->firstDifference, 34);
        user.press("Ctrl+End");
        QCOMPARE(user.hero().position.x, 108.0);

        user.press("Ctrl+S");
        user.willChooseFile(user.path("snag.replay.json"));
        user.press("Ctrl+K");
        const Replay replay = *readReplayFile(user.path("snag.replay.json"));
        const auto unmetIn = [&](const Level& tried) {
            const Simulation run = *Simulation::create(tried);
            Recording recording(run, run.start(), {});
            recording.catchUp(replay.inputs);
            return unmetExpectations(run, recording.run().last(), replay.expect);
        };
        QVERIFY(unmetIn(readLevelFile(user.path("level.json"))->level).empty());
        QCOMPARE(toQt(unmetIn(level).front()), "hero.x: expected 108, got 68 (-40)");
    }

    void makesALevelWithAFairJumpFromATileSheet()
    {
        User user;
        drawSheet(user.path("cave.png"));
        user.onDialog([&](QDialog&) {
            user.enter("Columns", "20");
            user.enter("Rows", "12");
            user.press("Return");
        });
        user.press("Ctrl+N");

        user.onDialog([&](QDialog&) {
            user.enter("Margin", "1");
            user.enter("Spacing", "2");
            user.press("Return");
        });
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(user.path("cave.png"))});
        using DragPosition = std::conditional_t<QT_VERSION >= QT_VERSION_CHECK(6, 12, 0), QPointF, QPoint>;
        QDragEnterEvent enter(DragPosition(600, 300), Qt::CopyAction, &dropped, {}, {});
        QDropEvent drop({600, 300}, Qt::CopyAction, &dropped, {}, {});
        QCoreApplication::sendEvent(&user.window(), &enter);
        QCoreApplication::sendEvent(&user.window(), &drop);
        QTRY_COMPARE(user.level().tilesets->size(), 1U);
        QCOMPARE(user.level().tilesets->front().tileCount, 20);

        user.onDialog([&](QDialog&) {
            const QStringList shapes = user.linesOf("Derived shapes");
            user.press("Return");
            QCOMPARE(shapes.count("full"), 16);
            QCOMPARE(shapes.count("slope 0–1"), 1);
            QCOMPARE(shapes.count("mask"), 1);
        });
        user.click("Derive collision…");
        user.onDialog([&](QDialog&) { user.press("Return"); });
        user.click("Add a terrain from the selected tile");

        // Two banks with a gap of five cells, a ramp, and a plank.
        for (const int row : {10, 11}) {
            user.dragCells({0, row}, {7, row});
            user.dragCells({13, row}, {19, row});
        }
        QCOMPARE(user.row(10), "########.....#######");
        QCOMPARE(user.level().layers->front().cells.at({7, 10}), 1 + 3); // the top-right corner
        QCOMPARE(user.level().layers->front().cells.at({13, 10}), 1 + 1);
        user.press("A");
        user.dragCells({17, 9}, {18, 8});
        QCOMPARE(user.level().map.tileAt({18, 8})->shape, Shape::slope(0, 1));
        QCOMPARE(user.level().layers->front().cells.at({18, 8}), 1 + 4);
        QCOMPARE(user.level().layers->front().cells.at({17, 10}), 1 + 7); // no grass grows under the ramp
        clickSheetTile(user, 9);
        user.click("One-way");
        user.press("B");
        user.dragCells({2, 4}, {4, 4});
        QCOMPARE(user.level().map.tileAt({3, 4})->shape.type, Shape::Type::OneWay);

        // Dragging the slope's left height on the sheet changes the ramp that is already painted.
        clickSheetTile(user, 4);
        auto& shape = user.find<ShapeEditor>("Shape editor");
        user.drag(shape, {shape.area().bottomLeft(), QPointF(shape.area().left(), shape.area().center().y())});
        QCOMPARE(user.level().map.tileAt({18, 8})->shape, Shape::slope(0.5, 1));
        user.press("Ctrl+Z");
        QCOMPARE(user.level().map.tileAt({18, 8})->shape, Shape::slope(0, 1));

        // The running jump falls into the gap, until the hero is faster.
        user.command("jump arcs");
        const auto landing = [&] {
            user.hover(user.workspace().canvas(), user.onCanvas({7, 9}));
            const auto& arcs = user.workspace().canvas().shownJumpArcs();
            return std::ranges::find_if(arcs,
                                        [](const JumpArc& arc) {
                                            return arc.kind == JumpArc::Kind::Running && arc.toward == Side::Right;
                                        })
                ->path.back();
        };
        QCOMPARE(landing().y, 12 * 16 - 14.0);
        user.command("edit entities");
        user.clickCell({2, 6});
        user.enter("Speed", "140");
        QCOMPARE(landing().y, 10 * 16 - 14.0);
        QVERIFY(landing().x > 13 * 16 - 12);

        user.willChooseFile(user.path("cave.json"));
        user.press("Ctrl+S");
        QVERIFY(readLevelFile(user.path("cave.json"))->level == user.level());
        QVERIFY(toQt(*readFile(toPath(user.path("cave.json")))).contains("\"image\": \"cave.png\""));
        QVERIFY(user.allDialogsCame());
    }
};

TILESTEP_SUITE(JobsTest);

} // namespace tilestep::test

#include "tst_jobs.moc"
