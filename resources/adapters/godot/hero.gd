## Follows the hero's node: its shape, what it touches, and whether it moved or was put somewhere else.
extends RefCounted

const TilestepOutlines = preload("outlines.gd")

## A jump of more than this many of its own lengths is no dash.
const LONGEST_DASH: float = 12.0
const SIDES: Array[String] = ["left", "right", "up", "down"]

var node: CollisionObject2D
## The same node, if it is one.
var character: CharacterBody2D
var velocity: Vector2
var box: Rect2
var last_box: Rect2
## "box", "circle" or "capsule".
var shape: String = "box"
## Whether `box` holds all of its shapes. If not, it lies inside the largest, so if it is in a wall, so is the hero.
var is_whole: bool = false
var teleported: bool = false
## Until Tilestep has been told of it.
var is_new: bool = true
## How far its script set its position in this tick, beyond what its physics moved it. Zero if that is not far.
var leap: Vector2
var least_leap: float

var _placed: Transform2D
var _can_be_stopped: bool = false
var _contact_lists: Dictionary = {}
var _start: Vector2
var _makeup: Array = []
## From its origin to its box.
var _offset: Rect2


func _init(hero: CollisionObject2D) -> void:
	node = hero
	character = hero as CharacterBody2D
	_placed = Transform2D(Vector2.ZERO, Vector2.ZERO, hero.global_position)
	_start = hero.global_position
	update()
	last_box = box


## The layers that stop it. Nothing stops an area, or a body whose shapes are all disabled.
func mask() -> int:
	return node.collision_mask if _can_be_stopped else 0


## Takes in where ticks that update() has not seen left it.
func catch_up(position: Vector2) -> void:
	box.position = position + _offset.position
	_placed.origin = position


## Takes in what a tick has done.
func update() -> void:
	var placed: Transform2D = node.global_transform
	if _is_reshaped() or placed.x != _placed.x or placed.y != _placed.y:
		_read_shape(Transform2D(placed.x, placed.y, Vector2.ZERO))
	last_box = box
	box = Rect2(placed.origin + _offset.position, _offset.size)
	leap = Vector2.ZERO
	teleported = false
	if placed.origin.distance_to(_placed.origin) > least_leap:
		var physical: Vector2 = (character.get_real_velocity() if character != null else velocity) * _tick()
		if (placed.origin - _placed.origin - physical).length() > least_leap:
			leap = placed.origin - _placed.origin - physical
			teleported = _is_teleport(placed.origin, physical.length() + 1)
	_placed = placed
	velocity = character.velocity if character != null else _velocity_now()


## The sides on which Godot says that it touches something, as JSON.
func contacts() -> String:
	if character == null:
		return "[]"
	var sides: int = 0
	if character.is_on_floor():
		sides |= _side_facing(character.up_direction)
	if character.is_on_ceiling():
		sides |= _side_facing(-character.up_direction)
	if character.is_on_wall():
		sides |= _side_facing(character.get_wall_normal())
	if not _contact_lists.has(sides):
		_contact_lists[sides] = str(SIDES.filter(func(side: String) -> bool: return sides & 1 << SIDES.find(side)))
	return _contact_lists[sides]


## Whether one call of `move_and_slide`, on no moving platform, is all that moved it in this tick, and met something.
func has_only_slid() -> bool:
	return (
		character != null
		and character.get_slide_collision_count() > 0
		and character.get_platform_velocity() == Vector2.ZERO
		and (box.position - last_box.position - character.get_real_velocity() * _tick()).length() < 0.01
	)


## The move that `move_and_slide` set out to make, if has_only_slid().
func wanted() -> Vector2:
	var first: KinematicCollision2D = character.get_slide_collision(0)
	return first.get_travel() + first.get_remainder()


func _tick() -> float:
	return node.get_physics_process_delta_time()


func _velocity_now() -> Vector2:
	if node is RigidBody2D:
		return (node as RigidBody2D).linear_velocity
	return character.velocity if character != null else Vector2.ZERO


## A bit for one of SIDES.
static func _side_facing(normal: Vector2) -> int:
	if absf(normal.x) > absf(normal.y):
		return 1 if normal.x > 0 else 2
	return 4 if normal.y > 0 else 8


func _is_reshaped() -> bool:
	var makeup: Array = []
	for owner_id: int in node.get_shape_owners():
		if not node.is_shape_owner_disabled(owner_id) and node.shape_owner_get_shape_count(owner_id) > 0:
			makeup.append(node.shape_owner_get_transform(owner_id))
			makeup.append(node.shape_owner_get_shape(owner_id, 0).get_rect())
	if makeup == _makeup:
		return false
	_makeup = makeup
	return true


## A dash goes a short way, along the keys or the velocity. A respawn or a door goes to a place, from any direction.
## `slack` is how far its physics may have moved it as well.
func _is_teleport(to: Vector2, slack: float) -> bool:
	var length: float = maxf(box.size.x, box.size.y)
	if leap.length() > LONGEST_DASH * length or to.distance_to(_start) <= slack:
		return true
	if leap.length() <= length:
		return false
	var directions: Array[Vector2] = [
		Vector2.RIGHT, Vector2.DOWN, Vector2(1, 1), Vector2(1, -1), velocity, _velocity_now()
	]
	var is_along: Callable = func(direction: Vector2) -> bool:
		return direction != Vector2.ZERO and absf(direction.normalized().cross(leap)) <= slack
	return not directions.any(is_along) or _is_marked(to, slack)


func _is_marked(place: Vector2, slack: float) -> bool:
	for other: Node2D in node.get_tree().root.find_children("*", "Node2D", true, false):
		var is_mark: bool = other is Marker2D or other is Area2D or other.get_class() == "Node2D"
		if is_mark and not node.is_ancestor_of(other) and other.global_position.distance_to(place) <= slack:
			return true
	return false


func _read_shape(turned: Transform2D) -> void:
	var count: int = 0
	var largest: float = 0.0
	for owner_id: int in node.get_shape_owners():
		for index: int in 0 if node.is_shape_owner_disabled(owner_id) else node.shape_owner_get_shape_count(owner_id):
			var part: Shape2D = node.shape_owner_get_shape(owner_id, index)
			var placed: Transform2D = turned * node.shape_owner_get_transform(owner_id)
			var outlines: Array[PackedVector2Array] = TilestepOutlines.of_shape(part)
			count += 1
			if outlines.size() == 1 and outlines[0].size() > 2 and (placed * part.get_rect()).get_area() > largest:
				largest = (placed * part.get_rect()).get_area()
				_take_shape(part, placed, placed * outlines[0])
	_can_be_stopped = largest > 0 and node is PhysicsBody2D
	is_whole = is_whole and count == 1
	if not _offset.has_area():
		_offset = Rect2(-4, -4, 8, 8)
	least_leap = minf(_offset.size.x, _offset.size.y) / 4


func _take_shape(part: Shape2D, placed: Transform2D, outline: PackedVector2Array) -> void:
	var is_upright: bool = absf(placed.x.x * placed.x.y) < 1e-4
	is_whole = true
	if part is CircleShape2D and placed.is_conformal():
		var size: Vector2 = part.get_rect().size * placed.x.length()
		shape = "circle"
		_offset = Rect2(placed.origin - size / 2, size)
	elif part is CapsuleShape2D and placed.is_conformal() and is_upright:
		shape = "capsule"
		_offset = placed * part.get_rect()
	else:
		shape = "box"
		is_whole = TilestepOutlines.is_box(outline)
		_offset = TilestepOutlines.bounds_of(outline) if is_whole else TilestepOutlines.box_inside(outline)
