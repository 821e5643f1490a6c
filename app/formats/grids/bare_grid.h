#pragma once

#include "formats/import/import.h"

#include <tilestep/io/level_json.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>

namespace tilestep {

// The readers of files that hold only cells, and what they share.

/// A level from a file that holds only cells, and so does not say which are solid.
struct BareGrid : LoadedLevel {
    std::string guess; ///< a sentence that says what was taken as solid
};

/// Applies the options, and settles what collides and who plays. `format` names the kind of file to the user.
[[nodiscard]] Result<OpenedLevel> levelFromGrid(Result<BareGrid> loaded, std::string format,
                                                const ReadOptions& options);

/// The id most likely to be open space in a grid that has no empty cell: the commonest away from the border, where
/// the walls are. A tie goes to the lowest id.
[[nodiscard]] inline TileId likeliestFloor(const Grid& grid)
{
    const CellRange inner = grid.range().grown(-1);
    std::map<TileId, std::int64_t> counts;
    for (const Cell cell : inner.empty() ? grid.range() : inner) {
        if (grid.contains(cell))
            ++counts[grid.at(cell)];
    }
    const auto commonest = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return commonest == counts.end() ? 0 : commonest->first;
}

/// Hands out the lines of a text one by one, whether they end in LF, CRLF or CR.
class TextLines {
public:
    explicit TextLines(std::string_view text) : m_rest(text) {}

    /// The next line without its end, or nothing after the last.
    [[nodiscard]] std::optional<std::string_view> next()
    {
        if (m_rest.empty())
            return std::nullopt;
        const std::string_view line(
            m_rest.begin(), std::ranges::find_if(m_rest, [](char letter) { return letter == '\n' || letter == '\r'; }));
        m_rest.remove_prefix(line.size());
        m_rest.remove_prefix(m_rest.starts_with("\r\n") ? 2 : m_rest.empty() ? 0 : 1);
        ++m_number;
        return line;
    }

    /// Of the line last handed out, counted from 1.
    [[nodiscard]] int number() const { return m_number; }

private:
    std::string_view m_rest;
    int m_number = 0;
};

/// Whether text is rows of numbers with separators between them, as opposed to a character for each cell.
[[nodiscard]] bool looksLikeTable(const std::string& bytes);

/// Reads rows of ids separated by commas, semicolons, tabs, bars or spaces, as spreadsheets and people save them.
/// A file that holds -1 counts from 0, so each of its ids goes up by one.
[[nodiscard]] Result<BareGrid> readTable(const std::string& bytes);

/// Reads a map drawn with a character for each cell. Each character becomes an id that is named after it, and the
/// first `@`, or failing that `P`, is where the hero starts.
[[nodiscard]] Result<BareGrid> readTextMap(const std::string& bytes);

/// Reads an image with a pixel for each cell. The background becomes 0, and every other colour an id with that
/// `color`.
[[nodiscard]] Result<BareGrid> readImageGrid(const std::string& bytes);

/// Fails if the header alone rules the image out.
[[nodiscard]] Result<> opensAsImageGrid(const std::string& opening);

} // namespace tilestep
