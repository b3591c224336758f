"""Building the graph of a gigabyte, with the account of time that it needs, and replaying it."""
import functools

from bench_traces import EVENTS_IN_GIGABYTE, repeat_real_trace
from measuring import BUILD, Options, Report, Results, generated, made, run, warmed


def measure(options: Options, report: Report) -> None:
    inputs = {"generated": generated(options.inputs, EVENTS_IN_GIGABYTE),
              "real": made(options.inputs / "stacks.json", repeat_real_trace)}
    for kind, trace in inputs.items():
        results = Results({kind: functools.partial(run, BUILD / "oplens_replay_bench", warmed(trace))}, options.rounds)
        load, build, replay = (results.figure(kind, key) for key in ("load", "build", "replay"))
        report.add(f"Graph of 1 GB of {kind} events, over loading them", f"{build:.2f} s, {load:.2f} s", build / load,
                   most=2)
        report.add("Replay of that, over 100 ms", f"{replay * 1000:.0f} ms", replay / 0.1, most=1)
