"""The npm package sorts, reads JSON and describes art in ways of its own. It must still answer as the full library."""

import json
import random
import shutil
import sys
import unittest
from typing import Any

from binding_test import EXAMPLES, HERE, BindingTest

RESOLVERS = ["smooth", "pixel", "grid", "substep", "probe", "span"]
ROOM = {"solid_tiles": [1], "entities": [{"name": "hero", "box": [2, 2, 8, 8], "controller": "platformer"}],
        "grid": [[0, 0, 0], [0, 0, 0], [1, 1, 1]]}


def case_of(file: str, dice: random.Random) -> dict[str, Any]:
    moves = [[[dice.uniform(-8, 320), dice.uniform(-8, 240), dice.randint(1, 40), dice.randint(1, 40)],
              [dice.uniform(-20, 20), dice.uniform(-20, 20)], dice.choice(RESOLVERS), dice.random() < 0.5]
             for _ in range(300)]
    keys = [held for _ in range(12) for held in [dice.sample(["left", "right", "up", "down", "jump", "dash"], 2)] * 15]
    return {"file": file, "moves": moves, "keys": keys}


def crowded_level(dice: random.Random) -> dict[str, Any]:
    """With much to sort: tangled polygons, riders, rows of crates, and deaths."""
    def polygon() -> list[list[int]]:
        x, y = dice.randrange(320), dice.randrange(240)
        return [[x + 4 * dice.randint(-6, 6), y + 4 * dice.randint(-6, 6)] for _ in range(dice.randint(3, 9))]

    def entity(number: int) -> dict[str, Any]:
        kind = dice.choice(["platformer", "top_down", "patrol", "projectile", "crate", "crate", "path", "static"])
        box = [8 * dice.randrange(38), 8 * dice.randrange(28), 40 if kind == "path" else 8, 8]
        own: dict[str, Any] = {"path": {"points": polygon()}, "projectile": {"deadly": True, "repeat": True}}
        return {"name": f"e{number}", "box": box, "controller": kind, **own.get(kind, {})}

    return {"format_version": 2, "solid_tiles": [1], "entities": [entity(number) for number in range(120)],
            "collision_shapes": [{"polygon": polygon()} for _ in range(20)],
            "boundaries": [{"name": "road", "points": [[0, 0], [320, 240], [320, 0], [0, 240]]}],
            "grid": [[int(dice.random() < 0.1) for _ in range(20)] for _ in range(15)]}


def sheet(name: str, **more: object) -> dict[str, Any]:
    return {"name": name, "image": f"art/{name}.png", "columns": 2, "tile_count": 4, **more}


class CompactBuildTest(BindingTest):
    def write(self, files: dict[str, Any]) -> list[str]:
        for name, content in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return list(files)

    def answers_to(self, files: list[str]) -> list[tuple[Any, Any]]:
        """JavaScript's and Python's, for each file."""
        self.install_tarball()
        self.use_built_python_package()
        dice = random.Random(1)
        cases = "".join(json.dumps(case_of(file, dice)) + "\n" for file in files)
        compact = self.json_lines_of("node", shutil.copy(HERE / "players/answer.mjs", self.folder), stdin=cases)
        return list(zip(compact, self.json_lines_of(sys.executable, HERE / "players/answer.py", stdin=cases),
                        strict=True))

    def check(self, files: list[str], *described: str) -> None:
        """The full library fills in more of what a file leaves unsaid, so only the `described` keys are compared."""
        for file, (compact, full) in zip(files, self.answers_to(files), strict=True):
            with self.subTest(file):
                self.assertEqual(compact.keys(), full.keys(), compact.get("error"))
                for key in described:
                    self.assertEqual([level.get(key) for level in compact["levels"]],
                                     [level.get(key) for level in full["levels"]], key)
                for key in full.keys() - {"levels"}:
                    self.assertTrue(compact[key] == full[key], key)
                self.assertEqual(len(full["frames"]), 180)

    def test_examples(self) -> None:
        files = [file for file in EXAMPLES.glob("*.json") if ".replay" not in file.name]
        self.check([*map(str, files), str(EXAMPLES / "caverns/caverns.tilestep")], "grid", "tile_size", "solid_tiles",
                   "tiles", "tilesets", "layers", "types", "entities", "collision_shapes", "background_color")

    def test_crowds(self) -> None:
        self.check(self.write({f"{seed}.json": crowded_level(random.Random(seed)) for seed in range(8)}))

    def test_shared_art(self) -> None:
        coin = {"size": [4, 4], "sprite": {"image": "./art/../rooms/coin.png"}}
        files = self.write({
            "game.tilestep": {
                "levels": [{"file": "rooms/a.json"}, {"file": "b.json"}, {"file": "./other/c.json"}],
                "solid_tiles": [10, 2], "tiles": {"1": {"name": "rock"}, "2": {"name": "ice"}}, "types": {"coin": coin},
                "tilesets": [sheet("ground"), sheet("sky", tile_width=32, tiles={"0": {"image": "art/sun.png"}}),
                             sheet("far", image="../far.png"), sheet("fixed", image="/fixed.png")]},
            "rooms/a.json": {**ROOM, "entities": [{"name": "one", "type": "coin", "at": [20, 20]}]},
            "b.json": {**ROOM, "tile_size": 8, "tile_height": 4, "tiles": {"1": {"name": "own"}},
                       "tilesets": [sheet("own", first_number=3), sheet("far")]},
            "other/c.json": ROOM["grid"]})
        self.check(files[:1], "grid", "tile_size", "solid_tiles", "tiles", "tilesets", "types")

    def test_files_as_people_save_them(self) -> None:
        text = '// "one\n{"é": "/* kept, ]\\" //", /* ] */ "solid_tile": [1,], "grid": [[0, 1.0], [1e1, ],], // x\r\n}'
        files = self.write({f"{mark and 'marked '}{encoding}.json": (mark + text).encode(encoding)
                            for mark in ("", "\ufeff") for encoding in ("utf-8", "utf-16-le", "utf-16-be")})
        for compact, full in self.answers_to(files):
            self.assertEqual(compact["levels"][0]["é"], '/* kept, ]" //')
            self.assertEqual(compact["warnings"], full["warnings"][:1])  # the other is about saving the comments
            self.assertEqual(compact["casts"], full["casts"])

    def test_bad_files(self) -> None:
        hero = {"name": "hero", "box": [0, 0, 8, 8]}
        mistakes: list[dict[str, Any]] = [
            {"grid": [[0], 7]}, {"grid": [[0, "wall"]]}, {"grid": {}}, {"tile_size": 0.5},
            {"entities": [hero, hero]}, {"entities": [{**hero, "controller": "platformer", "speed": -1.5}]},
            {"entities": [{**hero, "on_touch": {"neede": {"key": 1}}}]}, {"format_version": 3}]
        for compact, full in self.answers_to(self.write({f"{n}.json": ROOM | bad for n, bad in enumerate(mistakes)})):
            self.assertEqual(compact["error"], full["error"])

        texts = [b"", b"[,]", b'{"grid": [[0]]', b'{"grid": [[0.5]]}', b'{"grid": [[3e9]]}', b'{"\xff": 1, "grid": []}',
                 b"[[[0]]]", b'{"grid": [[' + b"0," * 70_000 + b"0]]}", b'{"a": ' * 1000 + b"0" + b"}" * 1000]
        files = self.write({f"text{number}.json": text for number, text in enumerate(texts)})
        for file, answers in zip(files, self.answers_to(files), strict=True):
            for answer in answers:
                self.assertTrue(answer["error"].startswith(f"{file}: "), answer)


if __name__ == "__main__":
    unittest.main()
