#include "stamp.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/io/json.h>

namespace tilestep {

Stamp Stamp::capture(const Grid& layer, const CellSet& cells, bool art)
{
    Stamp stamp{.size = {cells.bounds().cols(), cells.bounds().rows()}, .art = art};
    for (const Cell cell : cells.bounds()) {
        const bool present = cells.contains(cell) && layer.contains(cell) && (!art || layer.at(cell) != 0);
        stamp.values.push_back(present ? std::optional(layer.at(cell)) : std::nullopt);
    }
    return stamp;
}

std::optional<std::int32_t> Stamp::at(Cell cell) const
{
    const auto wrapped = [](int index, int length) { return (index % length + length) % length; };
    return empty() ? std::nullopt : values[wrapped(cell.row, size.row) * size.col + wrapped(cell.col, size.col)];
}

Stamp Stamp::turned(Flips turn) const
{
    Stamp result = *this;
    result.flips = combined(flips, turn);
    if ((turn & ArtCell::kFlipDiagonal) != 0)
        result.size = {size.row, size.col};
    for (const Cell cell : range()) {
        const Cell place = turnedPlace(cell, size, turn);
        result.values[place.row * result.size.col + place.col] = at(cell);
    }
    return result;
}

std::string Stamp::toJson() const
{
    Grid cells(size.col, size.row);
    Grid present(size.col, size.row);
    for (const Cell cell : range()) {
        cells.set(cell, at(cell).value_or(0));
        present.set(cell, at(cell) ? 1 : 0);
    }
    return toJsonLine(Object{{"art", art}, {"cells", cells}, {"present", present}});
}

std::optional<Stamp> Stamp::fromJson(std::string text)
{
    const auto parsed = parseJson(std::move(text), std::array{GridPlace{"cells"}, GridPlace{"present"}});
    const Object* object = parsed ? parsed->root.as<Object>() : nullptr;
    const auto gridAt = [&](std::string_view key) {
        return object && object->find(key) ? object->find(key)->as<Grid>() : nullptr;
    };
    const Grid* cells = gridAt("cells");
    const Grid* present = gridAt("present");
    if (!cells || !present)
        return std::nullopt;
    const CellSet members(cells->range(), cells->range(), [&](Cell cell) { return present->at(cell) != 0; });
    return capture(*cells, members, object->find("art") && *object->find("art") == Value(true));
}

} // namespace tilestep
