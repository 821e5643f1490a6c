#pragma once

#include "layer_painter.h"

#include <QString>

namespace tilestep {

/// A way in which artists arrange the tiles of a terrain on a sheet.
struct TerrainLayout {
    static constexpr int kBlank = -1;

    QString name;
    int columns = 0;
    bool corners = false;
    std::vector<int> arrangements; ///< the Terrain::tiles key of each tile, row by row

    [[nodiscard]] int rows() const { return (static_cast<int>(arrangements.size()) + columns - 1) / columns; }

    /// The terrain whose top-left tile is `firstIndex`, if it fits on the sheet.
    [[nodiscard]] std::optional<Terrain> terrainAt(const Tileset& tileset, int firstIndex) const;
};

[[nodiscard]] std::vector<TerrainLayout> terrainLayouts();

/// The eight neighbours of a cell, in the order of an arrangement's bits.
inline constexpr std::array<Cell, 8> kNeighbours{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// Picks the right tile for each of `cells` that shows the terrain. It is taken to go on under slopes and beyond the
/// map's edges.
void retileTerrain(LayerPainter& painter, const Tileset& tileset, const Terrain& terrain, const CellRange& cells);

/// Adds a cell to a terrain or takes it away, and picks the right tiles for it and its neighbours.
void paintTerrain(LayerPainter& painter, const Tileset& tileset, const Terrain& terrain, Cell cell, bool present);

} // namespace tilestep
