#pragma once

#include "godot_cells.h"
#include "godot_project.h"

namespace tilestep {

struct GodotPolygon {
    int physicsLayer = 0;
    std::vector<Vec2> points; ///< from the middle of the cell
    bool isOneWay = false;
};

/// One alternative of a tile. Its flips and origin apply to its picture, and not to its polygons.
struct GodotTile {
    std::uint32_t flips = 0;
    Vec2 origin;
    std::map<std::pair<int, int>, GodotPolygon> polygons; ///< by physics layer and index
    Object data;                                          ///< its custom data, by name
    bool hasVelocity = false;
};

/// A picture in an atlas, and the tiles that share it.
struct GodotAtlasTile {
    Cell size{1, 1}; ///< in cells of the atlas
    int frameColumns = 0;
    Cell frameGap;
    double speed = 1;
    std::map<int, double> frameSeconds; ///< empty if it is not animated
    std::map<int, GodotTile> alternatives;

    /// Where in the atlas a frame lies, if the first is at `first`.
    [[nodiscard]] Cell frameAt(Cell first, int frame) const;
};

/// An atlas, or a collection of scenes.
struct GodotSource {
    std::string name;
    const GodotEntry* texture = nullptr;
    Cell margins;
    Cell separation;
    Cell region{16, 16};
    std::map<Cell, GodotAtlasTile> tiles;
    std::map<int, const GodotEntry*> scenes;

    /// The pixels of the texture that `size` cells of the atlas cover.
    [[nodiscard]] Box areaOf(Cell first, Cell size) const;
};

struct GodotPhysicsLayer {
    std::uint32_t bits = 1;
    std::string name; ///< only in Tilestep's exports
};

struct GodotTileSet {
    Cell tileSize{16, 16};
    std::map<int, GodotPhysicsLayer> physics;
    std::map<int, GodotSource> sources;

    [[nodiscard]] Vec2 cellSize() const { return Pixel{tileSize.col, tileSize.row}.corner(); }

    /// Each is null if the set has no such thing.
    [[nodiscard]] const GodotTile* tile(const GodotTileRef& ref) const;
    [[nodiscard]] const GodotEntry* scene(const GodotTileRef& ref) const;
};

/// It refuses, in the name of `reference`, a set that is not of square cells or is still Godot 3's.
[[nodiscard]] GodotTileSet readGodotTileSet(const GodotObject& resource, const GodotEntry& reference,
                                            GodotProject& project);

} // namespace tilestep
