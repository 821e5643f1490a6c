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
    void paintDecals();

    /// The picture of a cell, with the layer's tint.
    [[nodiscard]] const QImage& pictureOf(std::int32_t packed);

private:
    struct Placed {
        QImage picture;
        Box box; ///< from its cell's corner
    };

    [[nodiscard]] const Placed& placed(std::int32_t packed);
    [[nodiscard]] CellRange cellsReachingView() const;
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

} // namespace tilestep
