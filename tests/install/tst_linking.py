"""A game links the library in both ways, and gets the editor's positions to the last bit."""

import json
import unittest
from pathlib import Path

from installation import CMAKE, EXAMPLES, SOURCE, InstallationTest

FETCHING = ("-DTILESTEP_REPOSITORY=unused", f"-DFETCHCONTENT_SOURCE_DIR_TILESTEP={SOURCE}")
NO_QT = "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON"
NO_JSON = "-DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON"


class LinkingTest(InstallationTest):
    def check_positions(self, game: Path) -> None:
        for name in EXAMPLES:
            level, replay = (self.data / "examples" / (name + ending) for ending in (".json", ".replay.json"))
            frames = self.output_of("tilestep", "run", level, "--replay", replay).splitlines()[1:]
            played = json.loads(replay.read_text())
            heroes = [e for frame in frames for e in json.loads(frame)["entities"] if e["name"] == "hero"]
            expected = [(hero["x"], hero["y"]) for hero in heroes]
            self.assertGreater(len(set(expected)), 10)

            self.output_of("tilestep", "convert", level, "exported.json")
            keys = "".join((" ".join(held["keys"]) + "\n") * held["frames"] for held in played["inputs"])
            lines = self.output_of(game, "exported.json", stdin=keys).splitlines()
            self.assertEqual([tuple(map(float, line.split())) for line in lines], expected, name)

    def test_installed_library_needs_neither_qt_nor_json(self) -> None:
        self.check_positions(self.build_game(self.data / "game", NO_QT, NO_JSON))

    def test_a_game_that_needs_a_later_version_is_refused(self) -> None:
        project = (self.data / "game/CMakeLists.txt").read_text().replace("Tilestep 0.1", "Tilestep 99")
        (self.folder / "CMakeLists.txt").write_text(project)
        self.assertIn("compatible with requested version", " ".join(self.attempt(CMAKE, "-B", "build")[1].split()))

    def test_fetched_library_leaves_the_game_alone(self) -> None:
        game = self.build_game(self.data / "game", *FETCHING, NO_QT, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.check_positions(game)

        cache = (game.parent / "CMakeCache.txt").read_text()
        self.assertIn("\nCMAKE_BUILD_TYPE:STRING=\n", cache)
        self.assertNotIn("CMAKE_INSTALL_BINDIR", cache)
        self.assertEqual([*game.parent.rglob("CTestTestfile.cmake"), *game.parent.rglob("CPack*")], [])
        self.output_of(CMAKE, "--install", game.parent, "--prefix", "prefix")
        self.assertFalse((self.folder / "prefix").exists())

        (api,) = game.parent.glob("_deps/*/include/api/tilestep")
        installed = self.data.parents[1] / "include/tilestep"
        self.assertEqual(*({path.relative_to(root) for path in root.rglob("*.h")} for root in (api, installed)))
        self.assertFalse((api / "sim/motion.h").exists())

        units = json.loads((game.parent / "compile_commands.json").read_text())
        (command,) = (unit["command"] for unit in units if unit["file"].endswith("game/main.cpp"))
        self.assertEqual([flag for flag in command.split() if flag[:2] in ("-W", "-f", "-O")], ["-ffp-contract=off"])
        self.assertEqual([flag for flag in command.split() if flag[:2] == "-I"], [f"-I{api.parent}"])

    def test_fetching_without_json_says_what_to_do(self) -> None:
        configure = (CMAKE, "-S", self.data / "game", "-B", "build", *FETCHING, NO_JSON)
        status, output = self.attempt(*configure)
        self.assertNotEqual(status, 0)
        self.assertIn("-DTILESTEP_JSON_DIR=", output)

        (self.folder / "nlohmann").mkdir()
        (self.folder / "nlohmann/json.hpp").write_text("#error the copy of the game\n")
        self.output_of(*configure, f"-DTILESTEP_JSON_DIR={self.folder}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.assertIn(f"-isystem {self.folder} ", (self.folder / "build/compile_commands.json").read_text())


if __name__ == "__main__":
    unittest.main()
