"""A Tilestep engine. Put your collision code in move(), then: tilestep hunt LEVEL --engine 'python3 engine.py'."""
import json
import sys
from typing import Any, Iterator

Json = dict[str, Any]


def walls(level: Json, box: list[float], reach: float) -> Iterator[list[float]]:
    """The solid cells within `reach` of the box. The outside of the map is solid."""
    w, h, grid = level["tile_size"], level.get("tile_height", level["tile_size"]), level["grid"]
    for row in range(int((box[1] - reach) // h), int((box[1] + box[3] + reach) // h) + 1):
        for col in range(int((box[0] - reach) // w), int((box[0] + box[2] + reach) // w) + 1):
            if not (0 <= row < len(grid) and 0 <= col < len(grid[row])) or grid[row][col] in level["solid_tiles"]:
                yield [col * w, row * h, w, h]


def move(level: Json, request: Json) -> Json:
    """Moves the box along x and then y, stopping flush against the first thing in its way."""
    box, contacts, trace = request["box"], [], []
    for a, b, sides in ((0, 1, ("left", "right")), (1, 0, ("up", "down"))):
        wanted = request["delta"][a]
        room = abs(wanted)
        for wall in [*walls(level, box, room), *request.get("obstacles", [])]:
            gap = wall[a] - box[a] - box[a + 2] if wanted > 0 else box[a] - wall[a] - wall[a + 2]
            if gap > -1e-9 and min(box[b] + box[b + 2] - wall[b], wall[b] + wall[b + 2] - box[b]) > 1e-9:
                room = min(room, max(gap, 0))
        box[a] += room if wanted > 0 else -room
        if room < abs(wanted):
            contacts.append(sides[wanted > 0])
            trace.append(f"Stopped going {contacts[-1]} after {room:.2f} pixels.")
    return {"x": box[0], "y": box[1], "contacts": contacts, "trace": trace}


loaded: Json = {}
for message in map(json.loads, sys.stdin):
    loaded = message.get("map", loaded)
    print(json.dumps({"ok": True, "shapes": False} if message["op"] == "load" else move(loaded, message)), flush=True)
