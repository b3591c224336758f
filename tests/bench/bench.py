"""Runs Oplens and its baselines side by side on two cores, checks the results, and prints the ratios."""
import argparse
import importlib
import os
import sys
from pathlib import Path

from measuring import HERE, ROOT, Options, Report


def main() -> int:
    suites = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=suites, action="append", help="run this suite, and not all; repeatable")
    parser.add_argument("--inputs", type=Path, default=ROOT / "build/bench", help="where the inputs are kept (4 GB)")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of this many runs")
    parser.add_argument("--huge", action="store_true", help="also run on 10 GB")
    matrix = parser.add_argument_group("the suite `matrix`, which runs only if it is asked for")
    matrix.add_argument("--shape", action="append", default=[], metavar="NAME",
                        help="a shape of make-shape, `samples`, or the path of a profile; repeatable. Default: all")
    matrix.add_argument("--megabytes", type=int, action="append", metavar="N", help="repeatable. Default: 20 and 200")
    matrix.add_argument("--case", default="", metavar="PATTERN", help="only the cases whose names match")
    matrix.add_argument("--processor-time", action="store_true", help="in place of the clock, for a busy machine")
    call = parser.parse_args()
    options = Options(call.inputs, call.rounds, call.huge, call.shape, sorted(call.megabytes or [20, 200]), call.case,
                      call.processor_time)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    call.inputs.mkdir(parents=True, exist_ok=True)

    report = Report()
    print("| Work | Measured | Ratio | Target | |\n| --- | --- | ---: | --- | --- |")
    for suite in call.only or [suite for suite in suites if suite != "matrix"]:
        importlib.import_module(f"bench_{suite}").measure(options, report)
    return 1 if report.misses else 0


if __name__ == "__main__":
    sys.exit(main())
