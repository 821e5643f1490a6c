#pragma once

#include "document/cell_set.h"
#include "document/turning.h"

#include <tilestep/geometry/result.h>

namespace tilestep {

/// A block of cells to paint with: collision ids or packed ArtCells, some of which may be absent.
struct Stamp {
    Cell size;
    std::vector<std::optional<std::int32_t>> values; ///< row by row
    bool art = false;
    Flips flips = 0; ///< how each tile is to be turned as it is painted

    [[nodiscard]] static Stamp single(std::int32_t value, bool art = false) { return {{1, 1}, {value}, art}; }

    /// The given cells of a layer. Empty art cells are left out.
    [[nodiscard]] static Stamp capture(const Grid& layer, const CellSet& cells, bool art);

    [[nodiscard]] bool empty() const { return values.empty(); }
    [[nodiscard]] CellRange range() const { return {{0, 0}, size - Cell{1, 1}}; }

    /// The stamp repeats in all directions.
    [[nodiscard]] std::optional<std::int32_t> at(Cell cell) const;

    [[nodiscard]] Stamp turned(Flips turn) const;

    /// The stamp as text for the clipboard.
    [[nodiscard]] std::string toJson() const;
    [[nodiscard]] static std::optional<Stamp> fromJson(std::string text);
};

} // namespace tilestep
