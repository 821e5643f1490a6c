#pragma once

#include "render/art_painter.h"
#include "render/collision_painter.h"
#include "render/theme.h"

namespace tilestep {

enum class MapLook : std::uint8_t { Art, Collision, Both };

/// Which lines are drawn over a map. Close up, there are also lines between pixels.
enum class GridLines : std::uint8_t { None, CloseUp, Always };

struct MapStyle {
    Theme theme;
    MapLook look = MapLook::Both; ///< a level with no art always shows its collision
    GridLines lines = GridLines::None;
    double milliseconds = 0;    ///< for animated tiles
    std::optional<Vec2> camera; ///< the point that it looks at, if layers are to scroll with their parallax

    friend bool operator==(const MapStyle&, const MapStyle&) = default;
};

/// Paints the parts of a level that do not move, at a cost that never grows with the map's size. A part of a view that
/// begins on a whole pixel comes out as it does in the whole.
class MapPainter {
public:
    /// The level's cells and shapes may change between calls, but nothing else. Views are in device pixels, of which
    /// there are `pixelRatio` to the unit that line widths are in.
    MapPainter(const Level& level, ImageStore& images, const MapStyle& style, double pixelRatio = 1);

    void moveCamera(std::optional<Vec2> camera) { m_style.camera = camera; }

    /// Everything behind the entities. It covers the whole view.
    void paintBehind(QPainter& painter, const Viewport& view);

    /// The art in front of the entities.
    void paintInFront(QPainter& painter, const Viewport& view);
    [[nodiscard]] bool hasArtInFront() const;

    [[nodiscard]] Box reachOfIds() const { return m_collision.reach(); }

private:
    [[nodiscard]] bool showsArt() const;
    void paintArt(QPainter& painter, const Viewport& view, bool front);
    void paintPits(QPainter& painter, const Viewport& view) const;
    void paintGridLines(QPainter& painter, const Viewport& view) const;

    const Level& m_level;
    MapStyle m_style;
    double m_pixelRatio;
    std::deque<ArtPainter> m_art;
    CollisionPainter m_collision;
};

} // namespace tilestep
