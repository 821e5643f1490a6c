#pragma once

#include "godot_text.h"

#include <QTransform>

#include <span>

namespace tilestep {

/// Which tile a cell shows, and how it is turned.
struct GodotTileRef {
    int source = 0;
    Cell atlas;
    int alternative = 0;     ///< or the id of a scene
    std::uint32_t flips = 0; ///< those of an ArtCell

    friend auto operator<=>(const GodotTileRef&, const GodotTileRef&) = default;
};

struct GodotCell {
    Cell at;
    GodotTileRef tile;
};

/// The `tile_map_data` of a TileMapLayer.
[[nodiscard]] std::vector<GodotCell> readGodotLayerCells(const GodotEntry& data);

/// The `tile_data` of a TileMap's layer. Its `format` is 2 in Godot 4, and 0 or 1 where it is still Godot 3's.
[[nodiscard]] std::vector<GodotCell> readGodotMapCells(const GodotEntry& data, int format);

/// The value of a `tile_map_data`.
[[nodiscard]] std::string godotCellsText(std::span<const GodotCell> cells);

/// What the flips of an ArtCell do to a point that is measured from the tile's middle.
[[nodiscard]] QTransform godotFlipping(std::uint32_t flips);

/// The reverse of godotFlipping(). It takes no notice of scale or position.
[[nodiscard]] std::uint32_t godotFlipsOf(const QTransform& turn);

} // namespace tilestep
