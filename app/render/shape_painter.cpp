#include "shape_painter.h"

#include <QPainter>

namespace tilestep {
namespace {

/// A shape as it lies on a surface.
struct ShapeOnSurface {
    const CollisionShape& shape;
    QPolygonF points;
};

ShapeOnSurface onSurface(const CollisionShape& shape, const QTransform& toSurface)
{
    ShapeOnSurface placed{shape, {}};
    for (const Vec2 point : shape.points)
        placed.points << toSurface.map(QPointF(point.x, point.y));
    return placed;
}

/// The sides on which something can land, each from left to right.
std::vector<QLineF> upperSides(const ShapeOnSurface& placed)
{
    std::vector<QLineF> sides;
    const qsizetype count = placed.points.size();
    double area = 0;
    for (qsizetype index = placed.shape.isLine ? 1 : 0; index < count; ++index) {
        const QLineF& side = sides.emplace_back(placed.points[(index + count - 1) % count], placed.points[index]);
        area += side.x1() * side.y2() - side.x2() * side.y1();
    }
    std::erase_if(sides,
                  [&](const QLineF& side) { return placed.shape.isLine ? side.dx() == 0 : side.dx() * area <= 0; });
    for (QLineF& side : sides)
        side = side.dx() > 0 ? side : QLineF(side.p2(), side.p1());
    return sides;
}

void strokeWithRim(QPainter& painter, const QPolygonF& points, QColor color, double width)
{
    painter.setPen(QPen(faded(colors::kRim, 0.7), width + 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
}

/// A thick line, with arrows under those parts of it that are in `visible`.
void paintOneWaySide(QPainter& painter, const QLineF& side, const QRectF& visible, QColor color)
{
    constexpr double kArrowsApart = 24;
    strokeWithRim(painter, QList{side.p1(), side.p2()}, color, 2);
    if (side.dx() < kArrowsApart / 3)
        return;
    const double step = side.dx() / std::max(std::round(side.dx() / kArrowsApart), 1.0);
    const double first = std::max(std::floor((visible.left() - side.x1()) / step), 0.0) + 0.5;
    for (int index = 0; side.x1() + (first + index) * step < std::min(side.x2(), visible.right()); ++index) {
        const QPointF tip = side.pointAt((first + index) * step / side.dx()) + QPointF(0, 3);
        strokeWithRim(painter, QList{tip + QPointF(-3, 3), tip, tip + QPointF(3, 3)}, color, 1.2);
    }
}

void paintInside(QPainter& painter, const ShapeOnSurface& placed, QColor color, bool overArt)
{
    using ShapeRole = CollisionShape::Role;
    const ShapeRole role = placed.shape.role;
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(color, role != ShapeRole::Solid ? 0.18 : overArt ? 0.35 : 1));
    painter.drawPolygon(placed.points);
    if (role == ShapeRole::Ladder || role == ShapeRole::Deadly) {
        painter.setBrush(QBrush(faded(color, 0.8), role == ShapeRole::Ladder ? Qt::HorPattern : Qt::DiagCrossPattern));
        painter.drawPolygon(placed.points);
    }
    const QColor edge = role != ShapeRole::Solid ? color : overArt ? color.lighter(165) : color.darker(135);
    painter.setBrush(Qt::NoBrush);
    // Art can be of any colour, and so can the paper.
    if (overArt || role == ShapeRole::Ladder) {
        painter.setPen(QPen(faded(colors::kRim, 0.55), 2.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolygon(placed.points);
    }
    painter.setPen(
        QPen(faded(edge, role == ShapeRole::OneWay ? 0.5 : 1), 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolygon(placed.points);
}

void paintShapeOnSurface(QPainter& painter, const ShapeOnSurface& placed, const QRectF& visible,
                         const ShapeStyle& style)
{
    const CollisionShape& shape = placed.shape;
    const QColor color = style.colorOf(shape.role);
    if (!shape.isLine)
        paintInside(painter, placed, color, style.overArt);
    else
        strokeWithRim(painter, placed.points, shape.role == CollisionShape::Role::Solid ? color.lighter(150) : color,
                      2);

    if (shape.role == CollisionShape::Role::OneWay) {
        for (const QLineF& side : upperSides(placed))
            paintOneWaySide(painter, side, visible, color);
    }
    if (shape.blocks && placed.points.size() >= 2) {
        // The diamond of a tile that blocks only some groups.
        const QPointF middle = (placed.points[0] + placed.points[1]) / 2;
        strokeWithRim(painter, QPolygonF({{0, -4}, {4, 0}, {0, 4}, {-4, 0}, {0, -4}}).translated(middle), colors::kMask,
                      1.2);
    }
}

} // namespace

void paintMapShapes(QPainter& painter, const Viewport& view, const TileMap& map, const ShapeStyle& style,
                    double pixelRatio)
{
    if (map.collisionShapes().empty())
        return;
    const Viewport inUnits = view.magnified(1 / pixelRatio);
    const Box near = inUnits.visible().grown(kShapeMargin / inUnits.zoom);
    const QPointF corner = inUnits.toScreen(Vec2{});
    const QTransform toSurface(inUnits.zoom, 0, 0, inUnits.zoom, corner.x(), corner.y());
    // The hatching keeps to the map, not to the view.
    const QPointF pixel = view.snapped(Box{}).topLeft();
    const double period = 8 * pixelRatio;

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(pixelRatio, pixelRatio);
    painter.setBrushOrigin(QPointF(std::fmod(pixel.x(), period), std::fmod(pixel.y(), period)) / pixelRatio);
    for (const CollisionShape& shape : map.collisionShapes()) {
        if (overlaps(shape.bounds(), near))
            paintShapeOnSurface(painter, onSurface(shape, toSurface), inUnits.toScreen(near), style);
    }
    painter.restore();
}

void paintTileShapes(QPainter& painter, const QRectF& rect, std::span<const CollisionShape> shapes, Vec2 tileSize,
                     const ShapeStyle& style)
{
    // Within the cell, so that a line along its edge shows whole.
    const QRectF inner = rect.adjusted(0.6, 0.6, -0.6, -0.6);
    const QTransform toSurface(inner.width() / tileSize.x, 0, 0, inner.height() / tileSize.y, inner.x(), inner.y());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const CollisionShape& shape : shapes)
        paintShapeOnSurface(painter, onSurface(shape, toSurface), rect, style);
    painter.restore();
}

} // namespace tilestep
