"""Finds the threads that worked during a window. PyTorch's profiler sees only the one that started it."""

from __future__ import annotations

import contextlib
import threading
import time

from .threads import THREAD_NAME

HELPER_THREADS = (THREAD_NAME, "QueueFeederThread", "_pin_memory_loop")
LEAST_SHARE = 0.1
MOST_THREADS = 20


def processor_seconds() -> dict[threading.Thread, float]:
    seconds = {}
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not any(name in thread.name for name in HELPER_THREADS):
            # Linux's clock for a thread id. Unlike pthread_getcpuclockid, it is safe with a thread that has ended.
            with contextlib.suppress(OSError, TypeError):
                seconds[thread] = time.clock_gettime(~thread.native_id << 3 | 6)  # type: ignore[operator]
    return seconds


class OtherThreads:
    def __init__(self) -> None:
        self._at_start = processor_seconds()
        self._names: set[str] = set()

    def add(self, name: str) -> None:
        if len(self._names) < MOST_THREADS:
            self._names.add(name[:100])

    def busy_ones(self, window_seconds: float) -> list[str]:
        for thread, seconds in processor_seconds().items():
            if seconds - self._at_start.get(thread, 0) > LEAST_SHARE * window_seconds:
                self.add(thread.name)
        return sorted(self._names)
