"""The replay against the independent simulator and the shared samples. Usage: test_replay.py PROGRAM

REPLAY_SEEDS=A-B tries those simulated jobs in place of the usual few. The errors are printed.
"""
import collections
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop(1)
SAMPLES = Path(os.environ.get("OPLENS_SAMPLES", Path(__file__).resolve().parents[3] / "shared/samples")).resolve()
SCALED = ["class:gemm", "class:attention", "class:elementwise", "class:communication", "cause:input", "host"]


def rows(path, *query):
    """None if the profile does not open or lacks the data."""
    done = subprocess.run([PROGRAM, "query", path, *query, "--format", "json"], capture_output=True, text=True)
    if done.returncode not in (0, 3):
        raise AssertionError(done.stderr)
    return json.loads(done.stdout)["rows"] if done.returncode == 0 else None


def tool(name, *arguments):
    return subprocess.run([sys.executable, SAMPLES.parent / "tools" / name, *map(str, arguments)], capture_output=True,
                          check=True).stdout


def options(changes):
    return [word for change in changes for word in ("--change", change)]


def predicted(path, *changes, rank=0):
    return statistics.median(row["predicted_ns"] + row["predicted_gap_ns"]
                             for row in rows(path, "what_if", "--rank", str(rank), *options(changes)))


def median_step(steps):
    return statistics.median(step["pace_ns"] + step["gap_ns"] for step in steps)


def paths_by_step(path, *query):
    pieces = collections.defaultdict(list)
    for piece in rows(path, "critical_path", "--table", "path", *query):
        pieces[piece["step"]].append(piece)
    return pieces


class Replay(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        os.environ.update(XDG_CONFIG_HOME=str(cls.folder), XDG_CACHE_HOME=str(cls.folder))

    def setUp(self):
        if not (SAMPLES / "pytorch").is_dir():
            (self.fail if os.environ.get("CI") else self.skipTest)("Needs the shared samples: all, ../tools/make-job")

    def check_path(self, path, steps, *query):
        pieces = paths_by_step(path, *query)
        paces = collections.Counter()
        for step in steps:
            paces[step["step"]] += step["predicted_ns"]
        self.assertEqual({step: sum(piece["duration_ns"] for piece in own) for step, own in pieces.items()}, +paces)

    def test_every_sample_is_given_back(self):
        folders = ["armnn", "databases", "gpu-facts", "hard", "jax", "mindspore", "onnxruntime", "perfetto", "planted",
                   "pytorch", "wild"]
        paths = [path for folder in folders for path in sorted((SAMPLES / folder).iterdir())]
        replayed = 0
        for path in [*paths, *SAMPLES.glob("serving/*/*.gz")]:
            with self.subTest(str(path)):
                if path.suffix in (".md", ".txt") or path.name in ("expected", "scripts", "licences"):
                    continue
                if (steps := rows(path, "what_if")) is None:
                    self.assertFalse(rows(path, "step_trace") and rows(path, "slices", "--limit", "1"))
                    continue
                replayed += 1
                recorded = [(step["pace_ns"], step["gap_ns"]) for step in rows(path, "step_trace")]
                self.assertEqual([(step["predicted_ns"], step["predicted_gap_ns"]) for step in steps], recorded)
                self.check_path(path, steps)
        self.assertGreater(replayed, 100)

    def test_simulated_jobs(self):
        first, last = map(int, os.environ.get("REPLAY_SEEDS", "1-8").split("-"))
        errors = []
        for seed in range(first, last + 1):
            pick = random.Random(f"changes {seed}")
            ranks = seed % 8 + 1
            job = ["--seed", seed, "--ranks", ranks, "--steps", 8, *["--sync-events"] * pick.randrange(2)]
            base, changed = self.folder / f"base{ranks}", self.folder / f"changed{ranks}"
            tool("make-job", base, *job)
            possible = [f"{what}={pick.choice((0, 0.1, 0.25, 0.5, 0.8, 2, 4))}" for what in SCALED] + ["cause:sync=0"]
            for changes in pick.sample(possible, 1), pick.sample(possible, pick.randint(2, 5)):
                with self.subTest(job=job, changes=changes):
                    rank = pick.randrange(ranks)
                    tool("make-job", changed, *job, *options(changes))
                    truth = median_step(json.loads(tool("step-times", changed / f"rank{rank}.pt.trace.json")))
                    errors.append(abs(predicted(base, *changes, rank=rank) / truth - 1))
                    self.assertLess(errors[-1], 0.02)
        print(f"\n{len(errors)} simulated changes: median error {statistics.median(errors):.4%}, "
              f"worst {max(errors):.4%}", file=sys.stderr)


if __name__ == "__main__":
    unittest.main()
