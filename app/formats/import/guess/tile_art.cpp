#include "tile_art.h"

#include "formats/image_file.h"
#include "formats/import/read_memo.h"
#include "formats/sheet_image.h"

#include <QColor>

namespace tilestep {
namespace {

/// The share of `part`, which is measured in shares of the picture, that is drawn.
double drawnShareIn(const Mask& drawn, const Box& part)
{
    const Box pixels =
        Box::between({std::floor(part.x * drawn.width()), std::floor(part.y * drawn.height())},
                     {std::ceil(part.right() * drawn.width()), std::ceil(part.bottom() * drawn.height())});
    return static_cast<double>(drawn.countIn(pixels)) / (pixels.w * pixels.h);
}

TileLook lookOfPixels(const Mask& drawn)
{
    TileLook look{.isKnown = true};
    if (drawn.count() == 0)
        return look;
    if (const auto shape = deriveShape(drawn); shape && shape->type == Shape::Type::Slope)
        look.slope = shape;

    std::optional<Box> around;
    int widestAtTop = 0;
    for (int y = 0; y < drawn.height(); ++y) {
        int inRow = 0;
        for (int x = 0; x < drawn.width(); ++x) {
            const Box pixel{x + 0.0, y + 0.0, 1, 1};
            if (!drawn.at(x, y))
                continue;
            ++inRow;
            around = hull(around.value_or(pixel), pixel);
        }
        widestAtTop = 2 * y < drawn.height() ? std::max(widestAtTop, inRow) : widestAtTop;
    }
    const bool hasTop = widestAtTop >= 0.7 * drawn.width();
    look.isPlank = hasTop && drawnShareIn(drawn, {0, 0.65, 1, 0.35}) < 0.3;
    look.isSeeThrough = !hasTop && !look.slope && drawnShareIn(drawn, {0, 0, 1, 1}) < 0.4
                        && (drawn.count() < 0.8 * around->w * around->h
                            || (around->w < 0.5 * drawn.width() && around->h < 0.5 * drawn.height()));
    return look;
}

QImage alphaOfImageFile(const std::string& path, const std::string& transparent)
{
    const auto read = readImage(toQt(path));
    QImage image = (read ? *read : QImage()).convertToFormat(QImage::Format_ARGB32);
    const QRgb clear = QColor(toQt(transparent)).rgb();
    for (int y = 0; y < image.height() && !transparent.empty(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        std::replace(row, row + image.width(), clear, QRgb{0});
    }
    return image.convertToFormat(QImage::Format_Alpha8);
}

} // namespace

const QImage& TileArt::alphaOf(const std::string& path, const std::string& transparent)
{
    const auto [entry, isNew] = m_alphas.try_emplace(path);
    if (!isNew)
        return entry->second;
    constexpr std::int64_t kMostPixels = std::int64_t{4096} * 4096;
    const QSize size = imageSize(toQt(path));
    const std::int64_t pixels = std::int64_t{size.width()} * size.height();
    if (size.isEmpty() || m_pixelsRead + pixels > kMostPixels)
        return entry->second;
    m_pixelsRead += pixels;
    const auto read = [&] { return alphaOfImageFile(path, transparent); };
    return entry->second = m_imported.memo ? m_imported.memo->picture(transparent + '\n' + path, read) : read();
}

TileLook TileArt::examine(int number)
{
    const Tileset* tileset = m_imported.tilesetOf(number);
    constexpr std::int64_t kMostPixels = 1'000'000;
    if (!tileset || m_pixelsExamined > kMostPixels)
        return {};
    const int index = number - tileset->firstNumber;
    const SheetTile* own = tileset->tile(index);
    const bool hasOwn = own && !own->image.empty();
    const QImage& alpha = alphaOf(hasOwn ? own->image : tileset->image, tileset->transparent);
    QRect rect = hasOwn ? alpha.rect() : tileRect(*tileset, index);
    if (hasOwn && own->rect)
        rect = {floorToInt(own->rect->x), floorToInt(own->rect->y), floorToInt(own->rect->w), floorToInt(own->rect->h)};
    if (rect.isEmpty() || !alpha.rect().contains(rect))
        return {};

    // The tiles that mark collision are often half clear, so little alpha counts as drawn.
    constexpr int kLeastAlpha = 48;
    constexpr int kMostSamples = 32;
    const int width = std::min(rect.width(), kMostSamples);
    const int height = std::min(rect.height(), kMostSamples);
    m_pixelsExamined += std::int64_t{width} * height;
    const Mask drawn(width, height, [&](int x, int y) {
        const uchar* row = alpha.constScanLine(rect.y() + (2 * y + 1) * rect.height() / (2 * height));
        return row[rect.x() + (2 * x + 1) * rect.width() / (2 * width)] >= kLeastAlpha;
    });
    return drawn.count() == width * height ? TileLook{.isKnown = true} : lookOfPixels(drawn);
}

const TileLook& TileArt::lookOf(int number)
{
    const auto known = m_looks.find(number);
    return known != m_looks.end() ? known->second : m_looks[number] = examine(number);
}

} // namespace tilestep
