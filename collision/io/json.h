#pragma once

#include <tilestep/geometry/result.h>
#include <tilestep/world/value.h>

namespace tilestep {

/// Where a document keeps its grids, which are then read without a Value for each cell.
struct GridPlace {
    /// Keys joined by dots, with `[]` for any element of an array: "layers[].cells". Empty for the root.
    std::string_view path;

    /// Cells are unsigned 32-bit numbers, not signed ones.
    bool isUnsigned = false;

    /// It is one list of cells, not rows, and `path` is only how its path ends. It is read as an object whose one
    /// member, kPackedCells, is text of four bytes a cell, the lowest first.
    bool isFlat = false;
};

inline constexpr std::string_view kPackedCells = "packed cells";

inline void packCell(std::string& packed, std::uint32_t cell)
{
    const std::array bytes{static_cast<char>(cell), static_cast<char>(cell >> 8U), static_cast<char>(cell >> 16U),
                           static_cast<char>(cell >> 24U)};
    packed.append(bytes.data(), bytes.size());
}

/// The cause of the error for a text that is good as far as it goes.
inline constexpr std::string_view kJsonCutOff = "not valid JSON: the text ends too soon, as if cut off";

struct ParsedJson {
    Value root;
    bool hadComments = false;
};

/// Parses JSON as people save it: UTF-8 or UTF-16, with or without a byte-order mark, comments or trailing commas.
/// An error's place is a line and column, or the path of a bad cell.
[[nodiscard]] Result<ParsedJson> parseJson(std::string text, std::span<const GridPlace> grids = {});

/// Text in quotes. What is not UTF-8 in it is replaced.
[[nodiscard]] std::string toJsonString(const std::string& text);

/// One line, without its line end.
[[nodiscard]] std::string toJsonLine(const Value& value);

/// A document laid out for version control: a line for each row of a grid and for each entry of a list of things.
[[nodiscard]] std::string toJsonDocument(const Value& value, std::span<const GridPlace> grids = {});

} // namespace tilestep
