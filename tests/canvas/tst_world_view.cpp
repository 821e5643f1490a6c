#include "shell/world_user.h"

#include <QMenuBar>
#include <QStatusBar>
#include <QToolButton>

namespace tilestep::test {

class WorldViewTest : public QObject {
    Q_OBJECT

    static constexpr const char* kAsOpened = "cave 0,0; hall 160,0; vault 320,0; tomb 0,96; attic";

    [[nodiscard]] QString game(const Project& project = smallWorld()) const
    {
        return writeSmallWorld(m_folder->path(), project);
    }

    /// Undoes `steps`, which must give the project as it was opened, and redoes them.
    static void checkUndo(WorldUser& user, int steps)
    {
        const Project ended = user.project();
        QCOMPARE(user.document().undoStack().count(), steps);
        for (int step = 0; step < steps; ++step)
            user.press("Ctrl+Z");
        QVERIFY(user.project() == user.document().savedProject());
        for (int step = 0; step < steps; ++step)
            user.press("Ctrl+Y");
        QVERIFY(user.project() == ended);
    }

    static QImage pictureOfWorld(WorldUser& user)
    {
        QImage image;
        std::ignore = QTest::qWaitFor(
            [&] { return image = user.world().grab().toImage(), user.world().worldPainter().isComplete(); });
        return image;
    }

    static int pixelsLike(const QImage& image, const QRectF& area, const QColor& color)
    {
        int count = 0;
        const QRect rect = area.toRect() & image.rect();
        for (const Cell pixel : CellRange{{rect.left(), rect.top()}, {rect.right(), rect.bottom()}}) {
            const QColor found = image.pixelColor(pixel.col, pixel.row);
            count += std::abs(found.red() - color.red()) + std::abs(found.green() - color.green())
                                 + std::abs(found.blue() - color.blue())
                             < 60
                         ? 1
                         : 0;
        }
        return count;
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder.emplace(); }

    void aLevelAloneHasNoneOfIt()
    {
        User user(smallWorld()[0].level);
        QVERIFY(!user.window().findChild<WorldView*>());
        for (const QAction* menu : user.window().menuBar()->actions())
            QCOMPARE(menu->isVisible(), menu->text() != "&World");
        for (const QToolButton* button : user.window().findChildren<QToolButton*>())
            QVERIFY(!button->isVisible() || button->text() != "World");
        for (const char* key : {"F3", "F2", "Shift+F3"})
            user.press(key);
        QVERIFY(user.workspace().canvas().isVisible());
    }

    void takesTurnsWithTheCanvas()
    {
        WorldUser user(game());
        QVERIFY(user.world().hasFocus() && !user.workspace().canvas().isVisible());
        user.doubleClick(user.world(), user.onRoom("hall"));
        QVERIFY(user.workspace().canvas().hasFocus());
        QCOMPARE(user.roomInHand(), "hall");

        for (QToolButton* button : user.window().findChildren<QToolButton*>()) {
            if (button->text() == "World")
                user.click(*button);
        }
        user.press("Alt+Right");
        user.press("Return");
        QCOMPARE(user.roomInHand(), "vault");
        QVERIFY(!user.workspace().showsWorld());
        user.press("F3");
        user.press("Alt+Down");
        user.press("B");
        QCOMPARE(user.roomInHand(), "tomb");
        QVERIFY(user.workspace().canvas().hasFocus());
        QVERIFY(!user.document().isModified());
    }

    void dragsSnapAndAreOneStepEach()
    {
        WorldUser user(game());
        user.dragInWorld(user.onRoom("tomb"), {157, 4});
        QVERIFY2(user.places().contains("tomb 160,96"), qPrintable(user.places()));
        user.dragInWorld(user.onRoom("tomb"), {45, 1});
        QVERIFY2(user.places().contains("tomb 208,96"), qPrintable(user.places()));
        user.dragInWorld(user.onRoom("tomb"), {23, 7}, Qt::ControlModifier);
        QVERIFY((*user.project()[3].at - Vec2{231, 103}).length() < 3);
        checkUndo(user, 3);
    }

