"""Runs Oplens and its baselines side by side on two cores, checks the totals, and prints the ratios."""
import argparse
import gzip
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "build/release"
EVENTS_IN_GIGABYTE = 3_700_000
PYTHON_BASELINE = """
import collections, json, os, sys
totals = collections.defaultdict(float)
trace = json.load(open(sys.argv[1]))
for event in trace["traceEvents"]:
    if event["ph"] == "X":
        totals[event["name"]] += event["dur"]
print(len(totals), flush=True)
os._exit(0)  # Freeing the objects is no part of the work.
"""

Totals = dict[str, dict[str, int]]


@dataclass
class Measured:
    seconds: float
    peak_bytes: int
    output: str


def run(*command: object) -> Measured:
    """Runs a command with empty settings and caches, so that only the page cache is warm."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as output:
        environment = os.environ | {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "CACHE", "STATE")}
        environment["XDG_RUNTIME_DIR"] = home
        started = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status != 0:
            sys.exit(f"{command} failed")
        output.seek(0)
        return Measured(seconds, usage.ru_maxrss * 1024, output.read())


def warmed(path: Path) -> Path:
    """Brings a file into the page cache just before its use, since the last case may have pushed it out."""
    for _ in range(2):  # The kernel makes a page active on its second use, which slows that read.
        with path.open("rb") as reader, open(os.devnull, "wb") as nowhere:
            shutil.copyfileobj(reader, nowhere, 1 << 20)
    return path


def made(path: Path, make: Callable[[Path], object]) -> Path:
    """Inputs are kept between runs. A half-made one never gets its final name."""
    if not path.exists():
        print(f"Making {path}", file=sys.stderr)
        partial = path.with_suffix(".partial")
        make(partial)
        for truth in path.parent.glob(partial.name + ".truth"):
            truth.rename(f"{path}.truth")
        partial.rename(path)
    return path


def generated(folder: Path, events: int) -> Path:
    return made(folder / f"trace-{events}.json",
                lambda out: run(sys.executable, HERE / "make_trace.py", "--events", events, out))


def filtered(command: list[str], source: Path, target: Path) -> Path:
    def make(out: Path) -> None:
        with source.open("rb") as reader, out.open("wb") as writer:
            subprocess.run(command, stdin=reader, stdout=writer, check=True)
    return made(target, make)


def repeat_real_trace(out: Path) -> None:
    """Repeats the demo, a real recording with stacks, shapes and memory, at later and later times up to 1 GB."""
    text = gzip.decompress((ROOT / "resources/demo/Demo.pt.trace.json.gz").read_bytes()).decode()
    begin, end = text.index('"traceEvents": [') + len('"traceEvents": ['), text.rindex("]")
    pieces = re.split(r'(?<="ts": )(\d+)', text[begin:end])
    copies = 10**9 // (end - begin)
    with out.open("w") as writer:
        writer.write(text[:begin])
        for copy in range(copies):
            moved = (str(int(piece) + copy * 100_000) if index % 2 else piece for index, piece in enumerate(pieces))
            writer.write(("," if copy else "") + "".join(moved).rstrip())
        writer.write(text[end:])
    names: Totals = {}
    for event in json.loads(text, parse_float=lambda digits: int(digits.replace(".", "")))["traceEvents"]:
        if event["ph"] == "X":  # Its times all have three decimals.
            row = names.setdefault(event["name"], {"count": 0, "total_ns": 0})
            row["count"] += copies
            row["total_ns"] += copies * event["dur"]
    Path(f"{out}.truth").write_text(json.dumps({"names": names}))


def truth_of(trace: Path) -> Any:
    return json.loads(Path(f"{trace}.truth").read_text())


def query(trace: Path, like: Path) -> Measured:
    measured = run(BUILD / "oplens", "query", warmed(trace), "slice_totals", "--format", "json")
    rows = json.loads(measured.output)["rows"]
    if {row["name"]: {"count": row["count"], "total_ns": row["total_ns"]} for row in rows} != truth_of(like)["names"]:
        sys.exit(f"The totals of {trace} are wrong")
    return measured


def bare_pass(trace: Path) -> Measured:
    measured = run(BUILD / "oplens_bare_pass", warmed(trace))
    if int(measured.output) != truth_of(trace)["slices"]:
        sys.exit("The bare pass missed slices")
    return measured


class Results:
    """Takes turns among the cases, so that a change in the machine's speed hits all of them alike."""

    def __init__(self, cases: dict[str, Callable[[], Measured]], rounds: int) -> None:
        self.runs: dict[str, list[Measured]] = {name: [] for name in cases}
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}: {', '.join(cases)}", file=sys.stderr)
            for name, case in cases.items():
                self.runs[name].append(case())

    def seconds(self, name: str) -> float:
        return statistics.median(measured.seconds for measured in self.runs[name])

    def peak(self, name: str) -> int:
        return max(measured.peak_bytes for measured in self.runs[name])

    def figures(self, name: str, key: str) -> list[float]:
        return [json.loads(measured.output)[key] for measured in self.runs[name]]

    def figure(self, name: str, key: str) -> float:
        return statistics.median(self.figures(name, key))


