"""What the tests of an installed Tilestep share. CTest passes the build's details in the environment."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Union

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TILESTEP_BUILD"])
CMAKE = os.environ["TILESTEP_CMAKE"]
EXAMPLES = ("platformer", "dungeon", "puzzle", "shooter", "faults")

Word = Union[str, Path]


class InstallationTest(unittest.TestCase):
    """Installs the build, moves it elsewhere as a user does with the tarball, and gives each test an empty folder."""

    prefix: Path
    data: Path

    @classmethod
    def setUpClass(cls) -> None:
        root = tempfile.TemporaryDirectory()
        cls.addClassCleanup(root.cleanup)
        first = Path(root.name, "first")
        # Installing by component leaves the manifest of the user's own installation alone.
        for component in ("editor", "library"):
            subprocess.run(
                [CMAKE, "--install", BUILD, "--prefix", first, "--component", component],
                check=True,
                stdout=subprocess.DEVNULL,
            )
        cls.prefix = first.rename(Path(root.name, "moved here"))
        cls.data = cls.prefix / "share" / "tilestep"

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def need(self, program: str) -> None:
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")

    def attempt(self, *command: Word, stdin: str = "") -> tuple[int, str]:
        """Runs a command in the test's folder with no display, and returns its status and both of its outputs."""
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "CMAKE_BUILD_TYPE")
        environment = {name: value for name, value in os.environ.items() if name not in hidden}
        environment["PATH"] = str(self.prefix / "bin") + os.pathsep + environment["PATH"]
        environment["CMAKE_PREFIX_PATH"] = str(self.prefix) + os.pathsep + environment.get("CMAKE_PREFIX_PATH", "")
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=environment,
            input=stdin,
            encoding="utf-8",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        return done.returncode, done.stdout

    def output_of(self, *command: Word, stdin: str = "") -> str:
        """As attempt(), for a command that must succeed."""
        status, output = self.attempt(*command, stdin=stdin)
        self.assertEqual(status, 0, f"{' '.join(map(str, command))}\n{output}")
        return output

    def build_game(self, project: Path, *options: str) -> Path:
        """Builds the example game's project, or a copy of it, and returns the program."""
        self.output_of(CMAKE, "-S", project, "-B", "game-build", *options)
        self.output_of(CMAKE, "--build", "game-build")
        return self.folder / "game-build" / "game"

    def options_by_command(self) -> dict[str, set[str]]:
        """What --help lists. The window is the command with no name."""

        def listed(command: str, heading: str) -> list[str]:
            section = self.output_of("tilestep", *command.split(), "--help").split("\n" + heading)[1].split("\n\n")[0]
            return [row.split()[0] for row in section.splitlines()[1:] if not row.startswith("   ")]

        return {command: set(listed(command, "Options")) for command in ["", *listed("", "Commands")]}
