#include "tiled_terrains.h"

#include <tilestep/geometry/text.h>

#include <bit>

namespace tilestep {
namespace {

constexpr unsigned kWangSides = 0b0101'0101;
constexpr unsigned kWangCorners = 0b1010'1010;

/// A tile with the colours around it, clockwise from the north as an arrangement's bits are. 0 is no colour.
struct WangTile {
    int index = 0;
    std::array<int, 8> colors{};

    [[nodiscard]] unsigned placesOf(int color) const
    {
        unsigned places = 0;
        for (unsigned place = 0; place < colors.size(); ++place)
            places |= colors[place] == color ? 1U << place : 0;
        return places;
    }
};

/// Our terrains have one colour, so of those that it borders on, this keeps to the one with the most shapes.
std::map<unsigned, int> wangTilesByShape(const std::vector<WangTile>& tiles, int color, unsigned counted)
{
    std::map<int, std::map<unsigned, int>> byNeighbour;
    std::optional<int> whole;
    for (const WangTile& tile : tiles) {
        const unsigned own = tile.placesOf(color) & counted;
        if (own == counted) {
            whole = whole.value_or(tile.index);
        } else if (const int other = tile.colors[std::countr_zero(counted & ~own)];
                   own != 0 && ((own | tile.placesOf(other)) & counted) == counted) {
            byNeighbour[other].try_emplace(own, tile.index);
        }
    }
    const auto best = std::ranges::max_element(byNeighbour, {}, [](const auto& entry) { return entry.second.size(); });
    std::map<unsigned, int> shapes = best == byNeighbour.end() ? std::map<unsigned, int>() : best->second;
    if (whole)
        shapes[counted] = *whole;
    return shapes;
}

/// `counted` are the places that have colours in this kind of set.
void addWangTerrains(const std::vector<Field>& colors, const std::vector<WangTile>& tiles, unsigned counted,
                     Tileset& tileset)
{
    for (int color = 1; color <= std::ssize(colors); ++color) {
        Terrain terrain{.corners = counted != kWangSides};
        Members(colors[color - 1]).read("name", terrain.name);
        if (terrain.name.empty())
            terrain.name = concat("terrain ", tileset.terrains.size() + 1);
        const std::map<unsigned, int> shapes = wangTilesByShape(tiles, color, counted);
        for (unsigned arrangement = 0; arrangement <= UINT8_MAX; ++arrangement) {
            const auto sides = static_cast<std::uint8_t>(arrangement & kWangSides);
            const unsigned possible = sides | (terrain.corners ? std::rotl(sides, 1) & std::rotr(sides, 1) : 0);
            if (const auto tile = shapes.find(arrangement & counted);
                (arrangement & ~possible) == 0 && tile != shapes.end())
                terrain.tiles[static_cast<int>(arrangement)] = tile->second;
        }
        if (!terrain.tiles.empty())
            tileset.terrains.push_back(std::move(terrain));
    }
}

constexpr std::size_t kMostWangColors = 255;

void readWangSet(Members set, Tileset& tileset)
{
    std::vector<WangTile> tiles;
    unsigned colored = 0;
    for (const Field& element : set.elements("wangtiles")) {
        Members members(element);
        WangTile tile{members.require("tileid").integer(0)};
        std::ranges::transform(members.elements("wangid", tile.colors.size()), tile.colors.begin(),
                               [](const Field& color) { return color.integer(0); });
        const auto isSet = [&](const char* key) { return members.find(key) && members.require(key).value() == true; };
        if (tile.index >= tileset.tileCount || isSet("hflip") || isSet("vflip") || isSet("dflip"))
            continue;
        colored |= ~tile.placesOf(0);
        tiles.push_back(tile);
    }
    const unsigned counted =
        ((colored & kWangSides) != 0 ? kWangSides : 0) | ((colored & kWangCorners) != 0 ? kWangCorners : 0);
    if (counted != 0)
        addWangTerrains(set.elements("colors", kMostWangColors), tiles, counted, tileset);
    // Before version 1.5, corners and sides each had colours of their own.
    addWangTerrains(set.elements("cornercolors", kMostWangColors), tiles, kWangCorners, tileset);
    addWangTerrains(set.elements("edgecolors", kMostWangColors), tiles, kWangSides, tileset);
}

/// Before there were sets, each tile named the terrains of its corners, in reading order and counting from 0.
void readOldTiledTerrains(Members& members, Tileset& tileset)
{
    const auto listed = members.find("tiles");
    std::vector<std::pair<int, Field>> described;
    if (listed && listed->value().as<Object>()) {
        described = listed->numberedMembers(0, INT32_MAX);
    } else {
        for (const Field& tile : members.elements("tiles"))
            described.emplace_back(Members(tile).require("id").integer(0), tile);
    }
    std::vector<WangTile> tiles;
    for (const auto& [index, field] : described) {
        constexpr std::array kPlaces{7, 1, 5, 3};
        const std::vector<Field> corners = Members(field).elements("terrain", kPlaces.size());
        WangTile tile{index};
        for (std::size_t corner = 0; corner < corners.size(); ++corner)
            tile.colors[kPlaces[corner]] = corners[corner].integer(-1, kMostWangColors) + 1;
        if (index < tileset.tileCount)
            tiles.push_back(tile);
    }
    addWangTerrains(members.elements("terrains", kMostWangColors), tiles, kWangCorners, tileset);
}

} // namespace

void readTiledTerrains(Members& members, Tileset& tileset, ImportedMap& imported)
{
    const auto take = [&](const auto& read) {
        const std::size_t count = tileset.terrains.size();
        const auto grew = guarded([&] {
            read();
            return tileset.terrains.size() > count;
        });
        if (!grew || !*grew)
            imported.warn(concat("A terrain set of the tileset ", inQuotes(tileset.name),
                                 " was left out: ", grew ? "it has no tiles" : grew.error().message(), "."));
    };
    for (const Field& set : members.elements("wangsets"))
        take([&] { readWangSet(Members(set), tileset); });
    if (!members.elements("terrains").empty())
        take([&] { readOldTiledTerrains(members, tileset); });
}

} // namespace tilestep
