#include "formats/level_file.h"
#include "shell/user.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/files.h>

namespace tilestep::test {

/// What the window's dialogs will not write over, and what they say of the files that they read.
class RefusalsTest : public QObject {
    Q_OBJECT

private slots:
    void noDialogWritesOverAnInput_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("file");
        QTest::newRow("frame over the sheet") << "Export Frame"
                                              << "sheet.png";
        QTest::newRow("replay over the level") << "Save Replay"
                                               << "level.json";
        QTest::newRow("export over a replay") << "Export As"
                                              << "walk.json";
        QTest::newRow("level over a replay") << "Save As"
                                             << "walk.json";
    }
    void noDialogWritesOverAnInput()
    {
        QFETCH(QString, command);
        QFETCH(QString, file);
        Level level = sketchLevel({"...", "###"}, {heroIn({0, 0})});
        User user(level);
        QImage sheet(16, 16, QImage::Format_RGB32);
        sheet.fill(Qt::red);
        QVERIFY(sheet.save(user.path("sheet.png")));
        user.workspace().document().edit("Add", [&](Level& edited) {
            edited.tilesets.edit().push_back({.image = user.path("sheet.png").toStdString(), .tileCount = 1});
        });
        VERIFY_OK(writeFile(toPath(user.path("walk.json")), "{\"inputs\": [{\"frames\": 2}]}"));
        user.willChooseFile("walk.json");
        user.command("Open Replay");

        const std::string before = *readFile(toPath(user.path(file)));
        user.willChooseFile(file);
        user.willAnswer(QMessageBox::Yes);
        user.willAnswer(QMessageBox::Ok);
        user.command(command);
        QVERIFY(user.allDialogsCame());
        QVERIFY2(user.lastMessage().contains(file) && user.lastMessage().contains("another name"),
                 qPrintable(user.lastMessage()));
        QCOMPARE(*readFile(toPath(user.path(file))), before);
    }

    void runningOutOfMemoryInAnEditIsAMessage()
    {
        User user(sketchLevel({"..."}, {}));
        user.willAnswer(QMessageBox::Ok);
        QTimer::singleShot(0, &user.window(), [&user] {
            user.workspace().document().edit("Paint", [](Level& level) {
                level.map.set({0, 0}, 1);
                throw std::bad_alloc();
            });
        });
        QTRY_VERIFY(user.lastMessage().contains("not enough memory"));
        QCOMPARE(user.row(0), "...");
    }

    void aSlipInAReplayIsShown()
    {
        User user(sketchLevel({"...", "###"}, {heroIn({0, 0})}));
        VERIFY_OK(writeFile(toPath(user.path("walk.json")), "{\"inputs\": [], \"expects\": {}}"));
        user.willChooseFile("walk.json");
        user.willAnswer(QMessageBox::Ok);
        user.command("Open Replay");
        QVERIFY2(user.lastMessage().contains("expects"), qPrintable(user.lastMessage()));
    }
};

TILESTEP_SUITE(RefusalsTest);

} // namespace tilestep::test

#include "tst_refusals.moc"
