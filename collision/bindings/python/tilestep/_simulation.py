"""Playing a level or a project, going back in it, and writing it down for the debugger."""

import json
import os
from collections.abc import Iterable, Mapping
from ctypes import POINTER, byref, c_double, c_int32, c_size_t, c_uint64
from typing import Any, NamedTuple

from ._level import Level
from ._library import (CEntity, CEvent, CFrame, CItem, Closable, c_json, c_numbers, c_text, call, handle_of, json_from,
                       text_from)
from ._native import SIDES
from ._queries import Queries

KEYS = {name: 1 << bit for bit, name in enumerate(("left", "right", "up", "down", "jump", "dash"))}
RECORDING, REPLAY = 0, 1


class Entity(NamedTuple):
    """An entity as it was in one frame. Draw it if it is both alive and present."""

    name: str
    type: str
    group: str
    x: float
    y: float
    width: float
    height: float
    vx: float
    vy: float
    draw_offset: tuple[float, float]  # from the box to where it is drawn, while it glides between cells
    contacts: tuple[str, ...]
    alive: bool
    present: bool
    faces_left: bool
    solid: bool

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.width, self.height


class State(Closable):
    """A frame that Simulation.save() has kept."""

    def __init__(self) -> None:
        self._create("state", "state_create")


class Simulation(Queries):
    """A level or a project being played, from frame 0. `start` is as in a replay: {"hero": {"x": 40, "y": 8}}."""

    def __init__(self, level: Level, fps: float = 60, start: Mapping[str, Any] | None = None) -> None:
        self._create("simulation", "simulation_create", handle_of(level, Level), c_double(fps),
                     None if start is None else c_json(dict(start)))

    def step(self, keys: Iterable[str] = (), axis: Iterable[float] | None = None) -> None:
        """Plays a frame with some of "left", "right", "up", "down", "jump" and "dash" held. `axis` is analog input,
        which replaces the four directions."""
        if isinstance(keys, str):
            raise TypeError(f"keys: expected a list of names, such as [{keys!r}]")
        held = 0
        for key in keys:
            if key not in KEYS:
                raise ValueError(f"keys: expected one of {', '.join(KEYS)}, found {key!r}")
            held |= KEYS[key]
        call("simulation_step", self._open(), held, None if axis is None else c_numbers(axis, 2, "axis"))

    def _frame(self) -> Any:
        frame = CFrame()
        call("simulation_frame", self._open(), byref(frame))
        return frame

    def _index_of(self, name: str) -> int:
        index = c_int32()
        call("simulation_find", self._open(), c_text(name), byref(index))
        return index.value

    def _entity_at(self, index: int) -> Entity:
        e = CEntity()
        call("simulation_entity", self._open(), index, byref(e))
        flags = e.flags
        return Entity(e.name.decode(), e.type.decode(), e.group.decode(), e.x, e.y, e.width, e.height, e.vx, e.vy,
                      (e.draw_x, e.draw_y), SIDES[e.contacts], flags & 1 > 0, flags & 2 > 0, flags & 4 > 0,
                      flags & 8 > 0)

    @property
    def frame(self) -> int:
        return int(self._frame().number)

    @property
    def room(self) -> str:
        """The name of the room that the player is in. It is empty for a level that is in no project."""
        return str(self._frame().room.decode())

    @property
    def level(self) -> Level:
        """The level, or the room that the player is in."""
        return Level._made_by("simulation_level", self._open())

    @property
    def player(self) -> Entity | None:
        """The entity that input drives."""
        index = self._frame().player
        return self._entity_at(index) if index >= 0 else None

    @property
    def entities(self) -> list[Entity]:
        """Those of the player's room, with any solid ones just beyond its seams, which are named "room/name"."""
        return [self._entity_at(index) for index in range(self._frame().entity_count)]

    def entity(self, name: str) -> Entity:
        return self._entity_at(self._index_of(name))

    def describe(self, name: str) -> dict[str, Any]:
        """An entity as its level has it, with its type's values filled in: its sprite and properties, for example."""
        return dict(json_from("simulation_entity_json", self._open(), self._index_of(name)))

    @property
    def items(self) -> dict[str, int]:
        """The count of every item that a rule names."""
        counts, item = {}, CItem()
        for index in range(self._frame().item_count):
            call("simulation_item", self._open(), index, byref(item))
            counts[item.name.decode()] = item.count
        return counts

    @property
    def events(self) -> list[dict[str, Any]]:
        """What happened in the last step, as `tilestep run` prints it."""
        events, count = POINTER(CEvent)(), c_size_t()
        call("simulation_events", self._open(), byref(events), byref(count))
        return [json.loads(events[index].json) for index in range(count.value)]

    @property
    def hash(self) -> int:
        """It covers every bit of the frame, and is the same on every machine and in every language."""
        result = c_uint64()
        call("simulation_hash", self._open(), byref(result))
        return result.value

    def save(self, into: State | None = None) -> State:
        """Keeps the present frame in a new state, or in one whose memory is to be used again."""
        state = State() if into is None else into
        call("simulation_save", self._open(), handle_of(state, State))
        return state

    def restore(self, state: State) -> None:
        """Goes to a state that any simulation of the same loaded level has saved."""
        call("simulation_restore", self._open(), handle_of(state, State))

    def recording(self) -> str:
        """The run up to the present frame, for `tilestep LEVEL --recording FILE`."""
        return text_from("simulation_export", self._open(), RECORDING)

    def replay(self) -> str:
        """The run's inputs and where they end, for File > Open Replay and for tests."""
        return text_from("simulation_export", self._open(), REPLAY)

    def write_recording(self, path: str | os.PathLike[str]) -> None:
        call("simulation_write", self._open(), RECORDING, c_text(os.fsencode(path)))

    def write_replay(self, path: str | os.PathLike[str]) -> None:
        call("simulation_write", self._open(), REPLAY, c_text(os.fsencode(path)))
