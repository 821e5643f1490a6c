#include "tile_symbols.h"

#include "shape_painter.h"
#include "theme.h"

#include <QPainter>

namespace tilestep {
namespace {

/// Points given as shares of a rectangle's width and height.
QPolygonF within(const QRectF& rect, std::initializer_list<Vec2> shares)
{
    QPolygonF points;
    for (const Vec2 share : shares)
        points << rect.topLeft() + QPointF(share.x * rect.width(), share.y * rect.height());
    return points;
}

QPolygonF chevron(const QRectF& rect, Side side)
{
    const Vec2 ahead = Vec2::along(axisOf(side), signOf(side) * 0.12);
    const Vec2 aside = Vec2::along(across(axisOf(side)), 0.22);
    const Vec2 centre{0.5, 0.5};
    return within(rect, {centre - ahead - aside, centre + ahead, centre - ahead + aside});
}

void strokeSymbol(QPainter& painter, const QPolygonF& points, QColor color)
{
    for (const QPen& pen : {QPen(faded(colors::kRim, 0.7), 3), QPen(color, 1.3)}) {
        painter.setPen(pen);
        painter.drawPolyline(points);
    }
}

void paintEffects(QPainter& painter, const QRectF& rect, const Tile& tile)
{
    if (tile.deadly)
        strokeSymbol(painter, within(rect, {{0.15, 0.75}, {0.32, 0.35}, {0.5, 0.75}, {0.68, 0.35}, {0.85, 0.75}}),
                     colors::kContact);
    if (tile.friction < 1)
        strokeSymbol(painter, within(rect, {{0.2, 0.45}, {0.4, 0.3}, {0.6, 0.45}, {0.8, 0.3}}), colors::kBox);
    if (tile.conveyor != Vec2{}) {
        const Axis axis = std::abs(tile.conveyor.x) >= std::abs(tile.conveyor.y) ? Axis::X : Axis::Y;
        strokeSymbol(painter, chevron(rect, leadingSide(axis, tile.conveyor[axis])), colors::kSweep);
    }
    if (tile.climbable)
        strokeSymbol(painter, within(rect, {{0.4, 0.15}, {0.6, 0.38}, {0.4, 0.62}, {0.6, 0.85}}), colors::kGood);
    if (tile.blocks)
        strokeSymbol(painter, within(rect, {{0.5, 0.25}, {0.75, 0.5}, {0.5, 0.75}, {0.25, 0.5}, {0.5, 0.25}}),
                     colors::kMask);
}

} // namespace

QImage maskImage(const Mask& mask, QColor color)
{
    QImage image(mask.width(), mask.height(), QImage::Format_ARGB32_Premultiplied);
    const QRgb opaque = qPremultiply(color.rgba());
    for (int y = 0; y < mask.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < mask.width(); ++x)
            line[x] = mask.at(x, y) ? opaque : 0;
    }
    return image;
}

void paintShape(QPainter& painter, const QRectF& rect, const Shape& shape, Vec2 tileSize, QColor color, bool overArt)
{
    const QRectF inner = rect.adjusted(0.5, 0.5, -0.5, -0.5);
    const QColor body = faded(color, overArt ? 0.3 : 1);
    // Over art, full cells are the many, so they get the faintest outline.
    const QColor edge =
        overArt ? faded(color.lighter(165), shape.type == Shape::Type::None ? 0.4 : 0.95) : color.darker(135);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(edge, 1));
    painter.setBrush(body);
    switch (shape.type) {
    case Shape::Type::None: painter.drawRect(inner); break;
    case Shape::Type::Slope: {
        const double base = shape.ceiling ? 0 : 1;
        painter.drawPolygon(
            within(inner, {{0, base}, {0, std::abs(base - shape.left)}, {1, std::abs(base - shape.right)}, {1, base}}));
        break;
    }
    case Shape::Type::OneWay:
        painter.drawPolygon(within(inner, {{0, 0}, {1, 0}, {1, 0.25}, {0, 0.25}}));
        strokeSymbol(painter, chevron(inner.translated(0, inner.height() / 8), Side::Up), color.lighter(150));
        break;
    case Shape::Type::Ladder:
        for (const double x : {0.2, 0.8})
            strokeSymbol(painter, within(rect, {{x, 0}, {x, 1}}), color.lighter(130));
        for (const double y : {0.25, 0.75})
            strokeSymbol(painter, within(rect, {{0.2, y}, {0.8, y}}), color.lighter(130));
        break;
    case Shape::Type::Ledge:
        painter.setPen(QPen(edge, 1, Qt::DashLine));
        painter.setBrush(faded(body, 0.5));
        painter.drawRect(inner);
        strokeSymbol(painter, chevron(inner, shape.direction), colors::kPlain);
        break;
    case Shape::Type::Mask:
        painter.drawImage(rect, maskImage(Mask(floorToInt(tileSize.x), floorToInt(tileSize.y),
                                               [&](int x, int y) { return shape.mask.at(x, y); }),
                                          overArt ? faded(color.lighter(150), 0.6) : color));
        break;
    }
    painter.restore();
}

void paintTile(QPainter& painter, const QRectF& rect, const TileMap& map, TileId id, bool overArt)
{
    const QColor color = tileColor(map, id);
    const Tile* tile = id == kOutside ? nullptr : map.tile(id);
    if (id == kOutside) {
        painter.fillRect(rect, faded(color, 0.5));
        painter.fillRect(rect, QBrush(color, Qt::DiagCrossPattern));
    } else if (tile && !tile->collisionShapes.empty()) {
        ShapeStyle style{.overArt = overArt};
        style.colors.front() = color;
        paintTileShapes(painter, rect, tile->collisionShapes, map.tileSize(), style);
    } else if (map.solidIds().contains(id) || (tile && tile->shape.type != Shape::Type::None)) {
        paintShape(painter, rect, tile ? tile->shape : Shape{}, map.tileSize(), color, overArt);
    } else if (!overArt) {
        // An id that does not block is a wash with a dot, not a block.
        painter.fillRect(rect, faded(color, 0.22));
        painter.fillRect(within(rect, {{0.42, 0.42}, {0.58, 0.58}}).boundingRect(), color);
    }
    if (tile) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        paintEffects(painter, rect, *tile);
        painter.restore();
    }
}

} // namespace tilestep
