"""The C interface, <tilestep/c/tilestep.h>, as ctypes sees it."""

import ctypes
import json
from collections.abc import Iterable
from ctypes import byref, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any, TypeVar

from . import _native

# PyDLL keeps the interpreter's lock, so no other thread can close a handle or use it during a call.
library = ctypes.PyDLL(_native.__file__)
library.tilestep_error.restype = library.tilestep_version.restype = c_char_p


class LevelError(ValueError):
    """A file or a text is no valid level or project."""


ERRORS = {1: TypeError, 2: ValueError, 3: KeyError, 4: FileNotFoundError, 5: OSError, 6: LevelError, 7: MemoryError}


def call(name: str, *arguments: object) -> None:
    if status := getattr(library, "tilestep_" + name)(*arguments):
        raise ERRORS.get(status, RuntimeError)(library.tilestep_error().decode(errors="replace"))


def text_from(name: str, *arguments: object) -> str:
    text = c_char_p()
    call(name, *arguments, byref(text))
    return (text.value or b"").decode()


def json_from(name: str, *arguments: object) -> Any:
    return json.loads(text_from(name, *arguments))


def c_text(text: str | bytes) -> bytes:
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"expected text, found {text!r}")
    encoded = text.encode() if isinstance(text, str) else text
    if b"\0" in encoded:
        raise ValueError("embedded null byte")
    return encoded


def c_json(value: object) -> bytes:
    return json.dumps(value, allow_nan=False).encode()


def c_numbers(given: Iterable[float], count: int, name: str) -> "ctypes.Array[c_double]":
    """A TilestepVec or a TilestepBox."""
    numbers = tuple(given)
    if len(numbers) != count:
        raise ValueError(f"{name}: expected {count} numbers, found {given!r}")
    return (c_double * count)(*numbers)


class Handle(c_void_p):
    """It is null once freed."""

    def __init__(self, kind: str) -> None:
        super().__init__()
        self.kind = kind
        self.release = getattr(library, f"tilestep_{kind}_free")
        self.release.argtypes, self.release.restype = [c_void_p], None

    def free(self) -> None:
        address, self.value = self.value, None
        self.release(address)

    __del__ = free


Self = TypeVar("Self", bound="Closable")


class Closable:
    """Its memory is freed when it is collected, or sooner by close() or a `with` block."""

    _handle: Handle

    def _create(self, kind: str, function: str, *arguments: object) -> None:
        handle = Handle(kind)
        call(function, *arguments, byref(handle))
        self._handle = handle

    def _open(self) -> Handle:
        if not self._handle:
            raise ValueError(f"the {self._handle.kind} is closed")
        return self._handle

    @property
    def closed(self) -> bool:
        return not self._handle

    def close(self) -> None:
        self._handle.free()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def handle_of(given: object, kind: type[Closable]) -> Handle:
    if not isinstance(given, kind):
        raise TypeError(f"expected a tilestep.{kind.__name__}, found {given!r}")
    return given._open()


def struct(*groups: tuple[str, Any]) -> Any:
    """A C struct, from the names of its fields and their type."""
    fields = [(name, kind) for names, kind in groups for name in names.split()]
    return type("Struct", (ctypes.Structure,), {"_fields_": fields})


CFile = struct(("name text", c_char_p), ("size", c_size_t))
CLevelInfo = struct(("cols rows tile_width tile_height", c_int32), ("room", c_char_p))
CTile = struct(("col row id solid", c_int32))
CFrame = struct(("number entity_count item_count player", c_int32), ("room", c_char_p))
CEntity = struct(("x y width height vx vy draw_x draw_y", c_double), ("contacts flags", c_uint32),
                 ("name type group", c_char_p))
CItem = struct(("name", c_char_p), ("count", c_int32))
CEvent = struct(("type entity other side cause json", c_char_p))
CFilter = struct(("flags", c_uint32), ("group asker", c_char_p))
CTarget = struct(("kind has_cell col row id index", c_int32), ("side reserved", c_uint32), ("name", c_char_p))
CHit = struct(("time x y normal_x normal_y", c_double), ("inside reserved", c_int32), ("target", CTarget))
