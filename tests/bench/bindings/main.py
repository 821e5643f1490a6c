"""Times a move from Python, JavaScript and LuaJIT beside what games in each use now. `./dev bindings bench` runs it.

In each language, one box walks the same 20,000 steps through the same room, once with each library. A figure is the
best of its rounds, which take turns with the peer's.
"""

import json
import os
import random
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "bindings"))

from binding_test import MODULES, BindingTest  # noqa: E402


def make_scene() -> dict[str, Any]:
    """A walled room of 40 by 30 tiles, an eighth of them solid, and steps of up to 4 pixels that change every 20."""
    dice = random.Random(1)
    grid = [[int(col in (0, 39) or row in (0, 29) or dice.random() < 1 / 8) for col in range(40)] for row in range(30)]
    grid[15][20] = 0
    steps = [step for _ in range(1000) for step in [[dice.randint(-4, 4), dice.randint(-4, 4)]] * 20]
    return {"level": {"tile_size": 16, "solid_tiles": [1], "grid": grid}, "box": [322, 242, 12, 12], "steps": steps}


class Moves(BindingTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(HERE, self.folder, dirs_exist_ok=True)
        (self.folder / "scene.json").write_text(json.dumps(make_scene()))

    def report(self, *command: object) -> None:
        """The command prints a name, nanoseconds and the steps that met a wall, first for Tilestep."""
        rows = self.json_lines_of(*command)
        for name, time, stopped in rows:
            print(f"{name:44}{time:9.0f} ns{time / rows[0][1]:8.1f} x{stopped:8} stopped", flush=True)

    def test_python(self) -> None:
        self.report(self.install_wheel(self.python_with_pygame()), "moves.py")

    def test_javascript(self) -> None:
        self.install_tarball()
        self.use_chromium()
        shutil.copy(HERE.parents[1] / "bindings/drivers/browser.mjs", self.folder)
        shutil.copy(MODULES / "phaser/dist/phaser.min.js", self.folder)
        self.report("node", "in_browser.mjs")

    def test_luajit(self) -> None:
        self.need("luajit")
        if "TILESTEP_BUMP" not in os.environ:
            self.skipTest("missing: bump.lua; set TILESTEP_BUMP to the path of that file")
        self.copy_lua_package()
        self.report("luajit", "moves.lua", Path(os.environ["TILESTEP_BUMP"]).resolve())


if __name__ == "__main__":
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromTestCase(Moves).run(result)
    for test, reason in [*result.skipped, *result.errors, *result.failures]:
        print(f"Not measured, {test.id().split('test_')[-1]}: {reason}")
    sys.exit(not result.wasSuccessful())
