"""Runs each package's own tests, in packages/, on a copy of it that is outside the checkout."""

import gzip
import re
import shutil
import sys
import unittest

from binding_test import EXAMPLES, HERE, SOURCE, TILESTEP, BindingTest


class PackagesTest(BindingTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(HERE / "packages", self.folder, dirs_exist_ok=True)
        shutil.copytree(EXAMPLES, self.folder / "examples")

    def check_manual(self, language: str, file: str, *interpreter: object) -> None:
        """The manual's program in that language prints what the manual says."""
        blocks = dict(re.findall(r"^```([\w ]+)\n(.*?)^```", (SOURCE / "docs/bindings.md").read_text(), re.M | re.S))
        (self.folder / file).write_text(blocks[language])
        self.assertEqual(self.output_of(*interpreter, file), blocks["text output"])
        self.output_of(TILESTEP, "match", "examples/vault.json", "--recording", "game.jsonl")

    def test_python(self) -> None:
        self.use_built_python_package()
        self.output_of(sys.executable, "-X", "dev", "python_api.py")
        self.check_manual("python", "manual.py", sys.executable)

    def test_wheel_and_its_types(self) -> None:
        python = self.install_wheel(sys.executable)
        self.output_of(python, "python_api.py")
        self.output_of("mypy", "--strict", "--python-executable", python, "python_api.py")

    def test_luajit(self) -> None:
        self.need("luajit")
        self.copy_lua_package()
        self.output_of("luajit", "lua_api.lua")
        self.output_of("luajit", "-joff", "lua_api.lua")
        self.check_manual("lua", "manual.lua", "luajit")

    def test_npm_tarball_and_its_types(self) -> None:
        self.assertLessEqual(self.install_tarball().stat().st_size, 150_000)
        wasm = (self.folder / "node_modules/tilestep/tilestep.wasm").read_bytes()
        self.assertLessEqual(len(gzip.compress(wasm, compresslevel=6)), 150_000, "as a web server would send it")
        self.output_of("node", "js_api.mjs")
        self.check_manual("js", "manual.mjs", "node")
        self.output_of("tsc", "--noEmit", "--strict", "--allowJs", "--checkJs", "--target", "es2021",
                       "--module", "node16", "js_api.mjs", HERE / "node.d.ts")


if __name__ == "__main__":
    unittest.main()
