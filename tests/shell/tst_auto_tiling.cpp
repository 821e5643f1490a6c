#include "canvas/sheet_view.h"
#include "document/edits/rule_learning.h"
#include "document/ruled_level.h"
#include "user.h"

#include <QAbstractItemModelTester>
#include <QTreeView>

namespace tilestep::test {

class AutoTilingTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Level withSheet(Level level) const
    {
        QImage sheet(13 * 16, 2 * 16, QImage::Format_RGB32);
        sheet.fill(Qt::darkBlue);
        sheet.save(m_folder.filePath("art.png"));
        level.tilesets.edit()[0].image = m_folder.filePath("art.png").toStdString();
        return level;
    }

    [[nodiscard]] Level byHand(const std::vector<std::string>& rows) const
    {
        Level level = withSheet(ruledLevel(rows, ""));
        level.layers.edit()[0].rules.reset();
        return level;
    }

    static void chooseTile(User& user, int index)
    {
        user.window().findChild<QAction*>("panel.sheets")->trigger();
        auto& sheet = *user.window().findChild<SheetView*>();
        QCoreApplication::processEvents();
        user.click(sheet, sheet.viewport().toScreen(sheet.boundsOfTile(index).centre()));
    }

    static QColor colorOf(User& user, Cell cell)
    {
        const QPointF at = user.onCanvas(cell);
        return user.workspace().canvas().grab().toImage().pixelColor(at.toPoint());
    }

    QTemporaryDir m_folder;

private slots:
    void theArtFollowsEveryToolInTheSameStep()
    {
        User user(withSheet(ruledLevel({".....", ".....", "....."},
                                       "{'pattern': ['? !solid ?', '? solid ?', '? ? ?'], 'outside': 0, 'tiles': [0]},"
                                       "{'pattern': ['solid'], 'tiles': [1]}")));
        user.press("P");
        user.drag(user.workspace().canvas(), {user.onCanvas({0, 2}), user.onCanvas({4, 0}), user.onCanvas({2, 1})});
        QCOMPARE(lettersOf(user.level()), ".....|aaa..|bbb..");
        user.press("A");
        user.dragCells({0, 0}, {1, 0});
        QCOMPARE(lettersOf(user.level()), "aa...|bba..|bbb..");
        user.press("F");
        user.clickCell({4, 0});
        QCOMPARE(lettersOf(user.level()), "aaaaa|bbbbb|bbbbb");
        user.press("E");
        user.press("Shift+B");
        user.clickCell({3, 0});
        QCOMPARE(lettersOf(user.level()), "aaa..|bbb..|bbbaa");
        QCOMPARE(user.workspace().document().undoStack().count(), 4);

        chooseTile(user, 7);
        user.clickCell({0, 0});
        QCOMPARE(user.workspace().document().undoStack().count(), 4);
        user.press("Ctrl+Z");
        user.press("Ctrl+S");
        QCOMPARE(lettersOf(readLevelFile(user.path("level.json"))->level), "aaaaa|bbbbb|bbbbb");
    }

    void learnsFromTheSelectionAndIsFixedWithAClick()
    {
        Level level = byHand({"..........", ".###.####.", "..........", "..#....#..", ".........."});
        for (int col = 1; col <= 3; ++col)
            level.layers.edit()[0].cells.set({col, 1}, col);
        User user(level);
        user.press("R");
        user.dragCells({0, 0}, {4, 2});
        user.command("make rules");
        QCOMPARE(lettersOf(user.level()).section('|', 1, 1), ".abc.abbc.");
        QCOMPARE(uncoveredCells(user.level(), 0, level.map.range()).size(), 2U);

        chooseTile(user, 3);
        user.clickCell({2, 3});
        QCOMPARE(lettersOf(user.level()).section('|', 3, 3), "..d....d..");
        QVERIFY(uncoveredCells(user.level(), 0, level.map.range()).empty());
        QCOMPARE(user.workspace().document().undoStack().count(), 2);
    }

    void writesARuleAndSeesWhereItMatches()
    {
        User user(withSheet(ruledLevel({"....", "####", "####"}, "{'pattern': ['1'], 'tiles': [1]}")));
        const auto isMarked = [&user, plain = colorOf(user, {1, 2})](Cell cell) {
            return colorOf(user, cell) != plain;
        };
        user.press("Shift+U");
        const QAbstractItemModelTester tester(user.find<QTreeView>("Tile rules").model());
        chooseTile(user, 4);
        user.click("Add a rule");
        user.click("Apply it earlier");
        QCOMPARE(lettersOf(user.level()), "....|eeee|eeee");

        QWidget& pattern = user.find("Pattern");
        user.drag(pattern, {QPointF(pattern.width() / 2.0, 10)}, {}, Qt::RightButton);
        QCOMPARE(lettersOf(user.level()), "....|eeee|bbbb");
        QVERIFY(isMarked({1, 1}) && !isMarked({1, 2}));
        chooseTile(user, 5);
        user.click("Use tiles");
        QCOMPARE(lettersOf(user.level()), "....|ffff|bbbb");
        user.enter("Chance", "0");
        QCOMPARE(lettersOf(user.level()), "....|bbbb|bbbb");

        user.click("Remove this rule or group");
        QCOMPARE(user.context().tileRules()->groups[0].rules.size(), 1U);
        QVERIFY(isMarked({1, 2}));
    }

    void showsABrokenRuleAndKeepsIt()
    {
        User user(withSheet(ruledLevel({"##"}, "{'pattern': ['1'], 'tiles': [99]}")));
        user.press("Shift+U");
        const QAbstractItemModel& model = *user.find<QTreeView>("Tile rules").model();
        QCOMPARE(model.index(0, 0).data().toString(), "all (1 broken)");
        QCOMPARE(model.index(0, 0, model.index(0, 0)).data().toString(), "Broken: The sheet \"art\" has no tile 99.");
        user.press("E");
        user.clickCell({0, 0});
        user.press("Ctrl+S");
        QVERIFY(readLevelFile(user.path("level.json"))->level.layers->front().rules
                == user.level().layers->front().rules);
    }

    void aTerrainWorksWithEveryTool()
    {
        Level level = byHand({".....", ".....", ".....", "....."});
        // A tile for each set of sides, from a: 1 north, 2 east, 4 south, 8 west.
        Terrain terrain{.name = "rock"};
        for (int sides = 0; sides < 16; ++sides)
            terrain.tiles[(sides & 1) + (sides & 2) * 2 + (sides & 4) * 4 + (sides & 8) * 8] = sides;
        level.tilesets.edit()[0].terrains = {terrain};
        User user(level);
        user.press("T");
        user.clickCell({1, 1});
        user.press("L");
        user.dragCells({1, 1}, {3, 1});
        QCOMPARE(lettersOf(user.level()), ".....|.cki.|.....|.....");
        user.press("P");
        user.dragCells({1, 2}, {2, 3});
        QCOMPARE(lettersOf(user.level()), ".....|.goi.|.hn..|.hn..");
        user.press("F");
        user.clickCell({0, 0});
        QCOMPARE(lettersOf(user.level()), "ppppp|ppppp|ppppp|ppppp");

        user.window().findChild<QAction*>("panel.sheets")->trigger();
        user.click(user.find("Goes on past the edge"), QPointF(8, 8));
        user.press("E");
        user.press("Shift+B");
        user.clickCell({0, 0});
        QCOMPARE(lettersOf(user.level()), "..gpp|..hpp|goppp|ppppp");
    }
};

TILESTEP_SUITE(AutoTilingTest);

} // namespace tilestep::test

#include "tst_auto_tiling.moc"
