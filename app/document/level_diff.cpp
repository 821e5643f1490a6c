#include "level_diff.h"

#include "document/edits/layer_painter.h"

namespace tilestep {

bool LevelDiff::keepsEntityNames() const
{
    return entities && std::ranges::all_of(*entities, [this](int index) {
               return before.entities[index].name == after.entities[index].name;
           });
}

bool LevelDiff::looksAlikeButForCells() const
{
    const auto layersAlike = [](ArtLayer first, const ArtLayer& second) {
        first.cells = second.cells;
        return first == second;
    };
    return before.map.range() == after.map.range() && before.map.tileSize() == after.map.tileSize()
           && before.map.pits() == after.map.pits() && before.map.solidIds() == after.map.solidIds()
           && (&before.map.tiles() == &after.map.tiles() || before.map.tiles() == after.map.tiles())
           && before.tilesets == after.tilesets && before.background == after.background
           && (&*before.layers == &*after.layers || std::ranges::equal(*before.layers, *after.layers, layersAlike));
}

std::vector<CellRange> LevelDiff::chunks(int layer) const
{
    return cellsOf(after, layer).chunksNotSharedWith(cellsOf(before, layer));
}

} // namespace tilestep
