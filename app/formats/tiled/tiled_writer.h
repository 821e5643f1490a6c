#pragma once

#include "formats/output_files.h"

#include <tilestep/world/level.h>

namespace tilestep {

/// A level as a Tiled map, laid out as in Tiled's JSON, except that each tile layer's `data` is a Grid.
struct TiledExport {
    Object root;
    std::set<std::string> lost; ///< a phrase for each kind of thing that the map cannot hold
};

/// Adds to `files` the images that the map needs beside it.
[[nodiscard]] Result<TiledExport> toTiledExport(const Level& level, OutputFiles& files);

[[nodiscard]] std::string tmjText(const Object& map);

/// Adds to `lost` if some text has characters that XML forbids.
[[nodiscard]] std::string tmxText(const Object& map, std::set<std::string>& lost);

} // namespace tilestep
