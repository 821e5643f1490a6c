#pragma once

#include "formats/import/source_changes.h"
#include "formats/output_files.h"
#include "formats/tiled/tiled_reader.h"
#include "tiled_paths.h"

#include <functional>
#include <list>
#include <map>
#include <set>

// Makes in a parsed Tiled map the changes that were made to its level. Like the reader, it throws a ParseError.

namespace tilestep {

struct TiledObjectNode {
    Object keys;
    std::string sourceId; ///< empty for a new one
};

/// A layer, a group or the map itself.
struct TiledNode {
    Object keys; ///< its `layers` and `objects` are out of date
    std::string sourceId;
    TiledNode* parent = nullptr;
    std::list<TiledNode> layers;
    std::list<TiledObjectNode> objects;

    [[nodiscard]] bool is(std::string_view type) const { return textMember(keys, "type") == type; }

    /// Its own offset and those of its groups.
    [[nodiscard]] Vec2 offset() const;

    /// Visits the layers and groups within it, bottom to top.
    void forEachLayer(const std::function<void(TiledNode&)>& visit);

    [[nodiscard]] Value value() const;
};

/// One write-back under way.
struct TiledPatch {
    TiledPatch(const Object& root, TiledReading& source, SourceChanges made, TiledPaths& rebasing, OutputFiles& output);
    Q_DISABLE_COPY_MOVE(TiledPatch)
    ~TiledPatch() = default;

    TiledReading& reading;
    SourceChanges changes;
    TiledPaths& paths;
    OutputFiles& files;
    TiledNode map;
    std::map<std::string, TiledNode*> layers; ///< by source id
    TiledNode* ownCollision = nullptr;        ///< the collision layer, if the map is an export of ours
    bool isInfinite = false;
    Cell origin;                           ///< the file's cell that is the edited level's first
    std::map<const ArtLayer*, Grid> cells; ///< what each layer of the edited level is to hold
    std::vector<Box> disturbed;            ///< where objects were changed, which may change the cells under them
    std::set<std::string> lost;
    std::vector<std::string> warnings;

    [[nodiscard]] Vec2 pixelsOf(Cell cell) const;

    /// What turns the position of an object of this layer into the level's pixels.
    [[nodiscard]] Vec2 toLevel(const TiledNode& layer) const { return layer.offset() - pixelsOf(origin); }

    /// Adds a layer above all others, with a fresh id and the keys that every layer must have.
    TiledNode& addLayer(std::string_view type, const std::string& name);

    /// Adds an object with a fresh id.
    TiledObjectNode& addObject(TiledNode& layer, Object keys);

    /// Sets the properties of `holder` that differ between two sets of plain ones. Each keeps its type if it can.
    void patchProperties(Object& holder, const Object& before, const Object& after);

private:
    void adopt(TiledNode& node, TiledIds& layerIds, TiledIds& objectIds);
    [[nodiscard]] Object withValue(Object typed, const Value* before, const Value& after);
    void patchList(std::vector<Object>& typed, const Object& before, const Object& after);

    double m_nextLayerId = 1;
    double m_nextObjectId = 1;
};

/// Sets a number unless it is there already, or is absent and 0. It drops the noise that sums leave in the last digits.
void setTiledNumber(Object& keys, std::string_view key, double number);

/// The custom properties of a level or an art layer.
[[nodiscard]] Object customPropertiesIn(const Object& unknown);

/// The value of a typed property, or null.
[[nodiscard]] Value tiledPropertyOf(const Object& holder, std::string_view name);

/// Moves a layer of any kind by its offset.
void moveTiledLayer(Object& keys, Vec2 delta);

/// A layer's keys for cells that are all empty, in the encoding that the map's other layers have.
void giveEmptyCells(TiledPatch& patch, TiledNode& layer);

/// Writes the cells of `after` that differ from `before`. Both are in the edited level's frame.
void patchCells(TiledPatch& patch, TiledNode& layer, const Grid& before, const Grid& after);

/// Brings the map's size, and the places of all that is in it, in line with a resize.
void patchSize(TiledPatch& patch);

/// Changes `cells` so that they give the collision that was painted directly, as far as the map's tiles can.
void paintCollisionAsTiles(TiledPatch& patch);

/// The first tile number above all that the map has a use for.
[[nodiscard]] int firstFreeTileNumber(TiledPatch& patch);

/// Adds and removes tilesets, and renumbers `cells` to match.
void patchTilesets(TiledPatch& patch);

void patchObjects(TiledPatch& patch);
void patchLayers(TiledPatch& patch);

/// In an export of ours, writes anew what takeOwnExport() takes, where that has changed.
void patchOwnExport(TiledPatch& patch);

/// Reads the patched map, and warns of the cells that do not collide as the level's do.
void checkCollision(TiledPatch& patch, const Value& patched, ReadOptions options);

} // namespace tilestep
