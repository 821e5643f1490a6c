"""Trying things in a copy of the running game."""
import os
import pickle
import random
import stat
import sys
import traceback
from typing import Generator, Optional, TypeVar

T = TypeVar("T")

# Plays the game: each yield holds those keys for one frame.
Play = Generator[frozenset[int], None, T]


class GameEnded(Exception):
    """Thrown into a Play once the script is over. `cause` is empty if it ended of its own accord."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def file_positions() -> dict[int, int]:
    """A copy shares these with the original, and a font is read from its file as letters are needed."""
    positions = {}
    for descriptor in map(int, os.listdir("/dev/fd")):
        try:
            if descriptor > 2 and stat.S_ISREG(os.fstat(descriptor).st_mode):
                positions[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
        except OSError:
            continue  # the listing's own
    return positions


def in_copy(play: Play[T], kept: tuple[int, ...] = ()) -> Play[Optional[T]]:
    """What `play` returns in a copy of this process, which stays as it is. None if the game ends or dies first."""
    flush_prints()
    positions, chance = file_positions(), random.getstate()
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        random.setstate(chance)  # Python seeds it anew in a child
        try:
            result = yield from play
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(result, pipe)
        except (GameEnded, BrokenPipeError):
            pass
        except Exception:
            traceback.print_exc()
        flush_prints()
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as answer:
        data = answer.read()
    os.waitpid(child, 0)
    for descriptor, position in positions.items():
        if descriptor not in kept:
            os.lseek(descriptor, position, os.SEEK_SET)
    return pickle.loads(data) if data else None


def flush_prints() -> None:
    for stream in (sys.stdout, sys.stderr):
        if not getattr(stream, "closed", True):
            stream.flush()
