#include "canvas/sheet_view.h"
#include "user.h"

#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QMenuBar>
#include <QScreen>

namespace tilestep::test {

/// The three layouts, and what makes the window plain to a designer.
class LayoutsTest : public QObject {
    Q_OBJECT

    static Level spikedLevel()
    {
        std::vector<std::string> rows(20, std::string(40, '.'));
        rows[18].replace(6, 5, "!.ab7");
        rows[19] = std::string(40, '#');
        Level level = sketchLevel(rows, {heroIn({1, 18})});
        level.map.setTile('!', {.name = "spikes", .deadly = true});
        for (const TileId id : {TileId{'a'}, TileId{'b'}, TileId{'7'}})
            level.map.setTile(id, {.name = "slope", .shape = level.map.tile(id)->shape});
        return level;
    }

    static bool isShowing(User& user, const char* dock)
    {
        QCoreApplication::processEvents();
        return !user.window().findChild<QDockWidget*>(dock)->visibleRegion().isEmpty();
    }

    static void sendKey(User& user, QEvent::Type type, int key, quint32 place)
    {
        QKeyEvent event(type, key, {}, place, 0, 0);
        QApplication::sendEvent(&user.workspace().simulation(), &event);
    }

private slots:
    void designGivesTheCanvasMostOfALaptopsScreen()
    {
        User user;
        user.window().resize(1366, 768);
        user.press("F7");
        QCoreApplication::processEvents();
        const QSize canvas = user.workspace().canvas().size();
        QCOMPARE(user.window().size(), QSize(1366, 768));
        QVERIFY2(canvas.width() * canvas.height() >= 0.6 * 1366 * 768,
                 qPrintable(QString("%1 by %2").arg(canvas.width()).arg(canvas.height())));
        QVERIFY(user.workspace().simulation().isVisible() && user.workspace().simulation().width() >= 200);
        user.stepHolding(Qt::Key_Right, 10);
        QVERIFY(user.hero().velocity.x > 0);
    }

    void theFirstWindowLeavesRoomForItsTitleBar()
    {
        const MainWindow window(usualCatalog());
        QVERIFY(window.height() + 30 <= window.screen()->availableSize().height());
    }

    void playFillsTheWindowAndThenTheScreen()
    {
        User user;
        user.press("F11");
        QTRY_COMPARE(user.workspace().simulation().width(), user.window().width());
        QVERIFY(user.workspace().simulation().hasFocus() && !isShowing(user, "timeline"));
        user.press("F11");
        QVERIFY(user.window().isFullScreen() && user.window().menuBar()->isHidden());
        user.press("Esc");
        QVERIFY(!user.window().isFullScreen() && user.workspace().canvas().isVisible() && isShowing(user, "timeline"));
    }

    void eachLayoutKeepsItsPanels()
    {
        User user;
        user.press("F7");
        QVERIFY(!isShowing(user, "history") && !isShowing(user, "why"));
        user.command("Panels: History");
        user.press("F12");
        QVERIFY(!isShowing(user, "history") && isShowing(user, "why"));
        user.press("F7");
        QVERIFY(isShowing(user, "history") && !isShowing(user, "why"));
        user.command("Reset Layout");
        QVERIFY(!isShowing(user, "history"));
    }

    void panelsComeWhenTheyAreNeeded()
    {
        User user(sketchLevel({"....", "....", "####"}, {heroIn({1, 1})}));
        user.press("F7");
        const QDockWidget& problems = *user.window().findChild<QDockWidget*>("problems");
        QVERIFY(problems.isHidden());
        user.clickCell({1, 1});
        QTRY_VERIFY(!problems.isHidden());
        QVERIFY(isShowing(user, "palette"));
        user.press("V");
        user.clickCell({1, 1});
        QVERIFY(isShowing(user, "properties"));
    }

    void theCameraStopsAtTheMapsEdge()
    {
        User user(spikedLevel());
        user.command("View: Legend");
        for (const char* layout : {"F12", "F7", "F11"}) {
            user.press(layout);
            user.stepHolding(Qt::Key_Left, 10);
            const Box seen = user.workspace().simulation().viewport().visible();
            QVERIFY2(std::abs(seen.x) < 1e-6 && std::abs(seen.bottom() - 320) < 1e-6, layout);
        }
    }

