## Watches the running scene, and writes Tilestep's line for each tick.
extends RefCounted

const TilestepBodies = preload("bodies.gd")
const TilestepBody = preload("body.gd")
const TilestepClearRun = preload("clear_run.gd")
const TilestepHero = preload("hero.gd")
const TilestepHeroSearch = preload("hero_search.gd")
const TilestepOutlines = preload("outlines.gd")
const TilestepTileLayer = preload("tile_layer.gd")
const TilestepTiles = preload("tiles.gd")
const TilestepWhy = preload("why.gd")

## Godot keeps a body a little off what it touches, and takes a few ticks to push it out of what has moved into it.
const TOLERANCE: float = 1.0

var bodies: TilestepBodies = TilestepBodies.new()

var _tree: SceneTree
var _is_lean: bool = false
var _wanted_hero: String = ""
var _hero: TilestepHero
var _hero_name: String = ""
var _hero_path: NodePath
var _hero_kind: Array = []
var _start_of_line: String = ""
var _told_shape: String = ""
var _told_corner: Vector2
var _told_size: Vector2
var _was_on_wall: bool = false
var _mask: int = 0
var _clear_run: TilestepClearRun = TilestepClearRun.new()
var _tiles: TilestepTiles = TilestepTiles.new()
var _has_new_layers: bool = false
var _arrivals: Array[Node2D] = []
var _notes: Array[String] = []
var _noted: Dictionary = {}


func _init(tree: SceneTree) -> void:
	_tree = tree
	@warning_ignore("return_value_discarded")
	tree.node_added.connect(_on_node_added)


func restart(options: Dictionary) -> void:
	_is_lean = options.get("lean", false)
	_wanted_hero = options.get("entity", "")
	_clear_run.end()
	_hero = null
	_was_on_wall = false
	bodies.restart(_is_lean)
	if _tiles.level == null:
		_tiles.options = options


## Each is said once.
func note(sentence: String) -> void:
	if not sentence.is_empty() and not _noted.has(sentence):
		_noted[sentence] = true
		_notes.append(sentence)


func find_hero() -> CollisionObject2D:
	var node: CollisionObject2D = _tree.root.get_node_or_null(_hero_path) if _hero_path else null
	if node == null:
		node = TilestepHeroSearch.find(_tree, _wanted_hero)
	if node == null:
		return null
	if _hero_name.is_empty():
		_hero_name = bodies.take_label(_wanted_hero if _wanted_hero else bodies.label_for(node))
		_start_of_line = '{"entities":[{"name":' + JSON.stringify(_hero_name)
		_hero_path = node.get_path()
		_hero_kind = TilestepHeroSearch.kind_of(node)
		if _wanted_hero.is_empty():
			note("Guessed that the hero is the %s %s. Choose another with --entity." % [node.get_class(), _hero_name])
	_follow(node)
	return node


func why_no_hero(scene: String) -> String:
	var names: Array[String] = []
	for node: Node in TilestepHeroSearch.candidates(_tree):
		if not node is StaticBody2D and names.size() < 12 and not names.has(node.name):
			names.append(node.name)
	if names.is_empty():
		return "%s has no 2D body to be the hero. If it is a menu, name a level's scene instead" % scene
	if _wanted_hero.is_empty():
		return "no body in %s looks like the hero. Name one with --entity: %s" % [scene, ", ".join(names)]
	return "--entity: %s has no body named \"%s\". It has %s" % [scene, _wanted_hero, ", ".join(names)]


func first_line() -> String:
	_mask = _hero.mask()
	_admit_arrivals()
	if _tiles.level == null:
		_tiles.lay_out(bodies.bounds_with(_hero.box, _mask, TilestepOutlines.FAR), _mask)
	if _tiles.origin != Vector2.ZERO:
		note("The map begins at %s in Godot. Add that to a position here to get Godot's." % _tiles.origin)

	# Godot's recovery and floor snapping are moves that nobody asked for, and its margin is a gap.
	var ignored: Array[String] = ["pushed_back", "not_flush", "out_of_bounds"]
	if _hero.node is RigidBody2D:
		ignored.append_array(["embedded", "jitter"])
		note("A rigid body sinks into what it hits and is pushed out again, so only tunnelling is judged.")
	if _hero.node is Area2D:
		note("The hero is an area, which nothing stops, so there are no collisions to judge.")
	elif not _hero.is_whole:
		note("The hero is not one box, circle or upright capsule, so only a part of it is judged.")
	var start: String = str(
		',"fps":', Engine.physics_ticks_per_second, ',"tolerance":', TOLERANCE, ',"ignore":', ignored
	)
	return _line(_hero.box, false, start + _level_json())


func line() -> String:
	var text: String = _clear_run.line() if _clear_run.ticks_left > 0 else ""
	if text:
		return text
	text = _line_after_looking()
	if _is_lean and _hero != null and not _was_on_wall and not bodies.watches_any:
		var clear: Rect2 = _tiles.clear_area.grow(TOLERANCE / 2).intersection(bodies.clear_area())
		_clear_run.begin(_hero, clear, bodies.ticks_to_look(), _tiles.origin, _start_of_line)
	return text


