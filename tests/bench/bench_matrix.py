"""Every analyser, view, export and command on every shape of input, each as a ratio to loading that input."""
import functools
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measuring import BUILD, ROOT, Measured, Options, Report, Results, files_of, made, run, warmed

OPLENS = os.environ.get("OPLENS", BUILD / "oplens")
MAKE_SHAPE, SAMPLES = ROOT.parent / "shared/tools/make-shape", ROOT.parent / "shared/samples"
SHAPES = ("plain", "stacks", "memory", "shapes", "decode", "steps", "threads", "names", "annotations", "ranks", "onnx",
          "unsorted", "begin-end")
REAL = ("pytorch/h100_late_start.json.gz", "pytorch/sglang_cut_off.json.gz", "pytorch/mi300_host_ahead.json.gz",
        "pytorch/v100_ns.json.gz", "mindspore/torch_npu_level1", "mindspore/ascend_1x", "serving/vllm_full")
QUERIES = {"totals": "SELECT name, count(*), sum(duration_ns) FROM slices GROUP BY name ORDER BY 3 DESC LIMIT 20",
           "longest": "SELECT * FROM slices ORDER BY duration_ns DESC LIMIT 20"}
FIRST_ROWS = ("--limit", 20, "--format", "json")
PYTHON_BASELINE = """
import json, os, sys
for path in sys.argv[1:]:
    json.load(open(path))
os._exit(0)
"""


@dataclass
class Case:
    name: str
    command: tuple[object, ...]
    loads: float | None = None  # The target.
    grace: float = 0  # Seconds on top of it.


def choices(*wrong_call: object) -> list[str]:
    """Oplens answers an unknown name with the known ones."""
    listed = re.search(r"Choose from: (.*)\.", run(OPLENS, *wrong_call, may_fail=True).error)
    return listed[1].split(", ") if listed else []


@functools.cache
def groupings_of(analyser: str) -> list[str]:
    return choices("query", ROOT / "resources/demo/Demo.pt.trace.json.gz", analyser, "--group-by", "?")


def analyser_cases(profile: Path, ranks: tuple[str, ...]) -> Iterator[Case]:
    columns = json.loads(run(OPLENS, "list", profile, "--columns", "--format", "json", may_fail=True).output)["rows"]
    for analyser, table in dict.fromkeys((column["type"], column["table"]) for column in columns):
        for grouping in groupings_of(analyser) or [""]:
            words = [analyser, *(["--table", table] if table else []), *(["--group-by", grouping] if grouping else [])]
            yield Case(" ".join(["query", *words]), (OPLENS, "query", profile, *words, *ranks, *FIRST_ROWS), 2)


def cases_of(profile: Path, out: Path) -> Iterator[Case]:
    """All that can be is asked of all ranks, as is the load."""
    ranks = ("--rank", "all")
    yield Case("load", (OPLENS, "query", profile, "slice_totals", *ranks, *FIRST_ROWS))
    yield from analyser_cases(profile, ranks)
    for name, query in QUERIES.items():
        yield Case(f"sql {name}", (OPLENS, "sql", profile, query, "--format", "json"), 2)
    for view in choices("export", profile, "?", "-o", out / "view.png"):
        if view not in ("trace", "database"):
            base = ("--base", profile) if view == "compare" else ()
            yield Case(f"view {view}", (OPLENS, "export", profile, view, *base, "-o", out / "view.png"))
    yield Case("export trace", (OPLENS, "export", profile, "trace", "-o", out / "trace.json"), 5)
    yield Case("export database", (OPLENS, "export", profile, "database", *ranks, "-o", out / "all.sqlite"), 5)
    for suffix in ("html", "pdf", "xlsx"):
        yield Case(f"report {suffix}", (OPLENS, "report", profile, "-o", out / f"report.{suffix}"), 4, grace=1)
    yield Case("diff", (OPLENS, "diff", profile, profile, *FIRST_ROWS), 4)
    yield Case("digest", (OPLENS, "digest", profile, "-o", f"{out}/digests/"), 3)
    for mode in ("overview", "search"):
        yield Case(f"window {mode}", (BUILD / "oplens_window_bench", mode, profile), 2)


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in files_of(path))


def run_afresh(case: Case, out: Path) -> Measured:
    """A digest that is there already would not be made again."""
    if case.name == "digest":
        shutil.rmtree(out / "digests", ignore_errors=True)
    return run(*case.command, may_fail=case.name != "load")


