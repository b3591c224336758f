"""Picks one call for each step, among those of several optimizers or models."""

from __future__ import annotations

import sys
import weakref
from types import FrameType
from typing import Any, Callable


class Follower:
    """Follows the first caller, until another shows that it sets the loop's pace."""

    STEPS_TO_TAKE_OVER = 16  # More than a second one plausibly makes within one step of the first.

    def __init__(self) -> None:
        self._followed: Callable[[], object] = lambda: None
        self._rival_steps: dict[int, int] = {}
        self._steps_in_a_row = 0  # Of the followed one.
        self._former_rival = 0

    def ends_step(self, caller: object) -> bool:
        followed = self._followed()
        if followed is not caller:
            steps = self._rival_steps[id(caller)] = self._rival_steps.get(id(caller), 0) + 1
            # A generator steps once for several steps of its critic, and that is the loop's iteration.
            ends_round = self._former_rival == id(caller) and 1 < self._steps_in_a_row < self.STEPS_TO_TAKE_OVER
            self._former_rival, self._steps_in_a_row = id(caller), 0
            if followed is not None and steps < self.STEPS_TO_TAKE_OVER and not ends_round:
                return False
            self._followed = weakref.ref(caller)
        self._rival_steps.clear()
        self._steps_in_a_row += 1
        return True


class OptimizerFollower:
    """Picks, from the hook calls of all optimizers, one for each step."""

    FRAMES_TO_SEARCH = range(16)
    CALLS_TO_TRUST = Follower.STEPS_TO_TAKE_OVER  # After so many of one optimizer alone, its stack is not searched.

    def __init__(self, torch: Any) -> None:
        self._backward_pass = torch._C._current_graph_task_id
        self._hook_caller = torch.optim.Optimizer.profile_hook_step(lambda: None).__code__
        self._follower = Follower()
        self._sole: Callable[[], object] = lambda: None
        self._plain_calls = 0

    def ends_step(self, optimizer: object) -> bool:
        # A backward pass restores the thread's profiler state when it returns, so no window can begin or end in one.
        if self._backward_pass() != -1:
            return False
        if optimizer is self._sole() and self._plain_calls > self.CALLS_TO_TRUST:
            return True
        is_nested = self._is_nested_call()
        self._plain_calls = self._plain_calls + 1 if optimizer is self._sole() and not is_nested else 0
        self._sole = weakref.ref(optimizer)
        return not is_nested and self._follower.ends_step(optimizer)

    def _is_nested_call(self) -> bool:
        """A `step` that calls its parent's runs the hook twice. Unlike a counter, the stack survives exceptions."""
        callers, hook_caller = 0, self._hook_caller
        frame: FrameType | None = sys._getframe(2)
        for _ in self.FRAMES_TO_SEARCH:
            if frame is None:
                break
            callers += frame.f_code is hook_caller
            frame = frame.f_back
        return callers > 1
