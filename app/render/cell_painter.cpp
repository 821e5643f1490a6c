#include "cell_painter.h"

#include <QPaintEngine>
#include <QPainter>

namespace tilestep {
namespace {

/// The pixels of one column or row of cells, which may begin or end out of view.
struct PixelSpan {
    int index = 0;
    int start = 0;
    int end = 0;
};

std::vector<PixelSpan> spansInView(const Viewport& view, const CellLayer& layer, Axis axis)
{
    const int length = ceilToInt(axis == Axis::X ? view.size.width() : view.size.height());
    const int count = axis == Axis::X ? layer.cells.cols() : layer.cells.rows();
    const double size = layer.tileSize[axis];
    const auto edge = [&](int index) { return Viewport::wholePixel((index * size - view.origin[axis]) * view.zoom); };
    std::vector<PixelSpan> spans;
    int index = std::max(floorToInt((view.origin[axis] - 1 / view.zoom) / size), 0);
    for (double start = edge(index), end = 0; index < count && start < length; ++index, start = end) {
        end = edge(index + 1);
        if (end > std::max(start, 0.0))
            spans.push_back({index, static_cast<int>(start), static_cast<int>(end)});
    }
    return spans;
}

/// Some rows of the pixels in view that cells cover.
struct PixelBand {
    QRect rect;
    std::span<const PixelSpan> rows; ///< those that reach into it
    QRgb* pixels = nullptr;
    std::ptrdiff_t stride = 0; ///< leaves room after each row for StretchedPicture::copy()

