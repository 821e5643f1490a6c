## Puts a running game back to how it was before its scene began, and begins the scene again.
##
## Scripts hold on to an autoload by name, so it cannot be made anew. Its variables are put back instead, and so are
## static variables.
extends RefCounted

const SEED: int = 1

var scene_path: String

var _tree: SceneTree
var _scene: PackedScene
var _autoloads: Array[Node]
var _time_scale: float = Engine.time_scale
## For each object, its variables as they first were.
var _variables: Dictionary = {}


func _init(tree: SceneTree, path: String) -> void:
	_tree = tree
	scene_path = path if not path.is_empty() else str(ProjectSettings.get_setting("application/run/main_scene"))
	_autoloads = tree.root.get_children()
	for node: Node in tree.root.find_children("*", "", true, false):
		_remember(node)
	_scene = load(scene_path) as PackedScene if not scene_path.is_empty() else null
	if _scene != null:
		scene_path = _scene.resource_path
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		var script_path: String = entry["path"]
		if ResourceLoader.has_cached(script_path):
			_remember(load(script_path))


## Frees all that the game has added to the tree. A change of pace takes a tick to tell, so that is undone here too.
func clear() -> void:
	_tree.paused = false
	Engine.time_scale = _time_scale
	for tween: Tween in _tree.get_processed_tweens():
		tween.kill()
	_tree.unload_current_scene()
	for node: Node in _tree.root.get_children():
		if not _autoloads.has(node):
			node.free()


## Returns false if there is no such scene.
func begin() -> bool:
	if _scene == null:
		return false
	_restore_variables()
	_forget_saves()
	seed(SEED)
	var scene: Node = _scene.instantiate()
	if scene == null:
		return false
	for node: Node in scene.find_children("*", "", true, false) + [scene]:
		_remember(node.get_script())
	@warning_ignore("return_value_discarded")
	scene.tree_entered.connect(_tree.set_current_scene.bind(scene), CONNECT_ONE_SHOT)
	_tree.root.add_child(scene)
	seed(SEED)  # in case the scene has called randomize()
	return true


func _remember(held: Variant) -> void:
	if not is_instance_valid(held) or _variables.has(held):
		return
	var object: Object = held
	var values: Dictionary = {}
	_variables[object] = values
	for property: Dictionary in object.get_property_list():
		var usage: int = property["usage"]
		var variable: String = property["name"]
		if usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			values[variable] = _copy(object.get(variable))
			if values[variable] is RefCounted:
				_remember(values[variable])
	_remember(object.get_script())


func _restore_variables() -> void:
	for held: Variant in _variables:
		if not is_instance_valid(held):
			continue
		var object: Object = held
		var values: Dictionary = _variables[held]
		for variable: String in values:
			var now: Variant = object.get(variable)
			if typeof(now) != typeof(values[variable]) or now != values[variable]:
				object.set(variable, _copy(values[variable]))


## Tilestep points user:// into a folder of its own. Anywhere else, the saves are the player's and must stay.
func _forget_saves() -> void:
	var scratch: String = OS.get_environment("TILESTEP_SCRATCH")
	if not scratch.is_empty() and OS.get_user_data_dir().begins_with(scratch):
		_empty_folder(OS.get_user_data_dir())


static func _empty_folder(path: String) -> void:
	var folder: DirAccess = DirAccess.open(path)
	if folder == null:
		return
	for file: String in folder.get_files():
		@warning_ignore("return_value_discarded")
		folder.remove(file)
	for inner: String in folder.get_directories():
		if not folder.is_link(inner):
			_empty_folder(path.path_join(inner))


static func _copy(value: Variant) -> Variant:
	if value is Array:
		var array: Array = value
		return array.duplicate(true)
	if value is Dictionary:
		var dictionary: Dictionary = value
		return dictionary.duplicate(true)
	return bytes_to_var(var_to_bytes(value)) if typeof(value) >= TYPE_PACKED_BYTE_ARRAY else value
