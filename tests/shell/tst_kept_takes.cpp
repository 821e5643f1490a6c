#include "user.h"

#include <tilestep/io/files.h>
#include <tilestep/io/replay_json.h>

#include <QComboBox>

namespace tilestep::test {

class KeptTakesTest : public QObject {
    Q_OBJECT

    static Level hall() { return sketchLevel({"......", "......", "######"}, {heroIn({0, 1})}); }
    static std::vector<Take> takesOf(User& user) { return user.playback().takes().all(); }

    static void openFile(User& user, const QString& name)
    {
        user.willChooseFile(user.path(name));
        user.press("Ctrl+O");
    }

private slots:
    void cleanup()
    {
        QDir(recoveryFolder()).removeRecursively();
        QDir(takesFolder()).removeRecursively();
    }

    void comeBackWithNamesStartsAndExpectations()
    {
        User user(hall());
        user.stepHolding(Qt::Key_Right, 12);
        user.press("Ctrl+B");
        Replay test{.fps = 30, .start = {{"hero", {.x = 100.0 / 3}}}, .expect = {{"hero", {.y = 18}}}};
        test.inputs.append(Input::holding({Action::Jump}), 3);
        VERIFY_OK(saveReplay(toPath(user.path("leap.replay.json")), test));
        user.willChooseFile(user.path("leap.replay.json"));
        user.press("Ctrl+Shift+O");
        const std::vector<Take> played = takesOf(user);
        QCOMPARE(played.size(), 2U);

        user.press("Ctrl+W");
        openFile(user, "level.json");
        QVERIFY(takesOf(user) == played);
        QVERIFY(!user.window().isWindowModified());
        auto& choice = user.find<QComboBox>("Take");
        QCOMPARE(choice.itemText(0), "Take 1");
        QCOMPARE(choice.currentText(), "leap");

        user.press("Ctrl+Q");
        User next(user.path("level.json"));
        QVERIFY(takesOf(next) == played);
    }

    void followSaveAsAndStayWithTheFirstFile()
    {
        User user(hall());
        user.stepHolding(Qt::Key_Right, 4);
        user.willChooseFile(user.path("copy.json"));
        user.press("Ctrl+Shift+S");
        user.stepHolding(Qt::Key_Left, 2);
        user.press("Ctrl+W");
        for (const auto& [name, frames] : {std::pair{"copy.json", 6}, std::pair{"level.json", 4}}) {
            openFile(user, name);
            QCOMPARE(takesOf(user).size(), 1U);
            QCOMPARE(user.playback().takes().replay().inputs.size(), frames);
        }
    }

    void deletedTakeStaysAway()
    {
        User user(hall());
        user.stepHolding(Qt::Key_Right, 4);
        user.press(",");
        user.stepHolding(Qt::Key_Left, 2);
        user.window().keepWork();
        user.willAnswer(QMessageBox::Yes);
        user.command("delete the take");
        QCOMPARE(user.find<QComboBox>("Take").count(), 1);
        user.press("Ctrl+W");
        openFile(user, "level.json");
        QCOMPARE(takesOf(user).size(), 1U);
        QCOMPARE(user.playback().takes().replay().inputs.size(), 4);
    }

    void untouchedDemoDrawsNoQuestion()
    {
        User user;
        user.press(".");
        user.window().keepWork();
        QVERIFY(QDir(recoveryFolder()).entryList({"*.json"}).empty());
        user.press("Ctrl+Q");
        QVERIFY(!user.window().isVisible());
    }

    void levelWithNoFileAsksAndIsRecoveredWithItsTakes()
    {
        Take played;
        {
            User user;
            user.stepHolding(Qt::Key_Left, 5);
            played = takesOf(user).back();
            user.willAnswer(QMessageBox::Cancel);
            user.press("Ctrl+W");
            QVERIFY(user.lastMessage().contains("has takes"));
            user.window().keepWork();
            user.willCrash();
        }
        User user;
        user.willAnswer(QMessageBox::Open);
        QTRY_VERIFY(user.allDialogsCame());
        QVERIFY(takesOf(user) == std::vector{played});

        user.willAnswer(QMessageBox::Save);
        user.willChooseFile(user.path("mine.json"));
        user.press("Ctrl+W");
        QVERIFY(QDir(recoveryFolder()).isEmpty());
        openFile(user, "mine.json");
        QVERIFY(takesOf(user) == std::vector{played});
    }

    void closingAsksIfTheyCannotBeWritten()
    {
        User user(hall());
        QVERIFY(QDir().mkpath(QFileInfo(takesFolder()).path()));
        VERIFY_OK(writeFile(toPath(takesFolder()), "in the way"));
        user.stepHolding(Qt::Key_Right, 4);
        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+W");
        QVERIFY(QFile::remove(takesFolder()));
        QVERIFY2(user.lastMessage().contains("cannot be written"), qPrintable(user.lastMessage()));
        user.press("Ctrl+W");
        openFile(user, "level.json");
        QCOMPARE(user.playback().takes().replay().inputs.size(), 4);
    }
};

TILESTEP_SUITE(KeptTakesTest);

} // namespace tilestep::test

#include "tst_kept_takes.moc"
