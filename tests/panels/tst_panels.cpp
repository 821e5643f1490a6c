#include "panels/forms/shape_editor.h"
#include "panels/frame_models.h"
#include "panels/timeline.h"
#include "shell/user.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QApplication>
#include <QMenu>
#include <QSlider>

namespace tilestep::test {

class PanelsTest : public QObject {
    Q_OBJECT

    static Level corridor()
    {
        return sketchLevel({".......#", ".......#", ".......#", ".......#", "...a...#", "########"}, {heroIn({0, 4})});
    }

    /// Has every model that the window now shows checked at each of its changes.
    static void checkModels(User& user)
    {
        for (const QAbstractItemView* view : user.window().findChildren<QAbstractItemView*>())
            new QAbstractItemModelTester(view->model(), view->model());
    }

private slots:
    void paletteTogglesSolidityAndGivesAnIdItsShape()
    {
        User user(corridor());
        checkModels(user);
        user.click("Add an id");
        QCOMPARE(user.linesOf("Palette"), (QStringList{"0 empty|", "1|", "2|", "97 slope up, 0 to 8|"}));
        user.clickCell({1, 1});
        QVERIFY(user.level().map.isSolid({1, 1}));
        user.clickLine("Palette", "2", 1);
        QVERIFY(!user.level().map.isSolid({1, 1}));

        user.enter("Name", "<b>a&b</b>");
        QVERIFY(user.linesOf("Palette").contains("2 <b>a&b</b>|"));
        user.find("Shape").setFocus();
        user.press("End");
        auto& editor = user.find<ShapeEditor>("Shape editor");
        user.drag(editor, {editor.area().topLeft() + QPointF(2, 2), editor.area().topRight() + QPointF(-2, 2)});
        QCOMPARE(user.level().map.tile(2)->shape.mask.opaqueBounds(), (Box{0, 1, 16, 15}));
    }

    void inspectorSaysTheControllersStateInWords()
    {
        Level level = corridor();
        level.entities.edit()[0].fields.set("dash", 200);
        User user(level);
        const auto valueOf = [&](const QString& field) {
            return user.linesOf("Inspector").filter(field + '|').value(0).section('|', 1, 1);
        };
        user.stepHolding(Qt::Key_Space, 2);
        QCOMPARE(valueOf("mode"), "jumping");
        QCOMPARE(valueOf("keys held"), "jump");
        QCOMPARE(valueOf("dash used"), "no");
        user.stepHolding(Qt::Key_X, 1);
        QCOMPARE(valueOf("mode"), "dashing");
        QCOMPARE(valueOf("dash used"), "yes");
        QVERIFY(valueOf("mode ends in").endsWith(" frames"));
    }

    void customPropertiesKeepTheirTypes()
    {
        User user(corridor());
        user.clickLine("Palette", "1");
        user.click("Add a property");
        checkModels(user);
        QAbstractItemModel& model = *user.find<QAbstractItemView>("Custom properties").model();
        QVERIFY(model.setData(model.index(0, 0), "hardness"));
        QVERIFY(model.setData(model.index(0, 1), "number"));
        QVERIFY(!model.setData(model.index(0, 2), "very"));
        QVERIFY(model.setData(model.index(0, 2), "2.5"));
        QVERIFY(user.level().map.tile(1)->properties == (Object{{"hardness", 2.5}}));
    }

    void layersAreAddedReorderedAndLocked()
    {
        User user;
        checkModels(user);
        user.clickLine("Layers", "details");
        user.click("Add an art layer");
        QCOMPARE(user.linesOf("Layers").mid(1, 3), (QStringList{"— collision —||", "art 7||", "details||"}));
        user.click("Raise layer");
        QCOMPARE(user.linesOf("Layers").mid(1, 3), (QStringList{"art 7||", "— collision —||", "details||"}));

        user.context().chooseSheetTiles({0, {3}});
        user.clickCell({1, 1});
        user.clickLine("Layers", "art 7", 1);
        user.clickCell({2, 1});
        QCOMPARE(cellsOf(user.level(), user.context().layer()).filledCount(), 1);
    }

