## Reads the collision of one TileMapLayer, as a hero with some collision mask meets it.
extends RefCounted

const TilestepOutlines = preload("outlines.gd")

const TURNS: int = (
	TileSetAtlasSource.TRANSFORM_FLIP_H | TileSetAtlasSource.TRANSFORM_FLIP_V | TileSetAtlasSource.TRANSFORM_TRANSPOSE
)


## The node that the user knows it by. An old TileMap keeps its layers as hidden children.
static func owner_of(layer: TileMapLayer) -> Node:
	return layer.get_parent() if layer.get_parent().is_class("TileMap") else layer


## The physics layers of its tile set that `mask` meets.
static func physics_layers(layer: TileMapLayer, mask: int) -> Array[int]:
	var met: Array[int] = []
	if layer.tile_set != null and layer.enabled and layer.collision_enabled:
		for index: int in layer.tile_set.get_physics_layers_count():
			if layer.tile_set.get_physics_layer_collision_layer(index) & mask:
				met.append(index)
	return met


## A script can give cells other shapes than their tiles have, and nothing tells which.
static func is_rewritten(layer: TileMapLayer) -> bool:
	var script: Script = owner_of(layer).get_script()
	return script != null and script.source_code.contains("_tile_data_runtime_update")


## For each cell that has any, its outlines around its middle. Cells with the same tile share one array.
static func outlines(layer: TileMapLayer, mask: int) -> Dictionary:
	var met: Array[int] = physics_layers(layer, mask)
	var by_cell: Dictionary = {}
	var by_tile: Dictionary = {}
	for cell: Vector2i in layer.get_used_cells():
		var data: TileData = layer.get_cell_tile_data(cell)
		if data == null:
			continue
		var turn: int = layer.get_cell_alternative_tile(cell) & TURNS
		var tile: Array = [data, turn]
		if not by_tile.has(tile):
			by_tile[tile] = _outlines_of_tile(data, met, turn)
		if by_tile[tile]:
			by_cell[cell] = by_tile[tile]
	return by_cell


static func _outlines_of_tile(data: TileData, met: Array[int], turn: int) -> Array[TilestepOutlines.Outline]:
	var turned: Transform2D = Transform2D.IDENTITY
	if turn & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		turned = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if turn & TileSetAtlasSource.TRANSFORM_FLIP_H:
		turned = Transform2D.FLIP_X * turned
	if turn & TileSetAtlasSource.TRANSFORM_FLIP_V:
		turned = Transform2D.FLIP_Y * turned
	var found: Array[TilestepOutlines.Outline] = []
	for physics_layer: int in met:
		for index: int in data.get_collision_polygons_count(physics_layer):
			var points: PackedVector2Array = data.get_collision_polygon_points(physics_layer, index)
			if points.size() >= 3 and TilestepOutlines.bounds_of(points).has_area():
				var one_way: bool = data.is_collision_polygon_one_way(physics_layer, index)
				found.append(TilestepOutlines.Outline.new(turned * points, one_way))
	return found
