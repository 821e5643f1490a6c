#include "formats/import/packed_cells.h"
#include "formats/tiled/tiled_xml.h"
#include "tiled_patch.h"

#include <tilestep/geometry/text.h>

#include <algorithm>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace tilestep {
namespace {

std::string deflatedCells(std::string_view packed, bool isGzip)
{
    constexpr int kGzipHeader = 16;
    constexpr int kUsualMemory = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + (isGzip ? kGzipHeader : 0), kUsualMemory,
                     Z_DEFAULT_STRATEGY)
        != Z_OK)
        throw ParseError({.cause = "there is no memory to compress its cells"});
    // With this much room, one call does it all.
    std::string bytes(deflateBound(&stream, packed.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    deflate(&stream, Z_FINISH);
    bytes.resize(stream.total_out);
    deflateEnd(&stream);
    return bytes;
}

std::string zstdCells(std::string_view packed)
{
    std::string bytes(ZSTD_compressBound(packed.size()), '\0');
    const std::size_t size =
        ZSTD_compress(bytes.data(), bytes.size(), packed.data(), packed.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0)
        throw ParseError({.cause = concat("its cells cannot be compressed: ", ZSTD_getErrorName(size))});
    return bytes.substr(0, size);
}

/// The `data` for cells of a layer, in its encoding.
Value encodedCells(std::string packed, const Object& layer)
{
    if (hasMember(layer, "data") ? !layer.find("data")->as<std::string>() : textMember(layer, "encoding") != "base64") {
        Object flat;
        flat.append(std::string(kPackedCells), std::move(packed));
        return flat;
    }
    if (const std::string compression = textMember(layer, "compression"); !compression.empty())
        packed = compression == "zstd" ? zstdCells(packed) : deflatedCells(packed, compression == "gzip");
    return QByteArray::fromStdString(packed).toBase64().toStdString();
}

/// The cells of a layer or of one of its chunks, with every bit that the file gave them.
struct CellBlock {
    CellRange range;
    std::string packed = std::string(std::size_t{4} * range.cols() * range.rows(), '\0');
    bool isChanged = false;

    [[nodiscard]] std::size_t indexOf(Cell cell) const
    {
        return static_cast<std::size_t>(cell.row - range.first.row) * range.cols() + (cell.col - range.first.col);
    }

    void set(Cell cell, std::int32_t value)
    {
        isChanged = isChanged || packedCellAt(packed, indexOf(cell)) != value;
        qToLittleEndian(value, packed.data() + indexOf(cell) * 4);
    }

    /// Takes the cells of `other` that lie within it once they are moved by `shift`.
    void take(const CellBlock& other, Cell shift)
    {
        for (const Cell cell : CellRange{other.range.first + shift, other.range.last + shift}.clippedTo(range))
            set(cell, packedCellAt(other.packed, other.indexOf(cell - shift)));
        isChanged = true;
    }
};

/// A tile layer's cells, to be changed and put back in the form in which it had them.
class LayerCells {
public:
    explicit LayerCells(Object& layer)
        : m_layer(layer), m_hasChunks(hasMember(layer, "chunks") || !hasMember(layer, "data"))
    {
        if (hasMember(layer, "chunks") || hasMember(layer, "data")) {
            forEachTiledChunk(Field(Value(layer)), [this](CellRange range, std::string_view packed) {
                m_blocks.push_back({range, std::string(packed)});
            });
        }
    }

    /// Keeps what lies within `frame` after a move by `shift`.
    void reframe(const CellRange& frame, Cell shift, bool isInfinite)
    {
        if (!isInfinite || !m_hasChunks)
            return gather(frame, shift);
        for (CellBlock& block : m_blocks) {
            for (const Cell cell : block.range) {
                if (!frame.contains(cell))
                    block.set(cell, 0);
            }
        }
    }

    void set(Cell cell, std::int32_t value, const CellRange& frame)
    {
        const auto holds = [&](const CellBlock& block) { return block.range.contains(cell); };
        if (m_latest >= m_blocks.size() || !holds(m_blocks[m_latest]))
            m_latest = std::ranges::find_if(m_blocks, holds) - m_blocks.begin();
        if (m_latest == m_blocks.size() && value == 0)
            return;
        if (m_latest == m_blocks.size() && m_hasChunks)
            addChunkOver(cell);
        else if (m_latest == m_blocks.size())
            gather(frame, {});
        m_blocks[m_latest].set(cell, value);
    }

    void store()
    {
        if (std::ranges::none_of(m_blocks, &CellBlock::isChanged))
            return;
        if (m_hasChunks)
            return storeChunks();
        const CellRange range = m_blocks.front().range;
        m_layer.set("data", encodedCells(std::move(m_blocks.front().packed), m_layer));
        if (!m_isGathered)
            return;
        m_layer.erase("startx");
        m_layer.erase("starty");
        setTiledNumber(m_layer, "x", range.first.col);
        setTiledNumber(m_layer, "y", range.first.row);
        m_layer = overridden(std::move(m_layer), {{"width", range.cols()}, {"height", range.rows()}});
    }

private:
    [[nodiscard]] Cell position() const
    {
        return {floorToInt(numberMember(m_layer, "x")), floorToInt(numberMember(m_layer, "y"))};
    }

    /// Puts all cells in one block.
    void gather(const CellRange& frame, Cell shift)
    {
        CellBlock whole{.range = frame, .isChanged = true};
        for (const CellBlock& block : m_blocks)
            whole.take(block, shift);
        m_blocks = {std::move(whole)};
        m_layer.erase("chunks");
        m_latest = 0;
        m_hasChunks = false;
        m_isGathered = true;
    }

    void addChunkOver(Cell cell)
    {
        constexpr int kUsualSide = 16;
        const CellRange model = m_blocks.empty() || m_blocks.front().range.empty()
                                    ? CellRange{position(), position() + Cell{kUsualSide - 1, kUsualSide - 1}}
                                    : m_blocks.front().range;
        const Cell size{model.cols(), model.rows()};
        Cell first;
        for (const Axis axis : kAxes)
            first[axis] =
                model.first[axis] + floorToInt(1.0 * (cell[axis] - model.first[axis]) / size[axis]) * size[axis];
        CellBlock chunk{.range = {first, first + size - Cell{1, 1}}};
        // Where chunks overlap, Tiled takes the later one's word.
        for (const CellBlock& block : m_blocks)
            chunk.take(block, {});
        m_blocks.push_back(std::move(chunk));
    }

    void storeChunks()
    {
        std::vector<Object> chunks = objectsMember(m_layer, "chunks");
        const bool hasGrown = chunks.size() < m_blocks.size();
        Box bounds;
        for (std::size_t index = 0; index < m_blocks.size(); ++index) {
            CellBlock& block = m_blocks[index];
            const Cell first = block.range.first - position();
            const Box box{1.0 * first.col, 1.0 * first.row, 1.0 * block.range.cols(), 1.0 * block.range.rows()};
            bounds = index == 0 ? box : hull(bounds, box);
            if (index == chunks.size())
                chunks.push_back({{"x", box.x}, {"y", box.y}, {"width", box.w}, {"height", box.h}});
            if (block.isChanged)
                chunks[index].set("data", encodedCells(std::move(block.packed), m_layer));
        }
        m_layer.set("chunks", Value::arrayOf(chunks));
        if (hasGrown && m_layer.find("startx"))
            m_layer =
                overridden(std::move(m_layer),
                           {{"startx", bounds.x}, {"starty", bounds.y}, {"width", bounds.w}, {"height", bounds.h}});
    }

    Object& m_layer;
    bool m_hasChunks;
    bool m_isGathered = false;
    std::vector<CellBlock> m_blocks;
    std::size_t m_latest = 0; ///< the block of the cell that was set last
};

CellRange frameInFile(const TiledPatch& patch)
{
    return {patch.origin, patch.origin + patch.changes.after.map.range().last};
}

} // namespace

