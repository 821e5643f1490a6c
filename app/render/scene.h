#pragma once

#include "playback/take_queries.h"
#include "render/map_cache.h"
#include "render/overlays.h"

#include <tilestep/analysis/reach/jump_arcs.h>

namespace tilestep {

class RoomPictures;

/// How a level and a run are shown. The views and the exports share it.
struct Look {
    MapLook map = MapLook::Both;
    Overlays overlays;
    bool grid = true;
    bool legend = true;
    bool dimmed = false;   ///< the art is darkened, so that the overlays stand out
    bool parallax = false; ///< layers scroll as they would for a camera that has this view

    [[nodiscard]] MapStyle mapStyle(const Theme& theme, double milliseconds) const
    {
        return {theme, map, grid ? GridLines::Always : GridLines::CloseUp, milliseconds};
    }
};

/// One frame of a run, and what is being asked about it. It owns nothing; the pointers may be null.
struct Scene {
    const Level& level; ///< for the map and its art, which may be newer than the recording
    const Recording& recording;
    const FrameSnapshot& snapshot;
    std::optional<int> stage;
    const Ghost* ghost = nullptr;
    const Comparison* comparison = nullptr;
    const Reason* litReason = nullptr;

    // If the recording is of a project.
    const Project* project = nullptr; ///< which may be newer than the recording; if null, the recording's
    std::optional<int> room;          ///< that `level` is, as the recording numbers them

    /// The same, with the level of the room in which the frame was played.
    [[nodiscard]] Scene asPlayed() const;

    /// The followed entity's box at the end of the frame, or of the stage. Absent while it is in another room.
    [[nodiscard]] std::optional<Box> followedBox() const;
};

/// Paints a whole frame: map, entities, paths, overlays and legend. In a project it is of the room that was played in,
/// and with `neighbours` of those around it too.
void paintScene(QPainter& painter, const Viewport& view, const Scene& given, const Look& look, MapCache& map,
                const Theme& theme, RoomPictures* neighbours = nullptr);

/// Paints the followed entity's path through `frames`, and beside it those of the ghost and the compared resolvers.
void paintPaths(OverlayPainter& overlay, const Scene& scene, FrameSpan frames, bool withOwn = true);

/// Paints jumps of a box of `size`, each with where it ends.
void paintJumpArcs(OverlayPainter& overlay, std::span<const JumpArc> arcs, Vec2 size, Vec2 tileSize);

} // namespace tilestep
