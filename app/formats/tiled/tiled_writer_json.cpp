#include "tiled_writer.h"

#include <tilestep/io/cell_text.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

/// The map, its tilesets and its layers are spread over lines. Each tile, object and row of cells is one line.
void appendTmj(std::string& text, const Value& value, std::size_t depth, std::size_t depthOfTiles = 4)
{
    const auto* object = value.as<Object>();
    const auto* array = value.as<Array>();
    const auto* grid = value.as<Grid>();
    if (depth == depthOfTiles || !(grid || (object && !object->find("value")) || (array && !array->empty()))) {
        text += toJsonLine(value);
        return;
    }
    text += object ? '{' : '[';
    const char* separator = "\n";
    const auto startLine = [&] { text.append(std::exchange(separator, ",\n")).append(2 * (depth + 1), ' '); };
    if (object) {
        for (const auto& [key, member] : *object) {
            startLine();
            text += toJsonLine(key) + ": ";
            appendTmj(text, member, depth + 1, depthOfTiles + (key == "layers" && depth > 0 ? 2 : 0));
        }
    } else if (array) {
        for (const Value& element : *array) {
            startLine();
            appendTmj(text, element, depth + 1, depthOfTiles);
        }
    } else {
        for (int row = 0; row < grid->rows() && grid->cols() > 0; ++row) {
            startLine();
            text += textOfRow(*grid, row, {.isUnsigned = true});
        }
    }
    text.append("\n").append(2 * depth, ' ');
    text += object ? '}' : ']';
}

} // namespace

std::string tmjText(const Object& map)
{
    std::string text;
    appendTmj(text, map, 0);
    text += '\n';
    return text;
}

} // namespace tilestep
