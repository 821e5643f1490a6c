# Falls, jumps once, falls again, and says where it has come to rest after each fall.
extends CharacterBody2D

const GRAVITY: float = 900.0
const JUMP_SPEED: float = 300.0
const FRAMES_TO_LAND: int = 60

var frames: int = 0
@onready var start: Vector2 = position


func _physics_process(delta: float) -> void:
	frames += 1
	velocity = Vector2(0, velocity.y + GRAVITY * delta)
	move_and_slide()
	if frames % FRAMES_TO_LAND == 0:
		print("landed %d %d %f %f" % [roundi(start.x), frames, position.x, position.y])
		velocity.y = -JUMP_SPEED
