## The scene's tiles as a Tilestep level. A tile that fills a cell of the map is a solid id, and any other is a shape.
extends RefCounted

const TilestepOutlines = preload("outlines.gd")
const TilestepTileLayer = preload("tile_layer.gd")

const MOST_CELLS_A_SIDE: int = 4096
const MOST_CELLS_TO_SPREAD: int = 3

## Where Godot has the map's top-left corner.
var origin: Vector2
var tile_size: Vector2
var json: String
## For each layer, the TileData of its cells when it was read.
var tiles: Array[Dictionary] = []

var _solid: Dictionary = {}
var _shapes: Array[String] = []
## The cells that any shape reaches into.
var _taken: Dictionary = {}
var _clear_areas: Dictionary = {}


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


## A rectangle around `area` with nothing solid in it, in Godot's coordinates. It is empty if there is none.
func clear_area_around(area: Rect2) -> Rect2:
	var cells: Rect2i = _cells_under(Rect2(area.position - origin, area.size))
	if not _clear_areas.has(cells):
		var clear: Rect2i = cells if cells.get_area() < 1000 and _is_clear(cells) else Rect2i()
		for step: int in 4 * MOST_CELLS_TO_SPREAD if clear.has_area() else 0:
			var wider: Rect2i = clear.grow_side(step % 4, 1)
			clear = wider if _is_clear(wider) else clear
		_clear_areas[cells] = Rect2(origin + Vector2(clear.position) * tile_size, Vector2(clear.size) * tile_size)
	return _clear_areas[cells]


func _cells_under(area: Rect2) -> Rect2i:
	var first: Vector2i = Vector2i((area.position / tile_size).floor())
	return Rect2i(first, Vector2i((area.end / tile_size).ceil()) - first)


func _is_clear(cells: Rect2i) -> bool:
	for y: int in range(cells.position.y, cells.end.y):
		for x: int in range(cells.position.x, cells.end.x):
			if _taken.has(Vector2i(x, y)):
				return false
	return true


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
			var reached: Rect2i = _cells_under(bounds.grow(-0.001))
			for y: int in range(reached.position.y, reached.end.y):
				for x: int in range(reached.position.x, reached.end.x):
					_taken[Vector2i(x, y)] = true
			var filled: Vector2 = (bounds.position / tile_size).round()
			var fills: bool = bounds.is_equal_approx(Rect2(filled * tile_size, tile_size))
			if fills and not outline.is_one_way and TilestepOutlines.is_box(points):
				_solid[Vector2i(filled)] = true
				continue
			var shape: String = outline.to_json(placed, "%s cell %s" % [label, cell])
			if not shape.is_empty():
				_shapes.append(shape)
