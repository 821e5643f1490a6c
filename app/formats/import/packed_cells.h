#pragma once

#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <QtEndian>

// Flat lists of cells, four bytes each with the lowest first: what Tiled compresses, and what parseJson() makes of a
// flat list of numbers.

namespace tilestep {

/// Exactly `size` cells from a flat list, or from base64 text with a `compression` that may be empty.
[[nodiscard]] std::string readPackedCells(const Field& data, Cell size, std::string_view compression = {});

[[nodiscard]] inline std::int32_t packedCellAt(std::string_view packed, std::size_t index)
{
    return qFromLittleEndian<std::int32_t>(packed.data() + index * 4);
}

} // namespace tilestep
