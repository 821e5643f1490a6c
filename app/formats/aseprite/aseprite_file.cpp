#include "aseprite_file.h"

#include "formats/image_file.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#define ZLIB_CONST
#include <zlib.h>

namespace tilestep {
namespace {

class AsepriteParser {
public:
    AsepriteFile parse(AsepriteBytes bytes, int wanted)
    {
        if (const int frames = readHeader(bytes.take(128)); wanted < 0 || wanted >= frames)
            throw ParseError({.cause = concat("there is no such frame; the file has ", frames)});
        for (int frame = 0; frame <= wanted; ++frame) {
            m_frames.emplace_back();
            readFrame(takeSized(bytes));
        }
        m_file.cels = std::move(m_frames.back());
        return std::move(m_file);
    }

private:
    enum ChunkType : std::uint16_t {
        OldPalette = 0x0004,
        OldestPalette = 0x0011,
        LayerChunk = 0x2004,
        CelChunk = 0x2005,
        PaletteChunk = 0x2019,
        TilesetChunk = 0x2023
    };

    /// A frame and a chunk each begin with a size that counts its own four bytes.
    static AsepriteBytes takeSized(AsepriteBytes& bytes) { return bytes.take(std::max(bytes.number(4), 4U) - 4); }

    /// Returns the number of frames.
    int readHeader(AsepriteBytes header)
    {
        header.skip(4);
        if (header.word() != 0xa5e0)
            throw ParseError({.cause = "it is not an Aseprite file"});
        const int frames = header.word();
        m_file.size = QSize{header.word(), header.word()};
        orThrow(checkImageSize(m_file.size));
        const int depth = header.word();
        if (m_file.size.isEmpty() || (depth != 8 && depth != 16 && depth != 32))
            header.refuse("expected a size, and 8, 16 or 32 bits a pixel");
        m_file.bytesPerPixel = depth / 8;
        const std::uint32_t flags = header.number(4);
        m_hasOpacity = (flags & 1U) != 0;
        m_file.blendsGroups = (flags & 2U) != 0;
        header.skip(10);
        m_file.transparentIndex = header.byte();
        return frames;
    }

    void readFrame(AsepriteBytes frame)
    {
        if (frame.word() != 0xf1fa)
            frame.refuse("expected a frame");
        const std::uint32_t oldCount = frame.number(2);
        frame.skip(4);
        const std::uint32_t count = frame.number(4);
        for (std::uint32_t left = count != 0 ? count : oldCount; left > 0; --left) {
            AsepriteBytes chunk = takeSized(frame);
            const int type = chunk.word();
            if (type == LayerChunk)
                readLayer(chunk);
            else if (type == CelChunk)
                readCel(chunk);
            else if (type == PaletteChunk)
                readPalette(chunk);
            else if (type == TilesetChunk)
                readTileset(chunk);
            else if ((type == OldPalette || type == OldestPalette) && !m_hasNewPalette)
                readOldPalette(chunk, type == OldPalette ? 255 : 63);
        }
    }

    void readLayer(AsepriteBytes chunk)
    {
        constexpr std::size_t kMostLayers = 4096;
        const std::uint32_t flags = chunk.number(2);
        const int type = chunk.word();
        const auto depth = static_cast<std::size_t>(chunk.word());
        if (depth > limits::kNesting || m_file.layers.size() == kMostLayers)
            chunk.refuse(concat("past the limit of ", kMostLayers, " layers, nested ", limits::kNesting, " deep"));
        chunk.skip(4);
        m_groups.resize(std::min(depth, m_groups.size()));
        constexpr std::uint32_t kVisible = 1;
        constexpr std::uint32_t kBackground = 8;
        constexpr std::uint32_t kReference = 64; // a picture to trace over, which is never exported
        AsepriteLayer layer{.parent = m_groups.empty() ? -1 : m_groups.back(),
                            .isGroup = type == 1,
                            .isShown = (flags & (kVisible | kReference)) == kVisible,
                            .isBackground = (flags & kBackground) != 0,
                            .blendMode = chunk.word(),
                            .opacity = chunk.byte()};
        if (!m_hasOpacity || layer.isBackground)
            layer.opacity = 255;
        chunk.skip(3);
        chunk.skip(chunk.number(2));
        if (type == 2)
            layer.tileset = chunk.number(4);
        if (layer.isGroup)
            m_groups.push_back(static_cast<int>(m_file.layers.size()));
        m_file.layers.push_back(layer);
    }

