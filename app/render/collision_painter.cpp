#include "collision_painter.h"

#include "theme.h"
#include "tile_symbols.h"

#include <QPainter>

namespace tilestep {

CollisionPainter::CollisionPainter(const TileMap& map, bool overArt, double pixelRatio)
    : m_map(map), m_overArt(overArt), m_pixelRatio(pixelRatio), m_colors([this](TileId id) { return colorOf(id); }),
      m_pictures([this](TileId id, QSize size) { return pictureOf(id, size); })
{
}

void CollisionPainter::paint(QPainter& painter, const Viewport& view)
{
    // Smoothed lines are slow, so each id is drawn once and copied, until cells are so large that there are few.
    constexpr double kLargestPicture = 200;
    const CellLayer layer{m_map.grid(), m_map.tileSize(), kOutside};
    if (!view.tellsCellsApart(m_map, m_pixelRatio))
        return m_colors.paint(painter, view, layer);
    if (paintsPixels(painter) && view.zoom * std::max(m_map.tileWidth(), m_map.tileHeight()) <= kLargestPicture)
        return m_pictures.paint(painter, view, layer);
    for (const Cell cell : view.visibleCells(m_map)) {
        if (shows(m_map.at(cell)))
            paintId(painter, view.snapped(m_map.boundsOf(cell)), m_map.at(cell));
    }
}

bool CollisionPainter::blocksOrHasShape(TileId id) const
{
    const Tile* tile = m_map.tile(id);
    return id == kOutside || m_map.solidIds().contains(id)
           || (tile && (tile->shape.type != Shape::Type::None || !tile->collisionShapes.empty()));
}

QColor CollisionPainter::colorOf(TileId id) const
{
    const double strength = (blocksOrHasShape(id) ? 1 : 0.35) * (m_overArt ? 0.4 : 1);
    return faded(tileColor(m_map, id), shows(id) ? strength : 0);
}

QImage CollisionPainter::pictureOf(TileId id, QSize size) const
{
    if (!shows(id))
        return {};
    QImage picture(size, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paintId(painter, picture.rect(), id);
    painter.end();
    return picture;
}

void CollisionPainter::paintId(QPainter& painter, const QRectF& rect, TileId id) const
{
    painter.save();
    if (paintsPixels(painter))
        painter.setClipRect(rect.toRect(), Qt::IntersectClip);
    painter.translate(rect.topLeft());
    painter.scale(m_pixelRatio, m_pixelRatio);
    paintTile(painter, {{}, rect.size() / m_pixelRatio}, m_map, id, m_overArt);
    painter.restore();
}

} // namespace tilestep
