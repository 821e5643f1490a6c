extends Node2D

func _ready() -> void:
	var level: Node = preload("res://levels/level.tscn").instantiate()
	add_child(level)
	for entity: Node2D in level.get_node("Entities").get_children():
		var described: Dictionary = entity.get_meta("tilestep")
		if described["controller"] == "platformer":
			var player: Node2D = preload("res://player.tscn").instantiate()
			player.position = entity.position
			level.add_child(player)
