## What Godot itself says of the hero's tick, for the Why panel and the Inspector.
extends RefCounted

const TilestepHero = preload("hero.gd")
const TilestepTileLayer = preload("tile_layer.gd")

const MOST_VARIABLES: int = 32
const SHOWN_TYPES: Array[int] = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME, TYPE_VECTOR2]


static func trace(hero: TilestepHero, origin: Vector2) -> Array:
	var stages: Array = []
	if hero.leap != Vector2.ZERO:
		var verdict: String = "is taken for a respawn or a door" if hero.teleported else "no collision was tested for"
		stages.append("The game set the position: a change of %s, which %s." % [_text(hero.leap), verdict])
	var character: CharacterBody2D = hero.character
	if character == null or not character.can_process():
		return stages
	for index: int in character.get_slide_collision_count():
		stages.append(_slide(character.get_slide_collision(index), index, origin))
	if character.get_slide_collision_count() == 0:
		stages.append("Godot reports no slide collision.")
	if character.get_platform_velocity() != Vector2.ZERO:
		stages.append("It stands on a platform that moves at %s px/s." % _text(character.get_platform_velocity()))
	return stages


## The plain variables of the hero's script.
static func state(hero: TilestepHero) -> Dictionary:
	var values: Dictionary = {"global_position": _plain(hero.node.global_position)}
	var script: Script = hero.node.get_script()
	if script == null:
		return values
	for property: Dictionary in script.get_script_property_list():
		var variable: String = property["name"]
		var usage: int = property["usage"]
		if usage & PROPERTY_USAGE_SCRIPT_VARIABLE and values.size() < MOST_VARIABLES:
			var value: Variant = hero.node.get(variable)
			if SHOWN_TYPES.has(typeof(value)):
				values[variable] = _plain(value)
	return values


static func _slide(collision: KinematicCollision2D, index: int, origin: Vector2) -> Dictionary:
	var point: Vector2 = collision.get_position() - origin
	var met: String = "Slide collision %d: collider %s, normal %s, depth %.3f px." % [
		index + 1, _collider_of(collision), _text(collision.get_normal()), collision.get_depth()
	]
	var went: String = "It travelled %s, with a remainder of %s." % [
		_text(collision.get_travel()), _text(collision.get_remainder())
	]
	return {"text": met, "contact": true, "tests": [{"text": went, "point": [point.x, point.y], "contact": true}]}


static func _collider_of(collision: KinematicCollision2D) -> String:
	var collider: Node = collision.get_collider() as Node
	if collider == null:
		return "unknown"
	var layer: TileMapLayer = collider as TileMapLayer
	if layer == null:
		return collider.name
	var cell: Vector2i = layer.local_to_map(layer.to_local(collision.get_position() - collision.get_normal() / 2))
	return "%s cell %s" % [TilestepTileLayer.owner_of(layer).name, cell]


static func _text(vector: Vector2) -> String:
	return "(%s, %s)" % [String.num(vector.x + 0.0, 3), String.num(vector.y + 0.0, 3)]


## JSON has no vectors, and no infinity.
static func _plain(value: Variant) -> Variant:
	if value is Vector2:
		var vector: Vector2 = value
		return [_plain(vector.x), _plain(vector.y)]
	if value is float:
		var number: float = value
		if is_finite(number):
			return snappedf(number, 0.0001)
		return str(number)
	return value
