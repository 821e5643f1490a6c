"""Finding the boxes among a running game's objects, and finding each again in a later frame."""
import collections
import functools
import os
import re
import sys
import types
from typing import Any, Iterator, NamedTuple, Optional

import pygame

Box = tuple[float, float, float, float]
Step = tuple[str, Any]  # "module", "call", "field", "index" or "sprite", and which
Path = tuple[Step, ...]

RECTS: tuple[Any, ...] = (pygame.Rect, getattr(pygame, "FRect", pygame.Rect))
PAIRS: tuple[Any, ...] = (pygame.Vector2, list, tuple)
PLAIN = (int, float, str, bytes, type(None), types.FunctionType, types.BuiltinFunctionType, types.MethodType,
         types.ModuleType, pygame.Surface)
MOST_OBJECTS = 200_000
game_folders: list[str] = []


@functools.lru_cache(maxsize=None)
def is_game_file(file: Optional[str]) -> bool:
    path = os.path.abspath(file or os.sep)
    return (any(path.startswith(folder + os.sep) for folder in game_folders) and "-packages" not in path
            and not path.startswith(os.path.dirname(os.path.dirname(__file__)) + os.sep) and "<" not in path)


def game_modules() -> dict[str, types.ModuleType]:
    return {name: module for name, module in sorted(sys.modules.items())
            if isinstance(module, types.ModuleType) and is_game_file(vars(module).get("__file__"))}


def calls() -> Iterator[types.FrameType]:
    frame: Optional[types.FrameType] = sys._getframe()
    while frame:
        yield frame
        frame = frame.f_back


def fields_of(holder: Any) -> Any:
    if isinstance(holder, dict):
        return holder
    return getattr(holder, "__dict__", None) or {
        name: getattr(holder, name) for name in getattr(type(holder), "__slots__", ()) if hasattr(holder, name)}


def follow(path: Path) -> Any:
    """What is at the end of a path now, or None."""
    value: Any = None
    try:
        for kind, which in path:
            if kind == "field":
                value = fields_of(value)[which]
            elif kind == "module":
                value = vars(sys.modules[which])
            elif kind == "call":
                call: Any = sys._getframe(1)
                while call.f_code.co_name != which[1] or call.f_code.co_filename != which[0]:
                    call = call.f_back
                value = dict(call.f_locals)
            elif kind == "sprite":
                value = next(sprite for sprite in value if type(sprite).__name__ == which)
            else:
                value = (value if isinstance(value, (list, tuple)) else list(value))[which]
    except (AttributeError, LookupError, TypeError, StopIteration):
        return None
    return value


def inside(value: Any) -> Iterator[tuple[Step, Any]]:
    if isinstance(value, pygame.sprite.AbstractGroup):
        # A sprite that is the only one of its class is still found when others come and go.
        counts = collections.Counter(type(sprite) for sprite in value)
        for index, sprite in enumerate(value):
            yield ("sprite", type(sprite).__name__) if counts[type(sprite)] == 1 else ("index", index), sprite
    if isinstance(value, (list, tuple)):
        yield from ((("index", index), item) for index, item in enumerate(value) if not isinstance(item, PLAIN))
    elif not isinstance(value, type) or value.__module__ in sys.modules and is_game_file(
            getattr(sys.modules[value.__module__], "__file__", None)):
        for name, item in list(fields_of(value).items()):
            is_private = str(name).startswith("__") or name in ("_Sprite__g", "spritedict", "lostsprites")
            if isinstance(name, (str, int)) and not is_private and not isinstance(item, PLAIN):
                yield ("field", name), item


