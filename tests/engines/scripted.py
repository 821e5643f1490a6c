"""An engine for the tests, which behaves or misbehaves as its argument says. It knows nothing of walls."""
import json
import os
import signal
import sys
from typing import Any

MODE = sys.argv[1]
Json = dict[str, Any]


def step(request: Json) -> Json:
    """Gains a pixel a frame for as long as right is held, which takes state."""
    speed = (request["state"] or {"speed": 0})["speed"] + 1 if "right" in request["keys"] else 0
    x, y = request["box"][:2]
    return {"x": x + speed, "y": y, "contacts": [], "delta": [speed, 0], "state": {"speed": speed},
            "trace": [f"Speed {speed}, among {len(request.get('obstacles', []))} obstacles."]}


def move(request: Json, count: int) -> Json:
    x, y = request["box"][0] + request["delta"][0], request["box"][1] + request["delta"][1]
    if x > 6:
        print("about to go wrong", file=sys.stderr, flush=True)
        if MODE == "exit":
            sys.exit(3)
        elif MODE == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        elif MODE == "hang":
            signal.pause()
        elif MODE == "chatter":
            sys.stdout.write("hello\nthere\n")
        elif MODE == "refuse":
            return {"error": "no such luck"}
        elif MODE == "nonsense":
            return {"x": "far", "y": y, "contacts": []}
        while MODE in ("flood", "flood_errors"):
            print("x" * 65536, end="", file=sys.stdout if MODE == "flood" else sys.stderr)
    return {"x": x + (count if MODE == "impure" else 0), "y": y, "contacts": []}


for number, message in enumerate(map(json.loads, sys.stdin)):
    if message["op"] == "load":
        answer: Json = {"ok": True, "steps": MODE == "steps"}
    else:
        answer = step(message) if message["op"] == "step" else move(message, number)
    sys.stdout.write(json.dumps(answer) + "\n")
    sys.stdout.flush()
