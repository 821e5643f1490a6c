#include "map_painter.h"

#include "formats/strings.h"
#include "shape_painter.h"

#include <QPaintEngine>
#include <QPainter>

namespace tilestep {
namespace {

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

MapPainter::MapPainter(const Level& level, ImageStore& images, const MapStyle& style, double pixelRatio)
    : m_level(level), m_style(style), m_pixelRatio(pixelRatio), m_collision(level.map, showsArt(), pixelRatio)
{
    for (int layer = 0; layer < std::ssize(*level.layers); ++layer) {
        if ((*level.layers)[layer].visible)
            m_art.emplace_back(level, layer, images, style.milliseconds);
    }
}

bool MapPainter::showsArt() const
{
    return m_style.look != MapLook::Collision && std::ranges::any_of(*m_level.layers, &ArtLayer::visible);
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
    if (overlapsMap) {
        painter.fillRect(paper, m_style.theme.paper);
        if (const QColor own(toQt(m_level.background)); showsArt() && own.isValid())
            painter.fillRect(paper, own);
    }
    if (showsArt())
        paintArt(painter, view, false);
    if (m_style.look != MapLook::Art || !showsArt()) {
        m_collision.paint(painter, view);
        paintMapShapes(painter, view, m_level.map, {.overArt = showsArt()}, m_pixelRatio);
    }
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
    const bool asPictures = view.tellsCellsApart(m_level.map, m_pixelRatio);
    for (ArtPainter& art : m_art) {
        if (art.layer().front != front)
            continue;
        painter.setOpacity(art.layer().opacity);
        if (painter.paintEngine()->type() == QPaintEngine::SVG) {
            // One picture for the layer, where a picture for each cell would make the file huge.
            QImage flat(view.size.toSize(), QImage::Format_ARGB32_Premultiplied);
            flat.fill(Qt::transparent);
            QPainter flattening(&flat);
            art.paint(flattening, view, asPictures, m_style.camera);
            flattening.end();
            painter.drawImage(0, 0, flat);
        } else {
            art.paint(painter, view, asPictures, m_style.camera);
        }
        painter.setOpacity(1);
    }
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
    if (isCloseUp || (m_style.lines == GridLines::Always && view.tellsCellsApart(m_level.map, m_pixelRatio)))
        rule(m_level.map.tileSize(), m_style.theme.grid);
}

} // namespace tilestep
