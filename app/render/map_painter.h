#pragma once

#include "document/image_store.h"
#include "render/theme.h"
#include "render/viewport.h"

class QPainter;

namespace tilestep {

enum class MapLook : std::uint8_t { Art, Collision, Both };

/// Paints the cells of a level that are in view. When cells are too small to tell apart, it samples one for each
/// pixel instead, so the cost never grows with the map.
class MapPainter {
public:
    MapPainter(QPainter& painter, const Viewport& view, const Level& level, ImageStore& images, const Theme& theme);

    /// Everything behind the entities. A level with no art always shows its collision.
    void paintBackground(MapLook look, double milliseconds);

    /// The art in front of the entities.
    void paintForeground(MapLook look, double milliseconds);

    /// Just the collision layer. `overArt` leaves it see-through.
    void paintCollision(bool overArt);

    /// The lines between cells and, close up, between pixels.
    void paintGrid(bool cellLines);

private:
    void paintArt(bool front, double milliseconds);
    void paintLayer(QPainter& painter, const ArtLayer& layer, double milliseconds);
    void paintSampled(QPainter& painter, const std::function<std::int32_t(Cell)>& valueAt,
                      const std::function<QColor(std::int32_t)>& colorOf);

    QPainter& m_painter;
    Viewport m_view;
    const Level& m_level;
    ImageStore& m_images;
    Theme m_theme;
    bool m_tooSmall;
};

/// The picture of an art cell at a time. Null for a cell that is empty.
[[nodiscard]] QImage artImage(const Level& level, ImageStore& images, ArtCell art, double milliseconds = 0);

/// Paints one id in `rect`: its shape, in its colour, with a symbol for each effect. `overArt` leaves it see-through.
void paintTile(QPainter& painter, const QRectF& rect, const TileMap& map, TileId id, bool overArt = false);

/// Paints just a shape. Type::None is a full cell.
void paintShape(QPainter& painter, const QRectF& rect, const Shape& shape, Vec2 tileSize, QColor color, bool overArt);

/// A mask's opaque pixels in `color`, one image pixel each.
[[nodiscard]] QImage maskImage(const Mask& mask, QColor color);

} // namespace tilestep
