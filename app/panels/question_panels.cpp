#include "panels.h"
#include "widgets.h"

#include <tilestep/trace/sentences.h>

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QStandardItemModel>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

/// Lists the frames that touched the tile which was clicked in the simulation.
class TouchesPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TouchesPanel)

public:
    explicit TouchesPanel(const Workbench& bench) : m_bench(bench)
    {
        m_view = sentenceView(&m_model, tr("Touches"), [bench] {
            if (!bench.queries.cell())
                return tr("Pause, then click a tile in the simulation to list the frames that touched it.");
            return bench.queries.touches() ? tr("No frame of this take touches it.") : tr("Searching…");
        });
        stackIn(this, {m_title, m_view}, 1);
        connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
            if (index.isValid())
                m_bench.playback.seek(index.data(Qt::UserRole).toInt());
        });
        connect(&bench.queries, &TakeQueries::changed, this, [this] { refresh(); });
        refresh();
    }

private:
    void refresh()
    {
        const TakeQueries& queries = m_bench.queries;
        m_title->setVisible(queries.cell().has_value());
        m_title->setText(tr("Frames that touched %1:")
                             .arg(toQt(Narrator(m_bench.level().map).name(queries.cell().value_or(Cell{})))));
        m_model.clear();
        for (const FrameSpan span : queries.touches().value_or(std::vector<FrameSpan>())) {
            auto* item =
                new QStandardItem(span.first == span.last ? tr("Frame %1").arg(span.first)
                                                          : tr("Frames %1 to %2").arg(span.first).arg(span.last));
            item->setData(span.first, Qt::UserRole);
            m_model.appendRow(item);
        }
    }

    Workbench m_bench;
    QStandardItemModel m_model;
    QLabel* m_title = plainLabel();
    QTreeView* m_view;
};

class BreakpointsPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(BreakpointsPanel)

public:
    explicit BreakpointsPanel(const Workbench& bench) : m_bench(bench)
    {
        QTreeView* view = sentenceView(&m_model, tr("Breakpoints"), [] {
            return tr("Add a breakpoint to pause when the followed entity meets something.");
        });
        auto* menu = new QMenu(this);
        connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });
        QToolButton* add = smallButton(tr("Add a breakpoint"), "add", [] {});
        add->setPopupMode(QToolButton::InstantPopup);
        add->setMenu(menu);
        const auto remove = [this, view] {
            std::vector<Breakpoint> breakpoints = m_bench.playback.breakpoints();
            if (view->currentIndex().isValid())
                breakpoints.erase(breakpoints.begin() + view->currentIndex().row());
            m_bench.playback.setBreakpoints(breakpoints);
        };
        auto* onRules = new QCheckBox(tr("Pause when a rule fires"));
        onRules->setAccessibleName(onRules->text());
        onRules->setChecked(bench.playback.breaksOnRules());
        connect(onRules, &QCheckBox::toggled, &bench.playback, &Playback::setBreaksOnRules);
        stackIn(this,
                {view, onRules,
                 sideBySide({add, smallButton(tr("Remove this breakpoint"), "remove", remove), nullptr,
                             smallButton(tr("Go to next"), {}, [bench] { bench.playback.runToBreakpoint(); })})},
                0);

        connect(&m_model, &QStandardItemModel::itemChanged, this, [this](const QStandardItem* item) {
            std::vector<Breakpoint> breakpoints = m_bench.playback.breakpoints();
            breakpoints[item->row()].enabled = item->checkState() == Qt::Checked;
            m_bench.playback.setBreakpoints(breakpoints);
        });
        connect(&bench.playback, &Playback::breakpointsChanged, this, [this] { refresh(); });
    }

private:
    void fillMenu(QMenu& menu)
    {
        using Kind = Breakpoint::Kind;
        const auto offer = [this](QMenu& target, const Breakpoint& breakpoint) {
            return target.addAction(toQt(breakpoint.text()), this, [this, breakpoint] {
                std::vector<Breakpoint> breakpoints = m_bench.playback.breakpoints();
                breakpoints.push_back(breakpoint);
                m_bench.playback.setBreakpoints(breakpoints);
            });
        };
        menu.clear();
        for (const Kind kind : {Kind::ContactBegins, Kind::ContactEnds}) {
            offer(menu, {.kind = kind});
            for (const Side side : kSides)
                offer(menu, {.kind = kind, .sides = {side}});
            menu.addSeparator();
        }
        if (const auto cell = m_bench.queries.cell())
            offer(menu, {.kind = Kind::TouchesCell, .cell = *cell, .room = m_bench.queries.roomOfCell()});
        else
            menu.addAction(tr("touches a cell: first click it in the simulation"))->setEnabled(false);
        offer(menu, {.kind = Kind::TouchesId, .id = m_bench.context.tileId()})
            ->setText(tr("touches id %1, chosen in the palette").arg(m_bench.context.tileId()));
        offer(menu, {.kind = Kind::Hit});
        offer(menu, {.kind = Kind::EndsInsideSolid});
        offer(menu, {.kind = Kind::Finding});
    }

    void refresh()
    {
        const std::vector<Breakpoint>& breakpoints = m_bench.playback.breakpoints();
        if (m_model.rowCount() == std::ssize(breakpoints))
            return;
        m_model.clear();
        for (const Breakpoint& breakpoint : breakpoints) {
            auto* item = new QStandardItem(toQt(breakpoint.text()));
            item->setCheckable(true);
            item->setCheckState(breakpoint.enabled ? Qt::Checked : Qt::Unchecked);
            m_model.appendRow(item);
        }
    }

    Workbench m_bench;
    QStandardItemModel m_model;
};

class ComparePanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ComparePanel)

public:
    explicit ComparePanel(const Workbench& bench) : m_bench(bench)
    {
        auto* choices = new QWidget;
        auto* grid = new QGridLayout(choices);
        grid->setContentsMargins({});
        grid->setSpacing(2);
        for (const Resolver& resolver : bench.rules().resolvers) {
            auto* box = new QCheckBox(toQt(resolver.name));
            box->setAccessibleName(tr("Compare %1").arg(box->text()));
            box->setToolTip(toQt(resolver.summary));
            connect(box, &QCheckBox::toggled, this, [this, name = resolver.name](bool checked) {
                std::vector<std::string> resolvers = m_bench.queries.resolvers();
                if (std::erase(resolvers, name); checked)
                    resolvers.push_back(name);
                m_bench.queries.compare(resolvers);
            });
            grid->addWidget(box, grid->count() / 3, grid->count() % 3);
        }
        QTreeView* view = sentenceView(&m_model, tr("Comparison"), [bench] {
            const std::size_t enough = bench.playback.takes().liveSource()->mayWait() ? 1 : 2;
            if (bench.queries.resolvers().size() < enough || bench.playback.lastFrame() == 0)
                return tr("Play a take, then tick two or more resolvers to run its inputs under each.");
            return bench.queries.comparison() ? tr("They take the same path through the whole take.")
                                              : tr("Comparing…");
        });
        m_jump = smallButton(tr("Go to where they part"), {},
                             [bench] { bench.playback.seek(*bench.queries.comparison()->firstDifference); });
        m_further = smallButton(tr("Next time that they drift a pixel apart"), {}, [this] { seekFurtherDrift(); });
        stackIn(this, {choices, m_jump, m_further, view}, 3);
        connect(&bench.queries, &TakeQueries::changed, this, [this] { refresh(); });
        refresh();
    }

private:
    /// The first difference is often a fraction of a pixel that does not matter.
    void seekFurtherDrift() const
    {
        const std::vector<Comparison::Side>& sides = m_bench.queries.comparison()->sides;
        const auto spreadAt = [&](int frame) {
            double spread = 0;
            for (const Comparison::Side& side : sides)
                spread = std::max(spread, (side.path[frame] - sides.front().path[frame]).length());
            return spread;
        };
        const int length = static_cast<int>(sides.front().path.size());
        for (int frame = m_bench.playback.frame() + 1; frame < length; ++frame) {
            if (spreadAt(frame) >= spreadAt(m_bench.playback.frame()) + 1)
                return m_bench.playback.seek(frame);
        }
        emit m_bench.playback.notice(tr("They drift no further apart."));
    }

    void refresh()
    {
        const auto& comparison = m_bench.queries.comparison();
        const bool parts = comparison && comparison->firstDifference;
        m_jump->setVisible(parts);
        m_further->setVisible(parts);
        m_model.clear();
        if (!parts)
            return;
        m_jump->setText(tr("Go to frame %1, where they part").arg(*comparison->firstDifference));
        for (const Comparison::Side& side : comparison->sides) {
            auto* item = new QStandardItem(toQt(side.reason));
            item->setBackground(faded(colors::kCompared[m_model.rowCount() % colors::kCompared.size()], 0.2));
            m_model.appendRow(item);
        }
    }

    Workbench m_bench;
    QStandardItemModel m_model;
    QToolButton* m_jump;
    QToolButton* m_further;
};

} // namespace

const PanelFactory kTouchesPanel = kFactoryOf<TouchesPanel>;
const PanelFactory kBreakpointsPanel = kFactoryOf<BreakpointsPanel>;
const PanelFactory kComparePanel = kFactoryOf<ComparePanel>;

} // namespace tilestep
