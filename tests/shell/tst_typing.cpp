#include "user.h"

#include <QTabBar>
#include <QToolBar>

namespace tilestep::test {

class TypingTest : public QObject {
    Q_OBJECT

    static Level yard()
    {
        Entity twin = heroIn({3, 1});
        twin.name = "twin";
        return sketchLevel({"....", "....", "####"}, {heroIn({0, 1}), twin});
    }

    static void chooseHero(User& user)
    {
        user.command("panels entities");
        user.clickLine("Entities", "hero");
    }

    /// Types in the field that the row names, and stays there.
    static void typeValue(User& user)
    {
        QFETCH_GLOBAL(QString, field);
        chooseHero(user);
        if (field != "cell")
            return user.fill(field, "7");
        user.click("Add a property");
        user.type("7");
    }

    static bool hasValue(const Level& level)
    {
        const Entity& hero = level.entities->front();
        return hero.box.x == 7 || hero.group == "7" || hero.name == "7" || hero.properties.find("7");
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("field");
        for (const char* field : {"Position x", "Group", "Name", "cell"})
            QTest::newRow(field) << field;
    }

    void isSavedByKey()
    {
        User user(yard());
        typeValue(user);
        user.press("Ctrl+S");
        QVERIFY(hasValue(readLevelFile(user.path("level.json"))->level));
        QVERIFY(!user.window().isWindowModified());
    }

    void isSavedFromTheToolBar()
    {
        User user(yard());
        typeValue(user);
        user.click(*user.window().findChild<QToolBar*>("tools")->widgetForAction(
            user.window().findChild<QAction*>("file.save")));
        QVERIFY(hasValue(readLevelFile(user.path("level.json"))->level));
    }

    void isExported()
    {
        User user(yard());
        user.willChooseFile(user.path("out.json"));
        user.press("Ctrl+E");
        typeValue(user);
        user.press("Ctrl+E");
        QVERIFY(hasValue(readLevelFile(user.path("out.json"))->level));
    }

    void isPlayed()
    {
        User user(yard());
        typeValue(user);
        user.press("F5");
        QTRY_VERIFY(hasValue(user.playback().recording().simulation().level()));
    }

    void isAskedAboutOnClosing()
    {
        User user(yard());
        typeValue(user);
        user.willAnswer(QMessageBox::Save);
        QVERIFY(user.window().close());
        QVERIFY(hasValue(readLevelFile(user.path("level.json"))->level));
    }

    void survivesAnotherTabOrSelection()
    {
        User user(yard());
        Document& document = user.workspace().document();
        user.command("grid puzzle");
        QTabBar& tabs = *user.window().tabs().tabBar();
        const std::vector<std::function<void()>> ways{
            [&] { user.click(tabs, tabs.tabRect(1).center()); },
            [&] { user.clickLine("Entities", "twin"); },
            [&] { user.press("Ctrl+Shift+A"); },
        };
        for (const auto& leave : ways) {
            user.click(tabs, tabs.tabRect(0).center());
            typeValue(user);
            leave();
            QVERIFY(hasValue(document.level()));
            QVERIFY(document.level().entities->back() == yard().entities->back());
            document.undoStack().setIndex(0);
        }
    }

    void isInTheRecoveryCopyWhenTheProgramIsStopped()
    {
        {
            User user(yard());
            typeValue(user);
            user.window().keepWork();
            user.willCrash();
        }
        const std::vector<Recoverable> found = findRecoverable(recoveryFolder());
        QCOMPARE(found.size(), 1U);
        found[0].discard();
        QVERIFY(hasValue(*found[0].level));
    }
};

TILESTEP_SUITE(TypingTest);

} // namespace tilestep::test

#include "tst_typing.moc"
