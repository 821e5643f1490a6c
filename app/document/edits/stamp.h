#pragma once

#include "document/cell_set.h"
#include "turning.h"

namespace tilestep {

/// A block of cells to paint with: collision ids or packed ArtCells, some of which may be absent. Copies are free.
struct Stamp {
    Grid values;
    Grid present; ///< 1 for each cell that has a value
    bool art = false;
    Flips flips = 0; ///< how each tile is to be turned as it is painted

    [[nodiscard]] static Stamp single(std::int32_t value, bool art = false);

    /// The given cells of a layer. Empty art cells are left out.
    [[nodiscard]] static Stamp capture(const Grid& layer, const CellSet& cells, bool art);

    [[nodiscard]] Cell size() const { return {values.cols(), values.rows()}; }
    [[nodiscard]] CellRange range() const { return values.range(); }
    [[nodiscard]] bool empty() const { return range().empty(); }

    /// The stamp repeats in all directions.
    [[nodiscard]] std::optional<std::int32_t> at(Cell cell) const;

    /// Gives a cell of range() a value.
    void set(Cell cell, std::int32_t value);

    [[nodiscard]] Stamp turned(Flips turn) const;

    /// The stamp as text for the clipboard.
    [[nodiscard]] std::string toJson() const;
    [[nodiscard]] static std::optional<Stamp> fromJson(std::string text);
};

} // namespace tilestep
