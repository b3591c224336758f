"""Holds the manual against the program. Usage: test_manual.py OPLENS [unittest's arguments]"""
import os
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from markdown_it import MarkdownIt

PROGRAM = os.path.abspath(sys.argv.pop(1))
ROOT = Path(__file__).resolve().parents[2]
PAGES = {path: MarkdownIt().enable("table").parse(path.read_text("utf-8"))
         for path in [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]}
# What the names in the examples stand for.
EXAMPLES = {
    "tests": "tests",
    "resources": "resources",
    "traces": "resources/demo/Simulated GPU job",
    "trace.json.gz": "resources/demo/Simulated GPU job/rank0.json.gz",
    "before.json.gz": "resources/demo/Simulated GPU job/rank0.json.gz",
    "after.json.gz": "resources/demo/Simulated GPU job, fixed/rank0.json.gz",
    "before.pickle": "tests/data/samples/memory-snapshot/constructed_oom.pickle",
    "after.pickle": "tests/data/samples/memory-snapshot/constructed_pools.pickle",
    "run/profiler": "tests/data/samples/mindspore/constructed_ascend",
}
# These need a job, so only their options are checked here. The tests of live jobs run them.
LIVE_COMMANDS = {"record", "stacks", "dump"}


def inline(tokens):
    return [child for token in tokens for child in token.children or []]


def anchors(tokens):
    titles = ["".join(child.content for child in text.children)
              for start, text in zip(tokens, tokens[1:]) if start.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def targets(tokens):
    found = [child.attrGet("href") or child.attrGet("src") for child in inline(tokens)]
    return [target for target in found if target and "://" not in target]


def calls(token):
    """The words after `oplens` in each line of a shell example."""
    lines = token.content.splitlines() if token.type == "fence" and token.info == "sh" else []
    split = [shlex.split(line, comments=True) for line in lines]
    return [words[words.index("oplens") + 1:] for words in split if "oplens" in words]


class Manual(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, source in EXAMPLES.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).symlink_to(ROOT / source)
        (self.folder / "train.py").write_text("import oplens_agent")
        (self.folder / "python").symlink_to(sys.executable)
        self.environment = {"HOME": str(self.folder), "LC_ALL": "C.UTF-8", "OPLENS_SOCKET_DIR": str(self.folder / "s"),
                            "PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}

    def oplens(self, *words):
        done = subprocess.run([PROGRAM, *words], cwd=self.folder, env=self.environment, capture_output=True,
                              encoding="utf-8", timeout=300)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def commands(self):
        return re.findall(r"^  ([a-z]+) ", self.oplens("--help").split("Subcommands:")[1].split("\n\n")[0], re.M)

    def test_the_generated_lists_are_fresh(self):
        for path, content in runpy.run_path(str(ROOT / "scripts/make_reference.py"))["fresh_pages"](PROGRAM).items():
            with self.subTest(path.name):
                self.assertTrue(path.read_text("utf-8") == content, f"Run: scripts/make_reference.py {PROGRAM}")

    def test_every_example_runs_and_gives_an_answer(self):
        commands = self.commands()
        examples = [(path, words) for path, tokens in PAGES.items() for token in tokens for words in calls(token)
                    if words and words[0] in commands]
        self.assertGreater(len(examples), 25)
        for path, words in examples:
            with self.subTest(page=path.name, command=shlex.join(words)):
                if words[0] in LIVE_COMMANDS:
                    known = re.findall(r"-[-\w]+", self.oplens(words[0], "--help").split("Example")[0])
                    self.assertEqual([word for word in words if word[0] == "-" and word not in known], [])
                    continue
                printed = self.oplens(*words)
                if "-o" in words:
                    self.assertGreater((self.folder / words[words.index("-o") + 1]).stat().st_size, 0)
                elif words[0] in ("list", "query", "sql", "diff"):
                    self.assertGreater(len(printed.splitlines()), 1, "It has no rows")

    def test_a_worked_example_quotes_its_profile(self):
        """In the numbered steps after `oplens PATH`, a time of three digits must be in that profile's report."""
        commands, checked = self.commands(), 0
        for path, tokens in PAGES.items():
            report, depth = "", 0
            for token in tokens:
                depth += {"ordered_list_open": 1, "ordered_list_close": -1}.get(token.type, 0)
                for words in calls(token):
                    if len(words) == 1 and words[0] not in commands:
                        report = self.oplens("report", words[0].replace("--demo", "traces"), "--format=md", "-o", "-")
                for time in re.findall(r"\b(?:\d{3}|\d\.\d\d|\d\d\.\d) [mµ]s", token.content * bool(depth and report)):
                    checked += 1
                    with self.subTest(page=path.name):
                        self.assertTrue(time in " ".join(report.split()), f"The report has no {time}")
        self.assertGreater(checked, 5)

    def test_bold_text_is_what_the_window_says(self):
        sources = [source.text for source in ElementTree.parse(ROOT / "translations/oplens_zh_CN.ts").iter("source")]
        labels = {re.sub(r"%L?[\dn]", "0", text.replace("&", "").rstrip("…")) for text in sources}
        for path, tokens in PAGES.items():
            children = inline(tokens)
            quoted = [label for start, text in zip(children, children[1:]) if start.type == "strong_open"
                      for label in text.content.split(" > ")]
            with self.subTest(page=path.name):
                self.assertEqual([text for text in quoted if re.sub(r"\d+", "0", text.rstrip("…")) not in labels], [])

    def test_every_link_leads_somewhere(self):
        for path, tokens in PAGES.items():
            for target in targets(tokens):
                file, _, anchor = target.partition("#")
                place = (path.parent / file).resolve() if file else path
                with self.subTest(page=path.name, link=target):
                    self.assertTrue(place.exists())
                    self.assertTrue(not anchor or anchor in anchors(PAGES[place]))

    def test_no_page_or_picture_is_forgotten(self):
        def linked(path):
            return {(path.parent / target.partition("#")[0]).resolve() for target in targets(PAGES[path])}

        self.assertEqual(set(PAGES) - linked(ROOT / "README.md"), {ROOT / "README.md"})
        self.assertEqual(set(ROOT.glob("docs/images/*")).difference(*map(linked, PAGES)), set())

    def test_the_version_is_the_same_everywhere(self):
        version = self.oplens("--version").split()[1]
        release = ElementTree.parse(ROOT / "resources/desktop/org.oplens.oplens.metainfo.xml").find("releases/release")
        self.assertEqual(release.get("version"), version)
        self.assertEqual(re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1], version)


if __name__ == "__main__":
    unittest.main()
