#include "stamp.h"

#include <tilestep/io/json.h>

namespace tilestep {

Stamp Stamp::single(std::int32_t value, bool art)
{
    Stamp stamp{Grid(1, 1), Grid(1, 1), art};
    stamp.set({}, value);
    return stamp;
}

Stamp Stamp::capture(const Grid& layer, const CellSet& cells, bool art)
{
    const Grid blank(cells.bounds().cols(), cells.bounds().rows());
    Stamp stamp{blank, blank, art};
    cells.forEach([&](Cell cell) {
        if (layer.contains(cell) && (!art || layer.at(cell) != 0))
            stamp.set(cell - cells.bounds().first, layer.at(cell));
    });
    return stamp;
}

std::optional<std::int32_t> Stamp::at(Cell cell) const
{
    const auto wrapped = [](int index, int length) { return (index % length + length) % length; };
    if (!values.contains(cell) && !empty())
        cell = {wrapped(cell.col, values.cols()), wrapped(cell.row, values.rows())};
    return present.at(cell) != 0 ? std::optional(values.at(cell)) : std::nullopt;
}

void Stamp::set(Cell cell, std::int32_t value)
{
    values.set(cell, value);
    present.set(cell, 1);
}

Stamp Stamp::turned(Flips turn) const
{
    const Grid blank =
        (turn & ArtCell::kFlipDiagonal) != 0 ? Grid(size().row, size().col) : Grid(size().col, size().row);
    Stamp result{blank, blank, art, combined(flips, turn)};
    for (const Cell cell : range()) {
        if (const auto value = at(cell))
            result.set(turnedPlace(cell, size(), turn), *value);
    }
    return result;
}

std::string Stamp::toJson() const
{
    return toJsonLine(
        Object{{"art", art}, {"flips", flips / ArtCell::kFlipDiagonal}, {"cells", values}, {"present", present}});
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
    Stamp stamp = capture(*cells, members, object->find("art") && *object->find("art") == Value(true));
    if (const auto* flips = object->find("flips") ? object->find("flips")->as<Number>() : nullptr)
        stamp.flips = static_cast<Flips>(std::clamp(floorToInt(flips->value), 0, 7)) * ArtCell::kFlipDiagonal;
    return stamp;
}

} // namespace tilestep
