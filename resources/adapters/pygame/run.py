"""Runs an unchanged pygame script for Tilestep: tilestep hunt LEVEL --game pygame:SCRIPT."""
import importlib.util
import json
import os
import shutil
import subprocess
import sys
from typing import NoReturn


def main() -> None:
    if len(sys.argv) < 2 or not os.path.isfile(sys.argv[1]):
        fail(f"there is no script {sys.argv[1]}" if sys.argv[1:] else "usage: run.py SCRIPT [ARG...]")
    python = sys.executable if has_pygame() else python_with_pygame(os.path.dirname(os.path.abspath(sys.argv[1])))
    if not has_pygame() or os.environ.get("PYTHONHASHSEED") != "0":
        # The order of a set of strings is fixed when Python starts.
        os.execve(python, [python, "-B", *sys.argv], {**os.environ, "PYTHONHASHSEED": "0"})
    sys.dont_write_bytecode = True
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none", PYGAME_HIDE_SUPPORT_PROMPT="1",
                      SDL_NO_SIGNAL_HANDLERS="1", OPENBLAS_NUM_THREADS="1")
    from tilestep_pygame.script import run_script
    run_script(os.path.abspath(sys.argv[1]), sys.argv[2:])


def has_pygame() -> bool:
    found = importlib.util.find_spec("pygame")
    return bool(found and found.origin)  # a folder that merely has that name has no origin


def python_with_pygame(folder: str) -> str:
    """The game's own virtual environment, or the system's Python where another comes before it on the path."""
    own = [os.path.join(folder, above, name, "bin") for above in (".", "..") for name in (".venv", "venv")]
    for place in [] if os.environ.get("PYTHON") else own + os.get_exec_path():
        python = shutil.which("python3", path=place)
        if python and subprocess.run([python, "-Bc", "import pygame.base"], stdin=subprocess.DEVNULL,
                                     capture_output=True).returncode == 0:
            return python
    fail(f"{sys.executable} has no pygame: set PYTHON to the interpreter that runs your game")


def fail(cause: str) -> NoReturn:
    print(json.dumps({"error": cause}), flush=True)
    sys.exit(cause)


if __name__ == "__main__":
    main()
