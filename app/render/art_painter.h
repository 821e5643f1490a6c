#pragma once

#include "document/image_store.h"
#include "render/cell_painter.h"

namespace tilestep {

/// Paints the pictures of one art layer, each at its own size, as Tiled does. The layer's cells may change between
/// calls, but nothing else about the level.
class ArtPainter {
public:
    ArtPainter(const Level& level, int layer, ImageStore& images, double milliseconds);
    Q_DISABLE_COPY_MOVE(ArtPainter)

    [[nodiscard]] const ArtLayer& layer() const { return (*m_level.layers)[m_layer]; }

    /// `view` is the map's: the layer's offset is added here, and with a `camera` its parallax. Unless `asPictures`,
    /// each cell gets the average colour of its picture.
    void paint(QPainter& painter, Viewport view, bool asPictures, std::optional<Vec2> camera = {});

private:
    struct Placed {
        QImage picture; ///< with the layer's tint
        Box box;        ///< from its cell's corner
    };

    [[nodiscard]] const Placed& placed(std::int32_t packed);
    [[nodiscard]] CellRange cellsReaching(const Viewport& view) const;
    [[nodiscard]] bool tilesKeepToTheirCells(const Viewport& view);
    [[nodiscard]] QImage tinted(QImage picture) const;
    void paintPictures(QPainter& painter, const Viewport& view);
    void paintDecals(QPainter& painter, const Viewport& view);
    void paintRepeated(QPainter& painter, const Viewport& view, const Decal& decal, const QImage& picture) const;

    const Level& m_level;
    int m_layer;
    ImageStore& m_images;
    double m_milliseconds;
    Vec2 m_shift; ///< of the layer, in the view that is being painted
    std::unordered_map<std::int32_t, Placed> m_placed;
    CellColorPainter m_colors;
    CellPicturePainter m_pictures;
};

/// The picture of an art cell at a time. Null for a cell that is empty.
[[nodiscard]] QImage artImage(const Level& level, ImageStore& images, ArtCell art, double milliseconds = 0);

/// What each of a level's animated tiles shows at a time.
[[nodiscard]] std::vector<int> animationFramesAt(const Level& level, double milliseconds);

/// All that the picture of any tile may cover, from the corner of its cell.
[[nodiscard]] Box reachOfTiles(const Level& level);

} // namespace tilestep
