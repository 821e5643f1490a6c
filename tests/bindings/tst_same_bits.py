"""Every frame of every example's replay is the same, to the bit, from each language and on ARM."""

import functools
import json
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

from binding_test import BUILD, EXAMPLES, HERE, BindingTest, as_lines, keys_of

RUNS = {replay.with_name(replay.name.replace(".replay", "")): replay for replay in EXAMPLES.glob("*.replay.json")}
RUNS[EXAMPLES / "caverns/caverns.tilestep"] = EXAMPLES / "caverns/takes/walkthrough.replay.json"


@functools.cache
def frames_in_cpp(level: Path) -> list[Any]:
    output = subprocess.check_output([BUILD / "bin/play_cpp", level], input=as_lines(keys_of(RUNS[level])), text=True)
    return [json.loads(line) for line in output.splitlines()]


def essentials(frame: Any) -> Any:
    """A frame without what the players are free to differ in: defaults, and the entities of the rooms next door."""
    return {"frame": frame["frame"], "level": frame.get("level", ""), "events": frame["events"] or [],
            "items": {name: count for name, count in frame.get("items", {}).items() if count},
            "entities": [(e["name"], e["x"], e["y"], e["vx"], e["vy"], sorted(e["contacts"]), e.get("alive", True),
                          e.get("present", True), e.get("draw_offset", [0, 0]))
                         for e in frame["entities"] if "/" not in e["name"]]}


class SameBitsTest(BindingTest):
    def check(self, *player: object, whole_frames: bool = True) -> None:
        for level, replay in RUNS.items():
            with self.subTest(level.name):
                expected = frames_in_cpp(level)
                frames = self.json_lines_of(*player, level, stdin=as_lines(keys_of(replay)))
                self.assertEqual(len(frames), len(expected))
                for frame, wanted in zip(frames, expected):
                    self.assertEqual(frame["hash"], wanted["hash"], f"frame {wanted['frame']}")
                    if whole_frames:
                        self.assertEqual(essentials(frame), essentials(wanted))

    def test_cpp_ends_where_every_replay_expects(self) -> None:
        self.assertEqual(set(RUNS.values()), set(EXAMPLES.rglob("*.replay.json")))
        for level, replay in RUNS.items():
            hero = next(entity for entity in frames_in_cpp(level)[-1]["entities"] if entity["name"] == "hero")
            for axis in "xy":
                self.assertAlmostEqual(hero[axis], json.loads(replay.read_text())["expect"]["hero"][axis], delta=1e-6)

    def test_c(self) -> None:
        self.check(BUILD / "bin/play_c", whole_frames=False)

    def test_python(self) -> None:
        self.use_built_python_package()
        self.check(sys.executable, HERE / "players/play.py")

    def test_luajit(self) -> None:
        self.need("luajit")
        self.copy_lua_package()
        self.check("luajit", HERE / "players/play.lua")

    def test_webassembly(self) -> None:
        self.install_tarball()
        self.check("node", shutil.copy(HERE / "players/play.mjs", self.folder))

    def test_arm(self) -> None:
        players = self.made_by_dev("TILESTEP_ARM", "the players for ARM")
        self.check("qemu-aarch64", players / "play_cpp")
        self.check("qemu-aarch64", players / "play_c", whole_frames=False)


if __name__ == "__main__":
    unittest.main()
