extends CharacterBody2D

const SPEED: float = 110.0
const JUMP_SPEED: float = 260.0
const GRAVITY: float = 800.0
const DASH: float = 36.0
const PIT: float = 200.0

var facing: float = 1.0
var falls: int = Tally.falls


func _physics_process(delta: float) -> void:
	velocity.x = SPEED * Input.get_axis("move_left", "move_right")
	velocity.y += GRAVITY * delta
	if velocity.x != 0:
		facing = signf(velocity.x)
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = -JUMP_SPEED
	move_and_slide()

	if Input.is_action_just_pressed("dash"):
		# The fault: nothing tests this for collisions. move_and_collide(Vector2(facing * DASH, 0)) would.
		position.x += facing * DASH

	if position.y > PIT:
		Tally.falls += 1
		get_tree().reload_current_scene.call_deferred()
