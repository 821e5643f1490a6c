#include "file_choice.h"
#include "menus.h"
#include "panels/widgets.h"
#include "playback/recording_follower.h"
#include "tools/long_work.h"

#include <tilestep/analysis/recording/match.h>
#include <tilestep/io/files.h>

#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QStandardItemModel>
#include <QTreeView>

namespace tilestep {
namespace {

/// What the current take matches, kept up to date as the level changes. A line goes to the frame that it is about.
class MatchReport final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(MatchReport)

public:
    MatchReport(Playback& playback, QWidget* parent) : QDialog(parent), m_playback(playback)
    {
        setObjectName("match_report");
        setWindowTitle(tr("Game Recording"));
        setAttribute(Qt::WA_DeleteOnClose);
        setAttribute(Qt::WA_ShowWithoutActivating);
        resize(520, 420);
        QTreeView* view = sentenceView(&m_model, tr("Recording report"),
                                       [this] { return m_matching.isRunning() ? tr("Matching…") : QString(); });
        stackIn(this, {m_title, view}, 1);
        connect(view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
            if (const QVariant frame = index.data(Qt::UserRole); frame.isValid())
                m_playback.seek(frame.toInt());
        });
        connect(&playback.takes(), &Takes::rerun, this, [this] { refresh(); });
        connect(&playback.takes(), &Takes::lengthened, this, [this] { m_catchUp.startUnlessActive(); });
        refresh();
    }

private:
    void refresh()
    {
        m_matching.cancel();
        m_model.clear();
        m_title->clear();
        startMatching();
    }

    /// What is shown stays until there is something to replace it.
    void startMatching()
    {
        const Takes& takes = m_playback.takes();
        if (m_matching.isRunning())
            return m_catchUp.start();
        const auto game = std::dynamic_pointer_cast<const RecordingSource>(takes.source());
        if (!game)
            m_title->setText(tr("The current take is not a game's recording."));
        if (!game || takes.isRerunning())
            return;
        const std::string entity = takes.recording().entity() ? takes.recording().actor().entity->name : "";
        m_matching.start([game, level = takes.level(), entity](
                             const KeepGoing& keepGoing) { return matchRecording(*game, level, entity, keepGoing); },
                         [this](const Result<Match>& match) { present(match); });
    }

    void present(const Result<Match>& match)
    {
        m_model.clear();
        m_title->setText(toQt(match ? match->basis() : match.error().message()));
        if (!match)
            return;
        for (const Match::Fault& fault : match->faults)
            addLine(toQt(fault.text()), fault.finding.frame);
        if (match->faults.empty())
            addLine(tr("The detectors find nothing wrong."), {});
        for (const Match::Candidate& candidate : match->candidates)
            addLine(toQt(candidate.text()), candidate.firstDifference);
    }

    void addLine(const QString& text, std::optional<int> frame)
    {
        auto* item = new QStandardItem(text);
        if (frame)
            item->setData(*frame, Qt::UserRole);
        m_model.appendRow(item);
    }

    Playback& m_playback;
    QStandardItemModel m_model;
    QLabel* m_title = plainLabel();
    Job<Result<Match>> m_matching;
    Delay m_catchUp{1000, [this] { startMatching(); }};
};

QDialog* showMatchReport(Workspace& workspace)
{
    auto* report = workspace.findChild<QDialog*>("match_report");
    if (!report)
        report = new MatchReport(workspace.bench().playback, &workspace.simulation());
    report->show();
    report->raise();
    return report;
}

void chooseGameRecording(Workspace& workspace)
{
    const QString path = QFileDialog::getOpenFileName(
        &workspace, MatchReport::tr("Open Game Recording"), QFileInfo(pathBeside(workspace.document(), "")).path(),
        MatchReport::tr("Game recordings (*.jsonl *.ndjson *.json *.log);;All files (*)"));
    if (const auto opened = path.isEmpty() ? Result<>() : openGameRecording(workspace, path); !opened)
        showError(&workspace, opened.error());
}

} // namespace

Result<> openGameRecording(Workspace& workspace, const QString& path)
{
    const Rules& rules = workspace.bench().rules();
    const auto load = [path, &rules](const KeepGoing&) { return RecordingFollower::read(path, rules); };
    auto loaded = runLongWork(MatchReport::tr("Reading the recording…"), load);
    if (!loaded)
        return {};
    Result<RecordingFollower::Opening>& opening = *loaded;
    if (!opening)
        return opening.error();
    const bool hasBegun = opening->recording.has_value();
    if (hasBegun) {
        if (const auto fits = levelWithCast(workspace.document().level(), opening->recording->cast()); !fits)
            return inFile(toPath(path), fits.error());
        opening->recording->thinOut(workspace.document().level());
        showWarnings(&workspace, path, opening->recording->warnings);
    }

    workspace.document().filesRead().add(InputFiles::Kind::Recording, path);
    delete workspace.findChild<RecordingFollower*>();
    Playback& playback = workspace.bench().playback;
    const auto* follower = new RecordingFollower(path, std::move(*opening), playback, rules, &workspace);
    QObject::connect(
        follower, &RecordingFollower::failed, &workspace,
        [&workspace](const Error& error) { showError(&workspace, error); }, Qt::QueuedConnection);
    if (hasBegun) // unless the game is still being played, which the report would hide
        QObject::connect(&playback.takes(), &Takes::lengthened, showMatchReport(workspace), &QDialog::close,
                         Qt::SingleShotConnection);
    else
        emit playback.notice(MatchReport::tr("Waiting for the game to write its first frame."));
    return {};
}

void addGameRecordingActions(const Shell& shell, QMenu* menu)
{
    shell.actions.add(menu, {"game.open", QMenu::tr("Open Game Recording…")},
                      [shell] { chooseGameRecording(shell.workspace()); });
    shell.actions.add(menu, {"game.report", QMenu::tr("Match Game Recording")},
                      [shell] { showMatchReport(shell.workspace()); });
}

} // namespace tilestep
