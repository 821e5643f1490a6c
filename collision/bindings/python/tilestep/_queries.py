"""What a ray or a moving box would meet, and what lies in an area."""

from collections.abc import Iterable
from ctypes import POINTER, byref, c_size_t
from typing import Any, NamedTuple

from ._library import CFilter, CHit, CTarget, Closable, c_numbers, c_text, call
from ._native import SIDES


class Filter(NamedTuple):
    """What a query takes into account."""

    map: bool = True
    entities: bool = True
    drop_through: bool = False  # leaves out all that is one-way
    solid_only: bool = False  # leaves out the entities that are not, and in an area all that a box may overlap
    masks_as_boxes: bool = False  # as "smooth" has it; masks otherwise count pixel by pixel
    group: str = ""  # what blocks only other groups is left out
    asker: str | None = None  # an entity that is left out, and whose group is the default


class Target(NamedTuple):
    """Something that a query found. What its kind does not have is None."""

    kind: str  # "tile", "shape", "edge" or "entity"
    name: str
    col: int | None  # these three are a tile's, or those of the tile that a shape belongs to
    row: int | None
    id: int | None
    shape: int | None  # its place among its tile's shapes, or else the map's
    side: str | None  # of the map


class Hit(NamedTuple):
    time: float  # the share of the way that is free
    x: float  # the point that the ray meets, or the top-left corner of the box when it touches
    y: float
    normal: tuple[float, float]
    inside: bool  # it starts in the target, so the time and the normal are zero
    target: Target


def c_filter(given: Filter | None) -> object:
    if given is None:
        return None
    if not isinstance(given, Filter):
        raise TypeError(f"expected a tilestep.Filter, found {given!r}")
    flags = not given.map, not given.entities, given.drop_through, given.solid_only, given.masks_as_boxes
    return byref(CFilter(sum(1 << bit for bit, is_set in enumerate(flags) if is_set), c_text(given.group),
                         None if given.asker is None else c_text(given.asker)))


def target_of(found: Any) -> Target:
    kind = ("tile", "shape", "edge", "entity")[found.kind - 1]
    col, row, tile = (found.col, found.row, found.id) if found.has_cell else (None, None, None)
    return Target(kind, found.name.decode(), col, row, tile, found.index if kind == "shape" else None,
                  SIDES[found.side][0] if found.side else None)


class Queries(Closable):
    """A level's queries meet its map. A simulation's meet its entities too, as they are now."""

    def _first_hit(self, query: str, *arguments: object) -> Hit | None:
        hit = CHit()
        call(f"{self._handle.kind}_{query}", self._open(), *arguments, byref(hit))
        if not hit.target.kind:
            return None
        return Hit(hit.time, hit.x, hit.y, (hit.normal_x, hit.normal_y), bool(hit.inside), target_of(hit.target))

    def raycast(self, start: Iterable[float], end: Iterable[float], filter: Filter | None = None) -> Hit | None:
        """The first thing on the straight way between two points."""
        return self._first_hit("raycast", c_numbers(start, 2, "start"), c_numbers(end, 2, "end"), c_filter(filter))

    def sweep(self, box: Iterable[float], delta: Iterable[float], filter: Filter | None = None) -> Hit | None:
        """The first thing that a box would run into on a straight move. Touching is no hit."""
        return self._first_hit("sweep", c_numbers(box, 4, "box"), c_numbers(delta, 2, "delta"), c_filter(filter))

    def in_area(self, area: Iterable[float], filter: Filter | None = None) -> list[Target]:
        """All that overlaps a box: tiles row by row, then shapes, edges and entities."""
        targets, count = POINTER(CTarget)(), c_size_t()
        call(f"{self._handle.kind}_area", self._open(), c_numbers(area, 4, "area"), c_filter(filter), byref(targets),
             byref(count))
        return [target_of(targets[index]) for index in range(count.value)]
