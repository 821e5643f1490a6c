#pragma once

#include "formats/import/imported_map.h"

#include <span>

namespace tilestep {

/// Changes where a Tiled object lies and what it covers, in the level's pixels, and keeps it the kind that it is.
struct ObjectGeometry {
    Object& keys;
    Object whole;     ///< its keys with those that it takes from its template
    Vec2 toLevel;     ///< what turns its position into the level's pixels
    Vec2 pictureSize; ///< of a tile object, which need not state a size; zero for any other

    void move(Vec2 delta);

    /// Moves and stretches it as `from` would be to become `to`. Returns false, and only moves it, if it lies at an
    /// angle that cannot be stretched so.
    bool stretch(const Box& from, const Box& to);

    /// Makes it a polygon or a polyline.
    void setPoints(std::span<const Vec2> points, bool isLine);

private:
    [[nodiscard]] Vec2 position() const;
    [[nodiscard]] double rotation() const;
};

/// Where `point` goes when `from` is stretched over `to`.
[[nodiscard]] Vec2 stretchedPoint(Vec2 point, const Box& from, const Box& to);

} // namespace tilestep
