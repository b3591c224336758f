"""Records small training loops before and after a known change, beside this file. Usage: record_pairs.py [CASE...]

Other load only ever slows a run, so each is made several times and the quickest is kept.
"""
import gzip
import json
import os
import re
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch  # type: ignore[import]
from torch import nn
from torch.profiler import ProfilerActivity, profile, schedule  # type: ignore[import]

HERE = Path(__file__).parent
UNRECORDED, RECORDED, ATTEMPTS = 3, 5, 10


@dataclass
class Rank:
    load_ms: float = 0  # For each batch.
    sorts: int = 0
    rounds: int = 1  # Of the module Refine.
    with_stack: bool = False


RUNS = {
    "loader": [Rank(load_ms=40)],
    "loader_after": [Rank(load_ms=10)],
    "module": [Rank(rounds=4, with_stack=True)],
    "module_after": [Rank(rounds=1, with_stack=True)],
    "ranks": [Rank(sorts=4), Rank(load_ms=120)],
    "ranks_without_sorts": [Rank(), Rank(load_ms=120)],
    "ranks_without_loader": [Rank(sorts=4), Rank()],
}


class Batches(torch.utils.data.IterableDataset):  # type: ignore[misc]
    def __init__(self, load_ms: float) -> None:
        self.load_ms, self.batch = load_ms, torch.randn(512, 256)

    def __iter__(self) -> Any:
        while True:
            if self.load_ms:
                time.sleep(self.load_ms / 1000)
            yield self.batch


class Refine(nn.Module):  # type: ignore[misc]
    def __init__(self, rounds: int) -> None:
        super().__init__()
        self.rounds, self.weight = rounds, nn.Parameter(torch.eye(256))

    def forward(self, x: Any) -> Any:
        for _ in range(self.rounds):
            x = x @ self.weight
        return x


def train(rank: int, ranks: list[Rank], folder: str) -> None:
    own = ranks[rank]
    torch.set_num_threads(1)
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(256, 256), Refine(own.rounds), nn.Linear(256, 10))
    if len(ranks) > 1:
        torch.distributed.init_process_group("gloo", f"file://{folder}/store", rank=rank, world_size=len(ranks))
        model = nn.parallel.DistributedDataParallel(model)
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-4)
    batches = iter(torch.utils.data.DataLoader(Batches(own.load_ms), batch_size=None))
    scores = torch.randn(150_000)
    with profile(activities=[ProfilerActivity.CPU], with_stack=own.with_stack,
                 schedule=schedule(wait=1, warmup=UNRECORDED - 1, active=RECORDED, repeat=1),
                 on_trace_ready=lambda done: done.export_chrome_trace(f"{folder}/rank{rank}.json")) as profiler:
        for _ in range(UNRECORDED + RECORDED):
            batch = next(batches)
            for _ in range(own.sorts):
                scores.sort()
            optimizer.zero_grad()
            model(batch).mean().backward()
            optimizer.step()
            profiler.step()
    if len(ranks) > 1:
        torch.distributed.barrier()
    os._exit(0)  # Shutting gloo down can hang.


def attempt(ranks: list[Rank]) -> tuple[float, list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        torch.multiprocessing.start_processes(train, (ranks, folder), len(ranks), start_method="fork")
        texts = [Path(f"{folder}/rank{rank}.json").read_text() for rank in range(len(ranks))]
    events = json.loads(texts[0])["traceEvents"]
    return statistics.mean(event["dur"] for event in events if event["name"].startswith("ProfilerStep#")), texts


def neutral(text: str) -> str:
    text = re.sub(r'"(traceName|host_name)": *"[^"]*"', r'"\1": "recorded"', text)
    return text.replace(f"{HERE.resolve()}/", "").replace(sys.prefix, "/opt/python")


if __name__ == "__main__":
    torch.optim.SGD([torch.ones(1)])  # Its slow imports are then done once for all.
    names = sys.argv[1:] or list(RUNS)
    attempts = [{name: attempt(RUNS[name]) for name in names} for _ in range(ATTEMPTS)]
    for name in names:
        (HERE / name).mkdir(exist_ok=True)
        for number, text in enumerate(min(made[name] for made in attempts)[1]):
            (HERE / name / f"rank{number}.json.gz").write_bytes(gzip.compress(neutral(text).encode(), mtime=0))
