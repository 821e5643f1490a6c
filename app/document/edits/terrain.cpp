#include "terrain.h"

#include <QObject>

#include <bit>

namespace tilestep {
namespace {

constexpr unsigned kSideBits = 0b0101'0101;

/// A corner counts only between two sides that are both present.
int withoutLooseCorners(unsigned arrangement, bool corners)
{
    const auto sides = static_cast<std::uint8_t>(arrangement & kSideBits);
    return static_cast<int>(sides | (corners ? arrangement & std::rotl(sides, 1) & std::rotr(sides, 1) : 0));
}

std::vector<int> ascendingArrangements(bool corners)
{
    std::vector<int> all;
    for (int arrangement = 0; arrangement <= UINT8_MAX; ++arrangement) {
        if (withoutLooseCorners(arrangement, corners) == arrangement)
            all.push_back(arrangement);
    }
    return all;
}

bool isTileOfTerrain(const Tileset& tileset, const Terrain& terrain, std::int32_t packed)
{
    const int index = ArtCell::unpack(packed).number - tileset.firstNumber;
    return std::ranges::any_of(terrain.tiles, [index](const auto& entry) { return entry.second == index; });
}

/// A side that is wrong shows more than all corners together.
int nearestTerrainTile(const Terrain& terrain, int arrangement)
{
    if (const auto own = terrain.tiles.find(arrangement); own != terrain.tiles.end())
        return own->second;
    return std::ranges::min_element(terrain.tiles, {},
                                    [&](const auto& entry) {
                                        const auto wrong = static_cast<unsigned>(entry.first ^ arrangement);
                                        return 4 * std::popcount(wrong & kSideBits) + std::popcount(wrong);
                                    })
        ->second;
}

} // namespace

std::optional<Terrain> TerrainLayout::terrainAt(const Tileset& tileset, int firstIndex) const
{
    Terrain terrain{.corners = corners};
    for (int place = 0; place < std::ssize(arrangements); ++place) {
        const int index = firstIndex + place / columns * tileset.columns + place % columns;
        if (firstIndex % tileset.columns + place % columns >= tileset.columns || index >= tileset.tileCount)
            return std::nullopt;
        if (arrangements[place] != kBlank)
            terrain.tiles[arrangements[place]] = index;
    }
    return terrain;
}

std::vector<TerrainLayout> terrainLayouts()
{
    constexpr int kBlank = TerrainLayout::kBlank;
    const std::vector twelveByFour{
        16, 20, 84, 80, 213, 92,  116, 87,  28, 125, 124,    112, //
        17, 21, 85, 81, 29,  127, 253, 113, 31, 119, kBlank, 245, //
        1,  5,  69, 65, 23,  223, 247, 209, 95, 255, 221,    241, //
        0,  4,  68, 64, 117, 71,  197, 93,  7,  199, 215,    193,
    };
    const std::vector pillarOnLeft{16, 20, 84, 80, 17, 21, 85, 81, 1, 5, 69, 65, 0, 4, 68, 64};
    const std::vector pillarOnRight{20, 84, 80, 16, 21, 85, 81, 17, 5, 69, 65, 1, 4, 68, 64, 0};
    return {
        {QObject::tr("47 tiles, 12 by 4"), 12, true, twelveByFour},
        {QObject::tr("47 tiles, 8 by 6, in order of neighbours"), 8, true, ascendingArrangements(true)},
        {QObject::tr("16 tiles, 4 by 4, pillar on the left"), 4, false, pillarOnLeft},
        {QObject::tr("16 tiles, 4 by 4, pillar on the right"), 4, false, pillarOnRight},
        {QObject::tr("16 tiles, 4 by 4, in order of neighbours"), 4, false, ascendingArrangements(false)},
    };
}

bool TerrainPaint::holds(std::int32_t packed) const
{
    return isTileOfTerrain((*tilesets)[tileset], (*tilesets)[tileset].terrains[terrain], packed);
}

std::optional<TerrainPaint> terrainOfTile(const Level& level, std::int32_t packed)
{
    const Tileset* sheet = level.tilesetOf(ArtCell::unpack(packed).number);
    for (int terrain = 0; sheet && terrain < std::ssize(sheet->terrains); ++terrain) {
        if (isTileOfTerrain(*sheet, sheet->terrains[terrain], packed))
            return TerrainPaint{level.tilesets, static_cast<int>(sheet - level.tilesets->data()), terrain};
    }
    return std::nullopt;
}

void paintLayer(Level& level, int layer, const CellSet& selection, const std::optional<TerrainPaint>& terrain,
                const std::function<void(LayerPainter&)>& strokes)
{
    const Grid before = terrain ? cellsOf(level, layer) : Grid();
    LayerPainter painter(level, layer, selection);
    strokes(painter);
    if (!terrain)
        return;
    const Grid after = cellsOf(level, layer);
    const Tileset& sheet = (*terrain->tilesets)[terrain->tileset];
    CellSet stale(level.map.range());
    for (const CellRange& chunk : after.chunksNotSharedWith(before)) {
        for (const Cell cell : chunk) {
            for (const Cell near : before.at(cell) != after.at(cell) ? CellRange{cell, cell}.grown(1) : CellRange{})
                stale.insert(near);
        }
    }
    stale.forEach([&](Cell cell) {
        retileTerrain(painter, sheet, sheet.terrains[terrain->terrain], {cell, cell}, terrain->leavesMap);
    });
}

void retileTerrain(LayerPainter& painter, const Tileset& tileset, const Terrain& terrain, const CellRange& cells,
                   bool leavesMap)
{
    const TileMap& map = painter.level().map;
    const auto joins = [&](Cell other) {
        if (!map.range().contains(other))
            return leavesMap;
        const Tile* tile = painter.at(other) != 0 ? map.tileAt(other) : nullptr;
        return isTileOfTerrain(tileset, terrain, painter.at(other)) || (tile && tile->shape.type == Shape::Type::Slope);
    };
    for (const Cell cell : cells) {
        if (!isTileOfTerrain(tileset, terrain, painter.at(cell)))
            continue;
        unsigned arrangement = 0;
        for (unsigned bit = 0; bit < kNeighbours.size(); ++bit)
            arrangement |= joins(cell + kNeighbours[bit]) ? 1U << bit : 0;
        painter.put(cell, tileset.firstNumber
                              + nearestTerrainTile(terrain, withoutLooseCorners(arrangement, terrain.corners)));
    }
}

} // namespace tilestep
