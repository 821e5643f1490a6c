from collections.abc import Iterable
from ctypes import c_void_p
from typing import Literal, final

Side = Literal["left", "right", "up", "down"]

SIDES: tuple[tuple[Side, ...], ...]


@final
class MoveEnd(tuple[float, float, tuple[Side, ...]]):
    x: float
    y: float
    contacts: tuple[Side, ...]
    ground: int
    wall: int
    grip: float


def move(level: c_void_p, resolver: c_void_p | None, box: Iterable[float], delta: Iterable[float], flags: int,
         obstacles: Iterable[Iterable[float]] | None, /) -> MoveEnd: ...
