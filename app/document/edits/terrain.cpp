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

bool showsTerrain(const LayerPainter& painter, const Tileset& tileset, const Terrain& terrain, Cell cell)
{
    const int index = ArtCell::unpack(painter.at(cell)).number - tileset.firstNumber;
    return std::ranges::any_of(terrain.tiles, [index](const auto& entry) { return entry.second == index; });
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

void paintTerrain(LayerPainter& painter, const Tileset& tileset, const Terrain& terrain, Cell cell, bool present)
{
    if (terrain.tiles.empty() || !painter.reaches(cell) || (!present && !showsTerrain(painter, tileset, terrain, cell)))
        return;
    painter.put(cell, present ? tileset.firstNumber + terrain.tiles.begin()->second : 0);
    retileTerrain(painter, tileset, terrain, CellRange{cell, cell}.grown(1));
}

void retileTerrain(LayerPainter& painter, const Tileset& tileset, const Terrain& terrain, const CellRange& cells)
{
    const TileMap& map = painter.level().map;
    const auto joins = [&](Cell other) {
        const Tile* tile = painter.at(other) != 0 ? map.tileAt(other) : nullptr;
        return !map.range().contains(other) || showsTerrain(painter, tileset, terrain, other)
               || (tile && tile->shape.type == Shape::Type::Slope);
    };
    for (const Cell cell : cells) {
        if (!showsTerrain(painter, tileset, terrain, cell))
            continue;
        unsigned arrangement = 0;
        for (unsigned bit = 0; bit < kNeighbours.size(); ++bit)
            arrangement |= joins(cell + kNeighbours[bit]) ? 1U << bit : 0;
        if (const auto tile = terrain.tiles.find(withoutLooseCorners(arrangement, terrain.corners));
            tile != terrain.tiles.end())
            painter.put(cell, tileset.firstNumber + tile->second);
    }
}

} // namespace tilestep
