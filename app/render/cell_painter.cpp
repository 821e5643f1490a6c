#include "cell_painter.h"

#include <QPainter>

#include <cstring>
#include <deque>
#include <unordered_map>

namespace tilestep {
namespace {

/// Few enough that a band stays in the processor's cache between being filled and being drawn.
constexpr int kBandRows = 48;

/// Pixels are copied this many at a time. What goes past a cell's edge is overwritten by the next cell.
constexpr int kCopyStep = 8;

/// Remembers what `work` gives for each value. For a byte, that is one look in a table.
template <typename T>
class ValueMemo {
public:
    explicit ValueMemo(std::function<T(std::int32_t)> work) : m_work(std::move(work))
    {
        // Each slot starts with a value that belongs in another.
        for (std::size_t slot = 0; slot < kSlots; ++slot)
            m_recent[slot].value = static_cast<std::int32_t>(slot ^ 1U);
    }

    T operator()(std::int32_t value)
    {
        // An art cell's flips are its top bits.
        const auto bits = static_cast<std::uint32_t>(value);
        Entry& entry = m_recent[(bits ^ bits >> 22) % kSlots];
        if (entry.value != value) [[unlikely]]
            entry = {value, recall(value)};
        return entry.result;
    }

private:
    static constexpr std::size_t kSlots = 1024;

    struct Entry {
        std::int32_t value;
        T result;
    };

    Q_NEVER_INLINE T recall(std::int32_t value)
    {
        const auto [known, isNew] = m_known.try_emplace(value);
        return isNew ? known->second = m_work(value) : known->second;
    }

    std::array<Entry, kSlots> m_recent{};
    std::unordered_map<std::int32_t, T> m_known;
    std::function<T(std::int32_t)> m_work;
};

/// The pixels of a picture's side of length `from` that make up pixel `index` of `to`: those it covers when shrinking,
/// and otherwise the nearest, as QPainter picks it.
std::pair<int, int> sourceOf(int index, int from, int to)
{
    if (from > to)
        return {index * from / to, (index + 1) * from / to};
    const int nearest = ((2 * index + 1) * from - 1) / (2 * to);
    return {nearest, nearest + 1};
}

QRgb averageOf(const QImage& picture, std::pair<int, int> xs, std::pair<int, int> ys)
{
    std::array<std::uint64_t, 4> sums{};
    for (int y = ys.first; y < ys.second; ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
        for (int x = xs.first; x < xs.second; ++x) {
            for (std::size_t channel = 0; channel < sums.size(); ++channel)
                sums[channel] += line[x] >> 8 * channel & 0xffU;
        }
    }
    const double share = 1.0 / (xs.second - xs.first) / (ys.second - ys.first);
    QRgb average = 0;
    for (std::size_t channel = 0; channel < sums.size(); ++channel)
        average |= static_cast<QRgb>(static_cast<double>(sums[channel]) * share + 0.4999) << 8 * channel;
    return average;
}

/// A picture at the size of a cell. Rows that stretching repeats are kept once.
class StretchedPicture {
public:
    StretchedPicture(QImage picture, QSize size) : m_rowStarts(size.height()), m_isClear(picture.isNull())
    {
        if (m_isClear) {
            m_pixels.resize(size.width() + kCopyStep);
            return;
        }
        picture.convertTo(QImage::Format_ARGB32_Premultiplied);
        std::vector<std::pair<int, int>> xs(size.width());
        for (int x = 0; x < size.width(); ++x)
            xs[x] = sourceOf(x, picture.width(), size.width());
        const bool shrinks = size.width() < picture.width() || size.height() < picture.height();

        m_pixels.resize(std::min(size.height(), picture.height()) * size.width() + kCopyStep);
        auto next = m_pixels.begin();
        for (int y = 0, lastSource = -1; y < size.height(); ++y) {
            const std::pair ys = sourceOf(y, picture.height(), size.height());
            if (std::exchange(lastSource, ys.first) != ys.first) {
                const auto* line = reinterpret_cast<const QRgb*>(picture.constScanLine(ys.first));
                next = std::ranges::transform(xs, next, [&](std::pair<int, int> source) {
                           return shrinks ? averageOf(picture, source, ys) : line[source.first];
                       }).out;
            }
            m_rowStarts[y] = static_cast<int>(next - m_pixels.begin()) - size.width();
        }
    }

