"""What the tests of outside engines share. An engine that is missing skips its tests, by name."""
import functools
import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest
from typing import Any, Callable, TypeVar

Test = TypeVar("Test", bound=Callable[..., Any])

SOURCE = pathlib.Path(__file__).resolve().parents[2]
ADAPTERS = SOURCE / "resources/adapters"
ENGINES = pathlib.Path(os.environ.get("TILESTEP_ENGINES", SOURCE / "build/engines"))
TILESTEP = os.environ.get("TILESTEP_PROGRAM", str(SOURCE / "build/bin/tilestep"))
ENVIRONMENT = {**os.environ, "NODE_PATH": str(ENGINES / "node_modules"), "PYTHONDONTWRITEBYTECODE": "1",
               "LUA_PATH": f"{ENGINES}/?.lua;{ENGINES}/?/init.lua;{ADAPTERS}/love/?.lua;;",
               "PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_VIDEODRIVER": "dummy"}


@functools.lru_cache(maxsize=None)
def works(*command: str) -> bool:
    return (shutil.which(command[0]) is not None
            and subprocess.run(command, env=ENVIRONMENT, capture_output=True).returncode == 0)


PYTHON = next((python for python in (os.environ.get("PYTHON", "python3"), "/usr/bin/python3")
               if works(python, "-c", "import pygame.base")), "")


def needs(*names: str) -> Callable[[Test], Test]:
    def has(name: str) -> bool:
        if name == "pygame":
            return bool(PYTHON)
        if name == "pytmx":
            return (ENGINES / name).exists() or works(PYTHON or "python3", "-c", "import pytmx")
        return any((ENGINES / place / name).exists() for place in (".", "node_modules")) or bool(shutil.which(name))

    missing = [name for name in names if not has(name)]
    return unittest.skipIf(missing, f"missing: {', '.join(missing)}")


class EngineTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="tilestep engines "))
        self.addCleanup(shutil.rmtree, self.folder)
        self.environment = {**ENVIRONMENT, "PYTHON": PYTHON}

    def attempt(self, *command: Any, stdin: str = "") -> "subprocess.CompletedProcess[str]":
        return subprocess.run(list(map(str, command)), cwd=self.folder, env=self.environment, input=stdin, text=True,
                              capture_output=True, timeout=200)

    def lines_of(self, *command: Any, requests: Any = (), status: int = 0) -> list[Any]:
        """Runs a program that reads and prints lines of JSON."""
        done = self.attempt(*command, stdin="".join(json.dumps(request) + "\n" for request in requests))
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr[-3000:])
        return [json.loads(line) for line in done.stdout.splitlines()]
