"""Writes the simulated GPU job of the demo, and the same job after its two fixes. Usage: make_demo.py

Four ranks train a small GPT. Rank 2 saves samples in each step, so the others wait for it, and attention is not fused.
Nothing here was measured: a kernel takes its FLOPs and bytes over a share of an H100's peaks.
"""
import gzip
import json
import math
import random
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

RANKS, STEPS, LAYERS = 4, 6, 6
BATCH, TOKENS, WIDTH, HEADS, WORDS = 16, 1024, 1024, 16, 32768
ROWS = BATCH * TOKENS
FLOPS_A_MICROSECOND, BYTES_A_MICROSECOND, LINK_BYTES_A_MICROSECOND = 600e6, 2.6e6, 220e3
MAIN, AUTOGRAD, COMPUTE, COLLECTIVES = 4100, 4177, 7, 20
GEMM = "sm90_xmma_gemm_bf16bf16_bf16f32_f32_tn_n_tilesize128x256x64_warpgroupsize2x1x1_execute_kernel__5x_cublas"
NATIVE = "void at::native::"

Shape = list[int]
# It yields when its part of a collective could start, and is told when the last rank's could.
Program = Generator[float, float, None]
Operator = tuple[str, list[Shape], str, float]


def product(name: str, left: Shape, right: Shape) -> Operator:
    result = math.prod(left[:-1]) * right[-1]
    moved = 2 * (math.prod(left) + math.prod(right) + result)
    return name, [left, right], GEMM, max(2 * result * left[-1] / FLOPS_A_MICROSECOND, moved / BYTES_A_MICROSECOND)


def sweep(name: str, kernel: str, *shapes: Shape) -> Operator:
    moved = 2 * (sum(map(math.prod, shapes)) + math.prod(shapes[0]))
    return name, list(shapes), NATIVE + kernel, moved / BYTES_A_MICROSECOND


def linear(inputs: int, outputs: int, backward: bool) -> list[Operator]:
    if backward:
        return [product("aten::mm", [ROWS, outputs], [outputs, inputs]),
                product("aten::mm", [outputs, ROWS], [ROWS, inputs])]
    return [product("aten::mm", [ROWS, inputs], [inputs, outputs])]


def attention(fused: bool, backward: bool) -> list[Operator]:
    heads, depth = BATCH * HEADS, WIDTH // HEADS
    values, scores = [heads, TOKENS, depth], [heads, TOKENS, TOKENS]
    if fused:
        time = (10 if backward else 4) * math.prod(scores) * depth / (0.6 * FLOPS_A_MICROSECOND)
        name, kernel = ("backward", "bwd") if backward else ("forward", "fwd")
        return [(f"aten::_flash_attention_{name}", [[BATCH, TOKENS, HEADS, depth]] * 3,
                 f"void pytorch_flash::flash_{kernel}_kernel<{depth}>(Flash_params)", time)]
    pair = [product("aten::bmm", values, [heads, depth, TOKENS]), product("aten::bmm", scores, values)]
    if backward:
        return [*pair, sweep("aten::_softmax_backward_data", "softmax_warp_backward<bf16>()", scores, scores),
                pair[1], pair[1]]
    return [pair[0], sweep("aten::_softmax", "softmax_warp_forward<bf16>()", scores), pair[1]]


def block(fused: bool, backward: bool) -> dict[str, list[Operator]]:
    """By module. The order of the backward pass within a module is of no interest here."""
    stream, wide, end = [ROWS, WIDTH], [ROWS, 4 * WIDTH], "_backward" if backward else ""
    norm = sweep(f"aten::native_layer_norm{end}", f"layer_norm{end}_kernel<bf16>()", stream)
    gelu = sweep(f"aten::gelu{end}", "vectorized_elementwise_kernel<4, GeluCUDAKernelImpl>(int)", wide)
    add = sweep("aten::add", "vectorized_elementwise_kernel<4, CUDAFunctor_add<bf16>>(int)", stream, stream)
    return {"Attention": [norm, *linear(WIDTH, 3 * WIDTH, backward), *attention(fused, backward),
                          *linear(WIDTH, WIDTH, backward), add],
            "MLP": [norm, *linear(WIDTH, 4 * WIDTH, backward), gelu, *linear(4 * WIDTH, WIDTH, backward), add]}


