"""Each example game is played to its exit by keys, outside the checkout, and the debugger reads what it records.

If TILESTEP_SCREENSHOTS names a folder, the last frame of each is kept there.
"""

import json
import os
import shutil
import unittest
from pathlib import Path

from binding_test import BUILD, EXAMPLES, HERE, SOURCE, TILESTEP, BindingTest, as_lines, keys_of

LEVEL, REPLAY = "examples/vault.json", "examples/vault.replay.json"
WAY = keys_of(EXAMPLES / "vault.replay.json")
# A wrong turn, which Backspace takes back.
WAY_WITH_REWIND = as_lines([*WAY[:100], *[["left", "jump"]] * 30, *[["backspace"]] * 30, *WAY[100:]])


class ExampleGamesTest(BindingTest):
    def copy_example(self, language: str) -> None:
        shutil.copytree(SOURCE / "collision/bindings" / language / "example", self.folder, dirs_exist_ok=True)
        shutil.copytree(HERE / "drivers", self.folder, dirs_exist_ok=True)
        shutil.copytree(EXAMPLES, self.folder / "examples")

    def check_recording(self, level: str = LEVEL, replay: str = REPLAY) -> None:
        recorded = [json.loads(line)["entities"][0] for line in (self.folder / "game.jsonl").read_text().splitlines()]
        played = [frame["entities"][0] for frame in self.json_lines_of(TILESTEP, "run", level, "--replay", replay)]
        self.assertEqual([hero["box"][:2] for hero in recorded], [[hero["x"], hero["y"]] for hero in played])
        if level == LEVEL:
            report = json.loads(self.output_of(TILESTEP, "match", level, "--recording", "game.jsonl", "--json"))
            self.assertEqual((report["frames"], report["evidence"], report["findings"]), (len(WAY), "keys", []))

    def check_screenshot(self) -> None:
        picture = self.folder / "screenshot.png"
        self.assertGreater(picture.stat().st_size, 10_000, "it is all but blank")
        if "TILESTEP_SCREENSHOTS" in os.environ:
            shutil.copy(picture, Path(os.environ["TILESTEP_SCREENSHOTS"], self.id().split(".")[-1] + ".png"))

    def play_pygame(self, python: object) -> None:
        self.copy_example("python")
        self.environment["SDL_VIDEODRIVER"] = self.environment["SDL_AUDIODRIVER"] = "dummy"
        self.output_of(python, "pygame_keys.py", "game.py", "screenshot.png", stdin=WAY_WITH_REWIND)
        self.check_screenshot()
        self.check_recording()

    def test_pygame(self) -> None:
        self.use_built_python_package()
        self.play_pygame(self.python_with_pygame())

    def test_pygame_with_the_wheel(self) -> None:
        self.play_pygame(self.install_wheel(self.python_with_pygame()))

    def test_love(self) -> None:
        self.need("love", "xvfb-run")
        self.copy_example("lua")
        self.copy_lua_package()
        (self.folder / "main.lua").rename(self.folder / "game.lua")
        (self.folder / "love_keys.lua").rename(self.folder / "main.lua")
        self.environment.update(LUA_PATH="", XDG_DATA_HOME=str(self.folder / "data"))
        self.output_of("xvfb-run", "--auto-servernum", "love", ".", stdin=WAY_WITH_REWIND)
        self.check_screenshot()
        self.check_recording()

    def play_web_page(self, page: str, keys: str) -> str:
        self.install_tarball()
        self.use_chromium()
        self.copy_example("js")
        status = self.output_of("node", "web_keys.mjs", page, stdin=keys)
        self.check_screenshot()
        return status

    def test_web_page(self) -> None:
        self.assertIn("You are out!", self.play_web_page("index.html", WAY_WITH_REWIND))
        self.check_recording()

    def test_web_page_with_a_project(self) -> None:
        project, replay = "examples/caverns/caverns.tilestep", "examples/caverns/takes/walkthrough.replay.json"
        keys = as_lines(keys_of(EXAMPLES.parent / replay))
        self.assertIn("You are out!", self.play_web_page(f"index.html?level={project}", keys))
        self.check_recording(project, replay)

    def play_c(self, *options: str) -> None:
        self.copy_example("c")
        self.output_of("cmake", "-B", "build", "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror", *options)
        self.output_of("cmake", "--build", "build", "--parallel", "2", "--target", "game")
        self.assertIn("hero touches key\n", self.output_of("build/game", LEVEL, "game.jsonl", stdin=as_lines(WAY)))
        self.check_recording()

    def test_c_with_an_installed_library(self) -> None:
        self.output_of("cmake", "--install", BUILD, "--prefix", "prefix", "--component", "library")
        self.play_c(f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}")

    def test_c_with_a_git_url(self) -> None:
        if "TILESTEP_PACKAGES" not in os.environ:
            self.skipTest("it compiles the library again, which is left to ./dev bindings")
        repository = self.folder / "repository"
        for part in ("cmake", "collision"):
            shutil.copytree(SOURCE / part, repository / part)
        shutil.copy(SOURCE / "CMakeLists.txt", repository)
        git = ("git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        for command in (("init", "--initial-branch", "main"), ("add", "."), ("commit", "--message", "The library")):
            self.output_of(*git, *command)
        self.play_c(f"-DTILESTEP_REPOSITORY={repository.as_uri()}")


if __name__ == "__main__":
    unittest.main()
