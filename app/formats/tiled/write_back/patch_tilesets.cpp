#include "formats/references.h"
#include "formats/tiled/tiled_writer.h"
#include "tiled_patch.h"

#include <tilestep/geometry/text.h>

#include <algorithm>
#include <tuple>

namespace tilestep {
namespace {

/// Whether each number stands for the same picture in both.
bool numbersAlike(const Tileset& a, const Tileset& b)
{
    const auto cutOf = [](const Tileset& set) {
        return std::tie(set.firstNumber, set.image, set.tileWidth, set.tileHeight, set.margin, set.spacing, set.columns,
                        set.tileCount);
    };
    return cutOf(a) == cutOf(b);
}

const Tileset* sameTilesetIn(const Level& level, const Tileset& tileset)
{
    const auto found =
        std::ranges::find_if(*level.tilesets, [&](const Tileset& set) { return numbersAlike(set, tileset); });
    return found == level.tilesets->end() ? nullptr : &*found;
}

int firstGidOf(const Object& entry)
{
    return floorToInt(numberMember(entry, "firstgid", 1));
}

std::set<int> tilesOfObjects(TiledNode& map)
{
    std::set<int> numbers;
    map.forEachLayer([&](const TiledNode& layer) {
        for (const TiledObjectNode& object : layer.objects)
            numbers.insert(
                static_cast<int>(static_cast<std::uint32_t>(numberMember(object.keys, "gid")) & ArtCell::kNumberBits));
    });
    return numbers;
}

bool holdsAnyOf(const Tileset& tileset, const std::set<int>& numbers)
{
    const auto first = numbers.lower_bound(tileset.firstNumber);
    return first != numbers.end() && tileset.holds(*first);
}

/// A tileset as an export has it within the map.
Object embeddedTileset(TiledPatch& patch, Tileset tileset)
{
    for (auto& [index, tile] : tileset.tiles)
        tile.collision = patch.ownCollision ? tile.collision : std::nullopt;
    std::erase_if(tileset.tiles, [](const auto& entry) { return entry.second == SheetTile{}; });
    const TiledExport exported = orThrow(toTiledExport({.tilesets = std::vector{std::move(tileset)}}, patch.files));
    patch.lost.insert(exported.lost.begin(), exported.lost.end());
    return objectsMember(exported.root, "tilesets").front();
}

/// `firstNumbers` has the new first number of each tileset that has one.
void renumberLayers(TiledPatch& patch, const std::map<const Tileset*, int>& firstNumbers)
{
    for (auto& [layer, grid] : patch.cells) {
        for (const Cell cell : firstNumbers.empty() ? CellRange{} : grid.range()) {
            ArtCell art = ArtCell::unpack(grid.at(cell));
            const auto moved = firstNumbers.find(art.number == 0 ? nullptr : patch.changes.after.tilesetOf(art.number));
            if (moved == firstNumbers.end())
                continue;
            art.number += moved->second - moved->first->firstNumber;
            grid.set(cell, art.packed());
        }
    }
}

/// A tileset that only a template names must be in the map's own list once a layer uses it.
void listTemplateTilesets(TiledPatch& patch, std::vector<Object>& entries)
{
    for (const auto& [first, file] : patch.reading.templateTilesets) {
        std::set<int> used;
        for (const auto& [layer, grid] : patch.cells) {
            for (const std::int32_t packed : grid.distinctValues())
                used.insert(ArtCell::unpack(packed).number);
        }
        const Tileset* tileset = patch.changes.after.tilesetOf(first);
        if (tileset && sameTilesetIn(patch.changes.before, *tileset) && holdsAnyOf(*tileset, used))
            entries.push_back({{"firstgid", first}, {"source", referenceTo(file, patch.files.path()).toStdString()}});
    }
}

} // namespace

int firstFreeTileNumber(TiledPatch& patch)
{
    // Of a tileset that is missing, only the numbers in use are known.
    std::set<int> taken = tilesOfObjects(patch.map);
    for (const Object& entry : objectsMember(patch.map.keys, "tilesets"))
        taken.insert(firstGidOf(entry)
                     + std::clamp(floorToInt(numberMember(entry, "tilecount")), 1, int{ArtCell::kNumberBits}) - 1);
    for (const Tileset& tileset : patch.reading.imported.tilesets)
        taken.insert(tileset.firstNumber + tileset.tileCount - 1);
    for (const ArtLayer& layer : *patch.changes.before.layers) {
        for (const std::int32_t packed : layer.cells.distinctValues())
            taken.insert(ArtCell::unpack(packed).number);
    }
    return taken.empty() ? 1 : *taken.rbegin() + 1;
}

void patchTilesets(TiledPatch& patch)
{
    const std::vector<Object> listed = objectsMember(patch.map.keys, "tilesets");
    std::vector<Object> entries = listed;
    const std::set<int> ofObjects = tilesOfObjects(patch.map);
    for (const Tileset& old : *patch.changes.before.tilesets) {
        const auto entry = std::ranges::find(entries, old.firstNumber, firstGidOf);
        const Tileset* now = sameTilesetIn(patch.changes.after, old);
        if (now && *now == old)
            continue;
        const bool isEmbedded = entry != entries.end() && !entry->find("source");
        if (!now && entry != entries.end() && !holdsAnyOf(old, ofObjects))
            entries.erase(entry);
        else if (now && isEmbedded && patch.ownCollision)
            *entry = overridden(*entry, merged(embeddedTileset(patch, *now), {{"tiles", Array()}}));
        else if (now)
            patch.lost.insert(concat("changes to the tileset ", inQuotes(old.name)));
    }
    listTemplateTilesets(patch, entries);

    std::map<const Tileset*, int> firstNumbers;
    std::optional<int> next;
    for (const Tileset& tileset : *patch.changes.after.tilesets) {
        if (sameTilesetIn(patch.changes.before, tileset))
            continue;
        Tileset placed = tileset;
        placed.firstNumber = next ? *next : firstFreeTileNumber(patch);
        entries.push_back(embeddedTileset(patch, placed));
        next = placed.firstNumber + std::max(placed.tileCount, 1);
        if (placed.firstNumber != tileset.firstNumber)
            firstNumbers[&tileset] = placed.firstNumber;
    }
    renumberLayers(patch, firstNumbers);
    if (entries != listed)
        patch.map.keys.set("tilesets", Value::arrayOf(entries));
}

} // namespace tilestep
