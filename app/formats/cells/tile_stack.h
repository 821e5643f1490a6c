#pragma once

#include "formats/import/imported_map.h"

namespace tilestep {

/// Takes the tiles of a layer that another editor keeps as a list, and lays them on our cells.
///
/// A cell holds one tile, so those on top of it go on further layers. What fits no cell becomes a decal, and so does
/// all that is drawn over it afterwards.
class TileStack {
public:
    /// `empty` has the layer's name and look. It may become as many as `deepest` layers.
    TileStack(ImportedMap& imported, ImportedLayer empty, int deepest);

    /// In drawing order. The box is in the layer's pixels.
    void add(const Decal& tile);

    /// Adds the layers to the imported map. Each but the first has "/HEIGHT" after its source id.
    void finish();

    /// How deep each stack may be in a file with this many layers.
    [[nodiscard]] static int depthAmong(std::size_t layers);

private:
    ImportedMap& m_imported;
    ImportedLayer m_empty;
    int m_deepest;
    TileMap m_layout;
    Grid m_heights;
    std::vector<ImportedLayer> m_layers;
    std::vector<Decal> m_decals;
    bool m_keepsToCells = true;
};

/// Adds a tileset, and gives it the numbers after those that are taken. It refuses by throwing a ParseError.
Tileset& appendTileset(ImportedMap& imported, Tileset tileset);

/// The number of a tile that shows a part of an image, for what lies in no sheet's grid but must be flipped or marked.
[[nodiscard]] int numberOfLoosePicture(ImportedMap& imported, const std::string& image, const Box& rect);

[[nodiscard]] constexpr std::uint32_t flipBits(bool x, bool y, bool diagonal = false)
{
    return (x ? ArtCell::kFlipX : 0) | (y ? ArtCell::kFlipY : 0) | (diagonal ? ArtCell::kFlipDiagonal : 0);
}

} // namespace tilestep