    [[nodiscard]] bool isClear() const { return m_isClear; }

    /// Copies `part` to `target`, whose rows are `stride` pixels apart, and up to kCopyStep more pixels after each row.
    void copy(const QRect& part, QRgb* target, std::ptrdiff_t stride) const
    {
        const QRgb* pixels = m_pixels.data() + part.x();
        const int width = part.width();
        for (const int rowStart : std::span(m_rowStarts).subspan(part.y(), part.height())) {
            if (width <= kCopyStep)
                std::memcpy(target, pixels + rowStart, kCopyStep * sizeof(QRgb));
            else
                std::memcpy(target, pixels + rowStart, width * sizeof(QRgb));
            target += stride;
        }
    }

private:
    std::vector<QRgb> m_pixels;
    std::vector<int> m_rowStarts;
    bool m_isClear;
};

/// The pictures of values at the sizes that cells have in one view, which rounding makes differ by a pixel.
class StretchedPictures {
public:
    explicit StretchedPictures(const std::function<QImage(std::int32_t, QSize)>& pictureOf) : m_pictureOf(pictureOf) {}

    const StretchedPicture& at(std::int32_t value, QSize size)
    {
        auto& memo = m_bySize[size.width() % 4U * 4 + size.height() % 4U];
        if (!memo) [[unlikely]]
            memo = std::make_unique<Memo>(
                [this, size](std::int32_t other) { return &m_pictures.emplace_back(m_pictureOf(other, size), size); });
        return *(*memo)(value);
    }

private:
    using Memo = ValueMemo<const StretchedPicture*>;

