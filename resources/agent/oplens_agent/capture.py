"""What a viewer has asked for, and how far that has got."""

from __future__ import annotations

import time
from typing import Any, NamedTuple

from .viewer import Viewer

# Times, in seconds.
SHORTEST_WINDOW = 0.1  # Each window costs a stop and an export, which must not dominate fast steps.
LONGEST_WINDOW = 1.0  # Keeps a continuous view of slow steps fresh. Also the length of a timed window by default.


class Request(NamedTuple):
    """A start command."""

    continuous: bool
    steps: int
    seconds: float
    shapes: bool
    memory: bool
    stacks: bool
    first_step: int  # The window waits for it.
    trigger: str  # Why the viewer asks, which the window is to say.

    @staticmethod
    def parse(command: dict[str, Any]) -> Request:
        steps, seconds = int(command.get("steps") or 0), float(command.get("seconds") or 0)
        if (steps > 0) == (seconds > 0):
            raise ValueError("exactly one of steps and seconds must be above 0")
        continuous, shapes, memory, stacks = (
            bool(command.get(key)) for key in ("continuous", "shapes", "memory", "stacks"))
        return Request(continuous, max(steps, 0), max(seconds, 0), shapes, memory, stacks,
                       int(command.get("first_step") or 0), str(command.get("trigger") or "")[:100])

    def is_met_by(self, steps: int, seconds: float) -> bool:
        if self.seconds:
            return seconds >= self.seconds
        if self.continuous:
            return seconds >= LONGEST_WINDOW or (steps >= self.steps and seconds >= SHORTEST_WINDOW)
        return steps >= self.steps


class Capture:
    """One viewer's request, from its start command to its end."""

    def __init__(self, viewer: Viewer, request: Request) -> None:
        self.viewer = viewer
        self.request = request
        self.started_at = time.monotonic()
        self.stopped_at: float | None = None
        self.is_over = False
        self._standing_back = False
        self._told: set[str] = set()
        viewer.notify("started")

    def stand_back(self, standing_back: bool) -> None:
        if standing_back != self._standing_back and not self.is_over:
            self._standing_back = standing_back
            self.viewer.notify("user_profiler" if standing_back else "started")

    def tell_once(self, code: str) -> None:
        if code not in self._told:
            self._told.add(code)
            self.viewer.notify(code)

    def end(self, code: str, detail: str = "") -> None:
        if not self.is_over:
            self.is_over = True
            self.viewer.notify(code, detail)