    void escapeAbandonsADrag()
    {
        WorldUser user(game());
        QWindow* window = user.window().windowHandle();
        const QPoint from = user.world().mapTo(&user.window(), user.onRoom("tomb")).toPoint();
        QTest::mousePress(window, Qt::LeftButton, {}, from);
        QTest::mouseMove(window, from + QPoint(80, 0));
        QVERIFY(user.world().layoutOfRooms().project()[3].at->x > 0);
        user.press("Esc");
        QTest::mouseRelease(window, Qt::LeftButton, {}, from + QPoint(80, 0));
        QCOMPARE(user.places(), kAsOpened);
    }

    void severalRoomsMoveTogether()
    {
        WorldUser user(game());
        user.drag(user.world(), {user.onWorld({400, 170}), user.onWorld({300, 60})});
        QCOMPARE(user.workspace().session().rooms.rooms(), (RoomList{1, 2}));
        user.clickRoom("tomb", Qt::ShiftModifier);
        user.clickRoom("hall", Qt::ControlModifier);
        user.dragInWorld(user.onRoom("vault"), {0, 33});
        user.press("Right");
        user.press("Ctrl+Up");
        QCOMPARE(user.places(), "cave 0,0; hall 160,0; vault 336,31; tomb 16,127; attic");
        checkUndo(user, 3);
    }

    void overlapsAndDoorsAreDrawn()
    {
        WorldUser user(game());
        const QRectF tomb = user.world().layoutOfRooms().rectOf(3);
        const QRectF belowVault(user.onWorld({200, 100}), user.onWorld({480, 190}));
        QImage image = pictureOfWorld(user);
        QCOMPARE(pixelsLike(image, tomb, colors::kContact), 0);
        QVERIFY(pixelsLike(image, belowVault, colors::kMask) > 10);

        user.dragInWorld(user.onRoom("hall"), {-160, 96});
        user.clickRoom("attic");
        user.press("Del");
        image = pictureOfWorld(user);
        QVERIFY(pixelsLike(image, tomb, colors::kContact) > 100);
        QCOMPARE(pixelsLike(image, belowVault, colors::kMask), 0);
    }

    void addsDuplicatesAndDeletes()
    {
        WorldUser user(game());
        user.click(user.world(), user.onWorld({400, 106}));
        QVERIFY2(user.places().endsWith("attic; room 320,96"), qPrintable(user.places()));
        QVERIFY(user.level().map.bounds() == (Box{0, 0, 160, 96}) && user.level().map.grid().filledCount() == 0);

        user.clickRoom("hall");
        user.press("Ctrl+D");
        QVERIFY2(user.places().endsWith("hall_2 480,0"), qPrintable(user.places()));
        QVERIFY(user.level() == user.project()[1].level);
        user.click("Add a room");
        QVERIFY2(user.places().endsWith("room_2 640,0"), qPrintable(user.places()));

        user.press("Ctrl+A");
        user.press("Del");
        QCOMPARE(user.project().size(), 8);
        user.clickRoom("tomb");
        user.press("Del");
        QVERIFY(!user.places().contains("tomb"));
        checkUndo(user, 4);
    }

    void renamingFollowsLinksGoalsAndTakes()
    {
        WorldUser user(game());
        const Replay replay{.start = {{"hero", {.level = "attic"}}}, .expect = {{"attic/mat", {.present = true}}}};
        user.playback().open(replay, "Up there");

        user.renameRoom("attic", "hall");
        QVERIFY(user.window().statusBar()->currentMessage().contains("Another room"));
        user.press("Ctrl+A");
        user.type("<b>loft");
        user.press("Return");
        QVERIFY(user.workspace().showsWorld() && user.world().hasFocus());
        QCOMPARE(user.project()[2].level.entities[0].onTouch[0].goTo, "<b>loft/mat");
        QCOMPARE(user.project().tests.reach.front(), "<b>loft/mat");
        QCOMPARE(user.playback().takes().replay().start.at("hero").level, "<b>loft");
        QVERIFY(user.playback().takes().replay().expect.contains("<b>loft/mat"));
        QTRY_COMPARE(user.playback().snapshot().state.world.level, 4);

        user.press("F2");
        user.type("never");
        user.press("Esc");
        checkUndo(user, 1);
        user.press("Ctrl+Z");
        QVERIFY(user.playback().takes().replay() == replay);
    }

