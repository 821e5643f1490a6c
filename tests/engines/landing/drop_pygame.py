"""drop_pygame.py MAP DROPS prints the height at which each box comes to rest."""
import json
import sys

import pygame
import pytmx
from load_map import move, rects

pygame.display.set_mode((1, 1))
tiled = pytmx.load_pygame(sys.argv[1])
solids, planks = rects(tiled, "Solids", "Steps"), rects(tiled, "OneWay")
heights = []
for x, y, width, height, speed in json.loads(sys.argv[2]):
    box = pygame.Rect(x, y, width, height)
    for frame in range(120):
        move(box, 0, round((speed + 10 * frame) / 60), solids, planks)
    heights.append(box.y)
print(json.dumps(heights))
