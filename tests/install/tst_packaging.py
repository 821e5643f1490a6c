"""The .deb holds what it should, and runs its example from wherever it is unpacked."""

import unittest
from pathlib import Path

from installation import BUILD, CMAKE, InstallationTest, Word


class PackagingTest(InstallationTest):
    def test_deb_runs_its_example(self) -> None:
        for program in ("dpkg-deb", "dpkg-shlibdeps", "file"):
            self.need(program)
        # CPack writes over the list of what the user has installed from this build.
        if (manifest := BUILD / "install_manifest.txt").exists():
            self.addCleanup(manifest.write_bytes, manifest.read_bytes())
        self.output_of(Path(CMAKE).with_name("cpack"), "--config", BUILD / "CPackConfig.cmake", "-G", "DEB",
                       "-B", self.folder / "packages", "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=gzip")
        (package,) = (self.folder / "packages").glob("tilestep_*.deb")
        self.assertIn("qt6-wayland", self.output_of("dpkg-deb", "--field", package, "Recommends"))

        self.output_of("dpkg-deb", "--extract", package, "root")
        usr = self.folder / "root/usr"
        for name in ("metainfo/org.tilestep.tilestep.metainfo.xml", "mime/packages/tilestep.xml"):
            self.assertTrue((usr / "share" / name).is_file(), name)
        examples = usr / "share/tilestep/examples"
        run: tuple[Word, ...] = ("run", examples / "platformer.json", "--replay",
                                 examples / "platformer.replay.json", "--final")
        self.assertEqual(self.output_of(usr / "bin/tilestep", *run), self.output_of("tilestep", *run))


if __name__ == "__main__":
    unittest.main(verbosity=2)
