"""The clock, keyboard, mouse and event queue that the game sees in place of the real ones."""
import time
from typing import Any, Callable, Iterator, Optional

import pygame

Event = Any
EPOCH = 1_700_000_000.0
MODIFIERS = {pygame.K_LSHIFT: pygame.KMOD_LSHIFT, pygame.K_RSHIFT: pygame.KMOD_RSHIFT,
             pygame.K_LCTRL: pygame.KMOD_LCTRL, pygame.K_RCTRL: pygame.KMOD_RCTRL,
             pygame.K_LALT: pygame.KMOD_LALT, pygame.K_RALT: pygame.KMOD_RALT}


class KeyStates:
    """What pygame.key.get_pressed() returns."""

    def __init__(self, down: frozenset[int]) -> None:
        self.down = down

    def __getitem__(self, key: int) -> bool:
        return key in self.down

    def __len__(self) -> int:
        return 512

    def __iter__(self) -> Iterator[bool]:
        return (index < len(self.down) for index in range(len(self)))


class Machine:
    """A frame ends when the game shows a picture, if it has looked at its input since the frame before."""

    def __init__(self) -> None:
        self.on_frame: Callable[[], None] = lambda: None
        self.fps = 60.0
        self.now = 0.0  # milliseconds
        self.keys = self.keys_before = KeyStates(frozenset())
        self.pointer, self.clicking = (0, 0), False
        self.events: list[Event] = []
        self.timers: dict[int, tuple[float, int, int, Event]] = {}  # by type: when, interval, times left, event
        self.repeat, self.next_repeat, self.last_key = (0, 0), 0.0, 0
        self.has_polled = self.has_shown = False
        self.ticks_in_frame = self.looks_at_time = 0

    def hold(self, keys: frozenset[int]) -> None:
        self.keys_before, self.keys = self.keys, KeyStates(keys)
        before = self.keys_before.down
        if keys != before:
            self.events += [self.key_event(pygame.KEYUP, key) for key in sorted(before - keys)]
            for self.last_key in sorted(keys - before):
                self.events.append(self.key_event(pygame.KEYDOWN, self.last_key))
                self.next_repeat = self.now + self.repeat[0]
        elif self.repeat[0] and self.last_key in keys and self.now >= self.next_repeat:
            self.events.append(self.key_event(pygame.KEYDOWN, self.last_key))
            self.next_repeat = self.now + self.repeat[1]
        del self.events[:-1024]  # for a game that never takes them

    def click(self, at: tuple[int, int], down: bool) -> None:
        self.pointer, self.clicking = at, down
        self.events.append(pygame.event.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0)))
        kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
        self.events.append(pygame.event.Event(kind, pos=at, button=1))

    def modifiers(self) -> int:
        return sum(MODIFIERS.get(key, 0) for key in self.keys.down)

    def key_event(self, kind: int, key: int) -> Event:
        letter = chr(key) if key < 128 else ""
        return pygame.event.Event(kind, key=key, mod=self.modifiers(), scancode=0, unicode=letter)

    def wait(self, milliseconds: float) -> int:
        self.now += max(milliseconds, 0)
        self.looks_at_time = 0
        for kind, (when, interval, left, event) in list(self.timers.items()):
            while when <= self.now and left != 0:
                self.events.append(event)
                when, left = when + interval, left - 1
            self.timers[kind] = (when, interval, left, event)
        return int(milliseconds)

    def milliseconds(self) -> float:
        self.looks_at_time += 1
        if self.looks_at_time > 20_000:  # it is waiting in a loop
            self.wait(1000 / self.fps)
        return self.now

    def end_frame(self) -> None:
        self.has_polled, self.ticks_in_frame = False, 0
        self.on_frame()
        self.wait(1000 / self.fps)

    def show(self, *_: Any, **__: Any) -> None:
        self.has_shown = True
        if self.has_polled:
            self.end_frame()

    def tick(self, fps: float) -> None:
        self.fps = fps if fps > 0 else self.fps
        self.ticks_in_frame += 1
        if self.has_polled and not self.has_shown and self.ticks_in_frame > 1:
            self.end_frame()  # it draws through something other than pygame.display
            self.ticks_in_frame = 1
        elif self.ticks_in_frame > 2:
            self.wait(1000 / self.fps)  # such as a fade, which is over within one frame

    def pump(self) -> None:
        self.has_polled = True

    def pressed(self) -> KeyStates:
        self.has_polled = True
        return self.keys

    def matching(self, eventtype: Any, exclude: Any = None) -> list[Event]:
        def among(kinds: Any, event: Event) -> bool:
            return bool(event.type == kinds if isinstance(kinds, int) else event.type in kinds)
        return [event for event in self.events
                if (eventtype is None or among(eventtype, event)) and (exclude is None or not among(exclude, event))]

    def take(self, eventtype: Any = None, pump: bool = True, exclude: Any = None) -> list[Event]:
        self.has_polled = True
        if not self.events:
            return []
        taken = self.matching(eventtype, exclude)
        self.events = [event for event in self.events if not any(event is other for other in taken)]
        return taken

    def poll(self) -> Event:
        self.has_polled = True
        return self.events.pop(0) if self.events else pygame.event.Event(pygame.NOEVENT)

    def await_event(self, timeout: int = 0) -> Event:
        end = self.now + timeout
        while not self.events and (timeout <= 0 or self.now < end):
            self.end_frame()
        return self.events.pop(0) if self.events else pygame.event.Event(pygame.NOEVENT)

    def post(self, event: Event) -> bool:
        self.events.append(event)
        return True

    def set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        event = pygame.event.Event(event) if isinstance(event, int) else event
        self.timers[event.type] = (self.now + millis, millis, (loops or -1) if millis > 0 else 0, event)

    def set_repeat(self, delay: int = 0, interval: int = 0) -> None:
        self.repeat = (delay, interval or delay)

    def install(self) -> None:
        def seconds() -> float:
            return self.milliseconds() / 1000

        def nanoseconds() -> int:
            return int(self.milliseconds() * 1e6)

        set_mode = pygame.display.set_mode
        replace(pygame, quit=lambda: None)
        replace(pygame.display, flip=self.show, update=self.show, toggle_fullscreen=lambda: 1,
                set_mode=lambda size=(0, 0), *_, **__: set_mode(size, 0, 32))
        replace(pygame.event, get=self.take, clear=self.take, poll=self.poll, wait=self.await_event, pump=self.pump,
                post=self.post, peek=lambda eventtype=None, pump=True: bool(self.matching(eventtype)))
        replace(pygame.key, get_pressed=self.pressed, get_mods=self.modifiers, get_focused=lambda: True,
                set_repeat=self.set_repeat, get_repeat=lambda: self.repeat,
                get_just_pressed=lambda: KeyStates(self.keys.down - self.keys_before.down),
                get_just_released=lambda: KeyStates(self.keys_before.down - self.keys.down))
        replace(pygame.mouse, get_pos=lambda: self.pointer,
                get_pressed=lambda num_buttons=3: (self.clicking,) + (False,) * (num_buttons - 1))
        replace(pygame.joystick, get_count=lambda: 0)
        clock = type("Clock", (Clock,), {"machine": self})
        replace(pygame.time, Clock=clock, get_ticks=lambda: int(self.milliseconds()), wait=self.wait, delay=self.wait,
                set_timer=self.set_timer)
        if hasattr(pygame, "Clock"):
            replace(pygame, Clock=clock)
        replace(time, time=lambda: EPOCH + seconds(), time_ns=lambda: int(EPOCH * 1e9) + nanoseconds(),
                monotonic=seconds, perf_counter=seconds, process_time=seconds, monotonic_ns=nanoseconds,
                perf_counter_ns=nanoseconds, sleep=lambda duration: self.wait(duration * 1000))


class Clock:
    machine: Machine

    def __init__(self) -> None:
        self._last: Optional[int] = None
        self._elapsed = 0

    def tick(self, framerate: float = 0) -> int:
        self.machine.tick(framerate)
        now = int(self.machine.now)
        self._elapsed = int(1000 / self.machine.fps) if self._last is None else now - self._last
        self._last = now
        return self._elapsed

    tick_busy_loop = tick

    def get_time(self) -> int:
        return self._elapsed

    get_rawtime = get_time

    def get_fps(self) -> float:
        return self.machine.fps


def replace(module: object, **functions: Any) -> None:
    for name, function in functions.items():
        setattr(module, name, function)
