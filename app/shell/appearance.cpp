#include "appearance.h"

#include <QApplication>
#include <QPalette>
#include <QSettings>

namespace tilestep {
namespace {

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
    // Native styles ignore parts of a palette.
    QApplication::setStyle("Fusion");
    QApplication::setPalette(appearance == Appearance::Dark
                                 ? paletteOf({50, 54, 64}, {30, 33, 40}, {226, 230, 238}, {46, 112, 204})
                                 : paletteOf({238, 240, 243}, Qt::white, {26, 30, 38}, {38, 108, 204}));
}

} // namespace tilestep
