#pragma once

#include "render/theme.h"

#include <QCache>
#include <QImage>

class QPainter;

namespace tilestep {

/// Short texts on pills, which read on any art and in either theme. Each is set once and then copied, since hundreds
/// may be in sight.
class Badges {
public:
    struct Badge {
        QString text;
        QColor ink = colors::kPlain;
        QColor ground = faded(colors::kRim, 0.85);
    };

    static constexpr int kHeight = 15;

    /// Returns its width, which is 0 if too little of it would fit into `mostWidth`.
    double paint(QPainter& painter, QPointF corner, const Badge& badge, double mostWidth);

private:
    static constexpr int kMostBytes = 8 << 20;

    QCache<QString, QImage> m_pictures{kMostBytes};
};

} // namespace tilestep
