## The scene's tiles as a Tilestep level. A tile that fills a cell of the map is a solid id, and any other is a shape.
extends RefCounted

const TilestepOutlines = preload("outlines.gd")
const TilestepTileLayer = preload("tile_layer.gd")

const MOST_CELLS_A_SIDE: int = 4096

## Where Godot has the map's top-left corner.
var origin: Vector2
var tile_size: Vector2
var json: String
## For each layer, the TileData of its cells when it was read.
var tiles: Array[Dictionary] = []

var _solid: Dictionary = {}
var _shapes: Array[String] = []


func _init(layers: Array[TileMapLayer], mask: int, corner: Vector2, cell_size: Vector2, bounds: Rect2) -> void:
	origin = corner
	tile_size = cell_size
	for layer: TileMapLayer in layers:
		_add(layer, mask)
	var size: Vector2i = Vector2i(((bounds.end - origin) / tile_size).ceil()).clampi(1, MOST_CELLS_A_SIDE)
	var grid: Array[PackedByteArray] = []
	for row: int in size.y:
		var cells: PackedByteArray = []
		@warning_ignore("return_value_discarded")
		cells.resize(size.x)
		cells.fill(0)
		grid.append(cells)
	for cell: Vector2i in _solid:
		if Rect2i(Vector2i.ZERO, size).has_point(cell):
			grid[cell.y][cell.x] = 1
		else:
			var corners: PackedVector2Array = TilestepOutlines.corners_of(Rect2(Vector2(cell) * tile_size, tile_size))
			_shapes.append(TilestepOutlines.Outline.new(corners, false).to_json(Transform2D.IDENTITY))
	json = str(
		'{"tile_size":', int(tile_size.x), ',"tile_height":', int(tile_size.y), ',"solid_tiles":[1],"grid":', grid,
		',"edges":{"left":"deadly","right":"deadly","up":"deadly","down":"deadly"}',
		',"collision_shapes":[', ",".join(_shapes), "]}"
	)


func _add(layer: TileMapLayer, mask: int) -> void:
	var known: Dictionary = {}
	for cell: Vector2i in layer.get_used_cells():
		known[cell] = layer.get_cell_tile_data(cell)
	tiles.append(known)

	var to_map: Transform2D = layer.global_transform.translated(-origin)
	var label: String = TilestepTileLayer.owner_of(layer).name
	var by_cell: Dictionary = TilestepTileLayer.outlines(layer, mask)
	for cell: Vector2i in by_cell:
		var placed: Transform2D = to_map.translated_local(layer.map_to_local(cell))
		for outline: TilestepOutlines.Outline in by_cell[cell]:
			var points: PackedVector2Array = placed * outline.points
			var bounds: Rect2 = TilestepOutlines.bounds_of(points)
			var filled: Vector2 = (bounds.position / tile_size).round()
			var fills: bool = bounds.is_equal_approx(Rect2(filled * tile_size, tile_size))
			if fills and not outline.is_one_way and TilestepOutlines.is_box(points):
				_solid[Vector2i(filled)] = true
				continue
			var shape: String = outline.to_json(placed, "%s cell %s" % [label, cell])
			if not shape.is_empty():
				_shapes.append(shape)
