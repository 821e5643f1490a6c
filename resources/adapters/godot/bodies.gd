## All the bodies and areas in the scene but the hero, and what Tilestep has yet to hear of them.
extends RefCounted

const TilestepBody = preload("body.gd")
const TilestepHero = preload("hero.gd")

## In a hunt, a body is reported only while it is within NEAR pixels of the hero. It is watched only if it was within
## AROUND at the last look, of which there is one every few ticks.
const NEAR: float = 4.0
const AROUND: float = 16.0
const TICKS_BETWEEN_LOOKS: int = 8

var watches_any: bool = false

var _is_lean: bool = false
var _all: Dictionary = {}
var _watched: Array[TilestepBody] = []
var _newcomers: Array[TilestepBody] = []
var _departures: Array[String] = []
var _labels: Dictionary = {}
var _looked_around: Rect2
## The physics frame of the next look.
var _next_look: int = 0


func restart(lean: bool) -> void:
	_is_lean = lean
	_departures.clear()
	_next_look = 0


func of(node: Object) -> TilestepBody:
	return _all.get(node)


func add(node: Node2D) -> void:
	var body: TilestepBody = TilestepBody.new(node, take_label(label_for(node)))
	_all[node] = body
	_newcomers.append(body)
	_departures.erase(body.gone())
	_next_look = 0


func remove(node: Node2D) -> void:
	var body: TilestepBody = of(node)
	if body != null and _all.erase(node) and _labels.erase(body.label):
		_watched.erase(body)
		_newcomers.erase(body)
		_departures.append(body.gone())


## A name that is free, numbered as in a level that is read from the scene. One that Godot has made up counts on
## from run to run, so it cannot serve.
func label_for(node: Node) -> String:
	var stem: String = node.name
	if stem.begins_with("@"):
		stem = node.scene_file_path.get_file().get_basename() if node.scene_file_path else node.get_class()
	var label: String = stem
	var count: int = 1
	while _labels.has(label):
		count += 1
		label = "%s %d" % [stem, count]
	return label


func take_label(label: String) -> String:
	_labels[label] = true
	return label


## `area`, grown to hold them all but such as a world boundary.
func bounds_with(area: Rect2, mask: int, longest: float) -> Rect2:
	for body: TilestepBody in _all.values():
		var around: Rect2 = body.measured(mask)
		if around.size.length() < longest:
			area = area.merge(around)
	return area


## Where the hero can go without coming near any, for the next ticks_to_look().
func clear_area() -> Rect2:
	return Rect2() if watches_any else _looked_around.grow(-NEAR)


func ticks_to_look() -> int:
	return _next_look - Engine.get_physics_frames()


func before_tick() -> void:
	for body: TilestepBody in _watched:
		body.placed = body.node.global_transform


## Their entries in a line, each after a comma. `swept` is around the hero's move.
func news(hero: TilestepHero, swept: Rect2, mask: int, origin: Vector2) -> String:
	var near: Rect2 = swept.grow(NEAR)
	var entries: String = ""
	if Engine.get_physics_frames() >= _next_look or not _looked_around.encloses(near):
		for body: TilestepBody in _newcomers:
			entries += body.news(hero.node, mask, origin)
		_newcomers.clear()
		_look_around(near.grow(AROUND))
	if _departures:
		entries += "".join(_departures)
		_departures.clear()
	for body: TilestepBody in _watched:
		if not _is_lean or near.intersects(body.told_bounds) or near.intersects(body.placed * body.bounds):
			entries += body.news(hero.node, mask, origin)
	return entries


func _look_around(area: Rect2) -> void:
	_looked_around = area
	_next_look = Engine.get_physics_frames() + TICKS_BETWEEN_LOOKS
	var before: Array[TilestepBody] = _watched
	_watched = []
	for body: TilestepBody in _all.values():
		var around: Rect2 = body.node.global_transform * body.bounds
		if not _is_lean or area.intersects(body.told_bounds) or area.intersects(around):
			_watched.append(body)
			if not before.has(body):
				body.placed = body.node.global_transform
	watches_any = not _watched.is_empty()
