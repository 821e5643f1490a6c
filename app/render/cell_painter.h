#pragma once

#include "render/stretched_picture.h"
#include "render/value_memo.h"
#include "render/viewport.h"

#include <deque>

class QPainter;

// These paint the cells of a grid by filling bands of pixels and handing each to the painter whole, so the cost follows
// the pixels, not the cells. A cell covers the pixels of Viewport::snapped(): where cells are smaller than a pixel,
// only some of them show.

namespace tilestep {

/// A grid as it lies on a map.
struct CellLayer {
    const Grid& cells;
    Vec2 tileSize;
    std::int32_t outside = 0; ///< stands for the cells past the end of a short row
};

/// Fills each cell with the colour of its value.
class CellColorPainter {
public:
    /// `colorOf` is asked once for each value.
    explicit CellColorPainter(std::function<QColor(std::int32_t)> colorOf);

    void paint(QPainter& painter, const Viewport& view, const CellLayer& layer);

private:
    ValueMemo<QRgb> m_pixelOf;
};

/// Stretches the picture of each cell's value over it. It keeps rows as wide as a cell, so cells should not be far
/// wider than the view.
class CellPicturePainter {
public:
    using PictureOf = std::function<QImage(std::int32_t, QSize)>;

    /// `pictureOf` is asked once for each value and size of cell. A null picture leaves the cell clear.
    explicit CellPicturePainter(PictureOf pictureOf) : m_pictureOf(std::move(pictureOf)) {}

    void paint(QPainter& painter, const Viewport& view, const CellLayer& layer);

private:
    struct PicturesOfSize {
        PicturesOfSize(const PictureOf& pictureOf, QSize cellSize);
        Q_DISABLE_COPY_MOVE(PicturesOfSize)

        QSize size;
        std::deque<StretchedPicture> pictures;
        ValueMemo<const StretchedPicture*> ofValue;
    };

    [[nodiscard]] const StretchedPicture& stretched(std::int32_t value, QSize size);

    PictureOf m_pictureOf;

    /// By whether the width and the height are odd: at one zoom, rounding makes cells differ by a pixel.
    std::array<std::unique_ptr<PicturesOfSize>, 4> m_sizes;
};

/// Whether a painter's output is made of pixels, unlike that of an SVG file.
[[nodiscard]] bool paintsPixels(const QPainter& painter);

} // namespace tilestep
