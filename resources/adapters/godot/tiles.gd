## Keeps the level that Tilestep has in step with the scene's tile layers.
extends RefCounted

const TilestepTileLayer = preload("tile_layer.gd")
const TilestepTileLevel = preload("tile_level.gd")

const MOST_LEVELS_KEPT: int = 16
const DEFAULT_TILE_SIZE: Vector2 = Vector2(16, 16)

var origin: Vector2
var level: TilestepTileLevel
## Around the hero, with no solid tile in it.
var clear_area: Rect2
## The restart request, which has `origin`, `tile_size` and `cells` if Tilestep has read the scene for its art.
var options: Dictionary = {}

var _tile_size: Vector2
var _bounds: Rect2
var _layers: Array[TileMapLayer] = []
## Those that stop the hero, and where each was when `level` was read.
var _met: Array[TileMapLayer] = []
var _placings: Array[Transform2D] = []
## The cells that were last compared with `level`.
var _compared: Rect2
## Reading a level takes far longer than a restart, so each is kept by a hash of what it was read from.
var _levels: Dictionary = {}


func add(layer: TileMapLayer) -> void:
	if not _layers.has(layer):
		_layers.append(layer)


func remove(layer: TileMapLayer) -> void:
	_layers.erase(layer)
	_placings.clear()
	_met.clear()


func has(collider: Object) -> bool:
	if collider is TileMapLayer:
		return _met.has(collider)
	return _met.any(func(layer: TileMapLayer) -> bool: return TilestepTileLayer.owner_of(layer) == collider)


## Settles the map's corner and cells. A map has no negative cells, so its corner may not be at Godot's origin.
## `things` is around all else that the map should hold.
func lay_out(things: Rect2, mask: int) -> void:
	_bounds = things
	_tile_size = DEFAULT_TILE_SIZE
	var grid_corner: Vector2 = Vector2.ZERO
	var most_cells: int = 0
	for layer: TileMapLayer in _layers:
		var cells: int = layer.get_used_cells().size()
		if cells == 0 or TilestepTileLayer.physics_layers(layer, mask).is_empty():
			continue
		var size: Vector2 = layer.tile_set.tile_size
		var used: Rect2i = layer.get_used_rect()
		var middles: Rect2 = Rect2(layer.map_to_local(used.position), Vector2.ZERO)
		for cell: Vector2i in layer.get_used_cells():
			middles = middles.expand(layer.map_to_local(cell))
		_bounds = _bounds.merge(layer.global_transform * Rect2(middles.position - size / 2, middles.size + size))
		if cells > most_cells:
			most_cells = cells
			_tile_size = (size * layer.global_scale).abs().round().maxf(1)
			grid_corner = layer.global_position
	origin = grid_corner + ((_bounds.position.minf(0) - grid_corner) / _tile_size).floor() * _tile_size
	if options.has("origin"):
		origin = _point(options["origin"])
		_tile_size = _point(options["tile_size"])
		_bounds = Rect2(origin, (_point(options["cells"]) - Vector2(0.5, 0.5)) * _tile_size)


## Reads the layers again if they have changed. Returns whether that gave another level.
func refresh(mask: int) -> bool:
	_met.clear()
	_placings.clear()
	_compared = Rect2()
	clear_area = Rect2()
	var sources: Array = [mask]
	for layer: TileMapLayer in _layers:
		if not TilestepTileLayer.physics_layers(layer, mask).is_empty():
			_met.append(layer)
			_placings.append(layer.global_transform)
			sources.append([layer.global_transform, layer.tile_set, layer.tile_map_data])
	var key: int = sources.hash()
	if not _levels.has(key):
		if _levels.size() >= MOST_LEVELS_KEPT:
			_levels.clear()
		_levels[key] = TilestepTileLevel.new(_met, mask, origin, _tile_size, _bounds)
	var before: TilestepTileLevel = level
	level = _levels[key]
	return before == null or (before != level and before.json != level.json)


## Whether a layer has moved, or has changed under `area`. Godot sends no word of a changed cell, and to compare them
## all in every tick would be slow. So this looks only where the area has just come to something solid.
func has_changed_under(area: Rect2) -> bool:
	for index: int in _met.size():
		var layer: TileMapLayer = _met[index]
		if layer.global_transform != _placings[index] or not layer.collision_enabled or not layer.enabled:
			return true
	if not clear_area.encloses(area):
		clear_area = level.clear_area_around(area)
	if clear_area.has_area() or _compared.encloses(area):
		return false
	_compared = area.grow(1e6)
	for index: int in _met.size():
		if _differs_under(area, _met[index], level.tiles[index]):
			return true
	return false


## Gives up the layers that have moved since they were read. They are platforms.
func take_moved() -> Array[TileMapLayer]:
	var moved: Array[TileMapLayer] = []
	for index: int in _met.size():
		if _met[index].global_transform != _placings[index]:
			moved.append(_met[index])
			_layers.erase(_met[index])
	return moved


func _differs_under(area: Rect2, layer: TileMapLayer, known: Dictionary) -> bool:
	var local: Rect2 = layer.global_transform.affine_inverse() * area
	var cells: Rect2i = Rect2i(layer.local_to_map(local.position), Vector2i.ZERO).expand(layer.local_to_map(local.end))
	cells.size += Vector2i.ONE
	var size: Vector2 = layer.tile_set.tile_size
	if layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE and layer.global_rotation == 0:
		var to_global: Transform2D = layer.global_transform.scaled_local(size)
		_compared = _compared.intersection(to_global * Rect2(cells))
	else:
		_compared = Rect2()
		cells = cells.grow(1)
	for y: int in range(cells.position.y, cells.end.y):
		for x: int in range(cells.position.x, cells.end.x):
			if layer.get_cell_tile_data(Vector2i(x, y)) != known.get(Vector2i(x, y)):
				return true
	return false


static func _point(pair: Variant) -> Vector2:
	var x: float = pair[0]
	var y: float = pair[1]
	return Vector2(x, y)
