#include "appearance.h"

#include "render/theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>

namespace tilestep {
namespace {

/// Fusion, which honours a whole palette, with tick boxes, menus and chosen tools that can be seen on a dark one.
class ThemedStyle final : public QProxyStyle {
public:
    ThemedStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool isChosenTool = element == PE_PanelButtonTool && option->state.testFlag(State_On);
        if (isChosenTool)
            painter->fillRect(option->rect.adjusted(1, 1, -1, -1),
                              faded(option->palette.color(QPalette::Highlight), 0.45));
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton && element != PE_PanelMenu)
            return;
        const double radius = element == PE_IndicatorRadioButton ? option->rect.width() / 2.0 : 1;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QColor(128, 134, 146));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
        painter->restore();
    }
};

QPalette paletteOf(QColor window, QColor base, QColor text, QColor highlight)
{
    QPalette palette(window.lighter(window.lightness() < 128 ? 125 : 102), window);
    const QColor dim = QColor::fromRgb((2 * text.red() + base.red()) / 3, (2 * text.green() + base.green()) / 3,
                                       (2 * text.blue() + base.blue()) / 3);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, QColor(128, 132, 140));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::PlaceholderText, dim);
    palette.setColor(QPalette::Highlight, highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

} // namespace

Appearance savedAppearance()
{
    return static_cast<Appearance>(std::clamp(QSettings().value("appearance").toInt(), 0, 2));
}

void applyAppearance(Appearance appearance)
{
    QSettings().setValue("appearance", static_cast<int>(appearance));
    if (appearance == Appearance::System)
        return QApplication::setPalette(QPalette());
    QApplication::setStyle(new ThemedStyle);
    QApplication::setPalette(appearance == Appearance::Dark
                                 ? paletteOf({50, 54, 64}, {30, 33, 40}, {226, 230, 238}, {46, 112, 204})
                                 : paletteOf({238, 240, 243}, Qt::white, {26, 30, 38}, {38, 108, 204}));
}

} // namespace tilestep
