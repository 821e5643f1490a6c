#include "tile_stack.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

namespace tilestep {

TileStack::TileStack(ImportedMap& imported, ImportedLayer empty, int deepest)
    : m_imported(imported), m_empty(std::move(empty)), m_deepest(deepest),
      m_layout(Grid(imported.size.col, imported.size.row), imported.tileSize.col, imported.tileSize.row),
      m_heights(m_layout.grid())
{
    m_empty.art.cells = m_heights;
    m_layers.push_back(m_empty);
}

int TileStack::depthAmong(std::size_t layers)
{
    return std::clamp(limits::kLayers / (static_cast<int>(layers) + 1), 1, 4);
}

void TileStack::add(const Decal& tile)
{
    constexpr int kMostCellsUnderTile = 4096;
    const CellRange under = m_layout.cellsUnder(tile.box).clippedTo(m_layout.range());
    const bool isHuge = !under.empty() && under.cols() * under.rows() > kMostCellsUnderTile;
    const CellRange covered = isHuge ? CellRange{} : under;
    int height = 0;
    for (const Cell cell : covered)
        height = std::max(height, m_heights.at(cell));
    const Cell home = m_layout.cellAt({tile.box.x, tile.box.bottom() - 1});
    const Box cell = m_layout.boundsOf(home);
    m_keepsToCells = m_keepsToCells && cell == tile.box;
    const bool fits = tile.tile != 0 && tile.opacity == 1 && cell.x == tile.box.x && cell.bottom() == tile.box.bottom()
                      && covered.contains(home) && height < m_deepest;
    for (const Cell other : covered)
        m_heights.set(other, fits ? height + 1 : m_deepest);
    if (!fits)
        return m_decals.push_back(tile);
    if (height == std::ssize(m_layers)) {
        ImportedLayer& further = m_layers.emplace_back(m_empty);
        further.stacksOn = m_empty.art.name;
        further.art.name += concat(" (", height + 1, ")");
        further.sourceId += further.sourceId.empty() ? "" : concat("/", height);
    }
    m_layers[height].art.cells.set(home, tile.tile);
}

void TileStack::finish()
{
    m_layers.back().art.decals = std::move(m_decals);
    for (ImportedLayer& layer : m_layers) {
        layer.coversPictures = !m_keepsToCells;
        m_imported.layers.push_back(std::move(layer));
    }
}

Tileset& appendTileset(ImportedMap& imported, Tileset tileset)
{
    constexpr int kLargest = ArtCell::kNumberBits;
    constexpr std::size_t kMostTilesets = 4096;
    if (!imported.tilesets.empty())
        tileset.firstNumber = imported.tilesets.back().firstNumber + imported.tilesets.back().tileCount;
    if (tileset.tileCount > kLargest - tileset.firstNumber || imported.tilesets.size() == kMostTilesets)
        throw ParseError({.place = "the tileset " + inQuotes(tileset.name),
                          .cause = concat("past the limit of ", kLargest, " tiles in ", kMostTilesets, " tilesets")});
    return imported.tilesets.emplace_back(std::move(tileset));
}

int numberOfLoosePicture(ImportedMap& imported, const std::string& image, const Box& rect)
{
    constexpr int kMostInOne = 1024;
    const auto isLoose = [](const Tileset& tileset) { return tileset.name == "Pictures" && tileset.image.empty(); };
    for (const Tileset& tileset : imported.tilesets) {
        if (!isLoose(tileset))
            continue;
        for (const auto& [index, tile] : tileset.tiles) {
            if (tile.rect == rect && tile.image == image)
                return tileset.firstNumber + index;
        }
    }
    // Only the last tileset can grow.
    if (imported.tilesets.empty() || !isLoose(imported.tilesets.back()))
        appendTileset(imported, {.name = "Pictures"});
    Tileset& loose = imported.tilesets.back();
    if (loose.tileCount >= kMostInOne || loose.firstNumber + loose.tileCount >= static_cast<int>(ArtCell::kNumberBits))
        throw ParseError({.cause = concat("past the limit of ", kMostInOne, " pictures that are flipped or cut")});
    loose.tiles[loose.tileCount] = {.image = image, .rect = rect};
    return loose.firstNumber + loose.tileCount++;
}

} // namespace tilestep
