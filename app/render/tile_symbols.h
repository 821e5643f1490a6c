#pragma once

#include <tilestep/world/tile_map.h>

#include <QImage>

class QPainter;

namespace tilestep {

/// Paints one id in `rect`: its shapes, in its colour, with a symbol for each effect. `overArt` leaves it see-through.
void paintTile(QPainter& painter, const QRectF& rect, const TileMap& map, TileId id, bool overArt = false);

/// Paints just a shape. Type::None is a full cell.
void paintShape(QPainter& painter, const QRectF& rect, const Shape& shape, Vec2 tileSize, QColor color, bool overArt);

/// A mask's opaque pixels in `color`, one image pixel each.
[[nodiscard]] QImage maskImage(const Mask& mask, QColor color);

} // namespace tilestep
