#pragma once

#include "tiled_reader.h"

namespace tilestep {

/// Adds a Tiled map's tilesets to an imported map, from the map itself or from the files that it names.
class TiledTilesets {
public:
    explicit TiledTilesets(ImportedMap& imported) : m_imported(imported) {}

    /// Reads the map's own list. `path` is the map's.
    void readAll(const std::vector<Field>& entries, const QString& path);

    /// The first number of the tileset that a template at `path` names, which is added if the map lacks it.
    [[nodiscard]] int firstNumberOf(const Field& entry, const QString& path);

    /// The point of a tile's picture that a tile object's position means, from (0, 0) to (1, 1).
    [[nodiscard]] Vec2 anchorOf(int number) const;

private:
    void add(const Field& entry, const QString& path, int firstNumber, int mostTiles);
    void read(const Field& field, const QString& path, Tileset& tileset, int mostTiles);
    void readSheet(Members& members, const QString& path, Tileset& tileset);
    void readTile(const Field& field, int index, const QString& path, Tileset& tileset);

    ImportedMap& m_imported;
    std::map<QString, int> m_firstNumbers; ///< by file
    std::map<int, Vec2> m_anchors;         ///< by first number
};

} // namespace tilestep
