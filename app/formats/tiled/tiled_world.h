#pragma once

#include "formats/format.h"

// Tiled's .world files, which place maps by a list and by patterns in their file names.

namespace tilestep {

struct WorldMap {
    QString file; ///< absolute
    Box area;     ///< in the world's pixels

    friend bool operator==(const WorldMap&, const WorldMap&) = default;
};

struct TiledWorld {
    std::vector<WorldMap> maps; ///< the listed ones, and then those that the patterns find; each once
    std::vector<std::string> warnings;
};

/// An error names no file.
[[nodiscard]] Result<TiledWorld> readTiledWorld(std::string bytes, const QString& path);

struct WorldMapChange {
    QString was; ///< the file as the world was read; empty for a map that is new
    WorldMap is;
};

/// Writes a world that was read from `from` again as `to`, with exactly these maps, and changes no more of its text
/// than that needs. Patterns are kept if they still say only what is so once `others` are written, and otherwise give
/// way to a list. With no `bytes`, it is a new world.
[[nodiscard]] Result<Written> writeTiledWorld(const std::string& bytes, const QString& from, const QString& to,
                                              const std::vector<WorldMapChange>& maps, const FileChanges& others);

} // namespace tilestep
