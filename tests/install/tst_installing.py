"""The installed program and its companions work away from the source and the build."""

import re
import shutil
import unittest
from xml.etree import ElementTree

from installation import BUILD, EXAMPLES, SOURCE, InstallationTest


class InstallingTest(InstallationTest):
    def test_examples_run_and_export(self) -> None:
        for name in EXAMPLES:
            level, replay = (self.data / "examples" / (name + ending) for ending in (".json", ".replay.json"))
            end = self.output_of("tilestep", "run", level, "--replay", replay, "--final")
            self.output_of("tilestep", "convert", level, "level.tmx")
            self.assertEqual(self.output_of("tilestep", "run", "level.tmx", "--replay", replay, "--final"), end)
            # A missing image would be a warning.
            self.assertEqual(self.output_of("tilestep", "render", level, name + ".png"), "")
            self.assertTrue((self.folder / (name + ".png")).read_bytes().startswith(b"\x89PNG"))

    def test_no_text_names_the_source_or_the_build(self) -> None:
        for path in self.prefix.rglob("*"):
            content = path.read_bytes() if path.is_file() else b""
            if b"\0" not in content:
                self.assertFalse(any(bytes(folder / "x")[:-1] in content for folder in (SOURCE, BUILD)), path)

    def test_desktop_entry_is_valid_and_has_its_icon(self) -> None:
        entry = self.prefix / "share/applications/tilestep.desktop"
        (icon,) = re.findall(r"^Icon=(.*)$", entry.read_text(), re.MULTILINE)
        self.assertTrue((self.prefix / f"share/icons/hicolor/scalable/apps/{icon}.svg").is_file())
        self.need("desktop-file-validate")
        self.assertEqual(self.output_of("desktop-file-validate", entry), "")

    def test_appstream_data_is_valid_and_names_the_desktop_entry(self) -> None:
        (data,) = (self.prefix / "share/metainfo").iterdir()
        component = ElementTree.parse(data)
        self.assertEqual(data.name, f"{component.findtext('id')}.metainfo.xml")
        entry = self.prefix / "share/applications" / component.findtext("launchable", "")
        self.assertIn(f"{component.findtext('provides/mediatype')};", entry.read_text())
        self.need("appstreamcli")
        self.output_of("appstreamcli", "validate", "--no-net", data)

    def test_a_project_has_a_mime_type_that_opens_in_the_editor(self) -> None:
        for program, name in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
            self.need(program)
            self.output_of(program, shutil.copytree(self.prefix / "share" / name, self.folder / name))
        (kind,) = re.findall(r"^\d+:(.*):\*\.tilestep$", (self.folder / "mime/globs2").read_text(), re.MULTILINE)
        self.assertIn(f"{kind}=tilestep.desktop;", (self.folder / "applications/mimeinfo.cache").read_text())

    def test_man_page_has_every_command_and_option(self) -> None:
        self.need("groff")
        page = self.prefix / "share/man/man1/tilestep.1"
        self.assertEqual(self.output_of("groff", "-man", "-ww", "-z", page), "")
        text = self.output_of("groff", "-man", "-Tascii", "-P-cbou", page)
        for command, options in self.options_by_command().items():
            self.assertIn("tilestep " + command, text)
            self.assertLessEqual(options, set(re.findall(r"--[a-z-]+", text)))

    def check_completion(self, *shell: str) -> None:
        """`shell` prints a line for each thing that it offers for the command line in its last argument."""
        self.need(shell[0])

        def offered(line: str) -> set[str]:
            return {row.split()[0].rstrip("/") for row in self.output_of(*shell, line).splitlines() if row.strip()}

        (self.folder / "cave.json").touch()
        (self.folder / "caught").mkdir()
        commands = self.options_by_command()
        self.assertEqual(offered("tilestep "), commands.keys() - {""} | {"cave.json", "caught"})
        for command, options in commands.items():
            self.assertEqual(offered(f"tilestep {command} --"), options, command)
        self.assertEqual(offered("tilestep info cav"), {"cave.json"})
        self.assertEqual(offered("tilestep run cave.json --replay cav"), {"cave.json"})
        self.assertEqual(offered("tilestep hunt cave.json --out ca"), {"caught"})
        self.assertEqual(offered("tilestep render cave.json --view "), {"art", "collision", "both"})
        self.assertEqual(offered("tilestep render cave.json --zoom "), set())

    def test_bash_completes(self) -> None:
        script = """source "$0"; read -ra COMP_WORDS <<<"$1"; [[ $1 != *' ' ]] || COMP_WORDS+=('')
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); compopt() { :; }
            _tilestep tilestep "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
            printf '%s\\n' "${COMPREPLY[@]}" """
        self.check_completion("bash", "-c", script, str(self.prefix / "share/bash-completion/completions/tilestep"))

    def test_fish_completes(self) -> None:
        script = str(self.prefix / "share/fish/vendor_completions.d/tilestep.fish")
        self.check_completion("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", script)

    def test_zsh_completes(self) -> None:
        functions = str(self.prefix / "share/zsh/site-functions")
        self.check_completion("zsh", "-f", str(SOURCE / "tests/install/complete.zsh"), functions)


if __name__ == "__main__":
    unittest.main()
