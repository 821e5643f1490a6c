## Works out which of the game's actions or keys each of Tilestep's stands for, and presses them.
extends RefCounted

const TilestepSourceText = preload("source_text.gd")

## For each of Tilestep's actions, the words by which a game may call it, and the keys that usually do it.
const WORDS: Dictionary = {
	"left": ["left", "west"],
	"right": ["right", "east"],
	"jump": ["jump", "hop", "flap"],
	"dash": ["dash", "dodge", "roll", "blink", "sprint", "run", "slide", "boost"],
	"up": ["up", "north", "climb", "forward"],
	"down": ["down", "south", "crouch", "duck", "drop", "back", "backward"],
}
const USUAL_KEYS: Dictionary = {
	"left": [KEY_LEFT, KEY_A],
	"right": [KEY_RIGHT, KEY_D],
	"jump": [KEY_SPACE, KEY_Z, KEY_C],
	"dash": [KEY_SHIFT, KEY_X],
	"up": [KEY_UP, KEY_W],
	"down": [KEY_DOWN, KEY_S],
}
## Actions with these words do not play the game, so they are never pressed on a guess.
const NOT_PLAY: Array[String] = [
	"pause", "menu", "quit", "exit", "cancel", "escape", "restart", "reset", "fullscreen", "debug", "screenshot"
]

var is_mapped: bool = false

## For each of Tilestep's actions, the name of one of the game's or of a key.
var _targets: Dictionary = {}
var _chosen: Dictionary = {}
var _unused: Array[String] = []
var _held: Array[String] = []


## `chosen` is what the user has said. Returns what is wrong with it, or nothing.
func map(hero: Node, chosen: Dictionary) -> String:
	for ours: String in chosen:
		var target: String = chosen[ours]
		if not target.is_empty() and not InputMap.has_action(target) and _key_named(target) == KEY_NONE:
			var known: String = ", ".join(_actions().filter(_is_the_projects_own))
			return "--keys: \"%s\" is neither a key nor an action of the project's (%s)" % [target, known]
	_chosen = chosen
	_targets = chosen.duplicate()

	var code: String = TilestepSourceText.of_branch(hero)
	if not TilestepSourceText.reads_input(code):
		code = TilestepSourceText.of_branch(hero.get_tree().root)
	var read: Array[String] = _read_by(code)
	var own: Array[String] = []
	own.assign(_actions().filter(_is_the_projects_own).filter(_is_play))
	for clue: Callable in [_is_named_for, _is_bound_for]:
		_assign(read, clue)
	_assign(_likeliest_first(own), _is_named_for)

	# Whatever else the hero reads goes on a key that is free, so that a hunt presses it too.
	_unused.assign(read.filter(func(target: String) -> bool: return not _targets.values().has(target)))
	for ours: String in ["dash", "down", "up", "jump"]:
		if not _targets.has(ours) and not _unused.is_empty():
			_targets[ours] = _unused.pop_front()
	is_mapped = true
	return ""


func description() -> String:
	var guesses: Array[String] = []
	for ours: String in WORDS:
		if _targets.has(ours) and not _chosen.has(ours):
			guesses.append("%s=%s" % [ours, _targets[ours]])
	if _targets.is_empty():
		return "No keys could be guessed, so none is pressed. Name them with --keys."
	if guesses.is_empty():
		return ""
	var rest: String = "" if _unused.is_empty() else " Never pressed: %s." % ", ".join(_unused)
	return "Guessed the keys %s.%s Choose others with --keys." % [",".join(guesses), rest]


## Presses these of Tilestep's actions, and releases the rest.
func hold(actions: Array) -> void:
	var wanted: Array[String] = []
	for ours: String in actions:
		var target: String = _targets.get(ours, "")
		if not target.is_empty() and not wanted.has(target):
			wanted.append(target)
	for target: String in _held:
		if not wanted.has(target):
			_send(target, false)
	for target: String in wanted:
		if not _held.has(target):
			_send(target, true)
	_held = wanted
	Input.flush_buffered_events()


## As an event, so that `_input` and `_unhandled_input` hear of it too.
static func _send(target: String, pressed: bool) -> void:
	if InputMap.has_action(target):
		var action: InputEventAction = InputEventAction.new()
		action.action = target
		action.pressed = pressed
		Input.parse_input_event(action)
		return
	var key: InputEventKey = InputEventKey.new()
	key.keycode = _key_named(target)
	key.physical_keycode = key.keycode
	key.key_label = key.keycode
	key.pressed = pressed
	Input.parse_input_event(key)


## Gives each of Tilestep's actions that has none the first free candidate that `clue` holds of.
func _assign(candidates: Array[String], clue: Callable) -> void:
	for ours: String in WORDS:
		for target: String in candidates:
			if not _targets.has(ours) and not _targets.values().has(target) and clue.call(target, ours):
				_targets[ours] = target


## The actions and keys that some code names.
static func _read_by(code: String) -> Array[String]:
	var read: Array[String] = []
	for action: String in _actions():
		if _is_play(action) and (code.contains('"%s"' % action) or code.contains("'%s'" % action)):
			read.append(action)
	read = _likeliest_first(read)
	for found: RegExMatch in RegEx.create_from_string("\\bKEY_(\\w+)").search_all(code):
		var key: String = OS.get_keycode_string(_key_named(found.get_string(1)))
		if not key.is_empty() and _is_play(key) and not read.has(key):
			read.append(key)
	return read


## `move_left` comes before `aim_left`, and both before a second player's.
static func _likeliest_first(actions: Array[String]) -> Array[String]:
	var ranks: Array[Array] = [[], [], []]
	for action: String in actions:
		var is_for_another: bool = RegEx.create_from_string("[2-9]").search(action) != null
		ranks[2 if is_for_another else 0 if action.contains("move") or action.contains("walk") else 1].append(action)
	var ranked: Array[String] = []
	ranked.assign(ranks[0] + ranks[1] + ranks[2])
	return ranked


static func _is_named_for(target: String, ours: String) -> bool:
	var words: Array = WORDS[ours]
	return Array(target.to_snake_case().split("_")).any(words.has)


static func _is_bound_for(target: String, ours: String) -> bool:
	var usual: Array = USUAL_KEYS[ours]
	if not InputMap.has_action(target):
		return usual.has(_key_named(target))
	for event: InputEvent in InputMap.action_get_events(target):
		var key: InputEventKey = event as InputEventKey
		if key != null and (usual.has(key.keycode) or usual.has(key.physical_keycode)):
			return true
	return false


static func _is_play(target: String) -> bool:
	return not Array(target.to_snake_case().split("_")).any(NOT_PLAY.has)


static func _is_the_projects_own(action: String) -> bool:
	return not action.begins_with("ui_")


static func _actions() -> Array[String]:
	var actions: Array[String] = []
	actions.assign(InputMap.get_actions())
	return actions


static func _key_named(key: String) -> Key:
	return OS.find_keycode_from_string(key)
