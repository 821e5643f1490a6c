"""Keeps chance, sound and the disk from making one run differ from the next, and drawing from making it slow."""
import ast
import builtins
import io
import os
import random
import re
import sys
import types
from typing import Any

import pygame

from .machine import replace
from .objects import names_in_code, sources


def seed_random_numbers() -> None:
    """Whatever would be seeded from the system is seeded from a count."""
    seed, seeds = random.Random.seed, iter(range(1 << 62))

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, next(seeds) if a is None else a, version)

    replace(random.Random, seed=seed_repeatably)
    replace(random, seed=getattr(random, "_inst").seed)
    random.seed()
    if "numpy" in sys.modules:
        numbers = __import__("numpy.random").random
        generator = numbers.default_rng
        numbers.seed(0)
        replace(numbers, default_rng=lambda seed=None: generator(next(seeds) if seed is None else seed))


class Silent:
    """A sound, a channel or the music. The real mixer plays in real time, on a thread that a fork would lose."""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        answer = {"play": self, "get_length": 1.0, "get_volume": 1.0, "get_busy": False, "get_pos": 0,
                  "get_num_channels": 8, "get_init": (44100, -16, 2), "find_channel": self}.get(name)
        return lambda *_, **__: answer


def silence() -> None:
    mixer = types.ModuleType("pygame.mixer")
    replace(mixer, Sound=Silent, SoundType=Silent, Channel=Silent, music=Silent(), __getattr__=Silent().__getattr__)
    replace(pygame, mixer=mixer, mixer_music=mixer.music)
    sys.modules.update({"pygame.mixer": mixer, "pygame.mixer.music": mixer.music})
    if hasattr(pygame, "sndarray") and "numpy" in sys.modules:
        replace(pygame.sndarray, make_sound=Silent)


def skip_drawing() -> None:
    """Clips the screen to one pixel, unless the game may read pixels back or use the Rect that drawing returns."""
    def is_drawing(node: ast.AST) -> bool:
        name = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        return bool(re.search(r"\b(blits?|fill|draw\.\w+)$", name))

    nodes = [node for source in sources() for node in ast.walk(ast.parse(source))]
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    screen = pygame.display.get_surface()
    if (screen and all(node in unused for node in nodes if is_drawing(node))
            and not {"get_at", "surfarray", "PixelArray", "from_threshold", "get_clip"} & names_in_code()
            and not any(isinstance(node, ast.ImportFrom) and node.module == "pygame.draw" for node in nodes)):
        screen.set_clip((0, 0, 1, 1))


class KeptFile(io.BytesIO):
    def __init__(self, files: dict[str, bytes], path: str) -> None:
        super().__init__(files[path])
        self.files, self.name = files, path

    def flush(self) -> None:
        self.files[self.name] = self.getvalue()

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()


def keep_writes_in_memory() -> None:
    """A saved game or a high score can be read again in the same run, but never reaches the disk."""
    files: dict[str, bytes] = {}
    real_open, exists, isfile = io.open, os.path.exists, os.path.isfile

    def key(path: Any) -> str:
        return "" if isinstance(path, int) else os.path.abspath(os.fsdecode(path))

    def open_kept(file: Any, mode: str = "r", buffering: int = -1, encoding: Any = None, errors: Any = None,
                  newline: Any = None, *more: Any, **named: Any) -> Any:
        path = key(file)
        if not path or path.startswith("/dev/") or (path not in files and not set(mode) & set("wax+")):
            return real_open(file, mode, buffering, encoding, errors, newline, *more, **named)
        if "w" in mode or (path not in files and "r" not in mode and not exists(path)):
            files[path] = b""
        elif path not in files:
            with real_open(path, "rb") as original:
                files[path] = original.read()
        kept = KeptFile(files, path)
        kept.seek(0, os.SEEK_END if "a" in mode else os.SEEK_SET)
        return kept if "b" in mode else io.TextIOWrapper(kept, encoding, errors, newline)

    def rename(source: Any, target: Any, **_: Any) -> None:
        with open_kept(source, "rb") as file:
            content = file.read()
        files.pop(key(source), None)
        files[key(target)] = content

    def remove(path: Any, **_: Any) -> None:
        files.pop(key(path), None)

    def skip(*_: Any, **__: Any) -> None:
        pass

    replace(builtins, open=open_kept)
    replace(io, open=open_kept)
    replace(os, rename=rename, replace=rename, remove=remove, unlink=remove, mkdir=skip, rmdir=skip)
    replace(os.path, exists=lambda path: key(path) in files or exists(path),
            isfile=lambda path: key(path) in files or isfile(path))
    replace(pygame.image, save=skip)
