"""The loader for a map from: tilestep convert LEVEL map.tmx --for pygame."""
import pygame
import pytmx


def rects(tiled: pytmx.TiledMap, *layers: str) -> list[pygame.Rect]:
    return [pygame.Rect(o.x, o.y, o.width, o.height) for name in layers for o in tiled.get_layer_by_name(name)]


def move(box: pygame.Rect, dx: int, dy: int, solids: list[pygame.Rect], planks: list[pygame.Rect]) -> None:
    """`solids` is rects(tiled, "Solids", "Steps"), and `planks` is rects(tiled, "OneWay")."""
    for wall in (solids[index] for index in box.union(box.move(dx, 0)).collidelistall(solids)):
        dx = min(dx, wall.left - box.right) if dx > 0 else max(dx, wall.right - box.left) if dx < 0 else 0
    box.x += dx
    solids = solids + [plank for plank in planks if plank.top >= box.bottom]
    for wall in (solids[index] for index in box.union(box.move(0, dy)).collidelistall(solids)):
        dy = min(dy, wall.top - box.bottom) if dy > 0 else max(dy, wall.bottom - box.top) if dy < 0 else 0
    box.y += dy
