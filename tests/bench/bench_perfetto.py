"""Loading the same events as a Perfetto protobuf trace and as Trace Event JSON."""
import sys
from functools import partial
from pathlib import Path

from bench_traces import query
from measuring import HERE, Options, Report, Results, generated, made, run

EVENTS = 1_000_000
STYLES: dict[str, list[str]] = {"interned": [], "inline": ["--inline"]}


def converted(trace: Path, style: str) -> Path:
    return made(trace.with_name(f"{trace.stem}-{style}.pftrace"),
                lambda out: run(sys.executable, HERE / "make_perfetto.py", *STYLES[style], trace, out))


def measure(options: Options, report: Report) -> None:
    trace = generated(options.inputs, EVENTS)
    files = {"json": trace} | {style: converted(trace, style) for style in STYLES}
    results = Results({name: partial(query, path, trace) for name, path in files.items()}, options.rounds)
    theirs = EVENTS / results.seconds("json")
    for style in STYLES:
        ours = EVENTS / results.seconds(style)
        report.add(f"Events a second, Perfetto with {style} names over JSON",
                   f"{ours / 1e6:.1f} M / {theirs / 1e6:.1f} M; {results.peak(style) / 1e6:.0f} MB", ours / theirs,
                   least=1)
