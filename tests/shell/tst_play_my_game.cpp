#include "support/engines.h"
#include "user.h"

#include <tilestep/io/files.h>

#include <QLabel>
#include <QLineEdit>

namespace tilestep::test {

/// Run > Play My Game, with a scripted game.
class PlayMyGameTest : public QObject {
    Q_OBJECT

    /// It has none of the game's entities.
    static Level corridor() { return sketchLevel({"....#....."}, {}); }

    static const EntityState& heroOfGame(User& user)
    {
        return user.playback().snapshot().state.entities[*user.playback().recording().entity()];
    }

    /// Leaves it paused on the first frame of an empty take.
    static void start(User& user, const QString& mode)
    {
        user.onDialog([&user, mode](QDialog&) {
            user.fill("Game", scriptedGame(mode));
            user.press("Return");
        });
        user.willAnswer(QMessageBox::Ok);
        user.command("Play My Game");
        QTRY_VERIFY_WITH_TIMEOUT(user.allDialogsCame() && user.playback().mode() == Playback::Mode::Live, 60'000);
        QCOMPARE(user.lastMessage(), "Guessed the hero.");
        user.press("F9");
        user.press("Ctrl+Home");
        QTRY_COMPARE(user.playback().frame(), 0);
    }

private slots:
    void playsScrubsAndEditsTheInputs()
    {
        User user(corridor());
        start(user, "plain");
        QCOMPARE(user.playback().recording().simulation().fps(), 30);
        user.playback().open({}, {});
        user.stepHolding(Qt::Key_Right, 10);
        QTRY_COMPARE_WITH_TIMEOUT(heroOfGame(user).position.x, 28, 60'000);
        user.press(",");
        QTRY_COMPARE(heroOfGame(user).position.x, 26);
        user.command("panels why");
        QTRY_VERIFY(user.linesOf("Why").join('\n').contains("Tick 9."));

        Takes& takes = user.playback().takes();
        takes.setInputs(takes.replay().inputs.withAction(Action::Right, false, 0, 4), false);
        QTRY_COMPARE_WITH_TIMEOUT(heroOfGame(user).position.x, 18, 60'000);

        user.command("Use the Built-in Engine");
        QVERIFY(!takes.playsGame());
    }

    void huntsInTheGame()
    {
        User user(corridor());
        start(user, "dash");
        user.command("panels hunt");
        user.enter("Frames to hunt", "2");
        user.click("Hunt");
        QTRY_VERIFY_WITH_TIMEOUT(user.linesOf("Findings").join('\n').contains("tunnelled: hero"), 60'000);
        user.clickLine("Findings", "tunnelled");
        QTRY_COMPARE_WITH_TIMEOUT(heroOfGame(user).position.x, 84, 60'000);
    }

    void outlivesAGameThatCrashes()
    {
        User user(corridor());
        start(user, "crash");
        user.willAnswer(QMessageBox::Ok);
        InputTrack idle;
        idle.append({}, 500);
        user.playback().open({.inputs = idle}, "Long");
        QTRY_VERIFY_WITH_TIMEOUT(user.allDialogsCame(), 60'000);
        QVERIFY(user.lastMessage().contains("crashed with signal 9"));
        QVERIFY(user.lastMessage().contains("about to go wrong"));
        QVERIFY(!user.playback().takes().playsGame());
        QCOMPARE(user.playback().takes().replay().inputs, idle);
    }

    void offersWhatItFindsAndRunsNothing()
    {
        User user(corridor());
        VERIFY_OK(writeFile(toPath(user.path("project.godot")), "config_version=5\n"));
        VERIFY_OK(writeFile(toPath(user.path("main.py")), "pygame.display.set_mode((8, 8))\n"));
        VERIFY_OK(writeFile(toPath(user.path("tool.py")), "print()\n"));
        user.onDialog([&user](QDialog& dialog) {
            const QString offered = user.linesOf("Suggestions").join('\n');
            QVERIFY(offered.contains("godot:" + user.path("project.godot") + "|Found"));
            QVERIFY(offered.contains("love:my_game|Example") && !offered.contains("tool.py"));
            user.clickLine("Suggestions", "main.py");
            QCOMPARE(user.find<QLineEdit>("Game").text(), "pygame:" + user.path("main.py"));

            user.fill("Keys", "fire=x");
            user.press("Return");
            QVERIFY(dialog.isVisible());
            QVERIFY(std::ranges::any_of(dialog.findChildren<QLabel*>(),
                                        [](QLabel* label) { return label->text().startsWith("Keys: expected"); }));
            user.press("Escape");
        });
        user.command("Play My Game");
        QTRY_VERIFY(user.allDialogsCame());
        QVERIFY(!user.playback().takes().playsGame());
    }
};

TILESTEP_SUITE(PlayMyGameTest);

} // namespace tilestep::test

#include "tst_play_my_game.moc"