class Report:
    def __init__(self) -> None:
        self.misses = 0

    def add(self, work: str, detail: str, ratio: float, least: float | None = None, most: float | None = None) -> None:
        missed = (least is not None and ratio < least) or (most is not None and ratio > most)
        self.misses += missed
        target = f"at least {least:g}" if least else f"at most {most:.3g}" if most else ""
        print(f"| {work} | {detail} | {ratio:.2f} | {target} | {'MISSED' if missed else 'met' if target else ''} |")


def report_loading(report: Report, results: Results, files: dict[str, Path]) -> None:
    size = files["plain"].stat().st_size
    plain = results.seconds("plain")
    for name, work, least in (("python", "Python's `json`", 30), ("perfetto", "Perfetto", None)):
        if name in results.runs:
            seconds = results.seconds(name)
            report.add(f"{work} over Oplens, 1 GB", f"{seconds:.1f} s / {plain:.2f} s", seconds / plain, least)
    floor = results.seconds("bare")
    report.add("Oplens over the bare simdjson pass", f"{plain:.2f} s / {floor:.2f} s", plain / floor)
    for name, work in (("gzip", "Gzipped"), ("one line", "On one line"), ("stacks", "Real events with stacks")):
        scale = 1.0 if name == "gzip" else size / files[name].stat().st_size
        seconds = results.seconds(name)
        report.add(f"{work} over plain, per byte", f"{seconds:.2f} s", seconds * scale / plain, most=1.5)
    for name, share in (("plain", 1 / 4), ("gzip", 1 / 3)):
        peak = results.peak(name)
        report.add(f"Peak memory over size, {name}", f"{peak / 1e6:.0f} MB", peak / size, most=share)
    if "huge" in files:
        seconds, peak = results.seconds("huge"), results.peak("huge")
        report.add("10 GB over 1 GB", f"{seconds:.2f} s", seconds / plain, most=12)
        report.add("Peak memory over size, 10 GB", f"{peak / 1e6:.0f} MB", peak / files["huge"].stat().st_size,
                   most=1 / 4)


def report_window(report: Report, results: Results, starts: Results) -> None:
    opening = results.figure("window", "open")
    report.add("Window to Overview over the command", f"{opening:.2f} s", opening / results.seconds("plain"), most=2)
    for key, work in (("hold", "while opening"), ("hold_in_any_view", "while visiting every view")):
        hold = max(results.figures("window", key))
        report.add(f"Longest hold of the GUI thread {work}, over 100 ms", f"{hold * 1e3:.0f} ms", hold / 0.1, most=1)
    large, small = (results.figure(name, "slowest_zoom") for name in ("large frames", "small frames"))
    report.add("Frame at the slowest zoom, largest trace over 100 MB", f"{large * 1e3:.1f} ms / {small * 1e3:.1f} ms",
               large / small, most=2)
    p99 = results.figure("large frames", "p99")
    report.add("99th percentile frame over 16 ms", f"{p99 * 1e3:.1f} ms", p99 / 0.016)
    demo, empty = starts.seconds("demo"), starts.seconds("empty")
    report.add("Start to the painted demo over an empty window", f"{demo * 1e3:.0f} ms / {empty * 1e3:.0f} ms",
               demo / empty, most=3)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=Path, default=ROOT / "build/bench", help="where the inputs are kept (3 GB)")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of this many runs")
    parser.add_argument("--huge", action="store_true", help="also run on 10 GB")
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    folder: Path = options.inputs
    folder.mkdir(parents=True, exist_ok=True)

    plain, small = generated(folder, EVENTS_IN_GIGABYTE), generated(folder, EVENTS_IN_GIGABYTE // 10)
    files = {"plain": plain, "gzip": filtered(["gzip"], plain, folder / "packed.json.gz"),
             "one line": filtered(["tr", "-d", "\\n"], plain, folder / "one-line.json"),
             "stacks": made(folder / "stacks.json", repeat_real_trace)}
    if options.huge:
        files["huge"] = generated(folder, 10 * EVENTS_IN_GIGABYTE)

    def query_case(name: str) -> Callable[[], Measured]:
        return lambda: query(files[name], files[name] if name in ("stacks", "huge") else plain)

    window = BUILD / "oplens_window_bench"
    cases = {name: query_case(name) for name in files} | {
        "bare": lambda: bare_pass(plain),
        "window": lambda: run(window, "open", warmed(plain)),
        "small frames": lambda: run(window, "frames", small),
        "large frames": lambda: run(window, "frames", files.get("huge", plain)),
        "python": lambda: run("/usr/bin/python3", "-c", PYTHON_BASELINE, warmed(plain)),
    }
    if perfetto := os.environ.get("PERFETTO"):
        totals = folder / "totals.sql"
        totals.write_text("select name, count(*), sum(dur) from slice group by name;")
        cases["perfetto"] = lambda: run(perfetto, "-q", totals, warmed(plain))
    results = Results(cases, options.rounds)
    starts = Results({"empty": lambda: run(BUILD / "oplens_empty_window"), "demo": lambda: run(window, "start")}, 15)

    report = Report()
    print("| Work | Measured | Ratio | Target | |\n| --- | --- | ---: | --- | --- |")
    report_loading(report, results, files)
    report_window(report, results, starts)
    return 1 if report.misses else 0


if __name__ == "__main__":
    sys.exit(main())
