#pragma once

#include "formats/format.h"
#include "formats/grids/bare_grid.h"

namespace tilestep::test {

/// One row of cells, as "STRIP" and then a digit for each.
inline Format stripFormat()
{
    const auto read = [](const std::string& bytes, const QString&, const ReadOptions& options) {
        std::vector<TileId> ids;
        for (const char digit : bytes.substr(5))
            ids.push_back(digit - '0');
        Grid grid;
        grid.appendRow(ids);
        return levelFromGrid(BareGrid{{{.map = TileMap(grid, 16, 16, {1})}}, "1 is taken as solid."}, "strip", options);
    };
    const auto write = [](const Level& level, OutputFiles&) {
        Written written{"STRIP", {"all but the first row"}};
        for (int col = 0; col < level.map.cols(); ++col)
            written.bytes += std::to_string(level.map.grid().at({col, 0}));
        return written;
    };
    return {
        .id = "strip",
        .name = "Strip of cells",
        .extensions = {"strip"},
        .recognise =
            [](const FileSample& file) { return file.bytes.starts_with("STRIP") ? Likeness::Certain : Likeness::None; },
        .read = read,
        .write = write,
        .noun = "A strip"};
}

} // namespace tilestep::test
