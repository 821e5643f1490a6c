#include "panels.h"
#include "timeline.h"
#include "widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QProgressBar>
#include <QToolButton>

namespace tilestep {
namespace {

/// The timeline, with the choice of take and the progress of a re-run beside it.
class TimelinePanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TimelinePanel)

public:
    explicit TimelinePanel(const Workbench& bench) : m_playback(bench.playback), m_takes(m_playback.takes())
    {
        auto* timeline = new Timeline(m_playback);
        m_choice->setAccessibleName(tr("Take"));
        connect(m_choice, &QComboBox::activated, this, [this](int index) {
            m_playback.pause();
            m_takes.select(index);
        });
        auto* plot = new QComboBox;
        plot->setAccessibleName(tr("Plot"));
        plot->addItems({tr("Plot velocity"), tr("Plot position")});
        connect(plot, &QComboBox::activated, timeline,
                [timeline](int index) { timeline->setPlot(static_cast<Timeline::Plot>(index)); });

        m_difference =
            smallButton(tr("First difference"), {}, [this] { m_playback.seek(*m_takes.ghost()->firstDifference); });
        m_loop = smallButton(tr("Clear loop"), {}, [this] { m_playback.setLoop({}); });
        m_progress->setAccessibleName(tr("Running again"));
        m_rerun = sideBySide(
            {m_progress, smallButton(tr("Cancel running again"), "remove", [this] { m_takes.cancelRerun(); })});
        auto* controls = new QWidget;
        stackIn(controls,
                {m_choice, plot, smallButton(tr("Show all"), {}, [timeline] { timeline->fit(); }), m_loop, m_difference,
                 m_rerun, new QWidget},
                6);
        controls->setFixedWidth(fontMetrics().horizontalAdvance(tr("First difference")) + 40);
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(controls);
        layout->addWidget(timeline, 1);

        m_poll.setInterval(100);
        connect(&m_poll, &QTimer::timeout, this, [this] { refresh(); });
        connect(&m_takes, &Takes::rerun, this, [this] { refresh(); });
        connect(&m_takes, &Takes::listChanged, this, [this] { refresh(); });
        connect(&m_playback, &Playback::modeChanged, this, [this] { refresh(); });
        refresh();
    }

private:
    void refresh()
    {
        QStringList names;
        std::ranges::transform(m_takes.all(), std::back_inserter(names), &Take::name);
        setChoices(m_choice, names, m_takes.currentIndex());
        m_difference->setVisible(m_takes.ghost() && m_takes.ghost()->firstDifference);
        m_loop->setVisible(m_playback.loop().has_value());
        m_rerun->setVisible(m_takes.isRerunning());
        m_progress->setValue(static_cast<int>(100 * m_takes.rerunProgress()));
        m_takes.isRerunning() ? m_poll.start() : m_poll.stop();
    }

    Playback& m_playback;
    Takes& m_takes;
    QComboBox* m_choice = new QComboBox;
    QProgressBar* m_progress = new QProgressBar;
    QWidget* m_difference;
    QWidget* m_loop;
    QWidget* m_rerun;
    QTimer m_poll;
};

} // namespace

const PanelFactory kTimelinePanel = kFactoryOf<TimelinePanel>;

} // namespace tilestep