    void readCel(AsepriteBytes chunk)
    {
        const int layer = chunk.word();
        AsepriteCel cel{.position = QPoint{chunk.signedWord(), chunk.signedWord()}, .opacity = chunk.byte()};
        const int type = chunk.word();
        if (type > static_cast<int>(AsepriteCel::Type::Tilemap))
            chunk.refuse(concat("unknown type of cel ", type));
        cel.type = static_cast<AsepriteCel::Type>(type);
        cel.raised = chunk.signedWord();
        chunk.skip(5);
        cel.data = chunk;
        if (cel.type == AsepriteCel::Type::Linked) {
            const std::size_t frame = chunk.number(2);
            if (frame >= m_frames.size() || !m_frames[frame].contains(layer))
                chunk.refuse("a cel is linked to one that does not exist");
            cel.type = m_frames[frame][layer].type;
            cel.data = m_frames[frame][layer].data;
        }
        m_frames.back()[layer] = cel;
    }

    void setColor(std::uint32_t index, QRgb color)
    {
        if (index < m_file.palette.size())
            m_file.palette[index] = color;
    }

    void readPalette(AsepriteBytes chunk)
    {
        m_hasNewPalette = true;
        chunk.skip(4);
        const std::uint32_t first = chunk.number(4);
        const std::uint32_t last = chunk.number(4);
        chunk.skip(8);
        for (std::uint32_t index = first; index <= last; ++index) {
            const bool hasName = chunk.word() % 2 == 1;
            setColor(index, QColor{chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()}.rgba());
            if (hasName)
                chunk.skip(chunk.number(2));
        }
    }

    void readOldPalette(AsepriteBytes chunk, int brightest)
    {
        const auto channel = [&] { return std::min(chunk.byte() * 255 / brightest, 255); };
        std::uint32_t index = 0;
        for (int packets = chunk.word(); packets > 0; --packets) {
            index += chunk.number(1);
            const int count = chunk.byte();
            for (int left = count == 0 ? 256 : count; left > 0; --left)
                setColor(index++, QColor{channel(), channel(), channel()}.rgba());
        }
    }

    void readTileset(AsepriteBytes chunk)
    {
        const std::uint32_t id = chunk.number(4);
        const std::uint32_t flags = chunk.number(4);
        AsepriteTileset tileset{.count = chunk.number(4)};
        tileset.tileSize = QSize{chunk.word(), chunk.word()};
        chunk.skip(16);
        chunk.skip(chunk.number(2));
        const bool namesFile = (flags & 1U) != 0;
        const bool hasTiles = (flags & 2U) != 0;
        if (!hasTiles || tileset.tileSize.isEmpty())
            return;
        chunk.skip(namesFile ? 8 : 0);
        tileset.data = chunk.take(chunk.number(4));
        m_file.tilesets[id] = tileset;
    }

    AsepriteFile m_file;
    std::vector<std::map<int, AsepriteCel>> m_frames;
    std::vector<int> m_groups; ///< those that the next layer may be in, outermost first
    bool m_hasOpacity = false;
    bool m_hasNewPalette = false;
};

} // namespace

void AsepriteBytes::refuse(std::string cause) const
{
    throw ParseError({.place = concat("byte ", m_offset), .cause = std::move(cause)});
}

AsepriteBytes AsepriteBytes::take(std::size_t count)
{
    if (count > m_rest.size())
        refuse("the data ends too soon, as if cut off");
    const AsepriteBytes taken(m_rest.substr(0, count), m_offset);
    m_rest.remove_prefix(count);
    m_offset += count;
    return taken;
}

std::uint32_t AsepriteBytes::number(std::size_t bytes)
{
    std::uint32_t value = 0;
    for (const std::string_view digits = take(bytes).rest(); bytes > 0; --bytes)
        value = value << 8U | static_cast<std::uint8_t>(digits[bytes - 1]);
    return value;
}

std::string AsepriteBytes::inflated(std::size_t count) const
{
    // No stream shrinks by more, so a size that is false takes no memory.
    constexpr std::size_t kBestRatio = 1032;
    std::string bytes(std::min(count, m_rest.size() * kBestRatio), '\0');
    uLongf length = bytes.size();
    uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length, reinterpret_cast<const Bytef*>(m_rest.data()),
               m_rest.size());
    if (length != count)
        refuse("the compressed pixels are damaged");
    return bytes;
}

AsepriteFile parseAseprite(std::string_view bytes, int frame)
{
    return AsepriteParser().parse(AsepriteBytes(bytes), frame);
}

} // namespace tilestep
