// In place of io/json_parser.cpp: JavaScript parses the text, and this makes a Value of what it has found.

#include "host.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

int lengthOfValue()
{
    return static_cast<int>(host::valueAsNumber());
}

Value readValue(host::Kind kind, std::size_t depth, bool isLevel = false);

/// The host is at a list, which should be of rows.
Grid readGrid(std::string_view path)
{
    Grid grid;
    std::vector<std::int32_t> cells;
    const auto refuse = [&](const std::string& indices, std::string cause) {
        Field(Value(), concat(path, indices)).refuse(std::move(cause));
    };
    const auto limited = [&](const char* things) {
        if (lengthOfValue() > limits::kCellsPerSide)
            refuse("", concat("past the limit of ", limits::kCellsPerSide, things));
        return lengthOfValue();
    };
    for (int row = 0, rows = limited(" rows"); row < rows; ++row) {
        if (const host::Kind kind = host::nextValue(); kind != host::Kind::List)
            refuse(concat("[", row, "]"), "expected a row of cells, found " + readValue(kind, 2).summary());
        cells.resize(limited(" columns"));
        for (int col = 0; col < std::ssize(cells); ++col) {
            const Value cell = readValue(host::nextValue(), 3);
            const auto* number = cell.as<Number>();
            cells[col] = number ? floorToInt(number->value) : 0;
            if (!number || cells[col] != number->value)
                cells[col] = Field(cell, concat(path, "[", row, "][", col, "]")).integer();
        }
        grid.appendRow(cells);
    }
    return grid;
}

Value readValue(host::Kind kind, std::size_t depth, bool isLevel)
{
    switch (kind) {
    case host::Kind::Null: return {};
    case host::Kind::Flag: return host::valueAsNumber() != 0;
    case host::Kind::Number: return host::valueAsNumber();
    case host::Kind::Text: return host::answerOf(host::valueAsText());
    case host::Kind::List:
    case host::Kind::Object: break;
    }
    if (depth >= limits::kNesting)
        Field(Value()).refuse(concat("past the limit of nesting ", limits::kNesting, " deep"));
    if (kind == host::Kind::List) {
        if (isLevel)
            return readGrid(depth == 0 ? "" : "grid");
        Array elements(lengthOfValue());
        for (Value& element : elements)
            element = readValue(host::nextValue(), depth + 1);
        return elements;
    }
    Object object;
    for (int left = lengthOfValue(); left > 0; --left) {
        host::nextValue();
        std::string key = host::answerOf(host::valueAsText());
        Value member = readValue(host::nextValue(), depth + 1, isLevel && depth == 0 && key == "grid");
        object.append(std::move(key), std::move(member));
    }
    return object;
}

} // namespace

/// Only a level has grids.
Result<ParsedJson> parseJson(std::string text, std::span<const GridPlace> grids)
{
    if (const std::size_t size = host::parse(text.data(), text.size(), !grids.empty()); size > 0)
        return Error{.cause = host::answerOf(size)};
    return guarded([&] { return ParsedJson{readValue(host::nextValue(), 0, !grids.empty())}; });
}

std::string toJsonString(const std::string& text)
{
    return host::answerOf(host::writeString(text.data(), text.size()));
}

} // namespace tilestep
