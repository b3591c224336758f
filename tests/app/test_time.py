"""The account of time against the independent tools, on the samples. Usage: test_time.py PROGRAM"""
import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import unittest
from decimal import Decimal
from pathlib import Path

PROGRAM = sys.argv.pop(1)
ROOT = Path(__file__).resolve().parents[2]
OWN = ROOT / "tests/data"
SAMPLES = Path(os.environ.get("OPLENS_SAMPLES", ROOT.parent / "shared/samples")).resolve()
TOOLS = SAMPLES.parent / "tools"
MARKED_GPU = ["a100_ddp.json.gz", "h100_bert.json.gz", "h100_late_start.json.gz", "mi250_train.json.gz",
              "mi300_bert.json.gz", "mi300_host_ahead.json.gz", "v100_ns.json.gz", "nccl_two_ranks/rank0.json.gz",
              "nccl_two_ranks/rank1.json.gz"]


def answer(path, *query):
    done = subprocess.run([PROGRAM, "query", path, *query, "--format", "json"], capture_output=True)
    return json.loads(done.stdout) if done.returncode == 0 else {"rows": [], "warnings": []}


def rows(path, *query):
    return answer(path, *query)["rows"]


def tool(name, *arguments):
    return subprocess.run([sys.executable, TOOLS / name, *arguments], capture_output=True, text=True)


class Time(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        os.environ.update(XDG_CONFIG_HOME=str(cls.folder), XDG_CACHE_HOME=str(cls.folder))

    def need_shared(self, what):
        if not (SAMPLES / "pytorch").is_dir():
            (self.fail if os.environ.get("CI") else self.skipTest)(f"Needs the shared samples: {what}")

    def without_marks(self, path):
        text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        trace = json.loads(text, parse_float=Decimal)
        trace["traceEvents"] = [event for event in trace["traceEvents"]
                                if not event.get("name", "").startswith("ProfilerStep#")]
        # A float would lose digits of the times.
        text = json.dumps(trace, default=lambda number: f"<{number}>")
        (self.folder / "unmarked.json").write_text(re.sub(r'"<([-+.\dE]+)>"', r"\1", text))
        return self.folder / "unmarked.json"

    def check_against_the_tool(self, path):
        parts = {row["step"]: row for row in rows(path, "device_time", "--group-by", "step")}
        own = [{**{key: row[key] for key in ("step", "duration_ns", "pace_ns", "gap_ns")},
                "busy_ns": row["pace_ns"] - parts[row["step"]]["idle_ns"], "idle_ns": parts[row["step"]]["idle_ns"]}
               for row in rows(path, "step_trace")]
        self.assertEqual(own, json.loads(tool("step-times", path).stdout))

    def check_inference(self, path, marked, share=0.03):
        inferred = rows(self.without_marks(path), "step_trace")
        self.assertEqual([step["source"] for step in inferred], ["inferred"] * len(marked))
        median = statistics.median(step["pace_ns"] for step in marked)
        self.assertAlmostEqual(statistics.median(step["pace_ns"] for step in inferred), median, delta=share * median)

    def check_steps_are_found_again(self, paths, at_least):
        marked = {path: rows(path, "step_trace") for path in sorted(paths)}
        marked = {path: steps for path, steps in marked.items() if len(steps) >= 3 and steps[0]["source"] == "marked"}
        self.assertGreaterEqual(len(marked), at_least)
        for path, steps in marked.items():
            with self.subTest(path.name):
                # That one's last step goes on for 4 ms after its last event, which only the mark shows.
                self.check_inference(path, steps, 0.04 if path.parent.name == "all_reduce_every_microstep" else 0.03)

    def test_steps_equal_the_independent_tool(self):
        self.need_shared("pytorch/*.gz, ../tools/step-times")
        for name in MARKED_GPU:
            with self.subTest(name):
                self.check_against_the_tool(SAMPLES / "pytorch" / name)

    def test_simulated_jobs(self):
        self.need_shared("../tools/make-job")
        for seed in range(1, 5):
            with self.subTest(seed):
                job = self.folder / f"job{seed}"
                tool("make-job", job, "--seed", str(seed), "--ranks", str(seed % 2 + 1), "--steps", "6")
                path = job / "rank0.pt.trace.json"
                self.check_against_the_tool(path)
                self.assertEqual(tool("check-sums", PROGRAM, job).stdout, "1 passed, 0 failed\n")
                self.check_inference(path, rows(path, "step_trace"))

    def test_sums_agree_on_every_sample(self):
        self.need_shared("../tools/check-sums")
        folders = ["armnn", "gpu-facts", "hard", "jax", "mindspore", "onnxruntime", "planted", "pytorch", "wild"]
        paths = [path for folder in folders for path in sorted((SAMPLES / folder).iterdir())]
        paths += SAMPLES.glob("serving/*/*.gz")
        lines = tool("check-sums", PROGRAM, *paths).stdout.splitlines()
        self.assertGreater(int(lines[-1].split()[0]), 140)
        self.assertEqual([line for line in lines[:-1] if not line.endswith("does not open")], [])

    def test_own_steps_are_found_again_without_their_marks(self):
        self.check_steps_are_found_again(OWN.glob("samples/pytorch/**/*.gz"), at_least=6)

    def test_shared_steps_are_found_again_without_their_marks(self):
        self.need_shared("pytorch/**/*.gz, planted/**/*.gz")
        paths = [*SAMPLES.glob("pytorch/**/*.gz"), *SAMPLES.glob("planted/**/*.gz")]
        others = [path for path in paths if not (OWN / "samples" / path.relative_to(SAMPLES)).exists()]
        self.check_steps_are_found_again(others, at_least=15)

    def test_layers_are_no_steps(self):
        self.need_shared("pytorch/h100_*, pytorch/mi300_bert.json.gz")
        for name in "h100_late_start", "h100_bert", "mi300_bert":
            with self.subTest(name):
                path = self.without_marks(SAMPLES / "pytorch" / f"{name}.json.gz")
                self.assertEqual([row["step_source"] for row in rows(path, "step_trace", "--table", "candidates")],
                                 ["whole"])
                # Without its frames, the operators alone must tell.
                path.write_bytes(path.read_bytes().replace(b"nn.Module: ", b"module "))
                self.assertEqual([row["evidence"] for row in rows(path, "step_trace")], ["whole"])
                self.assertIsNotNone(rows(path, "advice")[0]["gain_ns"])

    def test_three_forward_passes(self):
        self.assertEqual([row["evidence"] for row in rows(OWN / "samples/pytorch/no_steps.json", "step_trace")],
                         ["operators"] * 3)

    def test_work_that_was_cut_from_the_file(self):
        self.need_shared("pytorch/sglang_cut_off.json.gz")
        path = SAMPLES / "pytorch/sglang_cut_off.json.gz"
        costs = answer(path, "step_costs", "--sort", "time_ns")
        self.assertIn("incomplete_capture", [warning["code"] for warning in costs["warnings"]])
        self.assertIn("unrecorded", [row["cause"] for row in costs["rows"][:2]])
        self.assertEqual([row["rule"] for row in rows(path, "advice")], [])
        for name in [*MARKED_GPU[:-2], "graph_decode.json.gz"]:  # Most calls were cut from the last two.
            self.assertNotIn("incomplete_capture",
                             [warning["code"] for warning in answer(SAMPLES / "pytorch" / name, "summary")["warnings"]])


if __name__ == "__main__":
    unittest.main()
