#include "formats/cells/layer_grid.h"
#include "formats/cells/tile_stack.h"
#include "ogmo_reader.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

Cell ogmoCellSize(const Field& layer)
{
    Members members(layer);
    return {members.require("gridCellWidth").integer(1, limits::kPixelsPerSide),
            members.require("gridCellHeight").integer(1, limits::kPixelsPerSide)};
}

/// Whether a layer has a list of cells under `key`, in either array mode.
bool hasOgmoCells(const Field& layer, std::string_view key)
{
    return layer.object().find(key) || layer.object().find(concat(key, "2D"));
}

bool isOgmoTileLayer(const Field& layer)
{
    return hasOgmoCells(layer, "data") || hasOgmoCells(layer, "dataCoords");
}

/// The cells of the grid layers, or failing those of the tile layers, or of any.
Cell commonOgmoCell(const std::vector<Field>& layers)
{
    const auto rankOf = [](const Field& layer) {
        return hasOgmoCells(layer, "grid") ? 0 : isOgmoTileLayer(layer) ? 1 : 2;
    };
    if (layers.empty())
        return {16, 16};
    const int best = rankOf(std::ranges::min(layers, {}, rankOf));
    std::vector<int> widths;
    std::vector<int> heights;
    for (const Field& layer : layers) {
        if (rankOf(layer) == best) {
            widths.push_back(ogmoCellSize(layer).col);
            heights.push_back(ogmoCellSize(layer).row);
        }
    }
    return {commonCellLength(widths), commonCellLength(heights)};
}

class OgmoLevelReader {
public:
    OgmoLevelReader(OgmoProject& project, ImportedMap& imported) : m_project(project), m_imported(imported) {}

    void read(const Field& level)
    {
        Members members(level);
        std::vector<Field> layers = members.require("layers").elements(limits::kLayers);
        std::ranges::reverse(layers);
        m_pixels = {members.require("width").number(1), members.require("height").number(1)};
        measureImportedMap(m_imported, level, m_pixels, commonOgmoCell(layers));
        m_imported.background = m_project.background();
        members.read("values", m_imported.properties);
        for (const Field& field : layers) {
            ImportedLayer layer{.art = {.name = Members(field).require("name").text()}};
            if (hasOgmoCells(field, "grid")) {
                readGrid(field, std::move(layer));
            } else if (isOgmoTileLayer(field)) {
                readTiles(field, std::move(layer), TileStack::depthAmong(layers.size()));
            } else if (field.object().find("entities") || field.object().find("decals")) {
                layer.kind = ImportedLayer::Kind::Objects;
                layer.objects = readOgmoObjects(field, ogmoCellSize(field), m_project, m_imported);
                m_imported.layers.push_back(std::move(layer));
            } else {
                m_imported.warn(
                    concat("The layer ", inQuotes(layer.art.name), " is of no known kind, and was left out."));
            }
        }
    }

private:
    static Vec2 offsetOf(const Field& layer)
    {
        Vec2 offset;
        Members(layer).read("offsetX", offset.x);
        Members(layer).read("offsetY", offset.y);
        return offset;
    }

    /// Where the level's edge cuts a cell, Ogmo states one more column than it writes.
    [[nodiscard]] int columnsOf(const Field& layer, const Field& list, std::size_t count) const
    {
        const Vec2 room = m_pixels - offsetOf(layer);
        const Cell fitting{ceilToInt(room.x / ogmoCellSize(layer).col), ceilToInt(room.y / ogmoCellSize(layer).row)};
        Cell stated = fitting;
        Members(layer).read("gridCellsX", stated.col, 0, INT32_MAX);
        Members(layer).read("gridCellsY", stated.row, 0, INT32_MAX);
        for (const Cell size : {stated, fitting}) {
            if (std::min(size.col, size.row) < 0 || 1.0 * size.col * size.row != static_cast<double>(count))
                continue;
            if (std::max(size.col, size.row) > limits::kCellsPerSide)
                list.refuse(concat("past the limit of ", limits::kCellsPerSide, " cells a side"));
            return size.col;
        }
        list.refuse(concat("expected ", stated.col, " by ", stated.row, " cells, found ", count));
    }

