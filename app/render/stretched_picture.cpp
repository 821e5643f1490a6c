#include "stretched_picture.h"

#include <algorithm>
#include <array>

namespace tilestep {
namespace {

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

} // namespace

StretchedPicture::StretchedPicture(QImage picture, QSize size) : m_rowStarts(size.height()), m_isClear(picture.isNull())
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

QColor averageColor(const QImage& picture)
{
    if (picture.isNull())
        return Qt::transparent;
    return QColor::fromRgba(qUnpremultiply(averageOf(picture.convertToFormat(QImage::Format_ARGB32_Premultiplied),
                                                     {0, picture.width()}, {0, picture.height()})));
}

} // namespace tilestep
