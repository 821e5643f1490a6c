#include "document/project/room_edits.h"
#include "document/project/room_names.h"
#include "project_folder.h"
#include "support/suite.h"

#include <QRegularExpression>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace tilestep::test {

/// A save of several files is all or nothing.
class SavingTogetherTest : public QObject {
    Q_OBJECT

    /// A world whose next save changes, adds and removes files.
    static void prepare(ProjectFolder& game)
    {
        for (const char* name : {"a.tmx", "maps/b.tmx"})
            game.write(name, smallTmx(csvLayer("Walls", "0,0,0,1,1,1")));
        game.write("w.world", "{'maps': [{'fileName': 'a.tmx'}, {'fileName': 'maps/b.tmx', 'x': 24}]}");
        VERIFY_OK(game.open("w.world"));
        game.room("a").level.layers.edit()[0].cells.set({2, 0}, 1);
        game.room("a").level.map.set({2, 0}, game.project[0].level.map.at({2, 1}));
        renameRoom(game.project, 1, "c");
        game.project.tests.reach = {"c"};
    }

    /// Saves in a child process that is killed before that step. Returns false if the save had fewer steps.
    static bool isKilledAt(int step, ProjectFolder& game)
    {
        const pid_t child = fork();
        if (child == 0) {
            game.save({}, {.onStep = [&step] { std::ignore = step-- == 0 && raise(SIGKILL) != 0; }});
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        return WIFSIGNALED(status);
    }

    /// No file can grow while it lasts, as on a full disk.
    class FullDisk {
    public:
        FullDisk() : m_handler(std::signal(SIGXFSZ, SIG_IGN))
        {
            getrlimit(RLIMIT_FSIZE, &m_limit);
            const rlimit none{0, m_limit.rlim_max};
            setrlimit(RLIMIT_FSIZE, &none);
        }
        Q_DISABLE_COPY_MOVE(FullDisk)
        ~FullDisk()
        {
            setrlimit(RLIMIT_FSIZE, &m_limit);
            std::ignore = std::signal(SIGXFSZ, m_handler);
        }

    private:
        void (*m_handler)(int);
        rlimit m_limit{};
    };

    ProjectFolder::Contents m_before;
    ProjectFolder::Contents m_after;
    int m_steps = 0;

private slots:
    void initTestCase()
    {
        ProjectFolder game;
        prepare(game);
        m_before = game.contents();
        QCOMPARE(game.save({}, {.onStep = [this] { ++m_steps; }}),
                 "a.tmx maps/b.tmx maps/c.tmx w.world w.world.tilestep.json");
        m_after = game.contents();
    }

    void diskThatFillsAtAnyStepLeavesAllOrNothing()
    {
        int failures = 0;
        for (int step = 0; step < m_steps; ++step) {
            ProjectFolder game;
            prepare(game);
            std::optional<FullDisk> full;
            int left = step;
            const QString outcome = game.save({}, {.onStep = [&] { left-- == 0 ? void(full.emplace()) : void(); }});
            full.reset();
            const bool hasFailed = outcome.startsWith("error");
            failures += hasFailed ? 1 : 0;
            QVERIFY2(!hasFailed || outcome.contains("cannot be written: File too large"), qPrintable(outcome));
            QCOMPARE(game.contents(), hasFailed ? m_before : m_after);
            game.save();
            QCOMPARE(game.contents(), m_after);
        }
        QVERIFY(failures >= 5);
    }

    void killAtAnyStepLeavesAllOrNothing()
    {
        QString outcomes;
        for (int step = 0; step < m_steps; ++step) {
            ProjectFolder game;
            prepare(game);
            QVERIFY(isKilledAt(step, game));
            VERIFY_OK(game.open("w.world"));
            QCOMPARE(game.warnings.contains("A save was cut short"), step > 0);
            const auto found = game.contents();
            outcomes += found == m_before ? 'b' : found == m_after ? 'a' : '?';
        }
        QVERIFY2(QRegularExpression("^b{5,}a{5,}$").match(outcomes).hasMatch(), qPrintable(outcomes));
    }

    void nextSaveSeesAKilledOneThrough()
    {
        for (int step = 0; step < m_steps; ++step) {
            ProjectFolder game;
            prepare(game);
            QVERIFY(isKilledAt(step, game));
            // A save that was decided counts as another program's change.
            const bool wasDecided = QFile::exists(game.path(".w.world.saving"));
            const QString outcome = game.save();
            QVERIFY2(outcome.contains("changed on disk") == wasDecided, qPrintable(outcome));
            QCOMPARE(game.contents(), m_after);
        }
    }

    void renameThatFailsUndoesThoseBeforeIt()
    {
        ProjectFolder game;
        prepare(game);
        const auto block = [&] {
            if (QFile::exists(game.path("maps/c.tmx")))
                QDir(game.path("")).mkpath("w.world.tilestep.json/x");
        };
        QVERIFY(game.save({}, {.onStep = block}).contains("w.world.tilestep.json: cannot be written"));
        QVERIFY(QDir(game.path("w.world.tilestep.json")).removeRecursively());
        QCOMPARE(game.contents(), m_before);
    }

    void fileEditedAfterAKillIsKept()
    {
        for (int step = 0; step < m_steps; ++step) {
            ProjectFolder game;
            prepare(game);
            QVERIFY(isKilledAt(step, game));
            if (!QFile::exists(game.path(".w.world.saving")))
                continue;
            game.write("a.tmx", smallTmx(csvLayer("Walls", "1,1,1,1,1,1")));
            VERIFY_OK(game.open("w.world"));
            QVERIFY(game.text("a.tmx").contains("1,1,1,1,1,1") && game.warnings.contains("a.tmx has changed since"));
            QCOMPARE(game.text(QDir(game.path("")).entryList({"a.tmx.saved-*"}).value(0)), m_after["a.tmx"]);
            return;
        }
        QFAIL("No kill came after the save was decided.");
    }

    void journalAloneChangesNothing()
    {
        ProjectFolder game;
        prepare(game);
        game.write(".w.world.saving", "{'id': 1, 'files': [{'file': 'a.tmx', 'before': '', 'removed': true}]}");
        VERIFY_OK(game.open("w.world"));
        QCOMPARE(game.contents(), m_before);
        game.write(".w.world.saving", "{'id': ");
        QVERIFY(toQt(game.open("w.world").error().message()).contains("Delete it to go on"));
    }

    void linksAndPermissionsAreKept()
    {
        ProjectFolder game;
        prepare(game);
        QVERIFY(QFile::rename(game.path("a.tmx"), game.path("real.tmx"))
                && QFile::link("real.tmx", game.path("a.tmx")));
        QVERIFY(QFile::setPermissions(game.path("real.tmx"), QFile::ReadOwner | QFile::WriteOwner));
        game.save();
        QVERIFY(QFileInfo(game.path("a.tmx")).isSymLink() && game.text("real.tmx") == m_after["a.tmx"]);
        QVERIFY(!QFile::permissions(game.path("real.tmx")).testFlag(QFile::ReadOther));
    }
};

TILESTEP_SUITE(SavingTogetherTest);

} // namespace tilestep::test

#include "tst_saving_together.moc"
