"""A game for the tests of --game: a hero of 8 by 8 in a corridor, with a wall from x = 64 to 80.

The first argument says how it goes wrong, if at all. If there is an `asked.log`, it adds its requests.
"""
import json
import os
import random
import signal
import subprocess
import sys
import time
from typing import Any

MODE = sys.argv[1]
WALL = (64, 80)
END = 160


def answer(line: dict[str, Any]) -> None:
    if MODE == "chatty":
        print('{"error": "only the game talking"}' if frame > 0 else "loading", "\nand half a line", end="")
    print("\x1e" * (MODE == "chatty") + json.dumps(line))


def go_wrong() -> None:
    if MODE in ("crash", "hang", "flood"):
        print("about to go wrong", flush=True)
    if MODE == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    elif MODE == "hang":
        time.sleep(600)
    elif MODE == "error":
        answer({"error": "the hero is missing"})
    elif MODE == "nonsense":
        answer({"entities": [{"name": "hero"}]})
    elif MODE == "quit":
        answer({"entities": [], "ended": True})
        sys.exit()
    while MODE == "flood":
        print("blah " * 10_000)


def moved(x: float, keys: list[str]) -> float:
    step = 2 * (("right" in keys) - ("left" in keys))
    if MODE == "dash" and "dash" in keys and x == WALL[0] - 8:
        return WALL[1] + 4
    low, high = (0, WALL[0] - 8) if x < WALL[0] else (WALL[1], END - 8)
    return min(max(x + step, low), high)


if MODE in ("hang", "parent"):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], stdin=subprocess.DEVNULL)
    with open("pids.log", "a") as pids:
        print(os.getpid(), child.pid, file=pids)

x, frame, restarts, name, lean = 0.0, 0, 0, "hero", False
for request in map(json.loads, sys.stdin):
    with open("asked.log" if os.path.exists("asked.log") else os.devnull, "a") as log:
        print(json.dumps({**request, "level": "level" in request}), file=log)
    if request["op"] == "restart":
        x, frame = 8.0 + (restarts % 16 if MODE == "leaky" else 0), 0
        name = "bob" if request.get("entity") == "bob" else "hero"
        restarts, lean = restarts + 1, request["lean"]
        answer({"fps": 30, "tolerance": 0.5, "notes": ["Guessed the hero."], "entities": [
            {"name": name, "box": [x, 8, 8, 8]}, {"name": "flag", "box": [50, 8, 2, 8]}]})
    for _ in range(request.get("frames", 0)):
        frame += 1
        if frame == 400:  # after the runs that test whether it repeats itself
            go_wrong()
        x = moved(x, request["keys"])
        if MODE == "random" and frame == 7:
            x = random.uniform(0, 50) + random.choice([0, 90])
        hero = {"name": name, "x": x, "y": 8, "teleported": MODE == "random" and frame == 7}
        answer({"entities": [hero if lean else {**hero, "trace": [f"Tick {frame}."], "state": {"ticks": frame}}]})
    sys.stdout.flush()
