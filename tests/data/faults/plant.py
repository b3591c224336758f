"""Records small training loops, each with one habit that slows it, and healthy ones of several models.

Usage: plant.py FOLDER [CASE...]. A case that ends in `_stacks` has Python stacks. Each fault is recorded in turn with
the same loop without it, and the least disturbed of several attempts is kept. FOLDER/costs.json gets the mean step
less that of the twin, in nanoseconds.
"""
import copy
import gc
import gzip
import io
import json
import pickle
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy  # type: ignore[import]
import torch  # type: ignore[import]
from torch import nn
from torch.nn import functional  # type: ignore[import]

WARM_UP = 3
STEPS = 5
ATTEMPTS = 5
Step = Callable[[], Any]
Case = Callable[[bool], Step]
FAULTS: dict[str, Case] = {}


def fault(case: Case) -> Case:
    """A case takes whether to plant its fault, and gives the loop's body."""
    FAULTS[case.__name__] = case
    return case


def mlp(width: int = 512, depth: int = 2) -> Any:
    hidden = [layer for _ in range(depth - 1) for layer in (nn.Linear(width, width), nn.ReLU())]
    return nn.Sequential(nn.Linear(64, width), nn.ReLU(), *hidden, nn.Linear(width, 10))


def cnn() -> Any:
    return nn.Sequential(nn.Conv2d(3, 16, 3), nn.BatchNorm2d(16), nn.ReLU(), nn.MaxPool2d(2), nn.Conv2d(16, 32, 3),
                         nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(32, 10))


def nothing(*_: Any) -> None:
    pass


def training(model: Any, batch: Any = None, *, forward: Any = None, before: Any = nothing, between: Any = nothing,
             after: Any = nothing, optimizer: Any = None) -> Step:
    inputs = torch.randn(256, 64) if batch is None else batch
    labels = torch.randint(10, (len(inputs),))
    optimizer = optimizer or torch.optim.SGD(model.parameters(), lr=0.01)

    def train_step() -> None:
        before()
        optimizer.zero_grad()
        logits = (forward or model)(inputs)
        functional.cross_entropy(logits, labels).backward()
        between(model)
        optimizer.step()
        after(model, logits)
    return train_step


def add_task(place: str, task: Callable[..., Any]) -> None:
    FAULTS[task.__name__] = lambda is_on: training(mlp(), **{place: task} if is_on else {})


def augment() -> None:
    numpy.sort(numpy.random.rand(600_000))


def read_shard() -> None:
    time.sleep(0.005)


def clip_by_hand(model: Any) -> None:
    for parameter in model.parameters():
        for row in parameter.grad.chunk(32):
            if row.norm().item() > 1e-4:
                row.mul_(0.5)


def histograms(model: Any) -> None:
    for parameter in model.parameters():
        torch.quantile(parameter.grad.flatten()[:60_000], 0.99)


def keep_best(model: Any, logits: Any) -> None:
    for _ in range(4):
        copy.deepcopy(model)


def validate(model: Any, logits: Any) -> None:
    with torch.no_grad():
        model(torch.randn(1024, 64))


def validate_with_graph(model: Any, logits: Any) -> None:
    model(torch.randn(1024, 64))


def print_weights(model: Any, logits: Any) -> None:
    for parameter in model.parameters():
        print(parameter, file=io.StringIO())


def count_hits(model: Any, logits: Any) -> int:
    return sum(row.argmax().item() == 3 for row in logits)


def dump_weights(model: Any, logits: Any) -> None:
    pickle.dumps(model[0].weight.tolist() * 4)


for early in (augment, read_shard):
    add_task("before", early)
for middle in (clip_by_hand, histograms):
    add_task("between", middle)
for late in (keep_best, validate, validate_with_graph, print_weights, count_hits, dump_weights):
    add_task("after", late)


@fault
def collect(is_on: bool) -> Step:
    return training(mlp(), after=lambda *_: is_on and gc.collect())


@fault
def history(is_on: bool) -> Step:
    kept = [torch.zeros(0, 512)]

    def remember(model: Any, logits: Any) -> None:
        kept[0] = torch.cat([kept[0], torch.zeros(600, 512)])
    return training(mlp(), after=remember if is_on else nothing)


@fault
def dense_embedding(is_on: bool) -> Step:
    return training(nn.Sequential(nn.Embedding(100_000, 64, sparse=not is_on), mlp()), torch.randint(500, (256,)))


@fault
def each_sample(is_on: bool) -> Step:
    model = mlp(256)
    return training(model, torch.randn(32, 64),
                    forward=(lambda batch: torch.stack([model(row) for row in batch])) if is_on else None)


@fault
def looping_optimizer(is_on: bool) -> Step:
    model = mlp(48, 16)
    return training(model, optimizer=torch.optim.Adam(model.parameters(), fused=not is_on))


@fault
def activation_hooks(is_on: bool) -> Step:
    def log_activations(module: Any, inputs: Any, output: Any) -> None:
        output.detach().flatten().median().item()
    model = mlp()
    for layer in model if is_on else []:
        layer.register_forward_hook(log_activations)
    return training(model)


@fault
def gradient_hooks(is_on: bool) -> Step:
    def watch_gradient(gradient: Any) -> None:
        gradient.flatten().median().item()
    model = mlp()
    for parameter in model.parameters() if is_on else []:
        parameter.register_hook(watch_gradient)
    return training(model)


