#include "packed_cells.h"

#include "imported_map.h"

#include <tilestep/geometry/text.h>

#include <QByteArray>
#include <QScopeGuard>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace tilestep {
namespace {

constexpr std::size_t kInflationStep = std::size_t{1} << 16U;

// Both take memory as bytes come out, and stop once they have more than `most`.

Result<std::string> inflateZlib(std::string_view data, std::size_t most)
{
    constexpr int kEitherHeader = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    stream.avail_in = static_cast<uInt>(data.size());
    if (inflateInit2(&stream, kEitherHeader) != Z_OK)
        return Error{.cause = "there is no memory to decompress it"};
    const auto end = qScopeGuard([&] { inflateEnd(&stream); });

    std::string bytes;
    std::string step(std::min(kInflationStep, most + 1), '\0');
    for (int status = Z_OK; status != Z_STREAM_END && bytes.size() <= most;) {
        stream.next_out = reinterpret_cast<Bytef*>(step.data());
        stream.avail_out = static_cast<uInt>(step.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return Error{.cause =
                             concat("the compressed data is damaged: ", stream.msg ? stream.msg : "it is cut off")};
        bytes.append(step, 0, step.size() - stream.avail_out);
    }
    return bytes;
}

Result<std::string> inflateZstd(std::string_view data, std::size_t most)
{
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context)
        return Error{.cause = "there is no memory to decompress it"};
    ZSTD_inBuffer input{data.data(), data.size(), 0};
    std::string bytes;
    std::string step(std::min(kInflationStep, most + 1), '\0');
    for (std::size_t pending = 1; (pending != 0 || input.pos < input.size) && bytes.size() <= most;) {
        ZSTD_outBuffer output{step.data(), step.size(), 0};
        pending = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(pending) != 0)
            return Error{.cause = concat("the compressed data is damaged: ", ZSTD_getErrorName(pending))};
        if (pending != 0 && input.pos == input.size && output.pos < output.size)
            return Error{.cause = "the compressed data is damaged: it is cut off"};
        bytes.append(step, 0, output.pos);
    }
    return bytes;
}

std::string bytesOfBase64(const Field& data)
{
    QByteArray text = QByteArray::fromStdString(data.text());
    text.removeIf([](char letter) { return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t'; });
    const auto decoded = QByteArray::fromBase64Encoding(std::move(text), QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        data.refuse("it is not valid base64");
    return decoded.decoded.toStdString();
}

} // namespace

std::string readPackedCells(const Field& data, Cell size, std::string_view compression)
{
    const std::size_t count = static_cast<std::size_t>(size.col) * size.row;
    std::string packed;
    if (data.value().as<std::string>()) {
        packed = bytesOfBase64(data);
        if (compression == "zlib" || compression == "gzip" || compression == "zstd")
            packed = data.require((compression == "zstd" ? inflateZstd : inflateZlib)(packed, count * 4));
        else if (!compression.empty())
            data.refuse(concat("unknown compression ", inQuotes(compression), ": expected zlib, gzip or zstd"));
        if (!compression.empty() && packed.size() > count * 4)
            data.refuse(concat("the compressed data inflates past its declared size of ", count * 4, " bytes"));
    } else {
        const Value* flat = data.value().as<Object>() ? data.object().find(kPackedCells) : nullptr;
        if (!flat || !flat->as<std::string>())
            data.expected("a list of cells");
        packed = *flat->as<std::string>();
    }
    if (packed.size() != count * 4)
        data.refuse(concat("expected ", count, " cells (", size.col, " by ", size.row, "), found ",
                           static_cast<double>(packed.size()) / 4));
    return packed;
}

} // namespace tilestep
