#pragma once

#include <QElapsedTimer>
#include <QTimer>

namespace tilestep {

/// Says when frames are due. After a stall, or when frames take longer than they last, it slows down rather than
/// leaping ahead, and leaves time for painting.
class FrameClock : public QObject {
    Q_OBJECT

public:
    FrameClock();

    void start();
    void stop() { m_timer.stop(); }

    /// Whether a frame that lasts `seconds` is due. If so, it counts as played.
    [[nodiscard]] bool takeFrame(double seconds);

signals:
    void ticked();

private:
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    double m_secondsOwed = 0;
};

} // namespace tilestep
