"""Finds and counts the job's steps."""

from __future__ import annotations

import sys
import time
import weakref
from types import FrameType
from typing import Any, Callable

SHORTEST_STALL = 10.0  # In seconds.


class StepClock:
    """Counts steps, and tells whether they are still coming."""

    def __init__(self) -> None:
        self.count = 0
        self._last_end = time.monotonic()
        self._last_duration = 0.0

    def tick(self) -> None:
        now = time.monotonic()
        self.count += 1
        self._last_duration = now - self._last_end
        self._last_end = now

    def is_running(self) -> bool:
        """False before the first step, and in a long pause such as a validation pass."""
        return self.count > 0 and time.monotonic() - self._last_end < max(SHORTEST_STALL, 4 * self._last_duration)


class OptimizerFollower:
    """Picks, from the hook calls of all optimizers, one for each step."""

    STEPS_TO_TAKE_OVER = 16  # More than a second optimizer plausibly makes within one step of the first.
    FRAMES_TO_SEARCH = 16

    def __init__(self, torch: Any) -> None:
        self._torch = torch
        self._hook_caller = torch.optim.Optimizer.profile_hook_step(lambda: None).__code__
        self._followed: Callable[[], object] = lambda: None
        self._rival_steps: dict[int, int] = {}
        self._steps_in_a_row = 0  # Of the followed one.
        self._former_rival = 0

    def ends_step(self, optimizer: object) -> bool:
        # A backward pass restores the thread's profiler state when it returns, so no window can begin or end in one.
        if self._is_nested_call() or self._torch._C._current_graph_task_id() != -1:
            return False
        followed = self._followed()
        if followed is not optimizer:
            steps = self._rival_steps[id(optimizer)] = self._rival_steps.get(id(optimizer), 0) + 1
            # A generator steps once for several steps of its critic, and that is the loop's iteration.
            ends_round = self._former_rival == id(optimizer) and 1 < self._steps_in_a_row < self.STEPS_TO_TAKE_OVER
            self._former_rival, self._steps_in_a_row = id(optimizer), 0
            if followed is not None and steps < self.STEPS_TO_TAKE_OVER and not ends_round:
                return False
            self._followed = weakref.ref(optimizer)
        self._rival_steps.clear()
        self._steps_in_a_row += 1
        return True

    def _is_nested_call(self) -> bool:
        """A `step` that calls its parent's runs the hook twice. Unlike a counter, the stack survives exceptions."""
        callers = 0
        frame: FrameType | None = sys._getframe(2)
        for _ in range(self.FRAMES_TO_SEARCH):
            if frame is None:
                break
            callers += frame.f_code is self._hook_caller
            frame = frame.f_back
        return callers > 1
