#include "engine_map.h"
#include "formats/references.h"
#include "formats/sheet_image.h"

#include <tilestep/io/cell_text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <QColor>

#include <algorithm>
#include <map>

namespace tilestep {
namespace {

/// Three digits, so that a digit which follows is not taken into the escape.
std::string luaString(const std::string& text)
{
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ' || code == 0x7f)
            quoted += QString::asprintf("\\%03d", code).toStdString();
        else
            quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
    }
    return quoted + '"';
}

/// Tiled's own keys are all plain words. Those of `properties` are the user's, and may be anything.
void appendLua(std::string& text, const Value& value, std::size_t depth, bool quotesKeys = false)
{
    constexpr std::size_t kDepthOfObjects = 4;
    const auto* object = value.as<Object>();
    const auto* array = value.as<Array>();
    const auto* grid = value.as<Grid>();
    if (!object && !array && !grid) {
        text += value.as<std::string>() ? luaString(*value.as<std::string>()) : toJsonLine(value);
        return;
    }
    const bool isSpread = depth < kDepthOfObjects;
    bool isFirst = true;
    const auto startElement = [&] {
        text += std::exchange(isFirst, false) ? "" : ",";
        text += isSpread ? '\n' + std::string(2 * (depth + 1), ' ') : " ";
    };
    text += '{';
    if (object) {
        for (const auto& [key, member] : *object) {
            startElement();
            text += (quotesKeys ? '[' + luaString(key) + ']' : key) + " = ";
            appendLua(text, member, depth + 1, key == "properties");
        }
    } else if (array) {
        for (const Value& element : *array) {
            startElement();
            appendLua(text, element, depth + 1);
        }
    } else {
        for (int row = 0; row < grid->rows() && grid->cols() > 0; ++row) {
            startElement();
            text += textOfRow(*grid, row, {.isUnsigned = true});
        }
    }
    text += isFirst ? "}" : isSpread ? '\n' + std::string(2 * depth, ' ') + '}' : " }";
}

/// The keys that Tiled's JSON leaves out when they have these values, but that its Lua always has.
Object luaDefaults(std::string_view listKey, const Object& owner)
{
    if (listKey == "tilesets")
        return {{"tileoffset", Object{{"x", 0}, {"y", 0}}}, {"tiles", Array{}}};
    if (listKey == "objects")
        return {{"shape", owner.find("polygon") ? "polygon" : owner.find("polyline") ? "polyline" : "rectangle"}};
    if (listKey == "tiles" && owner.find("image"))
        return {{"width", *owner.find("imagewidth")}, {"height", *owner.find("imageheight")}};
    if (listKey != "layers" && listKey != "objectgroup")
        return {};
    const Object place{{"offsetx", 0}, {"offsety", 0}, {"parallaxx", 1}, {"parallaxy", 1}};
    return owner.find("data") ? merged(place, {{"encoding", "lua"}}) : place;
}

/// A part of a map in Tiled's JSON, as its Lua has it. `listKey` is the key under which it stands.
Object laidOutForLua(const Object& owner, std::string_view listKey)
{
    Object laid;
    Object properties;
    for (const auto& [key, value] : owner) {
        if (key == "properties") {
            for (const Value& property : *value.as<Array>())
                properties.set(*property.as<Object>()->find("name")->as<std::string>(),
                               *property.as<Object>()->find("value"));
        } else if (key == "objectgroup") {
            laid.append("objectGroup", laidOutForLua(*value.as<Object>(), key));
        } else if (key == "tilesets" || key == "tiles" || key == "layers" || key == "objects") {
            const std::string_view list = key;
            laid.append(key, valuesOf(*value.as<Array>(),
                                      [list](const Value& part) { return laidOutForLua(*part.as<Object>(), list); }));
        } else if (key == "backgroundcolor" || key == "tintcolor") {
            const QColor color(toQt(*value.as<std::string>()));
            laid.append(key, Array{color.red(), color.green(), color.blue(), color.alpha()});
        } else {
            laid.append(key, value);
        }
    }
    laid.append("properties", std::move(properties));
    return merged(std::move(laid), luaDefaults(listKey, owner));
}

/// Numbers a collection's tiles without gaps, and returns the new index of each.
std::map<int, int> closeCollectionGaps(Tileset& tileset)
{
    std::map<int, int> indices;
    for (const auto& [index, tile] : tileset.tiles) {
        if (!tile.image.empty())
            indices.emplace(index, std::ssize(indices));
    }
    std::map<int, SheetTile> tiles;
    for (const auto& [before, after] : indices) {
        SheetTile& tile = tiles[after] = tileset.tiles.at(before);
        std::erase_if(tile.animation, [&](AnimationFrame frame) { return !indices.contains(frame.tile); });
        for (AnimationFrame& frame : tile.animation)
            frame.tile = indices.at(frame.tile);
    }
    tileset.tiles = std::move(tiles);
    tileset.tileCount = static_cast<int>(indices.size());
    return indices;
}

} // namespace

Level withTilesCounted(Level level)
{
    const Level before = level;
    std::vector<Tileset>& tilesets = level.tilesets.edit();
    std::vector<std::map<int, int>> indices(tilesets.size());
    int next = 1;
    for (std::size_t place = 0; place < tilesets.size(); ++place) {
        Tileset& tileset = tilesets[place];
        if (tileset.image.empty())
            indices[place] = closeCollectionGaps(tileset);
        else if (const QSize size = imageSize(toQt(tileset.image)); !size.isEmpty())
            cutSheet(tileset, size);
        tileset.firstNumber = std::exchange(next, next + tileset.tileCount);
    }
    if (tilesets == *before.tilesets)
        return level;

    const auto renumber = [&](std::int32_t& packed) {
        const ArtCell cell = ArtCell::unpack(packed);
        const Tileset* old = cell.number == 0 ? nullptr : before.tilesetOf(cell.number);
        packed = 0;
        if (!old)
            return;
        const auto place = static_cast<std::size_t>(old - before.tilesets->data());
        int index = cell.number - old->firstNumber;
        if (old->image.empty())
            index = indices[place].contains(index) ? indices[place].at(index) : tilesets[place].tileCount;
        if (index < tilesets[place].tileCount)
            packed = ArtCell{tilesets[place].firstNumber + index, cell.flips}.packed();
    };
    for (ArtLayer& layer : level.layers.edit()) {
        Grid cells;
        for (std::vector<std::int32_t> row; cells.rows() < layer.cells.rows(); cells.appendRow(row)) {
            layer.cells.readRow(cells.rows(), row);
            std::ranges::for_each(row, renumber);
        }
        layer.cells = std::move(cells);
        for (Decal& decal : layer.decals.edit())
            renumber(decal.tile);
        std::erase_if(layer.decals.edit(), [](const Decal& decal) { return decal.tile == 0 && decal.image.empty(); });
    }
    std::erase_if(tilesets, [](const Tileset& tileset) { return tileset.tileCount == 0; });
    return level;
}

std::string luaMapText(const Object& map)
{
    std::string text = "return ";
    appendLua(text, merged({{"luaversion", "5.1"}}, laidOutForLua(map, "")), 0);
    return text + '\n';
}

} // namespace tilestep
