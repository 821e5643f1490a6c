#include "long_work.h"

#include "document/edits/reshape.h"
#include "document/project/room_edits.h"
#include "formats/tiling/rule_painting.h"
#include "playback/job.h"

#include <QApplication>
#include <QFutureWatcher>
#include <QLabel>
#include <QProgressDialog>
#include <QScopeGuard>
#include <QSemaphore>
#include <QTimer>
#include <QtConcurrentRun>

namespace tilestep {
namespace {

/// Runs the event loop, holding back the user's input, until the work is finished or a moment has passed.
void waitBriefly(const QFutureWatcher<void>& watcher)
{
    constexpr int kMilliseconds = 200;
    QEventLoop loop;
    QObject::connect(&watcher, &QFutureWatcherBase::finished, &loop, &QEventLoop::quit);
    QTimer::singleShot(kMilliseconds, &loop, &QEventLoop::quit);
    QGuiApplication::setOverrideCursor(Qt::BusyCursor);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    QGuiApplication::restoreOverrideCursor();
}

/// Shows the work's progress until it is finished or cancelled.
void waitInDialog(const QFutureWatcher<void>& watcher, const QString& text, Progress& progress, Cancelling cancelling)
{
    constexpr int kSteps = 1000;
    QProgressDialog dialog(QApplication::activeWindow());
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    dialog.setLabel(label);
    dialog.setRange(0, 0);
    dialog.setAutoReset(false);
    dialog.setWindowModality(Qt::ApplicationModal);

    QEventLoop loop;
    QObject::connect(&watcher, &QFutureWatcherBase::finished, &loop, &QEventLoop::quit);
    if (cancelling == Cancelling::Offered) {
        QObject::connect(&dialog, &QProgressDialog::canceled, &loop, [&] {
            progress.cancel();
            loop.quit();
        });
    } else {
        dialog.setCancelButton(nullptr);
    }
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        dialog.show(); // again, if it was closed though it cannot be cancelled
        if (progress.fraction() > 0) {
            dialog.setMaximum(kSteps);
            dialog.setValue(static_cast<int>(progress.fraction() * kSteps));
        }
    });
    dialog.show();
    poll.start(30);
    loop.exec();
}

bool waitForLongWork(const QString& text, Cancelling cancelling, std::function<void(const KeepGoing&)> work)
{
    Progress progress;
    const auto done = std::make_shared<QSemaphore>();
    const QFuture<void> future = QtConcurrent::run([work = std::move(work), progress, done] {
        const auto whenOver = qScopeGuard([&] { done->release(); });
        work(progress.keepGoing());
    });
    // Most work is over before the window would miss a frame.
    constexpr int kMillisecondsToBlock = 5;
    if (!done->tryAcquire(1, kMillisecondsToBlock)) {
        QFutureWatcher<void> watcher;
        watcher.setFuture(future);
        waitBriefly(watcher);
        if (!future.isFinished())
            waitInDialog(watcher, text, progress, cancelling);
    }
    if (progress.cancelled())
        return false;
    // This may still have to wait: a program that is told to quit leaves its event loops early.
    resultOf(future);
    return true;
}

} // namespace

WaitFor asLongWork(const QString& text, Cancelling cancelling)
{
    return std::bind_front(waitForLongWork, text, cancelling);
}

bool editWithProgress(Document& document, const QString& text, std::function<void(Level&)> change,
                      const QString& gesture)
{
    const auto changed =
        runLongWork(text + "…", [level = document.level(), change = std::move(change)](const KeepGoing&) mutable {
            const Level before = level;
            change(level);
            followTileRules(before, level);
            return level;
        });
    if (changed)
        document.replace(text, *changed, gesture);
    return changed.has_value();
}

void reframeWithProgress(Document& document, int room, const QString& text, const CellRange& range)
{
    const Project* project = document.project();
    if (!project || (*project)[room].failure) {
        editWithProgress(document, text, [range](Level& level) { reframe(level, range); });
        return;
    }
    if (range == (*project)[room].level.map.range())
        return;
    const auto resized = runLongWork(text + "…", [range, edited = (*project)[room]](const KeepGoing&) mutable {
        reframeRoom(edited, range);
        return edited;
    });
    if (resized)
        document.editProject(text, [&](Project& changed) { changed.rooms[room] = *resized; });
}

void paintWithProgress(EditContext& context, const QString& text,
                       std::function<void(LayerPainter&, const KeepGoing&)> strokes)
{
    if (!context.checkPaintable())
        return;
    const auto painted = runLongWork(text + "…", [level = context.level(), layer = context.layer(),
                                                  selection = context.cells(), terrain = context.terrainPaint(),
                                                  strokes = std::move(strokes)](const KeepGoing& keepGoing) mutable {
        const Level before = level;
        paintLayer(level, layer, selection, terrain, [&](LayerPainter& painter) { strokes(painter, keepGoing); });
        followTileRules(before, level);
        return level;
    });
    if (painted)
        context.document().replace(text, *painted);
}

bool isWindowBusy()
{
    return QGuiApplication::modalWindow() != nullptr || QGuiApplication::overrideCursor() != nullptr;
}

} // namespace tilestep
