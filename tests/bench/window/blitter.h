#pragma once

#include "bench.h"

#include <QCoreApplication>
#include <QPainter>
#include <QWidget>

namespace tilestep::bench {

inline constexpr QSize kFullHd(1920, 1080);

/// The least that any canvas could do.
class Blitter final : public QWidget {
public:
    Blitter()
    {
        m_picture.fill(Qt::darkGreen);
        setAttribute(Qt::WA_OpaquePaintEvent);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).drawImage(0, 0, m_picture); }

private:
    QImage m_picture{kFullHd, QImage::Format_RGB32};
};

inline void showInFullHd(QWidget& widget)
{
    widget.resize(kFullHd);
    widget.show();
    QCoreApplication::processEvents();
}

/// The median time of a repaint, each after a call of `change` with its number.
inline double repaintTime(QWidget& widget, const std::function<void(int)>& change)
{
    std::vector<double> times(31);
    for (int index = 0; index < std::ssize(times); ++index) {
        change(index);
        times[index] = milliseconds([&] { widget.repaint(); });
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace tilestep::bench
