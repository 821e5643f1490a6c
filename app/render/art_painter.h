#pragma once

#include "document/image_store.h"
#include "render/viewport.h"

class QPainter;

namespace tilestep {

/// Paints the pictures of one art layer that are in view, each at its own size, as Tiled does.
class ArtPainter {
public:
    /// `view` is the map's: the layer's offset is added here.
    ArtPainter(QPainter& painter, const Viewport& view, const Level& level, const ArtLayer& layer, ImageStore& images,
               double milliseconds);

    void paintCells();

    /// Paints each cell in the average colour of its picture.
    void paintCellColors();
    void paintDecals();

private:
    struct Placed {
        QImage picture; ///< with the layer's tint
        Box box;        ///< from its cell's corner
    };

    [[nodiscard]] const Placed& placed(std::int32_t packed);
    [[nodiscard]] CellRange cellsReachingView() const;
    [[nodiscard]] bool tilesKeepToTheirCells();
    [[nodiscard]] QImage tinted(QImage picture) const;
    void paintRepeated(const Decal& decal, const QImage& picture);

    QPainter& m_painter;
    Viewport m_view;
    const Level& m_level;
    const ArtLayer& m_layer;
    ImageStore& m_images;
    double m_milliseconds;
    std::unordered_map<std::int32_t, Placed> m_placed;
};

/// The picture of an art cell at a time. Null for a cell that is empty.
[[nodiscard]] QImage artImage(const Level& level, ImageStore& images, ArtCell art, double milliseconds = 0);

/// What each of a level's animated tiles shows at a time.
[[nodiscard]] std::vector<int> animationFramesAt(const Level& level, double milliseconds);

/// All that the picture of any tile may cover, from the corner of its cell.
[[nodiscard]] Box reachOfTiles(const Level& level);

} // namespace tilestep
