#pragma once

#include <tilestep/world/level.h>

// Two levels may number the same kind of tile differently. These go by what an id means.

namespace tilestep {

/// All that a map says about an id, apart from which other id it is a turned copy of.
struct TileMeaning {
    Tile tile;
    bool solid = false;

    friend bool operator==(const TileMeaning&, const TileMeaning&) = default;
};

[[nodiscard]] TileMeaning meaningOf(const TileMap& map, TileId id);

/// The ids that a map describes or lists as solid.
[[nodiscard]] std::set<TileId> definedIds(const TileMap& map);

/// `likely` if it has that meaning, and otherwise a described id that has.
[[nodiscard]] std::optional<TileId> findId(const TileMap& map, const TileMeaning& meaning, TileId likely);

/// As findId(), and adds an id if there is none.
TileId adoptId(TileMap& map, const TileMeaning& meaning, TileId likely);

/// The same level, with the ids that `model` has for the same meanings.
[[nodiscard]] Level withIdsOf(Level level, const TileMap& model);

} // namespace tilestep
