#include "document/scenes.h"
#include "user.h"

#include <tilestep/io/files.h>

namespace tilestep::test {

class RecoveringTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QString file() const { return m_folder->filePath("cave.json"); }
    [[nodiscard]] QString savedRow() const { return drawn(readLevelFile(file())->level.map.grid()); }
    static QStringList copies() { return QDir(recoveryFolder()).entryList({"*.json"}); }

    void writeCave(const char* row, int secondsFromNow) const
    {
        VERIFY_OK(saveLevel(toPath(file()), sketchLevel({row}, {})));
        QFile written(file());
        QVERIFY(written.open(QIODevice::ReadWrite));
        QVERIFY(written.setFileTime(QDateTime::currentDateTime().addSecs(secondsFromNow), QFile::FileModificationTime));
    }

    static void answerOffers(User& user, std::initializer_list<QMessageBox::StandardButton> answers)
    {
        for (const auto answer : answers)
            user.willAnswer(answer);
        QTRY_VERIFY(user.allDialogsCame());
    }

    void paintAndCrash(int col, std::initializer_list<QMessageBox::StandardButton> answers = {}) const
    {
        User user(file());
        answerOffers(user, answers);
        user.clickCell({col, 0});
        user.window().keepWork();
        user.willCrash();
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        writeCave("....", -600);
    }

    void cleanup() { QDir(recoveryFolder()).removeRecursively(); }

    void unchangedFileIsSavedWithNoQuestion()
    {
        paintAndCrash(1);
        User user(file());
        answerOffers(user, {QMessageBox::Open});
        QVERIFY(!user.lastMessage().contains("changed"));
        QCOMPARE(user.window().tabs().count(), 1);
        user.press("Ctrl+S");
        QCOMPARE(savedRow(), ".#..");
        QTRY_COMPARE(copies(), QStringList());
    }

    void changedFileIsNotReplacedUnasked_data()
    {
        QTest::addColumn<int>("seconds");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("newer") << 60 << "is newer than";
        QTest::newRow("older") << -60 << "is older than";
    }

    void changedFileIsNotReplacedUnasked()
    {
        QFETCH(int, seconds);
        QFETCH(QString, verdict);
        paintAndCrash(1);
        writeCave("...#", seconds);
        // A second crash must not make the copy seem to come from the changed file.
        for (const bool crashesAgain : {true, false}) {
            User user;
            answerOffers(user, {QMessageBox::Open});
            QVERIFY2(user.lastMessage().contains(verdict), qPrintable(user.lastMessage()));
            QCOMPARE(user.row(0), ".#..");
            user.willAnswer(crashesAgain ? QMessageBox::Cancel : QMessageBox::Yes);
            user.press("Ctrl+S");
            QVERIFY(user.allDialogsCame() && user.lastMessage().contains(verdict));
            QCOMPARE(savedRow(), crashesAgain ? "...#" : ".#..");
            user.window().keepWork();
            user.willCrash();
        }
        QCOMPARE(copies(), QStringList());
    }

    void copyWithAShortLabelIsJudgedByItsTime()
    {
        for (const bool fileIsNewer : {false, true}) {
            Level copy = sketchLevel({"##.."}, {});
            copy.unknown.edit().set("tilestep_recovery", Array{file().toStdString(), "cave.json", "id"});
            QVERIFY(QDir().mkpath(recoveryFolder()));
            VERIFY_OK(saveLevel(toPath(recoveryFolder() + "/copy.json"), copy));
            writeCave("....", fileIsNewer ? 60 : -60);
            User user;
            answerOffers(user, {QMessageBox::Open});
            QCOMPARE(user.lastMessage().contains("is newer than"), fileIsNewer);
            if (fileIsNewer)
                user.willAnswer(QMessageBox::Cancel);
            user.press("Ctrl+S");
            QCOMPARE(savedRow(), fileIsNewer ? "...." : "##..");
        }
    }

    void copyStaysUntilItIsGivenUp()
    {
        paintAndCrash(1);
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Open}) {
            User user;
            answerOffers(user, {answer});
            user.willCrash();
        }
        QCOMPARE(copies().size(), 1);
        User user;
        answerOffers(user, {QMessageBox::Open});
        QVERIFY(findRecoverable(recoveryFolder()).empty()); // another editor is not offered it
        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+Q");
        QCOMPARE(copies().size(), 1);
        user.willAnswer(QMessageBox::Discard);
        user.press("Ctrl+Q");
        QCOMPARE(copies().size(), 0);
    }

    void damagedCopyIsNamedAndKept()
    {
        paintAndCrash(1);
        const QString copy = recoveryFolder() + '/' + copies().first();
        QVERIFY(QFile::resize(copy, 30));
        {
            User hasty;
            hasty.onDialog([&](QDialog&) { hasty.press("Return"); });
            QTRY_VERIFY(hasty.allDialogsCame());
        }
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Discard}) {
            User user;
            answerOffers(user, {answer});
            QVERIFY2(user.lastMessage().contains(copy + ": line "), qPrintable(user.lastMessage()));
            QCOMPARE(QFile::exists(copy), answer == QMessageBox::Cancel);
        }
    }

    void earlierCopyOfAnOpenFileIsALevelOfItsOwn()
    {
        paintAndCrash(1);
        paintAndCrash(2, {QMessageBox::Cancel});
        User user(file());
        answerOffers(user, {QMessageBox::Open, QMessageBox::Open});
        QVERIFY(user.lastMessage().contains("open already"));
        QCOMPARE(user.window().tabs().count(), 2);
        QCOMPARE(user.workspace().document().path(), file());
        QCOMPARE(user.row(0), "..#.");
        const Document& earlier = user.window().tabs().all().last()->document();
        QCOMPARE(earlier.name(), "cave (recovered)");
        QCOMPARE(drawn(earlier.level().map.grid()), ".#..");
    }
};

TILESTEP_SUITE(RecoveringTest);

} // namespace tilestep::test

#include "tst_recovering.moc"
