"""Keeps the two promises: what was written against a release still works, and what was stored with it still opens.

Each folder of tests/released is frozen. To make the `answers.jsonl` of a new one, run this with `--freeze FOLDER`.
"""

import hashlib
import json
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any

from installation import CMAKE, SOURCE, InstallationTest

RELEASES = sorted(path.parent for path in SOURCE.glob("tests/released/*/commands.txt"))
SENTENCES = {"error", "message", "reason", "text", "trace", "warnings"}  # free to be worded better
MOST_LINES = 40


def holds(now: Any, then: Any) -> bool:
    """Whether a value has all that an earlier one had. Objects may have gained keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(
            key in now and (key in SENTENCES or holds(now[key], value)) for key, value in then.items()
        )
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return bool(now == then)


def answer_in(output: str) -> Any:
    """The values that a command printed. A long run is cut down to its last frame and a digest of its motion."""
    try:
        return [json.loads(output)]
    except ValueError:
        lines = output.splitlines()
    values = [json.loads(line) if line.startswith("{") else line for line in lines]
    if len(values) <= MOST_LINES:
        return values
    motion = [
        ([[entity[key] for key in ("name", "x", "y", "vx", "vy", "contacts")] for entity in frame["entities"]],
         [(event["type"], event["entity"]) for event in frame["events"]])
        for frame in values
    ]
    return [hashlib.sha256(json.dumps(motion).encode()).hexdigest(), values[-1]]


class ReleasedTest(InstallationTest):
    def lay_out(self, release: Path) -> list[str]:
        """Copies a release's files, builds its programs, and returns its commands."""
        shutil.copytree(release / "files", self.folder, dirs_exist_ok=True)
        self.output_of(CMAKE, "-S", release / "programs", "-B", release.name,
                       f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={self.prefix / 'bin'}")
        self.output_of(CMAKE, "--build", release.name)
        return (release / "commands.txt").read_text().splitlines()

    def answer_to(self, command: str) -> dict[str, Any]:
        status, output = self.attempt("bash", "-c", f"exec 2> /dev/null; {command}")
        return {"status": status, "prints": answer_in(output)}

    def test_programs_and_commands_answer_as_they_did(self) -> None:
        self.assertTrue(RELEASES)
        for release in RELEASES:
            commands = self.lay_out(release)
            answers = [json.loads(line) for line in (release / "answers.jsonl").read_text().splitlines()]
            self.assertEqual(len(commands), len(answers))
            for command, then in zip(commands, answers):
                with self.subTest(f"{release.name}: {command}"):
                    for program in ("node", "lua5.4"):
                        if f"'{program} " in command and not shutil.which(program):
                            self.skipTest(f"{program} is not installed")
                    now = self.answer_to(command)
                    self.assertTrue(holds(now, then), f"\nthen: {then}\nnow:  {now}")

    def test_every_flag_is_still_there(self) -> None:
        now = self.options_by_command()
        for release in RELEASES:
            for command, flags in json.loads((release / "flags.json").read_text()).items():
                self.assertLessEqual(set(flags), now[command], command)

    def test_levels_open_whole_and_without_a_warning(self) -> None:
        for release in RELEASES:
            shutil.copytree(release / "files", self.folder, dirs_exist_ok=True)
            levels = [path for path in (release / "files").glob("*.json") if not path.match("*.replay.json")]
            self.assertTrue(levels)
            for level in levels:
                with self.subTest(f"{release.name}: {level.name}"):
                    self.assertEqual(self.output_of("tilestep", "convert", level.name, "saved.json"), "")
                    now, then = (json.loads(path.read_text()) for path in (self.folder / "saved.json", level))
                    self.assertTrue(holds(now, then))

    def freeze(self, release: Path) -> None:
        answers = map(self.answer_to, self.lay_out(release))
        (release / "answers.jsonl").write_text("".join(json.dumps(answer) + "\n" for answer in answers))
        flags = (f"{json.dumps(name)}: {json.dumps(sorted(its))}" for name, its in self.options_by_command().items())
        (release / "flags.json").write_text("{" + ",\n ".join(flags) + "}\n")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--freeze"]:
        test = ReleasedTest()
        test.setUpClass()
        test.setUp()
        test.freeze(Path(sys.argv[2]).resolve())
    else:
        unittest.main()
