"""Loading large traces, and drawing them."""
import gzip
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measuring import BUILD, ROOT, Measured, Options, Report, Results, generated, made, run, warmed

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
    p99 = results.figure("select", "p99_with_area_and_path")
    report.add("The same with an area and the critical path", f"{p99 * 1e3:.1f} ms", p99 / 0.016)
    hold, area = max(results.figures("select", "hold")), results.figure("select", "area")
    report.add("Longest hold of the GUI thread while selecting a million slices, over 100 ms",
               f"{hold * 1e3:.0f} ms; totalled in {area:.2f} s", hold / 0.1, most=1)
    demo, empty = starts.seconds("demo"), starts.seconds("empty")
    report.add("Start to the painted demo over an empty window", f"{demo * 1e3:.0f} ms / {empty * 1e3:.0f} ms",
               demo / empty, most=3)


def measure(options: Options, report: Report) -> None:
    folder = options.inputs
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
        "select": lambda: run(window, "select", warmed(plain)),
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

    report_loading(report, results, files)
    report_window(report, results, starts)
