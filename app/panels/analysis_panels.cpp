#include "panels.h"
#include "tools/long_work.h"
#include "widgets.h"

#include <tilestep/analysis/detect/finding_groups.h>
#include <tilestep/trace/sentences.h>

#include <QCheckBox>
#include <QComboBox>
#include <QProgressBar>
#include <QSpinBox>
#include <QStandardItemModel>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

/// A list of sentences from the analysis, each of which leads somewhere when it is chosen.
class AnalysisPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(AnalysisPanel)

protected:
    AnalysisPanel(const Workbench& bench, const QString& name, const std::function<QString()>& emptyHint)
        : m_bench(bench), m_view(sentenceView(&m_model, name, emptyHint))
    {
        connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this](const QItemSelection& chosen) {
                    // A copy, since going there may fill the list anew.
                    if (const auto go = chosen.empty() ? nullptr : m_destinations[chosen.front().top()])
                        go();
                });
        connect(&bench.analysis, &LevelAnalysis::changed, this, [this] {
            m_model.clear();
            m_destinations.clear();
            fill();
        });
    }

    virtual void fill() = 0;

    void addLine(const QString& text, std::function<void()> go)
    {
        m_destinations.push_back(std::move(go));
        m_model.appendRow(new QStandardItem(text));
    }

    /// A progress bar with a stop button, which shows while `task` runs.
    [[nodiscard]] QWidget* progressRow(const QString& name, LevelAnalysis::Task task)
    {
        LevelAnalysis& analysis = m_bench.analysis;
        auto* bar = new QProgressBar;
        bar->setAccessibleName(name);
        QWidget* row = sideBySide({bar, smallButton(tr("Stop"), {}, [&analysis, task] { analysis.stop(task); })});
        auto* poll = new QTimer(row);
        const auto follow = [=, &analysis] {
            row->setHidden(!analysis.isRunning(task));
            bar->setValue(static_cast<int>(100 * analysis.progress(task)));
            analysis.isRunning(task) ? poll->start(100) : poll->stop();
        };
        connect(poll, &QTimer::timeout, row, follow);
        connect(&analysis, &LevelAnalysis::changed, row, follow);
        row->setParent(this);
        follow();
        return row;
    }

    [[nodiscard]] const Workbench& bench() const { return m_bench; }
    [[nodiscard]] QTreeView* view() const { return m_view; }

private:
    Workbench m_bench;
    QStandardItemModel m_model;
    QTreeView* m_view;
    std::vector<std::function<void()>> m_destinations;
};

class ProblemsPanel final : public AnalysisPanel {
public:
    explicit ProblemsPanel(const Workbench& bench)
        : AnalysisPanel(bench, tr("Problems"),
                        [bench] {
                            return bench.analysis.problems() ? tr("No problems. The level is checked as you paint.")
                                   : bench.analysis.isRunning(LevelAnalysis::Task::Check)
                                       ? tr("Checking…")
                                       : tr("The check was stopped. The next edit starts it again.");
                        }),
          m_fix(smallButton(
              tr("Fix"), {},
              [this] { editWithProgress(this->bench().document(), toQt(m_chosen.fixName), m_chosen.fix); })),
          m_again(smallButton(tr("Check again"), {}, [bench] { bench.analysis.startCheck(); }))
    {
        stackIn(this, {view(), progressRow(tr("Checking"), LevelAnalysis::Task::Check), m_fix, m_again}, 0);
        m_fix->hide();
        m_again->hide();
    }

private:
    void fill() override
    {
        m_fix->hide();
        m_again->setVisible(!bench().analysis.problems() && !bench().analysis.isRunning(LevelAnalysis::Task::Check));
        for (const Problem& problem : bench().analysis.problems().value_or(std::vector<Problem>())) {
            addLine(toQt(problem.message), [this, problem] {
                m_chosen = problem;
                m_fix->setText(toQt(problem.fixName));
                m_fix->setVisible(problem.fix != nullptr);
                bench().analysis.pointAt(problem.area);
            });
        }
    }

    Problem m_chosen;
    QToolButton* m_fix;
    QToolButton* m_again;
};

