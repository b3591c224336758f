"""Writes a memory snapshot of a training loop, laid out as Python's pickle lays out PyTorch's.

Frames and keys are shared, and each captured stack is a new list. The right answers go to OUTPUT.truth.
"""
import argparse
import json
import random
import struct
from pathlib import Path
from typing import BinaryIO

MIB = 1 << 20
LAYERS, TENSORS_IN_LAYER, NATIVE_FRAMES = 48, 24, 32
TORCH = "/venv/lib/python3.12/site-packages/torch"
Frame = tuple[str, int, str]


def integer(number: int) -> bytes:
    if 0 <= number < 256:
        return b"K" + bytes([number])
    if number < 1 << 31:
        return b"J" + struct.pack("<i", number)
    return b"\x8a\x07" + number.to_bytes(7, "little")


class Pickler:
    """Streams, since Python's own would need all entries in memory."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.parts: list[bytes] = []
        self.memo_size = 0
        self.known: dict[object, bytes] = {}
        file.write(b"\x80\x04")

    def put(self, opcodes: bytes) -> bytes:
        """Writes them and remembers the result. Returns how to refer to it."""
        self.parts.append(opcodes + b"\x94")
        self.memo_size += 1
        index = self.memo_size - 1
        return b"h" + bytes([index]) if index < 256 else b"j" + struct.pack("<I", index)

    def value(self, value: object) -> None:
        if isinstance(value, int):
            self.parts.append(integer(value))
        elif isinstance(value, list):
            self.put(b"]")
            self.parts.append(b"(")
            for item in value:
                self.value(item)
            self.parts.append(b"e")
        elif isinstance(value, dict):
            self.put(b"}")
            self.members(value)
        elif value in self.known:
            self.parts.append(self.known[value])
        elif isinstance(value, str):
            self.known[value] = self.put(b"\x8c" + bytes([len(value)]) + value.encode())
        elif isinstance(value, tuple):
            self.known[value] = self.put(b"}")
            self.members(dict(zip(("filename", "line", "name"), value)))

    def members(self, members: dict[str, object]) -> None:
        self.parts.append(b"(")
        for key, value in members.items():
            self.value(key)
            self.value(value)
        self.parts.append(b"u")

    def flush(self) -> None:
        content = b"".join(self.parts)
        self.file.write(b"\x95" + struct.pack("<Q", len(content)) + content)
        self.parts.clear()


def stack_of(operator: int, *python: Frame) -> list[Frame]:
    native = [("??", 0, f"c10::impl::call_{(operator + depth) % 90}()") for depth in range(NATIVE_FRAMES)]
    return native + [("??", 0, f"at::_ops::op{operator}::call()"), *python]


class Job:
    """Every tensor has a segment of its own. One line leaks 1 MiB a step."""

    def __init__(self, steps: int) -> None:
        generator = random.Random(1)
        main: Frame = ("/job/train.py", 40, "main")
        call: Frame = (f"{TORCH}/nn/modules/module.py", 1775, "_call_impl")
        count = LAYERS * TENSORS_IN_LAYER
        self.steps = steps
        self.sizes = [generator.choice((1, 2, 4, 16, 64)) * MIB for _ in range(count)]
        self.forward = [stack_of(kind, ("/job/model.py", 100 + kind, "forward"), call, call, main)
                        for kind in range(TENSORS_IN_LAYER)]
        self.backward = [stack_of(kind, ("??", 0, "torch::autograd::Engine::evaluate_function()"))
                         for kind in range(TENSORS_IN_LAYER)]
        self.weights = stack_of(0, (f"{TORCH}/nn/modules/module.py", 930, "_apply"), main)
        self.log = stack_of(1, ("/job/train.py", 47, "log"), main)
        self.time = 1_780_000_000_000_000
        self.step_ends: list[int] = []

    @staticmethod
    def address(slot: int) -> int:
        return (0x7f00 << 32) + slot * 128 * MIB

    def segments(self) -> list[object]:
        def segment(slot: int, blocks: list[tuple[int, list[Frame]]]) -> dict[str, object]:
            return {"device": 0, "address": self.address(slot), "total_size": sum(size for size, _ in blocks),
                    "stream": 0, "blocks": [
                        {"size": size, "requested_size": size, "frames": frames,
                         "state": "active_allocated" if frames else "inactive"} for size, frames in blocks]}
        slots = len(self.sizes)
        return [segment(slots, [(64 * MIB, self.weights)] * 2), segment(slots + 1, [(64 * MIB, [])]),
                segment(slots + 2, [(MIB, self.log)] * self.steps),
                *(segment(slot, [(size, [])]) for slot, size in enumerate(self.sizes))]

    def write_steps(self, pickler: Pickler) -> None:
        key = pickler.known
        listed = {id(stack): b"(" + b"".join(key[frame] for frame in stack) + b"e"
                  for stack in [*self.forward, *self.backward, self.log]}
        tail = key["compile_context"] + key["N/A"] + key["user_metadata"] + key[""] + key["frames"]

        def entry(action: str, address: int, size: int, stack: list[Frame], shared: bytes = b"") -> bytes:
            self.time += 7
            pickler.put(b"}")
            pickler.parts.append(b"".join((
                b"(", key["action"], key[action], key["addr"], integer(address), key["size"], integer(size),
                key["stream"], b"K\x00", key["time_us"], integer(self.time), tail)))
            frames = shared or pickler.put(b"]")
            pickler.parts.append((shared or listed[id(stack)]) + b"u")
            return frames

        def free(address: int, size: int, stack: list[Frame]) -> None:
            entry("free_completed", address, size, stack, entry("free_requested", address, size, stack))

        slots = len(self.sizes)
        for step in range(self.steps):
            pickler.parts.append(b"(")
            for slot, size in enumerate(self.sizes):
                entry("alloc", self.address(slot), size, self.forward[slot % TENSORS_IN_LAYER])
            for slot in reversed(range(slots)):
                stack = self.backward[slot % TENSORS_IN_LAYER]
                entry("alloc", self.address(slots + 1), 64 * MIB, stack)
                free(self.address(slot), self.sizes[slot], stack)
                free(self.address(slots + 1), 64 * MIB, stack)
                if slot % 160 == 0:  # Python writes lists in batches of about this size.
                    pickler.parts.append(b"e(")
                    pickler.flush()
            entry("alloc", self.address(slots + 2) + step * MIB, MIB, self.log)
            pickler.parts.append(b"e")
            self.step_ends.append(self.time)

    def write(self, file: BinaryIO) -> None:
        pickler = Pickler(file)
        pickler.put(b"}")
        pickler.parts.append(b"(")
        words = ["action", "alloc", "free_requested", "free_completed", "addr", "size", "stream", "time_us",
                 "compile_context", "N/A", "user_metadata", "", "frames"]
        # An entry's parts are written once beforehand, under a key that readers ignore.
        for value in ("generator", words, "segments", self.segments(), "stacks", self.forward + self.backward,
                      "device_traces"):
            pickler.value(value)
        pickler.put(b"]")
        pickler.put(b"]")
        self.write_steps(pickler)
        pickler.parts.append(b"a")
        pickler.value("external_annotations")
        pickler.value([{"name": "Optimizer.step#AdamW.step", "stage": stage, "device": 0, "time_us": end - before}
                       for end in self.step_ends for stage, before in (("START", 500), ("END", 0))])
        pickler.parts.append(b"u.")
        pickler.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=100)
    parser.add_argument("output", type=Path)
    call = parser.parse_args()
    bytes_in_step = 790_000
    job = Job(max(3, round(call.megabytes * 1e6 / bytes_in_step)))
    with call.output.open("wb") as file:
        job.write(file)
    truth = {"peak_bytes": sum(job.sizes) + (3 * 64 + job.steps - 1) * MIB, "leak": "train.py:47:log",
             "events": job.steps * (6 * len(job.sizes) + 1)}
    Path(f"{call.output}.truth").write_text(json.dumps(truth))


if __name__ == "__main__":
    main()
