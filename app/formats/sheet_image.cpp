#include "sheet_image.h"

#include <tilestep/resolve/colliders.h>

namespace tilestep {
namespace {

int pixelsApart(const Mask& opaque, const Shape& slope)
{
    const Collider collider{.area = Box::between({}, Pixel{opaque.width(), opaque.height()}.corner()), .shape = &slope};
    const std::int64_t inSlope = countOnCollider({collider.area, nullptr}, collider);
    return static_cast<int>(opaque.count() + inSlope - 2 * countOnCollider({opaque, {}}, collider));
}

/// The least-squares line through the heights of the columns, as a slope's left and right.
std::pair<double, double> fitHeights(const Mask& opaque)
{
    const double width = opaque.width();
    double moment = 0;
    double spread = 0;
    for (int x = 0; x < opaque.width(); ++x) {
        const double fromMiddle = (x + 0.5) / width - 0.5;
        moment += fromMiddle * opaque.countIn({x + 0.0, 0, 1, opaque.height() + 0.0}) / opaque.height();
        spread += fromMiddle * fromMiddle;
    }
    const double mean = opaque.count() / (width * opaque.height());
    const double halfRise = spread > 0 ? moment / spread / 2 : 0;
    return {mean - halfRise, mean + halfRise};
}

} // namespace

QRect tileRect(const Tileset& tileset, int index)
{
    const auto offset = [&](int place, int size) {
        return floorToInt(tileset.margin + static_cast<double>(place) * (size + tileset.spacing));
    };
    return {offset(index % tileset.columns, tileset.tileWidth), offset(index / tileset.columns, tileset.tileHeight),
            tileset.tileWidth, tileset.tileHeight};
}

void cutSheet(Tileset& tileset, QSize size)
{
    const auto fitting = [&](int length, int tile) {
        return std::max(0, (length - tileset.margin + tileset.spacing) / (tile + tileset.spacing));
    };
    const int columns = fitting(size.width(), tileset.tileWidth);
    tileset.columns = std::max(columns, 1);
    tileset.tileCount = static_cast<int>(std::min<std::int64_t>(
        std::int64_t{columns} * fitting(size.height(), tileset.tileHeight), ArtCell::kNumberBits));
}

Result<Mask> maskFromAlpha(const QImage& image)
{
    const QImage alpha = image.convertToFormat(QImage::Format_ARGB32).convertToFormat(QImage::Format_Alpha8);
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < alpha.height(); ++y)
        bytes.insert(bytes.end(), alpha.constScanLine(y), alpha.constScanLine(y) + alpha.width());
    return Mask::fromAlpha(bytes, alpha.width());
}

Mask shapePixels(const Shape& shape, QSize size)
{
    const Collider collider{.area = Box::between({}, Pixel{size.width(), size.height()}.corner()), .shape = &shape};
    return {size.width(), size.height(), [&](int x, int y) {
                return shape.type == Shape::Type::Mask
                           ? shape.mask.at(x, y)
                           : countOnCollider({Box{x + 0.0, y + 0.0, 1, 1}, nullptr}, collider) > 0;
            }};
}

std::optional<Shape> deriveShape(const Mask& opaque)
{
    // Rounded corners and tufts of grass are drawing, not collision.
    const int area = opaque.width() * opaque.height();
    const int tolerance = area / 20;
    if (opaque.count() <= area / 64)
        return std::nullopt;
    if (area - opaque.count() <= tolerance)
        return Shape{};

    // Round heights are tried first, because slopes must meet their neighbours exactly.
    const auto [left, right] = fitHeights(opaque);
    for (const double steps : {2.0, 4.0, 3.0, static_cast<double>(opaque.height())}) {
        const auto rounded = [steps](double height) {
            return std::clamp(std::round(height * steps) / steps, 0.0, 1.0);
        };
        for (const bool ceiling : {false, true}) {
            const Shape slope = Shape::slope(rounded(left), rounded(right), ceiling);
            if (pixelsApart(opaque, slope) <= std::min(tolerance, opaque.count() / 4))
                return slope;
        }
    }
    return Shape{.type = Shape::Type::Mask, .mask = opaque};
}

} // namespace tilestep
