#include "document/edits/clipping.h"
#include "document/edits/entity_edits.h"
#include "shell/user.h"

#include <QAbstractItemView>
#include <QSignalSpy>

namespace tilestep::test {

class LargeEditsTest : public QObject {
    Q_OBJECT

    /// Coins in rows of 100, named coin1 and on.
    static Level withCoins(int count)
    {
        Level level{.map = TileMap(Grid(120, count / 100 + 10), 16, 16)};
        for (int index = 0; index < count; ++index)
            level.entities.edit().push_back({.name = "coin" + std::to_string(index + 1),
                                             .box = level.map.boundsOf({1 + index % 100, 1 + index / 100}),
                                             .controller = "static"});
        return level;
    }

private slots:
    void copiesGetTheLowestFreeNumbers()
    {
        Level level = withCoins(5);
        std::erase_if(level.entities.edit(), [](const Entity& coin) { return coin.name == "coin3"; });
        const std::vector<Entity> copied{{.name = "coin7"}, {.name = "coin5"}, {.name = "coin1"}, {.name = "coin1"}};
        QCOMPARE(addCopies(level, copied, {}), (std::set<std::string>{"coin7", "coin3", "coin6", "coin8"}));
    }

    void manyEntitiesAreSelectedDuplicatedMovedPastedAndDeleted()
    {
        User user(withCoins(1000));
        const std::vector<Entity> before = *user.level().entities;
        user.press("V");
        user.dragCells({110, 15}, {0, 0});
        user.press("Ctrl+D");
        QCOMPARE(user.context().entities().size(), 1000U);
        QCOMPARE(user.level().entities->back().name, "coin2000");

        user.press("Ctrl+0");
        user.workspace().canvas().centreOn(user.level().map.boundsOf({101, 12}).centre());
        user.dragCells({101, 10}, {101, 14});
        QCOMPARE(user.level().entities->back().box, user.level().map.boundsOf({101, 14}));
        user.command("panels entities");
        QCOMPARE(user.find<QAbstractItemView>("Entities").selectionModel()->selectedRows().size(), 1000);

        user.workspace().canvas().setFocus();
        user.press("Ctrl+X");
        QVERIFY(*user.level().entities == before);
        user.press("Ctrl+V");
        QCOMPARE(entityNames(user.level()).size(), 2000U);
        user.press("Del");
        QVERIFY(*user.level().entities == before);
    }

    void copiesPastTheLimitAreRefusedWhole()
    {
        Document document(withCoins(3));
        EditContext context(document);
        const QSignalSpy notices(&context, &EditContext::notice);
        addSelectedCopies(context, "Paste", std::vector<Entity>(limits::kEntities - 2));
        QVERIFY(!document.isModified());
        QVERIFY(notices.value(0).value(0).toString().contains(QString("limit is %L1").arg(limits::kEntities)));
    }

    void cancelledCopyOrPasteChangesNothing()
    {
        Document document(withCoins(3));
        EditContext context(document);
        context.selectEntities({"coin1"});
        const WaitFor cancelling = [](const auto&) { return false; };
        QVERIFY(!copySelection(context, cancelling));
        paste(context, *copySelection(context), cancelling);
        QVERIFY(!document.isModified());
    }

    void largeAreaIsCutAndPastedWhole()
    {
        Level level{.map = TileMap(Grid(301, 301), 16, 16)};
        for (int index = 0; index < 301; ++index)
            level.map.set({index, index * 7 % 301}, 1 + index);
        User user(level);
        user.press("Ctrl+A");
        user.press("Ctrl+X");
        QCOMPARE(user.level().map.grid().filledCount(), 0);
        user.press("Ctrl+V");
        user.press("X");
        user.press("X");
        user.workspace().canvas().setZoom(1);
        user.dragCells({148, 149}, {150, 150}); // so large a stamp is put down once, where the drag ends
        QVERIFY(user.level().map.grid() == level.map.grid());
    }

    void largestMapFitsTheViewAndCanBeZoomedOutOf()
    {
        Level level{.map = TileMap(Grid(1, limits::kCellsPerSide), limits::kPixelsPerSide, limits::kPixelsPerSide)};
        User user(level);
        EditCanvas& canvas = user.workspace().canvas();
        canvas.setFixedHeight(200);
        user.press("Ctrl+/");
        const double fitted = canvas.viewport().zoom;
        user.press("Ctrl+0");
        for (int step = 0; step < 40; ++step)
            user.press("Ctrl+-");
        QVERIFY(canvas.viewport().zoom < fitted);
        QVERIFY(canvas.viewport().visible().h > level.map.bounds().h);
        QVERIFY(user.find("Status").property("text").toString().contains("zoom 0.0003%"));
    }
};

TILESTEP_SUITE(LargeEditsTest);

} // namespace tilestep::test

#include "tst_large_edits.moc"
