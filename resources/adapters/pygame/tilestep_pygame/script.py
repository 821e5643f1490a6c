"""Starting the game's script, and handing each of its frames to the session."""
import os
import runpy
import sys
import traceback
from typing import NoReturn

from .channel import Channel
from .forks import GameEnded, flush_prints
from .isolation import keep_writes_in_memory, seed_random_numbers, silence
from .machine import Machine
from .objects import game_folders, is_game_file
from .session import serve

LACKED_A_FILE, FAILED_TO_START = 75, 76


def run_script(script: str, arguments: list[str]) -> NoReturn:
    """A game names its files from its own folder, from the one above, or from where it is usually started."""
    channel = Channel()
    own = os.path.dirname(script)
    failures = {}
    for folder in dict.fromkeys([own, os.getcwd(), os.path.dirname(own)]):
        child = os.fork()
        if child == 0:
            run_in(folder, script, arguments, channel, may_move=True)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status not in (LACKED_A_FILE, FAILED_TO_START):
            os._exit(status if status >= 0 else 128 - status)
        failures[folder] = status
    # Once more, to report the failure from the folder in which it found its files, if there is one.
    run_in(max(failures, key=failures.__getitem__), script, arguments, channel, may_move=False)


def run_in(folder: str, script: str, arguments: list[str], channel: Channel, may_move: bool) -> NoReturn:
    has_begun = False

    def leave(status: int) -> NoReturn:
        channel.answers.flush()
        flush_prints()
        os._exit(status)

    def on_frame() -> None:
        nonlocal has_begun
        has_begun = True
        try:
            machine.hold(next(session))
        except (StopIteration, BrokenPipeError):
            leave(0)
        except Exception as error:  # which must not reach the game, lest it catch it and go on
            channel.write({"error": error.cause if isinstance(error, GameEnded) else describe(error)})
            leave(1)

    os.chdir(folder)
    game_folders.append(os.path.dirname(script))
    sys.argv, sys.path[0] = [script, *arguments], os.path.dirname(script)
    machine = Machine()
    session = serve(channel, machine)
    machine.on_frame = on_frame
    machine.install()
    silence()
    seed_random_numbers()
    keep_writes_in_memory()

    cause = ""
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as end:
        cause = f"the game exited with {end.code!r}" if end.code else ""
    except Exception as error:
        if may_move and not has_begun:
            leave(LACKED_A_FILE if isinstance(error, FileNotFoundError) else FAILED_TO_START)
        cause = describe(error)
    try:
        if has_begun:
            session.throw(GameEnded(cause))
    except (GameEnded, StopIteration):
        pass
    channel.write({"error": cause or "the script ended before it showed a frame with a hero"})
    leave(1)


def describe(error: Exception) -> str:
    """Prints the traceback, and says where in the game it ends."""
    traceback.print_exc()
    calls = traceback.extract_tb(error.__traceback__)
    last = next((call for call in reversed(calls) if is_game_file(call.filename)), None)
    place = f"{os.path.basename(last.filename)}, line {last.lineno}: " if last else ""
    return f"{place}{type(error).__name__}: {error}"
