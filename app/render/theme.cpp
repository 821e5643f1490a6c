#include "theme.h"

#include "formats/strings.h"

#include <QPalette>

namespace tilestep {

Theme Theme::dark()
{
    return {.outside = {22, 24, 30}, .paper = {38, 42, 52}, .grid = {255, 255, 255, 28}};
}

Theme Theme::light()
{
    return {.outside = {206, 210, 218}, .paper = {248, 249, 251}, .grid = {0, 0, 0, 34}};
}

Theme Theme::of(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128 ? dark() : light();
}

QColor tileColor(const TileMap& map, TileId id)
{
    if (const Tile* tile = map.tile(id); tile && !tile->color.empty()) {
        if (const QColor own = QColor::fromString(toQt(tile->color)); own.isValid())
            return own;
    }
    if (id == 0 || id == kOutside)
        return {96, 100, 112};
    // The golden angle keeps consecutive ids far apart in hue.
    const double hue = 215 + 137.508 * (id - 1.0);
    return QColor::fromHsl(floorToInt(hue - 360 * std::floor(hue / 360)) % 360, id == 1 ? 60 : 140, 135);
}

} // namespace tilestep
