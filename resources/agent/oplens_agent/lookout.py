"""Looks at the job's threads a few times a second, for a slow step and for a model that takes steps."""

from __future__ import annotations

import sys
import time

from .gauges import Waits
from .inference import ModelCalls
from .recorder import Recorder
from .slow_steps import SHORTEST_SAMPLED, SlowSteps
from .threads import POLL_INTERVAL, never_raises
from .wire import GENERATION, INFERENCE, PREFILL

# Times, in seconds.
LOOK_INTERVAL = 0.1  # Each look takes Python's lock from the job.
SEARCH_INTERVAL = 0.005
SEARCH_TIME = 2.0


class Lookout:
    def __init__(self, recorder: Recorder, waits: Waits, calls: ModelCalls) -> None:
        self.slow_steps = SlowSteps(recorder.clock)
        self._recorder = recorder
        self._waits = waits
        self._calls = calls
        self._searches_until = 0.0

    def search(self) -> None:
        """A viewer is waiting for steps, and a small model is seldom seen at work."""
        self._searches_until = time.monotonic() + SEARCH_TIME

    def run(self) -> None:
        while True:
            interval = LOOK_INTERVAL
            with never_raises():
                interval = self._look()
            time.sleep(interval)

    def _look(self) -> float:
        """Returns the time until the next."""
        clock = self._recorder.clock
        step, elapsed = clock.count + 1, clock.elapsed()
        self.slow_steps.finish_step()
        if elapsed < SHORTEST_SAMPLED:
            return LOOK_INTERVAL
        frames = sys._current_frames()
        try:
            if not self._calls.calls_under_way:
                for frame in frames.values():
                    self._calls.look_for_model(frame)
            if step == 1:
                return SEARCH_INTERVAL if time.monotonic() < self._searches_until else LOOK_INTERVAL
            is_idle = clock.kind in (INFERENCE, PREFILL, GENERATION) and not (
                self._calls.calls_under_way or self._waits.is_in_loader or self._calls.job_trains)
            own = None if is_idle or self._recorder.is_working else frames.get(self._waits.thread or 0)
            is_unusual = clock.count < step and self.slow_steps.sample(step, elapsed, own)
            return POLL_INTERVAL if is_unusual else LOOK_INTERVAL
        finally:
            frames.clear()  # They hold the job's tensors, and this frame.