class HuntPanel final : public AnalysisPanel {
public:
    explicit HuntPanel(const Workbench& bench)
        : AnalysisPanel(bench, tr("Findings"), [bench] {
              if (bench.analysis.isRunning(LevelAnalysis::Task::Hunt))
                  return tr("Nothing has been found yet.");
              const auto& hunted = bench.analysis.hunted();
              return hunted ? tr("No findings in %L1 frames. The canvas shows where the hunt has been.")
                                  .arg(hunted->frames)
                            : tr("A hunt plays the level with generated inputs, and judges every move against the true "
                                 "geometry.");
          })
    {
        auto* amount = new QSpinBox;
        amount->setAccessibleName(tr("Frames to hunt"));
        amount->setRange(1, 2000);
        // A game plays about a hundredth as fast.
        const Takes& takes = bench.playback.takes();
        const auto chooseUnit = [amount, &takes] {
            amount->setSuffix(takes.playsGame() ? tr(" thousand frames") : tr(" million frames"));
            if (const bool wasGame = amount->singleStep() > 1; wasGame != takes.playsGame())
                amount->setValue(wasGame ? 1 : 100);
            amount->setSingleStep(takes.playsGame() ? 10 : 1);
        };
        connect(&takes, &Takes::sourceChanged, this, chooseUnit);
        chooseUnit();
        auto* seed = new QSpinBox;
        seed->setAccessibleName(tr("Seed"));
        seed->setRange(0, 999'999);
        seed->setValue(1);
        seed->setPrefix(tr("seed "));
        const auto start = [=, &takes] {
            bench.analysis.startHunt(amount->value() * std::int64_t{takes.playsGame() ? 1000 : 1'000'000},
                                     seed->value());
        };
        stackIn(this,
                {sideBySide({smallButton(tr("Hunt"), {}, start), amount, seed,
                             smallButton(tr("Clear"), {}, [bench] { bench.analysis.clear(LevelAnalysis::Task::Hunt); }),
                             nullptr}),
                 progressRow(tr("Hunting"), LevelAnalysis::Task::Hunt), view()},
                2);
    }

private:
    void fill() override
    {
        const auto& hunted = bench().analysis.hunted();
        if (!hunted && !bench().analysis.isRunning(LevelAnalysis::Task::Hunt))
            return;
        for (const HuntFinding& found : hunted ? hunted->findings : bench().analysis.foundSoFar()) {
            const Finding& finding = found.finding;
            const QString entity = toQt(subjectOf(finding, bench().analysis.searched()));
            addLine(tr("%1: %2 at %3, frame %4. %5")
                        .arg(toQt(finding.kindName()), entity, toQt(textOf(finding.at)), QString::number(finding.frame),
                             toQt(tellGroup(finding, found.count, found.mostPixels))),
                    [this, found] { bench().analysis.showFinding(found); });
        }
        if (hunted && hunted->unlisted > 0)
            addLine(tr("%L1 more, with further causes, are not listed.").arg(hunted->unlisted), [] {});
        if (hunted && !hunted->findings.empty())
            addLine(tr("%L1 frames were played.").arg(hunted->frames), [] {});
    }
};

class ReachPanel final : public AnalysisPanel {
public:
    explicit ReachPanel(const Workbench& bench)
        : AnalysisPanel(bench, tr("Way"), [] {
              return tr("Choose a target, or click a cell in the simulation, and search the hero's real controller for "
                        "a way there.");
          })
    {
        m_targets->setAccessibleName(tr("Target"));
        m_softlocks->setAccessibleName(m_softlocks->text());
        m_softlocks->setToolTip(tr("Also search for ways into a state from which the target is lost for good."));
        m_targets->setMinimumContentsLength(14);
        m_targets->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        stackIn(
            this,
            {sideBySide({smallButton(tr("Find a way to"), {}, [this] { start(); }), m_targets, m_softlocks,
                         smallButton(tr("Clear"), {}, [bench] { bench.analysis.clear(LevelAnalysis::Task::Reach); }),
                         nullptr}),
             progressRow(tr("Searching"), LevelAnalysis::Task::Reach), view()},
            2);
        connect(&bench.document(), &Document::levelChanged, this, [this](const LevelDiff& diff) {
            if (!diff.keepsEntityNames())
                listTargets();
        });
        connect(&bench.document(), &Document::projectChanged, this, [this](const Project& before) {
            if (before.tests.reach != this->bench().document().project()->tests.reach)
                listTargets();
        });
        connect(&bench.playback.takes(), &Takes::sourceChanged, this, [this] { listTargets(); });
        connect(&bench.queries, &TakeQueries::cellChosen, this,
                [this] { m_targets->setCurrentIndex(m_targets->count() - 1); });
        listTargets();
    }

private:
    void listTargets()
    {
        const QString chosen = m_targets->count() > 1 ? m_targets->currentText() : "exit";
        const Takes& takes = bench().playback.takes();
        const Level level = takes.playsGame() ? takes.playable().level() : bench().level();
        QStringList names = toQtList(*level.entities, &Entity::name);
        m_goals.clear();
        if (spansRooms()) {
            m_goals = bench().document().project()->tests.reach;
            m_goals.emplace_back();
            names = toQtList(m_goals, std::identity()) + names;
            names[std::ssize(m_goals) - 1] = tr("this room");
        }
        m_targets->clear();
        m_targets->addItems(names << tr("the clicked cell"));
        m_targets->setCurrentIndex(static_cast<int>(names.contains(chosen) ? names.indexOf(chosen)
                                                    : spansRooms()         ? 0
                                                                           : names.size() - 1));
    }

    [[nodiscard]] bool spansRooms() const
    {
        return bench().document().project() && !bench().playback.takes().liveSource()->mayWait();
    }

    /// Empty if it is a cell, and none has been clicked.
    [[nodiscard]] std::string chosenGoal() const
    {
        const Project& project = *bench().document().project();
        const std::string& room = project[bench().document().room()].name;
        const int index = m_targets->currentIndex();
        if (index < std::ssize(m_goals))
            return m_goals[index].empty() ? room : m_goals[index];
        if (index < m_targets->count() - 1)
            return concat(room, "/", m_targets->currentText().toStdString());
        const auto cell = bench().queries.cell();
        return cell && bench().queries.roomOfCell() < project.size()
                   ? concat(project[bench().queries.roomOfCell()].name, "/", cell->col, ",", cell->row)
                   : std::string();
    }

