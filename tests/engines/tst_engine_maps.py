"""Loads each export in its real engine, with the loader in the manual, and drops boxes on every kind of ground."""
import json
import shutil
import unittest
from typing import Any

from engine_test import ADAPTERS, ENGINES, PYTHON, SOURCE, TILESTEP, EngineTest, needs

LANDING = SOURCE / "tests/engines/landing"
IDS = {".": 0, "#": 1, "/": 2, "\\": 3, "-": 4, "H": 5, "m": 6, "s": 7, "w": 8, "g": 9, "p": 10}
ROWS = ["." * 34] * 4 + ["..........-.H.......p............."] + ["............H....................."] + [
    "...../.\\....H.m.s.................", "##wg#############################."]
GROUND: dict[str, Any] = {
    "solid_tiles": [1, 9],
    "grid": [[IDS[letter] for letter in row] for row in ROWS],
    "tiles": {
        "2": {"shape": {"type": "slope", "left": 0, "right": 1}},
        "3": {"shape": {"type": "slope", "left": 0.5, "right": 0}},
        "4": {"shape": {"type": "one_way"}},
        "5": {"shape": {"type": "ladder"}},
        "6": {"shape": {"type": "mask", "rows": ["." * 16] * 6 + ["#" * 16] * 10}},
        "7": {"collision_shapes": [{"polygon": [[0, 9], [16, 9], [16, 16], [0, 16]]}]},
        "8": {"name": "water"},
        "9": {"blocks": ["enemy"]},
        "10": {"collision_shapes": [{"polygon": [[0, 5], [16, 5], [16, 9], [0, 9]], "role": "one_way"}]},
    },
    "collision_shapes": [
        {"polygon": [[350, 60], [370, 90], [394, 90], [410, 70], [410, 110], [350, 110]]},
        {"polyline": [[420, 90], [460, 70]]},
        {"polyline": [[466, 75], [490, 75]], "role": "one_way"},
    ],
    "boundaries": [],
}
ENTITIES: list[dict[str, Any]] = [
    {"name": "hero \"]]\n", "box": [2, 2, 12, 14], "controller": "platformer",
     "properties": {"image": "reserved by pytmx", "end": "a word of Lua"}},
    {"name": "crate", "box": [500, 97, 20, 15], "solid": True}]

# Where a box of 10 by 14 starts, and for a jump how fast it rises. A jump ends as a fall from its top would.
DROPS = {"block": (10, 20), "tile that is not solid": (35, 20), "tile for others": (51, 20), "slope": (80, 20),
         "gentle slope": (116, 20), "one-way": (163, 20), "ladder": (195, 20), "mask": (227, 20),
         "tile's shape": (259, 20), "tile's one-way shape": (323, 20), "hollow of a polygon": (377, 20),
         "side of a polygon": (396, 20), "line": (435, 40), "one-way line": (470, 20), "crate": (504, 20)}
JUMPS = {"jump through one-way": (163, 97, -290), "jump through a one-way line": (470, 97, -290)}


class EngineMapsTest(EngineTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copy(SOURCE / "resources/examples/platformer.png", self.folder)
        # The art has a gap in its numbers, an empty tileset, and a layer with the name of one of ours.
        sheet = {"name": "art", "image": "platformer.png", "first_number": 5, "columns": 1, "tile_count": 1}
        art = {"tilesets": [sheet, {"name": "empty", "image": "", "first_number": 900, "columns": 1, "tile_count": 0}],
               "layers": [{"name": "Solids", "cells": [[5]], "properties": {"index": "reserved by pytmx"}}]}
        level = {**GROUND, "tile_size": 16, "entities": ENTITIES}
        (self.folder / "level.json").write_text(json.dumps({**level, **art}))

    def export(self, name: str, engine: str) -> str:
        done = self.attempt(TILESTEP, "convert", "level.json", name, "--for", engine)
        self.assertEqual(done.returncode, 0, done.stderr)
        return str(self.folder / name)

    def assert_lands_as_ours(self, command: list[Any], within: float, *more: str) -> None:
        starts = [[x, y, 10, 14, speed] for x, y, speed in [*((*at, 0) for at in DROPS.values()), *JUMPS.values()]]
        moves = [{"op": "move", "box": [x, 30 if speed else y, 10, 14], "delta": [0, 200],
                  "obstacles": [ENTITIES[1]["box"]]} for x, y, _, _, speed in starts]
        ours = self.lines_of(TILESTEP, "query", "level.json", requests=moves)
        theirs = self.lines_of(*command, json.dumps(starts), *more)[-1]
        self.assertGreater(len({end["y"] for end in ours}), 10)
        misses = {name: (height, end["y"]) for name, end, height in zip([*DROPS, *JUMPS], ours, theirs)
                  if abs(height - end["y"]) > within}
        self.assertEqual((len(theirs), misses), (len(ours), {}))

    @needs("pygame", "pytmx")
    def test_pygame(self) -> None:
        self.environment["PYTHONPATH"] = f"{ENGINES}:{ADAPTERS / 'pygame'}"
        self.assert_lands_as_ours([PYTHON, LANDING / "drop_pygame.py", self.export("map.tmx", "pygame")], 0.5)

    @needs("node", "jsdom", "phaser")
    def test_phaser_arcade(self) -> None:
        command = ["node", LANDING / "drop_phaser.js", self.export("map.json", "phaser")]
        self.assert_lands_as_ours(command, 1e-6, "arcade")

    @needs("node", "jsdom", "phaser")
    def test_phaser_matter(self) -> None:
        self.assert_lands_as_ours(["node", LANDING / "drop_phaser.js", self.export("map.tmj", "phaser")], 0.5, "matter")

    @needs("node", "jsdom", "excalibur", "@excaliburjs/plugin-tiled")
    def test_excalibur(self) -> None:
        for name in ("map.tmx", "map.tmj", "map.json"):
            with self.subTest(name):
                # On a steep slope, the rail pulls the box back in by most of a pixel.
                self.assert_lands_as_ours(["node", LANDING / "drop_excalibur.js", self.export(name, "excalibur")], 1)

    def love_command(self) -> list[Any]:
        shutil.copytree(LANDING / "love", self.folder, dirs_exist_ok=True)
        self.export("map.lua", "love")
        del self.environment["SDL_VIDEODRIVER"]
        return ["xvfb-run", "-a", "love", self.folder, "map.lua"]

    @needs("love", "xvfb-run", "sti", "bump.lua")
    def test_love_with_bump(self) -> None:
        self.assert_lands_as_ours(self.love_command(), 1e-6, "bump")

    @needs("love", "xvfb-run", "sti")
    def test_love_with_box2d(self) -> None:
        self.assert_lands_as_ours(self.love_command(), 1, "box2d")  # it keeps a skin of 0.6 px between polygons


if __name__ == "__main__":
    unittest.main(verbosity=2)
