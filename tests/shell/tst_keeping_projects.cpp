#include "formats/references.h"
#include "shell/file_choice.h"
#include "world_user.h"

#include <QDropEvent>
#include <QMimeData>
#include <QStatusBar>

namespace tilestep::test {

class KeepingProjectsTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QString file(const QString& name = "game.tilestep") const { return m_folder->filePath(name); }
    [[nodiscard]] Project saved(const QString& name = "game.tilestep") const
    {
        return readProjectFile(file(name))->project;
    }

    void paintOnDisk(const QString& room, Cell cell) const
    {
        Level level = readLevelFile(file(room))->level;
        level.map.set(cell, 1);
        VERIFY_OK(saveLevel(toPath(file(room)), level));
    }

    static void open(User& user, const QString& path)
    {
        user.willChooseFile(path);
        user.press("Ctrl+O");
    }

    static void answerOffer(User& user, QMessageBox::StandardButton answer)
    {
        user.willAnswer(answer);
        QTRY_VERIFY(user.allDialogsCame());
        QTRY_VERIFY(user.window().tabs().count() == 1 && user.workspace().document().project());
    }

    /// Returns the project as it was at the crash.
    [[nodiscard]] Project editAndCrash() const
    {
        WorldUser user(file());
        user.paintIn("hall", {3, 2});
        user.renameRoom("attic", "loft");
        user.click(user.world(), user.onWorld({400, 106}));
        user.clickRoom("tomb");
        user.press("Del");
        user.window().keepWork();
        user.willCrash();
        return user.project();
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        writeSmallWorld(m_folder->path());
    }

    void cleanup() { QDir(recoveryFolder()).removeRecursively(); }