void giveEmptyCells(TiledPatch& patch, TiledNode& layer)
{
    patch.map.forEachLayer([&](const TiledNode& other) {
        for (const std::string_view key : {std::string_view("encoding"), {"compression"}, kXmlCellElements}) {
            if (const Value* value = other.keys.find(key); value && !layer.keys.find(key) && other.is("tilelayer"))
                layer.keys.set(key, *value);
        }
    });
    if (textMember(layer.keys, "encoding") == "base64")
        layer.keys.erase(kXmlCellElements);
    const CellRange frame = patch.changes.after.map.range();
    layer.keys = merged(layer.keys, {{"width", frame.cols()}, {"height", frame.rows()}});
    if (patch.isInfinite)
        layer.keys = merged(layer.keys, {{"startx", 0}, {"starty", 0}, {"chunks", Array()}});
    else
        layer.keys.set("data", encodedCells(CellBlock{frame}.packed, layer.keys));
}

void patchCells(TiledPatch& patch, TiledNode& layer, const Grid& before, const Grid& after)
{
    const std::vector<Cell> changed = changedCells(before, after);
    if (changed.empty())
        return;
    LayerCells cells(layer.keys);
    const CellRange frame = frameInFile(patch);
    for (const Cell cell : changed)
        cells.set(cell + patch.origin, after.at(cell), frame);
    cells.store();
}

void moveTiledLayer(Object& keys, Vec2 delta)
{
    if (delta == Vec2{})
        return;
    // An image layer's x and y count only while it has no offset.
    if (textMember(keys, "type") == "imagelayer" && !keys.find("offsetx")) {
        delta = delta + Vec2{numberMember(keys, "x"), numberMember(keys, "y")};
        setTiledNumber(keys, "x", 0);
        setTiledNumber(keys, "y", 0);
    }
    keys = merged(std::move(keys), {{"offsetx", 0}, {"offsety", 0}});
    setTiledNumber(keys, "offsetx", numberMember(keys, "offsetx") + delta.x);
    setTiledNumber(keys, "offsety", numberMember(keys, "offsety") + delta.y);
}

void patchSize(TiledPatch& patch)
{
    if (!patch.changes.isResized)
        return;
    // In an infinite map everything stays where it is, and only the level's corner has moved.
    const CellRange frame = frameInFile(patch);
    const Cell shift = patch.isInfinite ? Cell{} : patch.changes.shift;
    const Vec2 delta = patch.pixelsOf(shift);
    if (!patch.isInfinite)
        patch.map.keys = overridden(std::move(patch.map.keys), {{"width", frame.cols()}, {"height", frame.rows()}});
    patch.map.forEachLayer([&](TiledNode& layer) {
        if (layer.is("tilelayer")) {
            LayerCells cells(layer.keys);
            cells.reframe(frame, shift, patch.isInfinite);
            cells.store();
        } else if (layer.is("imagelayer")) {
            moveTiledLayer(layer.keys, delta);
        }
        for (TiledObjectNode& object : layer.objects) {
            setTiledNumber(object.keys, "x", numberMember(object.keys, "x") + delta.x);
            setTiledNumber(object.keys, "y", numberMember(object.keys, "y") + delta.y);
        }
    });
}

} // namespace tilestep
