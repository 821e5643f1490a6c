#pragma once

#include <tilestep/world/tile_map.h>

#include <QColor>

class QPalette;

namespace tilestep {

/// The colours that differ between light and dark.
struct Theme {
    QColor outside; ///< around the map
    QColor paper;   ///< empty cells
    QColor grid;

    [[nodiscard]] static Theme dark();
    [[nodiscard]] static Theme light();
    [[nodiscard]] static Theme of(const QPalette& palette);

    friend bool operator==(const Theme&, const Theme&) = default;
};

/// The colours of overlays. They are drawn with a dark rim, so they are the same on any art and in either theme.
/// Each also has a line style or a symbol of its own, so none depends on its colour alone.
namespace colors {

inline constexpr QColor kRim{12, 14, 20};
inline constexpr QColor kPlain{240, 243, 248};
inline constexpr QColor kBox{86, 214, 255};
inline constexpr QColor kSweep{255, 214, 72};
inline constexpr QColor kContact{255, 104, 88};
inline constexpr QColor kMiss{255, 162, 60};
inline constexpr QColor kMask{214, 146, 255};
inline constexpr QColor kGood{112, 232, 150};
inline constexpr QColor kGhost{176, 184, 200};
inline constexpr std::array kCompared{kGood, kMask, kMiss, kBox, kSweep, kContact};

} // namespace colors

/// The id's own colour, or one that is picked to differ from those of nearby ids.
[[nodiscard]] QColor tileColor(const TileMap& map, TileId id);

[[nodiscard]] inline QColor faded(QColor color, double opacity)
{
    color.setAlphaF(static_cast<float>(color.alphaF() * opacity));
    return color;
}

} // namespace tilestep
