#pragma once

#include <tilestep/geometry/result.h>
#include <tilestep/world/cell.h>

#include <QImage>

#include <array>
#include <string>

namespace tilestep {

/// What a PICO-8 cartridge loads into memory, as far as a level needs it.
struct Cartridge {
    static constexpr int kShared = 0x1000; ///< the sprites from 128 on, or else the map's rows from 32 on
    static constexpr int kMap = 0x2000;
    static constexpr int kFlags = 0x3000;
    static constexpr int kEnd = 0x3100;
    static constexpr int kMapColumns = 128;
    static constexpr int kOwnMapRows = 32;

    std::array<std::uint8_t, kEnd> memory{};
    std::string code; ///< empty for a .p8.png, in which it is compressed

    [[nodiscard]] int spriteAt(Cell cell) const
    {
        return memory[(cell.row < kOwnMapRows ? kMap : kShared) + cell.row % kOwnMapRows * kMapColumns + cell.col];
    }
    [[nodiscard]] unsigned flagsOf(int sprite) const { return memory[kFlags + sprite]; }

    /// All 256 sprites, with black left clear as the console draws it.
    [[nodiscard]] QImage spriteSheet() const;
};

inline constexpr std::string_view kCartridgeHeading = "pico-8 cartridge";

[[nodiscard]] bool isCartridgePath(const QString& path);

/// Reads the text of a .p8 file, or the picture of a .p8.png.
[[nodiscard]] Result<Cartridge> readCartridge(std::string bytes);

} // namespace tilestep