def everything() -> list[tuple[Path, Any]]:
    """Each object that the game can reach, by its shortest path that needs no index, if it has one."""
    roots: list[tuple[Path, Any]] = [((("module", name),), vars(module)) for name, module in game_modules().items()]
    roots += [((("call", (call.f_code.co_filename, call.f_code.co_name)),), dict(call.f_locals))
              for call in reversed(list(calls()))
              if is_game_file(call.f_code.co_filename) and call.f_code.co_name != "<module>"]
    named: collections.deque[tuple[Path, Any]] = collections.deque(roots)
    indexed: collections.deque[tuple[Path, Any]] = collections.deque()
    found: dict[int, tuple[Path, Any]] = {}
    while (named or indexed) and len(found) < MOST_OBJECTS:
        path, value = (named or indexed).popleft()
        if id(value) in found:
            continue
        found[id(value)] = (path, value)
        # A loop's variable holds whatever came last, so the same object under a telling name is better.
        for step, item in sorted(inside(value), key=lambda entry: not names_hero(str(entry[0][1]))):
            is_passing = len(path) == 1 and str(step[1]) in ("sprite", "entity", "obj", "s", "e", "o", "item", "tile")
            (indexed if step[0] == "index" or is_passing else named).append((path + (step,), item))
    return list(found.values())


def names_hero(text: str) -> bool:
    return bool(re.search("player|hero|character|avatar", text, re.IGNORECASE))


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def is_pair(value: Any) -> bool:
    return isinstance(value, PAIRS) and len(value) == 2 and all(map(is_number, value))


class Place(NamedTuple):
    """Where a box is kept: in the fields of an owner, as a Rect, as a pair of numbers, or as an x and a y."""

    owner: Path
    position: tuple[Any, ...]  # no field if the owner is itself a Rect
    size: tuple[Any, ...] = ()

    def label(self) -> str:
        names = [str(which) if kind != "index" else f"[{which}]" for kind, which in self.owner[1:]]
        names += ["/".join(map(str, self.position))] if self.position else []
        return ".".join(names).replace(".[", "[").replace("_Sprite__", "").removeprefix("self.")

    def box_in(self, owner: Any, size: tuple[float, float]) -> Optional[Box]:
        """`size` stands in for one that the game does not keep."""
        try:
            fields = fields_of(owner)
            at = fields[self.position[0]] if self.position else owner
            if isinstance(at, RECTS):
                return (at.x, at.y, at.w, at.h)
            x, y = (at, fields[self.position[1]]) if len(self.position) == 2 else at
            extent = [fields[name] for name in self.size] or [size]
            if isinstance(extent[0], pygame.Surface):
                extent = [extent[0].get_size()]
            width, height = extent if len(extent) == 2 else extent * 2 if is_number(extent[0]) else extent[0]
            return (float(x), float(y), float(width), float(height))
        except (LookupError, TypeError, ValueError):
            return None


def size_fields(fields: Any, prefix: str) -> tuple[str, ...]:
    by_lower = {name.lower(): name for name in fields if isinstance(name, str)}
    for start in (prefix, "player_", ""):
        for endings in (("width", "height"), ("w", "h"), ("size",), ("image",), ("img",)):
            names = tuple(by_lower.get(start + ending, "") for ending in endings)
            if all(name and (is_number(fields[name]) or is_pair(fields[name])
                             or isinstance(fields[name], pygame.Surface)) for name in names):
                # A script's own WIDTH and HEIGHT are those of its window.
                if start or "__name__" not in fields or names[0].islower():
                    return names
    return ()


def places_in(path: Path, owner: Any) -> Iterator[Place]:
    if isinstance(owner, RECTS) and (path[-1][0] == "index" or type(owner) not in RECTS):
        yield Place(path, ())
    fields = fields_of(owner)
    for name, value in list(fields.items()):
        if not isinstance(name, str):
            continue
        if type(value) in RECTS:
            yield Place(path, (name,))
        elif is_pair(value) and (match := re.fullmatch(r"(.*?)(pos|position|location)", name.lower())):
            yield Place(path, (name,), size_fields(fields, match[1]))
        elif name[-1:] in ("x", "X") and is_number(value):
            other = name[:-1] + ("y" if name[-1] == "x" else "Y")
            if is_number(fields.get(other)):
                yield Place(path, (name, other), size_fields(fields, name[:-1].lower().removesuffix("pos_")))


def sources() -> Iterator[bytes]:
    for module in game_modules().values():
        if str(module.__file__).endswith((".py", ".pyw")) or module.__name__ == "__main__":
            with open(str(module.__file__), "rb") as source:
                yield source.read()


def names_in_code() -> set[str]:
    """Every word in the game's source."""
    words = {word for source in sources() for word in re.findall(r"\w+", source.decode("latin-1"))}
    return words