    void draggedSliderRunsTheSameInputsAgainInOneUndoStep()
    {
        User user(corridor());
        checkModels(user);
        user.stepHolding(Qt::Key_Space, 10);
        const double height = user.hero().position.y;
        user.command("panels entities");
        user.clickLine("Entities", "hero");

        auto& slider = user.find<QSlider>("Jump speed slider");
        const double middle = slider.height() / 2.0;
        user.drag(slider,
                  {{slider.width() / 3.0 + 2, middle}, {slider.width() / 4.0, middle}, {slider.width() / 5.0, middle}});
        QVERIFY(user.hero().position.y > height);
        QCOMPARE(user.playback().frame(), 10);
        QCOMPARE(user.playback().takes().ghost()->path[10].y, height);
        QCOMPARE(user.workspace().document().undoStack().count(), 1);
        user.press("Ctrl+Z");
        QCOMPARE(user.hero().position.y, height);
    }

    void resolverAndItsOptionsAreChosenForAnEntity()
    {
        User user(corridor());
        user.context().selectEntities({"hero"});
        user.enter("Step height", "3");
        user.find("Resolver").setFocus();
        user.press("End");
        user.press("Up");
        user.enter("Corner tolerance", "2");
        QCOMPARE(toQt(user.level().entities->front().resolver), "probe");
        QVERIFY(user.level().entities->front().options == (Object{{"tolerance", 2}}));
    }

    void timelineScrubsLoopsAndEditsInputs()
    {
        User user(corridor());
        user.stepHolding(Qt::Key_Right, 40);
        auto& timeline = user.find<Timeline>("Timeline");
        user.drag(timeline, {{timeline.xOf(30), 8}, {timeline.xOf(12), 8}});
        QCOMPARE(user.playback().frame(), 12);
        user.drag(timeline, {{timeline.xOf(5), 8}, {timeline.xOf(25), 8}}, Qt::ShiftModifier);
        QCOMPARE(user.playback().loop(), (FrameSpan{5, 25}));

        const double lane = timeline.laneOf(Action::Right).center().y();
        user.drag(timeline, {{timeline.xOf(2.5), lane}, {timeline.xOf(7.5), lane}});
        QCOMPARE(user.hero().position.x, 2 + 6 * 1.5);
        QCOMPARE(user.playback().takes().ghost()->firstDifference, 3);
    }

    void lineOfWhyGoesToItsOwnFrameWhilePlayIsAhead()
    {
        User user(corridor());
        user.stepHolding(Qt::Key_Right, 5);
        const int last = static_cast<int>(user.playback().snapshot().stages().size()) - 1;
        auto& why = user.find<QAbstractItemView>("Why");
        const QModelIndex line = static_cast<WhyModel*>(why.model())->indexOfStage(last);
        QVERIFY(line.isValid());
        why.scrollTo(line);

        // With no event loop between, so that Why cannot catch up with a frame that has no stages.
        user.playback().watch(Playback::Mode::Backward);
        user.playback().takes().runner().show(0);
        QVERIFY(user.playback().snapshot().stages().empty());
        QTest::mousePress(why.viewport(), Qt::LeftButton, {}, why.visualRect(line).center());
        QTest::mouseRelease(why.viewport(), Qt::LeftButton, {}, why.visualRect(line).center());
        QCOMPARE(user.playback().mode(), Playback::Mode::Paused);
        QCOMPARE(user.playback().frame(), 5);
        QCOMPARE(user.playback().stage(), last);
    }

    void breakpointPausesThePlay()
    {
        User user(corridor());
        checkModels(user);
        user.command("panels breakpoints");
        auto* menu = user.find("Add a breakpoint").parentWidget()->parentWidget()->findChild<QMenu*>();
        menu->popup({});
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
            QTest::keyClick(menu, key);
        QCOMPARE(user.linesOf("Breakpoints"), QStringList{"contact begins: right"});

        user.press("F5");
        user.press("]");
        user.press("]");
        user.hold(Qt::Key_Right);
        QTRY_COMPARE(user.playback().mode(), Playback::Mode::Paused);
        QCOMPARE(user.hero().position.x, 100.0);
    }

    void compareShowsWhereResolversPart()
    {
        User user(corridor());
        checkModels(user);
        user.stepHolding(Qt::Key_Right, 40);
        user.command("panels compare");
        user.click("Compare smooth");
        user.click("Compare span");
        QTRY_COMPARE(user.linesOf("Comparison").size(), 2);
        QVERIFY(user.linesOf("Comparison")[1].startsWith("Moved by span"));
        user.click("Go to where they part");
        QCOMPARE(user.playback().frame(), 1); // span sinks into the floor at once
    }
};

TILESTEP_SUITE(PanelsTest);

} // namespace tilestep::test

#include "tst_panels.moc"
