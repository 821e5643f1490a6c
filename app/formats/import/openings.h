#pragma once

#include <tilestep/world/tile_map.h>

// The gaps in a room's sides, through which a hero gets to the rooms next door. These go by whole cells, and by where a
// body fits, not by where it can jump. A very large map counts as having none.

namespace tilestep {

/// How many of them a body can get to from where it is.
[[nodiscard]] int countOpeningsFrom(const TileMap& map, const Box& body);

/// The part of a room that has the most of them.
struct OpenPart {
    Grid cells;    ///< 1 where it is
    Cell entrance; ///< in the middle of one, on the left or right if there is such
};

[[nodiscard]] std::optional<OpenPart> findOpenPart(const TileMap& map);

} // namespace tilestep
