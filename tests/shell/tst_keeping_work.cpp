#include "document/scenes.h"
#include "user.h"

#include <tilestep/io/files.h>

#include <QDirIterator>
#include <QProcess>
#include <QSettings>
#include <QSignalSpy>

namespace tilestep::test {

class KeepingWorkTest : public QObject {
    Q_OBJECT

    static Level room() { return sketchLevel({"....", "....", "####"}, {heroIn({0, 1})}); }
    static TileId savedAt(const QString& path, Cell cell) { return readLevelFile(path)->level.map.at(cell); }

    /// Fills the first cell of a saved room(), and leaves the file's size and time as they were.
    static void changeUnnoticed(const QString& path)
    {
        const QFileInfo before(path);
        const auto stamp = std::pair(before.lastModified(), before.size());
        Level changed = readLevelFile(path)->level;
        changed.map.set({0, 0}, 1);
        VERIFY_OK(saveLevel(toPath(path), changed));
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadWrite) && file.setFileTime(stamp.first, QFile::FileModificationTime));
        QCOMPARE(file.size(), stamp.second);
    }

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
        user.willAnswer(QMessageBox::Yes);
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

        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+S");
        QVERIFY2(user.lastMessage().contains("has been changed elsewhere"), qPrintable(user.lastMessage()));
        QCOMPARE(savedAt(user.path("level.json"), {0, 0}), 0);
    }

    void changeThatTheWatcherMissedIsFoundBeforeSaving()
    {
        User user(room());
        const QString path = user.path("level.json");
        user.clickCell({3, 0});
        changeUnnoticed(path);
        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+S");
        QVERIFY(user.allDialogsCame() && user.window().isWindowModified());
        QCOMPARE(savedAt(path, {0, 0}), 1);

        user.willAnswer(QMessageBox::Yes);
        user.press("Ctrl+S");
        QVERIFY(user.allDialogsCame());
        QCOMPARE(savedAt(path, {0, 0}), 0);
        QCOMPARE(savedAt(path, {3, 0}), 1);
        user.clickCell({2, 0});
        user.press("Ctrl+S");
        QCOMPARE(savedAt(path, {2, 0}), 1);
    }

    void returnKeepsBothVersions()
    {
        User user(room());
        user.clickCell({3, 0});
        changeUnnoticed(user.path("level.json"));
        user.onDialog([&](QDialog&) { user.press("Return"); });
        user.willChooseFile(user.path("mine.json"));
        user.press("Ctrl+S");
        QCOMPARE(savedAt(user.path("level.json"), {0, 0}), 1);
        QCOMPARE(savedAt(user.path("mine.json"), {3, 0}), 1);
    }

    void deletedFileIsWrittenAgainOnlyIfWanted()
    {
        User user(room());
        QVERIFY(QFile::remove(user.path("level.json")));
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            user.willAnswer(answer);
            user.press("Ctrl+S");
            QVERIFY(user.allDialogsCame() && user.lastMessage().contains("deleted or moved"));
            QCOMPARE(QFile::exists(user.path("level.json")), answer == QMessageBox::Yes);
        }
    }

    void fileRewrittenWithTheSameContentDrawsNoQuestion()
    {
        User user(room());
        user.clickCell({3, 0});
        QSignalSpy noticed(&user.workspace().document(), &Document::changedOnDisk);
        QFile file(user.path("level.json"));
        QVERIFY(file.open(QIODevice::ReadWrite));
        QVERIFY(file.setFileTime(QDateTime::currentDateTime().addSecs(60), QFile::FileModificationTime));
        QVERIFY(noticed.wait());
        user.press("Ctrl+S");
        QCOMPARE(savedAt(file.fileName(), {3, 0}), 1);
    }

    void levelSavedUnderAnotherNameAsksWhereToExport_data()
    {
        QTest::addColumn<bool>("onSave");
        QTest::newRow("by key") << false;
        QTest::newRow("on every save") << true;
    }

    void levelSavedUnderAnotherNameAsksWhereToExport()
    {
        QFETCH(bool, onSave);
        User user(room());
        const QString exportKey = onSave ? "Ctrl+S" : "Ctrl+E";
        user.willChooseFile(user.path("first.map.json"));
        user.press("Ctrl+E");
        if (onSave)
            user.command("export on every save");
        user.clickCell({3, 0});
        user.willChooseFile(user.path("second.json"));
        user.willChooseFile(user.path("second.map.json"));
        user.press("Ctrl+Shift+S");
        QCOMPARE(user.allDialogsCame(), onSave);
        user.clickCell({2, 0});
        user.press(exportKey);
        QCOMPARE(savedAt(user.path("second.map.json"), {2, 0}), 1);
        QCOMPARE(savedAt(user.path("first.map.json"), {3, 0}), 0);

        user.willChooseFile(user.path("level.json"));
        user.press("Ctrl+O");
        user.clickCell({1, 0});
        user.press(exportKey);
        QCOMPARE(savedAt(user.path("first.map.json"), {1, 0}), 1);
        QCOMPARE(savedAt(user.path("second.map.json"), {1, 0}), 0);
    }

    void firstSaveKeepsTheExportTarget()
    {
        User user(room());
        user.press("Ctrl+W");
        user.willChooseFile(user.path("out.json"));
        user.press("Ctrl+E");
        user.willChooseFile(user.path("new.json"));
        user.press("Ctrl+S");
        QVERIFY(QFile::remove(user.path("out.json")));
        user.press("Ctrl+E");
        QVERIFY(QFile::exists(user.path("out.json")));
    }

    void exportTargetStoredByTheFirstReleaseKeepsItsFormat()
    {
        User user(room());
        const QVariantList asGridOfIds{user.path("out.txt"), "4"};
        QSettings().setValue("exports", QVariantMap{{user.workspace().document().path(), asGridOfIds}});
        for (const char* storedAs : {"a place", "an id"}) {
            user.press("Ctrl+E");
            QVERIFY2(readFile(toPath(user.path("out.txt")))->starts_with("0,0,0,0"), storedAs);
            QVERIFY(QFile::remove(user.path("out.txt")));
        }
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

    /// Started as a child of itself, this paints, plays and then waits to be killed.
    void recoversEditsAfterAKill()
    {
        if (const QString shared = qEnvironmentVariable("TILESTEP_VICTIM_DATA"); !shared.isEmpty()) {
            qputenv("XDG_DATA_HOME", shared.toLocal8Bit());
            User victim(room());
            victim.dragCells({1, 0}, {3, 0});
            victim.stepHolding(Qt::Key_Right, 7);
            QTest::qWait(60'000);
            QFAIL("Nothing killed this program.");
        }

        QDir(takesFolder()).removeRecursively();
        const auto hasTakeOf = [](int frames) {
            QDirIterator files(takesFolder(), {"*.json"}, QDir::Files, QDirIterator::Subdirectories);
            const auto replay = files.hasNext() ? readReplayFile(files.next()) : Error();
            return replay && replay->inputs.size() == frames;
        };
        const QTemporaryDir scratch;
        QProcess program;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TILESTEP_VICTIM_DATA", qEnvironmentVariable("XDG_DATA_HOME"));
        environment.insert("TMPDIR", scratch.path());
        program.setProcessEnvironment(environment);
        program.start(QCoreApplication::applicationFilePath(), {"keeping_work", QTest::currentTestFunction()});
        QTRY_COMPARE_WITH_TIMEOUT(QDir(recoveryFolder()).entryList({"*.json"}).size(), 1, 50'000);
        QTRY_VERIFY_WITH_TIMEOUT(hasTakeOf(7), 50'000);
        QVERIFY(findRecoverable(recoveryFolder()).empty()); // its program is still running
        program.kill();
        QVERIFY(program.waitForFinished());

        {
            User user;
            user.willAnswer(QMessageBox::Open);
            QTRY_VERIFY(user.allDialogsCame());
            QCOMPARE(user.row(0), ".###");
            QCOMPARE(user.playback().lastFrame(), 7);
            QCOMPARE(user.workspace().document().name(), "level.json");
            QVERIFY(user.window().isWindowModified());
        }
        QVERIFY(findRecoverable(recoveryFolder()).empty());
    }

    void lettersInThePropertyTableChooseNoTools_data()
    {
        QTest::addColumn<QString>("panel");
        QTest::addColumn<QString>("line");
        QTest::newRow("tile") << "Palette"
                              << "1";
        QTest::newRow("entity") << "Entities"
                                << "hero";
    }

    void lettersInThePropertyTableChooseNoTools()
    {
        QFETCH(QString, panel);
        QFETCH(QString, line);
        User user(room());
        // Unlike type(), this goes past the shortcuts.
        const auto spell = [&](const QString& word) {
            for (const QChar letter : word)
                user.press(letter);
            user.press("Return");
        };
        user.command("panels " + panel);
        user.clickLine(panel, line);
        user.click("Add a property");
        spell("fuel");
        user.clickLine("Custom properties", "fuel", 2);
        spell("red");
        QCOMPARE(user.linesOf("Custom properties"), QStringList{"fuel|text|red"});
        user.clickLine("Custom properties", "fuel", 1);
        user.press("F2");
        spell("f");
        user.click("Add a property");
        for (const char* key : {"B", "Tab", "N", "Tab"})
            user.press(key);
        spell("12");
        QCOMPARE(user.linesOf("Custom properties"), (QStringList{"fuel|flag|", "b|number|12"}));
        QCOMPARE(user.workspace().bench().settings.values().tool, "brush");
    }

    void newPropertyIsNamedThoughItReplacesTheForm()
    {
        User user(artLevel({".."}));
        user.context().chooseSheetTiles({0, {0}});
        QVERIFY(!user.level().map.tile(1));
        user.click("Add a property");
        user.press("E");
        user.press("Return");
        QVERIFY(user.level().map.tile(1)->properties.find("e"));
    }

    void layerNameThatIsBeingTypedStaysWithItsLayer()
    {
        User user;
        user.clickLine("Layers", "details");
        user.press("F2");
        for (const char* key : {"R", "E", "D"})
            user.press(key);
        user.click("Add an art layer");
        QCOMPARE(user.linesOf("Layers").filter("red|").size(), 1);
        QCOMPARE(user.linesOf("Layers").filter("details").size(), 0);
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
        QCOMPARE(MainWindow(usualCatalog()).findChild<QAction*>("tool.eraser")->shortcut(), QKeySequence("B"));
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
