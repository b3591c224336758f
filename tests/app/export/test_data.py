"""Traces and databases that `oplens export` writes."""
import gzip
import json
import os
import re
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path

from test_harness import ASCEND, DEMO, EPOCH, NAMES, ROOT, Case, event

SAMPLES = Path(os.environ.get("OPLENS_SAMPLES", ROOT.parent / "shared/samples"))


class Data(Case):
    def assert_same_totals(self, profile, *scope):
        cut = self.export(profile, "trace", "cut.json.gz", *scope)
        json.loads(gzip.decompress(cut.read_bytes()))
        rank = self.rows(cut, "summary", "rank")[0][0] or 0
        listed = json.loads(self.oplens("list", profile, "--format", "json").stdout)["rows"]
        for analyser, columns in {"slice_totals": "name count total_ns", "kernels": "name class count total_ns",
                                  "operators": "name count total_ns self_ns device_ns flops",
                                  "step_trace": "step start_ns duration_ns pace_ns device_busy_ns",
                                  "device_time": "span_ns compute_ns communication_ns memory_ns idle_ns",
                                  "modules": "path device_ns flops", "summary": "framework device steps"}.items():
            if any(row["type"] == analyser for row in listed):
                # A step that only a table lists gains a slice.
                rows = [row for row in self.rows(cut, analyser, columns) if not str(row[0]).startswith("Step#")]
                self.assertEqual(rows, self.rows(profile, analyser, columns, "--rank", rank, *scope), analyser)

    def test_a_trace_reopens_with_the_same_totals(self):
        for profile in (self.trace, DEMO):
            self.assert_same_totals(profile)
        self.assert_same_totals(self.trace, "--steps", "2-3")
        self.assert_same_totals(ROOT / "tests/data/pytorch/host_ahead.json", "--steps", "2-3")

    @unittest.skipUnless(SAMPLES.exists() or os.environ.get("CI"), "needs the shared samples")
    def test_real_traces_reopen_with_the_same_totals(self):
        for name in [f"pytorch/{name}.json.gz" for name in ("a100_alexnet", "graph_decode", "old_categories")] + [
                "mindspore/constructed_ascend_ms", "mindspore/torch_npu_level0", "mindspore/msprof_2023",
                "jax/train_mlp.xplane.pb", "armnn/socket_two_networks.bin"]:
            with self.subTest(name):
                self.assert_same_totals(SAMPLES / name)

    def test_an_ascend_trace_keeps_its_meaning(self):
        """msprof tells what a slice is by its process and an argument, and ties it to its launch with a flow."""
        names = [{"ph": "M", "name": "process_name", "pid": process, "args": {"name": name}}
                 for process, name in ((2, "Ascend Hardware"), (3, "HCCL"))]
        names += [{"ph": "M", "name": "thread_name", "pid": 3, "tid": 1, "args": {"name": "Group Communication"}}]
        flow = {"cat": "async_npu", "name": "torch_to_npu", "id": 1, "tid": 1}
        profile = self.write("npu.json", names + [
            event("cpu_op", "aten::mm", 10, 20), event("", "MatMul", 40, 30, 1, 2, **{"Task Type": "AI_CORE"}),
            event("", "Notify Wait", 70, 50, 1, 2, **{"Task Type": "NOTIFY_WAIT"}),
            event("", "hcom_allReduce", 75, 40, 1, 3),
            flow | {"ph": "s", "pid": 1, "ts": 10}, flow | {"ph": "f", "bp": "e", "pid": 2, "ts": 40}])
        self.assert_same_totals(profile)
        self.assertEqual(self.rows("cut.json.gz", "device_time", "device compute_ns communication_ns idle_ns"),
                         [["Ascend", 30_000, 40_000, 40_000]])
        self.assertIn(["aten::mm", 30_000], self.rows("cut.json.gz", "operators", "name device_ns"))

    def test_a_table_of_steps_keeps_its_phases(self):
        cut = self.export(ASCEND, "trace", "cut.json", "--steps", "2-3")
        columns = "step start_ns duration_ns iteration_interval_ns fp_and_bp_ns tail_ns"
        self.assertEqual(self.rows(cut, "step_trace", columns),
                         self.rows(ASCEND, "step_trace", columns, "--steps", "2-3"))
        self.assertEqual(self.rows(cut, "step_trace", "fp_and_bp_ns", "--steps", "2"), [[903_860]])

    def test_steps_without_numbers_go_on_counting(self):
        profile = self.write("ort.json", [one for start in (100, 200, 300) for one in (
            event("Session", "model_run", start, 50), event("Node", "a_kernel_time", start + 5, 9, op_name="Conv"))])
        self.assert_same_totals(profile, "--steps", "2-3")
        self.assertEqual(self.rows("cut.json.gz", "step_trace", "step"), [[2], [3]])

    def test_the_first_version_of_a_trace_is_read_and_a_later_one_refused(self):
        stored = ROOT / "tests/data/formats/trace-1.json"
        self.assertEqual(self.rows(stored, "summary", "framework device steps"), [["MindSpore", "Ascend", 1]])
        self.assertEqual(self.rows(stored, "step_trace", "step tail_ns"), [[2, 321_940]])
        (self.folder / "later.json").write_text(stored.read_text().replace('"version":1', '"version":2'))
        self.assertIn("later release", self.oplens("query", "later.json", "summary", status=3).stderr)

    def test_a_trace_holds_the_scope_with_its_arguments(self):
        for scope in (("--steps", "2"), ("--time", "1-2ms")):
            cut = json.loads(self.export(self.trace, "trace", "cut.json", *scope).read_text())
            slices = {one["name"]: one for one in cut["traceEvents"] if one["ph"] == "X"}
            self.assertEqual({name: one["dur"] for name, one in slices.items()},
                             {"ProfilerStep#2": 1000, "aten::mm": 200, "aten::relu": 40, "cudaLaunchKernel": 50,
                              "gemm": 120})
            self.assertEqual(slices["gemm"]["args"], {"correlation": 2, "grid": [4, 1, 1]})
            self.assertEqual(cut["baseTimeNanoseconds"] + round(slices["gemm"]["ts"] * 1000), EPOCH + 2_200_000)
            self.assertEqual([one["ph"] for one in cut["traceEvents"] if one["ph"] in "sfC"], ["s", "f", "C"])

    def test_arguments_keep_their_types(self):
        recorded = {"text": "12", "flag": "true", "number": 12, "list": "[1]"}
        profile = self.write("typed.json", [event("cpu_op", "aten::mm", 5, 1, **recorded)])
        cut = json.loads(self.export(profile, "trace", "cut.json").read_text())
        self.assertEqual([one["args"] for one in cut["traceEvents"] if one["ph"] == "X"], [recorded])

    def test_the_database_answers_the_documented_query(self):
        manual = (ROOT / "docs/export.md").read_text()
        with closing(sqlite3.connect(self.export(self.trace, "database", "t.sqlite", "--steps", "2-3"))) as database:
            self.assertEqual(database.execute(re.search(r"(?s)```sql\n(.*?)```", manual)[1]).fetchall(),
                             [("aten::mm", "gemm", 2, 300_000)])
            self.assertEqual(database.execute("SELECT min(start_ns), count(*) FROM slices").fetchone(),
                             (EPOCH + 2_000_000, 9))
            self.assertEqual(database.execute("SELECT value FROM counters").fetchall(), [(2,), (3,)])
            self.assertEqual(database.execute("PRAGMA integrity_check").fetchone(), ("ok",))
            for (table,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
                self.assertIn(f"`{table}`", manual)

    def test_the_database_holds_all_ranks_and_exact_names(self):
        for rank in (0, 1):
            self.write(f"job/rank{rank}.json", [event("cpu_op", name, 10 * place, 5)
                                                for place, name in enumerate(NAMES)])
        with closing(sqlite3.connect(self.export("job", "database", "t.db", "--rank", "all"))) as database:
            self.assertEqual(database.execute("SELECT rank, name FROM slices ORDER BY rank, start_ns").fetchall(),
                             [(rank, name) for rank in (0, 1) for name in NAMES])

    def test_the_database_holds_every_row_whatever_the_length_of_its_text(self):
        names = [str(place) * (150_000 if place in (70, 71, 400) else place % 9 + 1) for place in range(500)]
        self.write("long.json", [event("cpu_op", name, 10 * place, 5) for place, name in enumerate(names)])
        with closing(sqlite3.connect(self.export("long.json", "database", "long.db"))) as database:
            stored = [name for (name,) in database.execute("SELECT name FROM slices ORDER BY start_ns")]
        self.assertTrue(stored == names)  # A difference between such names would be too long to print.


if __name__ == "__main__":
    unittest.main()
