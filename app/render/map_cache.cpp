#include "map_cache.h"

#include "art_painter.h"

#include <QPainter>

namespace tilestep {
namespace {

bool differOnlyInCells(const Level& a, const Level& b)
{
    const auto layersAlike = [](ArtLayer first, const ArtLayer& second) {
        first.cells = second.cells;
        return first == second;
    };
    return a.map.range() == b.map.range() && a.map.tileSize() == b.map.tileSize() && a.map.pits() == b.map.pits()
           && a.map.solidIds() == b.map.solidIds()
           && (&a.map.tiles() == &b.map.tiles() || a.map.tiles() == b.map.tiles()) && a.tilesets == b.tilesets
           && a.background == b.background
           && (&*a.layers == &*b.layers || std::ranges::equal(*a.layers, *b.layers, layersAlike));
}

/// An image that is painted on in place of `rect` of `picture`.
QImage windowOn(QImage& picture, const QRect& rect)
{
    return {picture.scanLine(rect.y()) + rect.x() * sizeof(QRgb), rect.width(), rect.height(), picture.bytesPerLine(),
            picture.format()};
}

} // namespace

void MapCache::paint(QPainter& painter, const Viewport& view, const Level& level, const MapStyle& style,
                     const std::function<void()>& paintEntities)
{
    const auto paintBetween = paintEntities ? paintEntities : [] {};
    if (!paintsPixels(painter)) {
        MapPainter direct(level, m_images, style);
        direct.paintBehind(painter, view);
        paintBetween();
        return direct.paintInFront(painter, view);
    }

    const double ratio = painter.device()->devicePixelRatioF();
    const Viewport pixels = view.magnified(ratio).onWholePixels();
    const bool animates = MapPainter(level, m_images, style, ratio).showsPictures(pixels);
    const Conditions conditions{{style.theme, style.look, style.lines},
                                animates ? animationFramesAt(level, style.milliseconds) : std::vector<int>(),
                                m_images.revision(),
                                pixels.zoom,
                                ratio,
                                pixels.rect().toAlignedRect().size().expandedTo({1, 1})};
    if (std::exchange(m_conditions, conditions) != conditions || !differOnlyInCells(m_level, level)) {
        repaint(startAfresh(pixels, level, style));
    } else {
        const QRegion uncovered = follow(pixels);
        repaint(uncovered + follow(level));
    }
    show(painter, m_behind);
    paintBetween();
    show(painter, m_inFront);
}

QRegion MapCache::startAfresh(const Viewport& view, const Level& level, const MapStyle& style)
{
    m_level = level;
    m_view = view;
    m_corner = {};
    m_painter.emplace(m_level, m_images, style, m_conditions.pixelRatio);
    if (m_behind.size() != m_conditions.size)
        m_behind = QImage(m_conditions.size, QImage::Format_RGB32);
    if (const QSize size = m_painter->hasArtInFront() ? m_conditions.size : QSize(0, 0); m_inFront.size() != size)
        m_inFront = QImage(size, QImage::Format_ARGB32_Premultiplied);
    return m_behind.rect();
}

QRegion MapCache::follow(const Viewport& view)
{
    const QRect all = m_behind.rect();
    const QPointF pan = std::exchange(m_view, view).toScreen(view.origin);
    if (std::abs(pan.x()) >= all.width() || std::abs(pan.y()) >= all.height())
        return all;
    const QPoint corner = m_corner + pan.toPoint();
    m_corner = {(corner.x() + all.width()) % all.width(), (corner.y() + all.height()) % all.height()};
    return QRegion(all) - all.translated(-pan.toPoint());
}

QRegion MapCache::follow(const Level& level)
{
    QRect touched;
    const auto add = [&](const Grid& before, const Grid& now, const Box& reach) {
        for (const CellRange& chunk : now.chunksNotSharedWith(before)) {
            const Box area = hull(reach.moved(level.map.boundsOf(chunk.first).position()),
                                  reach.moved(level.map.boundsOf(chunk.last).position()));
            touched |= (m_view.toScreen(area).adjusted(-1, -1, 1, 1) & m_behind.rect()).toAlignedRect();
        }
    };
    add(m_level.map.grid(), level.map.grid(), level.map.boundsOf({}));
    for (std::size_t index = 0; index < level.layers->size(); ++index) {
        const ArtLayer& layer = (*level.layers)[index];
        add((*m_level.layers)[index].cells, layer.cells, reachOfTiles(level).moved(layer.offset));
    }
    m_level = level;
    return touched;
}

std::array<MapCache::Quarter, 4> MapCache::quarters() const
{
    const QSize size = m_behind.size();
    std::array<Quarter, 4> parts;
    for (int index = 0; index < std::ssize(parts); ++index) {
        const QPoint shift = m_corner - QPoint(index % 2 * size.width(), index / 2 * size.height());
        parts[index] = {m_behind.rect() & m_behind.rect().translated(-shift), shift};
    }
    return parts;
}

void MapCache::repaint(const QRegion& stale)
{
    for (const Quarter& quarter : quarters()) {
        for (const QRect& rect : stale& quarter.rect) {
            const Viewport part{m_view.toMap(rect.topLeft()), m_view.zoom, rect.size()};
            const auto paintOn = [&](QImage picture, void (MapPainter::*paintPart)(QPainter&, const Viewport&)) {
                if (picture.hasAlphaChannel())
                    picture.fill(0);
                QPainter painter(&picture);
                painter.setRenderHint(QPainter::SmoothPixmapTransform, part.zoom < 1);
                (*m_painter.*paintPart)(painter, part);
            };
            paintOn(windowOn(m_behind, rect.translated(quarter.shift)), &MapPainter::paintBehind);
            if (!m_inFront.isNull())
                paintOn(windowOn(m_inFront, rect.translated(quarter.shift)), &MapPainter::paintInFront);
        }
    }
}

void MapCache::show(QPainter& painter, const QImage& picture) const
{
    painter.save();
    painter.scale(1 / m_conditions.pixelRatio, 1 / m_conditions.pixelRatio);
    for (const Quarter& quarter : quarters()) {
        if (!quarter.rect.isEmpty() && !picture.isNull())
            painter.drawImage(quarter.rect.topLeft(), picture, quarter.rect.translated(quarter.shift));
    }
    painter.restore();
}

} // namespace tilestep
