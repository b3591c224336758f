"""A server's 100,000 decode steps under graph replay, with its captures, through the matrix."""
import dataclasses
import sys

from bench_matrix import measure_profile
from measuring import HERE, Options, Report, made, run

CASES = r"^(query (layers|serving|step_trace --table steps|advice|operators --group-by name|roofline)|view|diff|window)"


def measure(options: Options, report: Report) -> None:
    server = made(options.inputs / "server",
                  lambda out: run(sys.executable, HERE / "make_server.py", out, "--steps", 100_000, "--layers", 4))
    measure_profile("server", server, False, dataclasses.replace(options, cases=options.cases or CASES), report)
