"""Finding the hero and its keys, by trying each key in a copy of the game."""
import math
import re
from typing import NamedTuple, Optional

import pygame

from .forks import Play, in_copy
from .level import Level
from .machine import Machine
from .objects import RECTS, Box, Place, everything, fields_of, follow, names_hero, names_in_code, places_in

KEY_CODES: dict[str, int] = {name[2:].lower(): code for name, code in vars(pygame).items() if name.startswith("K_")}
KEY_CODES.update(enter=pygame.K_RETURN, shift=pygame.K_LSHIFT, ctrl=pygame.K_LCTRL, alt=pygame.K_LALT)
LAYOUTS = (("left", "right", "up", "down"), ("a", "d", "w", "s"), ("q", "d", "z", "s"), ("j", "l", "i", "k"))
USUAL_KEYS = ("left", "right", "a", "d", "space", "up", "w", "down", "s")
TOLERANCE = 1.5  # a Rect drops fractions, and many games stand one pixel deep in the ground to feel it
NO_KEYS: frozenset[int] = frozenset()


class Gesture(NamedTuple):
    """One step on the way past a title screen."""

    key: str = ""
    click: Optional[tuple[int, int]] = None
    frames_after: int = 5

    def __str__(self) -> str:
        return f"pressed {self.key}" if self.key else f"clicked at {self.click}" if self.click else "waited"


class Guess(NamedTuple):
    hero: Place
    keys: dict[str, str]
    fps: float
    unjudged: str  # why its box is not what collides, if it is not
    others: list[Place]  # what moves by itself
    opening: tuple[Gesture, ...] = ()


def key_code(name: str) -> Optional[int]:
    return KEY_CODES.get(name.lower().removeprefix("pygame.").removeprefix("k_"))


def hold(keys: frozenset[int], frames: int) -> Play[None]:
    for _ in range(frames):
        yield keys


def perform(machine: Machine, opening: tuple[Gesture, ...]) -> Play[None]:
    for gesture in opening:
        if gesture.key:
            yield from hold(frozenset([key_code(gesture.key) or 0]), 2)
        for down in (True, False):
            if gesture.click:
                machine.click(gesture.click, down)
                yield from hold(NO_KEYS, 2)
        yield from hold(NO_KEYS, gesture.frames_after)


def openings(jump: str) -> list[tuple[Gesture, ...]]:
    buttons = [(int(box[0] + box[2] / 2), int(box[1] + box[3] / 2))
               for path, owner in everything() for place in places_in(path, owner)
               if re.search("(?<!re)start|play(?!er)|new_?game", place.label().lower())
               and (box := place.box_in(owner, (0, 0)))]
    screen = pygame.display.get_surface()
    clicks = list(dict.fromkeys(buttons))[:3] + ([screen.get_rect().center] if screen else [])
    return [(), (Gesture("return"),), (Gesture(jump),), *((Gesture(click=at),) for at in clicks),
            (Gesture(frames_after=300),), (Gesture("return", frames_after=90),) * 3,
            (Gesture(jump, frames_after=90),) * 3]


def words_of(place: Place) -> list[str]:
    """The names by which a user might call a place, in lower case."""
    label = place.label().lower().split("/")[0]
    parts = label.split(".")
    owner = follow(place.owner)
    runs = [".".join(parts[first:last]) for first in range(len(parts)) for last in (len(parts), len(parts) - 1)]
    return [*filter(None, runs), re.sub("_?(rect|pos|x)$", "", label), type(owner).__name__.lower(),
            str(fields_of(owner).get("name", "")).lower()]


def shift_of_feet(before: Box, after: Box) -> tuple[float, float]:
    """Unlike a corner, they stay put when the picture changes size."""
    return after[0] + after[2] / 2 - before[0] - before[2] / 2, after[1] + after[3] - before[1] - before[3]


