#pragma once

#include "render/theme.h"
#include "render/viewport.h"

class QPainter;

// Paints collision shapes. Each role has a mark as well as a colour: arrows along what holds up a one-way shape, rungs
// on a ladder, and cross-hatching on what is deadly.

namespace tilestep {

struct ShapeStyle {
    /// By CollisionShape::Role.
    std::array<QColor, 4> colors{QColor(112, 140, 190), colors::kSweep, colors::kGood, colors::kContact};
    bool overArt = false; ///< leaves them see-through

    [[nodiscard]] QColor colorOf(CollisionShape::Role role) const { return colors[static_cast<std::size_t>(role)]; }
};

/// No part of a shape's picture is further from the shape than this, on the surface.
inline constexpr double kShapeMargin = 8;

/// Paints those of a map's own shapes that are in view. Lines are measured in `pixelRatio` pixels.
void paintMapShapes(QPainter& painter, const Viewport& view, const TileMap& map, const ShapeStyle& style,
                    double pixelRatio = 1);

/// Paints the shapes of a tile of `tileSize`, stretched over `rect`.
void paintTileShapes(QPainter& painter, const QRectF& rect, std::span<const CollisionShape> shapes, Vec2 tileSize,
                     const ShapeStyle& style);

} // namespace tilestep