    /// What `valueOf` makes of each cell under `key`, which is one list or a list of rows.
    template <typename ValueOf>
    Grid cellsOf(const Field& layer, std::string_view key, ValueOf valueOf) const
    {
        Grid grid;
        std::vector<std::int32_t> row;
        const std::string rowsKey = concat(key, "2D");
        for (const Field& line : Members(layer).elements(rowsKey, limits::kCellsPerSide)) {
            std::ranges::transform(line.elements(limits::kCellsPerSide), std::back_inserter(row), valueOf);
            grid.appendRow(std::exchange(row, {}));
        }
        if (const auto list = Members(layer).find(key); list && grid.rows() == 0) {
            const std::vector<Field> cells = list->elements();
            const int columns = columnsOf(layer, *list, cells.size());
            for (const Field& cell : cells) {
                row.push_back(valueOf(cell));
                if (std::ssize(row) == columns)
                    grid.appendRow(std::exchange(row, {}));
            }
        }
        return grid;
    }

    /// A digit keeps its number, and other characters count on from 10. The legend's first character is empty.
    void readGrid(const Field& field, ImportedLayer layer)
    {
        Object legend;
        if (const auto model = m_project.templateOf("layers", field))
            Members(*model).read("legend", legend);
        std::map<std::string, int> numbers{{legend.empty() ? "0" : legend.begin()->first, 0}};
        int nextNumber = 10;
        const auto numberOf = [&](const std::string& letter) {
            const auto [known, isNew] = numbers.try_emplace(letter);
            if (isNew) {
                const bool isDigit = letter.size() == 1 && letter >= "1" && letter <= "9";
                known->second = isDigit ? letter.front() - '0' : nextNumber++;
                const Value* color = legend.find(letter);
                layer.values[known->second] = {
                    .name = isDigit ? "" : letter,
                    .color = color && color->as<std::string>() ? color->as<std::string>()->substr(0, 7) : ""};
            }
            return known->second;
        };
        for (const auto& [letter, color] : legend)
            numberOf(letter);
        const Grid values = cellsOf(field, "grid", [&](const Field& cell) {
            return numberOf(cell.value().as<Number>() ? concat(cell.integer()) : cell.text());
        });
        layer.art.offset = offsetOf(field);
        addValueLayer(m_imported, std::move(layer), values, ogmoCellSize(field));
    }

    /// Indices into the tileset, with -1 for an empty cell.
    [[nodiscard]] Grid indicesOf(const Field& layer, const Tileset& tileset) const
    {
        if (hasOgmoCells(layer, "data"))
            return cellsOf(layer, "data", [](const Field& cell) { return cell.integer(-1); });
        return cellsOf(layer, "dataCoords", [&](const Field& cell) {
            const std::vector<Field> place = cell.elements(2);
            if (!place.empty() && place.front().integer() == -1)
                return -1;
            if (place.size() != 2)
                cell.expected("[column, row] or [-1]");
            const int column = place[0].integer(0, limits::kCellsPerSide);
            return column < tileset.columns ? place[1].integer(0, limits::kCellsPerSide) * tileset.columns + column
                                            : tileset.tileCount;
        });
    }

    void readTiles(const Field& field, ImportedLayer layer, int deepest)
    {
        std::string label;
        Members(field).read("tileset", label);
        if (const auto model = m_project.templateOf("layers", field); model && label.empty())
            Members(*model).read("defaultTileset", label);
        const Cell cellSize = ogmoCellSize(field);
        const Tileset& tileset = m_project.tileset(label, cellSize);
        const Grid indices = indicesOf(field, tileset);
        const Grid flags = cellsOf(field, "tileFlags", [](const Field& cell) { return cell.integer(0, 7); });
        const std::string name = layer.art.name;
        layer.art.offset = offsetOf(field);
        TileStack stack(m_imported, std::move(layer), deepest);
        const Box frame = Box::between({}, Pixel{tileset.tileWidth, tileset.tileHeight}.corner());
        std::int64_t filled = 0;
        for (const Cell cell : indices.range()) {
            const int index = indices.at(cell, -1);
            if (index >= tileset.tileCount)
                m_imported.warn(concat("Tiles of ", inQuotes(name), " that are not in the sheet were left out."));
            if (index < 0 || index >= tileset.tileCount)
                continue;
            const int bits = flags.at(cell);
            const ArtCell art{tileset.firstNumber + index, flipBits(bits >= 4, bits % 4 >= 2, bits % 2 == 1)};
            stack.add({.box = frame.at(Pixel{cell.col * cellSize.col, cell.row * cellSize.row}.corner()),
                       .tile = art.packed()});
            ++filled;
        }
        stack.finish();
        m_imported.filledCells.emplace_back(name, filled);
    }

    OgmoProject& m_project;
    ImportedMap& m_imported;
    Vec2 m_pixels;
};

} // namespace

void readOgmoLevel(const Field& level, OgmoProject& project, ImportedMap& imported)
{
    OgmoLevelReader(project, imported).read(level);
}

} // namespace tilestep
