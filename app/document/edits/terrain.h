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

/// Picks the right tile for each of `cells` that shows the terrain, or the nearest that it has. It is taken to go on
/// under slopes, and if it `leavesMap`, beyond the map's edges.
void retileTerrain(LayerPainter& painter, const Tileset& tileset, const Terrain& terrain, const CellRange& cells,
                   bool leavesMap = true);

/// A terrain that the tools paint with.
struct TerrainPaint {
    Shared<std::vector<Tileset>> tilesets;
    int tileset = 0;
    int terrain = 0;
    bool leavesMap = true;

    /// Whether a packed ArtCell is one of its tiles.
    [[nodiscard]] bool holds(std::int32_t packed) const;
};

/// The first terrain that has a packed ArtCell among its tiles.
[[nodiscard]] std::optional<TerrainPaint> terrainOfTile(const Level& level, std::int32_t packed);

/// Paints a layer within `selection`. With a terrain, the cells in and around those that changed then find their edges.
void paintLayer(Level& level, int layer, const CellSet& selection, const std::optional<TerrainPaint>& terrain,
                const std::function<void(LayerPainter&)>& strokes);

} // namespace tilestep