    [[nodiscard]] QRgb* line(int y) const { return pixels + (y - rect.y()) * stride; }
    [[nodiscard]] int firstY(const PixelSpan& row) const { return std::max(row.start, rect.top()); }
    [[nodiscard]] int endY(const PixelSpan& row) const { return std::min(row.end, rect.bottom() + 1); }
};

/// Has `fill` fill one band after another, and draws those for which it returns true.
void paintBands(QPainter& painter, const Viewport& view, const std::vector<PixelSpan>& cols,
                const std::vector<PixelSpan>& rows, const std::function<bool(const PixelBand&)>& fill)
{
    if (cols.empty() || rows.empty())
        return;
    const QRect area =
        QRect(QPoint(cols.front().start, rows.front().start), QPoint(cols.back().end - 1, rows.back().end - 1))
        & view.rect().toAlignedRect();

    // Small enough to stay in the processor's cache between being filled and being drawn.
    constexpr int kPixelsInBand = 64 * 1024;
    const int stride = area.width() + StretchedPicture::kCopyStep;
    const int height = std::max(kPixelsInBand / stride, 1);
    thread_local std::vector<QRgb> pixels;
    pixels.resize(std::max(kPixelsInBand, stride));

    for (int top = area.top(); top <= area.bottom(); top += height) {
        const QRect rect = QRect(area.x(), top, area.width(), height) & area;
        const std::span inBand(std::ranges::upper_bound(rows, top, {}, &PixelSpan::end),
                               std::ranges::upper_bound(rows, rect.bottom(), {}, &PixelSpan::start));
        if (fill({rect, inBand, pixels.data(), stride}))
            painter.drawImage(rect.topLeft(),
                              QImage(reinterpret_cast<const uchar*>(pixels.data()), rect.width(), rect.height(),
                                     stride * qsizetype{sizeof(QRgb)}, QImage::Format_ARGB32_Premultiplied));
    }
}

/// Reads the cells of a row from `first` on into `values`.
void readCells(const CellLayer& layer, Cell first, std::span<std::int32_t> values)
{
    auto next = values.begin();
    layer.cells.visitRow(first, first.col + static_cast<int>(values.size()) - 1,
                         [&](Cell, auto piece) { next = std::copy(piece.begin(), piece.end(), next); });
    std::fill(next, values.end(), layer.outside);
}

} // namespace

bool paintsPixels(const QPainter& painter)
{
    return painter.paintEngine()->type() == QPaintEngine::Raster;
}

CellColorPainter::CellColorPainter(std::function<QColor(std::int32_t)> colorOf)
    : m_pixelOf([colorOf = std::move(colorOf)](std::int32_t value) { return qPremultiply(colorOf(value).rgba()); })
{
}

void CellColorPainter::paint(QPainter& painter, const Viewport& view, const CellLayer& layer)
{
    const std::vector<PixelSpan> cols = spansInView(view, layer, Axis::X);
    std::vector<int> colOfPixel;
    for (const PixelSpan& col : cols)
        colOfPixel.resize(std::min(col.end, ceilToInt(view.size.width())) - std::max(cols.front().start, 0), col.index);

    std::vector<std::int32_t> values;
    paintBands(painter, view, cols, spansInView(view, layer, Axis::Y), [&](const PixelBand& band) {
        values.resize(band.rows.size() * Grid::kChunkSide);
        // A chunk's width at a time, and reading all its rows before using any, so that the waits for memory overlap.
        for (auto first = colOfPixel.begin(), last = first; first != colOfPixel.end(); first = last) {
            last = std::lower_bound(first, colOfPixel.end(), (*first / Grid::kChunkSide + 1) * Grid::kChunkSide);
            const int firstCol = *first;
            const auto valuesOf = [&](std::size_t row) {
                return std::span(values).subspan(row * Grid::kChunkSide, last[-1] - firstCol + 1);
            };
            for (std::size_t row = 0; row < band.rows.size(); ++row)
                readCells(layer, {firstCol, band.rows[row].index}, valuesOf(row));
            for (std::size_t row = 0; row < band.rows.size(); ++row)
                std::transform(
                    first, last, band.line(band.firstY(band.rows[row])) + (first - colOfPixel.begin()),
                    [this, firstCol, ofRow = valuesOf(row)](int col) { return m_pixelOf(ofRow[col - firstCol]); });
        }
        for (const PixelSpan& row : band.rows) {
            for (int y = band.firstY(row) + 1; y < band.endY(row); ++y)
                std::copy_n(band.line(y - 1), band.rect.width(), band.line(y));
        }
        return true;
    });
}

CellPicturePainter::PicturesOfSize::PicturesOfSize(const PictureOf& pictureOf, QSize cellSize)
    : size(cellSize),
      ofValue([this, pictureOf](std::int32_t value) { return &pictures.emplace_back(pictureOf(value, size), size); })
{
}

inline const StretchedPicture& CellPicturePainter::stretched(std::int32_t value, QSize size)
{
    std::unique_ptr<PicturesOfSize>& kept = m_sizes[size.width() % 2U * 2 + size.height() % 2U];
    if (!kept || kept->size != size) [[unlikely]]
        kept = std::make_unique<PicturesOfSize>(m_pictureOf, size);
    return *kept->ofValue(value);
}

void CellPicturePainter::paint(QPainter& painter, const Viewport& view, const CellLayer& layer)
{
    const std::vector<PixelSpan> cols = spansInView(view, layer, Axis::X);
    std::vector<std::int32_t> values;
    paintBands(painter, view, cols, spansInView(view, layer, Axis::Y), [&](const PixelBand& band) {
        const int firstCol = cols.front().index;
        const std::size_t count = cols.back().index - firstCol + 1;
        const auto valuesOf = [&](std::size_t row) { return std::span(values).subspan(row * count, count); };
        values.resize(band.rows.size() * count);
        for (std::size_t row = 0; row < band.rows.size(); ++row)
            readCells(layer, {firstCol, band.rows[row].index}, valuesOf(row));

        bool isClear = true;
        for (std::size_t index = 0; index < band.rows.size(); ++index) {
            const PixelSpan row = band.rows[index];
            const std::span ofRow = valuesOf(index);
            const int y = band.firstY(row);
            const int height = band.endY(row) - y;
            QRgb* target = band.line(y);
            // From left to right, so that each cell mends what copying the one before has spoiled.
            for (const PixelSpan& col : cols) {
                const int x = std::max(col.start, band.rect.left());
                const int width = std::min(col.end, band.rect.right() + 1) - x;
                const StretchedPicture& picture =
                    stretched(ofRow[col.index - firstCol], {col.end - col.start, row.end - row.start});
                picture.copy({x - col.start, y - row.start, width, height}, target, band.stride);
                target += width;
                isClear = isClear && picture.isClear();
            }
        }
        return !isClear;
    });
}

} // namespace tilestep
