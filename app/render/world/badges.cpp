#include "badges.h"

#include <QPainter>

namespace tilestep {

double Badges::paint(QPainter& painter, QPointF corner, const Badge& badge, double mostWidth)
{
    constexpr int kNarrowest = 24;
    constexpr int kWidest = 264;
    constexpr int kWidthStep = 8; // so that a pan, which changes the space, seldom sets a text anew
    constexpr int kPadding = 6;
    if (mostWidth < kNarrowest || badge.text.isEmpty())
        return 0;

    const int space = static_cast<int>(std::min<double>(mostWidth, kWidest)) / kWidthStep * kWidthStep;
    const double ratio = painter.device()->devicePixelRatioF();
    const std::array<std::uint32_t, 4> look{badge.ink.rgba(), badge.ground.rgba(), static_cast<std::uint32_t>(space),
                                            static_cast<std::uint32_t>(ratio * 100)};
    const QString key = QLatin1StringView(reinterpret_cast<const char*>(look.data()), sizeof(look)) + badge.text;
    const QImage* picture = m_pictures.object(key);
    if (!picture) {
        QFont font = painter.font();
        font.setPixelSize(11);
        const QFontMetrics metrics(font);
        const QString shown =
            metrics.elidedText(badge.text.left(kWidest).simplified(), Qt::ElideRight, space - kPadding);
        const QSize size(metrics.horizontalAdvance(shown) + kPadding, kHeight);

        auto made = std::make_unique<QImage>(size * ratio, QImage::Format_ARGB32_Premultiplied);
        made->setDevicePixelRatio(ratio);
        made->fill(Qt::transparent);
        QPainter setting(made.get());
        setting.setRenderHint(QPainter::Antialiasing);
        setting.setPen(Qt::NoPen);
        setting.setBrush(badge.ground);
        setting.drawRoundedRect(QRect({}, size), 3, 3);
        setting.setFont(font);
        setting.setPen(badge.ink);
        setting.drawText(QRect({}, size), Qt::AlignCenter, shown);
        setting.end();

        picture = made.get();
        const qsizetype bytes = made->sizeInBytes();
        if (!m_pictures.insert(key, made.release(), bytes))
            return 0;
    }
    painter.drawImage(corner.toPoint(), *picture);
    return picture->deviceIndependentSize().width();
}

} // namespace tilestep
