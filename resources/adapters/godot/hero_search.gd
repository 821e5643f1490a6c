## Finds the node that the player steers.
extends RefCounted

const TilestepSourceText = preload("source_text.gd")

const LEAST_SCORE: int = 4


## `wanted` is a node's name, or the end of its path. With none, it takes the likeliest. Null if there is no such node.
static func find(tree: SceneTree, wanted: String) -> CollisionObject2D:
	var best: CollisionObject2D = null
	var best_score: int = LEAST_SCORE - 1
	for node: CollisionObject2D in candidates(tree):
		if not wanted.is_empty():
			if str(node.get_path()).ends_with("/" + wanted.trim_prefix("/")):
				return node
		elif _score(node) > best_score:
			best = node
			best_score = _score(node)
	return best


static func candidates(tree: SceneTree) -> Array[Node]:
	return tree.root.find_children("*", "CollisionObject2D", true, false)


## What a hero that is made anew has in common with the last one.
static func kind_of(node: Node) -> Array:
	return [node.get_class(), node.get_script(), node.scene_file_path]


static func _score(node: CollisionObject2D) -> int:
	if node is StaticBody2D:
		return 0
	var score: int = 2 if node is CharacterBody2D else 1 if node is RigidBody2D else 0
	var names: String = str(node.name, node.get_groups(), node.scene_file_path.get_file()).to_lower()
	if names.contains("player") or names.contains("hero"):
		score += 3
	if TilestepSourceText.reads_input(TilestepSourceText.of_branch(node)):
		score += 4
	if not node.find_children("*", "Camera2D", true, false).is_empty():
		score += 2
	return score