func _line_after_looking() -> String:
	if _hero == null and not _find_new_hero():
		return str(_start_of_line, ',"x":', _told_corner.x, ',"y":', _told_corner.y, ',"alive":false}]}')
	_hero.update()
	if _arrivals:
		_admit_arrivals()
	var is_on_wall: bool = _hero.character != null and _hero.character.is_on_wall()
	var meets_wall: bool = is_on_wall and not _was_on_wall
	_was_on_wall = is_on_wall
	var swept: Rect2 = _hero.box if _hero.teleported else _hero.box.merge(_hero.last_box)
	var may_differ: bool = _has_new_layers or meets_wall or not _is_lean or _mask != _hero.mask()
	if may_differ or _tiles.has_changed_under(swept.grow(-TOLERANCE / 2)):
		return _line(swept, is_on_wall, _level_json())
	return _line(swept, is_on_wall, "")


func _line(swept: Rect2, is_on_wall: bool, rest: String) -> String:
	var others: String = bodies.news(_hero, swept, _mask, _tiles.origin)
	if _notes:
		rest += ',"notes":' + JSON.stringify(_notes)
		_notes.clear()
	# Whole numbers are written several times as fast as fractions.
	var corner: Vector2 = TilestepBody.within_limits(_hero.box.position - _tiles.origin)
	_told_corner = corner
	var place: String = str(',"x":', roundi(corner.x * 1e4), 'e-4,"y":', roundi(corner.y * 1e4), "e-4")
	if _hero.is_new or _told_size != _hero.box.size or _told_shape != _hero.shape:
		_told_size = _hero.box.size
		_told_shape = _hero.shape
		place = str(',"box":', [corner.x, corner.y, _told_size.x, _told_size.y], ',"shape":"', _told_shape, '"')
	if _hero.is_new or _hero.teleported or is_on_wall or not _is_lean:
		place += _details(is_on_wall)
	return _start_of_line + place + ',"contacts":' + _hero.contacts() + "}" + others + "]" + rest + "}"


func _details(is_on_wall: bool) -> String:
	var json: String = ""
	if _hero.teleported or _hero.is_new:
		_hero.is_new = false
		json += ',"teleported":true'
	elif is_on_wall and _can_judge_stop():
		var wanted: Vector2 = _hero.wanted()
		json += str(',"delta":', [wanted.x, wanted.y])
	if not _is_lean:
		json += str(',"vx":', _hero.velocity.x, ',"vy":', _hero.velocity.y)
		json += ',"trace":' + JSON.stringify(TilestepWhy.trace(_hero, _tiles.origin))
		json += ',"state":' + JSON.stringify(TilestepWhy.state(_hero), "", false)
	return json


## Tilestep takes a stop with nothing in the way for a snag, so it must know both the hero and all that stopped it.
func _can_judge_stop() -> bool:
	if not _hero.is_whole or not _hero.has_only_slid():
		return false
	for index: int in _hero.character.get_slide_collision_count():
		var collider: Object = _hero.character.get_slide_collision(index).get_collider()
		var body: TilestepBody = bodies.of(collider)
		if not (body.is_exact if body != null else _tiles.has(collider)):
			return false
	return true


## Nothing if Tilestep has the level as it is.
func _level_json() -> String:
	_has_new_layers = false
	_mask = _hero.mask()
	for layer: TileMapLayer in _tiles.take_moved():
		bodies.add(layer)
	return ',"level":' + _tiles.level.json if _tiles.refresh(_mask) else ""


func _follow(node: CollisionObject2D) -> void:
	_hero = TilestepHero.new(node)
	_forget(node)
	_on_leaving(node)


## After a death or a change of scene, the hero is a new node of the same kind.
func _find_new_hero() -> bool:
	for node: Node2D in _arrivals:
		if TilestepHeroSearch.kind_of(node) == _hero_kind:
			_follow(node as CollisionObject2D)
			return true
	return false


func _on_node_added(node: Node) -> void:
	if node is CollisionObject2D or node is TileMapLayer:
		_clear_run.end()
		_arrivals.append(node)
		_on_leaving(node)


func _on_leaving(node: Node) -> void:
	if not node.tree_exiting.is_connected(_forget_all_of.bind(node)):
		@warning_ignore("return_value_discarded")
		node.tree_exiting.connect(_forget_all_of.bind(node))


func _forget_all_of(node: Node2D) -> void:
	_clear_run.end()
	if _hero != null and _hero.node == node:
		_hero = null
	if node is TileMapLayer:
		_tiles.remove(node as TileMapLayer)
		_has_new_layers = true
	_forget(node)


func _forget(node: Node2D) -> void:
	_arrivals.erase(node)
	bodies.remove(node)


func _admit_arrivals() -> void:
	for node: Node2D in _arrivals:
		var layer: TileMapLayer = node as TileMapLayer
		if node.get_world_2d() != _hero.node.get_world_2d() or _hero.node.is_ancestor_of(node):
			continue
		if layer != null and TilestepTileLayer.is_rewritten(layer):
			note("A script rewrites the tiles of %s, so nothing is judged against them." % layer.name)
		elif layer != null:
			_tiles.add(layer)
			_has_new_layers = true
		elif TilestepBody.can_block(node) or not (_is_lean or node.get_parent() is CollisionObject2D):
			bodies.add(node)
	_arrivals.clear()
