#include "panels.h"
#include "render/theme.h"
#include "widgets.h"

#include <QCheckBox>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>
#include <QStandardItemModel>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

/// A project's tests: a line for each, or for each of its failures, which come first.
class TestsPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TestsPanel)

public:
    explicit TestsPanel(const Workbench& bench) : m_bench(bench), m_runs(bench.session.tests)
    {
        m_view = sentenceView(&m_model, tr("Tests"), [] {
            return tr("A project has tests. File > Make a Project of This Level begins one.");
        });
        m_run = smallButton(tr("Run the tests"), {}, [this] { m_runs.isRunning() ? m_runs.stop() : m_runs.runAll(); });
        auto* menu = new QMenu(this);
        connect(menu, &QMenu::aboutToShow, this, [this, menu] { offerGoals(*menu); });
        QToolButton* add = smallButton(tr("Add a goal"), "add", [] {});
        add->setPopupMode(QToolButton::InstantPopup);
        add->setMenu(menu);
        m_remove = smallButton(tr("Remove this test"), "remove", [this] { removeChosen(); });

        m_softlocks->setAccessibleName(m_softlocks->text());
        m_softlocks->setToolTip(tr("A goal also fails if it can be lost for good."));
        connect(m_softlocks, &QCheckBox::clicked, this, [this](bool checked) {
            edit(tr("Test for Softlocks"), [=](ProjectTests& tests) { tests.softlocks = checked; });
        });
        m_hunt->setAccessibleName(tr("Frames for the test to hunt"));
        m_hunt->setRange(0, INT32_MAX / kThousand);
        m_hunt->setSingleStep(100);
        m_hunt->setPrefix(tr("hunt "));
        m_hunt->setSuffix(tr(" thousand frames"));
        m_hunt->setSpecialValueText(tr("no hunt"));
        m_hunt->setKeyboardTracking(false);
        connect(m_hunt, &QSpinBox::valueChanged, this, [this](int thousands) {
            edit(tr("Change the Hunt"),
                 [=](ProjectTests& tests) { tests.huntFrames = std::int64_t{thousands} * kThousand; });
        });

        QWidget* controls = sideBySide({m_run, add, m_remove, m_softlocks, m_hunt, nullptr});
        m_hunt->setMinimumWidth(110);
        m_tally->setAccessibleName(tr("Tally"));
        stackIn(this, {controls, m_view, m_tally}, 1);
        controls->setVisible(bench.document().project() != nullptr);
        connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { showChosen(); });
        connect(&m_runs, &TestRuns::changed, this, [this] { refresh(); });
        refresh();
    }

