#include "document/edits/links.h"
#include "document/reacting_level.h"
#include "panels/timeline.h"
#include "render/link_painter.h"
#include "tools/entity_handles.h"
#include "user.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTextDocumentFragment>
#include <QToolButton>
#include <QToolTip>

namespace tilestep::test {

class ReactingTest : public QObject {
    Q_OBJECT

    static Level roomWith(const std::vector<std::pair<std::string, Cell>>& presets)
    {
        Level level = roomWithHero();
        for (const auto& [id, cell] : presets)
            placePreset(level, id, cell);
        return level;
    }

    static const Entity& named(User& user, const std::string& name)
    {
        return user.level().entities[user.level().findEntity(name).value()];
    }

    static QPointF onScreen(User& user, Vec2 point) { return user.workspace().canvas().viewport().toScreen(point); }

    static void select(User& user, const std::string& name)
    {
        user.command("edit entities");
        user.clickCell({0, 0});
        user.click(user.workspace().canvas(), onScreen(user, named(user, name).box.centre()));
    }

    static void dragLink(User& user, const std::string& from, const std::string& to, Qt::KeyboardModifiers keys = {})
    {
        select(user, from);
        EditCanvas& canvas = user.workspace().canvas();
        user.drag(canvas,
                  {onScreen(user, *linkHandleOf(named(user, from), Rules::builtIn(), canvas.viewport().zoom)),
                   onScreen(user, named(user, to).box.centre())},
                  keys);
    }

    /// Clicks through the menu that adds a part to rule 1.
    static void addPart(User& user, const QStringList& path)
    {
        user.click("Rule 1: Add a condition or effect");
        clickThroughMenu(path);
    }

    static void choose(User& user, const QString& name, const QString& choice)
    {
        auto& box = user.find<QComboBox>(name);
        while (box.currentText() != choice)
            QTest::keyClick(&box, box.findText(choice) > box.currentIndex() ? Qt::Key_Down : Qt::Key_Up);
    }

    static QString tipAt(Timeline& timeline, int frame, const QRectF& lane)
    {
        const QPoint at = QPointF(timeline.xOf(frame), lane.center().y()).toPoint();
        QHelpEvent event(QEvent::ToolTip, at, timeline.mapToGlobal(at));
        QApplication::sendEvent(&timeline, &event);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().simplified();
    }

    static Items itemsOf(User& user)
    {
        return user.playback().recording().simulation().itemsIn(user.playback().snapshot().state);
    }

    static QImage pictureOf(MapView& view, const Box& area)
    {
        return view.grab(view.viewport().snapped(area).toRect()).toImage();
    }

private slots:
    void keyAndDoorArePlacedPlayedAndKeptAsATest()
    {
        User user(roomWithHero());
        for (const auto& [words, col] : {std::pair{"place coin", 2}, {"place key", 4}, {"place locked door", 8}}) {
            user.command(words);
            user.clickCell({col, 10});
        }
        user.stepHolding(Qt::Key_Right, 40);
        QCOMPARE(itemsOf(user), (Items{{"coin", 1}, {"key", 1}}));
        user.command("panels inspector");
        QVERIFY(user.linesOf("Inspector").contains("key|1|"));
        user.stepHolding(Qt::Key_Right, 60);
        QVERIFY(user.hero().position.x > 9 * 16);

        user.press("Ctrl+Alt+,");
        const int opened = user.playback().frame();
        QVERIFY(user.linesOf("Inspector").contains("key|0|1"));
        auto& timeline = user.find<Timeline>("Timeline");
        QVERIFY(tipAt(timeline, opened, timeline.laneOfEvents()).contains("touched door, which takes 1 key and goes"));
        QCOMPARE(tipAt(timeline, opened - 5, timeline.laneOfItems()), "1 coin, 1 key");
        QToolTip::hideText();

        user.press("Ctrl+Home");
        user.press("Ctrl+Alt+.");
        QCOMPARE(itemsOf(user), (Items{{"coin", 1}}));
        user.command("panels breakpoints");
        user.click("Pause when a rule fires");
        user.press("F8");
        QTRY_COMPARE(itemsOf(user), (Items{{"coin", 1}, {"key", 1}}));

        user.willChooseFile(user.path("door.replay.json"));
        user.press("Ctrl+K");
        QCOMPARE(readReplayFile(user.path("door.replay.json"))->expect["items"].items,
                 (Items{{"coin", 1}, {"key", 0}}));
    }

