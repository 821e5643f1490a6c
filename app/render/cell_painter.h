#pragma once

#include "render/viewport.h"

#include <QImage>

#include <functional>

class QPainter;

namespace tilestep {

/// Paints the cells of a grid that are in view, by filling bands of pixels and handing each to the painter whole.
/// The cost follows the pixels, not the cells. A cell covers the pixels of Viewport::snapped(), so where cells are
/// smaller than a pixel only some of them show.
class CellPainter {
public:
    /// `outside` stands for the cells past the end of a short row.
    CellPainter(QPainter& painter, const Viewport& view, Vec2 tileSize, const Grid& cells, std::int32_t outside = 0);

    /// Fills each cell with the colour of its value. `colorOf` is asked once for each value.
    void paintColors(const std::function<QColor(std::int32_t)>& colorOf);

    /// Stretches the picture of each cell's value over it; a null picture leaves it clear. `pictureOf` is asked once
    /// for each value and size of cell. It keeps rows as wide as a cell, so cells should not be far wider than the
    /// view.
    void paintPictures(const std::function<QImage(std::int32_t, QSize)>& pictureOf);

private:
    /// The pixels of one column or row of cells, which may begin or end out of view.
    struct Lane {
        int index = 0;
        int start = 0;
        int end = 0;
    };

    [[nodiscard]] static std::vector<Lane> lanesInView(const Viewport& view, Axis axis, double tileSize, int count);

    /// Calls `fill(top, bottom, rows)` for each band of pixels, and draws the band if that returns true.
    void paintBands(const std::function<bool(int, int, std::span<const Lane>)>& fill);

    /// Where the band holds a pixel of the view.
    [[nodiscard]] QRgb* pixelAt(int x, int y);

    QPainter& m_painter;
    const Grid& m_cells;
    std::int32_t m_outside;
    std::vector<Lane> m_cols;
    std::vector<Lane> m_rows;
    QRect m_area; ///< the pixels in view that cells cover
    QImage m_band;
    QRgb* m_bandPixels = nullptr;
};

/// The one colour that a picture comes to from afar.
[[nodiscard]] QColor averageColor(const QImage& picture);

} // namespace tilestep
