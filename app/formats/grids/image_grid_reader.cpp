#include "bare_grid.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <QBuffer>
#include <QColor>
#include <QImageReader>

namespace tilestep {
namespace {

constexpr QRgb kClearPixel = 0;
constexpr QRgb kBlackPixel = 0xff00'0000;
constexpr QRgb kWhitePixel = 0xffff'ffff;
constexpr std::size_t kMostGridColors = 256;

Result<> checkImageHeader(QImageReader& reader)
{
    const QByteArray format = reader.format();
    if (format == "jpeg")
        return Error{.cause = "JPEG blurs colours, so its pixels cannot be cells: save the map as PNG"};
    if (!QByteArrayList{"png", "bmp", "gif", "pbm", "pgm", "ppm"}.contains(format))
        return Error{.cause = "expected a PNG, BMP, GIF or Netpbm image with a pixel for each cell"};
    const QSize size = reader.size();
    if (size.width() > limits::kCellsPerSide || size.height() > limits::kCellsPerSide)
        return Error{.cause = concat(size.width(), " by ", size.height(), " pixels are past the limit of ",
                                     limits::kCellsPerSide, " cells a side")};
    return {};
}

Result<QImage> decodeGridImage(const std::string& bytes)
{
    QByteArray data = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    if (const auto checked = checkImageHeader(reader); !checked)
        return checked.error();
    const QSize size = reader.size();
    const QImage image = size.isEmpty() ? QImage() : reader.read();
    if (image.size() != size || image.isNull())
        return Error{.cause = "the image is damaged, cut off, or too large to decode"};
    return image;
}

/// Calls `visit(y, colors)` for each row. Converting a row at a time spares a second copy of the image.
template <typename Visit>
void forEachPixelRow(const QImage& image, Visit visit)
{
    std::vector<QRgb> colors(image.width());
    for (int y = 0; y < image.height(); ++y) {
        const QImage row = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_ARGB32);
        const auto* pixels = reinterpret_cast<const QRgb*>(row.constBits());
        std::transform(pixels, pixels + row.width(), colors.begin(),
                       [](QRgb pixel) { return qAlpha(pixel) < 128 ? kClearPixel : pixel | kBlackPixel; });
        visit(y, colors);
    }
}

/// Every colour of the image, in ascending order.
std::vector<QRgb> paletteOf(const QImage& image)
{
    std::set<QRgb> palette;
    forEachPixelRow(image, [&](int y, const std::vector<QRgb>& colors) {
        for (std::size_t x = 0; x < colors.size(); ++x) {
            if ((x == 0 || colors[x] != colors[x - 1]) && palette.insert(colors[x]).second
                && palette.size() > kMostGridColors)
                throw ParseError(
                    {.place = concat("pixel ", x, ", ", y),
                     .cause = concat("past the limit of ", kMostGridColors,
                                     " colours: this is a picture, not a map with a pixel for each cell")});
        }
    });
    return {palette.begin(), palette.end()};
}

/// Each cell is its colour's index in `palette`.
Grid indexPixels(const QImage& image, const std::vector<QRgb>& palette)
{
    Grid grid;
    std::vector<TileId> ids(image.width());
    forEachPixelRow(image, [&](int /*y*/, const std::vector<QRgb>& colors) {
        for (std::size_t x = 0; x < colors.size(); ++x)
            ids[x] = x > 0 && colors[x] == colors[x - 1]
                         ? ids[x - 1]
                         : static_cast<TileId>(std::ranges::find(palette, colors[x]) - palette.begin());
        grid.appendRow(ids);
    });
    return grid;
}

std::string pixelName(QRgb color)
{
    return color == kClearPixel ? "transparent" : QColor(color).name().toStdString();
}

} // namespace

Result<> opensAsImageGrid(const std::string& opening)
{
    QByteArray data = QByteArray::fromStdString(opening);
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    return checkImageHeader(reader);
}

Result<BareGrid> readImageGrid(const std::string& bytes)
{
    const auto image = decodeGridImage(bytes);
    auto found = image ? guarded([&] { return paletteOf(*image); }) : image.error();
    if (!found)
        return found.error();
    std::vector<QRgb>& palette = *found;

    const auto background = palette.front() == kClearPixel ? palette.begin()
                            : palette.back() == kWhitePixel
                                ? palette.end() - 1
                                : palette.begin() + likeliestFloor(indexPixels(*image, palette));
    std::rotate(palette.begin(), background, background + 1);

    // Where walls are drawn in black, the other colours tend to mark doors, coins and enemies.
    const bool hasBlackWalls = palette.size() > 1 && palette[1] == kBlackPixel;
    std::set<TileId> solid;
    std::map<TileId, Tile> tiles;
    for (TileId id = 1; id < std::ssize(palette); ++id) {
        tiles[id].color = pixelName(palette[id]);
        if (id == 1 || !hasBlackWalls)
            solid.insert(id);
    }
    return BareGrid{
        {.level = {.map = TileMap(indexPixels(*image, palette), 16, 16, std::move(solid), std::move(tiles))}},
        concat("An image does not say what is solid, so ", pixelName(palette.front()), " is taken as empty and ",
               hasBlackWalls ? "black" : "every other colour", " as solid.")};
}

} // namespace tilestep
