"""Runs each package's own tests, in packages/, on a copy of it that is outside the checkout."""

import shutil
import sys
import unittest

from binding_test import EXAMPLES, HERE, BindingTest


class PackagesTest(BindingTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(HERE / "packages", self.folder, dirs_exist_ok=True)
        shutil.copytree(EXAMPLES, self.folder / "examples")

    def test_python(self) -> None:
        self.use_built_python_package()
        self.output_of(sys.executable, "-X", "dev", "python_api.py")

    def test_wheel_and_its_types(self) -> None:
        python = self.install_wheel(sys.executable)
        self.output_of(python, "python_api.py")
        self.output_of("mypy", "--strict", "--python-executable", python, "python_api.py")

    def test_luajit(self) -> None:
        self.need("luajit")
        self.copy_lua_package()
        self.output_of("luajit", "lua_api.lua")
        self.output_of("luajit", "-joff", "lua_api.lua")

    def test_npm_tarball_and_its_types(self) -> None:
        self.assertLessEqual(self.install_tarball().stat().st_size, 150_000)
        self.output_of("node", "js_api.mjs")
        self.output_of("tsc", "--noEmit", "--strict", "--allowJs", "--checkJs", "--target", "es2021",
                       "--module", "node16", "js_api.mjs", HERE / "node.d.ts")


if __name__ == "__main__":
    unittest.main()
