"""Python's side of main.py."""

import json
import time
from collections.abc import Callable
from pathlib import Path

import pygame

import tilestep

SCENE = json.loads(Path("scene.json").read_text())
STEPS = [tuple(step) for step in SCENE["steps"]]
LEVEL = tilestep.loads(json.dumps(SCENE["level"]))
CELLS = [[pygame.Rect(16 * col, 16 * row, 16, 16) if solid else None for col, solid in enumerate(cells)]
         for row, cells in enumerate(SCENE["level"]["grid"])]
WALLS = [wall for cells in CELLS for wall in cells if wall]


def with_tilestep() -> int:
    (x, y, w, h), stopped = SCENE["box"], 0
    for dx, dy in STEPS:
        end = LEVEL.move((x, y, w, h), (dx, dy))
        stopped += end.x != x + dx or end.y != y + dy
        x, y = end.x, end.y
    return stopped


def with_pygame(hits: Callable[[pygame.Rect], list[pygame.Rect]]) -> int:
    box, stopped = pygame.Rect(SCENE["box"]), 0
    for dx, dy in STEPS:
        is_stopped = False
        box.x += dx
        for wall in hits(box):
            box.x, is_stopped = wall.left - box.w if dx > 0 else wall.right, True
        box.y += dy
        for wall in hits(box):
            box.y, is_stopped = wall.top - box.h if dy > 0 else wall.bottom, True
        stopped += is_stopped
    return stopped


def under(box: pygame.Rect) -> list[pygame.Rect]:
    return [wall for cells in CELLS[box.top // 16:(box.bottom + 15) // 16]
            for wall in cells[box.left // 16:(box.right + 15) // 16] if wall]


WALKS: dict[str, Callable[[], int]] = {
    "Python: Tilestep": with_tilestep,
    "  pygame, colliderect with every wall": lambda: with_pygame(lambda box: [w for w in WALLS if box.colliderect(w)]),
    "  pygame, collidelistall": lambda: with_pygame(lambda box: [WALLS[index] for index in box.collidelistall(WALLS)]),
    "  pygame, only the cells under the box": lambda: with_pygame(under),
}
results: dict[str, list[tuple[float, int]]] = {name: [] for name in WALKS}
for _ in range(7):
    for name, walk in WALKS.items():
        start = time.perf_counter_ns()
        stops = walk()
        results[name].append(((time.perf_counter_ns() - start) / len(STEPS), stops))
for name, rounds in results.items():
    print(json.dumps([name, *min(rounds)]))
