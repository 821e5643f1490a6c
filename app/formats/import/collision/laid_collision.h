#pragma once

#include "formats/import/guess/guess.h"
#include "formats/import/source_list.h"

#include <unordered_map>

namespace tilestep {

class TileArt;

/// The collision that an imported map has under one guess and the user's choices.
struct LaidCollision {
    enum class Form : std::uint8_t { Cells, Shapes, DeadlyEntity };

    TileMap map;
    SourceList sources;

    // What is needed so that painting with a tile goes on writing collision.
    std::map<int, TileId> tileIds;       ///< by ArtCell number
    std::set<std::size_t> paintedLayers; ///< indices into the imported layers

    std::unordered_map<const ImportedObject*, Form> objects; ///< those that collide
};

/// It refuses too much work by throwing a ParseError.
[[nodiscard]] LaidCollision layCollision(const ImportedMap& imported, const Guess& guess, TileArt& art,
                                         const ReadOptions& options);

/// The collision layer in which each cell holds the number of its top tile, or of a solid one below that.
[[nodiscard]] TileMap mapOfTileNumbers(const ImportedMap& imported, const std::set<TileId>& solidNumbers);

} // namespace tilestep