private:
    static constexpr int kThousand = 1000;

    struct Line {
        ProjectTest test;
        std::optional<TestOutcome::Failure> failure;
    };

    void edit(const QString& text, const std::function<void(ProjectTests&)>& change) const
    {
        m_bench.document().editProject(text, [&](Project& project) { change(project.tests); });
    }

    void offerGoals(QMenu& menu)
    {
        const Project& project = *m_bench.document().project();
        const std::string& room = project[m_bench.document().room()].name;
        std::vector<std::string> goals{room};
        for (const std::string& entity : m_bench.context.entities())
            goals.push_back(concat(room, "/", entity));
        menu.clear();
        constexpr std::size_t kMostOffered = 20;
        for (const std::string& goal : std::span(goals).first(std::min(goals.size(), kMostOffered))) {
            menu.addAction(
                    tr("Reach %1").arg(toQt(goal).replace('&', "&&")), this,
                    [this, goal] { edit(tr("Add a Goal"), [&](ProjectTests& tests) { tests.reach.push_back(goal); }); })
                ->setEnabled(std::ranges::count(project.tests.reach, goal) == 0);
        }
        if (goals.size() == 1)
            menu.addAction(tr("Reach an entity: first select it"))->setEnabled(false);
    }

    [[nodiscard]] const Line* chosen() const
    {
        const QModelIndexList rows = m_view->selectionModel()->selectedRows();
        return rows.empty() ? nullptr : &m_lines[rows.front().row()];
    }

    void removeChosen()
    {
        const ProjectTest test = chosen()->test;
        edit(tr("Remove a Test"), [&](ProjectTests& tests) {
            if (test.kind == ProjectTest::Kind::Hunt)
                tests.huntFrames = 0;
            else
                std::erase(test.kind == ProjectTest::Kind::Replay ? tests.replays : tests.reach, test.subject);
        });
    }

    void showChosen()
    {
        m_remove->setEnabled(chosen() && chosen()->test.kind != ProjectTest::Kind::Check);
        if (!chosen() || !chosen()->failure)
            return;
        const QString name = toQt(chosen()->test.name());
        const TestOutcome::Failure failure = *chosen()->failure;
        if (failure.hunted) {
            m_bench.analysis.showFinding(*failure.hunted, *failure.replay,
                                         *Simulation::ofProject(*m_bench.document().project(), 60, m_bench.rules()));
        } else if (failure.replay) {
            if (m_bench.playback.takes().replay() != *failure.replay)
                m_bench.playback.open(*failure.replay, name);
            m_bench.playback.seek(failure.replay->inputs.size());
        }
        if (failure.room)
            m_bench.document().showRoom(*failure.room);
        if (failure.area)
            m_bench.analysis.pointAt(*failure.area);
    }

    void addLine(Line line, const QString& text)
    {
        auto* item = new QStandardItem(text);
        if (line.failure)
            item->setBackground(faded(colors::kContact, 0.16));
        m_lines.push_back(std::move(line));
        m_model.appendRow(item);
    }

    void refresh()
    {
        const Project* project = m_bench.document().project();
        if (!project)
            return;
        m_model.clear();
        m_lines.clear();
        std::array<int, 3> counts{}; // passed, failed and waiting
        for (const auto& [test, outcome] : m_runs.entries()) {
            ++counts[!outcome ? 2 : outcome->passes() ? 0 : 1];
            for (const TestOutcome::Failure& failure :
                 outcome ? std::span(outcome->failures) : std::span<const TestOutcome::Failure>())
                addLine({test, failure}, tr("Fails: %1. %2").arg(toQt(test.name()), toQt(failure.message)));
        }
        // The checks are one for each room, so they come last.
        for (const bool checks : {false, true}) {
            for (const auto& [test, outcome] : m_runs.entries()) {
                if ((test.kind == ProjectTest::Kind::Check) != checks || (outcome && !outcome->passes()))
                    continue;
                const QString name = toQt(test.name());
                addLine({test}, outcome              ? tr("Passes: %1, %2.").arg(name, toQt(outcome->summary))
                                : m_runs.isRunning() ? tr("Waits: %1.").arg(name)
                                                     : tr("Not run: %1.").arg(name));
            }
        }

        const QString tally = tr("%1 passed, %2 failed").arg(counts[0]).arg(counts[1]);
        m_tally->setText(counts[2] == 0       ? tally
                         : m_runs.isRunning() ? tr("%1, %2 to go").arg(tally).arg(counts[2])
                                              : QString());
        m_run->setText(m_runs.isRunning() ? tr("Stop") : tr("Run the tests"));
        m_remove->setEnabled(false);
        m_softlocks->setChecked(project->tests.softlocks);
        const QSignalBlocker quiet(m_hunt);
        m_hunt->setValue(static_cast<int>(
            std::min<std::int64_t>((project->tests.huntFrames + kThousand - 1) / kThousand, m_hunt->maximum())));
    }

    Workbench m_bench;
    TestRuns& m_runs;
    QStandardItemModel m_model;
    std::vector<Line> m_lines;
    QTreeView* m_view;
    QToolButton* m_run;
    QToolButton* m_remove;
    QCheckBox* m_softlocks = new QCheckBox(tr("No softlocks"));
    QSpinBox* m_hunt = new QSpinBox;
    QLabel* m_tally = plainLabel();
};

} // namespace

const PanelFactory kTestsPanel = kFactoryOf<TestsPanel>;

} // namespace tilestep
