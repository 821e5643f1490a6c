#include "file_choice.h"
#include "menus.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <tilestep/analysis/recording/game_recording_json.h>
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
        refresh();
    }

private:
    void refresh()
    {
        const Takes& takes = m_playback.takes();
        m_matching.cancel();
        m_model.clear();
        const auto game = std::dynamic_pointer_cast<const RecordingSource>(takes.source());
        m_title->setText(game ? QString() : tr("The current take is not a game's recording."));
        if (!game || takes.isRerunning())
            return;
        const std::string entity = takes.recording().entity() ? takes.recording().actor().entity->name : "";
        m_matching.start([game, level = takes.level(), entity](
                             const KeepGoing& keepGoing) { return matchRecording(*game, level, entity, keepGoing); },
                         [this](const Result<Match>& match) { present(match); });
    }

    void present(const Result<Match>& match)
    {
        m_title->setText(toQt(match ? match->basis() : match.error().message()));
        if (!match)
            return;
        for (const Match::Candidate& candidate : match->candidates)
            addLine(toQt(candidate.text()), candidate.firstDifference);
        for (const Finding& finding : match->findings)
            addLine(tr("Frame %1, %2: %3").arg(finding.frame).arg(toQt(finding.kindName()), toQt(finding.message)),
                    finding.frame);
        if (match->findings.empty())
            addLine(tr("The detectors find nothing wrong."), {});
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
};

void showMatchReport(Workspace& workspace)
{
    auto* report = workspace.findChild<QDialog*>("match_report");
    if (!report)
        report = new MatchReport(workspace.bench().playback, &workspace.simulation());
    report->show();
    report->raise();
}

void openGameRecording(Workspace& workspace)
{
    const QString path = QFileDialog::getOpenFileName(
        &workspace, MatchReport::tr("Open Game Recording"), QFileInfo(pathBeside(workspace.document(), "")).path(),
        MatchReport::tr("Game recordings (*.jsonl *.ndjson *.json *.log);;All files (*)"));
    const Rules& rules = workspace.bench().rules();
    const auto load = [path, &rules](const KeepGoing&) { return loadGameRecording(toPath(path), rules); };
    auto loaded = path.isEmpty() ? std::nullopt : runLongWork(MatchReport::tr("Reading the recording…"), load);
    if (!loaded)
        return;
    Result<GameRecording>& recording = *loaded;
    if (const auto applied = recording ? recording->appliedTo(workspace.document().level()) : recording.error();
        !applied)
        return showError(&workspace, inFile(toPath(path), applied.error()));
    recording->thinOut(workspace.document().level());
    showWarnings(&workspace, path, recording->warnings);
    workspace.document().filesRead().add(InputFiles::Kind::Recording, path);
    const auto source = std::make_shared<RecordingSource>(std::move(*recording), rules);
    workspace.bench().playback.open(source->recording().replay(), QFileInfo(path).baseName(), source);
    showMatchReport(workspace);
}

} // namespace

void addGameRecordingActions(const Shell& shell, QMenu* menu)
{
    shell.actions.add(menu, {"game.open", QMenu::tr("Open Game Recording…")},
                      [shell] { openGameRecording(shell.workspace()); });
    shell.actions.add(menu, {"game.report", QMenu::tr("Match Game Recording")},
                      [shell] { showMatchReport(shell.workspace()); });
}

} // namespace tilestep
