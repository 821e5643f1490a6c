"""Holds the README and docs/ to the installed program. docs/architecture.md lists the kinds of fenced block."""

import json
import re
import shlex
import shutil
import unittest

from installation import EXAMPLES, SOURCE, InstallationTest
from markdown import Block, Page

PAGES = [Page(path) for path in [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]]
SOURCE_FOLDERS = ("app", "cmake", "collision", "resources", "tests")


class BlocksTest(InstallationTest):
    """Each page's blocks run in order, in a folder with the examples, the adapters and the files in reader/."""

    def test_every_block(self) -> None:
        for page in PAGES:
            shutil.rmtree(self.folder)
            for folder in (self.data / "examples", self.data / "adapters", SOURCE / "tests/install/reader"):
                shutil.copytree(folder, self.folder, dirs_exist_ok=True)
            shutil.copytree(self.data / "game", self.folder / "game")
            shutil.copytree(self.data / "games", self.folder / "games")
            self.printed = ""
            for block in page.blocks:
                with self.subTest(f"{page.path.name}:{block.line}"):
                    self.check(block)

    def check(self, block: Block) -> None:
        mark, _, detail = block.mark.partition(": ")
        if mark == "excerpt of":
            self.assertIn(" ".join(block.text.split()), " ".join((SOURCE / detail).read_text().split()))
        elif mark != "not run" and block.kind != "text diagram":
            method = "check_" + block.kind.replace(" ", "_")
            self.assertTrue(hasattr(self, method), f"```{block.kind} is no kind of block in docs/architecture.md")
            getattr(self, method)(block.text)
        if mark == "saved as":
            (self.folder / detail).write_text(block.text)

    def shell(self, line: str) -> str:
        status, output = self.attempt("bash", "-o", "pipefail", "-c", line)
        has_findings = status == 1 and re.match(r"tilestep (run|compare|check|hunt|match|reach .*--softlocks)\b", line)
        self.assertTrue(status == 0 or has_findings, f"{line}\nexits {status}:\n{output}")
        return output

    def assert_shows(self, shown: str, actual: str) -> None:
        pattern = ".*".join(map(re.escape, shown.strip().split("...")))
        self.assertTrue(re.fullmatch(pattern, actual.strip(), re.DOTALL), f"shown:\n{shown}\nprinted:\n{actual}")

    def check_sh(self, text: str) -> None:
        for line in text.replace("\\\n", "").splitlines():
            self.printed = self.shell(line)

    def check_console(self, text: str) -> None:
        self.assertTrue(text.startswith("$ "))
        for exchange in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            line, shown = exchange.split("\n", 1)
            self.assert_shows(shown, self.shell(line))

    def check_cpp(self, text: str) -> None:
        (self.folder / "game/main.cpp").write_text(text)
        self.printed = self.output_of(self.build_game(self.folder / "game", "-DCMAKE_CXX_FLAGS=-Wall -Werror"))

    def check_text_output(self, text: str) -> None:
        self.assert_shows(text, self.printed)

    def check_text_query(self, text: str) -> None:
        requests, answers = (re.findall(f"^{arrow} (.*)$", text, re.MULTILINE) for arrow in "><")
        printed = self.output_of("tilestep", "query", stdin="\n".join(requests))
        self.assertEqual([*map(json.loads, printed.splitlines())], [*map(json.loads, answers)])

    def load(self, text: str, *command: str) -> str:
        json.loads(text)  # Tilestep forgives more than other programs do
        (self.folder / "block.json").write_text(text)
        return self.output_of("tilestep", *command)

    def check_json_level(self, text: str) -> None:
        self.assertEqual(self.load(text, "convert", "block.json", "level.json"), "")

    def check_json_project(self, text: str) -> None:
        json.loads(text)
        (self.folder / "block.tilestep").write_text(text)
        self.assertEqual(json.loads(self.output_of("tilestep", "info", "block.tilestep", "--json"))["warnings"], [])

    def check_json_entity(self, text: str) -> None:
        self.check_json_level(f'{{"grid": [[0]], "entities": [{text}]}}')

    def check_json_replay(self, text: str) -> None:
        self.load(text, "run", "platformer.json", "--replay", "block.json", "--final")

    def check_json_recording(self, text: str) -> None:
        (self.folder / "block.jsonl").write_text(text)
        self.shell("tilestep match room.json --recording block.jsonl")

    def check_json_event(self, text: str) -> None:
        """Some example must report an event of this type with the same keys."""
        shown = json.loads(text)
        runs = "".join(self.shell(f"tilestep run {name}.json --replay {name}.replay.json") for name in EXAMPLES)
        events = [event for line in runs.splitlines() for event in json.loads(line)["events"]]
        self.assertIn(tuple(shown), {tuple(event) for event in events if event["type"] == shown["type"]})


