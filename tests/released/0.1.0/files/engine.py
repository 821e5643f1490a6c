"""A Tilestep engine. Put your collision code in move(), then: tilestep hunt LEVEL --engine 'python3 engine.py'."""
import json
import sys
from typing import Any


def move(level: Any, box: list[float], delta: list[float], obstacles: list[list[float]]) -> dict[str, Any]:
    """Moves the box along x and then y, stopping flush against the first solid cell, map edge or obstacle."""
    w, h, grid = level["tile_size"], level.get("tile_height", level["tile_size"]), level["grid"]
    cols, rows = (range(int((box[a] - abs(delta[a])) // size), int((box[a] + box[a + 2] + abs(delta[a])) // size) + 1)
                  for a, size in enumerate((w, h)))
    walls = obstacles + [[col * w, row * h, w, h] for row in rows for col in cols if not 0 <= row < len(grid)
                         or not 0 <= col < len(grid[row]) or grid[row][col] in level["solid_tiles"]]
    contacts = []
    for a, b, sides in ((0, 1, ("left", "right")), (1, 0, ("up", "down"))):
        onward, room = delta[a] > 0, abs(delta[a])
        for wall in walls:
            gap = wall[a] - box[a] - box[a + 2] if onward else box[a] - wall[a] - wall[a + 2]
            if gap > -1e-9 and min(box[b] + box[b + 2] - wall[b], wall[b] + wall[b + 2] - box[b]) > 1e-9:
                room = min(room, max(gap, 0))
        box[a] += room if onward else -room
        contacts += [sides[onward]] if room < abs(delta[a]) else []
    return {"x": box[0], "y": box[1], "contacts": contacts, "trace": [f"Stopped going {side}." for side in contacts]}


for request in map(json.loads, sys.stdin):
    if request["op"] == "load":
        loaded, answer = request["map"], {"ok": True, "shapes": False}
    else:
        answer = move(loaded, request["box"], request["delta"], request.get("obstacles", []))
    print(json.dumps(answer), flush=True)