    void resizingLeavesTheContentInPlace()
    {
        WorldUser user(game());
        user.clickRoom("cave");
        user.dragInWorld(user.onWorld({0, 0}), {-33, -15});
        QVERIFY2(user.places().startsWith("cave -32,-16"), qPrintable(user.places()));
        QCOMPARE(user.row(1), "..##########");
        QVERIFY(user.level().entities[0].box.position() == (Vec2{66, 82}));

        user.press("Return");
        user.onDialog([&](QDialog&) {
            user.enter("Columns", "15");
            user.click("Right");
            user.press("Return");
        });
        user.command("Map: Resize");
        QVERIFY2(user.places().startsWith("cave -80,-16"), qPrintable(user.places()));
        QCOMPARE(user.row(1), ".....##########");
        checkUndo(user, 2);
    }

    void theShelfTakesAndGivesPlaces()
    {
        WorldUser user(game());
        user.drag(user.world(), {user.onRoom("attic"), user.onWorld({230, 150}), user.onWorld({242, 146})});
        QVERIFY2(user.places().endsWith("attic 160,96"), qPrintable(user.places()));
        const QPointF bottom(200, user.world().height() - 8);
        user.drag(user.world(), {user.onRoom("tomb"), bottom - QPointF(0, 2), bottom});
        QVERIFY(user.places().contains("tomb;"));
        user.click("Put the rooms on the shelf, or into the world");
        QVERIFY(user.places().contains("tomb 480,0"));
        checkUndo(user, 3);
    }

    void aNewStartGetsThePlayer()
    {
        WorldUser user(game());
        user.clickRoom("hall");
        user.click("Make the room the start");
        QCOMPARE(user.project().start, 1);
        QVERIFY(user.level().findEntity("hero"));
        QTRY_COMPARE(user.playback().snapshot().state.world.level, 1);
        checkUndo(user, 1);
    }

    void oneLayerIsShownAtATime()
    {
        WorldUser user(game());
        const QRectF cave = user.world().layoutOfRooms().rectOf(0);
        const QColor wall = tileColor(user.level().map, 1);
        QVERIFY(pixelsLike(pictureOfWorld(user), cave, wall) > 500);
        user.clickRoom("hall");
        user.command("Move Rooms a Layer Up");
        QCOMPARE(user.project()[1].layer, 1);
        QVERIFY(pixelsLike(pictureOfWorld(user), user.world().layoutOfRooms().rectOf(3), wall) < 20);
        QVERIFY(user.find("World layer").isVisible());

        user.click(user.world(), user.onWorld({20, 170}));
        QVERIFY(user.workspace().session().rooms.rooms().empty());
        user.press("PgDown");
        user.clickRoom("tomb");
        QCOMPARE(user.roomInHand(), "tomb");
        checkUndo(user, 1);
    }

