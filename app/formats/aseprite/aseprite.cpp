#include "aseprite.h"

#include "aseprite_file.h"
#include "formats/image_file.h"

#include <tilestep/io/field.h>

#include <QPainter>

namespace tilestep {
namespace {

/// Qt has nothing for hue, saturation, colour, luminosity, subtract and divide, which are drawn as normal.
QPainter::CompositionMode compositionOfBlendMode(int mode)
{
    constexpr int kAddition = 16;
    constexpr std::array kModes{QPainter::CompositionMode_SourceOver, QPainter::CompositionMode_Multiply,
                                QPainter::CompositionMode_Screen,     QPainter::CompositionMode_Overlay,
                                QPainter::CompositionMode_Darken,     QPainter::CompositionMode_Lighten,
                                QPainter::CompositionMode_ColorDodge, QPainter::CompositionMode_ColorBurn,
                                QPainter::CompositionMode_HardLight,  QPainter::CompositionMode_SoftLight,
                                QPainter::CompositionMode_Difference, QPainter::CompositionMode_Exclusion};
    if (mode == kAddition)
        return QPainter::CompositionMode_Plus;
    return kModes[mode < std::ssize(kModes) ? mode : 0];
}

class AsepritePainter {
public:
    explicit AsepritePainter(AsepriteFile file) : m_file(std::move(file)) {}

    /// The members of a group, or with -1 the whole frame.
    QImage pictureOfGroup(int group)
    {
        QImage picture = blank(m_file.size);
        QPainter painter(&picture);
        for (const int index : inDrawingOrder(group)) {
            const AsepriteLayer& layer = m_file.layers[index];
            const AsepriteCel cel = layer.isGroup ? AsepriteCel{} : m_file.cels.at(index);
            painter.setCompositionMode(compositionOfBlendMode(layer.blendMode));
            painter.setOpacity(layer.opacity / 255.0 * cel.opacity / 255.0);
            if (layer.isGroup)
                painter.drawImage(QPoint(), pictureOfGroup(index));
            else if (cel.type == AsepriteCel::Type::Tilemap)
                drawTilemap(painter, layer, cel);
            else
                painter.drawImage(cel.position, pictureOfCel(layer, cel));
        }
        painter.end();
        return picture;
    }

private:
    void spend(double pixels)
    {
        if ((m_pixels += pixels) > 4.0 * kMostImagePixels)
            throw ParseError({.cause = "its layers are past the limit of 268 million pixels in all"});
    }

    QImage blank(QSize size)
    {
        spend(1.0 * size.width() * size.height());
        QImage picture(size, QImage::Format_ARGB32_Premultiplied);
        picture.fill(0);
        return picture;
    }

    void listMembers(int group, std::vector<int>& members) const
    {
        for (int index = group + 1; index < std::ssize(m_file.layers); ++index) {
            const AsepriteLayer& layer = m_file.layers[index];
            if (layer.parent != group || !layer.isShown)
                continue;
            if (layer.isGroup && !m_file.blendsGroups)
                listMembers(index, members);
            else if (layer.isGroup || m_file.cels.contains(index))
                members.push_back(index);
        }
    }

    [[nodiscard]] std::vector<int> inDrawingOrder(int group) const
    {
        std::vector<int> members;
        listMembers(group, members);
        std::ranges::sort(members, {}, [this](int index) {
            const auto cel = m_file.cels.find(index);
            const int raised = cel == m_file.cels.end() ? 0 : cel->second.raised;
            return std::pair(index + raised, raised);
        });
        return members;
    }

    /// `pixels` are in the file's colour depth, and fill `size`.
    [[nodiscard]] QImage pictureOfPixels(std::string_view pixels, QSize size, const AsepriteLayer& layer) const
    {
        QList<QRgb> palette = m_file.palette;
        if (!layer.isBackground)
            palette[m_file.transparentIndex] = 0;
        QImage picture(size, QImage::Format_ARGB32);
        const auto* from = reinterpret_cast<const uchar*>(pixels.data());
        for (int y = 0; y < picture.height(); ++y) {
            for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(picture.scanLine(y)), picture.width())) {
                if (m_file.bytesPerPixel == 4)
                    pixel = qRgba(from[0], from[1], from[2], from[3]);
                else
                    pixel = m_file.bytesPerPixel == 2 ? qRgba(from[0], from[0], from[0], from[1]) : palette.at(from[0]);
                from += m_file.bytesPerPixel;
            }
        }
        return picture;
    }

    [[nodiscard]] std::size_t bytesOf(QSize size) const
    {
        return static_cast<std::size_t>(size.width()) * size.height() * m_file.bytesPerPixel;
    }

    QImage pictureOfCel(const AsepriteLayer& layer, const AsepriteCel& cel)
    {
        AsepriteBytes data = cel.data;
        const QSize size{data.word(), data.word()};
        orThrow(checkImageSize(size));
        spend(1.0 * size.width() * size.height());
        return cel.type == AsepriteCel::Type::Raw ? pictureOfPixels(data.take(bytesOf(size)).rest(), size, layer)
                                                  : pictureOfPixels(data.inflated(bytesOf(size)), size, layer);
    }

    void drawTilemap(QPainter& painter, const AsepriteLayer& layer, const AsepriteCel& cel)
    {
        AsepriteBytes data = cel.data;
        if (!m_file.tilesets.contains(layer.tileset))
            data.refuse("a tilemap's tiles are in another file");
        const AsepriteTileset& tileset = m_file.tilesets.at(layer.tileset);
        const QSize tile = tileset.tileSize;
        const QSize cells{data.word(), data.word()};
        const std::size_t cellBytes = data.number(2) / 8;
        if (cellBytes < 1 || cellBytes > 4)
            data.refuse("expected 8, 16 or 32 bits a tile");
        const std::uint32_t indexBits = data.number(4);
        const std::uint32_t flipX = data.number(4);
        const std::uint32_t flipY = data.number(4);
        const std::uint32_t flipDiagonal = data.number(4);
        data.skip(10);

        // However small a tile is, drawing it costs as much as this many pixels.
        constexpr double kLeastPerTile = 256;
        const double area = 1.0 * tile.width() * tile.height();
        spend(area * tileset.count + std::max(area, kLeastPerTile) * cells.width() * cells.height());
        const std::string pixels = tileset.data.inflated(bytesOf(tile) * tileset.count);
        const std::string packed = data.inflated(cellBytes * cells.width() * cells.height());
        AsepriteBytes numbers(packed);
        for (const Cell cell : CellRange{{}, {cells.width() - 1, cells.height() - 1}}) {
            const std::uint32_t number = numbers.number(cellBytes);
            if ((number & indexBits) >= tileset.count)
                continue;
            QImage picture =
                pictureOfPixels(std::string_view(pixels).substr((number & indexBits) * bytesOf(tile)), tile, layer);
            if ((number & flipDiagonal) != 0)
                picture = picture.transformed(QTransform(0, 1, 1, 0, 0, 0));
            painter.drawImage(cel.position + QPoint(cell.col * tile.width(), cell.row * tile.height()),
                              picture.mirrored((number & flipX) != 0, (number & flipY) != 0));
        }
    }

    AsepriteFile m_file;
    double m_pixels = 0; ///< decoded and drawn so far
};

} // namespace

Result<QImage> decodeAseprite(std::string_view bytes, int frame)
{
    return guarded([&] { return AsepritePainter(parseAseprite(bytes, frame)).pictureOfGroup(-1); });
}

} // namespace tilestep
