"""Measures what a step waits for and what memory it leaves, without a profiler and without waiting for a device."""

from __future__ import annotations

import collections
import functools
import gc
import itertools
import mmap
import threading
import time
from typing import Any, Callable

from .devices import Devices
from .history import History
from .threads import never_raises
from .wire import LONGEST_TIME


def summed_clock(total: collections.deque[int]) -> property:
    """Each reading of this property puts the sum of the times of all its readings in `total`."""
    return property(functools.partial(next, map(total.append, itertools.accumulate(iter(time.monotonic_ns, None)))))


class Waits:
    """The time in data loaders and in the garbage collector, in microseconds of the step that is under way."""

    def __init__(self, torch: Any) -> None:
        self.thread = threading.main_thread().ident  # That which takes the steps. Others wait at no cost.
        self.for_data = 0
        self.is_in_loader = False
        self.stops: collections.deque[int] = collections.deque(maxlen=1)  # Empty unless one has ended.
        self._starts = collections.deque([0], 1)
        self._collected = 0
        # Python drops an exception in such a callback, so one with bytecode would now and then swallow a Ctrl+C.
        phases = type("Phases", (), {"start": summed_clock(self._starts), "stop": summed_clock(self.stops)})
        gc.callbacks.append(functools.partial(getattr, phases()))
        loaders = torch.utils.data.dataloader
        loaders.DataLoader.__iter__ = self._timed(loaders.DataLoader.__iter__)
        loaders._BaseDataLoaderIter.__next__ = self._timed(loaders._BaseDataLoaderIter.__next__)

    def take_collecting(self) -> int:
        total = (self.stops.pop() - self._starts[0]) // 1000
        if total < self._collected:  # Another thread is in the middle of a collection.
            return 0
        since, self._collected = total - self._collected, total
        return min(since, LONGEST_TIME)

    def _timed(self, method: Callable[[object], object]) -> Callable[[object], object]:
        @functools.wraps(method)
        def timed(loader: object) -> object:
            if self.is_in_loader or threading.get_ident() != self.thread:
                return method(loader)
            self.is_in_loader, start = True, time.monotonic_ns()
            try:
                return method(loader)
            finally:
                self.for_data = min(self.for_data + (time.monotonic_ns() - start) // 1000, LONGEST_TIME)
                self.is_in_loader = False

        return timed


class Gauges:
    """Adds readings to the history: memory, and the values that the job reports."""

    MOST_COPIES = 64

    def __init__(self, torch: Any, devices: Devices, history: History) -> None:
        self._torch = torch
        self._devices = devices
        self._history = history
        self._copies: collections.deque[tuple[int, str, Any, Any]] = collections.deque()

    def read(self) -> None:
        """At the end of a step, when its activations are gone."""
        step = self._history.steps.count
        with never_raises(), open("/proc/self/statm", "rb", buffering=0) as file:
            self._history.add_reading(step, "host_memory", "bytes", int(file.read(200).split()[1]) * mmap.PAGESIZE)
        with never_raises():
            if (allocated := self._devices.allocated_bytes()) is not None:
                self._history.add_reading(step, "device_memory", "bytes", allocated)
                self._take_finished_copies()

    def report(self, name: str, value: Any) -> None:
        step, name = self._history.steps.count + 1, name[:100]
        if not isinstance(value, self._torch.Tensor):
            self._history.add_reading(step, name, "", float(value))
        elif value.device.type == "cpu":
            self._history.add_reading(step, name, "", float(value.detach()))
        elif value.numel() == 1 and not self._devices.is_capturing_graph():
            self._take_finished_copies()
            if len(self._copies) < self.MOST_COPIES:
                self._copies.append((step, name, *self._devices.copy_without_waiting(value)))

    def _take_finished_copies(self) -> None:
        while self._copies and not self._devices.is_capturing_graph() and self._copies[0][3].query():
            step, name, copy, _ = self._copies.popleft()
            self._history.add_reading(step, name, "", float(copy))
