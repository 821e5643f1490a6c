#include "survey_list.h"

#include "panels/widgets.h"

#include <QProgressBar>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {

SurveyList::SurveyList(const Workbench& bench, QWidget* parent)
    : QWidget(parent), m_bench(bench), m_view(sentenceView(&m_model, tr("Survey results"), [this] {
          return m_bench.session.survey.isRunning() ? tr("Playing through the rooms…")
                                                    : tr("An edit has made the survey void. Survey again to see.");
      }))
{
    WorldSurvey& survey = bench.session.survey;
    auto* bar = new QProgressBar;
    bar->setAccessibleName(tr("Survey progress"));
    QToolButton* stop = smallButton(tr("Stop"), {}, [&survey] { survey.clear(); });
    stop->setAccessibleName(tr("Stop the survey"));
    QWidget* progress = sideBySide({bar, stop});
    stackIn(this, {m_view, progress}, 0);

    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, bar, [bar, &survey] { bar->setValue(static_cast<int>(100 * survey.progress())); });
    connect(&survey, &WorldSurvey::changed, this, [this, &survey, bar, progress, poll] {
        bar->setValue(0);
        progress->setVisible(survey.isRunning());
        survey.isRunning() ? poll->start(100) : poll->stop();
        fill();
        setVisible(survey.isRunning() || survey.result() || survey.isVoid());
    });
    connect(m_view, &QTreeView::clicked, this, &SurveyList::openLine);
    connect(m_view, &QTreeView::activated, this, &SurveyList::openLine);
    hide();
}

QStandardItem& SurveyList::addHeading(const QString& text)
{
    auto* heading = new QStandardItem(text);
    QFont bold = font();
    bold.setBold(true);
    heading->setFont(bold);
    heading->setSelectable(false);
    m_model.appendRow(heading);
    return *heading;
}

void SurveyList::addLine(QStandardItem& heading, const QString& text, std::function<void()> open)
{
    auto* line = new QStandardItem(text);
    if (open) {
        line->setData(static_cast<int>(m_openers.size()), Qt::UserRole);
        m_openers.push_back(std::move(open));
    }
    heading.appendRow(line);
}

void SurveyList::openLine(const QModelIndex& index)
{
    if (const QVariant opener = index.data(Qt::UserRole); opener.isValid())
        m_openers[opener.toInt()]();
}

void SurveyList::showRoom(int room)
{
    m_bench.session.rooms.select({room});
    emit m_bench.session.rooms.brought();
}

void SurveyList::fill()
{
    m_model.clear();
    m_openers.clear();
    WorldSurvey& source = m_bench.session.survey;
    if (!source.result())
        return;
    const Survey& survey = *source.result();
    const Project& project = *m_bench.document().project();

    QStandardItem& keys = addHeading(tr("Keys, in the order to find them"));
    for (int index = 0; index < std::ssize(survey.keys); ++index) {
        const Survey::Key& key = survey.keys[index];
        QStringList rooms;
        for (const EntityId giver : key.from)
            rooms << toQt(project[giver.room].name);
        rooms.removeDuplicates();
        constexpr int kMostRoomsNamed = 3;
        const QString where = rooms.size() > kMostRoomsNamed ? tr("%1 rooms").arg(rooms.size()) : rooms.join(", ");
        const QString text = tr("%1 in %2: %3").arg(toQt(key.name), where, verdictOf(survey, key.visit));
        addLine(keys, key.step > 0 ? QString::number(key.step) + ". " + text : text, [this, &source, &key, index] {
            if (!key.from.empty())
                showRoom(key.from.front().room);
            source.showWayToKey(index);
        });
    }
    if (survey.keys.empty())
        addLine(keys, tr("Nothing opens up the map."));

    QStandardItem& softlocks = addHeading(tr("Softlocks"));
    for (int index = 0; index < std::ssize(survey.softlocks); ++index) {
        const Softlock& softlock = survey.softlocks[index];
        addLine(softlocks,
                (softlock.isProved ? tr("%1. In %2: %3") : tr("%1. Likely, in %2: %3"))
                    .arg(QString::number(index + 1), toQt(project[softlock.room].name), toQt(softlock.message)),
                [this, &source, room = softlock.room, index] {
                    showRoom(room);
                    source.showSoftlock(index);
                });
    }
    if (!survey.hasSearchedForAllSoftlocks)
        addLine(softlocks, survey.softlocks.empty() ? tr("None was found, but the search did not get to its end.")
                                                    : tr("The search did not get to its end, so there may be more."));
    else if (survey.softlocks.empty())
        addLine(softlocks, tr("None was found."));

    const auto isReached = [&](int room) { return survey.rooms[room].outcome == ReachResult::Outcome::Reached; };
    std::vector<int> order(survey.rooms.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int room) {
        return std::tuple(isReached(room), survey.rooms[room].needs.size(), survey.rooms[room].inputs.size());
    });
    QStandardItem& rooms =
        addHeading(tr("Rooms: %1 of %2 reached").arg(std::ranges::count_if(order, isReached)).arg(order.size()));
    for (const int room : order) {
        const QString held = heldOn(survey.rooms[room]);
        const QString verdict = project[room].failure ? tr("not read") : verdictOf(survey, survey.rooms[room]);
        addLine(rooms, toQt(project[room].name) + ": " + verdict + (held.isEmpty() ? "" : "; " + held),
                [this, &source, room] {
                    showRoom(room);
                    source.showWayToRoom(room);
                });
    }
    m_view->expandAll();
}

} // namespace tilestep
