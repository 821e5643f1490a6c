"""The Python package, as a game uses it."""

import json
import math
import unittest
from pathlib import Path
from typing import Any, Callable

import tilestep

PROJECT = Path("examples/caverns/caverns.tilestep")
BOX = (10, 4, 12, 12)


class PackageTest(unittest.TestCase):
    def setUp(self) -> None:
        self.level = tilestep.load("room.json")
        self.game = tilestep.Simulation(self.level)

    def test_level(self) -> None:
        level = tilestep.loads(Path("room.json").read_bytes())
        self.assertEqual((level.cols, level.rows, level.tile_width, level.tile_height, level.name), (4, 3, 16, 16, ""))
        self.assertEqual(level.tile_at((33, 1)), tilestep.Tile(col=2, row=0, id=1, solid=True))
        self.assertEqual(level.describe()["grid"][1], [0, 0, 0, 2])
        self.assertEqual((level.rooms, level.warnings), ([], []))
        self.assertIn("solid_tiles", tilestep.loads('{"grid": [[0]], "solid_tile": [1]}').warnings[0])

    def test_project(self) -> None:
        start = tilestep.load(PROJECT)
        texts = {room["file"]: (PROJECT.parent / room["file"]).read_text() for room in start.rooms}
        self.assertEqual(tilestep.loads(PROJECT.read_text(), texts).room("cave").describe(),
                         start.room("cave").describe())
        game = tilestep.Simulation(start, start={"hero": {"level": "cave"}})
        self.assertEqual((start.name, game.room, game.level.name), ("meadow", "cave", "cave"))

    def test_move(self) -> None:
        end = self.level.move(box=(10, 4, 12, 12), delta=(14, 0))
        self.assertEqual((end.x, end.y, end.contacts), (20, 4, ("right",)))
        x, y, contacts = self.level.move([*BOX], [14.0, 0], obstacles=[(25, 0, 4, 16)])
        self.assertEqual((x, y, contacts), (13, 4, ("right",)))
        self.assertEqual([self.level.move((50, 0, 8, 8), (0, 20), drop_through=drop).y for drop in (False, True)],
                         [8, 20])

    def test_resolvers(self) -> None:
        self.assertEqual(self.level.move((0, 0, 16, 16), (40, 0), "grid").x, 16)
        pixel = tilestep.Resolver("pixel", mask=["#."])
        end = self.level.move((0, 47, 2, 1), (20, 0), pixel, obstacles=[(9, 40, 4, 8)])
        self.assertEqual((end.x, end.ground, end.wall, end.grip), (8, 1, 1, 1))
        self.assertEqual([self.level.move((0, 36, 8, 8), (40, 0), tilestep.Resolver(group=group)).x
                          for group in ("", "ghost")], [40, 24])
        stepper = tilestep.Resolver(step_up=4)
        self.assertEqual([self.level.move((0, 40, 8, 8), (10, 0), stepper, grounded, obstacles=[(12, 45, 16, 3)])[:2]
                          for grounded in (False, True)], [(4, 40), (10, 37)])

    def test_queries(self) -> None:
        wall = tilestep.Target("tile", "wall", 2, 0, 1, None, None)
        self.assertEqual(self.level.raycast((0, 8), (64, 8)), tilestep.Hit(0.5, 32, 8, (-1, 0), False, wall))
        self.assertEqual(self.level.sweep(BOX, (20, 0)), tilestep.Hit(0.5, 20, 4, (-1, 0), False, wall))
        self.assertIsNone(self.level.raycast((0, 8), (30, 8)))
        hit = self.game.raycast((8, 44), (100, 44), tilestep.Filter(asker="hero"))
        self.assertEqual(hit and (hit.x, hit.target.name), (20, "clé"))
        hit = self.game.raycast((8, 44), (100, 44), tilestep.Filter(solid_only=True))
        self.assertEqual(hit and (hit.target.kind, hit.target.side), ("edge", "right"))
        self.assertEqual([found.name for found in self.game.in_area((0, 0, 40, 48))], ["wall", "hero", "clé"])
        self.assertEqual(self.game.in_area((0, 0, 40, 48), tilestep.Filter(entities=False)), [wall])

    def test_simulation(self) -> None:
        start = self.game.save()
        while not self.game.items["key"]:
            self.game.step(["right"])
        self.assertIn({"type": "rule", "entity": "hero", "other": "clé", "rule": 0}, self.game.events)
        self.assertEqual((self.game.entity("clé").present, self.game.player), (False, self.game.entity("hero")))
        self.assertEqual(self.game.describe("clé")["properties"]["note"], 'a"b\n\x01')
        self.game.restore(start)
        self.assertEqual((self.game.frame, self.game.events, self.game.entity("hero").box), (0, [], (2, 36, 12, 12)))
        self.game.step(["jump"], axis=(-0.5, 0))
        self.assertTrue(self.game.entity("hero").faces_left)
        self.game.write_replay("run.replay.json")
        self.assertEqual(json.loads(Path("run.replay.json").read_text())["inputs"],
                         [{"frames": 1, "keys": ["jump"], "axis": [-0.5, 0]}])

    def test_errors(self) -> None:
        none: Any = None
        Path("bad.json").write_text('{"grid": [[0, "wall"]]}')
        cases: list[tuple[type[Exception], str, Callable[[], object]]] = [
            (TypeError, "Level", lambda: tilestep.Simulation(none)),
            (TypeError, "State", lambda: self.game.restore(none)),
            (TypeError, "NoneType", lambda: self.level.move(none, (0, 0))),
            (TypeError, "NoneType", lambda: self.level.move(BOX, (none, 0))),
            (TypeError, "list of names", lambda: self.game.step("right")),
            (ValueError, "delta: .*nan", lambda: self.level.move(BOX, (math.nan, 0))),
            (ValueError, "box: .*above zero", lambda: self.level.move((0, 0, 0, 1), (0, 0))),
            (ValueError, "4 numbers", lambda: self.level.move((0, 0), (0, 0))),
            (ValueError, "to: .*inf", lambda: self.game.raycast((0, 0), (math.inf, 0))),
            (ValueError, "fps", lambda: tilestep.Simulation(self.level, math.nan)),
            (ValueError, "float", lambda: tilestep.Resolver(step_up=math.nan)),
            (ValueError, "stepup", lambda: tilestep.Resolver(stepup=4)),
            (ValueError, "rihgt", lambda: self.game.step(["rihgt"])),
            (KeyError, "villain", lambda: self.game.entity("villain")),
            (KeyError, "attic", lambda: self.level.room("attic")),
            (FileNotFoundError, "none.json", lambda: tilestep.load("none.json")),
            (FileNotFoundError, "meadow.json", lambda: tilestep.loads(PROJECT.read_text(), {})),
            (OSError, "cannot be written", lambda: self.game.write_recording("no/such/folder")),
            (tilestep.LevelError, r"bad.json: grid\[0\]\[1\]", lambda: tilestep.load("bad.json")),
        ]
        for error, message, attempt in cases:
            with self.subTest(message):
                self.assertRaisesRegex(error, message, attempt)

    def test_closing(self) -> None:
        with self.level, tilestep.Resolver() as resolver, self.game.save() as state:
            pass
        self.level.close()
        self.game.step()  # it outlives its level
        self.assertRaisesRegex(ValueError, "state is closed", self.game.restore, state)
        self.assertRaisesRegex(ValueError, "resolver is closed", self.game.level.move, BOX, (0, 0), resolver)
        self.assertRaisesRegex(ValueError, "level is closed", self.level.move, BOX, (0, 0))
        self.assertRaisesRegex(ValueError, "level is closed", tilestep.Simulation, self.level)
        self.game.close()
        self.assertRaisesRegex(ValueError, "simulation is closed", self.game.step)


if __name__ == "__main__":
    unittest.main()
