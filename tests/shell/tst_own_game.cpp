#include "io/quotes.h"
#include "support/engines.h"
#include "user.h"

#include <tilestep/io/files.h>

namespace tilestep::test {

/// Debugging one's own game in the window.
class OwnGameTest : public QObject {
    Q_OBJECT

    static Level room()
    {
        return sketchLevel(
            {"..#..", "..#.."},
            {{.name = "hero", .box = {0, 0, 8, 8}, .controller = "top_down", .fields = {{"speed", 120}}}});
    }

    static void willEnterEngine(User& user, const QString& command)
    {
        user.onDialog([&user, command](QDialog&) {
            user.enter("Engine command", command);
            user.press("Return");
        });
    }

private slots:
    void playsOnAnEngineAndOutlivesIt()
    {
        User user(room());
        willEnterEngine(user, scriptedEngine("free"));
        user.command("Use My Engine");
        QTRY_VERIFY_WITH_TIMEOUT(user.playback().takes().liveSource()->mayWait(), 60'000);
        user.workspace().simulation().setFocus();
        user.stepHolding(Qt::Key_Right, 20);
        QTRY_COMPARE_WITH_TIMEOUT(user.hero().position.x, 40, 60'000);
        user.command("Use the Built-in Engine");
        QTRY_COMPARE(user.hero().position.x, 24);

        willEnterEngine(user, scriptedEngine("crash"));
        user.willAnswer(QMessageBox::Ok);
        user.command("Use My Engine");
        QTRY_VERIFY_WITH_TIMEOUT(user.allDialogsCame(), 60'000);
        QVERIFY(user.lastMessage().contains("crashed with signal 9"));
        QVERIFY(user.lastMessage().contains("about to go wrong"));
        QVERIFY(!user.playback().takes().liveSource()->mayWait());
        QCOMPARE(user.hero().position.x, 24);
    }

    void staysUsableWhileAnEngineHangs()
    {
        User user(room());
        willEnterEngine(user, scriptedEngine("hang"));
        user.command("Use My Engine");
        QTRY_VERIFY_WITH_TIMEOUT(user.playback().takes().liveSource()->mayWait(), 60'000);
        user.stepHolding(Qt::Key_Right, 10);
        QTRY_COMPARE_WITH_TIMEOUT(user.playback().frame(), 3, 60'000);
        user.clickCell({1, 0});
        QCOMPARE(user.row(0), ".##..");
        // Had the window waited for the engine to time out, a message would have come.
        user.command("Use the Built-in Engine");
        QCOMPARE(user.playback().frame(), 10);
        QCOMPARE(user.hero().position.x, 8);
    }

    void opensARecordingAndGoesToItsFault()
    {
        User user(room());
        VERIFY_OK(writeFile(toPath(user.path("game.jsonl")),
                            quotes("{'entities': [{'name': 'hero', 'x': 16, 'y': 0}]}\n"
                                   "{'entities': [{'name': 'hero', 'x': 20, 'y': 0, 'delta': [4, 0]}]}\n"
                                   "{'entities': [{'name': 'hero', 'x': 56, 'y': 0, 'delta': [36, 0]}]}\n")));
        user.willChooseFile(user.path("game.jsonl"));
        user.command("Open Game Recording");
        QTRY_VERIFY(!user.playback().takes().source()->takesInput());
        QTRY_VERIFY(user.linesOf("Recording report").contains("span matches every frame."));
        user.clickLine("Recording report", "tunnelled:");
        QCOMPARE(user.playback().frame(), 2);
        QCOMPARE(user.hero().position.x, 56);
        user.clickLine("Recording report", "span matches"); // a line that is about no frame
        QCOMPARE(user.playback().frame(), 2);
    }
};

TILESTEP_SUITE(OwnGameTest);

} // namespace tilestep::test

#include "tst_own_game.moc"
