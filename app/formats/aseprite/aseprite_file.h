#pragma once

#include <QImage>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

// The parts of an Aseprite file that one frame's picture needs. Pixels stay packed, and point into the file's bytes.
// All that is here refuses bad input by throwing a ParseError.

namespace tilestep {

/// Takes numbers, lowest byte first, from the front of a stretch of the file.
class AsepriteBytes {
public:
    AsepriteBytes() = default;
    explicit AsepriteBytes(std::string_view bytes, std::size_t offset = 0) : m_rest(bytes), m_offset(offset) {}

    [[noreturn]] void refuse(std::string cause) const;

    AsepriteBytes take(std::size_t count);
    void skip(std::size_t count) { take(count); }
    std::uint32_t number(std::size_t bytes);
    int byte() { return static_cast<int>(number(1)); }
    int word() { return static_cast<int>(number(2)); }
    int signedWord() { return static_cast<std::int16_t>(number(2)); }

    [[nodiscard]] std::string_view rest() const { return m_rest; }

    /// Exactly `count` bytes from the rest, which is a zlib stream.
    [[nodiscard]] std::string inflated(std::size_t count) const;

private:
    std::string_view m_rest;
    std::size_t m_offset = 0; ///< in the file
};

struct AsepriteLayer {
    int parent = -1; ///< the index of its group
    bool isGroup = false;
    bool isShown = true;
    bool isBackground = false;
    int blendMode = 0;
    int opacity = 255;
    std::uint32_t tileset = 0;
};

struct AsepriteCel {
    enum class Type : std::uint8_t { Raw, Linked, Compressed, Tilemap };

    Type type = Type::Raw; ///< never Linked once the file is parsed
    QPoint position;
    int opacity = 255;
    int raised = 0; ///< by how many layers
    AsepriteBytes data;
};

struct AsepriteTileset {
    QSize tileSize;
    std::uint32_t count = 0;
    AsepriteBytes data; ///< the tiles, one below the other
};

struct AsepriteFile {
    QSize size;
    int bytesPerPixel = 4;
    int transparentIndex = 0;
    bool blendsGroups = false; ///< each group is put together first, and has its own opacity and blend mode
    QList<QRgb> palette = QList<QRgb>(256);
    std::vector<AsepriteLayer> layers; ///< bottom to top, a group before its members
    std::map<int, AsepriteCel> cels;   ///< by layer
    std::map<std::uint32_t, AsepriteTileset> tilesets;
};

[[nodiscard]] AsepriteFile parseAseprite(std::string_view bytes, int frame);

} // namespace tilestep
