#include "cartridge.h"

#include "formats/grids/bare_grid.h"
#include "formats/strings.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json_text.h>

#include <QBuffer>
#include <QImageReader>

#include <charconv>

namespace tilestep {
namespace {

/// A part of a .p8 file, whose lines of hexadecimal digits fill a stretch of memory.
struct CartridgeSection {
    std::string_view heading;
    int start = 0;
    int lines = 0; ///< 0 if it holds nothing for a level
    int bytesPerLine = 0;
};

const CartridgeSection* cartridgeSectionAt(std::string_view line)
{
    static constexpr std::array<CartridgeSection, 8> kSections{
        {{"__gfx__", 0, 128, 64},
         {"__map__", Cartridge::kMap, Cartridge::kOwnMapRows, Cartridge::kMapColumns},
         {"__gff__", Cartridge::kFlags, 2, 128},
         {"__lua__"},
         {"__label__"},
         {"__sfx__"},
         {"__music__"},
         {"__meta:"}}};
    const auto* found =
        std::ranges::find(kSections, line.starts_with("__meta:") ? "__meta:" : line, &CartridgeSection::heading);
    return found == kSections.end() ? nullptr : found;
}

void readCartridgeRow(std::string_view digits, int lineNumber, const CartridgeSection& section, int row,
                      Cartridge& cartridge)
{
    if (row >= section.lines || std::ssize(digits) > 2 * section.bytesPerLine)
        throw ParseError({.place = concat("line ", lineNumber),
                          .cause = concat("past the limit of ", section.heading, ", which is ", section.lines,
                                          " lines of ", 2 * section.bytesPerLine, " digits")});
    for (int at = 0; at < std::ssize(digits); ++at) {
        unsigned digit = 0;
        if (std::from_chars(digits.data() + at, digits.data() + at + 1, digit, 16).ec != std::errc())
            throw ParseError({.place = concat("line ", lineNumber, ", column ", at + 1),
                              .cause = concat("expected a hexadecimal digit in ", section.heading)});
        // A byte of the sheet is two pixels, the left one in its low half.
        const bool isHigh = (at % 2 == 0) != (section.start == 0);
        cartridge.memory[section.start + row * section.bytesPerLine + at / 2] |= isHigh ? digit << 4U : digit;
    }
}

Cartridge cartridgeOfText(const std::string& text)
{
    Cartridge cartridge;
    const CartridgeSection* section = nullptr;
    int row = 0;
    TextLines lines(text);
    while (auto line = lines.next()) {
        line = line->substr(0, line->find_last_not_of(" \t") + 1);
        line->remove_prefix(std::min(line->find_first_not_of(" \t"), line->size()));
        if (const CartridgeSection* next = cartridgeSectionAt(*line)) {
            section = next;
            row = 0;
        } else if (section && section->heading == "__lua__") {
            cartridge.code.append(*line) += '\n';
        } else if (section && section->lines > 0 && !line->empty()) {
            readCartridgeRow(*line, lines.number(), *section, row++, cartridge);
        }
    }
    if (!section)
        throw ParseError({.cause = "expected a PICO-8 cartridge, with sections such as __gfx__ and __map__"});
    return cartridge;
}

/// Each pixel of the picture hides one byte, in the lowest two bits of its channels.
Cartridge cartridgeOfPicture(const std::string& png)
{
    constexpr QSize kSize(160, 205);
    QBuffer buffer;
    buffer.setData(QByteArray::fromStdString(png));
    QImageReader reader(&buffer, "png");
    const QImage picture = reader.size() == kSize ? reader.read().convertToFormat(QImage::Format_ARGB32) : QImage();
    if (picture.isNull())
        throw ParseError({.cause = "expected the picture of a PICO-8 cartridge, a PNG of 160 by 205 pixels"});
    Cartridge cartridge;
    for (int address = 0; address < Cartridge::kEnd; ++address) {
        const QRgb pixel = picture.pixel(address % kSize.width(), address / kSize.width());
        cartridge.memory[address] = static_cast<std::uint8_t>(qAlpha(pixel) % 4 * 64 + qRed(pixel) % 4 * 16
                                                              + qGreen(pixel) % 4 * 4 + qBlue(pixel) % 4);
    }
    return cartridge;
}

} // namespace

QImage Cartridge::spriteSheet() const
{
    constexpr int kSide = 128;
    constexpr std::array<QRgb, 16> kColors{0x00000000, 0xff1d2b53, 0xff7e2553, 0xff008751, 0xffab5236, 0xff5f574f,
                                           0xffc2c3c7, 0xfffff1e8, 0xffff004d, 0xffffa300, 0xffffec27, 0xff00e436,
                                           0xff29adff, 0xff83769c, 0xffff77a8, 0xffffccaa};
    QImage sheet(kSide, kSide, QImage::Format_ARGB32);
    for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
        const int pair = memory[pixel / 2];
        sheet.setPixel(pixel % kSide, pixel / kSide, kColors[pixel % 2 == 0 ? pair % 16 : pair / 16]);
    }
    return sheet;
}

bool isCartridgePath(const QString& path)
{
    return path.endsWith(".p8", Qt::CaseInsensitive) || path.endsWith(".p8.png", Qt::CaseInsensitive);
}

Result<Cartridge> readCartridge(std::string bytes)
{
    return guarded([&] {
        return bytes.starts_with("\x89PNG") ? cartridgeOfPicture(bytes)
                                            : cartridgeOfText(orThrow(toUtf8(std::move(bytes))));
    });
}

} // namespace tilestep
