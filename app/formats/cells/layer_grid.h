#pragma once

#include "formats/import/imported_map.h"

#include <tilestep/io/field.h>

// For editors in which each layer has a grid of its own, while a level of ours has one.

namespace tilestep {

/// The largest length that divides all of these, unless that is very fine, and then the smallest of them.
[[nodiscard]] int commonCellLength(std::span<const int> lengths);

/// Gives the imported map as many cells as cover `pixels`. `level` is what is refused if they are too many.
void measureImportedMap(ImportedMap& imported, const Field& level, Vec2 pixels, Cell tileSize);

/// Adds a layer of values, which come in cells of `cellSize` that begin at the layer's offset.
void addValueLayer(ImportedMap& imported, ImportedLayer layer, const Grid& values, Cell cellSize);

} // namespace tilestep
