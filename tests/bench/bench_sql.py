"""Totalling 3.7 million slices by name: `oplens sql` against the same query on a native SQLite table."""
import json
import re
import sys
import tempfile
from pathlib import Path

from measuring import BUILD, Measured, Options, Report, Results, generated, made, run, warmed

EVENTS = 5_300_000  # Flow events make no slice.
TOTALS = "SELECT name, count(*) AS count, sum(duration_ns) AS total_ns FROM slices GROUP BY name"

FILL_NATIVE = """
import csv, sqlite3, sys
rows = csv.reader(open(sys.argv[1], newline=""))
next(rows)
with sqlite3.connect(sys.argv[2]) as database:
    database.execute("CREATE TABLE slices (name TEXT, duration_ns INTEGER)")
    database.executemany("INSERT INTO slices VALUES (?, ?)", rows)
"""
QUERY_NATIVE = """
import json, sqlite3, sys, time
database = sqlite3.connect(sys.argv[1])
started = time.perf_counter()
rows = database.execute(sys.argv[2]).fetchall()
print(json.dumps({"seconds": time.perf_counter() - started, "slices": sum(row[1] for row in rows)}))
"""


def fill_native(trace: Path, database: Path) -> None:
    """Only the two columns that the query reads, which is the best case for SQLite."""
    database.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(dir=database.parent) as folder:
        rows = Path(folder) / "slices.csv"
        run(BUILD / "oplens", "sql", trace, "SELECT name, duration_ns FROM slices", "-o", rows)
        run(sys.executable, "-c", FILL_NATIVE, rows, database)


def ask_oplens(trace: Path, truth: dict[str, dict[str, int]]) -> Measured:
    """The log has the query's own time. That leaves out the load, and includes building the indexes."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "totals.json"
        measured = run("sh", "-c", '"$@" 2>&1', "sh", BUILD / "oplens", "sql", warmed(trace), TOTALS, "-o", output,
                       "--verbose")
        totals = {row.pop("name"): row for row in json.loads(output.read_text())["rows"]}
    logged = re.search(r"Answered a query in (\d+) ms", measured.output)
    if totals != truth or not logged:
        sys.exit("The totals of oplens sql are not those that the trace was made with")
    return Measured(measured.seconds, measured.peak_bytes, json.dumps({"seconds": int(logged[1]) / 1000}))


def measure(options: Options, report: Report) -> None:
    trace = generated(options.inputs, EVENTS)
    truth = json.loads(Path(f"{trace}.truth").read_text())
    native = made(options.inputs / f"slices-{EVENTS}.sqlite", lambda out: fill_native(trace, out))
    results = Results({"oplens": lambda: ask_oplens(trace, truth["names"]),
                       "native": lambda: run(sys.executable, "-c", QUERY_NATIVE, warmed(native), TOTALS)},
                      options.rounds)
    if results.figure("native", "slices") != truth["slices"]:
        sys.exit("The native table lacks slices")
    ours, theirs = results.figure("oplens", "seconds"), results.figure("native", "seconds")
    report.add(f"SQL totals of {truth['slices']:,} slices by name, over a native SQLite table",
               f"{ours:.2f} s and {theirs:.2f} s", ours / theirs, most=1)
