#include "user.h"

#include <tilestep/io/files.h>

#include <QProcess>
#include <QSettings>

namespace tilestep::test {

class KeepingWorkTest : public QObject {
    Q_OBJECT

    static Level room() { return sketchLevel({"....", "....", "####"}, {heroIn({0, 1})}); }

private slots:
    void badFileIsNamedAndLeavesTheLevelAlone_data()
    {
        QTest::addColumn<QString>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << ""
                               << "line 1, column 1: it is empty";
        QTest::newRow("cut off") << "{\"grid\": [[1, 0],\n[1"
                                 << "line 2, column 3: not valid JSON: the text ends too soon";
        QTest::newRow("wrong type") << "{\"grid\": [[1, \"<b>\"]]}"
                                    << "grid[0][1]: expected a whole number, found the text \"<b>\"";
    }

    void badFileIsNamedAndLeavesTheLevelAlone()
    {
        QFETCH(QString, content);
        QFETCH(QString, message);
        User user(room());
        user.clickCell({3, 0});
        VERIFY_OK(writeFile(toPath(user.path("bad.json")), content.toStdString()));
        user.willChooseFile(user.path("bad.json"));
        user.willAnswer(QMessageBox::Ok);
        user.press("Ctrl+O");
        QVERIFY2(user.lastMessage().startsWith(user.path("bad.json") + ": " + message), qPrintable(user.lastMessage()));
        QCOMPARE(user.window().tabs().count(), 1);
        QCOMPARE(user.row(0), "...#");
    }

    void asksBeforeLosingEdits()
    {
        User user(room());
        user.clickCell({3, 0});
        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+Q");
        QVERIFY(user.window().isVisible());
        user.willAnswer(QMessageBox::Save);
        user.press("Ctrl+W");
        QCOMPARE(user.workspace().document().name(), "untitled");
        QCOMPARE(readLevelFile(user.path("level.json"))->level.map.at({3, 0}), 1);
    }

    void saveThatCannotWriteKeepsTheEdits()
    {
        User user(room());
        QVERIFY(QDir().mkdir(user.path("drive")));
        user.willChooseFile(user.path("drive/level.json"));
        user.press("Ctrl+Shift+S");
        user.clickCell({3, 0});
        QVERIFY(QDir(user.path("drive")).removeRecursively());

        user.willAnswer(QMessageBox::Save);
        user.willAnswer(QMessageBox::Ok);
        user.press("Ctrl+W");
        QVERIFY2(user.lastMessage().startsWith(user.path("drive/level.json") + ": cannot be written: "),
                 qPrintable(user.lastMessage()));
        QVERIFY(user.window().isWindowModified());
        QCOMPARE(user.row(0), "...#");
    }

    void fileChangedOnDiskReloadsOrAsks()
    {
        User user(room());
        VERIFY_OK(saveLevel(toPath(user.path("level.json")), sketchLevel({"#....", "#####"}, {})));
        QTRY_COMPARE(user.row(0), "#....");
        QVERIFY(!user.window().isWindowModified());

        user.clickCell({4, 0});
        user.willAnswer(QMessageBox::No);
        VERIFY_OK(saveLevel(toPath(user.path("level.json")), room()));
        QTRY_VERIFY(user.allDialogsCame());
        QCOMPARE(user.row(0), "#...#");
    }

    void exportsAgainWithOneKeyAndOnEverySave()
    {
        User user(room());
        const auto exported = [&](Cell cell) { return readLevelFile(user.path("out.json"))->level.map.at(cell); };
        user.willChooseFile(user.path("out.json"), 1);
        user.press("Ctrl+E");
        user.clickCell({3, 0});
        user.press("Ctrl+E");
        QCOMPARE(exported({3, 0}), 1);
        user.command("export on every save");
        user.clickCell({2, 0});
        user.press("Ctrl+S");
        QCOMPARE(exported({2, 0}), 1);
    }

    /// Started as a child of itself, this paints and then waits to be killed.
    void recoversEditsAfterAKill()
    {
        if (const QString shared = qEnvironmentVariable("TILESTEP_VICTIM_DATA"); !shared.isEmpty()) {
            qputenv("XDG_DATA_HOME", shared.toLocal8Bit());
            User victim(room());
            victim.dragCells({1, 0}, {3, 0});
            QTest::qWait(60'000);
            QFAIL("Nothing killed this program.");
        }

        const QTemporaryDir scratch;
        QProcess program;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TILESTEP_VICTIM_DATA", qEnvironmentVariable("XDG_DATA_HOME"));
        environment.insert("TMPDIR", scratch.path());
        program.setProcessEnvironment(environment);
        program.start(QCoreApplication::applicationFilePath(), {"keeping_work", QTest::currentTestFunction()});
        QTRY_COMPARE_WITH_TIMEOUT(QDir(recoveryFolder()).entryList({"*.json"}).size(), 1, 50'000);
        QVERIFY(findRecoverable(recoveryFolder()).empty()); // its program is still running
        program.kill();
        QVERIFY(program.waitForFinished());

        {
            User user;
            user.willAnswer(QMessageBox::Open);
            QTRY_VERIFY(user.allDialogsCame());
            QCOMPARE(user.row(0), ".###");
            QCOMPARE(user.workspace().document().name(), "level.json");
            QVERIFY(user.window().isWindowModified());
        }
        QVERIFY(findRecoverable(recoveryFolder()).empty());
    }

    void changedShortcutWorksAndIsRemembered()
    {
        User user(room());
        user.onDialog([&](QDialog&) {
            user.type("eraser");
            user.click("New shortcut");
            user.press("B");
            user.press("Esc");
        });
        user.press("F1");
        user.press("B");
        user.clickCell({1, 2});
        QCOMPARE(user.row(2), "#.##");
        QCOMPARE(MainWindow().findChild<QAction*>("tool.eraser")->shortcut(), QKeySequence("B"));
    }

    void noTwoCommandsShareAShortcutAndEveryControlHasAName()
    {
        User user;
        QSet<QKeySequence> taken;
        for (const QAction* action : user.window().actions()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!keys.isEmpty() && keys[0].key() != Qt::Key_unknown && !taken.contains(keys),
                         qPrintable(action->objectName()));
                taken << keys;
            }
        }
        for (const QWidget* widget : user.window().findChildren<QWidget*>()) {
            const bool isPart = widget->parent()->inherits("QAbstractSpinBox")
                                || widget->parent()->inherits("QComboBoxPrivateContainer")
                                || widget->inherits("QHeaderView");
            if (!isPart
                && (widget->inherits("QAbstractItemView") || widget->inherits("QComboBox")
                    || widget->inherits("QAbstractSpinBox") || widget->inherits("QLineEdit")))
                QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
        }
        QVERIFY(user.window().minimumSizeHint().width() <= 1280 && user.window().minimumSizeHint().height() <= 680);
    }
};

TILESTEP_SUITE(KeepingWorkTest);

} // namespace tilestep::test

#include "tst_keeping_work.moc"
