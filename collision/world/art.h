#pragma once

#include <tilestep/geometry/box.h>
#include <tilestep/world/tile_rules.h>
#include <tilestep/world/value.h>

#include <map>

namespace tilestep {

/// One cell of an art layer: a tile's number across all tilesets, and flip bits, both as Tiled has them. 0 is empty.
struct ArtCell {
    static constexpr std::uint32_t kFlipX = 0x8000'0000;
    static constexpr std::uint32_t kFlipY = 0x4000'0000;
    static constexpr std::uint32_t kFlipDiagonal = 0x2000'0000; ///< swaps x and y, before the other two apply
    static constexpr std::uint32_t kNumberBits = 0x0fff'ffff;

    int number = 0;
    std::uint32_t flips = 0;

    [[nodiscard]] static constexpr ArtCell unpack(std::int32_t packed)
    {
        const auto bits = static_cast<std::uint32_t>(packed);
        return {static_cast<int>(bits & kNumberBits), bits & (kFlipX | kFlipY | kFlipDiagonal)};
    }
    [[nodiscard]] constexpr std::int32_t packed() const
    {
        return static_cast<std::int32_t>(static_cast<std::uint32_t>(number) | flips);
    }
};

struct AnimationFrame {
    int tile = 0; ///< an index into the same sheet
    int milliseconds = 100;

    friend bool operator==(AnimationFrame, AnimationFrame) = default;
};

/// What a tileset says about one tile of its sheet.
struct SheetTile {
    std::optional<TileId> collision; ///< the id that painting it writes into the map
    std::vector<AnimationFrame> animation;
    Object unknown;
    std::string image;       ///< a picture of its own, in a tileset that is a collection of images
    std::optional<Box> rect; ///< the part of that picture; all of it if absent

    friend bool operator==(const SheetTile&, const SheetTile&) = default;
};

/// Tiles of one material, each drawn for one arrangement of neighbours of that material.
struct Terrain {
    std::string name;
    bool corners = false; ///< whether diagonal neighbours count: 47 arrangements, not 16

    /// Sheet indices by arrangement. Its bits run clockwise: 1 north, 2 north-east, 4 east, and so on to 128.
    std::map<int, int> tiles;
    Object unknown;

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

/// An image cut into tiles, indexed row by row from 0, or a collection of tiles that each have an image.
///
/// A tile is drawn at its own size, with its bottom-left corner on its cell's.
struct Tileset {
    std::string name;
    std::string image;   ///< a path, relative to the level's file; empty for a collection
    int firstNumber = 1; ///< the ArtCell number of tile 0
    int tileWidth = 16;
    int tileHeight = 16;
    int margin = 0;
    int spacing = 0;
    int columns = 1;
    int tileCount = 0;
    std::map<int, SheetTile> tiles;
    std::vector<Terrain> terrains;
    Object unknown;
    Vec2 offset;             ///< pixels by which its tiles are moved when drawn
    std::string transparent; ///< "#rrggbb": the colour of the image that is not drawn
    bool fitsCells = false;  ///< its tiles are stretched over their cells

    [[nodiscard]] bool holds(int number) const { return number >= firstNumber && number - firstNumber < tileCount; }
    [[nodiscard]] const SheetTile* tile(int index) const
    {
        const auto found = tiles.find(index);
        return found == tiles.end() ? nullptr : &found->second;
    }

    friend bool operator==(const Tileset&, const Tileset&) = default;
};

/// A picture on an art layer that keeps to no cell: a backdrop, a prop, or a tile on top of another.
struct Decal {
    Box box;                 ///< what the picture is stretched over
    std::int32_t tile = 0;   ///< a packed ArtCell, or 0 for `image`
    std::string image;       ///< a path, relative to the level's file
    std::optional<Box> rect; ///< the part of `image`; all of it if absent
    std::string transparent; ///< "#rrggbb": the colour of `image` that is not drawn
    double rotation = 0;     ///< degrees clockwise, about the box's top-left corner
    double opacity = 1;
    bool repeatsX = false; ///< over the whole width of the map
    bool repeatsY = false;
    std::uint32_t flips = 0; ///< of `image`: ArtCell::kFlipX and kFlipY. A tile has its own

    friend bool operator==(const Decal&, const Decal&) = default;
};

struct ArtLayer {
    std::string name;
    bool front = false; ///< drawn over the collision layer and the entities
    bool visible = true;
    bool locked = false;
    bool collides = false; ///< its tiles write their collision ids into the map
    double opacity = 1;
    Grid cells; ///< packed ArtCells
    Object unknown;
    Vec2 offset;                       ///< pixels by which the whole layer is moved when drawn
    std::string tint;                  ///< "#rrggbb" or "#aarrggbb", which multiplies its colours
    Shared<std::vector<Decal>> decals; ///< drawn in order, over the cells
    std::string group;                 ///< the name of the group that it is in, if any; `/` nests them

    /// How far it scrolls for each pixel that the camera does: 0 stays on the screen, and 1 keeps to the map.
    Vec2 parallax{1, 1};
    std::optional<Vec2> parallaxOrigin; ///< the camera's middle when it lies where it is drawn; by default the map's

    std::optional<Shared<TileRules>> rules; ///< what the editor paints it by, if not by hand
    bool isOverflow = false; ///< it takes the tiles that the rules of a layer below put on top of their others

    [[nodiscard]] bool hasParallax() const { return parallax != Vec2{1, 1}; }

    /// How far its parallax moves it, for a camera that looks at a point of a map.
    [[nodiscard]] Vec2 shiftFor(Vec2 camera, const Box& map) const
    {
        const Vec2 away = camera - parallaxOrigin.value_or(map.centre());
        return {away.x * (1 - parallax.x), away.y * (1 - parallax.y)};
    }

    friend bool operator==(const ArtLayer&, const ArtLayer&) = default;
};

} // namespace tilestep
