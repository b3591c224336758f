"""What the benchmark suites share: running a command, keeping inputs, and printing ratios."""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "build/release"


@dataclass
class Options:
    inputs: Path
    rounds: int
    huge: bool
    # The rest is for the matrix.
    shapes: list[str]
    megabytes: list[int]
    cases: str
    processor_time: bool


@dataclass
class Measured:
    seconds: float
    peak_bytes: int
    output: str
    processor_seconds: float = 0
    error: str = ""  # The message of a command that may fail, and did.


def run(*command: object, may_fail: bool = False) -> Measured:
    """Runs a command with empty settings and caches, so that only the page cache is warm.

    A child's peak memory starts at that of this process, so large data must stay out of it.
    """
    with (tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as output,
          tempfile.TemporaryFile("w+") as messages):
        environment = os.environ | {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "CACHE", "STATE")}
        environment["XDG_RUNTIME_DIR"] = home
        started = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, env=environment,
                                   stderr=messages if may_fail else None)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status != 0 and not (may_fail and os.WIFEXITED(status)):
            sys.exit(f"{command} failed")
        output.seek(0)
        messages.seek(0)
        return Measured(seconds, usage.ru_maxrss * 1024, output.read(), usage.ru_utime + usage.ru_stime,
                        messages.read().strip() if status != 0 else "")


def files_of(path: Path) -> list[Path]:
    return [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]


def warmed(path: Path) -> Path:
    """Brings a file into the page cache just before its use, since the last case may have pushed it out."""
    for file in 2 * files_of(path):  # The kernel makes a page active on its second use, which slows that read.
        with file.open("rb") as reader, open(os.devnull, "wb") as nowhere:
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


class Results:
    """Takes turns among the cases, so that a change in the machine's speed hits all of them alike."""

    def __init__(self, cases: dict[str, Callable[[], Measured]], rounds: int) -> None:
        self.runs: dict[str, list[Measured]] = {name: [] for name in cases}
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}: {textwrap.shorten(', '.join(cases), 200)}", file=sys.stderr)
            for name, case in cases.items():
                self.runs[name].append(case())

    def seconds(self, name: str, of_processor: bool = False) -> float:
        return statistics.median(each.processor_seconds if of_processor else each.seconds for each in self.runs[name])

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
