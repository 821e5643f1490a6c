#pragma once

#include <tilestep/analysis/outlines.h>
#include <tilestep/world/level.h>

// A level's collision in the only forms that game engines all take: rectangles and convex polygons.

namespace tilestep {

/// All in map pixels.
struct EngineGeometry {
    std::vector<Box> solids;     ///< with the solid edges of the map and the solid static entities that stay
    std::vector<Polygon> slopes; ///< the rest of the solid area
    std::vector<Box> oneWay;     ///< only their tops matter
    std::vector<Box> ladders;
    std::vector<Box> deadly;
    std::vector<LedgeStrip> ledges;
    bool hasLines = false;         ///< solid polylines were given a thickness
    bool hasSlopingOneWay = false; ///< which became steps
};

/// Whether the id fills its cell, for an entity of `group`.
[[nodiscard]] bool isWholeBlock(const TileMap& map, TileId id, std::string_view group);

/// What an entity of `group` meets. Whole blocks are left out unless `withBlocks`.
[[nodiscard]] Result<EngineGeometry> engineGeometry(const Level& level, std::string_view group, bool withBlocks);

} // namespace tilestep
