#pragma once

#include "formats/tiled/tiled_writer.h"

namespace tilestep {

/// How an engine's loader of Tiled maps wants to be told what collides.
struct EngineDialect {
    std::string name;
    std::optional<Object> blockLayer; ///< the properties of a tile layer of whole blocks; if absent they are merged
    std::optional<Object> slope;      ///< the properties of each convex polygon, if the engine has those
    std::optional<Object> step;       ///< those of each step under a slope, if it may have only boxes
    Object solid;                     ///< those of each solid or one-way rectangle
    std::string boxesOnly;            ///< who needs the steps, as in "Arcade physics"
    bool hasWholePixels = false;
    bool mergesPlainTiles = false; ///< but not those that have a collision shape, and it ignores a hidden layer
};

struct EngineMap {
    TiledExport tiled;
    std::vector<std::string> warnings;
};

/// The usual Tiled export, with further layers that hold the same collision as the engine can take it.
[[nodiscard]] Result<EngineMap> toEngineMap(Level level, OutputFiles& files, const EngineDialect& dialect);

/// The level with its art numbered as Simple Tiled Implementation does it, by counting tiles.
[[nodiscard]] Level withTilesCounted(Level level);

/// A map in the form of Tiled's Lua export.
[[nodiscard]] std::string luaMapText(const Object& map);

} // namespace tilestep
