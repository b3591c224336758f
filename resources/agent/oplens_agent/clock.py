"""Counts and times the job's steps."""

from __future__ import annotations

import threading
import time

from .gauges import Gauges, Waits
from .history import History
from .wire import LONGEST_TIME, MARKED, STEP

READING_INTERVAL = 500_000  # In microseconds.


class StepClock:
    """Writes each step to the history, and tells whether they still come. Each call in `tick` costs a microsecond."""

    def __init__(self, history: History, waits: Waits, gauges: Gauges) -> None:
        self.count = 0
        self.history = history
        self._waits = waits
        self._gauges = gauges
        self._began = time.monotonic_ns() // 1000
        self._next_reading = 0
        self._steps, self._write, self._pack = history.steps, history.steps.memory.write, STEP.pack
        self._wraps_at = 0

    def begin(self) -> None:
        """The time since the last step was no part of the next."""
        self._began = time.monotonic_ns() // 1000

    def tick(self, flags: int, now: int) -> None:
        """`flags` are the kind, with PROFILED. `now` is in microseconds of the monotonic clock."""
        waits, duration, self._began = self._waits, now - self._began, now
        if not 0 <= duration <= LONGEST_TIME:
            duration = min(max(duration, 0), LONGEST_TIME)
        collecting = waits.take_collecting() if waits.stops else 0
        self._write(self._pack(now << 8 | flags, duration, waits.for_data, collecting))
        waits.for_data = 0
        self.count = self._steps.count = self.count + 1
        if now >= self._next_reading or self.count == self._wraps_at:
            self._wraps_at = self._steps.wrap()
            self._next_reading = now + READING_INTERVAL
            waits.thread = threading.get_ident()
            self._gauges.read()

    @property
    def kind(self) -> int:
        """Of the last step."""
        return self.history.step(self.count).kind if self.count else MARKED

    def elapsed(self) -> float:
        """Seconds in the step that is under way."""
        return (time.monotonic_ns() // 1000 - self._began) / 1e6

    def seconds_for_data(self) -> float:
        """In the step that is under way."""
        return self._waits.for_data / 1e6

    def is_running(self, patience: float) -> bool:
        """False before the first step, and in a pause of `patience` seconds that is also long for this job."""
        return self.count > 0 and self.elapsed() < max(patience, 4 * self.history.step(self.count).seconds)
