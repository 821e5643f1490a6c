#include "long_work.h"

#include <QApplication>
#include <QLabel>
#include <QProgressDialog>
#include <QTimer>

#include <future>

namespace tilestep {

bool runLongWork(const QString& text, const std::function<void(Progress&)>& work, bool cancellable)
{
    using namespace std::chrono_literals;
    Progress progress;
    const std::future<void> done = std::async(std::launch::async, [&] { work(progress); });
    if (done.wait_for(150ms) == std::future_status::ready)
        return true;

    constexpr int kSteps = 1000;
    QProgressDialog dialog(QApplication::activeWindow());
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    dialog.setLabel(label);
    dialog.setRange(0, 0);
    dialog.setAutoReset(false);
    dialog.setWindowModality(Qt::ApplicationModal);
    if (cancellable)
        QObject::connect(&dialog, &QProgressDialog::canceled, &dialog, [&] { progress.cancel(); });
    else
        dialog.setCancelButton(nullptr);

    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (done.wait_for(0ms) == std::future_status::ready)
            return loop.quit();
        dialog.show();
        if (progress.fraction() > 0) {
            dialog.setMaximum(kSteps);
            dialog.setValue(static_cast<int>(progress.fraction() * kSteps));
        }
    });
    dialog.show();
    poll.start(30ms);
    loop.exec();
    return !progress.cancelled();
}

void editAtLength(Document& document, const QString& text, const std::function<void(Level&)>& change)
{
    Level changed = document.level();
    if (runLongWork(text + "…", [&](Progress&) { change(changed); }))
        document.edit(text, [&](Level& level) { level = changed; });
}

} // namespace tilestep
