"""The manual's one-line recipes for pandas and Polars, with the real libraries. Usage: test_frames.py OPLENS

It runs itself again in TORCH_PYTHON, for which scripts/install-torch installs both.
"""
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

if os.environ.get("TORCH_PYTHON") and __name__ == "__main__":
    python = os.environ.pop("TORCH_PYTHON")
    os.execv(python, [python, "-B", *sys.argv])

PROGRAM = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
RECIPE = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/sql.md").read_text("utf-8"))[1]
EPOCH = 1_700_000_000_123_456_789  # A double cannot hold it.


class Frames(unittest.TestCase):
    def setUp(self):
        if not (find_spec("pandas") and find_spec("polars")):
            (self.fail if os.environ.get("CI") else self.skipTest)("Needs pandas and Polars in TORCH_PYTHON")
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(self.folder), XDG_STATE_HOME=str(self.folder),
                                          PATH=f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"))

    def columns_of_each(self, *words):
        """What pandas and Polars make of that command, by the manual's own lines."""
        imports, _, command, for_pandas, for_polars = RECIPE.splitlines()
        self.assertRegex(command, r'^command = "oplens query .* --format csv"$')
        names = {"command": shlex.join(["oplens", *map(str, words), "--format", "csv"]) + " 2>/dev/null"}
        exec(f"{imports}\n{for_pandas}", names)
        of_pandas = {name: [None if cell is names["pd"].NA else cell for cell in column.tolist()]
                     for name, column in names["frame"].items()}
        exec(for_polars, names)
        return {"pandas": of_pandas, "polars": names["frame"].to_dict(as_series=False)}

    def answer(self, *words):
        done = subprocess.run([PROGRAM, *words, "--format", "json"], capture_output=True, check=True)
        return json.loads(done.stdout)

    def test_nanoseconds_stay_exact_after_many_empty_cells(self):
        names = ["NA", "null", 'say "hi", a;b', "two\nlines", "卷积_前向"] * 50
        events = [{"ph": "X", "cat": "cpu_op", "name": name, "pid": 1, "tid": 1, "ts": 10 * place, "dur": 5}
                  for place, name in enumerate(names)]
        trace = self.folder / "t.json"
        trace.write_text(json.dumps({"baseTimeNanoseconds": EPOCH, "traceEvents": events}))
        late = [None] * 200 + [EPOCH + 10_000 * place for place in range(200, 250)]
        query = f"SELECT name, iif(start_ns >= {late[200]}, start_ns, NULL) AS late_ns FROM slices"
        for library, columns in self.columns_of_each("sql", trace, query).items():
            with self.subTest(library):
                self.assertEqual(columns, {"name": names, "late_ns": late})

    def test_every_analyser_of_a_job_gives_its_columns_and_times(self):
        job = ROOT / "resources/demo/Simulated GPU job/rank0.json.gz"
        analysers = [row["type"] for row in self.answer("list", job)["rows"]]
        self.assertIn("step_trace", analysers)
        for analyser in analysers:
            answer = self.answer("query", job, analyser)
            names = [column["name"] for column in answer["columns"]]
            times = {name: [row[name] for row in answer["rows"]] for name in names if name.endswith("_ns")}
            for library, columns in self.columns_of_each("query", job, analyser).items():
                with self.subTest(library, analyser=analyser):
                    self.assertEqual(list(columns), names)
                    self.assertEqual({name: columns[name] for name in times}, times)


if __name__ == "__main__":
    unittest.main(warnings="ignore")  # The recipes leave their pipes to the garbage collector.