    void placeMenuOffersThingsThatReactAndTheViewHoldsStill()
    {
        User user(roomWithHero());
        user.command("panels entities");
        const QList<QAction*> actions = user.find<QToolButton>("Place").menu()->actions();
        (*std::ranges::find_if(actions, [](const QAction* action) {
            return action->text().startsWith("Coin");
        }))->trigger();
        const QPointF place = user.onCanvas({4, 10});
        user.clickCell({4, 10});
        QCOMPARE(named(user, "coin").box, (Box{68, 164, 8, 8}));
        QCOMPARE(user.onCanvas({4, 10}), place);
    }

    void pairIsPlacedByOneDragAndUndoneInOneStep()
    {
        User user(roomWithHero());
        user.command("place switch and gate");
        user.dragCells({3, 10}, {12, 10});
        QCOMPARE(named(user, "gate").box, (Box{192, 144, 16, 32}));
        user.clickCell({5, 10});
        QCOMPARE(named(user, "switch2").onTouch.front().toggle, std::vector<std::string>{"gate2"});
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        QCOMPARE(user.level().entities.size(), 1);
    }

    void ruleIsBuiltInTheForm()
    {
        User user(roomWith({{"static", {5, 10}}, {"key", {8, 10}}, {"coin", {12, 10}}}));
        const Level before = user.level();
        select(user, "exit");
        user.click("Add a rule");
        choose(user, "Rule 1: From", "above");
        addPart(user, {"Need an item", "coin"});
        user.enter("Rule 1: Needs, count", "3");
        addPart(user, {"Spend an item", "key"});
        addPart(user, {"Give an item", "A new item"});
        user.enter("Rule 1: Gives", "gem");
        addPart(user, {"Set a field of the hero", "Air jumps"});
        user.enter("Rule 1: air_jumps", "2");
        addPart(user, {"Launch sideways"});
        addPart(user, {"Launch up or down"});
        user.enter("Rule 1: Launch y", "-120");
        user.click("Rule 1: Remove Launch x");
        addPart(user, {"Toggle an entity", "coin"});
        addPart(user, {"Send the hero to", "key"});
        user.click("Rule 1: Checkpoint");
        user.click("Rule 1: Disappears");
        user.enter("Rule 1: After", "5");
        user.enter("Rule 1: Back after", "7");
        const TouchRule built{.need = {{"coin", 3}},
                              .spend = {{"key", 1}},
                              .from = Side::Up,
                              .give = {{"gem", 1}},
                              .set = {{"air_jumps", 2}},
                              .launch = {.y = -120},
                              .checkpoint = true,
                              .goTo = "key",
                              .toggle = {"coin"},
                              .remove = true,
                              .after = 5,
                              .back = 7};
        QCOMPARE(named(user, "exit").onTouch, std::vector{built});
        QVERIFY(user.find<QLabel>("Rule 1: Summary").text().startsWith("It takes 1 key, gives 1 gem"));

        user.enter("Rule 1: Gives", " ");
        user.enter("Rule 1: Toggles", "nobody");
        QCOMPARE(named(user, "exit").onTouch, std::vector{built});

        user.click("Add a rule");
        user.click("Rule 2: Try earlier");
        QCOMPARE(named(user, "exit").onTouch, (std::vector{TouchRule(), built}));
        user.click("Rule 1: Remove the rule");
        QCOMPARE(named(user, "exit").onTouch, std::vector{built});

        for (const char* flag : {"Present", "One-way", "Mirror mask"})
            user.click(flag);
        QVERIFY(!named(user, "exit").present && named(user, "exit").oneWay && named(user, "exit").mirrorMask);
        user.workspace().document().undoStack().setIndex(0);
        QVERIFY(user.level() == before);
    }

    void itemNamesAreCompleted()
    {
        User user(roomWith({{"door", {5, 10}}, {"coin", {12, 10}}}));
        select(user, "door");
        auto& field = user.find<QLineEdit>("Rule 1: Spends");
        user.click(field);
        user.press("Ctrl+A");
        QTest::keyClicks(&field, "co");
        QWidget* popup = QApplication::activePopupWidget();
        QVERIFY(popup);
        QTest::keyClick(popup, Qt::Key_Down);
        QTest::keyClick(popup, Qt::Key_Return);
        QTRY_COMPARE(named(user, "door").onTouch.front().spend, (Items{{"coin", 1}}));
    }

