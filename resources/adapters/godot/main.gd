## Runs a Godot 4 game for Tilestep: requests come on standard input, and a line goes out for each physics tick.
##
## It takes the place of the main loop, so the project needs no change:
##     godot --headless --fixed-fps TICKS --path PROJECT --script main.gd
## The names of these scripts begin with Tilestep because a project's own class names would hide them.
extends SceneTree

const TilestepFreshStart = preload("fresh_start.gd")
const TilestepKeys = preload("keys.gd")
const TilestepObserver = preload("observer.gd")

## Begins each answer, so that nothing the game prints can be taken for one.
const MARK: String = "\u001e"
## The physics server takes this long to forget a scene.
const IDLE_TICKS: int = 3
const SECONDS_TO_WAIT_FOR_HERO: int = 5
const MOST_LINES_HELD_BACK: int = 128

enum Phase { LISTENING, CLEARING, AWAITING_HERO, PLAYING }

var _phase: Phase = Phase.LISTENING
var _ticks_left: int = 0
var _has_ticked: bool = false
var _more_follow: bool = false
var _answers: Array[String] = []
var _options: Dictionary = {}
var _fresh_start: TilestepFreshStart
var _keys: TilestepKeys = TilestepKeys.new()
var _observer: TilestepObserver = TilestepObserver.new(self)


func _physics_process(_delta: float) -> bool:
	_has_ticked = true
	if _observer.bodies.watches_any:
		_observer.bodies.before_tick()
	return false


## Keys change here, between ticks, or `is_action_just_pressed` would see them a tick late. Returns true to quit.
func _process(_delta: float) -> bool:
	if not _has_ticked:
		return false
	_has_ticked = false
	_ticks_left -= 1
	match _phase:
		Phase.PLAYING:
			_answers.append(_observer.line())
			if _ticks_left > 0:
				return false
		Phase.CLEARING:
			_fresh_start.clear()
			if _ticks_left == 0:
				_begin()
		Phase.AWAITING_HERO:
			_look_for_hero()
	while _phase == Phase.LISTENING or (_phase == Phase.PLAYING and _ticks_left <= 0):
		if not _take_request():
			_phase = Phase.LISTENING
			return true
	return false


func _finalize() -> void:
	if _phase == Phase.PLAYING:
		_answers.append('{"entities":[],"ended":true}')
		_flush()


## Returns false once there are no more.
func _take_request() -> bool:
	if not _more_follow or _answers.size() > MOST_LINES_HELD_BACK:
		_flush()
	var request: Dictionary = _read_request()
	_more_follow = request.get("more", false)
	if request.is_empty():
		return false
	if request.get("op") == "restart":
		_restart(request)
	elif request.get("op") == "tick" and _phase == Phase.PLAYING:
		var held: Array = request.get("keys", [])
		var frames: float = request.get("frames", 1.0)
		_keys.hold(held)
		_ticks_left = int(frames)
	else:
		_fail("expected restart, and then tick")
	return true


## Godot reads a long line in pieces, and does not say which is the last.
func _read_request() -> Dictionary:
	var json: JSON = JSON.new()
	var text: String = ""
	while not text.ends_with("}") or json.parse(text) != OK:
		var piece: String = OS.read_string_from_stdin()
		if piece.is_empty():
			return {}
		text += piece.trim_suffix("\n")
	return json.data


func _restart(request: Dictionary) -> void:
	_options.merge(request, true)
	if _fresh_start == null:
		_fresh_start = TilestepFreshStart.new(self, str(_options.get("scene", "")))
	_keys.hold([])
	_fresh_start.clear()
	_phase = Phase.CLEARING
	_ticks_left = IDLE_TICKS


func _begin() -> void:
	_observer.restart(_options)
	if not _fresh_start.begin():
		_fail("the scene \"%s\" cannot be loaded" % _fresh_start.scene_path)
		return
	_phase = Phase.AWAITING_HERO
	_ticks_left = SECONDS_TO_WAIT_FOR_HERO * Engine.physics_ticks_per_second
	_look_for_hero()


func _look_for_hero() -> void:
	var hero: CollisionObject2D = _observer.find_hero()
	if hero == null:
		if _ticks_left == 0:
			_fail(_observer.why_no_hero(_fresh_start.scene_path))
		return
	if not _keys.is_mapped:
		var chosen: Dictionary = _options.get("keys", {})
		var mistake: String = _keys.map(hero, chosen)
		if not mistake.is_empty():
			_fail(mistake)
			return
		_observer.note(_keys.description())
	_answers.append(_observer.first_line())
	_phase = Phase.PLAYING
	_ticks_left = 0


func _fail(cause: String) -> void:
	_answers.append(JSON.stringify({"error": cause}))
	_phase = Phase.LISTENING


## A project may have turned printing off.
func _flush() -> void:
	if _answers.is_empty():
		return
	var was_printing: Variant = Engine.get("print_to_stdout")
	Engine.set("print_to_stdout", true)
	print(MARK, ("\n" + MARK).join(_answers))
	Engine.set("print_to_stdout", was_printing)
	_answers.clear()
