#include "collision_painter.h"

#include "document/edits/shape_edits.h"
#include "shape_painter.h"
#include "theme.h"
#include "tile_symbols.h"

#include <QPainter>

namespace tilestep {

CollisionPainter::CollisionPainter(const TileMap& map, bool overArt, double pixelRatio)
    : m_map(map), m_overArt(overArt), m_pixelRatio(pixelRatio), m_reach(map.boundsOf({})),
      m_colors([this](TileId id) { return colorOf(id); }),
      m_pictures([this](TileId id, QSize size) { return pictureOf(id, size); })
{
    for (const auto& [id, tile] : map.tiles()) {
        const Box own = reachOfShapes(tile.collisionShapes, map.tileSize());
        m_reach = hull(m_reach, own);
        if (own != map.boundsOf({}))
            m_overhanging.insert(id);
    }
}

void CollisionPainter::paint(QPainter& painter, const Viewport& view)
{
    // Smoothed lines are slow, so each id is drawn once and copied, until cells are so large that there are few.
    constexpr double kLargestPicture = 200;
    const CellLayer layer{m_map.grid(), m_map.tileSize(), kOutside};
    if (!view.tellsCellsApart(m_map, m_pixelRatio))
        return m_colors.paint(painter, view, layer);
    const auto paintEach = [&](const CellRange& cells, bool overhanging) {
        for (const Cell cell : cells.clippedTo(m_map.range())) {
            if (const TileId id = m_map.at(cell); overhangs(id) == overhanging && shows(id))
                paintId(painter, view.snapped(m_map.boundsOf(cell)), id);
        }
    };
    if (paintsPixels(painter) && view.zoom * std::max(m_map.tileWidth(), m_map.tileHeight()) <= kLargestPicture)
        m_pictures.paint(painter, view, layer);
    else
        paintEach(view.visibleCells(m_map), false);
    if (!m_overhanging.empty()) {
        const Box near = view.visible().grown(kShapeMargin * m_pixelRatio / view.zoom);
        const Vec2 end = m_reach.position() + m_reach.size();
        paintEach(
            {m_map.cellAt(near.position() - end), m_map.cellAt(near.position() + near.size() - m_reach.position())},
            true);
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
    if (!shows(id) || overhangs(id))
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
    if (paintsPixels(painter) && !overhangs(id))
        painter.setClipRect(rect.toRect(), Qt::IntersectClip);
    painter.translate(rect.topLeft());
    painter.scale(m_pixelRatio, m_pixelRatio);
    paintTile(painter, {{}, rect.size() / m_pixelRatio}, m_map, id, m_overArt);
    painter.restore();
}

} // namespace tilestep