class Rank:
    """Times are microseconds."""

    def __init__(self, rank: int, fixed: bool) -> None:
        self.rank, self.fixed, self.random = rank, fixed, random.Random(2 * rank + fixed)
        self.now, self.thread, self.launches = 1000.0, MAIN, 0
        self.free = {COMPUTE: 0.0, COLLECTIVES: 0.0}
        self.events: list[dict[str, Any]] = []
        self.forward_calls: dict[str, float] = {}

    def add(self, category: str, name: str, start: float, end: float, stream: int | None = None, **args: Any) -> None:
        place = {"pid": MAIN, "tid": self.thread} if stream is None else {"pid": 0, "tid": stream}
        self.events.append({"ph": "X", "cat": category, "name": name, **place, "ts": round(start, 3),
                            "dur": round(round(end, 3) - round(start, 3), 3), "args": args})

    def spend(self, time: float) -> None:
        self.now += time * self.random.uniform(0.9, 1.1)

    @contextmanager
    def call(self, category: str, name: str, time: float = 4, **args: Any) -> Iterator[None]:
        start = self.now
        self.spend(time)
        yield
        self.spend(1)
        self.add(category, name, start, self.now, **args)
        self.spend(1)

    @contextmanager
    def module(self, name: str, line: int) -> Iterator[None]:
        with self.call("python_function", f"nn.Module: {name}"):
            with self.call("python_function", f"model.py({line}): forward"):
                yield

    def launch(self, call: str = "cudaLaunchKernel") -> int:
        self.launches += 1
        with self.call("cuda_runtime", call, correlation=self.launches):
            return self.launches

    def work(self, category: str, name: str, time: float, **args: Any) -> None:
        correlation = self.launch("cudaLaunchKernel" if category == "kernel" else "cudaMemcpyAsync")
        start = max(self.now + 3, self.free[COMPUTE] + 1)
        self.free[COMPUTE] = start + 3 + time * self.random.uniform(0.98, 1.02)
        self.add(category, name, start, self.free[COMPUTE], COMPUTE, correlation=correlation, device=0, **args)

    def run(self, operators: list[Operator]) -> None:
        for name, shapes, kernel, time in operators:
            types = ["c10::BFloat16"] * len(shapes)
            with self.call("cpu_op", name, 14, **{"Input Dims": shapes, "Input type": types}):
                self.work("kernel", kernel, time)

    def forward(self, module: str, line: int, operators: list[Operator]) -> None:
        with self.module(module, line):
            self.forward_calls[module] = self.now
            self.run(operators)

    def backward(self, module: str, operators: list[Operator]) -> None:
        with self.call("cpu_op", "autograd::engine::evaluate_function: MmBackward0"):
            flow = {"cat": "fwdbwd", "name": "fwdbwd", "id": self.launches, "pid": MAIN}
            self.events += [{**flow, "ph": "s", "tid": MAIN, "ts": round(self.forward_calls[module], 3)},
                            {**flow, "ph": "f", "bp": "e", "tid": AUTOGRAD, "ts": round(self.now, 3)}]
            with self.call("cpu_op", "MmBackward0"):
                self.run(operators)

    def all_reduce(self, elements: int) -> Program:
        facts = {"Collective name": "allreduce", "In msg nelems": elements, "Out msg nelems": elements,
                 "Group size": RANKS, "dtype": "BFloat16", "Process Group Name": "0"}
        with self.call("cpu_op", "c10d::allreduce_"), self.call("cpu_op", "record_param_comms", 20, **facts):
            self.launch("cudaEventRecord")
            self.launch("cudaStreamWaitEvent")
            correlation = self.launch()
        start = max(self.now + 3, self.free[COMPUTE] + 1, self.free[COLLECTIVES] + 1)
        self.free[COLLECTIVES] = (yield start) + 20 + 2 * elements / LINK_BYTES_A_MICROSECOND
        self.add("kernel", "ncclDevKernel_AllReduce_Sum_bf16_RING_LL(ncclDevKernelArgsStorage<4096ul>)", start,
                 self.free[COLLECTIVES], COLLECTIVES, correlation=correlation, device=0, **facts)

    def save_samples(self) -> None:
        with self.call("python_function", "train.py(58): save_samples"):
            with self.call("cpu_op", "aten::copy_"):
                self.work("gpu_memcpy", "Memcpy DtoH (Device -> Pageable)", 60, bytes=8 * ROWS)
                with self.call("cuda_runtime", "cudaStreamSynchronize"):
                    self.now = self.free[COMPUTE] + 3
            with self.call("python_function", "tokenizer.py(112): decode", 11_000):
                pass

    def step(self) -> Program:
        with self.call("user_annotation", "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__", 180):
            pass
        with self.call("cpu_op", "aten::copy_"):
            self.work("gpu_memcpy", "Memcpy HtoD (Pinned -> Device)", 8, bytes=8 * ROWS)
        with self.module("GPT_0", 88):
            for layer in range(LAYERS):
                with self.module(f"Block_{layer}", 61):
                    for line, (name, operators) in zip((23, 47), block(self.fixed, False).items()):
                        self.forward(f"{name}_{layer}", line, operators)
            self.forward("Head_0", 74, linear(WIDTH, WORDS, False))
        if self.rank == 2 and not self.fixed:
            self.save_samples()
        with self.call("python_function", "torch/_tensor.py(570): backward", 40):
            self.thread = AUTOGRAD
            self.backward("Head_0", linear(WIDTH, WORDS, True))
            yield from self.all_reduce(WIDTH * WORDS)
            for layer in reversed(range(LAYERS)):
                for name, operators in reversed(block(self.fixed, True).items()):
                    self.backward(f"{name}_{layer}", operators)
                yield from self.all_reduce(12 * WIDTH * WIDTH)
            self.launch("cudaStreamWaitEvent")
            self.free[COMPUTE] = max(self.free.values())
            self.thread = MAIN
        with self.call("user_annotation", "Optimizer.step#AdamW.step", 150):
            weights = [LAYERS * 12 * WIDTH * WIDTH + WIDTH * WORDS]
            kernel = "multi_tensor_apply_kernel<FusedAdamMathFunctor>()"
            self.run([sweep("aten::_fused_adamw_", kernel, *[weights] * 6)])
        with self.call("cpu_op", "aten::item"), self.call("cuda_runtime", "cudaStreamSynchronize"):
            self.now = self.free[COMPUTE] + 3

    def train(self) -> Program:
        for number in range(10, 10 + STEPS):
            with self.call("user_annotation", f"ProfilerStep#{number}"):
                with self.call("python_function", "train.py(71): train_step"):
                    yield from self.step()

    def trace(self) -> dict[str, Any]:
        threads = [(MAIN, MAIN, "python"), (MAIN, AUTOGRAD, "pt_autograd_0"), (0, COMPUTE, f"stream {COMPUTE}"),
                   (0, COLLECTIVES, f"stream {COLLECTIVES}")]
        names = [{"ph": "M", "name": "thread_name", "pid": process, "tid": thread, "args": {"name": name}}
                 for process, thread, name in threads]
        names += [{"ph": "M", "name": "process_name", "pid": process, "args": {"name": name}}
                  for process, name in ((MAIN, "python"), (0, "GPU 0"))]
        return {"schemaVersion": 1, "host_name": "simulated", "record_shapes": 1, "with_stack": 1,
                "deviceProperties": [{"id": 0, "name": "Simulated H100", "numSms": 132}],
                "distributedInfo": {"backend": "nccl", "rank": self.rank, "world_size": RANKS},
                "traceEvents": [*names, *sorted(self.events, key=lambda event: float(event["ts"]))]}


def write(folder: Path, fixed: bool) -> None:
    ranks = [Rank(rank, fixed) for rank in range(RANKS)]
    programs = [rank.train() for rank in ranks]
    arrivals = [next(program) for program in programs]
    while arrivals:
        last, arrivals = max(arrivals), []
        for program in programs:
            try:
                arrivals.append(program.send(last))
            except StopIteration:
                pass
    folder.mkdir(exist_ok=True)
    for rank in ranks:
        (folder / f"rank{rank.rank}.json.gz").write_bytes(gzip.compress(json.dumps(rank.trace()).encode(), mtime=0))


if __name__ == "__main__":
    demos = Path(__file__).resolve().parents[1] / "resources/demo"
    write(demos / "Simulated GPU job", fixed=False)
    write(demos / "Simulated GPU job, fixed", fixed=True)
