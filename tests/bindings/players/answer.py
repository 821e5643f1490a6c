"""Reads a case from each line, and prints all that the package says of it. answer.mjs does the same."""

import json
import sys
from typing import Any

import tilestep


def target_of(target: tilestep.Target) -> list[Any]:
    return [target.kind, target.name, target.col, target.row, target.shape, target.side]


def hit_of(hit: tilestep.Hit | None) -> list[Any] | None:
    return None if hit is None else [hit.time, hit.x, hit.y, *hit.normal, hit.inside, target_of(hit.target)]


def casts_in(scene: tilestep.Level | tilestep.Simulation, moves: list[Any]) -> list[Any]:
    return [[hit_of(scene.raycast(box[:2], (box[0] + 9 * delta[0], box[1] + 9 * delta[1]))),
             hit_of(scene.sweep(box, delta)), [target_of(target) for target in scene.in_area(box)]]
            for box, delta, *_ in moves]


def answer(file: str, moves: list[Any], keys: list[list[str]]) -> dict[str, Any]:
    level = tilestep.load(file)
    game = tilestep.Simulation(level)
    frames = []
    for held in keys:
        game.step(held)
        frames.append([f"{game.hash:x}", game.events])
    ends = [level.move(box, delta, resolver, grounded) for box, delta, resolver, grounded in moves]
    return {"levels": [level.room(room["name"]).describe() for room in level.rooms] or [level.describe()],
            "warnings": level.warnings, "frames": frames,
            "entities": [game.describe(entity.name) for entity in game.entities],
            "moves": [[end.x, end.y, sorted(end.contacts), end.ground, end.wall, end.grip] for end in ends],
            "casts": casts_in(level, moves) + casts_in(game, moves), "replay": json.loads(game.replay()),
            "recording": [json.loads(line) for line in game.recording().splitlines()]}


for case in sys.stdin:
    try:
        print(json.dumps(answer(**json.loads(case))))
    except tilestep.LevelError as error:
        print(json.dumps({"error": str(error)}))