    void linksAreDraggedRenamedCopiedAndRemoved()
    {
        User user(roomWith({{"static", {5, 5}}, {"door", {15, 5}}, {"coin", {5, 9}}}));
        dragLink(user, "exit", "door");
        dragLink(user, "exit", "coin", Qt::ShiftModifier);
        QCOMPARE(named(user, "exit").onTouch, (std::vector<TouchRule>{{.goTo = "coin", .toggle = {"door"}}}));
        QCOMPARE(user.workspace().document().undoStack().count(), 2);

        select(user, "door");
        user.enter("Name", "hatch");
        QCOMPARE(named(user, "exit").onTouch.front().toggle.front(), "hatch");
        user.workspace().canvas().setFocus();
        user.press("Ctrl+Z");
        QCOMPARE(linksOf(user.level()).front().target, user.level().findEntity("door").value());

        user.dragCells({3, 2}, {17, 6});
        user.press("Ctrl+D");
        QCOMPARE(named(user, "exit2").onTouch, (std::vector<TouchRule>{{.goTo = "coin", .toggle = {"door2"}}}));
        user.press("Ctrl+Z");

        EditCanvas& canvas = user.workspace().canvas();
        for (int left = 2; left > 0; --left) {
            QCOMPARE(std::ssize(linksOf(user.level())), left);
            const Segment arrow = arrowOf(user.level(), linksOf(user.level()).front(), canvas.viewport().zoom);
            user.drag(canvas, {onScreen(user, (arrow.from + arrow.to) / 2)}, {}, Qt::RightButton);
        }
        QVERIFY(named(user, "exit").onTouch.empty());
    }

    void absentEntityShowsOnlyOnTheCanvas()
    {
        User user(roomWithHero());
        const Box area{48, 144, 16, 32};
        const auto pictures = [&] {
            QCoreApplication::processEvents();
            return std::pair(pictureOf(user.workspace().canvas(), area),
                             pictureOf(user.workspace().simulation(), area));
        };
        const auto empty = pictures();
        user.workspace().document().edit("Add", [](Level& level) { placePreset(level, "door", {3, 10}); });
        const auto present = pictures();
        user.workspace().document().edit("Hide", [](Level& level) { level.entities.edit(1).present = false; });
        const auto absent = pictures();
        QVERIFY(absent.first != empty.first && absent.first != present.first);
        QVERIFY(absent.second == empty.second && absent.second != present.second);
    }

    void maskIsDrawnMirroredWhileItFacesLeft()
    {
        Level level = roomWithHero();
        level.entities.edit(0).mask = Mask(12, 14, [](int x, int y) { return x < 4 || y > 10; });
        User user(level);
        user.stepHolding(Qt::Key_Left, 2);
        const Box top = Box{0, 0, 12, 6}.at(user.hero().position);
        const QImage upright = pictureOf(user.workspace().simulation(), top);
        user.workspace().document().edit("Mirror", [](Level& edited) { edited.entities.edit(0).mirrorMask = true; });
        QTRY_VERIFY(pictureOf(user.workspace().simulation(), top) != upright);
    }

    void editDuringPlayKeepsWhatWasCollected()
    {
        User user(roomWith({{"coin", {2, 10}}, {"key", {3, 10}}}));
        user.stepHolding(Qt::Key_Right, 40);
        user.press("F9");
        user.clickCell({20, 3});
        QCOMPARE(user.playback().takes().all().size(), 2U);
        QCOMPARE(itemsOf(user), (Items{{"coin", 1}, {"key", 1}}));
        QVERIFY(!user.playback().snapshot().state.entities[1].present);

        user.context().selectEntities({"key"});
        user.command("edit delete");
        QCOMPARE(itemsOf(user), (Items{{"coin", 1}}));
    }

    void feelIsChosenAndTheJumpIsDragged()
    {
        User user(roomWithHero());
        select(user, "hero");
        QCOMPARE(user.find<QComboBox>("Feel").currentText(), "Plain");
        choose(user, "Feel", "Tight");
        QCOMPARE(*named(user, "hero").fields.find("jump_height"), Value(52));
        QVERIFY(!user.find("Gravity").isEnabled());

        const Level tight = user.level();
        const Vec2 handle = *jumpHandleOf(named(user, "hero"));
        const Vec2 wanted = handle + Vec2{20, -30};
        user.drag(user.workspace().canvas(),
                  {onScreen(user, handle), onScreen(user, handle + Vec2{-9, 9}), onScreen(user, wanted)});
        QVERIFY((*jumpHandleOf(named(user, "hero")) - wanted).length() < 4);
        QVERIFY(named(user, "hero").fields.find("jump_time")->as<Number>()->value > 0.4);
        QCOMPARE(user.find<QComboBox>("Feel").currentText(), "Custom");
        user.press("Ctrl+Z");
        QVERIFY(user.level() == tight);
    }
};

TILESTEP_SUITE(ReactingTest);

} // namespace tilestep::test

#include "tst_reacting.moc"