    void start()
    {
        if (spansRooms() && !chosenGoal().empty())
            bench().analysis.startReachTo(chosenGoal(), m_softlocks->isChecked());
        else if (m_targets->currentIndex() < m_targets->count() - 1)
            bench().analysis.startReach(m_targets->currentIndex(), m_softlocks->isChecked());
        else if (const auto cell = bench().queries.cell())
            bench().analysis.startReach(*cell, m_softlocks->isChecked());
        else
            emit bench().context.notice(tr("First click a cell in the simulation."));
    }

    void fill() override
    {
        LevelAnalysis& analysis = bench().analysis;
        if (!analysis.reached())
            return;
        const ReachResult& result = *analysis.reached();
        if (result.outcome == ReachResult::Outcome::Reached)
            addLine(tr("Reached in %1 frames. Choose this to open the way as a take.").arg(result.inputs.size()),
                    [&analysis, end = result.inputs.size()] { analysis.showWay(end); });
        else if (result.outcome == ReachResult::Outcome::Unreachable)
            addLine(result.reason.empty() ? tr("Unreachable: every state that the keys can lead to was tried.")
                                          : tr("Unreachable: %1").arg(toQt(result.reason)),
                    [&analysis, obstacle = result.obstacle, room = result.obstacleRoom] {
                        if (obstacle)
                            analysis.pointAt(*obstacle, room);
                    });
        else
            addLine(tr("Not found in %L1 frames. The search was not exhaustive, so a way may still exist.")
                        .arg(result.frames),
                    [] {});
        if (analysis.soughtSoftlocks() && result.outcome == ReachResult::Outcome::Reached)
            listSoftlocks(result);
        for (const JumpSlack& jump : result.jumps) {
            addLine(tr("The jump in frame %1 has %2 frames of slack: %3 earlier, %4 later.")
                        .arg(jump.frame)
                        .arg(jump.frames())
                        .arg(jump.earlier)
                        .arg(jump.later),
                    [&analysis, jump] { analysis.showWay(jump.frame); });
        }
        for (const auto& [room, found] : result.rooms)
            listLeftOut(found, room);
        if (result.rooms.empty())
            listLeftOut(analysis.reachedIn(0), 0);
        if (analysis.reachedIn(0).within.rows() > 0)
            addLine(tr("The hero can never be in a cell that is dark on the canvas."), [] {});
        else
            addLine(result.explored ? tr("The hero got into every cell that is not dark on the canvas.")
                                    : tr("The search stopped early, so the hero may reach some of the dark cells too."),
                    [] {});
    }

    /// What the hero never got to in a room, and never got out of.
    void listLeftOut(const ReachResult::RoomMap& found, int room)
    {
        LevelAnalysis& analysis = bench().analysis;
        if (found.missed.empty() && found.traps.empty())
            return;
        const Simulation searched = analysis.searched().inRoom(room);
        const QString where = searched.project() ? tr(" in %1").arg(toQt((*searched.project())[room].name)) : QString();
        for (const int index : found.missed) {
            const Entity& entity = searched.level().entities[index];
            addLine(tr("No way was found to %1%2.").arg(toQt(entity.name), where),
                    [&analysis, box = entity.box, room] { analysis.pointAt(box, room); });
        }
        for (const Cell trap : found.traps) {
            if (!std::ranges::binary_search(found.traps, trap - Cell{1, 0})
                && !std::ranges::binary_search(found.traps, trap - Cell{0, 1}))
                addLine(tr("No way was found out of column %1, row %2%3.")
                            .arg(QString::number(trap.col), QString::number(trap.row), where),
                        [&analysis, box = searched.level().map.boundsOf(trap), room] { analysis.pointAt(box, room); });
        }
    }

    void listSoftlocks(const ReachResult& result)
    {
        for (int number = 0; const Softlock& softlock : result.softlocks) {
            addLine((softlock.isProved ? tr("Softlock %1, proved: %2") : tr("Softlock %1, likely: %2"))
                        .arg(QString::number(++number), toQt(softlock.message)),
                    [this, softlock] { bench().analysis.showSoftlock(softlock); });
        }
        if (!result.hasSearchedForAllSoftlocks)
            addLine(tr("The search for softlocks stopped early, so it may have missed some."), [] {});
        else if (result.softlocks.empty())
            addLine(tr("No softlock was found."), [] {});
    }

    std::vector<std::string> m_goals; ///< in a project, the first targets; an empty one is the room in hand
    QComboBox* m_targets = new QComboBox;
    QCheckBox* m_softlocks = new QCheckBox(tr("Find softlocks"));
};

} // namespace

const PanelFactory kProblemsPanel = kFactoryOf<ProblemsPanel>;
const PanelFactory kHuntPanel = kFactoryOf<HuntPanel>;
const PanelFactory kReachPanel = kFactoryOf<ReachPanel>;

} // namespace tilestep
