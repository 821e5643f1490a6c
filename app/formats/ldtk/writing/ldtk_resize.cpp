#include "ldtk_edit.h"
#include "ldtk_records.h"

#include <tilestep/io/field.h>

namespace tilestep {
namespace {

/// One layer before and after a resize. As in LDtk, its contents move by whole cells and its offset takes the rest.
struct LdtkLayerMove {
    int gridSize = 0;
    Cell oldSize;
    Cell size;
    Cell shift;

    [[nodiscard]] Vec2 pixels() const { return Pixel{shift.col, shift.row}.corner() * gridSize; }
};

LdtkLayerMove moveLdtkLayer(JsonNode& layer, Vec2 levelPixels, Vec2 moved)
{
    const LdtkLayerGrid grid(layer);
    LdtkLayerMove move{grid.gridSize, grid.size};
    for (const Axis axis : kAxes) {
        const bool isX = axis == Axis::X;
        move.shift[axis] = static_cast<int>(moved[axis] / grid.gridSize);
        const double rest = moved[axis] - move.pixels()[axis];
        const double own = layer.numberOf(isX ? "pxOffsetX" : "pxOffsetY") + rest;
        if (rest != 0) {
            layer.set(isX ? "pxOffsetX" : "pxOffsetY", own);
            layer.set(isX ? "__pxTotalOffsetX" : "__pxTotalOffsetY", grid.offset[axis] + rest);
        }
        move.size[axis] = std::clamp(ceilToInt((levelPixels[axis] - own) / grid.gridSize), 1, limits::kCellsPerSide);
    }
    return move;
}

/// A tile's `d` ends with the index of the cell that it belongs to, which for a rule's tile need not be where it is.
void moveLdtkTiles(JsonNode& tiles, const LdtkLayerMove& move, std::size_t indexOfCell)
{
    tiles.parts().remove_if([&](JsonNode& tile) {
        const std::vector<JsonNode*> data = tile.partsOf("d");
        const Value index = indexOfCell < data.size() ? data[indexOfCell]->value() : Value();
        const Vec2 px = tile.pointOf("px");
        Cell cell{floorToInt(px.x / move.gridSize), floorToInt(px.y / move.gridSize)};
        if (const auto* number = index.as<Number>())
            cell = {floorToInt(number->value) % move.oldSize.col, floorToInt(number->value) / move.oldSize.col};
        cell = cell + move.shift;
        if (!CellRange{{}, move.size - Cell{1, 1}}.contains(cell))
            return true;
        tile.set("px", px + move.pixels());
        if (!index.isNull())
            data[indexOfCell]->assign(cell.row * move.size.col + cell.col);
        return false;
    });
}

Value movedLdtkPoints(const Value& value, Cell shift)
{
    if (const auto* list = value.as<Array>()) {
        Array moved;
        for (const Value& point : *list)
            moved.push_back(movedLdtkPoints(point, shift));
        return moved;
    }
    if (!value.as<Object>())
        return value;
    Members point(Field(value, "a point"));
    return Object{{"cx", point.require("cx").number() + shift.col}, {"cy", point.require("cy").number() + shift.row}};
}

void moveLdtkEntity(const LdtkEdit& edit, JsonNode& entity, const LdtkLayerMove& move)
{
    entity.set("px", entity.pointOf("px") + move.pixels());
    entity.update("__grid", ldtkCellOfEntity(entity.pointOf("px"), entity.pointOf("__pivot"), move.gridSize));
    for (JsonNode* field : entity.partsOf("fieldInstances")) {
        const std::string type = field->textOf("__type");
        if ((type == "Point" || type == "Array<Point>") && field->find("__value") && move.shift != Cell{})
            setLdtkField(edit, *field, movedLdtkPoints(field->valueOf("__value"), move.shift));
    }
}

} // namespace

void resizeLdtkLevel(LdtkEdit& edit)
{
    if (!edit.changes.isResized)
        return;
    const TileMap& before = edit.source.opened.level.map;
    const TileMap& after = edit.changes.after.map;
    const Vec2 moved{edit.changes.shift.col * edit.cellSize.x, edit.changes.shift.row * edit.cellSize.y};
    const Vec2 pixels{before.cols() == after.cols() ? edit.level.numberOf("pxWid") : after.cols() * edit.cellSize.x,
                      before.rows() == after.rows() ? edit.level.numberOf("pxHei") : after.rows() * edit.cellSize.y};
    for (JsonNode* layer : edit.layers()) {
        const LdtkLayerMove move = moveLdtkLayer(*layer, pixels, moved);
        if (layer->textOf("__type") == "IntGrid") {
            const Grid old = ldtkValuesIn(*layer);
            Grid values(move.size.col, move.size.row);
            for (const Cell cell : values.range())
                values.set(cell, old.at(cell - move.shift));
            setLdtkValues(*layer, values);
        }
        layer->set("__cWid", move.size.col);
        layer->set("__cHei", move.size.row);
        if (JsonNode* tiles = layer->find("gridTiles"))
            moveLdtkTiles(*tiles, move, 0);
        if (JsonNode* tiles = layer->find("autoLayerTiles"))
            moveLdtkTiles(*tiles, move, 1);
        for (JsonNode* entity : layer->partsOf("entityInstances"))
            moveLdtkEntity(edit, *entity, move);
    }
    edit.level.set("pxWid", pixels.x);
    edit.level.set("pxHei", pixels.y);
    // What was in the level stays where it was in the world.
    if (edit.hasWorldPlaces()) {
        edit.level.update("worldX", edit.level.numberOf("worldX") - moved.x);
        edit.level.update("worldY", edit.level.numberOf("worldY") - moved.y);
    }
    if (edit.world.partsOf("levels").size() > 1 || edit.level.find("__bgPos"))
        edit.warnings.emplace(kLdtkResizeWarning);
}

} // namespace tilestep
