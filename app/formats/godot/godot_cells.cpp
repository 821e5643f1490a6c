#include "godot_cells.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/art.h>

#include <QByteArray>
#include <QtEndian>

namespace tilestep {
namespace {

/// A cell is six 16-bit words: column, row, source, the column and row in the atlas, and the alternative.
constexpr qsizetype kGodotCellBytes = 12;
constexpr int kNoGodotSource = 0xffff;

/// Three bits in a row stand for these, from the lowest.
constexpr std::array kGodotFlips{ArtCell::kFlipX, ArtCell::kFlipY, ArtCell::kFlipDiagonal};
constexpr int kFirstGodotFlipBit = 12;

std::uint32_t flipsOfGodotBits(int bits)
{
    std::uint32_t flips = 0;
    for (std::size_t index = 0; index < kGodotFlips.size(); ++index)
        flips |= (bits >> index & 1) != 0 ? kGodotFlips[index] : 0;
    return flips;
}

/// The numbers of a packed array as they lie in memory.
template <typename Element>
QByteArray godotPackedBytes(const GodotEntry& data, std::string_view type)
{
    QByteArray bytes;
    for (const double number : data.numbers(type, std::nullopt)) {
        if (!(std::abs(number) <= UINT32_MAX))
            data.refuse(concat("the number ", number, " does not fit a ", type));
        const Element element = qToLittleEndian(static_cast<Element>(static_cast<std::int64_t>(number)));
        bytes.append(reinterpret_cast<const char*>(&element), sizeof element);
    }
    return bytes;
}

std::vector<GodotCell> unpackGodotCells(const GodotEntry& data, QByteArrayView bytes, int format)
{
    const qsizetype size = format == 0 ? 8 : kGodotCellBytes;
    if (bytes.size() % size != 0)
        data.refuse(concat("the cells are damaged: ", bytes.size(), " bytes are not a multiple of ", size));
    std::vector<GodotCell> cells;
    for (qsizetype start = 0; start < bytes.size(); start += size) {
        const auto word = [&](int index) -> int {
            return qFromLittleEndian<quint16>(bytes.data() + start + index * 2);
        };
        GodotTileRef tile{.source = word(2)};
        if (format == 2) {
            tile.atlas = {word(3), word(4)};
            tile.alternative = word(5) % (1 << kFirstGodotFlipBit);
            tile.flips = flipsOfGodotBits(word(5) >> kFirstGodotFlipBit);
        } else {
            tile.atlas = format == 1 ? Cell{word(4), word(5)} : Cell{};
            tile.flips = flipsOfGodotBits(word(3) >> (kFirstGodotFlipBit + 1));
        }
        if (tile.source != kNoGodotSource)
            cells.push_back({{static_cast<std::int16_t>(word(0)), static_cast<std::int16_t>(word(1))}, tile});
    }
    return cells;
}

} // namespace

std::vector<GodotCell> readGodotLayerCells(const GodotEntry& data)
{
    QByteArray bytes;
    if (data.value.text == "PackedByteArray" && data.value.items.size() == 1) {
        const auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromStdString(data.value.items.front().text),
                                                            QByteArray::AbortOnBase64DecodingErrors);
        if (!decoded)
            data.refuse("the cells are damaged: they are not base64");
        bytes = *decoded;
    } else {
        bytes = godotPackedBytes<quint8>(data, "PackedByteArray");
    }
    if (bytes.isEmpty())
        return {};
    if (bytes.size() < 2 || qFromLittleEndian<quint16>(bytes.constData()) != 0)
        data.refuse("the cells are damaged, or in a format that is newer than those of Godot 4");
    return unpackGodotCells(data, QByteArrayView(bytes).sliced(2), 2);
}

std::vector<GodotCell> readGodotMapCells(const GodotEntry& data, int format)
{
    return unpackGodotCells(data, godotPackedBytes<quint32>(data, "PackedInt32Array"), format);
}

std::string godotCellsText(std::span<const GodotCell> cells)
{
    QByteArray bytes(2, '\0');
    for (const auto& [at, tile] : cells) {
        int alternative = tile.alternative;
        for (std::size_t index = 0; index < kGodotFlips.size(); ++index)
            alternative |= (tile.flips & kGodotFlips[index]) != 0 ? 1 << (kFirstGodotFlipBit + index) : 0;
        for (const int word : {at.col, at.row, tile.source, tile.atlas.col, tile.atlas.row, alternative})
            bytes.append(static_cast<char>(word)).append(static_cast<char>(word >> 8));
    }
    return concat("PackedByteArray(\"", bytes.toBase64().toStdString(), "\")");
}

QTransform godotFlipping(std::uint32_t flips)
{
    const double x = (flips & ArtCell::kFlipX) != 0 ? -1 : 1;
    const double y = (flips & ArtCell::kFlipY) != 0 ? -1 : 1;
    return (flips & ArtCell::kFlipDiagonal) != 0 ? QTransform(0, y, x, 0, 0, 0) : QTransform(x, 0, 0, y, 0, 0);
}

std::uint32_t godotFlipsOf(const QTransform& turn)
{
    return (turn.m11() + turn.m21() < 0 ? ArtCell::kFlipX : 0) | (turn.m12() + turn.m22() < 0 ? ArtCell::kFlipY : 0)
           | (turn.m11() == 0 ? ArtCell::kFlipDiagonal : 0);
}

} // namespace tilestep