class Trial:
    """Holds each key in turn, from the same moment, and notes how each box then differs from when none is held."""

    def __init__(self, level: Level, entity: str, given: dict[str, str]) -> None:
        self.level, self.entity, self.given = level, entity.lower(), given
        self.mentioned = names_in_code()
        own = sorted(name[2:].lower() for name in self.mentioned if name.startswith("K_") and hasattr(pygame, name))
        self.own_keys = [key for key in own if key not in ("escape", "return") and not re.fullmatch(r"f\d+", key)]
        self.places: list[Place] = []
        self.at_rest: list[Optional[Box]] = []
        self.effects: dict[str, dict[int, tuple[float, float]]] = {}  # by key and place

    def boxes(self) -> list[Optional[Box]]:
        return [place.box_in(owner, self.level.hero_size) for place, owner in zip(self.places, self.owners())]

    def owners(self) -> list[object]:
        # Following an index into a group takes as long as listing the group.
        return [owner if any(kind == "index" for kind, _ in place.owner) else follow(place.owner)
                for place, owner in zip(self.places, self.first_owners)]

    def boxes_after(self, key: str) -> Play[list[Optional[Box]]]:
        yield from hold(frozenset([key_code(key) or 0]) if key else NO_KEYS, 10)
        return self.boxes()

    def run(self, machine: Machine, opening: tuple[Gesture, ...]) -> Play[Optional[Guess]]:
        yield from perform(machine, opening)
        yield from hold(NO_KEYS, 45)  # so that a hero that starts in the air can jump
        found = [(place, owner) for path, owner in everything() for place in places_in(path, owner)]
        self.places, self.first_owners = [place for place, _ in found], [owner for _, owner in found]
        before = self.boxes()
        self.at_rest = (yield from in_copy(self.boxes_after(""))) or before
        usual = [key for key in USUAL_KEYS if key in self.own_keys or not {"left", "a"} & set(self.own_keys)]
        for key in list(dict.fromkeys([*filter(None, self.given.values()), *usual, *self.own_keys]))[:24]:
            boxes = (yield from in_copy(self.boxes_after(key))) or []
            self.effects[key] = {index: shift_of_feet(rest, box)
                                 for index, (box, rest) in enumerate(zip(boxes, self.at_rest))
                                 if box and rest and box[:2] != rest[:2]}
        moved = sorted({index for effects in self.effects.values() for index in effects if self.may_be_hero(index)})
        if not moved:
            return None
        hero = max(moved, key=self.likeness)
        others = [place for index, place in enumerate(self.places)
                  if before[index] != self.at_rest[index] and place.owner != self.places[hero].owner
                  and len(place.owner) > 1 and place.label().endswith(".rect")]
        return Guess(self.places[hero], self.keys_of(hero), machine.fps, self.doubt_about(hero), others[:64], opening)

    def goes(self, index: int, key: str, axis: int, sign: int) -> bool:
        return self.effects.get(key, {}).get(index, (0, 0))[axis] * sign > 0.5

    def is_steered(self, index: int) -> bool:
        """It goes the way of the key, unlike scenery that scrolls."""
        lefts, rightward = ({self.given.get(action, ""), *(layout[side] for layout in LAYOUTS)}
                            for side, action in enumerate(("left", "right")))
        return (any(self.goes(index, key, 0, -1) for key in lefts)
                or any(self.goes(index, key, 0, 1) for key in rightward))

    def may_be_hero(self, index: int) -> bool:
        place = self.places[index]
        if self.entity:
            return self.entity in words_of(place)
        is_no_body = re.search(r"cam|scroll|offset|view|mouse|cursor|vel|speed|change|delta|dir|(^|\.)[dv]x/",
                               place.label().lower().rsplit(".", 1)[-1]) or "camera" in place.label().lower()
        return not is_no_body and (self.is_steered(index) or names_hero(" ".join(words_of(place))))

    def likeness(self, index: int) -> tuple[float, int]:
        place, box = self.places[index], self.at_rest[index] or (0, 0, 0, 0)
        owner = follow(place.owner)
        name = place.label().lower().rsplit(".", 1)[-1]
        is_rect = not place.position or isinstance(fields_of(owner).get(place.position[0]), RECTS)
        is_aside = re.search("old|prev|last|attack|sword|weapon|hurt|feet|foot|head|ground|floor|wall|left|right|top|"
                             "bottom|draw|screen|image|text|shadow|bar|next|test|new", name)
        score = (20 * (self.entity in (name, place.label().lower())) + 8 * self.is_steered(index)
                 + 6 * names_hero(" ".join(words_of(place))) - 6 * bool(is_aside)
                 + 2 * bool(re.search("hit|coll|body", name)) + 2 * is_rect + bool(is_rect or place.size)
                 - 4 * self.level.sinks(box, TOLERANCE) - 2 * any(kind == "index" for kind, _ in place.owner))
        return score, -len(place.owner)

    def doubt_about(self, index: int) -> str:
        place, box = self.places[index], self.at_rest[index]
        if self.entity and place.label().lower().endswith(self.entity) and place.position:
            return ""
        has_mask = any(isinstance(value, pygame.mask.Mask) for value in fields_of(follow(place.owner)).values())
        if has_mask and "collide_mask" in self.mentioned and "hit" not in place.label().lower():
            return "the game collides it by its mask"
        if box and not (-box[2] < box[0] < (self.level.width or math.inf) and box[1] < (self.level.height or math.inf)):
            return "at rest it is outside the level, so the game is playing another"
        if box and self.level.sinks(box, min(box[2], box[3]) / 4):
            return "at rest it lies deep in the level's walls, so it is not the box that collides, or not that level"
        return ""

    def keys_of(self, hero: int) -> dict[str, str]:
        def first(axis: int, sign: int, but: str = "") -> str:
            return next((key for key in self.effects if key != but and self.goes(hero, key, axis, sign)), "")

        # A wall may keep the hero from going one way, so one key of a layout speaks for the others.
        layout = next((keys for keys in LAYOUTS if self.goes(hero, keys[0], 0, -1) or self.goes(hero, keys[1], 0, 1)),
                      (first(0, -1) or "left", first(0, 1) or "right", "up", "down"))
        if layout == LAYOUTS[1] and "a" not in self.own_keys and "q" in self.own_keys:
            layout = LAYOUTS[2]
        keys = dict(zip(("left", "right", "up", "down"), layout))
        up_jumps = self.goes(hero, keys["up"], 1, -1) and "space" not in self.own_keys
        keys["jump"] = first(1, -1, but=keys["up"]) or (keys["up"] if up_jumps else "space")
        # The game's other keys go to dash, and then to the actions that it has no use for.
        alike = {key for layout in LAYOUTS[:2] for key in layout}
        spare = sorted((key for key in self.own_keys if key not in {**keys, **self.given}.values() and key not in alike
                        and (hero in self.effects.get(key, {}) or key in ("lshift", "x", "c", "z"))),
                       key=lambda key: hero not in self.effects.get(key, {}))
        if spare and "dash" not in self.given:
            keys["dash"] = spare.pop(0)
        for action in ("down", "up"):
            if spare and keys[action] not in self.own_keys and hero not in self.effects.get(keys[action], {}):
                keys[action] = spare.pop(0)
        return {**keys, **self.given}


def find_hero(machine: Machine, level: Level, entity: str, given: dict[str, str]) -> Play[Optional[Guess]]:
    for opening in openings(given.get("jump") or "space"):
        guess = yield from in_copy(Trial(level, entity, given).run(machine, opening))
        if guess:
            return guess
    return None
