#include "document/edits/layer_edits.h"
#include "playback/job.h"
#include "support/suite.h"
#include "tools/long_work.h"

#include <QApplication>
#include <QPushButton>
#include <QSemaphore>
#include <QTimer>

namespace tilestep::test {

class LongWorkTest : public QObject {
    Q_OBJECT

    /// A change that cannot finish until `gate` is released.
    static auto heldAt(const std::shared_ptr<QSemaphore>& gate)
    {
        return [gate](Level& level) {
            gate->acquire();
            level.map.set({0, 0}, 1);
        };
    }

private slots:
    void eventsAreHandledWhileItRuns()
    {
        Document document(blankLevel());
        const auto gate = std::make_shared<QSemaphore>();
        bool wasBusy = false;
        QTimer::singleShot(0, this, [&] {
            wasBusy = isWindowBusy();
            gate->release();
        });
        QVERIFY(editWithProgress(document, "Edit", heldAt(gate)));
        QCOMPARE(document.level().map.at({0, 0}), 1);
        QVERIFY(wasBusy && !isWindowBusy());
    }

    void runningOutOfMemoryIsThrownToTheCallerAndChangesNothing()
    {
        Document document(blankLevel());
        // At once, and then after the window has begun to wait.
        for (const int permits : {1, 0}) {
            const auto gate = std::make_shared<QSemaphore>(permits);
            QTimer::singleShot(0, this, [gate] { gate->release(); });
            QVERIFY_THROWS_EXCEPTION(std::bad_alloc, editWithProgress(document, "Edit", [=](Level& level) {
                                         heldAt(gate)(level);
                                         throw std::bad_alloc();
                                     }));
            QVERIFY(!document.isModified() && !isWindowBusy());
        }
    }

    void jobThatRunsOutOfMemoryEndsAndCanStartAgain()
    {
        Job<int> job;
        int result = 0;
        const auto keep = [&](int value) { result = value; };
        job.start([](const KeepGoing&) -> int { throw std::length_error("too long"); }, keep, [&] { result = -1; });
        QVERIFY_THROWS_EXCEPTION(std::length_error, job.deliver());
        QVERIFY(!job.isRunning());
        QCOMPARE(result, -1);
        job.start([](const KeepGoing&) { return 7; }, keep);
        QTRY_COMPARE(result, 7);
    }

    void cancellingDoesNotWaitForTheWork()
    {
        Document document(blankLevel());
        const auto gate = std::make_shared<QSemaphore>();
        QTimer watch;
        connect(&watch, &QTimer::timeout, this, [] {
            if (const QWidget* dialog = QApplication::activeModalWidget())
                QTest::mouseClick(dialog->findChild<QPushButton*>(), Qt::LeftButton);
        });
        watch.start(10);
        const bool finished = editWithProgress(document, "Edit", heldAt(gate));
        gate->release();
        QVERIFY(!finished && !document.isModified());
    }
};

TILESTEP_SUITE(LongWorkTest);

} // namespace tilestep::test

#include "tst_long_work.moc"
