"""Builds the package's compiled module with the project's CMake files. TILESTEP_WHEEL_BUILD may name a folder for that,
which is then kept."""
# mypy: allow-subclassing-any

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path(__file__).resolve().parents[3]
VERSION = re.findall(r"project\(Tilestep VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())[0]


class BuildWithCMake(build_ext):
    def build_extension(self, ext: Extension) -> None:
        build = Path(os.environ.get("TILESTEP_WHEEL_BUILD", self.build_temp))
        subprocess.run(["cmake", "-S", str(SOURCE), "-B", str(build), "-DTILESTEP_APP=OFF", "-DTILESTEP_BINDINGS=ON",
                        f"-DPython3_EXECUTABLE={sys.executable}"], check=True)
        subprocess.run(["cmake", "--build", str(build), "--config", "Release", "--target", "tilestep_python"],
                       check=True)
        module = Path(self.get_ext_fullpath(ext.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(build / "bindings/python/tilestep" / module.name, module)
        shutil.copy(SOURCE / "LICENSE", module.parent)


setup(
    version=VERSION,
    ext_modules=[Extension("tilestep._native", [], py_limited_api=True)],
    cmdclass={"build_ext": BuildWithCMake},
    options={"bdist_wheel": {"py_limited_api": "cp310"}},
)
