"""Every string is translated, and only text for people is. Usage: test_translations.py PROGRAM LUPDATE"""
import gzip
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

PROGRAM, LUPDATE = sys.argv.pop(1), sys.argv.pop(1)
ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "resources/demo/Demo.pt.trace.json.gz"
STRAGGLER = ROOT / "tests/data/faults/ddp_straggler"
HAN = re.compile("[\u4e00-\u9fff]")


def messages(path):
    return {(context.findtext("name"), message.findtext("source"), message.findtext("comment")): message
            for context in ElementTree.parse(path).iter("context") for message in context.iter("message")}


def unqualified(keys):
    """Versions of lupdate differ in where they leave out the namespace. The program looks in both places."""
    return {(context.removeprefix("oplens::"), *rest) for context, *rest in keys}


class Translations(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([LUPDATE, "-tr-function-alias", "tr+=noop", "-I", ".", "core", "ui", "app",
                        "-ts", cls.home / "all.ts"], cwd=ROOT, check=True, capture_output=True)
        cls.sources = messages(cls.home / "all.ts")

    def check(self, name, wanted):
        translated = messages(ROOT / "translations" / name)
        # The lupdate of Qt 6.8 files a few calls of Tr::tr() under no class, or under one that has no tr().
        contexts = {context for context, *_ in unqualified(translated)}
        wanted = {(context if context in contexts else "Tr", *rest) for context, *rest in unqualified(wanted)}
        self.assertEqual(unqualified(translated), wanted,
                         "Build the target update_translations, and fill in what is new.")
        for (_, source, _), message in translated.items():
            translation = message.find("translation")
            self.assertIsNone(translation.get("type"), source)
            for form in translation.findall("numerusform") or [translation]:
                self.assertTrue(form.text, source)
                self.assertEqual(set(re.findall(r"%\d", form.text)), set(re.findall(r"%\d", source)), source)

    def chinese(self, source):
        return messages(ROOT / "translations/oplens_zh_CN.ts")["Tr", source, None].findtext("translation")

    def output(self, language, *arguments):
        return self.run_program(language, *arguments).stdout

    def run_program(self, language, *arguments):
        environment = {"HOME": str(self.home), "LANG": "C.UTF-8", "LANGUAGE": language, "LC_NUMERIC": language}
        return subprocess.run([PROGRAM, *arguments], env=environment, check=True, capture_output=True, text=True)

    def test_chinese_is_complete(self):
        self.check("oplens_zh_CN.ts", set(self.sources))

    def test_english_has_every_plural(self):
        self.check("oplens_en.ts", {key for key, message in self.sources.items() if message.get("numerus")})

    def test_text_for_people_follows_the_system_or_the_setting(self):
        self.assertRegex(self.output("zh_CN", "list"), HAN)
        self.assertRegex(self.output("zh_CN", "query", "--help"), "--rank.*" + HAN.pattern)
        self.assertNotRegex(self.output("de_DE", "list"), HAN)
        self.assertNotRegex(self.output("zh_CN", "list", "--set", "language=en"), HAN)
        self.output("en", "config", "set", "language", "zh_cn")
        self.addCleanup(self.output, "en", "config", "reset")
        self.output("en", "report", DEMO, "-o", self.home / "report.html")
        self.assertRegex((self.home / "report.html").read_text(), HAN)

    def test_text_for_programs_never_changes(self):
        for analyser in "advice", "counters", "run_details", "step_trace":
            for form in "csv", "json":
                english, *others = (self.output(language, "query", DEMO, analyser, "--format", form)
                                    for language in ("en", "zh_CN", "de_DE"))
                self.assertEqual(others, [english, english])

    def test_a_digest_tells_the_same_in_every_language(self):
        folder = self.home / "job"
        folder.mkdir()
        for rank in 0, 1:
            trace = json.loads(gzip.decompress((STRAGGLER / f"rank{rank}.pt.trace.json.gz").read_bytes()))
            trace["distributedInfo"]["world_size"] = 77
            (folder / f"rank{rank}.json").write_text(json.dumps(trace))
        self.output("en", "digest", folder, "-o", self.home / "digests")
        for language, title in ("en", "World size"), ("zh_CN", self.chinese("World size")):
            self.assertRegex(self.output(language, "query", self.home / "digests", "run_details"), title + " +77")
            notes = self.run_program(language, "query", self.home / "digests", "stragglers").stderr
            self.assertIn("77", notes.splitlines()[-1])


if __name__ == "__main__":
    unittest.main()
