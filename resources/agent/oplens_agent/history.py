"""Keeps what the job did before anyone attached."""

from __future__ import annotations

import json
import mmap
import struct
import time
from typing import Any, Iterator, NamedTuple

from .wire import KIND_BITS, LOG, PROFILED, READING, SLOW_STEP, STEP

MOST_RECORDS = 1_000_000
MOST_NAMES = 32
MOST_SLOW_STEPS = 200
RECORDS_IN_PACKET = 16_384


class Ring:
    """The newest records of one size. Its pages cost memory only once they are written to."""

    def __init__(self, layout: struct.Struct) -> None:
        self.count = 0
        self._layout = layout
        self._capacity = MOST_RECORDS + RECORDS_IN_PACKET  # So that a reader's oldest records are not written over.
        self.memory = mmap.mmap(-1, self._capacity * layout.size + mmap.PAGESIZE, mmap.MAP_PRIVATE)

    def add(self, *fields: float) -> None:
        self.memory.write(self._layout.pack(*fields))
        self.count += 1
        self.wrap()

    def wrap(self) -> int:
        """Whoever writes to `memory` itself calls this at the count that it returned last."""
        self.memory.seek(self.count % self._capacity * self._layout.size)
        return self.count - self.count % self._capacity + self._capacity

    def at(self, index: int) -> tuple[int, ...]:
        return self._layout.unpack_from(self.memory, index % self._capacity * self._layout.size)

    def read(self, first: int) -> tuple[int, int, bytes]:
        """A packet's worth from `first` on, or from the oldest. Returns where they begin and end, too."""
        first = max(first, self.count - MOST_RECORDS)
        place = first % self._capacity
        count = min(self.count - first, RECORDS_IN_PACKET, self._capacity - place)
        return first, first + count, self.memory[place * self._layout.size:(place + count) * self._layout.size]


class PastStep(NamedTuple):
    seconds: float
    kind: int
    is_profiled: bool


class History:
    """The newest steps and readings, and the slowest steps. The job's threads write, and the agent's read."""

    def __init__(self) -> None:
        self.steps = Ring(STEP)
        self.readings = Ring(READING)
        self.names: dict[tuple[str, str], int] = {}
        self.slow_steps: dict[int, dict[str, Any]] = {}
        self._usual: dict[int, float] = {}
        self.clock_offset = time.time_ns() // 1000 - time.monotonic_ns() // 1000

    def step(self, number: int) -> PastStep:
        end_and_flags, duration, _, _ = self.steps.at(number - 1)
        return PastStep(duration / 1e6, end_and_flags & KIND_BITS, bool(end_and_flags & PROFILED))

    def usual_seconds(self, kind: int, before: int) -> float | None:
        """The median of the latest steps of a kind that no profiler slowed. The job's first step is no example."""
        recent = (self.step(number) for number in range(max(2, before - 32), before))
        times = sorted(step.seconds for step in recent if step.kind == kind and not step.is_profiled)
        if len(times) >= 3:
            self._usual[kind] = times[len(times) // 2]
        return self._usual.get(kind)

    def add_reading(self, step: int, name: str, unit: str, value: float) -> None:
        if (name, unit) in self.names or len(self.names) < MOST_NAMES:
            self.readings.add(step << 8 | self.names.setdefault((name, unit), len(self.names)), value)

    def add_slow_step(self, slow_step: dict[str, Any]) -> None:
        """It replaces what was known of that step while it ran."""
        kept = {**self.slow_steps, slow_step["step"]: slow_step}
        if len(kept) > MOST_SLOW_STEPS:
            del kept[min(self.slow_steps, key=lambda step: int(kept[step]["duration_us"] - kept[step]["usual_us"]))]
        self.slow_steps = kept


class HistoryReader:
    """Tells one viewer what it has not yet heard."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._next_step = 0
        self._next_reading = 0
        self._slow_steps: dict[int, dict[str, Any]] = {}

    def news(self, rank: int | None) -> Iterator[tuple[int, bytes]]:
        """Each packet's kind and payload."""
        history = self._history
        known, self._slow_steps = self._slow_steps, history.slow_steps
        last_step, last_reading = history.steps.count, history.readings.count
        while self._next_step < last_step or self._next_reading < last_reading:
            first, self._next_step, steps = history.steps.read(self._next_step)
            _, self._next_reading, readings = history.readings.read(self._next_reading)
            head = {"rank": rank, "first_step": first + 1, "steps": self._next_step - first,
                    "clock_us": history.clock_offset, "names": list(history.names)}
            yield LOG, json.dumps(head).encode() + b"\n" + steps + readings
        for number, slow_step in self._slow_steps.items():
            if known.get(number) is not slow_step:
                yield SLOW_STEP, json.dumps(slow_step).encode()
