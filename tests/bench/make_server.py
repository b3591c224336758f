"""Writes a simulated vLLM run under graph replay, with the captures of its graphs, into a folder.

Its scheduler is slow, and now and then a long prompt joins a step. Times are nanoseconds until they are written.
"""
import argparse
import itertools
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

GRAPH_SIZES = (16, 24, 32, 40, 48)
WIDTH = 4096
LINKS = itertools.count(1)


class Call(NamedTuple):
    operator: str
    kernel: str
    time: int
    shapes: str = ""


def product(kernel: str, rows: int, inner: int, columns: int) -> Call:
    """At 3.5 TB/s or 650 TFLOP/s, whichever takes longer."""
    time = max(2 * inner * columns / 3500, 2 * rows * inner * columns / 650_000) + 40 * min(rows, 64)
    shapes = f'"Input Dims":[[{rows},{inner}],[{inner},{columns}]],"Input type":["c10::BFloat16","c10::BFloat16"]'
    return Call("aten::mm", f"nvjet_tst_{kernel}_TNT", round(time), shapes)


def model(layers: int, rows: int, context: int) -> Iterator[Call]:
    norm = Call("_C::fused_add_rms_norm", "vllm::fused_add_rms_norm_kernel", 2500 + 8 * rows)
    yield Call("aten::embedding", "indexSelectSmallIndex", 3000)
    for _ in range(layers):
        yield from (norm, product("192x16", rows, WIDTH, 6144),
                    Call("vllm::unified_attention", "flash::flash_fwd_splitkv_kernel", 6000 + context),
                    product("64x16", rows, WIDTH, WIDTH), norm, product("256x16", rows, WIDTH, 28672),
                    Call("_C::silu_and_mul", "vllm::act_and_mul_kernel", 3000 + 25 * rows),
                    product("128x16", rows, 14336, WIDTH))
    yield from (norm, product("384x16", min(rows, GRAPH_SIZES[-1]), WIDTH, 128256))


def span(category: str, name: str, start: int, time: int, arguments: str = "") -> str:
    place = '"pid":0,"tid":7' if category == "kernel" else '"pid":1,"tid":1'
    return (f'{{"ph":"X","cat":"{category}","name":"{name}",{place},"ts":{start / 1000:.3f},"dur":{time / 1000:.3f},'
            f'"args":{{{arguments}}}}}')


def launch(call: Call, now: int, link: str) -> Iterator[str]:
    yield span("cpu_op", call.operator, now, 11_000, call.shapes)
    yield span("cuda_runtime", "cudaLaunchKernel", now + 5000, 5000, link)


def new_link() -> str:
    return f'"correlation":{next(LINKS)}'


def capture(layers: int, size: int) -> Iterator[str]:
    now = 1_000_000
    yield span("cuda_runtime", "cudaStreamBeginCapture", now, 5000)
    for call in model(layers, size, 0):
        now += 12_000
        yield from launch(call, now, new_link())
    yield span("cuda_runtime", "cudaStreamEndCapture", now + 12_000, 5000)
    yield span("user_annotation", f"capture_{size}_FULL", 999_000, now - 980_000)


def serve(layers: int, steps: int, chance: random.Random) -> Iterator[str]:
    now = free = 1_000_000
    requests = 30
    for step in range(steps):
        requests = min(max(requests + chance.choice((-2, -1, 0, 0, 1, 2)), 12), GRAPH_SIZES[-1])
        prompt = chance.randrange(1500, 2500) if step % 40 == 25 else 0
        context = requests * (900 + 4 * (step % 300))
        size = 0 if prompt else min(size for size in GRAPH_SIZES if size >= requests)
        start, link = now, new_link()
        if size:
            yield span("cuda_runtime", "cudaGraphLaunch", now + 1000, 60_000, link)
            now += 62_000
        for call in model(layers, size or requests + prompt, context + 30 * prompt):
            if not size:
                link = new_link()
                yield from launch(call, now, link)
                now += 12_000
            time = call.time + chance.randrange(call.time // 30)
            free = max(free + 800, now)
            yield span("kernel", call.kernel, free, time, f'"stream":7,{link}')
            free += time
        name = (f"execute_{requests + prompt}_context_{int(prompt > 0)}(sq{prompt}sk{prompt}sqsq0sqsk0)"
                f"_generation_{requests}(sq{requests}sk{context}sqsq0sqsk0)")
        yield span("user_annotation", name, start, now - start)
        link = new_link()
        yield from launch(Call("aten::argmax", "", 0), now + 1000, link)
        free = max(free + 800, now + 12_000) + 30_000
        yield span("kernel", "at::native::reduce_kernel", free - 30_000, 30_000, f'"stream":7,{link}')
        yield span("cuda_runtime", "cudaStreamSynchronize", now + 13_000, free - now - 8000, new_link())
        time = 700_000 + 15_000 * requests + chance.randrange(100_000)
        yield span("python_function", "vllm/v1/core/sched/scheduler.py(210): schedule", free + 10_000, time)
        now = free + time + 20_000


def write(path: Path, events: Iterable[str]) -> None:
    devices = json.dumps([{"id": 0, "name": "NVIDIA H200"}])
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        file.write(f'{{"schemaVersion":1,"deviceProperties":{devices},"traceEvents":[')
        file.writelines(("," if place else "") + "\n" + event for place, event in enumerate(events))
        file.write("\n]}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--layers", type=int, default=16)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for size in GRAPH_SIZES:
        write(options.folder / f"capture_traces/graph_capture_rank_0.{size}.json", capture(options.layers, size))
    write(options.folder / "server.json", serve(options.layers, options.steps, random.Random(options.seed)))


if __name__ == "__main__":
    main()
