## Reads a game's scripts, for clues to which node is the hero and which keys it takes.
extends RefCounted


## The code of a node's script, and of those that it extends, without lines that are comments.
static func of_node(node: Node) -> String:
	var text: String = ""
	var script: Script = node.get_script()
	while script != null:
		for line: String in script.source_code.split("\n"):
			if not line.strip_edges().begins_with("#"):
				text += line + "\n"
		script = script.get_base_script()
	return text


## The same for a node and all below it, where a state machine or a weapon may be.
static func of_branch(node: Node) -> String:
	var text: String = of_node(node)
	for child: Node in node.get_children():
		text += of_branch(child)
	return text


static func reads_input(text: String) -> bool:
	return text.contains("Input.") or text.contains("InputEvent")
