"""What the export tests share. They run Oplens with no display, and read each file back with an independent reader.

Usage of each: test_NAME.py OPLENS [unittest's arguments]
"""
import json
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
ASCEND = ROOT / "tests/data/mindspore/ascend"
DEMO = ROOT / "resources/demo/Demo.pt.trace.json.gz"
PROGRAM = os.path.abspath(sys.argv.pop(1))
SVG = "{http://www.w3.org/2000/svg}"
EPOCH = 1_700_000_000_123_456_789
FORMULAS = ["=1+1", "+cmd|' /C calc'!A0", "-2", "@SUM(A1)", " =1"]
NAMES = FORMULAS + ["<script>alert(1)</script>", "<img src=x onerror=a()>", 'say "hi", a;b', "two\nlines", "卷积_前向",
                    "**a** | `b` [c](d) &amp;", "%1 %2"]


def event(category, name, start, duration, thread=1, process=1, **arguments):
    return {"ph": "X", "cat": category, "name": name, "pid": process, "tid": thread, "ts": start, "dur": duration,
            "args": arguments}


def three_steps():
    """Step n lasts 1 ms, and has one aten::mm of n * 100 µs that launches a kernel of n * 60 µs."""
    events = [event("cpu_op", "aten::relu", 2500, 40)]
    for step in (1, 2, 3):
        start = step * 1000
        events += [event("user_annotation", f"ProfilerStep#{step}", start, 1000),
                   event("cpu_op", "aten::mm", start + 100, step * 100, **{"Input Dims": [[2, 3], [3, 4]]}),
                   event("cuda_runtime", "cudaLaunchKernel", start + 120, 50, correlation=step),
                   event("kernel", "gemm", start + 200, step * 60, 7, 0, correlation=step, grid=[4, 1, 1]),
                   {"ph": "C", "name": "queue", "pid": 1, "ts": start + 10, "args": {"depth": step}}]
    return events


def tool(*command):
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = self.enterContext(tempfile.TemporaryDirectory())
        self.trace = self.write("run.json", three_steps())

    def write(self, name, events):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"baseTimeNanoseconds": EPOCH, "traceEvents": events}))
        return path

    def named(self, names=NAMES):
        """Operators whose time falls in the order of their names."""
        return self.write("named.json", [event("cpu_op", name, 1000 * place + 1, 900 - place)
                                         for place, name in enumerate(names)])

    def oplens(self, *words, status=0, most_bytes=None):
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
        environment |= {f"XDG_{kind}_HOME": self.home for kind in ("CONFIG", "CACHE", "STATE")}
        limit = most_bytes and (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)))
        done = subprocess.run([PROGRAM, *map(str, words)], env=environment, cwd=self.folder, capture_output=True,
                              text=True, preexec_fn=limit, timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def export(self, profile, view, name, *options):
        self.oplens("export", profile, view, "-o", name, *options)
        return self.folder / name

    def report(self, profile, name, *options):
        self.oplens("report", profile, "-o", name, *options)
        return self.folder / name

    def rows(self, profile, analyser, columns, *options):
        answer = json.loads(self.oplens("query", profile, analyser, "--format", "json", *options).stdout)
        return sorted(([row[column] for column in columns.split()] for row in answer["rows"]), key=str)
