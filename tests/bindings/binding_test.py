"""What the tests of the bindings share. One that lacks a toolchain is skipped, by name.

`./dev bindings` sets TILESTEP_PACKAGES to the folder of the wheel and the npm tarball, and TILESTEP_ARM to that of the
players for ARM. Without them, only what the build itself makes is tested.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
EXAMPLES = SOURCE / "resources/examples"
BUILD = Path(os.environ.get("TILESTEP_BUILD", SOURCE / "build"))
TILESTEP = os.environ.get("TILESTEP_PROGRAM", str(BUILD / "bin/tilestep"))
MODULES = Path(os.environ.get("TILESTEP_ENGINES", SOURCE / "build/engines")) / "node_modules"


def keys_of(replay: Path) -> list[list[str]]:
    """Those of each frame."""
    return [held["keys"] for held in json.loads(replay.read_text())["inputs"] for _ in range(held["frames"])]


def as_lines(frames: list[list[str]]) -> str:
    return "".join(" ".join(keys) + "\n" for keys in frames)


class BindingTest(unittest.TestCase):
    """Each test has an empty folder, outside the checkout."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="tilestep bindings "))
        self.addCleanup(shutil.rmtree, self.folder)
        self.environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", "PYGAME_HIDE_SUPPORT_PROMPT": "1",
                            "NODE_PATH": str(MODULES), "PYTHONPATH": "", "LUA_PATH": "./?.lua;./?/init.lua"}

    def output_of(self, *command: object, stdin: str = "") -> str:
        done = subprocess.run([*map(str, command)], cwd=self.folder, env=self.environment, input=stdin,
                              encoding="utf-8", capture_output=True, timeout=800)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-5000:]}")
        return done.stdout

    def json_lines_of(self, *command: object, stdin: str = "") -> list[Any]:
        return [json.loads(line) for line in self.output_of(*command, stdin=stdin).splitlines()]

    def need(self, *programs: str) -> None:
        if missing := [program for program in programs if not shutil.which(program)]:
            self.skipTest(f"missing: {', '.join(missing)}")

    def made_by_dev(self, variable: str, what: str) -> Path:
        if variable not in os.environ:
            self.skipTest(f"missing: {what}, which ./dev bindings makes")
        return Path(os.environ[variable])

    def python_with_pygame(self) -> str:
        for python in filter(shutil.which, (sys.executable, "/usr/bin/python3")):
            if subprocess.run([python, "-c", "import pygame.base"], capture_output=True).returncode == 0:
                return python
        self.skipTest("missing: pygame")

    def use_chromium(self) -> None:
        self.need("chromium")
        if not (MODULES / "playwright-core").exists():
            self.skipTest("missing: playwright-core")
        self.environment["CHROMIUM"] = str(shutil.which("chromium"))

    def use_built_python_package(self) -> None:
        if not (BUILD / "bindings/python/tilestep").exists():
            self.skipTest("missing: the headers of Python")
        self.environment["PYTHONPATH"] = str(BUILD / "bindings/python")

    def install_wheel(self, python: str) -> Path:
        """Returns the interpreter of a new environment that has it."""
        (wheel,) = self.made_by_dev("TILESTEP_PACKAGES", "the wheel").glob("tilestep-*.whl")
        self.output_of(python, "-m", "venv", "--system-site-packages", "venv")
        self.output_of("venv/bin/python", "-m", "pip", "install", "--no-index", "--ignore-installed", wheel)
        return self.folder / "venv/bin/python"

    def install_tarball(self) -> Path:
        tarball = next(self.made_by_dev("TILESTEP_PACKAGES", "the npm tarball").glob("tilestep-*.tgz"), None)
        if not tarball:
            self.skipTest("missing: Emscripten")
        self.output_of("npm", "install", "--prefix", ".", "--offline", "--no-audit", "--no-fund", tarball)
        return tarball

    def copy_lua_package(self) -> None:
        shutil.copytree(BUILD / "bindings/lua/tilestep", self.folder / "tilestep")
