#include "io/quotes.h"
#include "user.h"

#include <tilestep/geometry/text.h>

#include <sys/stat.h>

namespace tilestep::test {

/// Scrubbing a game's recording while the game is still writing it.
class LiveRecordingTest : public QObject {
    Q_OBJECT

    static Level room()
    {
        return sketchLevel({"....#", "....#"}, {{.name = "hero", .box = {0, 0, 8, 8}, .controller = "top_down"}});
    }

    static QByteArray lineAt(int x, const char* keys = "")
    {
        return QByteArray::fromStdString(quotes(concat("{'keys': [", keys, "], 'entities': [{'name': 'hero', 'x': ", x,
                                                       ", 'y': 0, 'state': {'fuel': ", 100 - x, "}}]}\n")));
    }

    static void open(User& user, const QString& path)
    {
        user.willChooseFile(path);
        user.command("Open Game Recording");
    }

private slots:
    void followsAGrowingFileUnlessThePlayHeadWasMoved()
    {
        User user(room());
        QFile game(user.path("game.jsonl"));
        QVERIFY(game.open(QFile::WriteOnly | QFile::Unbuffered));
        game.write(lineAt(1) + lineAt(2));
        open(user, game.fileName());
        QTRY_COMPARE(user.playback().recording().lastFrame(), 1);

        game.write(lineAt(3, "'fire'") + lineAt(4).first(20));
        QTRY_COMPARE(user.hero().position.x, 3);
        QCOMPARE(user.playback().recording().simulation().rules().actions.back(), "fire");
        QCOMPARE(user.playback().snapshot().report.trace->state, Value(Object{{"fuel", 97}}));

        user.workspace().simulation().setFocus();
        user.press(",");
        game.write(lineAt(4).sliced(20) + lineAt(60));
        QTRY_COMPARE(user.playback().recording().lastFrame(), 4);
        QCOMPARE(user.playback().frame(), 1);
        QTRY_VERIFY(!user.workspace().findChild<QDialog*>("match_report"));
        user.command("match game recording");
        QTRY_VERIFY(user.linesOf("Recording report").join(' ').contains("4 px deep"));

        game.resize(0);
        game.write(lineAt(9));
        QTRY_COMPARE(user.hero().position.x, 9);
        QCOMPARE(user.playback().takes().all().size(), 2U);
    }

    void followsAPipeAndKeepsTheFramesBeforeABadLine()
    {
        User user(room());
        QFile game(user.path("game.jsonl"));
        QCOMPARE(mkfifo(QFile::encodeName(game.fileName()), 0600), 0);
        open(user, game.fileName());
        QVERIFY(game.open(QFile::ReadWrite | QFile::Unbuffered));
        game.write(lineAt(1));
        QTRY_VERIFY(!user.playback().takes().source()->takesInput());

        user.willAnswer(QMessageBox::Ok);
        game.write(lineAt(2) + "oops\n");
        QTRY_VERIFY(user.allDialogsCame());
        QVERIFY(user.lastMessage().contains("line 3"));
        QCOMPARE(user.hero().position.x, 2);
    }
};

TILESTEP_SUITE(LiveRecordingTest);

} // namespace tilestep::test

#include "tst_live_recording.moc"
