extends AnimatableBody2D

var _seconds: float = 0.0

@onready var _bottom: float = position.y


func _physics_process(delta: float) -> void:
	_seconds += delta
	position.y = _bottom - 24 * (1 - cos(_seconds * 1.5))
