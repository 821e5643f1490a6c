#include "frame_models.h"
#include "panels.h"
#include "widgets.h"

#include <tilestep/geometry/text.h>

#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QTreeView>

namespace tilestep {
namespace {

/// A panel about the frame at the play head. It keeps up exactly while paused, and a few times a second while playing.
class FramePanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(FramePanel)

protected:
    explicit FramePanel(const Workbench& bench) : m_bench(bench)
    {
        const auto follow = [this] {
            if (m_bench.playback.mode() == Playback::Mode::Paused)
                refresh();
            else
                m_throttle.startUnlessActive();
        };
        connect(&bench.playback, &Playback::moved, this, follow);
        connect(&bench.playback, &Playback::modeChanged, this, follow);
        // A frame of another recording cannot be gone back to.
        connect(&bench.playback.takes(), &Takes::rerun, this, [this] {
            if (m_bench.playback.mode() != Playback::Mode::Paused)
                refresh();
        });
    }

    virtual void showFrame() = 0;

    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    [[nodiscard]] const Workbench& bench() const { return m_bench; }
    [[nodiscard]] QLabel* title() const { return m_title; }

private:
    void refresh()
    {
        m_throttle.stop();
        const Recording& recording = m_bench.playback.recording();
        const QString frame = QString::number(m_bench.playback.frame());
        m_title->setText(recording.entity() ? tr("%1, frame %2").arg(toQt(recording.actor().entity->name), frame)
                                            : tr("No entity"));
        if (const Project* project = recording.simulation().project(); project && recording.entity())
            m_title->setText(
                tr("%1, in %2")
                    .arg(m_title->text(), toQt((*project)[recording.samples()[m_bench.playback.frame()].room].name)));
        showFrame();
    }

    Workbench m_bench;
    QLabel* m_title = plainLabel();
    Delay m_throttle{150, [this] { refresh(); }};
};

class InspectorPanel final : public FramePanel {
public:
    explicit InspectorPanel(const Workbench& bench) : FramePanel(bench)
    {
        QTreeView* view = tableView(&m_model, tr("Inspector"), [bench] {
            if (bench.playback.recording().entity())
                return tr("It waits while the player is in another room.");
            return tr("Place a hero (N) to see its position, velocity and contacts here.");
        });
        view->header()->setSectionResizeMode(InspectorModel::Field, QHeaderView::Interactive);
        view->header()->setSectionResizeMode(InspectorModel::Now, QHeaderView::ResizeToContents);
        view->header()->resizeSection(InspectorModel::Field,
                                      fontMetrics().horizontalAdvance(tr("air jumps used")) + 24);
        view->header()->setStretchLastSection(true);
        stackIn(this, {title(), view}, 1);
    }

private:
    void showFrame() override { m_model.show(bench().playback.recording(), bench().playback.snapshot()); }

    InspectorModel m_model;
};

class WhyPanel final : public FramePanel {
public:
    explicit WhyPanel(const Workbench& bench) : FramePanel(bench)
    {
        m_view = sentenceView(&m_model, tr("Why"), [bench] {
            if (bench.playback.recording().entity() && !bench.playback.snapshot().report.trace)
                return tr("It waits while the player is in another room.");
            return bench.playback.frame() == 0
                       ? tr("Play with F5 and pause with F9. Each frame is then explained "
                            "here; comma and period step through them.")
                       : tr("It did not move in this frame. Ctrl+comma goes back to its last change of contact.");
        });
        m_view->setRootIsDecorated(true);
        stackIn(this, {title(), m_view}, 1);
        connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
            if (m_busy || !index.isValid())
                return;
            const QScopedValueRollback busy(m_busy, true);
            this->bench().queries.lightUp(m_model.reasonAt(index), m_frame);
        });
    }

private:
    void showFrame() override
    {
        if (m_busy)
            return;
        const QScopedValueRollback busy(m_busy, true);
        const Playback& playback = bench().playback;
        m_frame = playback.frame();
        std::vector<Reason> reasons;
        for (const Finding& finding : playback.snapshot().findings)
            reasons.push_back({concat("Fault, ", finding.kindName(), ": ", finding.message), Reason::Tone::Contact});
        std::ranges::move(explain(playback.recording().simulation(), playback.snapshot().report),
                          std::back_inserter(reasons));
        m_model.show(std::move(reasons));
        m_view->expandToDepth(0);
        if (const auto stage = playback.stage()) {
            m_view->setCurrentIndex(m_model.indexOfStage(*stage));
            m_view->expand(m_view->currentIndex());
        }
    }

    WhyModel m_model;
    QTreeView* m_view;
    int m_frame = 0; ///< that the model explains
    bool m_busy = false;
};

} // namespace

const PanelFactory kInspectorPanel = kFactoryOf<InspectorPanel>;
const PanelFactory kWhyPanel = kFactoryOf<WhyPanel>;

} // namespace tilestep
