## One body, area or moving tile layer other than the hero, as an entity in Tilestep's lines.
extends RefCounted

const TilestepOutlines = preload("outlines.gd")
const TilestepTileLayer = preload("tile_layer.gd")

var node: Node2D
var label: String
## Where it was as the tick began, which is where the hero's move met it.
var placed: Transform2D
## Around its shapes, in its own coordinates.
var bounds: Rect2
## Whether Tilestep has it as it is, so that a stop against it can be judged.
var is_exact: bool = false

## Around where Tilestep has it.
var told_bounds: Rect2

var _told_placed: Transform2D
var _told_makeup: Array = []
var _start_of_json: String
var _outlines: Array[TilestepOutlines.Outline] = []
var _placings: Array[Transform2D] = []
## From its origin to its box, which holds for as long as it does not turn.
var _box: Rect2


func _init(watched: Node2D, entity_name: String) -> void:
	node = watched
	label = entity_name
	placed = node.global_transform
	_start_of_json = ',{"name":' + JSON.stringify(label)


## A rigid body gives way, so it may overlap the hero with nothing wrong.
static func can_block(candidate: Node2D) -> bool:
	return not (candidate is Area2D or candidate is RigidBody2D)


## What falls for ever would pass the greatest position that Tilestep takes.
static func within_limits(corner: Vector2) -> Vector2:
	return corner.clampf(-1e7, 1e7) if corner.is_finite() else Vector2(-1e7, -1e7)


## Its entry in a line, after a comma, or nothing if Tilestep has it as it is.
func news(hero: CollisionObject2D, mask: int, origin: Vector2) -> String:
	var makeup: Array = _makeup(hero, mask)
	var is_remade: bool = makeup != _told_makeup
	if not is_remade and placed == _told_placed:
		return ""
	if is_remade:
		_told_makeup = makeup
		_read_outlines(mask)
	var rest: String = ""
	if is_remade or placed.x != _told_placed.x or placed.y != _told_placed.y:
		var blocks: bool = makeup[0]
		rest = _shapes_json(blocks)
	_told_placed = placed
	told_bounds = Rect2(placed.origin + _box.position, _box.size)
	var corner: Vector2 = within_limits(told_bounds.position - origin)
	return str(_start_of_json, ',"box":', [corner.x, corner.y, _box.size.x, _box.size.y], rest, "}")


## Around where it is.
func measured(mask: int) -> Rect2:
	_read_outlines(mask)
	return placed * bounds


func gone() -> String:
	return _start_of_json + ',"x":0,"y":0,"solid":false,"alive":false}'


## Whether it stops the hero, and then all else that its outlines depend on.
func _makeup(hero: CollisionObject2D, mask: int) -> Array:
	var layer: TileMapLayer = node as TileMapLayer
	if layer != null:
		return [not TilestepTileLayer.physics_layers(layer, mask).is_empty(), mask, layer.tile_map_data]
	var body: CollisionObject2D = node as CollisionObject2D
	var makeup: Array = [can_block(body) and body.collision_layer & mask != 0 and _is_met_by(hero)]
	for owner_id: int in body.get_shape_owners():
		if not body.is_shape_owner_disabled(owner_id) and body.shape_owner_get_shape_count(owner_id) > 0:
			makeup.append(body.shape_owner_get_transform(owner_id))
			makeup.append(body.shape_owner_get_shape(owner_id, 0).get_rect())
			makeup.append(body.is_shape_owner_one_way_collision_enabled(owner_id))
	return makeup


func _is_met_by(hero: CollisionObject2D) -> bool:
	var body: PhysicsBody2D = node as PhysicsBody2D
	var mover: PhysicsBody2D = hero as PhysicsBody2D
	if body == null or mover == null or not PhysicsServer2D.body_get_space(body.get_rid()).is_valid():
		return false
	return not (mover.get_collision_exceptions().has(body) or body.get_collision_exceptions().has(mover))


func _read_outlines(mask: int) -> void:
	_outlines.clear()
	_placings.clear()
	var layer: TileMapLayer = node as TileMapLayer
	if layer != null:
		var by_cell: Dictionary = TilestepTileLayer.outlines(layer, mask)
		for cell: Vector2i in by_cell:
			for outline: TilestepOutlines.Outline in by_cell[cell]:
				_add(outline, Transform2D(0, layer.map_to_local(cell)))
	else:
		var body: CollisionObject2D = node as CollisionObject2D
		for owner_id: int in body.get_shape_owners():
			var one_way: bool = body.is_shape_owner_one_way_collision_enabled(owner_id)
			var count: int = 0 if body.is_shape_owner_disabled(owner_id) else body.shape_owner_get_shape_count(owner_id)
			for index: int in count:
				var shape: Shape2D = body.shape_owner_get_shape(owner_id, index)
				for points: PackedVector2Array in TilestepOutlines.of_shape(shape):
					_add(TilestepOutlines.Outline.new(points, one_way), body.shape_owner_get_transform(owner_id))
	bounds = _bounds_when(Transform2D.IDENTITY)


func _add(outline: TilestepOutlines.Outline, placing: Transform2D) -> void:
	_outlines.append(outline)
	_placings.append(placing)


func _bounds_when(turned: Transform2D) -> Rect2:
	var points: PackedVector2Array = []
	for index: int in _outlines.size():
		points.append_array(turned * _placings[index] * _outlines[index].points)
	var around: Rect2 = Rect2() if points.is_empty() else TilestepOutlines.bounds_of(points)
	return Rect2(around.position, around.size.maxf(0.01))


func _shapes_json(blocks: bool) -> String:
	var turned: Transform2D = Transform2D(placed.x, placed.y, Vector2.ZERO)
	_box = _bounds_when(turned)
	var shapes: Array[String] = []
	for index: int in _outlines.size() if blocks else 0:
		var shape: String = _outlines[index].to_json(turned.translated(-_box.position) * _placings[index])
		if not shape.is_empty():
			shapes.append(shape)
	is_exact = blocks and shapes.size() == _outlines.size()
	return ',"solid":false' if shapes.is_empty() else ',"solid":true,"collision_shapes":[%s]' % ",".join(shapes)
