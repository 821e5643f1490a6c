#include "map_painter.h"

#include "art_painter.h"
#include "cell_painter.h"
#include "formats/strings.h"
#include "tile_symbols.h"

#include <QPaintEngine>
#include <QPainter>

namespace tilestep {
namespace {

bool blocksOrHasShape(const TileMap& map, TileId id)
{
    return id == kOutside || map.solidIds().contains(id)
           || (map.tile(id) && map.tile(id)->shape.type != Shape::Type::None);
}

/// Draws a line down `area` at each of `xs`. Many lines cost less as a band that is stamped down the area.
void paintUprightLines(QPainter& painter, const QRect& area, const std::vector<int>& xs, const QColor& color)
{
    constexpr int kFewLines = 24;
    constexpr int kRows = 16;
    if (xs.size() <= kFewLines || !paintsPixels(painter)) {
        for (const int x : xs)
            painter.fillRect(x, area.y(), 1, area.height(), color);
        return;
    }
    QImage band(xs.back() - xs.front() + 1, kRows, QImage::Format_ARGB32_Premultiplied);
    band.fill(Qt::transparent);
    const QRgb pixel = qPremultiply(color.rgba());
    for (int y = 0; y < kRows; ++y) {
        auto* line = reinterpret_cast<QRgb*>(band.scanLine(y));
        for (const int x : xs)
            line[x - xs.front()] = pixel;
    }
    for (int y = area.top(); y <= area.bottom(); y += kRows)
        painter.drawImage(xs.front(), y, band, 0, 0, band.width(), std::min(kRows, area.bottom() + 1 - y));
}

} // namespace

bool paintsPixels(const QPainter& painter)
{
    return painter.paintEngine()->type() == QPaintEngine::Raster;
}

MapPainter::MapPainter(const Level& level, ImageStore& images, const MapStyle& style, double pixelRatio)
    : m_level(level), m_images(images), m_style(style), m_pixelRatio(pixelRatio)
{
}

bool MapPainter::showsPictures(const Viewport& view) const
{
    return view.cellSize(m_level.map) >= kSmallestPicture * m_pixelRatio;
}

bool MapPainter::hasArtInFront() const
{
    return m_style.look != MapLook::Collision
           && std::ranges::any_of(*m_level.layers, [](const ArtLayer& layer) { return layer.front && layer.visible; });
}

void MapPainter::paintBehind(QPainter& painter, const Viewport& view)
{
    const QRectF paper = view.snapped(intersection(m_level.map.bounds(), view.visible().grown(1))) & view.rect();
    const bool overlapsMap = overlaps(m_level.map.bounds(), view.visible());
    if (paper != view.rect() || !overlapsMap)
        painter.fillRect(view.rect(), m_style.theme.outside);
    const bool showsArt =
        m_style.look != MapLook::Collision && std::ranges::any_of(*m_level.layers, &ArtLayer::visible);
    if (overlapsMap) {
        painter.fillRect(paper, m_style.theme.paper);
        if (const QColor own(toQt(m_level.background)); showsArt && own.isValid())
            painter.fillRect(paper, own);
    }
    if (showsArt)
        paintArt(painter, view, false);
    if (m_style.look != MapLook::Art || !showsArt)
        paintCollision(painter, view, showsArt);
    if (m_style.look != MapLook::Art)
        paintPits(painter, view);
    if (!hasArtInFront())
        paintGridLines(painter, view);
}

void MapPainter::paintInFront(QPainter& painter, const Viewport& view)
{
    if (!hasArtInFront())
        return;
    paintArt(painter, view, true);
    paintGridLines(painter, view);
}

void MapPainter::paintArt(QPainter& painter, const Viewport& view, bool front)
{
    for (const ArtLayer& layer : *m_level.layers) {
        if (layer.front != front || !layer.visible)
            continue;
        painter.setOpacity(layer.opacity);
        if (painter.paintEngine()->type() == QPaintEngine::SVG) {
            // One picture for the layer, where a picture for each cell would make the file huge.
            QImage flat(view.size.toSize(), QImage::Format_ARGB32_Premultiplied);
            flat.fill(Qt::transparent);
            QPainter flattening(&flat);
            paintLayer(flattening, view, layer);
            flattening.end();
            painter.drawImage(0, 0, flat);
        } else {
            paintLayer(painter, view, layer);
        }
        painter.setOpacity(1);
    }
}

void MapPainter::paintLayer(QPainter& painter, const Viewport& view, const ArtLayer& layer)
{
    ArtPainter art(painter, view, m_level, layer, m_images, showsPictures(view) ? m_style.milliseconds : 0);
    showsPictures(view) ? art.paintCells() : art.paintCellColors();
    art.paintDecals();
}

void MapPainter::paintCollision(QPainter& painter, const Viewport& view, bool overArt)
{
    constexpr double kLargestPicture = 200;
    const TileMap& map = m_level.map;
    const auto shows = [zeroShows = blocksOrHasShape(map, 0)](TileId id) { return id != 0 || zeroShows; };
    if (!showsPictures(view)) {
        CellPainter(painter, view, map.tileSize(), map.grid(), kOutside).paintColors([&](TileId id) {
            const double strength = (blocksOrHasShape(map, id) ? 1 : 0.35) * (overArt ? 0.4 : 1);
            return faded(tileColor(map, id), shows(id) ? strength : 0);
        });
    } else if (paintsPixels(painter) && view.zoom * std::max(map.tileWidth(), map.tileHeight()) <= kLargestPicture) {
        CellPainter(painter, view, map.tileSize(), map.grid(), kOutside).paintPictures([&](TileId id, QSize size) {
            return shows(id) ? pictureOfId(id, size, overArt) : QImage();
        });
    } else {
        for (const Cell cell : view.visibleCells(map)) {
            if (shows(map.at(cell)))
                paintId(painter, view.snapped(map.boundsOf(cell)), map.at(cell), overArt);
        }
    }
}

void MapPainter::paintId(QPainter& painter, const QRectF& rect, TileId id, bool overArt) const
{
    painter.save();
    if (paintsPixels(painter))
        painter.setClipRect(rect.toRect(), Qt::IntersectClip);
    painter.translate(rect.topLeft());
    painter.scale(m_pixelRatio, m_pixelRatio);
    paintTile(painter, {{}, rect.size() / m_pixelRatio}, m_level.map, id, overArt);
    painter.restore();
}

QImage MapPainter::pictureOfId(TileId id, QSize size, bool overArt)
{
    QImage& picture = m_idPictures[{id, size.width(), size.height(), overArt}];
    if (picture.isNull()) {
        picture = QImage(size, QImage::Format_ARGB32_Premultiplied);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paintId(painter, picture.rect(), id, overArt);
    }
    return picture;
}

void MapPainter::paintPits(QPainter& painter, const Viewport& view) const
{
    const Box bounds = m_level.map.bounds();
    // The hatching keeps to the map, not to the view.
    const QPointF corner = view.snapped(bounds).topLeft();
    painter.setBrushOrigin(QPointF(std::fmod(corner.x(), 8), std::fmod(corner.y(), 8)));
    for (const Side side : kSides) {
        const Box beyond = bounds.moved(axisOf(side), signOf(side) * bounds.size()[axisOf(side)]);
        if (m_level.map.pits().has(side))
            painter.fillRect(view.snapped(intersection(beyond, bounds.grown(6 * m_pixelRatio / view.zoom)))
                                 & view.rect(),
                             QBrush(colors::kContact, Qt::BDiagPattern));
    }
    painter.setBrushOrigin(0, 0);
}

void MapPainter::paintGridLines(QPainter& painter, const Viewport& view) const
{
    const Box area = intersection(view.visible().grown(1 / view.zoom), m_level.map.bounds());
    if (m_style.lines == GridLines::None || area.empty())
        return;
    const QRect rect = view.snapped(area).toRect();
    const auto placesOf = [&](Axis axis, Vec2 spacing) {
        std::vector<int> places;
        for (int index = ceilToInt(area.low(axis) / spacing[axis]); index * spacing[axis] <= area.high(axis) + 1e-6;
             ++index)
            places.push_back(floorToInt(Viewport::wholePixel((index * spacing[axis] - view.origin[axis]) * view.zoom)));
        return places;
    };
    const auto rule = [&](Vec2 spacing, const QColor& color) {
        paintUprightLines(painter, rect, placesOf(Axis::X, spacing), color);
        for (const int y : placesOf(Axis::Y, spacing))
            painter.fillRect(rect.x(), y, rect.width(), 1, color);
    };
    const bool isCloseUp = view.zoom >= 8 * m_pixelRatio;
    if (isCloseUp)
        rule({1, 1}, QColor(128, 128, 128, 56));
    if (isCloseUp || (m_style.lines == GridLines::Always && showsPictures(view)))
        rule(m_level.map.tileSize(), m_style.theme.grid);
}

} // namespace tilestep
