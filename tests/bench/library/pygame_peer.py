"""pygame's side of masks.cpp. Usage: pygame_peer.py SIZE ROUNDS. Prints nanoseconds a count, and their sum."""

import os
import sys
import time

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame  # noqa: E402


def main(size: int, rounds: int) -> None:
    disc = pygame.mask.Mask((size, size))
    for y in range(size):
        for x in range(size):
            disc.set_at((x, y), (2 * x + 1 - size) ** 2 + (2 * y + 1 - size) ** 2 <= size**2)
    steps = range(-size // 2, size // 2, size // 16)
    offsets = [(x + 1, y + 1) for y in steps for x in steps] * rounds
    discs = [disc] * len(offsets)

    # map() keeps the loop in C, so that the time is pygame's and not the interpreter's.
    times = []
    for _ in range(10):
        start = time.perf_counter_ns()
        total = sum(map(disc.overlap_area, discs, offsets))
        times.append(time.perf_counter_ns() - start)
    print(min(times) / len(offsets), total)


main(int(sys.argv[1]), int(sys.argv[2]))
