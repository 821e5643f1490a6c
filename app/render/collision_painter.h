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

    /// What the picture of the cell at (0, 0) may cover, since a tile's shapes can reach out of its cell.
    [[nodiscard]] Box reach() const { return m_reach; }

private:
    [[nodiscard]] bool blocksOrHasShape(TileId id) const;
    [[nodiscard]] bool shows(TileId id) const { return id != 0 || blocksOrHasShape(id); }
    [[nodiscard]] bool overhangs(TileId id) const { return m_overhanging.contains(id); }
    [[nodiscard]] QColor colorOf(TileId id) const;
    [[nodiscard]] QImage pictureOf(TileId id, QSize size) const;
    void paintId(QPainter& painter, const QRectF& rect, TileId id) const;

    const TileMap& m_map;
    bool m_overArt;
    double m_pixelRatio;
    std::set<TileId> m_overhanging; ///< the ids whose shapes leave their cell, and so fit no picture of it
    Box m_reach;
    CellColorPainter m_colors;
    CellPicturePainter m_pictures;
};

} // namespace tilestep
