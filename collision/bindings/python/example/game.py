"""Find the key, and reach the exit. Usage: python3 game.py [LEVEL]

The arrows move and Space jumps. Hold Backspace to rewind. R writes game.jsonl, for
`tilestep LEVEL --recording game.jsonl`.
"""

import functools
import sys
from collections import deque
from pathlib import Path

import pygame
from pygame.surface import Surface

import tilestep

LEVEL = Path(sys.argv[1] if len(sys.argv) > 1 else "examples/vault.json")
KEYS = {"left": pygame.K_LEFT, "right": pygame.K_RIGHT, "up": pygame.K_UP, "down": pygame.K_DOWN,
        "jump": pygame.K_SPACE}
ZOOM, BAR = 3, 40

level = tilestep.load(LEVEL)
game = tilestep.Simulation(level)


@functools.cache
def picture(name: str) -> Surface:
    return pygame.image.load(LEVEL.parent / name).convert_alpha()


@functools.cache
def scenery(room: str) -> Surface:
    shown = level.room(room) if room else level
    art = shown.describe()
    surface = Surface((shown.cols * shown.tile_width, shown.rows * shown.tile_height))
    for layer in art.get("layers", []):
        for row, cells in enumerate(layer["cells"]):
            for col, number in enumerate(cells):
                for sheet in art["tilesets"]:
                    if 0 <= number - sheet["first_number"] < sheet["tile_count"]:
                        y, x = divmod(number - sheet["first_number"], sheet["columns"])
                        w, h = sheet["tile_width"], sheet["tile_height"]
                        surface.blit(picture(sheet["image"]), (col * w, row * h), (x * w, y * h, w, h))
    return surface


def draw_room(hero: tilestep.Entity) -> Surface:
    surface = scenery(game.room).copy()
    x, y = hero.x + hero.width / 2, hero.y + hero.height
    if ground := game.raycast((x, y), (x, y + 100), tilestep.Filter(solid_only=True, asker=hero.name)):
        pygame.draw.ellipse(surface, "#201828", (round(ground.x) - 5, round(ground.y) - 1, 10, 3))
    for entity in reversed(game.entities):
        if entity.alive and entity.present and (sprite := game.describe(entity.name).get("sprite")):
            image = picture(sprite["image"])
            image = image.subsurface(sprite.get("rect", image.get_rect()))
            image = pygame.transform.flip(image, entity.faces_left, False)
            dx, dy = sprite.get("offset", (0, 0))
            surface.blit(image, (round(entity.x + dx), round(entity.y + dy)))
    return pygame.transform.scale(surface, (surface.get_width() * ZOOM, surface.get_height() * ZOOM))


def status(hero: tilestep.Entity) -> str:
    touched = [target.name for target in game.in_area(hero.box, tilestep.Filter(map=False))]
    items = [f"{name}: {count}" for name, count in game.items.items()]
    return "    ".join([*items, "You are out!" if "exit" in touched else "Find the exit. Backspace rewinds."])


def main() -> None:
    pygame.init()
    width, height = level.cols * level.tile_width, level.rows * level.tile_height
    screen = pygame.display.set_mode((width * ZOOM, height * ZOOM + BAR))
    font, clock = pygame.font.Font(None, 32), pygame.time.Clock()
    past: deque[tilestep.State] = deque(maxlen=600)
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key == pygame.K_r:
                game.write_recording("game.jsonl")

        held = pygame.key.get_pressed()
        if not held[pygame.K_BACKSPACE]:
            past.append(game.save())
            game.step(name for name, key in KEYS.items() if held[key])
        elif past:
            game.restore(past.pop())

        hero = game.entity("hero")
        screen.fill("#201828")
        screen.blit(draw_room(hero), (0, BAR))
        screen.blit(font.render(status(hero), True, "white"), (12, 10))
        pygame.display.flip()
        clock.tick(60)


main()