    void aDeathIsShownWhereItHappenedAndIsAStop()
    {
        User user(spikedLevel());
        user.stepHolding(Qt::Key_Right, 70);
        do {
            user.press("Ctrl+,");
        } while (user.playback().frame() > 1 && !user.playback().snapshot().report.beforeRespawn);
        QVERIFY(user.workspace().bench().scene().followedBox()->x > 80);
        QCOMPARE(user.hero().position.x, 18);
        QVERIFY(user.linesOf("Why").last().contains("spikes"));
    }

    void theHerosKeysKeepTheirPlacesAndCanBeChanged()
    {
        constexpr quint32 kPlaceOfA = 38;
        User user(spikedLevel());
        // An AZERTY keyboard has Q there, and a Russian one Ef.
        for (const int letter : {int{Qt::Key_Q}, 0x424}) {
            sendKey(user, QEvent::KeyPress, letter, kPlaceOfA);
            user.press(".");
            QVERIFY(user.hero().velocity.x < 0);
            sendKey(user, QEvent::KeyRelease, letter, kPlaceOfA);
            user.press(".");
            QCOMPARE(user.hero().velocity.x, 0);
        }
        user.onDialog([&](QDialog&) {
            user.click("Jump, key 2");
            user.press("C");
            user.press("Return");
        });
        user.command("Hero's Keys");
        user.stepHolding(Qt::Key_C, 2);
        QVERIFY(user.hero().velocity.y < 0);
        QCOMPARE(HeroKeys::saved().actionOf({Qt::Key_C}), Action::Jump);
        QVERIFY(!HeroKeys::saved().actionOf({Qt::Key_Z}));
    }

    void aSheetStartsLargeEnoughAndZooms()
    {
        User user;
        user.command("Panels: Sheets");
        const SheetView& sheet = user.find<SheetView>("Tile sheet");
        const double zoom = sheet.viewport().zoom;
        QVERIFY(sheet.viewport().toScreen(sheet.boundsOfTile(0)).width() >= 24);
        QCOMPARE(sheet.viewport().origin, Vec2());
        user.click("Zoom in");
        QVERIFY(sheet.viewport().zoom > zoom);
        user.click("Show the whole sheet");
        QVERIFY(sheet.viewport().visible().w >= sheet.boundsOfTile(user.context().tileset()->columns - 1).right());
    }

    void fieldsHaveUnitsAndNumbersCopyInFull()
    {
        Level level = spikedLevel();
        level.entities.edit(0).box.x = 18.123456;
        User user(level);
        QVERIFY(user.linesOf("Inspector").contains("x|18.123|"));
        user.clickLine("Inspector", "x");
        user.press("Ctrl+C");
        QCOMPARE(QGuiApplication::clipboard()->text(), "18.123456");

        user.press("V");
        user.clickCell({1, 18});
        const auto& speed = user.find<QDoubleSpinBox>("Jump speed");
        QCOMPARE(speed.text(), "300 px/s");
        QVERIFY(speed.parentWidget()->toolTip().contains("jump_speed"));
        auto& x = user.find<QDoubleSpinBox>("Position x");
        QCOMPARE(x.text(), "18.123 px");
        user.click(x, QPointF(8, 8));
        QCOMPARE(x.text(), "18.123456 px");
        user.press("Tab");
        QVERIFY(!user.workspace().document().isModified());
    }

    void slopesAreToldApart()
    {
        const QString palette = User(spikedLevel()).linesOf("Palette").join('\n');
        for (const char* name : {"97 slope up, 0 to 8", "98 slope up, 8 to 16", "55 ceiling, 0 to 16"})
            QVERIFY2(palette.contains(name), qPrintable(palette));
    }
};

TILESTEP_SUITE(LayoutsTest);

} // namespace tilestep::test

#include "tst_layouts.moc"
