"""Turning a frame of the game into a line of a recording."""
import math
from typing import Any, Optional

from .channel import Json
from .guessing import TOLERANCE, Guess
from .level import Level, Walls
from .objects import RECTS, Box, fields_of, follow, is_number, is_pair

DEAD_IF_SET = ("dead", "is_dead", "dying", "is_dying", "died", "game_over", "gameover")
DEAD_IF_CLEAR = ("alive", "is_alive")
LONGEST_DASH = 8  # tiles


class Watcher:
    def __init__(self, guess: Guess, level: Level, name: str) -> None:
        self.guess, self.level, self.name = guess, level, name
        self.walls = Walls(level)
        self.others = [(place, follow(place.owner)) for place in guess.others]
        self.others = [(place, owner) for place, owner in self.others if owner is not None]
        self.owner = follow(guess.hero.owner)
        self.box: Optional[Box] = guess.hero.box_in(self.owner, level.hero_size)
        self.spawns = [self.box[:2]] if self.box else []
        self.step = (0.0, 0.0)
        self.facing = 1
        self.is_on_map = True
        # In a death scene the hero often drifts through walls. These flags say that one is on.
        holders = [guess.hero.owner[:length] for length in range(1, len(guess.hero.owner) + 1)]
        self.flags = [(path, name) for path in holders for name, value in fields_of(follow(path)).items()
                      if (name in DEAD_IF_SET and not value) or (name in DEAD_IF_CLEAR and value is True)]

    def first_line(self, lean: bool) -> Json:
        guess = self.guess
        keys = ", ".join(f"{action}={key}" for action, key in guess.keys.items())
        notes = [f"The hero is {guess.hero.label()}, and the keys are {keys}. --entity and --keys choose others."]
        if guess.opening:
            notes.append(f"To begin the game, Tilestep {', then '.join(map(str, guess.opening))}.")
        if guess.unjudged:
            notes.append(f"The hero is not judged: {guess.unjudged}. If a Rect does collide, name it with --entity.")
        if self.walls.missing:
            notes.append(f"The game lacks {self.walls.missing} of the level's blocks, so those are not judged.")
        line = self.line([], lean)
        line["entities"][0].update({"shape": "other"} if guess.unjudged else {})
        line["entities"][0].pop("teleported", None)
        return {"fps": guess.fps, "tolerance": TOLERANCE + self.walls.inset, "ignore": ["out_of_bounds"],
                "notes": notes, **line}

    def last_line(self, actions: list[str]) -> Json:
        x, y, width, height = self.box or (0, 0, *self.level.hero_size)
        return {"keys": actions, "entities": [{"name": self.name, "box": [x, y, width, height], "alive": False}]}

    def line(self, actions: list[str], lean: bool) -> Json:
        owner = follow(self.guess.hero.owner)
        box = self.guess.hero.box_in(owner, self.level.hero_size)
        if not box or not math.isfinite(sum(box)) or box[2] <= 0 or box[3] <= 0 or self.is_dead(owner):
            self.owner = None
            return self.last_line(actions)
        is_new = self.owner is None or (owner is not self.owner and not isinstance(owner, (dict, *RECTS)))
        tiles = self.walls.update(thoroughly=is_new)
        box = self.in_level(box)
        teleported = is_new or self.is_teleport(box, actions)
        if teleported and not is_new and not tiles:
            tiles = self.walls.update(thoroughly=True)
        hero: Json = {"name": self.name, "box": box}
        if self.is_off_the_map(box) or teleported:
            hero["teleported"] = True
        self.step = (box[0] - self.box[0], box[1] - self.box[1]) if self.box and not teleported else (0, 0)
        self.owner, self.box = owner, box
        line: Json = {"keys": actions, "entities": [hero]}
        if tiles:
            line["tiles"] = tiles
        if not lean:
            hero["state"] = state_of(owner)
            line["entities"] += self.other_entities()
        return line

    def in_level(self, box: Box) -> Box:
        return (box[0] - self.walls.shift[0], box[1] - self.walls.shift[1], box[2], box[3])

    def is_dead(self, owner: Any) -> bool:
        for path, name in self.flags:
            if bool(fields_of(follow(path)).get(name)) == (name in DEAD_IF_SET):
                return True
        fields = fields_of(owner)
        state = fields.get("state") or fields.get("status")
        return state is not None and str(state).lower().endswith(("dead", "death", "dying"))

    def is_teleport(self, box: Box, actions: list[str]) -> bool:
        """A respawn or a door, as against a dash or a fast fall, whose passing through a wall is a fault."""
        self.facing = ("right" in actions) - ("left" in actions) or self.facing
        if not self.box:
            return True
        step = (box[0] - self.box[0], box[1] - self.box[1])
        tile = (self.level.tile_width, self.level.tile_height)
        if abs(step[0]) <= tile[0] / 2 and abs(step[1]) <= tile[1] / 2:
            return False
        sudden = [axis for axis in (0, 1) if abs(step[axis] - self.step[axis]) > tile[axis] / 2 < abs(step[axis])]
        if not sudden:
            return False
        if any(abs(box[0] - x) <= tile[0] / 2 and abs(box[1] - y) <= tile[1] / 2 for x, y in self.spawns):
            return True
        wanted = (self.facing, ("down" in actions) - ("up" in actions or "jump" in actions))
        is_dash = (len(sudden) == 1 and step[sudden[0]] * wanted[sudden[0]] > 0
                   and abs(step[sudden[0]]) <= LONGEST_DASH * tile[sudden[0]])
        if is_dash or all(abs(step[axis]) <= max(tile[axis], abs(self.step[axis])) for axis in sudden):
            return False
        self.spawns.append(box[:2])
        return True

    def is_off_the_map(self, box: Box) -> bool:
        """The level's file does not say whether the game lets the hero out, unless a block is in the way."""
        was_on_map, self.is_on_map = self.is_on_map, self.level.holds(box)
        if not self.box or not was_on_map or self.is_on_map:
            return not was_on_map
        x, y = min(box[0], self.box[0]), min(box[1], self.box[1])
        way = (x, y, max(box[0], self.box[0]) + box[2] - x, max(box[1], self.box[1]) + box[3] - y)
        return not self.level.sinks(way, TOLERANCE)

    def other_entities(self) -> list[Json]:
        entities: list[Json] = []
        for index, (place, owner) in enumerate(self.others):
            box = place.box_in(owner, self.level.hero_size)
            if box and box[2] > 0 and box[3] > 0:
                is_gone = callable(getattr(owner, "groups", None)) and not owner.groups()
                entities.append({"name": f"{type(owner).__name__} {index + 1}", "box": self.in_level(box)})
                if is_gone:
                    entities[-1]["alive"] = False
        return entities


def state_of(owner: Any) -> Json:
    """The hero's own numbers, flags and words, for Why and the Inspector."""
    state: Json = {}
    for name, value in fields_of(owner).items():
        if not isinstance(name, str) or name.startswith("_") or name.isupper() or name.startswith("K_"):
            continue
        if isinstance(value, bool) or (is_number(value) and abs(value) < 1e15) or isinstance(value, str):
            state[name] = value[:80] if isinstance(value, str) else value
        elif is_pair(value) and abs(value[0]) + abs(value[1]) < 1e15:
            state[name] = list(value)
    return dict(list(state.items())[:40])
