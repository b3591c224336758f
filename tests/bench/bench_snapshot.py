"""Opening a large memory snapshot against Python's pickle.load, and scrolling through it."""
import json
import os
import sys
from pathlib import Path

from measuring import BUILD, HERE, Options, Report, Results, made, run, warmed

OPLENS = BUILD / "oplens"
# Only ever on the file that this suite has made. It leaves at once, so that freeing the objects is not counted.
PYTHON_LOAD = "import os, pickle, sys; snapshot = pickle.load(open(sys.argv[1], 'rb')); os._exit(0)"


def measure(options: Options, report: Report) -> None:
    megabytes = int(os.environ.get("SNAPSHOT_MEGABYTES", "1000"))
    path = warmed(made(options.inputs / f"snapshot-{megabytes}.pickle",
                       lambda out: run(sys.executable, HERE / "make_snapshot.py", "--megabytes", megabytes, out)))
    results = Results({
        "python": lambda: run(sys.executable, "-c", PYTHON_LOAD, path),
        "query": lambda: run(OPLENS, "query", path, "memory", "--format", "json"),
        "window": lambda: run(BUILD / "oplens_snapshot_bench", path),
    }, options.rounds)
    truth = json.loads(Path(f"{path}.truth").read_text())
    row = json.loads(results.runs["query"][0].output)["rows"][0]
    answer = json.loads(results.runs["window"][0].output)["answer"]
    if any(row[name] != truth[name] for name in ("peak_bytes", "events")) or truth["leak"] not in answer:
        sys.exit(f"The snapshot was misread: {row}, {answer}")

    python, query = (results.seconds(name, options.processor_time) for name in ("python", "query"))
    size = f"{path.stat().st_size / 1e9:.1f} GB"
    report.add(f"`pickle.load` of a {size} snapshot, over its peak in Oplens", f"{python:.1f} s / {query:.2f} s",
               python / query, least=5)
    python, window = results.seconds("python"), results.figure("window", "open")
    report.add("The same, over opening it in the window", f"{python:.1f} s / {window:.2f} s", python / window, least=5)
    ours, theirs = results.peak("window"), results.peak("python")
    report.add("The window's memory, over Python's", f"{ours / 2**20:.0f} MiB / {theirs / 2**20:.0f} MiB",
               ours / theirs, most=0.25)
    p99 = results.figure("window", "p99")
    report.add("A frame of its chart at the 99th percentile, over 16.7 ms", f"{1e3 * p99:.1f} ms", p99 / 0.0167, most=1)
