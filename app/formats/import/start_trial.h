#pragma once

#include "import.h"

#include <optional>

// Testing an import by playing its first moment.

namespace tilestep {

/// Whether nothing solid overlaps a box, the map's edges included.
[[nodiscard]] bool isClearOfWalls(const TileMap& map, const Box& box);

/// The box, or else where it is pushed out to if that is clear and no more than `most` pixels away along each axis.
[[nodiscard]] std::optional<Box> nudgedClear(const TileMap& map, const Box& box, Vec2 most);

/// What goes wrong for a hero that is put at `body`: it is inside a wall or, if it `falls`, nothing catches it.
[[nodiscard]] std::optional<ImportDoubt> tryStart(const TileMap& map, const Box& body, bool falls);

} // namespace tilestep
