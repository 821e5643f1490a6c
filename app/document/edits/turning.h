#pragma once

#include <tilestep/world/art.h>
#include <tilestep/world/tile_map.h>

// Flips and rotations, all written as an ArtCell's flip bits, and what they do to collision.

namespace tilestep {

using Flips = std::uint32_t;

inline constexpr Flips kRotateRight = ArtCell::kFlipDiagonal | ArtCell::kFlipX;
inline constexpr Flips kRotateLeft = ArtCell::kFlipDiagonal | ArtCell::kFlipY;

/// The one turn that does `first` and then `second`.
[[nodiscard]] Flips combined(Flips first, Flips second);

/// Where the cell at `cell` goes when a block of `size` is turned.
[[nodiscard]] Cell turnedPlace(Cell cell, Cell size, Flips flips);

/// A slope stays a slope where one fits and becomes a mask where none does. A one-way tile that no longer faces up
/// becomes a ledge.
[[nodiscard]] Shape turnedShape(const Shape& shape, Flips flips, const TileMap& map);

/// Turns a shape with the `frame` that it lies in, which keeps its place and size.
void turnWithin(CollisionShape& shape, Flips flips, const Box& frame);

/// Whether two tiles are the same in all that turning changes.
[[nodiscard]] bool turnAlike(const Tile& a, const Tile& b);

/// The id of a turned tile: `id` itself if turning changes nothing, and otherwise one of its own, added if need be.
TileId turnedId(TileMap& map, TileId id, Flips flips);

/// Sets what an id means, and keeps its turned copies in step.
void describeTile(TileMap& map, TileId id, const Tile& tile, bool solid);

/// The lowest id above 0 that the map neither uses, describes nor lists as solid.
[[nodiscard]] TileId unusedId(const TileMap& map);

} // namespace tilestep
