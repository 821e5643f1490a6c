#pragma once

#include "formats/output_files.h"

#include <tilestep/world/level.h>

namespace tilestep {

/// A level as a Tiled map, laid out as in Tiled's JSON, except that each tile layer's `data` is a Grid.
struct TiledExport {
    Object root;
    std::set<std::string> lost; ///< a phrase for each kind of thing that the map cannot hold
};

struct TiledWriter;

/// What a map for a game engine has beyond the usual one.
struct TiledExtras {
    std::function<void(TiledWriter&)> addLayers; ///< called once the collision layer is there
    bool outlinesBlocks = true;                  ///< a whole solid tile has a rectangle as its collision shape
};

/// Adds to `files` the images that the map needs beside it.
[[nodiscard]] Result<TiledExport> toTiledExport(const Level& level, OutputFiles& files, const TiledExtras& extras = {});

[[nodiscard]] std::string tmjText(const Object& map);

/// Adds to `lost` if some text has characters that XML forbids.
[[nodiscard]] std::string tmxText(const Object& map, std::set<std::string>& lost);

/// One export under way.
struct TiledWriter {
    const Level& level;
    OutputFiles& files;
    Object json; ///< the level's descriptions, without cells or art, as its own file has them
    TiledExtras extras;
    Grid collisionNumbers; ///< the cells of the collision layer
    Array tilesets;
    Array layers;
    std::set<std::string> lost;
    std::int64_t nextNumber = 1; ///< the first tile number that no tileset has
    int nextObjectId = 1;
    std::optional<Vec2> parallaxOrigin;
    std::map<std::size_t, QStringList> groups; ///< that each of `layers` is in, outermost first

    /// Gives a layer its id and the keys that every layer must have.
    void addLayer(std::string_view type, Object layer);

    /// Gives an object its id and the keys that every object must have.
    [[nodiscard]] Object newObject(const Box& box, const Object& more = {});

    /// The custom properties among the keys of `what` that Tilestep does not know. The other keys are lost.
    [[nodiscard]] Object customProperties(const Object& unknown, std::string_view what);
};

/// Tiled's list of typed properties. A list or an object becomes its JSON text.
[[nodiscard]] Array tiledPropertyList(const Object& properties);

/// The keys of a tile, entity or boundary and then its own `properties`, side by side, for an engine to read.
[[nodiscard]] Object flatProperties(const Object& described, std::initializer_list<std::string_view> except);

/// The points of a polygon object whose own position is 0, 0.
[[nodiscard]] Array tiledPointList(const Polygon& polygon);

/// A polygon or a polyline, whose type is its role.
[[nodiscard]] Object tiledShapeObject(TiledWriter& writer, const CollisionShape& shape, const Object& properties);

void addArtTilesets(TiledWriter& writer);
void addArtLayer(TiledWriter& writer, ArtLayer layer);

/// An image layer can be moved and repeated, but not cut, stretched, flipped or turned.
[[nodiscard]] bool suitsImageLayer(const Decal& decal);
void addCollisionLayer(TiledWriter& writer);

} // namespace tilestep