    const std::function<QImage(std::int32_t, QSize)>& m_pictureOf;
    std::deque<StretchedPicture> m_pictures;
    std::array<std::unique_ptr<Memo>, 16> m_bySize;
};

} // namespace

CellPainter::CellPainter(QPainter& painter, const Viewport& view, Vec2 tileSize, const Grid& cells,
                         std::int32_t outside)
    : m_painter(painter), m_cells(cells), m_outside(outside),
      m_cols(lanesInView(view, Axis::X, tileSize.x, cells.cols())),
      m_rows(lanesInView(view, Axis::Y, tileSize.y, cells.rows()))
{
    if (m_cols.empty() || m_rows.empty())
        return;
    m_area =
        QRect(QPoint(m_cols.front().start, m_rows.front().start), QPoint(m_cols.back().end - 1, m_rows.back().end - 1))
        & view.rect().toAlignedRect();
    m_band =
        QImage(m_area.width() + kCopyStep, std::min(kBandRows, m_area.height()), QImage::Format_ARGB32_Premultiplied);
    m_bandPixels = reinterpret_cast<QRgb*>(m_band.bits());
}

std::vector<CellPainter::Lane> CellPainter::lanesInView(const Viewport& view, Axis axis, double tileSize, int count)
{
    const int length = ceilToInt(axis == Axis::X ? view.size.width() : view.size.height());
    const auto edge = [&](int index) {
        return Viewport::wholePixel((index * tileSize - view.origin[axis]) * view.zoom);
    };
    std::vector<Lane> lanes;
    int index = std::max(floorToInt((view.origin[axis] - 1 / view.zoom) / tileSize), 0);
    for (double start = edge(index), end = 0; index < count && start < length; ++index, start = end) {
        end = edge(index + 1);
        if (end > std::max(start, 0.0))
            lanes.push_back({index, static_cast<int>(start), static_cast<int>(end)});
    }
    return lanes;
}

QRgb* CellPainter::pixelAt(int x, int y)
{
    return m_bandPixels + std::ptrdiff_t{m_area.width() + kCopyStep} * ((y - m_area.y()) % kBandRows)
           + (x - m_area.x());
}

void CellPainter::paintBands(const std::function<bool(int, int, std::span<const Lane>)>& fill)
{
    for (int top = m_area.top(); top <= m_area.bottom(); top += kBandRows) {
        const int bottom = std::min(top + kBandRows, m_area.bottom() + 1);
        const std::span rows(std::ranges::upper_bound(m_rows, top, {}, &Lane::end),
                             std::ranges::lower_bound(m_rows, bottom, {}, &Lane::start));
        if (fill(top, bottom, rows))
            m_painter.drawImage(QPoint(m_area.x(), top), QImage(m_band.constBits(), m_area.width(), bottom - top,
                                                                m_band.bytesPerLine(), m_band.format()));
    }
}

void CellPainter::paintColors(const std::function<QColor(std::int32_t)>& colorOf)
{
    ValueMemo<QRgb> pixelOf([&](std::int32_t value) { return qPremultiply(colorOf(value).rgba()); });
    std::vector<int> colOfPixel;
    for (const Lane& col : m_cols)
        colOfPixel.resize(std::min(col.end - m_area.x(), m_area.width()), col.index);

    // Gives the colours of the cells `cols` of a row, which lie in one chunk.
    const auto sample = [&](int row, std::span<const int> cols, QRgb* pixels) {
        const auto length = m_cells.rowLength(row);
        const auto inRow =
            cols.back() < length ? cols : std::span(cols.begin(), std::ranges::lower_bound(cols, length));
        m_cells.visitRow({cols.front(), row}, cols.back(), [&](Cell first, auto values) {
            std::ranges::transform(inRow, pixels, [&](int col) { return pixelOf(values[col - first.col]); });
        });
        if (inRow.size() < cols.size())
            std::fill(pixels + inRow.size(), pixels + cols.size(), pixelOf(m_outside));
    };

    paintBands([&](int top, int bottom, std::span<const Lane> rows) {
        // Chunk by chunk, which is the order of the cells in memory.
        for (auto first = colOfPixel.begin(), last = first; first != colOfPixel.end(); first = last) {
            last = std::lower_bound(first, colOfPixel.end(), (*first / int{Grid::kSide} + 1) * int{Grid::kSide});
            const int x = m_area.x() + static_cast<int>(first - colOfPixel.begin());
            for (const Lane& row : rows)
                sample(row.index, {first, last}, pixelAt(x, std::max(row.start, top)));
        }
        for (const Lane& row : rows) {
            for (int y = std::max(row.start, top) + 1; y < std::min(row.end, bottom); ++y)
                std::copy_n(pixelAt(m_area.x(), y - 1), m_area.width(), pixelAt(m_area.x(), y));
        }
        return true;
    });
}

void CellPainter::paintPictures(const std::function<QImage(std::int32_t, QSize)>& pictureOf)
{
    StretchedPictures pictures(pictureOf);
    std::vector<std::int32_t> values;
    paintBands([&](int top, int bottom, std::span<const Lane> rows) {
        const int firstCol = m_cols.front().index;
        bool isClear = true;
        for (const Lane& row : rows) {
            values.assign(m_cols.back().index - firstCol + 1, m_outside);
            m_cells.visitRow({firstCol, row.index}, m_cols.back().index, [&](Cell first, auto piece) {
                std::ranges::copy(piece, values.begin() + (first.col - firstCol));
            });
            const int y = std::max(row.start, top);
            const int height = std::min(row.end, bottom) - y;
            QRgb* target = pixelAt(m_area.x(), y);
            for (const Lane& col : m_cols) {
                const int x = std::max(col.start, m_area.x());
                const int width = std::min(col.end, m_area.right() + 1) - x;
                const StretchedPicture& picture =
                    pictures.at(values[col.index - firstCol], {col.end - col.start, row.end - row.start});
                picture.copy({x - col.start, y - row.start, width, height}, target, m_area.width() + kCopyStep);
                target += width;
                isClear = isClear && picture.isClear();
            }
        }
        return !isClear;
    });
}

QColor averageColor(const QImage& picture)
{
    if (picture.isNull())
        return Qt::transparent;
    return QColor::fromRgba(qUnpremultiply(averageOf(picture.convertToFormat(QImage::Format_ARGB32_Premultiplied),
                                                     {0, picture.width()}, {0, picture.height()})));
}

} // namespace tilestep
