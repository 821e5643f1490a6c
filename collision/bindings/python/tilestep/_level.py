"""Levels and projects, and moving a box through them."""

import functools
import os
from collections.abc import Iterable, Mapping, Sequence
from ctypes import byref, c_size_t
from typing import Any, NamedTuple

from ._library import CFile, CLevelInfo, CTile, Closable, c_json, c_numbers, c_text, call, handle_of, json_from
from ._native import MoveEnd, move
from ._queries import Queries


class Tile(NamedTuple):
    col: int
    row: int
    id: int
    solid: bool


class Resolver(Closable):
    """A collision model with its options: Resolver("smooth", step_up=4).

    `mask` is rows of "#" and ".", for the pixel resolver. Tiles that block only other groups than `group` are empty.
    """

    def __init__(self, name: str = "smooth", *, mask: Sequence[str] | None = None, group: str = "",
                 **options: float | bool | str) -> None:
        settings = {"resolver": name, "mask": mask, "group": group, "options": options}
        self._create("resolver", "resolver_create", c_json(settings))


_named_resolver = functools.cache(Resolver)


class Level(Queries):
    """A level, or one room of a project, from load() or loads(). It never changes."""

    cols: int
    rows: int
    tile_width: int
    tile_height: int
    name: str  # of the room; empty for a level that is in no project

    def __init__(self) -> None:
        raise TypeError("a Level comes from tilestep.load() or tilestep.loads()")

    @classmethod
    def _made_by(cls, function: str, *arguments: object) -> "Level":
        level, info = cls.__new__(cls), CLevelInfo()
        level._create("level", function, *arguments)
        call("level_info", level._handle, byref(info))
        level.cols, level.rows = info.cols, info.rows
        level.tile_width, level.tile_height = info.tile_width, info.tile_height
        level.name = info.room.decode()
        return level

    def move(self, box: Iterable[float], delta: Iterable[float], resolver: Resolver | str | None = None,
             grounded: bool = False, drop_through: bool = False,
             obstacles: Iterable[Iterable[float]] | None = None) -> MoveEnd:
        """Moves a box through the map, by "smooth" unless a resolver is given. The level's entities take no part, but
        `obstacles` are solid boxes. Pass `grounded` while it stands, to follow the ground down a slope."""
        handle = None
        if resolver is not None:
            handle = handle_of(_named_resolver(resolver) if isinstance(resolver, str) else resolver, Resolver)
        return move(self._handle, handle, box, delta, (1 if grounded else 0) | (2 if drop_through else 0), obstacles)

    def tile_at(self, point: Iterable[float]) -> Tile:
        """The cell under a pixel. Its id is -1 outside the map."""
        tile = CTile()
        call("level_tile", self._open(), c_numbers(point, 2, "point"), byref(tile))
        return Tile(tile.col, tile.row, tile.id, bool(tile.solid))

    def room(self, name: str) -> "Level":
        """Another room of the same project."""
        return Level._made_by("level_room", self._open(), c_text(name))

    @property
    def rooms(self) -> list[dict[str, Any]]:
        """The "name", "file" and any "at" of each of the project's rooms."""
        return list(json_from("level_summary", self._open())["rooms"])

    @property
    def warnings(self) -> list[str]:
        """Sentences about what was loaded, such as a key that looks misspelt."""
        return list(json_from("level_summary", self._open())["warnings"])

    def describe(self) -> dict[str, Any]:
        """The level as its file would have it, art included, with all that its project shares."""
        return dict(json_from("level_json", self._open()))


def load(path: str | os.PathLike[str]) -> Level:
    """Reads a level in Tilestep's JSON. A name that ends in ".tilestep" is a project's, and gives its start room."""
    return Level._made_by("level_load", c_text(os.fsencode(path)))


def loads(text: str | bytes, rooms: Mapping[str, str | bytes] | None = None) -> Level:
    """Reads the text of a level or, with the texts of its `rooms` by the names of their files, of a project."""
    def c_file(name: str, content: str | bytes) -> object:
        encoded = content.encode() if isinstance(content, str) else bytes(memoryview(content))
        return CFile(c_text(name), encoded, len(encoded))

    files = [c_file("level.json" if rooms is None else "project.tilestep", text)]
    files += (c_file(name, content) for name, content in (rooms or {}).items())
    return Level._made_by("level_parse", (CFile * len(files))(*files), c_size_t(len(files)))
