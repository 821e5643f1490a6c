#include "icon.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace tilestep {
namespace {

class LineIcon final : public QIconEngine {
public:
    explicit LineIcon(QByteArray svg) : m_svg(std::move(svg)) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor color = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::WindowText);
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", color.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap& drawn = m_drawn[{size.width(), mode, QGuiApplication::palette().color(QPalette::WindowText).rgb()}];
        if (drawn.size() != size) {
            drawn = QPixmap(size);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            paint(&painter, drawn.rect(), mode, state);
        }
        return drawn;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new LineIcon(m_svg); }

private:
    QByteArray m_svg;
    std::map<std::tuple<int, QIcon::Mode, QRgb>, QPixmap> m_drawn;
};

} // namespace

QIcon icon(const QString& name)
{
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new LineIcon(file.readAll())) : QIcon();
}

} // namespace tilestep
