"""Usage: pygame_keys.py GAME SCREENSHOT. Runs a game with the keys of a line of standard input held in each frame, and
then presses R."""

import runpy
import sys
import types
from collections import defaultdict

import pygame

game, screenshot = sys.argv[1:]
frames = iter(sys.stdin.read().splitlines())
held = next(frames)


def get_pressed() -> dict[int, bool]:
    return defaultdict(bool, {pygame.key.key_code(key.replace("jump", "space")): True for key in held.split()})


def tick(fps: int) -> None:
    global held
    try:
        held = next(frames)
    except StopIteration:
        pygame.image.save(pygame.display.get_surface(), screenshot)
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_r))
        pygame.event.post(pygame.event.Event(pygame.QUIT))


setattr(pygame.key, "get_pressed", get_pressed)
setattr(pygame.time, "Clock", lambda: types.SimpleNamespace(tick=tick))
sys.argv = [game]
runpy.run_path(game, run_name="__main__")
