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

std::optional<Box> LevelDiff::areaOfShapes() const
{
    std::span<const CollisionShape> were = before.map.collisionShapes();
    std::span<const CollisionShape> are = after.map.collisionShapes();
    if (were.data() == are.data())
        return std::nullopt;
    while (!were.empty() && !are.empty() && were.back() == are.back()) {
        were = were.first(were.size() - 1);
        are = are.first(are.size() - 1);
    }
    std::optional<Box> area;
    for (std::size_t index = 0; index < std::max(were.size(), are.size()); ++index) {
        if (index < were.size() && index < are.size() && were[index] == are[index])
            continue;
        for (const std::span<const CollisionShape> shapes : {were, are}) {
            if (index < shapes.size())
                area = hull(area.value_or(shapes[index].bounds()), shapes[index].bounds());
        }
    }
    return area;
}

std::vector<CellRange> LevelDiff::chunks(int layer) const
{
    return cellsOf(after, layer).chunksNotSharedWith(cellsOf(before, layer));
}

bool affectsPlay(const Project& before, const Project& after)
{
    const auto playAlike = [](const Shared<Room>& a, const Shared<Room>& b) {
        return &*a == &*b
               || (a->name == b->name && a->at == b->at && a->layer == b->layer
                   && !LevelDiff{a->level, b->level}.affectsPlay());
    };
    return before.start != after.start || !std::ranges::equal(before.rooms, after.rooms, playAlike);
}

} // namespace tilestep
