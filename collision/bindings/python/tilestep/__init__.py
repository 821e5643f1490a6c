"""Tilestep's collision library. A game that uses it gets the same bits as the debugger.

    level = tilestep.load("level.json")
    end = level.move(box=(10, 4, 12, 12), delta=(14, 0))
    game = tilestep.Simulation(level)
    game.step(["right", "jump"])

Units are pixels and seconds, and y grows downward. A box is (x, y, width, height), or a pygame.Rect.
"""

from ._library import LevelError, library as _library
from ._level import Level, Resolver, Tile, load, loads
from ._native import MoveEnd
from ._queries import Filter, Hit, Target
from ._simulation import Entity, Simulation, State

__all__ = ["Entity", "Filter", "Hit", "Level", "LevelError", "MoveEnd", "Resolver", "Simulation", "State", "Target",
           "Tile", "load", "loads"]
__version__: str = _library.tilestep_version().decode()
