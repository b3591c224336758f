"""Records a small training loop with one planted fault, or with none.

Usage: plant.py FOLDER [FAULT...]. Each is recorded with and without Python stacks.
"""

import copy
import gc
import gzip
import io
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import torch


class Job:
    def __init__(self, fault: str) -> None:
        self.fault = fault
        self.embedding = torch.nn.Embedding(150_000 if fault == "dense_embedding" else 500, 64)
        self.layers = torch.nn.Sequential(torch.nn.Linear(64, 512), torch.nn.ReLU(), torch.nn.Linear(512, 512),
                                          torch.nn.ReLU(), torch.nn.Linear(512, 10))
        self.model = torch.nn.Sequential(self.embedding, self.layers)
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.01)
        self.history = torch.zeros(0, 512)
        self.objects = [[index] for index in range(100_000 if fault == "collect" else 0)]

    def step(self) -> None:
        if self.fault in BEFORE:
            BEFORE[self.fault](self)
        loss = torch.nn.functional.cross_entropy(self.model(torch.randint(500, (256,))), torch.randint(10, (256,)))
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
        if self.fault in AFTER:
            AFTER[self.fault](self)


def augment(job: Job) -> None:
    numpy.sort(numpy.random.rand(600_000))


def collect(job: Job) -> None:
    gc.collect()


def keep_best(job: Job) -> None:
    for _ in range(4):
        copy.deepcopy(job.model)


def validate(job: Job) -> None:
    with torch.no_grad():
        job.model(torch.randint(500, (1024,)))


def histograms(job: Job) -> None:
    for parameter in job.model.parameters():
        torch.quantile(parameter.grad.flatten(), 0.99)


def print_weights(job: Job) -> None:
    for parameter in job.model.parameters():
        print(parameter, file=io.StringIO())


def remember(job: Job) -> None:
    job.history = torch.cat([job.history, torch.zeros(1500, 512)])


BEFORE: dict[str, Callable[[Job], None]] = {"augment": augment}
AFTER: dict[str, Callable[[Job], None]] = {
    "collect": collect, "deep_copy": keep_best, "validate": validate, "histograms": histograms,
    "print": print_weights, "history": remember, "sleep": lambda job: time.sleep(0.005)}


def record(fault: str, with_stack: bool, path: Path) -> None:
    torch.manual_seed(0)
    job = Job(fault)
    schedule = torch.profiler.schedule(wait=0, warmup=2, active=6, repeat=1)
    with torch.profiler.profile(schedule=schedule, record_shapes=True, with_stack=with_stack) as profiler:
        for _ in range(8):
            job.step()
            profiler.step()
    plain = path.with_suffix("")
    profiler.export_chrome_trace(str(plain))
    trace: dict[str, Any] = json.loads(plain.read_text().replace(str(Path(__file__).resolve().parent) + "/", ""))
    plain.unlink()
    trace.update(traceName=path.name, host_name="host")
    path.write_bytes(gzip.compress(json.dumps(trace, separators=(",", ":")).encode(), mtime=0))


if __name__ == "__main__":
    torch.set_num_threads(1)
    for name in sys.argv[2:] or ["healthy", "dense_embedding", *BEFORE, *AFTER]:
        for stacks in (False, True):
            record(name, stacks, Path(sys.argv[1]) / f"{name}{'_stacks' if stacks else ''}.json.gz")