class ProseTest(InstallationTest):
    def test_links_lead_somewhere(self) -> None:
        targets = set()
        for page in PAGES:
            for link in (link for link in page.links() if "://" not in link):
                with self.subTest(f"{page.path.name}: {link}"):
                    name, _, anchor = link.partition("#")
                    target = (page.path.parent / name).resolve() if name else page.path
                    targets.add(target)
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in Page(target).anchors())
        self.assertEqual({path for path in SOURCE.glob("docs/**/*.*")} - targets, set(), "nothing links to these")

    def test_names_in_code_spans_exist(self) -> None:
        files = [path for folder in SOURCE_FOLDERS for path in (SOURCE / folder).rglob("*") if path.is_file()]
        text = "".join(path.stem + " " + path.read_text("latin-1") for path in [SOURCE / "CMakeLists.txt", *files])
        words = set(re.findall(r"\w+", text))
        for page in PAGES:
            for span in page.code_spans():
                with self.subTest(f"{page.path.name}: {span}"):
                    if re.fullmatch(r"[\w./-]+", span) and span.split("/")[0] in SOURCE_FOLDERS and "/" in span:
                        self.assertTrue((SOURCE / span).exists())
                    elif header := re.fullmatch(r"<?(?:tilestep/)?([\w/]+\.(?:h|cpp))>?", span):
                        self.assertTrue("NAME" in span or any(path.match(header[1]) for path in files))
                    elif re.fullmatch(r"[a-zA-Z][\w:]*(\(\))?", span) and re.search(r"[a-z][A-Z]|[A-Z]_|::", span):
                        self.assertEqual(set(re.findall(r"\w+", span)) - words, set())

    def test_commands_and_options_are_those_of_the_program(self) -> None:
        """This covers the blocks that are not run, too."""
        commands = self.options_by_command()
        every_option = set().union(*commands.values())
        dev_commands = re.findall(r"^  (\w+)", self.output_of(SOURCE / "dev", "help"), re.MULTILINE)
        for page in PAGES:
            for line in page.code_spans() + [line for block in page.blocks for line in block.text.splitlines()]:
                with self.subTest(f"{page.path.name}: {line}"):
                    if use := re.search(r"(?:^|[$|:] )tilestep (.*)", line):
                        words = shlex.split(use[1], comments=True)
                        known = commands.get(words[0], commands[""])
                        self.assertLessEqual({word for word in words if word.startswith("--")}, known)
                    elif option := re.match(r"--[a-z-]+", line):
                        self.assertIn(option[0], every_option)
                    elif use := re.match(r"\./dev (\w+)", line):
                        self.assertIn(use[1], dev_commands)

        manual = "".join(page.text for page in PAGES)
        self.assertEqual(every_option - set(re.findall(r"--[a-z-]+", manual)), set(), "the manual lacks these")
        self.assertEqual([command for command in commands if f"tilestep {command}" not in manual], [])


if __name__ == "__main__":
    unittest.main()