    void theWheelZoomsAtThePointer()
    {
        WorldUser user(game());
        const QPointF at = user.onRoom("hall");
        const double zoom = user.world().viewport().zoom;
        for (int notch = 0; notch < 2; ++notch) {
            QWheelEvent wheel(at, at, {}, {0, 120}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(&user.world(), &wheel);
        }
        QTRY_VERIFY(std::abs(user.world().viewport().zoom / zoom - 2) < 1e-9);
        QVERIFY((user.onRoom("hall") - at).manhattanLength() < 3);
    }

    void thePlayerIsShownInWhicheverRoomItIs()
    {
        WorldUser user(game());
        const auto playerPixels = [&] {
            const EntityState& hero = user.hero();
            const QPointF at = user.world().layoutOfRooms().toScreen(1, hero.position + Vec2{6, 7});
            return pixelsLike(pictureOfWorld(user), QRectF(at - QPointF(4, 4), QSizeF(8, 8)), colors::kBox);
        };
        QCOMPARE(playerPixels(), 0);
        user.stepHolding(Qt::Key_Right, 120);
        QTRY_COMPARE(user.playback().snapshot().state.world.level, 1);
        QVERIFY(playerPixels() > 10);
    }

    void aDoubleClickTakesANeighbourInHand()
    {
        WorldUser user(game());
        user.press("Return");
        user.press("V");
        user.click(user.workspace().canvas(), user.workspace().canvas().viewport().toScreen(Vec2{40, 72}));
        QVERIFY(user.context().entities().contains("hero"));
        user.press("N");

        EditCanvas& canvas = user.workspace().canvas();
        const QPointF at = canvas.viewport().toScreen(Vec2{169, 40});
        const double zoom = canvas.viewport().zoom;
        user.doubleClick(canvas, at);
        QCOMPARE(user.roomInHand(), "hall");
        QVERIFY((canvas.viewport().toMap(at) - Vec2{9, 40}).length() < 1e-6 && canvas.viewport().zoom == zoom);
        QVERIFY(!user.document().isModified() && user.context().entities().empty());
        QCOMPARE(user.workspace().bench().settings.values().tool, "place");

        user.press("F3");
        user.doubleClick(user.world(), user.onRoom("vault"));
        QVERIFY(user.find("Canvas").isVisible() && canvas.viewport().visible().contains({160, 96}));
        user.press("F3");
        user.doubleClick(user.world(), user.onRoom("hall"));
        QVERIFY(user.find("Canvas").isVisible() && (canvas.viewport().toMap(at) - Vec2{9, 40}).length() < 1);
    }

    void jumpArcsCrossIntoANeighbour()
    {
        Project project = smallWorld();
        for (const int room : {1, 2}) {
            project.rooms[room].edit().level =
                sketchLevel({"..........", "..........", "..........", "..........", "..........", "##########"}, {});
        }
        WorldUser user(game(project));
        user.doubleClick(user.world(), user.onRoom("hall"));
        user.press("J");
        const auto farthest = [&] {
            user.hover(user.workspace().canvas(), user.onCanvas({9, 4}));
            double x = 0;
            for (const JumpArc& arc : user.workspace().canvas().shownJumpArcs())
                x = std::max(x, arc.end == JumpArc::End::Lands ? arc.path.back().x : 0);
            return x;
        };
        QVERIFY(farthest() > 170);
        user.document().editProject("Move", [](Project& edited) { edited.rooms[2].edit().at.reset(); });
        QVERIFY(farthest() < 160);
    }

    void theSurveyGivesTheOrderAndTheWays()
    {
        WorldUser user(game());
        user.click("Survey");
        QTRY_VERIFY_WITH_TIMEOUT(user.workspace().session().survey.result(), 120'000);
        const QString lines = user.linesOf("Survey results").join('\n');
        for (const char* pattern : {"1\\. key in cave: free", "hall: free", "vault: (likely )?needs key",
                                    "tomb: (unreachable|not found)", "4 of 5 reached"})
            QVERIFY2(lines.contains(QRegularExpression(pattern)), qPrintable(lines));
        QVERIFY(pixelsLike(pictureOfWorld(user), user.world().layoutOfRooms().rectOf(1), colors::kGood) > 50);

        user.clickLine("Survey results", "attic");
        QTRY_COMPARE(user.playback().snapshot().state.world.level, 4);
        user.click(user.world(), user.world().layoutOfRooms().centreOf({0, 1}));
        QTRY_COMPARE(user.playback().snapshot().state.world.level, 0);
        QTRY_COMPARE(user.playback().snapshot().state.world.items, std::vector{1});

        user.document().edit("Art", [](Level& level) { level.background = "#102030"; });
        QVERIFY(user.workspace().session().survey.result());
        user.clickRoom("tomb");
        user.press("Down");
        QVERIFY(!user.workspace().session().survey.result() && user.linesOf("Survey results").empty());
    }

    void aSoftlockIsListedAndOpens()
    {
        Project project = smallWorld();
        project.rooms[1].edit().level.entities.edit().push_back(
            {.name = "thief", .box = {64, 16, 16, 24}, .onTouch = {{.spend = {{"key", 1}}}}});
        WorldUser user(game(project));
        user.press("Shift+F3");
        const auto& survey = user.workspace().session().survey.result();
        QTRY_VERIFY_WITH_TIMEOUT(survey, 120'000);
        QVERIFY(!survey->softlocks.empty());
        const Softlock softlock = survey->softlocks.front();
        user.clickLine("Survey results", toQt(softlock.message));
        QTRY_COMPARE(user.playback().frame(), softlock.inputs.size());
        QCOMPARE(user.playback().snapshot().state.world.level, softlock.room);
    }

    void aSurveyWithNoHeroSaysSo()
    {
        Project project = smallWorld();
        project.start = 3;
        WorldUser user(game(project));
        user.press("Shift+F3");
        QCOMPARE(user.window().statusBar()->currentMessage(), "First place a hero (N) in tomb.");
        QVERIFY(!user.workspace().session().survey.isRunning());
    }
};

TILESTEP_SUITE(WorldViewTest);

} // namespace tilestep::test

#include "tst_world_view.moc"
