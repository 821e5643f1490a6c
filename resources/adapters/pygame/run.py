"""Runs an unchanged pygame script for Tilestep: tilestep hunt LEVEL --game pygame:SCRIPT."""
import importlib.util
import json
import os
import sys


def main() -> None:
    if len(sys.argv) < 2 or not os.path.isfile(sys.argv[1]):
        fail(f"there is no script {sys.argv[1]}" if sys.argv[1:] else "usage: run.py SCRIPT [ARG...]")
    if importlib.util.find_spec("pygame.base" if importlib.util.find_spec("pygame") else "pygame") is None:
        fail(f"{sys.executable} has no pygame: set PYTHON to the interpreter that runs your game")
    if os.environ.get("PYTHONHASHSEED") != "0":
        # The order of a set of strings is fixed when Python starts.
        os.execve(sys.executable, [sys.executable, "-B", *sys.argv], {**os.environ, "PYTHONHASHSEED": "0"})
    sys.dont_write_bytecode = True
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none", PYGAME_HIDE_SUPPORT_PROMPT="1",
                      SDL_NO_SIGNAL_HANDLERS="1", OPENBLAS_NUM_THREADS="1")
    from tilestep_pygame.script import run_script
    run_script(os.path.abspath(sys.argv[1]), sys.argv[2:])


def fail(cause: str) -> None:
    print(json.dumps({"error": cause}), flush=True)
    sys.exit(cause)


if __name__ == "__main__":
    main()
