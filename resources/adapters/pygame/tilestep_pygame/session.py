"""The protocol. The game is loaded once and stopped at its first frame, and each restart is a copy of that process."""
from typing import Optional

from .channel import Channel, Json
from .forks import GameEnded, Play, in_copy
from .guessing import NO_KEYS, Guess, find_hero, key_code, perform
from .isolation import skip_drawing
from .level import Level
from .machine import Machine
from .objects import follow
from .watcher import Watcher

MOST_FRAMES_BEFORE_HERO = 60


class Refusal(Exception):
    """The game cannot be played as asked."""


def serve(channel: Channel, machine: Machine) -> Play[None]:
    watcher: Optional[Watcher] = None
    while (request := channel.peek()) is not None:
        channel.drop()
        try:
            if request.get("op") != "restart":
                raise Refusal('expected a request with "op": "restart"')
            watcher = watcher or (yield from prepare(machine, request))
        except Refusal as refusal:
            channel.write({"error": str(refusal)})
            continue
        channel.answers.flush()
        unread = yield from in_copy(play(channel, watcher, bool(request.get("lean"))),
                                    kept=(channel.requests, channel.answers.fileno()))
        if unread is None:
            raise GameEnded("the game's process died")
        channel.unread = unread


def prepare(machine: Machine, request: Json) -> Play[Watcher]:
    """Finds the hero, and brings the game to frame 0."""
    skip_drawing()
    level = Level(request.get("level") or {})
    entity: str = request.get("entity") or ""
    keys: dict[str, str] = request.get("keys") or {}
    for action, key in keys.items():
        if key and key_code(key) is None:
            raise Refusal(f'--keys {action}={key}: pygame has no such key; expected a name like space, a or lshift')
    guess: Optional[Guess] = yield from find_hero(machine, level, entity, keys)
    if not guess and any(entity == known.get("name") for known in level.entities):
        guess = yield from find_hero(machine, level, "", keys)
    if not guess:
        raise Refusal((f'no key moves anything named "{entity}"' if entity else "no key moves any Rect or x and y")
                      + ", also after Enter, Space or a click. Name the hero's variable or class with --entity, and "
                      "its keys with --keys")
    yield from perform(machine, guess.opening)
    for _ in range(MOST_FRAMES_BEFORE_HERO):
        if guess.hero.box_in(follow(guess.hero.owner), level.hero_size):
            break
        yield NO_KEYS
    return Watcher(guess, level, entity or level.hero.get("name", "hero"))


def play(channel: Channel, watcher: Watcher, lean: bool) -> Play[bytes]:
    """One run, up to the next restart. Returns the requests that it has read but not answered."""
    channel.write(watcher.first_line(lean))
    ending: Optional[GameEnded] = None
    while (request := channel.peek()) is not None and request.get("op") != "restart":
        channel.drop()
        actions, frames = request.get("keys", []), request.get("frames", 1)
        if request.get("op") != "tick" or not isinstance(actions, list) or not isinstance(frames, int):
            channel.write({"error": 'expected "op": "restart", or "op": "tick" with a list of keys'})
            continue
        codes = (key_code(watcher.guess.keys.get(action, str(action))) for action in actions)
        keys = frozenset(code for code in codes if code is not None)
        for _ in range(frames):
            try:
                if not ending:
                    yield keys
            except GameEnded as ended:
                ending = ended
            if ending and ending.cause:
                channel.write({"error": ending.cause})
                break
            channel.write(watcher.last_line(actions) if ending else watcher.line(actions, lean))
    channel.answers.flush()
    return channel.unread