    void opensAsOneTabHoweverItIsAskedFor()
    {
        WorldUser user;
        const int tabs = user.window().tabs().count();
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(file())});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&user.window(), &enter);
        QCoreApplication::sendEvent(&user.window(), &drop);
        QTRY_COMPARE(user.document().name(), "game.tilestep");
        QCOMPARE(recentFiles().value(0), file());

        open(user, file());
        open(user, file("vault.json"));
        QCOMPARE(user.window().tabs().count(), tabs + 1);
        QCOMPARE(user.roomInHand(), "vault");
    }

    void savesOnlyWhatChanged()
    {
        WorldUser user(file());
        user.paintIn("hall", {3, 2});
        user.click(user.world(), user.onWorld({400, 106}));
        user.press("Ctrl+S");
        QVERIFY(!user.document().isModified());
        QVERIFY(!user.window().statusBar()->currentMessage().contains("cave.json"));
        QCOMPARE(placesOfRooms(saved()), user.places());
        QCOMPARE(saved()[1].level.map.at({3, 2}), 1);

        QDir(m_folder->path()).mkdir("copy");
        user.paintIn("hall", {4, 2});
        user.willChooseFile(file("copy/other"));
        user.press("Ctrl+Shift+S");
        QCOMPARE(user.document().name(), "other.tilestep");
        QCOMPARE(saved("copy/other.tilestep")[1].level.map.at({4, 2}), 1);
        QCOMPARE(saved()[1].level.map.at({4, 2}), 0);
    }

    void storedReplaysFollowARenameAndItsUndoing()
    {
        Project project = smallWorld();
        project.tests.replays = {"up.replay.json"};
        writeSmallWorld(m_folder->path(), project);
        const Replay replay{.start = {{"hero", {.level = "attic"}}}, .expect = {{"attic/mat", {.present = true}}}};
        VERIFY_OK(writeReplayFile(file("up.replay.json"), replay, {}, Rules::builtIn()));

        WorldUser user(file());
        user.renameRoom("attic", "loft");
        user.press("Ctrl+S");
        QCOMPARE(readReplayFile(file("up.replay.json"))->start.at("hero").level, "loft");
        QVERIFY(readReplayFile(file("up.replay.json"))->expect.contains("loft/mat"));
        user.press("Ctrl+Z");
        user.press("Ctrl+S");
        QVERIFY(*readReplayFile(file("up.replay.json")) == replay);
    }

    void aNewProjectIsSavedWithItsRooms()
    {
        WorldUser user;
        user.onDialog([&](QDialog&) { user.press("Return"); });
        user.press("Ctrl+Shift+N");
        user.click("Add a room");
        user.willChooseFile(file("new"));
        user.press("Ctrl+S");
        QCOMPARE(placesOfRooms(saved("new.tilestep")), "room 0,0; room_2 480,0");
    }

    void aLevelBecomesAProjectAndKeepsItsFileAndTakes()
    {
        WorldUser user(file("cave.json"));
        user.stepHolding(Qt::Key_Right, 10);
        user.clickCell({3, 2});
        user.willAnswer(QMessageBox::Save);
        user.willChooseFile(file("whole"));
        user.command("Make a Project");
        QCOMPARE(user.window().tabs().count(), 1);
        QCOMPARE(user.places(), "cave 0,0");
        QCOMPARE(toQt(saved("whole.tilestep")[0].file), file("cave.json"));
        QCOMPARE(user.level().map.at({3, 2}), 1);
        QCOMPARE(user.playback().takes().replay().inputs.size(), 10);
    }

    void brokenRoomsAreNamedAndTheRestOpens_data()
    {
        QTest::addColumn<QString>("room");
        QTest::newRow("some room") << "hall";
        QTest::newRow("the start") << "cave";
    }

    void brokenRoomsAreNamedAndTheRestOpens()
    {
        QFETCH(QString, room);
        QVERIFY(QFile::remove(file("attic.json")));
        VERIFY_OK(writeFile(toPath(file(room + ".json")), "{\"grid\": ["));
        WorldUser user;
        user.willChooseFile(file());
        user.willAnswer(QMessageBox::Ok);
        user.press("Ctrl+O");
        QVERIFY(user.lastMessage().contains(room + ".json") && user.lastMessage().contains("attic.json"));

        user.doubleClick(user.world(), user.onRoom(room.toStdString()));
        QVERIFY(user.workspace().showsWorld());
        user.document().showRoom(*user.project().findRoom(room.toStdString()));
        user.press("N");
        user.click(user.workspace().canvas());
        user.press("Ins");
        user.press("F5");
        user.window().repaint();
        QVERIFY(!user.document().isModified());

        user.press("F9");
        user.press("B");
        user.press("F3");
        user.paintIn("vault", {3, 2});
        user.press("Ctrl+S");
        QCOMPARE(saved()[2].level.map.at({3, 2}), 1);
        QCOMPARE(*readFile(toPath(file(room + ".json"))), "{\"grid\": [");
        QCOMPARE(saved().size(), 5);
    }

    void aChangeOnDiskJoinsUnsavedEditsOfOtherRooms()
    {
        WorldUser user(file());
        paintOnDisk("tomb.json", {2, 2});
        QTRY_COMPARE(user.project()[3].level.map.at({2, 2}), 1);
        QVERIFY(!user.document().isModified());

        user.paintIn("hall", {3, 2});
        user.renameRoom("tomb", "grave");
        paintOnDisk("tomb.json", {4, 2});
        QTRY_COMPARE(user.project()[3].level.map.at({4, 2}), 1);
        QVERIFY(user.document().isModified());
        QVERIFY(user.document().renamedRooms() == (RoomNames{{"tomb", "grave"}}));
        user.press("Ctrl+S");
        QCOMPARE(saved()[1].level.map.at({3, 2}), 1);
        QCOMPARE(saved()[3].name, "grave");
        QCOMPARE(saved()[3].level.map.at({4, 2}), 1);
    }

    void aChangeOnDiskToAnEditedRoomIsAskedAbout()
    {
        WorldUser user(file());
        user.paintIn("hall", {3, 2});
        user.willAnswer(QMessageBox::No);
        paintOnDisk("hall.json", {5, 2});
        QTRY_VERIFY(user.allDialogsCame());
        QVERIFY(user.lastMessage().contains("hall"));

        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+S");
        QVERIFY(user.lastMessage().contains("hall.json"));
        QCOMPARE(saved()[1].level.map.at({5, 2}), 1);

        user.willAnswer(QMessageBox::Yes);
        paintOnDisk("hall.json", {6, 2});
        QTRY_COMPARE(user.row(2), "#....##..#");
        user.press("Ctrl+Z");
        QCOMPARE(user.row(2), "#..#.....#");

        user.willAnswer(QMessageBox::No);
        paintOnDisk("hall.json", {7, 2});
        QTRY_VERIFY(user.allDialogsCame());
        user.willAnswer(QMessageBox::Yes);
        user.press("Ctrl+S");
        QVERIFY(saved()[1].level == user.level());
    }

    void aRoomWhoseFileGoesStaysOpen()
    {
        WorldUser user(file());
        QVERIFY(QFile::remove(file("hall.json")));
        QTRY_VERIFY(user.document().isModified());
        QVERIFY(!user.project()[1].failure);
        user.willAnswer(QMessageBox::Yes);
        user.press("Ctrl+S");
        QVERIFY(saved()[1].level == user.project()[1].level);
    }

    void aCrashLosesNothing()
    {
        const Project lost = editAndCrash();
        const QDir rooms(QDir(recoveryFolder()).entryInfoList({"*.rooms"}).value(0).filePath());
        QCOMPARE(rooms.entryList(QDir::Files).size(), 3); // the hall, the new room, and the vault with its link
        paintOnDisk("cave.json", {2, 2});

        WorldUser user(file());
        answerOffer(user, QMessageBox::Open);
        QVERIFY(!user.lastMessage().contains("changed"));
        QVERIFY(user.document().isModified());
        Project expected = lost;
        expected.rooms[0].edit().level.map.set({2, 2}, 1);
        QVERIFY(user.project() == expected);
        QVERIFY(user.document().renamedRooms() == (RoomNames{{"attic", "loft"}}));

        user.press("Ctrl+S");
        QCOMPARE(placesOfRooms(saved()), placesOfRooms(lost));
        QCOMPARE(saved()[1].level.map.at({3, 2}), 1);
        QTRY_COMPARE(QDir(recoveryFolder()).entryList({"*.json", "*.rooms"}), QStringList());
    }

    void recoveredWorkAsksBeforeItReplacesNewerFiles()
    {
        std::ignore = editAndCrash();
        paintOnDisk("hall.json", {5, 2});
        WorldUser user(file());
        answerOffer(user, QMessageBox::Open);
        QVERIFY(user.lastMessage().contains("changed meanwhile"));
        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+S");
        QVERIFY(user.allDialogsCame());
        QCOMPARE(saved()[1].level.map.at({5, 2}), 1);
    }

    void aProjectThatWasNeverSavedIsRecoveredWhole()
    {
        {
            WorldUser user(smallWorld()[0].level);
            user.window().tabs().open(smallWorld(), {.name = "draft"});
            user.paintIn("hall", {3, 2});
            user.window().keepWork();
            user.willCrash();
        }
        WorldUser user;
        answerOffer(user, QMessageBox::Open);
        QCOMPARE(user.document().name(), "draft");
        QCOMPARE(user.places(), placesOfRooms(smallWorld()));
        QVERIFY(user.project()[2].level == smallWorld()[2].level);
        QCOMPARE(user.project()[1].level.map.at({3, 2}), 1);
    }

    void theExampleOpensUnsavedAndIsSavedWhole()
    {
        WorldUser user(file());
        user.window().files().openExample("caverns");
        QVERIFY(user.document().path().isEmpty() && !user.document().isModified());
        QVERIFY(user.playback().takes().replay().inputs.size() > 0);
        user.renameRoom("shrine", "temple");

        user.willChooseFile(file("mine"));
        user.press("Ctrl+S");
        const Project mine = saved("mine.tilestep");
        QCOMPARE(placesOfRooms(mine), user.places());
        QVERIFY(missingImages(mine[0].level).empty());
        QVERIFY(toQt(mine.tests.replays.at(0)).startsWith(m_folder->path()));
        VERIFY_OK(readReplayFile(toQt(mine.tests.replays[0])));
    }

    void aRenameInTheExampleReachesItsStoredReplay()
    {
        WorldUser user(file());
        user.window().files().openExample("caverns");
        const std::string last = user.playback().takes().replay().expect.at("hero").level;
        user.renameRoom(last, "end");
        user.willChooseFile(file("mine"));
        user.press("Ctrl+S");
        QCOMPARE(readReplayFile(toQt(saved("mine.tilestep").tests.replays.at(0)))->expect.at("hero").level, "end");
    }

    void anLdtkProjectIsOneTabAndIsRecovered()
    {
        QVERIFY(QFile::copy(TILESTEP_SOURCE_DIR "/tests/fuzz/seeds/world.ldtk", file("world.ldtk")));
        Project lost;
        {
            WorldUser user(file("world.ldtk"));
            QVERIFY(user.project().size() > 1);
            user.paintIn(user.project()[1].name, {0, 0});
            user.renameRoom(user.project()[1].name, "Renamed");
            user.press("Down");
            user.press("Ctrl+D");
            lost = user.project();
            user.window().keepWork();
            user.willCrash();
        }
        WorldUser user(file("world.ldtk"));
        answerOffer(user, QMessageBox::Open);
        QVERIFY(!user.lastMessage().contains("changed"));
        QVERIFY(user.project() == lost);
        user.willAnswer(QMessageBox::Save);
        user.press("Ctrl+S");
        QVERIFY(!user.document().isModified());
        QCOMPARE(placesOfRooms(saved("world.ldtk")), user.places());
        QVERIFY(saved("world.ldtk")[1].level.map.grid() == lost[1].level.map.grid());
    }

    void aTiledWorldIsSavedInPlace()
    {
        const Project project = smallWorld();
        for (const Shared<Room>& room : project.rooms)
            VERIFY_OK(writeLevelFile(file(toQt(room->name) + ".tmx"), room->level, {}, tmxFormat()));
        VERIFY_OK(writeFile(toPath(file("game.world")),
                            R"({"type": "world", "maps": [{"fileName": "cave.tmx", "x": 0, "y": 0},
                                {"fileName": "hall.tmx", "x": 160, "y": 0}]})"));
        WorldUser user(file("game.world"));
        user.paintIn("hall", {3, 2});
        user.press("Down");
        user.willAnswer(QMessageBox::Save);
        user.press("Ctrl+S");
        QVERIFY(user.lastMessage().contains("back into game.world"));
        QCOMPARE(placesOfRooms(saved("game.world")), "cave 0,0; hall 160,16");
        QCOMPARE(saved("game.world")[1].level.map.at({3, 2}), 1);
    }
};

TILESTEP_SUITE(KeepingProjectsTest);

} // namespace tilestep::test

#include "tst_keeping_projects.moc"
