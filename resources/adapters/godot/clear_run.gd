## Writes a hunt's lines while the hero is clear of everything solid, which is most of the time.
##
## No move in the clear can be a fault, whatever has become of the hero's shape or of the world. So nothing need be
## looked at but its position, and that is what keeps a hunt nearly as fast as the game alone.
extends RefCounted

const TilestepHero = preload("hero.gd")

var ticks_left: int = 0

var _hero: TilestepHero
var _character: CharacterBody2D
var _position: Vector2
## Where its position may be.
var _range: Rect2
## From its position to its box in Tilestep's map.
var _shift: Vector2
var _longest_step: float
var _start_of_line: String


## `clear` has nothing solid in it for `ticks`.
func begin(hero: TilestepHero, clear: Rect2, ticks: int, origin: Vector2, start_of_line: String) -> void:
	if hero.character == null or not clear.encloses(hero.box) or hero.character.up_direction != Vector2.UP:
		return
	_hero = hero
	_character = hero.character
	_position = _character.global_position
	_range = Rect2(clear.position + _position - hero.box.position, clear.size - hero.box.size)
	_shift = hero.box.position - _position - origin
	_longest_step = hero.least_leap
	_start_of_line = start_of_line
	ticks_left = ticks


## Nothing, if the run is over.
func line() -> String:
	var now: Vector2 = _character.global_position
	ticks_left -= 1
	if (
		ticks_left == 0
		or not _range.has_point(now)
		or _character.is_on_wall()
		or _character.is_on_ceiling()
		or (now.distance_to(_position) > _longest_step and not _has_only_slid(now))
	):
		end()
		return ""
	_position = now
	now += _shift
	return str(
		_start_of_line, ',"x":', roundi(now.x * 1e4), 'e-4,"y":', roundi(now.y * 1e4),
		'e-4,"contacts":["down"]}]}' if _character.is_on_floor() else "e-4}]}"
	)


func end() -> void:
	if _hero != null:
		_hero.catch_up(_position)
	_hero = null
	ticks_left = 0


func _has_only_slid(now: Vector2) -> bool:
	var slid: Vector2 = _character.get_real_velocity() * _character.get_physics_process_delta_time()
	return now.distance_to(_position + slid) <= _longest_step