def measure_profile(title: str, profile: Path, is_shape: bool, options: Options, report: Report) -> Results:
    with tempfile.TemporaryDirectory(dir=options.inputs) as folder:
        out = Path(folder)
        cases = list(cases_of(warmed(profile), out))
        if is_shape:
            cases.append(Case("python", (sys.executable, "-c", PYTHON_BASELINE, *files_of(profile))))
        cases = [case for case in cases if case.name == "load" or re.search(options.cases, case.name)]
        results = Results({case.name: functools.partial(run_afresh, case, out) for case in cases}, options.rounds)
        digest_bytes = size_of(out / "digests") if (out / "digests").exists() else 0

    load = results.seconds("load", options.processor_time)
    for case in cases:
        seconds, peak = results.seconds(case.name, options.processor_time), results.peak(case.name)
        work, detail = f"{title}: {case.name}", f"{seconds:.2f} s, {peak / 1e6:.0f} MB"
        if error := results.runs[case.name][0].error:  # Most often the profile lacks the data.
            print(f"{work}: {error.splitlines()[-1]}", file=sys.stderr)
        elif case.name == "load":
            report.add(f"{work}, peak memory over size", detail, peak / size_of(profile),
                       most=0.6 if size_of(profile) >= 100e6 else None)  # Below that, the libraries take most.
        elif case.name == "python":
            report.add(work, detail, seconds / load, least=15)
        elif case.name == "window search":
            views = {view: results.figure(case.name, view) for view in json.loads(results.runs[case.name][0].output)}
            slowest = max(views, key=views.__getitem__)
            report.add(f"{work}, over 100 ms", f"slowest in `{slowest}`", views[slowest] / 0.1, most=1)
        elif case.name == "window overview":  # By the clock, the empty window's start is left out.
            opening = seconds if options.processor_time else results.figure(case.name, "open")
            report.add(work, f"{opening:.2f} s", opening / load, most=case.loads)
            report.add(f"{work}, memory", f"{peak / 1e6:.0f} MB", peak / results.peak("load"), most=2)
        else:
            report.add(work, detail, seconds / load, most=case.loads and case.loads + case.grace / load)
    if digest_bytes and is_shape:
        report.add(f"{title}: digest, in percent of the trace", f"{digest_bytes / 1e3:.0f} KB",
                   100 * digest_bytes / size_of(profile), most=2)
    return results


def report_growth(shape: str, small: Results, large: Results, options: Options, report: Report) -> None:
    factor = options.megabytes[-1] / options.megabytes[0]
    names = [name for name, runs in small.runs.items() if name in large.runs and name != "python" and not runs[0].error]
    for name in names:
        if error := large.runs[name][0].error:
            report.add(f"{shape}: {name} fails only on the larger input", error.splitlines()[-1], 0, least=1)
    times = {name: large.seconds(name, options.processor_time) / small.seconds(name, options.processor_time)
             for name in names}
    for what, growth in (("time", times), ("memory", {name: large.peak(name) / small.peak(name) for name in names})):
        steepest = max(growth, key=growth.__getitem__)
        report.add(f"{shape}: steepest growth of {what}, for {factor:g} times the input", steepest, growth[steepest],
                   most=1.2 * factor)


def shaped(folder: Path, shape: str, megabytes: int) -> Path:
    return made(folder / f"{shape}-{megabytes}{'' if shape == 'ranks' else '.json'}",
                lambda out: run(sys.executable, MAKE_SHAPE, shape, megabytes, out))


def measure(options: Options, report: Report) -> None:
    for shape in options.shapes or (*SHAPES, "samples"):
        needed = MAKE_SHAPE if shape in SHAPES else SAMPLES if shape == "samples" else Path(shape)
        if not needed.exists():
            sys.exit(f"The matrix needs {needed}")
        if shape in SHAPES:
            sizes = [measure_profile(f"{shape}-{size}", shaped(options.inputs, shape, size), True, options, report)
                     for size in options.megabytes]
            if len(sizes) > 1:
                report_growth(shape, sizes[0], sizes[-1], options, report)
        else:
            for profile in [SAMPLES / name for name in REAL] if shape == "samples" else [needed]:
                measure_profile(profile.name, profile, False, options, report)
