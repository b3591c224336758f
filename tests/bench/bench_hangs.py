"""The verdict on the Flight Recorder dumps of 1,024 ranks with 2,000 entries each, against Python loading them."""
import json
import random
import struct
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import BUILD, Measured, Options, Report, Results, made, run, warmed

RANKS, ENTRIES, STALLED = 1024, 2000, 613
LAYERS = 48

# Each dump is dropped before the next, which spares Python's collector most of its work.
LOAD = """
import pathlib, pickle, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    with open(path, "rb") as file:
        pickle.load(file)
"""


@dataclass(frozen=True)
class Frame:
    name: str
    filename: str
    line: int


TORCH = "/opt/venv/lib/python3.12/site-packages/torch/"
INNER = [Frame("call", TORCH + "distributed/distributed_c10d.py", 2900), Frame("wrapper", TORCH + "c10d_logger.py", 81)]
OUTER = [*(Frame("_call_impl", TORCH + "nn/module.py", 1700 + n) for n in range(8)), Frame("main", "/srv/train.py", 90)]


class Pickler:
    """Writes as PyTorch does, which remembers only texts and frames. Python's own pickles are slower to load."""

    def __init__(self) -> None:
        self.references: dict[object, bytes] = {}

    def members(self, **members: Any) -> bytes:
        return b"".join(self.value(key) + self.value(value) for key, value in members.items())

    def value(self, value: Any) -> bytes:
        if isinstance(value, (str, Frame)):
            return self.references.get(value) or self.remembered(value)
        if value is None or isinstance(value, bool):
            return {None: b"N", True: b"\x88", False: b"\x89"}[value]
        if isinstance(value, int):
            code, layout = (b"K", "<B") if value < 2**8 else (b"M", "<H") if value < 2**16 else (b"\x8a\x08", "<q")
            return code + struct.pack(layout, value)
        if isinstance(value, dict):
            return b"}(" + self.members(**value) + b"u"
        items = b"".join(map(self.value, value))
        return items + b"\x86" if isinstance(value, tuple) else b"](" + items + b"e"

    def remembered(self, value: str | Frame) -> bytes:
        text = value.encode() if isinstance(value, str) else None
        first = self.value(vars(value)) if text is None else b"X" + struct.pack("<I", len(text)) + text
        slot = len(self.references)
        put, get, index = (b"q", b"h", bytes([slot])) if slot < 256 else (b"r", b"j", struct.pack("<I", slot))
        self.references[value] = get + index
        return first + put + index


def dump_of(rank: int, ranks: int, stalled: int) -> bytes:
    """Steps of tensor- and data-parallel calls, each ended by one of the world."""
    groups = [("0", "default_pg", range(ranks)),
              (str(1 + rank // 8), "tp", range(rank // 8 * 8, rank // 8 * 8 + 8)),
              (str(1 + ranks + rank % 8), "dp", range(rank % 8, ranks, 8))]
    pickler = Pickler()
    config = {name: {"name": name, "desc": desc, "ranks": str(list(members))} for name, desc, members in groups}
    head = pickler.members(version="2.10", pg_config=config, comm_lib_version="2.27.3", pg_status={})
    parts = [b"\x80\x02}(", head, pickler.value("entries"), b"]("]
    counts, jitter = [0, 0, 0], random.Random(rank)
    repeated: dict[tuple[int, bool], bytes] = {}
    for number in range(ENTRIES - (rank == stalled)):
        place, is_open = (number - ENTRIES) % (LAYERS + 1), number == ENTRIES - 1
        group = 0 if place == LAYERS else 2 if place % 4 == 3 else 1
        counts[group] += 1
        sizes = [[1024 * (1 + place % 8), 4096]]
        fixed = repeated.get((place, is_open)) or pickler.members(
            frames=[*INNER, Frame("forward", "/srv/model.py", 100 + place), *OUTER], pg_id=group,
            process_group=groups[group][:2], thread_name="python", thread_id="1400", p2p_seq_id=0,
            profiling_name=("nccl:all_reduce", "nccl:_all_gather_base", "nccl:_reduce_scatter_base")[group],
            input_sizes=sizes, input_dtypes=["BFloat16"], output_sizes=sizes, output_dtypes=["BFloat16"],
            state="scheduled" if is_open else "completed", time_discovered_started_ns=None,
            time_discovered_completed_ns=None, retired=not is_open, timeout_ms=600_000, is_p2p=False)
        if number > LAYERS:  # From the second step on, all is in the memo.
            repeated[place, is_open] = fixed
        parts += [b"}(", fixed, pickler.members(
            record_id=50_000 + number, collective_seq_id=9000 + counts[group], op_id=9000 + counts[group],
            time_created_ns=1_780_000_000 * 10**9 + number * 10**6 + jitter.randrange(10**5)), b"u"]
    return b"".join([*parts, b"eu."])


def write_dumps(folder: Path, ranks: int = RANKS, stalled: int = STALLED) -> None:
    folder.mkdir(exist_ok=True)
    for rank in range(ranks):
        (folder / f"nccl_trace_rank_{rank}").write_bytes(dump_of(rank, ranks, stalled))


def ask_oplens(dumps: Path) -> Measured:
    measured = run(BUILD / "oplens", "query", warmed(dumps), "hangs", "--format", "json", "--filter", "culprit=true")
    if [(row["rank"], row["reason"]) for row in json.loads(measured.output)["rows"]] != [(STALLED, "not_called")]:
        sys.exit("The verdict is not the planted one")
    return measured


def measure(options: Options, report: Report) -> None:
    dumps = made(options.inputs / f"dumps-{RANKS}", write_dumps)
    results = Results({"oplens": lambda: ask_oplens(dumps),
                       "python": lambda: run(sys.executable, "-c", LOAD, warmed(dumps))}, options.rounds)
    ours, theirs = results.seconds("oplens"), results.seconds("python")
    report.add(f"Python loading {RANKS:,} dumps of {ENTRIES:,} entries, over our verdict on them",
               f"{theirs:.1f} s and {ours:.2f} s", theirs / ours, least=5)
