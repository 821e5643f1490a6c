#include "document/edits/type_edits.h"
#include "document/reacting_level.h"
#include "document/small_world.h"
#include "monkey.h"
#include "shell/user.h"
#include "support/suite.h"

#include <QSettings>
#include <QTemporaryDir>
#include <QThreadPool>

#include <csignal>
#include <cstdio>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace tilestep::test {

/// Each row is a new window on an example or a project. TILESTEP_MONKEY_ACTIONS is the number of actions in all, and
/// TILESTEP_MONKEY_SEED the first row's seed. A seed fixes the choices, but not how far background work has got.
class MonkeyTest : public QObject {
    Q_OBJECT

    static constexpr int kActionsInRow = 250;
    static constexpr int kUsualActions = 4 * kActionsInRow;

    static int fromEnvironment(const char* name, int usual)
    {
        return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
    }

    /// The seed and then the last actions, ready to be printed by a process that is dying.
    static std::deque<std::string>& lastActions()
    {
        static std::deque<std::string> lines;
        return lines;
    }

    static void noteAction(const QString& action)
    {
        constexpr std::size_t kMostLines = 40;
        lastActions().push_back("  " + action.toStdString() + '\n');
        if (lastActions().size() > kMostLines)
            lastActions().erase(lastActions().begin() + 1);
    }

    static void printLastActions()
    {
        for (const std::string& line : lastActions())
            std::fputs(line.c_str(), stderr);
    }

    static void printAndDie(int signal)
    {
        printLastActions();
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }

    /// Off the screen, Qt warns of what it cannot do with every menu and dialog.
    static void passOnMessage(QtMsgType type, const QMessageLogContext& context, const QString& text)
    {
        if (!text.startsWith("This plugin does not support"))
            m_usualHandler(type, context, text);
    }

    static Project wholeOf(const Document& document)
    {
        return document.project() ? *document.project() : projectOfLevel(document.level(), {});
    }

    /// Lets a monkey loose, and then undoes and redoes all that it did to each level that is still open.
    void runMonkey(int seed, int actions)
    {
        lastActions() = {"With TILESTEP_MONKEY_SEED=" + std::to_string(seed) + ", the last actions were:\n"};
        const QTemporaryDir folder;
        const auto tidyUp = qScopeGuard([before = QDir::currentPath()] {
            QThreadPool::globalInstance()->waitForDone(); // a cancelled export may still be writing
            QDir::setCurrent(before);
            QSettings().clear();
        });
        QVERIFY(QDir::setCurrent(folder.path()));

        std::map<const Workspace*, Project> asOpened;
        MainWindow window(usualCatalog());
        connect(&window.tabs(), &LevelTabs::opened, this, [&](Workspace& workspace) {
            asOpened[&workspace] = wholeOf(workspace.document());
            // Every edit runs the take again, so an example's is cut short.
            QTimer::singleShot(0, &workspace, [&takes = workspace.bench().playback.takes()] {
                takes.setInputs(takes.replay().inputs.slice(0, std::min(takes.replay().inputs.size(), 45)), false);
            });
        });
        window.resize(1100, 700);
        window.start({}, {}, "platformer");
        const QStringList examples{"platformer", "dungeon", "shooter", "puzzle", "faults"};
        if (seed % 3 == 0)
            window.files().open(writeSmallWorld(folder.path()));
        else
            window.files().openExample(examples[static_cast<unsigned>(seed) % examples.size()]);
        window.tabs().discard(*window.tabs().all().first());
        // By chance alone it would seldom come upon the rows of a rule.
        if (seed % 2 == 0) {
            EditContext& context = window.tabs().current().bench().context;
            context.document().edit("Place", [](Level& level) {
                for (int col = 0; const Preset& preset : presetsOf(Rules::builtIn())) {
                    if (preset.reacts)
                        placePreset(level, preset.id, {col += 2, 3});
                }
            });
            context.selectEntities({"door", "switch", "power_up"});
            if (seed % 4 == 0) {
                const std::string type = makeTypeFrom(context.document(), context.entityIndices());
                for (std::size_t kind = 0; kind < TypeField::kKindNames.size(); ++kind) {
                    addTypeField(context.document(), type);
                    changeFieldKind(context.document(), type,
                                    std::string(context.level().types->at(type).fields.back().name),
                                    static_cast<TypeField::Kind>(kind));
                }
                if (seed % 8 == 4)
                    context.chooseType(type);
            }
        }

        Monkey(window, folder.path(), seed, m_coverage, noteAction).run(actions);
        m_missed = Monkey::missedParts(window, m_coverage);

        for (Workspace* workspace : window.tabs().all()) {
            workspace->bench().playback.pause();
            QUndoStack& history = workspace->document().undoStack();
            const Project ended = wholeOf(workspace->document());
            const int steps = history.index();
            history.setIndex(0);
            QVERIFY(wholeOf(workspace->document()) == asOpened.at(workspace));
            history.setIndex(steps);
            QVERIFY(wholeOf(workspace->document()) == ended);
            for (const Shared<Room>& room : ended.rooms)
                VERIFY_OK(levelFromJson(levelToJson(room->level)));
            m_edits += steps;
            workspace->session().discardUnsavedWork();
        }
    }

    static inline QtMessageHandler m_usualHandler = nullptr;
    Monkey::Coverage m_coverage;
    QStringList m_missed;
    int m_edits = 0;
    int m_nextSeed = fromEnvironment("TILESTEP_MONKEY_SEED", 1);

private slots:
    void init()
    {
        m_usualHandler = qInstallMessageHandler(passOnMessage);
        std::signal(SIGABRT, printAndDie);
#ifdef __SANITIZE_ADDRESS__
        __sanitizer_set_death_callback(printLastActions);
#else
        std::signal(SIGSEGV, printAndDie);
#endif
    }

    void cleanup()
    {
        if (QTest::currentTestFailed())
            printLastActions();
        lastActions().clear();
        qInstallMessageHandler(m_usualHandler);
    }

    void undoingEverythingGivesTheFirstLevel_data()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("actions");
        for (int left = fromEnvironment("TILESTEP_MONKEY_ACTIONS", kUsualActions); left > 0; left -= kActionsInRow) {
            const int seed = m_nextSeed++;
            QTest::addRow("seed %d", seed) << seed << std::min(left, kActionsInRow);
        }
    }

    void undoingEverythingGivesTheFirstLevel()
    {
        QFETCH(int, seed);
        QFETCH(int, actions);
        runMonkey(seed, actions);
    }

    /// The monkey prefers the parts that it has used least, so a short run that missed one needs only a little more.
    void everyPartGotEvents()
    {
        for (int tries = 0; tries < 5 && (!m_missed.empty() || m_edits == 0) && !QTest::currentTestFailed(); ++tries)
            runMonkey(m_nextSeed++, kActionsInRow);
        QVERIFY2(m_missed.empty(), qPrintable("No event reached " + m_missed.join(", ")));
        QVERIFY(m_edits > 0);
        qInfo("%d edits were undone and redone.", m_edits);
    }
};

TILESTEP_SUITE(MonkeyTest);

} // namespace tilestep::test

#include "tst_monkey.moc"
