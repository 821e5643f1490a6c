#pragma once

#include "render/cell_painter.h"

namespace tilestep {

/// Paints the cells of the collision layer. They and the map's own shapes may change between calls, but nothing else.
class CollisionPainter {
public:
    /// `overArt` leaves it see-through. Lines are `pixelRatio` pixels wide.
    CollisionPainter(const TileMap& map, bool overArt, double pixelRatio = 1);
    Q_DISABLE_COPY_MOVE(CollisionPainter)

    void paint(QPainter& painter, const Viewport& view);

private:
    [[nodiscard]] bool blocksOrHasShape(TileId id) const;
    [[nodiscard]] bool shows(TileId id) const { return id != 0 || blocksOrHasShape(id); }
    [[nodiscard]] QColor colorOf(TileId id) const;
    [[nodiscard]] QImage pictureOf(TileId id, QSize size) const;
    void paintId(QPainter& painter, const QRectF& rect, TileId id) const;

    const TileMap& m_map;
    bool m_overArt;
    double m_pixelRatio;
    CellColorPainter m_colors;
    CellPicturePainter m_pictures;
};

} // namespace tilestep
