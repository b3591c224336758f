"""Installs a build under a temporary home, and uses it from there. Usage: test_install.py BUILD_FOLDER"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
CMAKE = os.environ.get("CMAKE", "cmake")


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.prefix = cls.home / "moved prefix"
        subprocess.run([CMAKE, "--install", BUILD, "--prefix", cls.home / "first"], check=True, capture_output=True)
        (cls.home / "first").rename(cls.prefix)

    def output(self, *command):
        environment = {"HOME": str(self.home), "PATH": f"{self.prefix}/bin{os.pathsep}/usr/bin", "LANG": "C.UTF-8"}
        done = subprocess.run(command, cwd=self.home, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def completions(self, *words):
        script = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _oplens; echo "${COMPREPLY[@]}"'
        return self.output("bash", "-c", script, self.prefix / "share/bash-completion/completions/oplens", "oplens",
                           *words).split()

    def test_reports_and_the_agent_need_no_source_tree(self):
        (self.home / "t.json").write_text('[{"ph": "X", "cat": "cpu_op", "name": "aten::mm", "ts": 1, "dur": 2}]')
        self.output("oplens", "report", "t.json", "-o", "report.html")
        self.assertIn("aten::mm", (self.home / "report.html").read_text())
        job = "import sys; print('oplens_agent' in sys.modules)"
        self.assertEqual(self.output("oplens", "run", "--", sys.executable, "-c", job), "True\n")

    def test_the_keeper_lies_beside_the_program(self):
        self.assertTrue(os.access((self.prefix / "bin/oplens").resolve().with_name("armnn-keeper"), os.X_OK))

    def test_the_man_page_has_every_command(self):
        page = (self.prefix / "share/man/man1/oplens.1").read_text()
        commands = re.findall(r"^  ([a-z]+) ", self.output("oplens", "--help").split("\n\n")[3], re.M)
        self.assertIn("query", commands)
        self.assertCountEqual(set(re.findall(r'^\.SS "oplens ([a-z]+)', page, re.M)), commands)

    def test_completion(self):
        self.assertEqual(self.completions("qu"), ["query"])
        self.assertEqual(self.completions("query", "t.json", "oper"), ["operators"])
        self.assertEqual(self.completions("query", "--gr"), ["--group-by"])
        self.assertEqual(self.completions("config", "get", "the"), ["theme"])

    @unittest.skipUnless(shutil.which("desktop-file-validate") or os.environ.get("CI"), "Needs desktop-file-utils.")
    def test_the_desktop_entry_is_valid_and_has_its_icon(self):
        self.assertEqual(self.output("desktop-file-validate", self.prefix / "share/applications/oplens.desktop"), "")
        self.assertTrue((self.prefix / "share/icons/hicolor/scalable/apps/oplens.svg").exists())


if __name__ == "__main__":
    unittest.main()