@fault
def recomputing(is_on: bool) -> Step:
    from torch.utils.checkpoint import checkpoint  # type: ignore[import]
    model = mlp(512, 4)
    return training(model, forward=(lambda batch: checkpoint(model, batch, use_reentrant=False)) if is_on else None)


@fault
def denormals(is_on: bool) -> Step:
    return training(mlp(), torch.randn(256, 64) * (1e-40 if is_on else 1))


@fault
def table_in_forward(is_on: bool) -> Step:
    def positions() -> Any:
        return torch.sin(torch.arange(8192)[:, None] / 1e4 ** (torch.arange(128) / 128)).cumsum(0)[:256, :10]
    model, table = mlp(), positions()
    return training(model, forward=lambda batch: model[2:](model[:2](batch) + (positions() if is_on else table)[0, 0]))


@fault
def undetached_state(is_on: bool) -> Step:
    cell, state = nn.Linear(512, 512), [torch.zeros(128, 512)]

    def train_step() -> None:
        state[0] = torch.tanh(cell(state[0] if is_on else state[0].detach()))
        state[0].sum().backward(retain_graph=is_on)
    return train_step


@fault
def two_backwards(is_on: bool) -> Step:
    model, batch = mlp(), torch.randn(256, 64)

    def train_step() -> None:
        losses = model(batch).square().mean(0)[:3]
        for loss in losses if is_on else [losses.sum()]:
            loss.backward(retain_graph=True)
    return train_step


@fault
def slow_samples(is_on: bool) -> Step:
    class Images:
        def __len__(self) -> int:
            return 10_000

        def __getitem__(self, index: int) -> Any:
            return torch.tensor(numpy.sort(numpy.random.rand(60_000 if is_on else 64))[:64])
    batches: Iterator[Any] = iter(torch.utils.data.DataLoader(Images(), batch_size=8))
    return training(mlp(), before=lambda: next(batches))


@fault
def restarted_workers(is_on: bool) -> Step:
    loader = torch.utils.data.DataLoader(torch.zeros(8, 64), batch_size=8, num_workers=1, persistent_workers=not is_on)
    return training(mlp(), before=lambda: list(loader))


def inference(model: Any, batch: Any) -> Step:
    return torch.no_grad()(lambda: model(batch).argmax(-1))  # type: ignore[no-any-return]


def encoder() -> Any:
    return nn.Sequential(nn.Embedding(1000, 96), nn.TransformerEncoderLayer(96, 4, 256, batch_first=True), nn.Flatten(),
                         nn.Linear(96 * 32, 10))


def adam(model: Any, batch: Any, **more: Any) -> Step:
    return training(model, batch, optimizer=torch.optim.AdamW(model.parameters()), **more)


HEALTHY: dict[str, Callable[[], Step]] = {
    "healthy_mlp": lambda: adam(mlp(), torch.randn(256, 64), after=lambda model, logits: logits.mean().item()),
    "healthy_cnn": lambda: training(cnn(), torch.randn(16, 3, 32, 32), before=lambda: torch.randn(16, 3, 32, 32)),
    "healthy_encoder": lambda: adam(encoder(), torch.randint(1000, (16, 32)),
                                    between=lambda model: nn.utils.clip_grad_norm_(model.parameters(), 1)),
    "healthy_inference": lambda: inference(cnn().eval(), torch.randn(32, 3, 32, 32)),
}


def record(step: Step, with_stack: bool) -> tuple[int, str]:
    """Gives the mean step and the trace."""
    schedule = torch.profiler.schedule(wait=0, warmup=WARM_UP, active=STEPS, repeat=1)
    with torch.profiler.profile(schedule=schedule, record_shapes=True, with_stack=with_stack) as profiler:
        for _ in range(WARM_UP + STEPS):
            step()
            profiler.step()
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        profiler.export_chrome_trace(file.name)
        text = Path(file.name).read_text()
    trace = json.loads(re.sub(r'"/[^"]*/(?=[^/"]*\.py\()', '"', text))
    trace.update(traceName="trace", host_name="host")
    marks = [event["dur"] for event in trace["traceEvents"] if event.get("name", "").startswith("ProfilerStep#")]
    return round(1000 * sum(marks) / len(marks)), json.dumps(trace, separators=(",", ":"))


def plant(folder: Path, name: str) -> int:
    case, with_stack = name.removesuffix("_stacks"), name.endswith("_stacks")
    runs, twins = [], []
    for _ in range(ATTEMPTS):
        runs.append(record(HEALTHY[case]() if case in HEALTHY else FAULTS[case](True), with_stack))
        twins.append(runs[-1] if case in HEALTHY else record(FAULTS[case](False), with_stack))
    (folder / f"{name}.json.gz").write_bytes(gzip.compress(min(runs)[1].encode(), mtime=0))
    return min(runs)[0] - min(twins)[0]


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    file = Path(sys.argv[1]) / "costs.json"
    costs = json.loads(file.read_text()) if file.exists() else {}
    for name in sys.argv[2:] or [case + ending for case in [*FAULTS, *HEALTHY] for ending in ("", "_stacks")]:
        costs[name] = plant(file.parent, name)
        file.write_text(json.dumps(costs, indent=1) + "\n")


if __name__ == "__main__":
    main()
