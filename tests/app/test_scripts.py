"""The scripts' choice between the system's packages and conda-forge's. Stand-ins for apt and micromamba keep a log."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = "bash cat dirname dpkg env grep ln mkdir readlink rm sed uname".split()
# For apt every package has the version $OFFERED, but for $ABSENT. The user is an administrator.
APT = {
    "dpkg-query": '[[ $INSTALLED ]] && echo "installed $INSTALLED"',
    "apt-cache": '[[ $2 == "$ABSENT" ]] || printf "%s:\\n  Installed: (none)\\n  Candidate: $OFFERED\\n" "$2"',
    "apt-get": '[[ $1 == indextargets ]] && echo lists || echo "apt-get $*" >>log',
    "sudo": '[[ $1 == -v ]] || "$@"',
    "id": "echo users sudo",
}
MICROMAMBA = {"micromamba": 'echo "micromamba $*" >>log; mkdir -p "$4"'}


@unittest.skipUnless(shutil.which("dpkg") and os.uname().machine == "x86_64", "Needs dpkg on x86-64.")
class Libraries(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for folder in ("scripts", "packaging"):
            shutil.copytree(ROOT / folder, self.root / folder)
        (self.root / "bin").mkdir()
        for tool in TOOLS:
            (self.root / "bin" / tool).symlink_to(shutil.which(tool))

    def prepare(self, programs, **variables):
        """Gives the chosen preset. The messages and the log are kept."""
        for name, text in programs.items():
            (self.root / "bin" / name).write_text(f"#!/usr/bin/env bash\n{text}\n")
            (self.root / "bin" / name).chmod(0o755)
        (self.root / "log").write_text("")
        script = "set -euo pipefail; . scripts/libraries.sh; install_libraries release build; echo $preset"
        done = subprocess.run(["bash", "-c", script], cwd=self.root, capture_output=True, text=True,
                              env={"PATH": str(self.root / "bin"), "HOME": str(self.root), **variables})
        self.messages, self.log = done.stderr.splitlines(), (self.root / "log").read_text()
        return done.stdout.strip()

    def test_nothing_is_installed_twice(self):
        self.assertEqual(self.prepare(APT, INSTALLED="9:9"), "release")
        self.assertEqual((self.messages, self.log), ([], ""))

    def test_apt_installs_what_it_offers(self):
        self.assertEqual(self.prepare(APT | MICROMAMBA, OFFERED="9:9", ABSENT="qt6-svg-plugins"), "release")
        self.assertRegex(self.log, r"apt-get install .* g\+\+ cmake .*qt6-charts-dev ")
        self.assertNotRegex(self.log, "qt6-svg-plugins|micromamba")

    def test_an_old_system_gets_the_pinned_packages_once(self):
        self.assertEqual(self.prepare(APT | MICROMAMBA, OFFERED="3.22", INSTALLED="3.22"), "conda-release")
        self.assertEqual(self.messages[0], "This system does not offer g++>=4:12 cmake>=3.25 qt6-base-dev>=6.4.")
        self.assertNotIn("apt-get install", self.log)
        self.assertRegex(self.log, r"/build/conda --override-channels -c conda-forge .* qt6-main=6\.[\d.]+=\w+ ")
        self.assertEqual(os.readlink(self.root / "build/release"), "conda-release")
        self.assertEqual(self.prepare({}), "conda-release")
        self.assertEqual((self.messages, self.log), ([], ""))

    def test_one_line_asks_for_micromamba_or_pixi(self):
        self.assertEqual(self.prepare({}), "")
        self.assertEqual(len(self.messages), 2)
        self.assertIn("needs micromamba or pixi", self.messages[1])

    def test_the_user_can_choose(self):
        self.assertEqual(self.prepare(MICROMAMBA, OPLENS_LIBRARIES="system"), "release")
        self.assertEqual(self.prepare(APT, INSTALLED="9:9", OPLENS_LIBRARIES="conda"), "conda-release")
        self.assertEqual(self.prepare({}, INSTALLED="9:9"), "release")


class Recipe(unittest.TestCase):
    def test_it_has_the_version_of_the_project(self):
        version = re.search(r"project\(Oplens VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
        self.assertIn(f"  version: {version}\n", (ROOT / "packaging/conda/recipe.yaml").read_text())


if __name__ == "__main__":
    unittest.main()
