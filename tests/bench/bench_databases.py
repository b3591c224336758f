"""Opening an Nsight Systems export, against the sqlite3 shell reading its rows."""
import json
import sqlite3
from pathlib import Path

from measuring import BUILD, Options, Report, Results, made, run, warmed

LAUNCHES = 2_000_000  # Each is a call and a kernel, and every other one has a range: 5 million rows.
TABLES = ("CUPTI_ACTIVITY_KIND_RUNTIME", "CUPTI_ACTIVITY_KIND_KERNEL", "NVTX_EVENTS")
SCRIPT = f"""
CREATE TABLE StringIds(id INTEGER PRIMARY KEY, value TEXT);
CREATE TEMP VIEW launch AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {LAUNCHES})
    SELECT i, 1000000000 + i * 10000 AS t, (1 << 48) + (4242 << 24) AS pid FROM n;
INSERT INTO StringIds SELECT i + 1, 'void at::native::kernel_' || i || '<float>(float*, int)' FROM launch LIMIT 200;
INSERT INTO StringIds VALUES (0, 'cudaLaunchKernel_v7000');
CREATE TABLE {TABLES[0]} AS SELECT t + 1000 AS start, t + 5000 AS end, 0 AS eventClass, pid + 4242 AS globalTid,
    i + 1 AS correlationId, 0 AS nameId, 0 AS returnValue, NULL AS callchainId FROM launch;
CREATE TABLE {TABLES[1]} AS SELECT t + 6000 AS start, t + 9000 + i * 7919 % 6000 AS end, 0 AS deviceId, 1 AS contextId,
    NULL AS greenContextId, 7 AS streamId, i + 1 AS correlationId, pid AS globalPid, i % 200 + 1 AS demangledName,
    i % 200 + 1 AS shortName, i % 200 + 1 AS mangledName, 1 AS launchType, 1 AS cacheConfig, 32 AS registersPerThread,
    1024 AS gridX, 1 AS gridY, 1 AS gridZ, 256 AS blockX, 1 AS blockY, 1 AS blockZ, 0 AS staticSharedMemory,
    16384 AS dynamicSharedMemory, 0 AS localMemoryPerThread, 232783872 AS localMemoryTotal, i AS gridId,
    32768 AS sharedMemoryExecuted, NULL AS graphNodeId, 0 AS sharedMemoryLimitConfig FROM launch;
CREATE TABLE {TABLES[2]} AS SELECT t AS start, t + CASE i % 2000 WHEN 0 THEN 19999000 ELSE 19000 END AS end,
    59 AS eventType, NULL AS rangeId, NULL AS category, NULL AS color,
    CASE i % 2000 WHEN 0 THEN 'step ' || (i / 2000)
        ELSE 'aten::op_' || (i % 100) || ', seq = ' || i || ', op_id = ' || i END AS text,
    pid + 4242 AS globalTid, NULL AS endGlobalTid, NULL AS textId, 0 AS domainId FROM launch WHERE i % 2 = 0;
"""


def make_export(path: Path) -> None:
    connection = sqlite3.connect(path)
    connection.executescript(SCRIPT)
    connection.close()


def measure(options: Options, report: Report) -> None:
    export = warmed(made(options.inputs / "nsight-5m.sqlite", make_export))
    reads = (f"SELECT * FROM {table}" for table in TABLES)
    shell = ("sqlite3", "-readonly", export, ".output /dev/null", *reads)
    results = Results({"shell": lambda: run(*shell),
                       "summary": lambda: run(BUILD / "oplens", "query", export, "summary", "--format", "json"),
                       "window": lambda: run(BUILD / "oplens_window_bench", "overview", export)}, options.rounds)
    if json.loads(results.runs["summary"][0].output)["rows"][0]["slices"] != LAUNCHES * 5 // 2:
        raise SystemExit("The export's rows were not all read.")
    seconds, baseline = results.figure("window", "open"), results.seconds("shell")
    report.add("An Nsight export of 5 million rows to its Overview, over `sqlite3` reading them",
               f"{seconds:.2f} s / {baseline:.2f} s", seconds / baseline, most=2)
    peak, size = results.peak("window"), export.stat().st_size
    report.add("Its peak memory, over the file's size", f"{peak / 1e6:.0f} MB / {size / 1e6:.0f} MB", peak / size,
               most=1)
