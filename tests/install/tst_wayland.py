"""The installed editor opens its window on a Wayland desktop: weston, with no screen."""

import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path
from typing import Callable

from installation import InstallationTest, Word

PLAIN_DESKTOP = """
[core]
idle-time=0
[shell]
background-color=0xff808080
panel-position=none
startup-animation=none
"""


class WaylandTest(InstallationTest):
    def setUp(self) -> None:
        for program in ("weston", "weston-screenshooter"):
            self.need(program)
        super().setUp()
        home = str(self.folder)
        self.environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": home, "XDG_RUNTIME_DIR": home}

    def start(self, name: str, *command: Word, **variables: str) -> "subprocess.Popen[bytes]":
        with (self.folder / f"{name}.log").open("wb") as log:
            process = subprocess.Popen(command, env=self.environment | variables, stdout=log, stderr=log)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def log_of(self, name: str) -> str:
        return (self.folder / f"{name}.log").read_text(errors="replace")

    def wait_for(self, condition: Callable[[], bool], name: str) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.log_of(name)[-2000:])
            time.sleep(0.1)

    def screenshot(self) -> Path:
        subprocess.run("weston-screenshooter", cwd=self.folder, env=self.environment, check=True, timeout=60)
        (picture,) = self.folder.glob("wayland-screenshot*.png")
        return picture.replace(self.folder / "screen.png")

    def test_window_opens_and_is_painted(self) -> None:
        (self.folder / "weston.ini").write_text(PLAIN_DESKTOP)
        # --debug lets a client take a screenshot.
        self.start("weston", "weston", "--backend=headless-backend.so", "--use-pixman", "--debug", "--socket=desktop",
                   "--width=1600", "--height=1000", f"--config={self.folder / 'weston.ini'}")
        self.wait_for((self.folder / "desktop").exists, "weston")
        self.environment["WAYLAND_DISPLAY"] = "desktop"

        shutil.copytree(self.data / "examples", self.folder / "examples")
        editor = self.start("editor", self.prefix / "bin/tilestep", self.folder / "examples/platformer.json",
                            WAYLAND_DEBUG="client")
        self.wait_for(lambda: ".attach(wl_buffer" in self.log_of("editor") or editor.poll() is not None, "editor")
        if 'Could not find the Qt platform plugin "wayland"' in self.log_of("editor"):
            self.skipTest("Qt's Wayland plugin (qt6-wayland) is not installed")
        self.assertIsNone(editor.poll(), self.log_of("editor")[-2000:])

        # The id is what ties the window to the desktop entry, and so to its icon.
        self.assertIn('.set_app_id("tilestep")', self.log_of("editor"))
        self.wait_for(lambda: '.set_title("platformer' in self.log_of("editor"), "editor")
        # As a PNG, the plain desktop takes 7 KB, and with the level on it 170.
        self.wait_for(lambda: self.screenshot().stat().st_size > 50_000, "editor")
        self.assertIsNone(editor.poll())


if __name__ == "__main__":
    unittest.main(verbosity=2)
