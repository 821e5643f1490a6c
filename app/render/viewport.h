#pragma once

#include <tilestep/world/tile_map.h>

#include <QRectF>

namespace tilestep {

/// The part of a map that a surface shows. Painting is done in the surface's own coordinates, so that lines and text
/// are equally sharp at any zoom.
struct Viewport {
    Vec2 origin;     ///< the map pixel at the surface's top-left corner
    double zoom = 1; ///< surface pixels for each map pixel
    QSizeF size;

    [[nodiscard]] QPointF toScreen(Vec2 point) const
    {
        return {(point.x - origin.x) * zoom, (point.y - origin.y) * zoom};
    }
    [[nodiscard]] QRectF toScreen(const Box& box) const
    {
        return {toScreen(box.position()), QSizeF(box.w * zoom, box.h * zoom)};
    }
    [[nodiscard]] Vec2 toMap(QPointF point) const { return origin + Vec2{point.x(), point.y()} / zoom; }

    /// Rounds halves up, with a margin, so that the last bits of a division by the zoom never decide.
    [[nodiscard]] static double wholePixel(double place) { return std::floor(place + 0.500'1); }

    /// As toScreen(), with edges on whole pixels, so that neighbours meet without a seam.
    [[nodiscard]] QRectF snapped(const Box& box) const
    {
        const auto whole = [](QPointF point) { return QPointF(wholePixel(point.x()), wholePixel(point.y())); };
        return {whole(toScreen(box.position())), whole(toScreen(box.position() + box.size()))};
    }

    /// As toScreen(), without the parts that are far out of sight: a dashed line costs as much unseen as seen.
    [[nodiscard]] QRectF clipped(const Box& box) const
    {
        const Box near = intersection(box, visible().grown(64 / zoom));
        return near.w < 0 || near.h < 0 ? QRectF(-64, -64, 0, 0) : toScreen(near);
    }

    [[nodiscard]] QRectF rect() const { return {{}, size}; }
    [[nodiscard]] Box visible() const { return Box::between(origin, toMap(rect().bottomRight())); }
    [[nodiscard]] CellRange visibleCells(const TileMap& map) const
    {
        return map.cellsUnder(visible()).clippedTo(map.range());
    }

    /// The shorter side of a cell, on the surface.
    [[nodiscard]] double cellSize(const TileMap& map) const
    {
        return zoom * std::min(map.tileWidth(), map.tileHeight());
    }

    /// Whether cells are large enough to show as pictures, rather than in one colour each.
    [[nodiscard]] bool tellsCellsApart(const TileMap& map, double pixelRatio = 1) const
    {
        return cellSize(map) >= 6 * pixelRatio;
    }

    /// The same part of the map, on a surface with `factor` times the pixels each way.
    [[nodiscard]] Viewport magnified(double factor) const { return {origin, zoom * factor, size * factor}; }

    /// Moved by under a pixel, of which there are `pixelRatio` to a unit of the surface, so that the map's corner lies
    /// on one. Between such views, a pan shifts the picture without changing it.
    [[nodiscard]] Viewport onWholePixels(double pixelRatio = 1) const
    {
        const double scale = zoom * pixelRatio;
        return {Vec2{wholePixel(origin.x * scale), wholePixel(origin.y * scale)} / scale, zoom, size};
    }

    void centreOn(Vec2 point) { origin = point - visible().size() / 2; }

    /// Shows all of `area`, as large as fits within a `margin` of surface pixels.
    void fit(const Box& area, double margin = 0)
    {
        zoom = std::min(std::max(size.width() - 2 * margin, 1.0) / std::max(area.w, 1.0),
                        std::max(size.height() - 2 * margin, 1.0) / std::max(area.h, 1.0));
        centreOn(area.centre());
    }
};

/// The pixels that a range of cells covers.
[[nodiscard]] inline Box boundsOf(const TileMap& map, const CellRange& range)
{
    return hull(map.boundsOf(range.first), map.boundsOf(range.last));
}

} // namespace tilestep
