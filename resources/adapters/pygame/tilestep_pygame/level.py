"""The level that Tilestep judges against, and what the game has made of it."""
import math
from typing import Any, Iterator, Optional

import pygame

from .channel import Json
from .objects import RECTS, Box, Path, everything, fields_of, follow

Cell = tuple[int, int]
PLAYERS = ("platformer", "top_down", "grid")


class Level:
    def __init__(self, level: Json) -> None:
        self.grid: list[list[int]] = level.get("grid", [])
        self.tile_width: int = level.get("tile_size", 16)
        self.tile_height: int = level.get("tile_height", self.tile_width)
        self.width = max(map(len, self.grid), default=0) * self.tile_width
        self.height = len(self.grid) * self.tile_height
        shaped = {int(key) for key, tile in level.get("tiles", {}).items()
                  if {"shape", "collision_shapes", "blocks"} & tile.keys()}
        self.blocks = set(level.get("solid_tiles", [])) - shaped
        self.entities: list[Json] = level.get("entities", [])
        self.hero: Json = next((entity for entity in self.entities if entity.get("controller") in PLAYERS), {})
        box = self.hero.get("box", [0, 0, self.tile_width, self.tile_height])
        self.hero_size: tuple[float, float] = (box[2], box[3])

    def cells_under(self, box: Box, inset: float = 0) -> Iterator[Cell]:
        x, y, width, height = box
        for row in range(max(math.floor((y + inset) / self.tile_height), 0),
                         min(math.ceil((y + height - inset) / self.tile_height), len(self.grid))):
            for col in range(max(math.floor((x + inset) / self.tile_width), 0),
                             min(math.ceil((x + width - inset) / self.tile_width), len(self.grid[row]))):
                yield col, row

    def is_block(self, cell: Cell) -> bool:
        return self.grid[cell[1]][cell[0]] in self.blocks

    def sinks(self, box: Box, depth: float) -> bool:
        return any(map(self.is_block, self.cells_under(box, depth)))

    def holds(self, box: Box) -> bool:
        return not self.grid or (0 <= box[0] <= self.width - box[2] and 0 <= box[1] <= self.height - box[3])


def rect_of(item: Any) -> Any:
    """The Rect of a wall: itself, a sprite's, or one in a tuple. None if there is none."""
    if isinstance(item, RECTS):
        return item
    parts = item if isinstance(item, (list, tuple)) else [getattr(item, "rect", None)]
    return next((part for part in parts[:4] if isinstance(part, RECTS)), None)


class Walls:
    """Watches the game's own lists of walls and its own grid. The game may scroll them, break one, or go on to another
    level, and a block that only the level's file still has must not be held against the hero."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.lists: list[Path] = []
        self.grids: list[tuple[Path, set[Any]]] = []  # each with the values that it has for blocks
        self.inset = 0.0  # by how much a wall's hitbox is smaller than its cell
        self.shift = (0.0, 0.0)
        self.anchors: list[tuple[Any, float, float]] = []
        for path, value in everything() if level.grid else []:
            if isinstance(value, (list, tuple, pygame.sprite.AbstractGroup)) and len(value) >= 2:
                self.consider(path, list(value))
        self.blocks = {cell for cell in level.cells_under((0, 0, level.width, level.height)) if level.is_block(cell)}
        # A game need not keep the blocks that nothing can touch. A list of only a few is of those just touched.
        exposed = {(col, row) for col, row in self.blocks
                   if not {(col - 1, row), (col + 1, row), (col, row - 1), (col, row + 1)} <= self.blocks}
        if 2 * len(self.survey()) < len(exposed):
            self.lists, self.anchors, self.inset = [], [], 0
        self.grids = [] if self.lists else self.grids
        self.watched = self.blocks if self.lists or self.grids else set()
        self.missing = len(exposed - self.survey()) if self.watched else 0
        self.seen: list[Any] = []

    def on_blocks(self, rect: Any) -> list[Cell]:
        cells = list(self.level.cells_under((rect.x - self.shift[0], rect.y - self.shift[1], rect.w, rect.h)))
        return cells if all(map(self.level.is_block, cells)) else []

    def consider(self, path: Path, items: list[Any]) -> None:
        grid = self.level.grid
        if len(items) == len(grid) and all(isinstance(row, (str, list, tuple)) and len(row) == len(ours)
                                           and all(isinstance(value, (int, str)) for value in row)
                                           for row, ours in zip(items, grid)):
            cells = [(value, self.level.is_block((col, row)))
                     for row, values in enumerate(items) for col, value in enumerate(values)]
            solid = {value for value, _ in cells} - {value for value, is_block in cells if not is_block}
            self.grids += [(path, solid)] if solid else []
            return
        walls = [item for item in items if (rect := rect_of(item)) and self.on_blocks(rect)]
        if len(walls) >= 2 and 2 * len(walls) > len(items):
            self.lists.append(path)
            for wall in walls:
                for name, hitbox in fields_of(wall).items():
                    if "hit" in str(name) and isinstance(hitbox, RECTS):
                        rect = rect_of(wall)
                        self.inset = max(self.inset, hitbox.left - rect.left, rect.right - hitbox.right,
                                         hitbox.top - rect.top, rect.bottom - hitbox.bottom)

    def glance(self) -> list[Any]:
        """Enough to tell, in each frame, that nothing has changed."""
        seen: list[Any] = []
        for path in self.lists:
            walls = follow(path)
            walls = getattr(walls, "spritedict", walls) or ()
            seen.append((len(walls), next(iter(walls), None)))
        for path, _ in self.grids:
            seen.append([row if isinstance(row, str) else list(row) for row in follow(path) or ()])
        return seen

    def survey(self) -> set[Cell]:
        """The level's blocks that the game has now."""
        rects = [rect for path in self.lists for item in follow(path) or () if (rect := rect_of(item))]
        if not any(rect is anchor for anchor, _, _ in self.anchors for rect in rects):
            self.shift = (0, 0)
        walls = [(rect, cells) for rect in rects if (cells := self.on_blocks(rect))]
        self.anchors = [(rect, rect.x - self.shift[0], rect.y - self.shift[1]) for rect, _ in walls[:1] + walls[-1:]]
        blocks = {cell for _, cells in walls for cell in cells}
        for path, solid in [] if self.lists else self.grids:
            blocks.update((col, row) for row, values in enumerate(follow(path) or ())
                          for col, value in enumerate(values) if value in solid)
        return blocks

    def update(self, thoroughly: bool) -> Optional[list[list[int]]]:
        """The cells that have changed, as a recording has them."""
        if self.anchors:
            (first, x, y), (last, last_x, last_y) = self.anchors
            if first.x - x == last.x - last_x and first.y - y == last.y - last_y:
                self.shift = (first.x - x, first.y - y)
        seen = self.glance()
        if not self.watched or (seen == self.seen and not thoroughly):
            return None
        before, self.blocks, self.seen = self.blocks, self.survey() & self.watched, seen
        air = next(value for value in range(len(self.level.blocks) + 1) if value not in self.level.blocks)
        return [[col, row, self.level.grid[row][col] if (col, row) in self.blocks else air]
                for col, row in sorted(before ^ self.blocks)]
