#include "panels/timeline.h"
#include "sim/rooms.h"
#include "world_user.h"

#include <tilestep/io/project_json.h>

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace tilestep::test {

/// Playing, debugging and testing a project in the window.
class PlayingRoomsTest : public QObject {
    Q_OBJECT

    /// A key in the first of three rooms in a row, and an exit behind a door in the last.
    static void openCorridor(WorldUser& user)
    {
        const std::vector<std::string> open{"######", "......", "......", "######"};
        Project project = projectOf(
            {roomAt("west", Cell{0, 0}, open, {heroAt({1, 2}), keyAt({3, 2})}),
             roomAt("middle", Cell{6, 0}, open, {actor("patrol", {40, 16, 8, 8}, {{"gravity", 0}})}),
             roomAt("east", Cell{12, 0}, open, {doorAt({2, 2}), markerAt("exit", {5, 2})}), roomAt("attic", {}, open)});
        project.tests.reach = {"east/exit"};
        QVERIFY(ProjectLink().save(project, user.path("game.tilestep")));
        user.willChooseFile(user.path("game.tilestep"));
        user.press("Ctrl+O");
    }

    static void walkEast(WorldUser& user, int frames) { user.stepHolding(Qt::Key_Right, frames); }

    static QString playedRoom(WorldUser& user)
    {
        return toQt(user.project()[user.playback().snapshot().report.room].name);
    }

    static void awaitTests(WorldUser& user)
    {
        QTRY_VERIFY_WITH_TIMEOUT(!user.workspace().session().tests.isRunning(), 60'000);
    }

private slots:
    void theProgramOpensOnTheEightRoomsWhoseDemoGetsToTheExit()
    {
        MainWindow window(usualCatalog());
        window.start();
        LevelSession& session = window.tabs().current().session();
        QCOMPARE(session.document.project()->size(), 8);
        QTRY_VERIFY(!session.playback.takes().isRerunning());
        std::set<int> rooms;
        for (const Sample& sample : session.playback.recording().samples())
            rooms.insert(sample.room);
        QCOMPARE(rooms.size(), 8U);
        const Replay& demo = session.playback.takes().replay();
        QCOMPARE(demo.expect.at("hero").level, "garden");
        QVERIFY(unmetExpectations(session.playback.recording().simulation(), session.playback.recording().run().last(),
                                  demo.expect)
                    .empty());
        session.discardUnsavedWork();
    }

    void aTakeSpansRoomsAndTheCanvasFollowsThePlayHead()
    {
        WorldUser user;
        openCorridor(user);
        walkEast(user, 160);
        QCOMPARE(playedRoom(user), "east");
        QCOMPARE(user.roomInHand(), "east");
        QVERIFY(!user.find<Timeline>("Timeline").laneOfRooms().isEmpty());

        // Back to the door, and then to where the room began.
        user.press("Ctrl+Alt+,");
        QVERIFY(user.linesOf("Why").join(' ').contains("hero touched "));
        while (playedRoom(user) == "east")
            user.press(",");
        QVERIFY(user.linesOf("Why").contains("hero left middle for east."));
        QCOMPARE(user.roomInHand(), "middle");
    }

    void anEditInOneRoomRunsTheTakeAgainThroughAll()
    {
        WorldUser user;
        openCorridor(user);
        walkEast(user, 160);
        user.doubleClick(user.world(), user.onRoom("middle"));
        QCOMPARE(user.playback().frame(), 160);
        QCOMPARE(playedRoom(user), "east");
        user.clickCell({2, 2});
        QCOMPARE(playedRoom(user), "middle");
        QCOMPARE(user.hero().position.x, 20.0);
        QCOMPARE(user.playback().recording().samples()[*user.playback().takes().ghost()->firstDifference].room, 1);
        user.press("Ctrl+Z");
        QCOMPARE(playedRoom(user), "east");
        QCOMPARE(user.roomInHand(), "middle");
    }

    void playFromTheCursorKeepsWhatIsHeld()
    {
        WorldUser user;
        openCorridor(user);
        walkEast(user, 30);
        user.doubleClick(user.world(), user.onRoom("east"));
        user.hover(user.workspace().canvas(), user.onCanvas({1, 2}));
        user.press("Shift+F5");
        user.press("F9");
        user.stepHolding(Qt::Key_Right, 40);
        QCOMPARE(playedRoom(user), "east");
        QVERIFY(user.hero().position.x > 48);
    }

    void anEntityIsFollowedOnlyInItsRoom()
    {
        WorldUser user;
        openCorridor(user);
        walkEast(user, 70);
        SimulationView& view = user.workspace().simulation();
        user.click(view, view.viewport().toScreen(
                             user.playback().playedRoom().boxOf(user.playback().snapshot().state, 1).centre()));
        QCOMPARE(user.playback().recording().actor().entity->name, "patrol");
        QVERIFY(!user.linesOf("Inspector").empty());
        user.press("Ctrl+Home");
        QVERIFY(user.linesOf("Inspector").empty() && user.linesOf("Why").empty());
        user.press("Ctrl+End");
        QVERIFY(user.linesOf("Why").join(' ').contains("Moved by"));
    }

    void reachAndHuntSpanRooms()
    {
        WorldUser user;
        openCorridor(user);
        user.command("Reach");
        QCOMPARE(user.find<QComboBox>("Target").currentText(), "east/exit");
        user.click("Find a way to");
        QTRY_VERIFY_WITH_TIMEOUT(user.workspace().bench().analysis.reached(), 60'000);
        user.clickLine("Way", user.linesOf("Way").first());
        QCOMPARE(playedRoom(user), "east");

        LevelAnalysis& analysis = user.workspace().bench().analysis;
        analysis.startHunt(5000, 1);
        QTRY_VERIFY_WITH_TIMEOUT(analysis.hunted(), 60'000);
        user.doubleClick(user.world(), user.onRoom("middle"));
        QVERIFY(analysis.hunted() && analysis.heatIn(1)->filledCount() > 0 && !analysis.heatIn(3));
    }

    void testsFailByNameAndRunAgainOnlyWhereAnEditReaches()
    {
        WorldUser user;
        openCorridor(user);
        walkEast(user, 160);
        user.willChooseFile(user.path("walk.replay.json"));
        user.command("Keep as Test");
        user.command("Tests");
        user.click("Run the tests");
        awaitTests(user);
        QCOMPARE(user.find<QLabel>("Tally").text(), "6 passed, 0 failed");

        user.paintIn("attic", {1, 1});
        QCOMPARE(user.linesOf("Tests").filter("Waits"), QStringList("Waits: check attic."));
        user.paintIn("middle", {4, 1});
        user.paintIn("middle", {4, 2});
        awaitTests(user);
        const QStringList failures = user.linesOf("Tests").filter("Fails");
        QCOMPARE(failures.size(), 2);
        QVERIFY2(
            failures[0].startsWith(
                "Fails: replay walk.replay.json. Frame 160 is not as expected: hero.level: expected east, got middle"),
            qPrintable(failures[0]));
        QVERIFY2(failures[1].startsWith("Fails: reach east/exit. Unreachable: east/exit is walled in"),
                 qPrintable(failures[1]));

        user.press("Ctrl+Home");
        user.clickLine("Tests", failures[0]);
        QCOMPARE(user.playback().frame(), 160);
        QCOMPARE(user.roomInHand(), "middle");
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        awaitTests(user);
        QCOMPARE(user.find<QLabel>("Tally").text(), "6 passed, 0 failed");
    }

    void goalsAreAddedAndRemovedInThePanel()
    {
        WorldUser user;
        openCorridor(user);
        user.command("Tests");
        QMenu* menu = user.find<QToolButton>("Add a goal").menu();
        emit menu->aboutToShow();
        menu->actions().first()->trigger();
        user.clickLine("Tests", "Not run: reach east/exit.");
        user.click("Remove this test");
        user.click("No softlocks");
        user.press("Ctrl+S");
        const ProjectTests saved = loadProject(toPath(user.path("game.tilestep")))->project.tests;
        QVERIFY(saved.reach == std::vector<std::string>{"west"} && saved.softlocks);
    }

    void takesAreKeptBesideTheProject()
    {
        WorldUser user;
        openCorridor(user);
        walkEast(user, 70);
        const Replay played = user.playback().takes().replay();
        user.press("Ctrl+W");
        QCOMPARE(QDir(user.path("game.tilestep.takes")).entryList(QDir::Files).size(), 1);
        user.willChooseFile(user.path("game.tilestep"));
        user.press("Ctrl+O");
        QVERIFY(user.playback().takes().replay() == played);
    }
};

TILESTEP_SUITE(PlayingRoomsTest);

} // namespace tilestep::test

#include "tst_playing_rooms.moc"
