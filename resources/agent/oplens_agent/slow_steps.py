"""Samples the stack of long steps while they run, and keeps it for those that turn out far too long."""

from __future__ import annotations

import collections
import os
import threading
from types import FrameType

from .clock import StepClock
from .stacks import frames_from, is_agents
from .wire import PREFILL

# Times, in seconds.
SHORTEST_SAMPLED = 0.05
LEAST_EXCESS = 0.1
LONGEST_GAP = 0.2  # Between samples, unless the job holds on to Python's lock.

LIBRARY_PATHS = ("site-packages", "dist-packages", os.path.dirname(os.__file__) + os.sep, "<frozen")


def place_of(frame: FrameType) -> tuple[str, int, str]:
    """The file, line and function of the innermost call that is the job's own, or else of the innermost."""
    own: FrameType | None = frame
    while own and (is_agents(own) or any(path in own.f_code.co_filename for path in LIBRARY_PATHS)):
        own = own.f_back
    if own is None or (own.f_code.co_name == "<module>" and "torch" not in frame.f_code.co_filename):
        own = frame
    return own.f_code.co_filename, own.f_lineno, own.f_code.co_name


class SlowSteps:
    """Usual steps are sampled too, so that a slow one is blamed on what it did beyond them."""

    MOST_PLACES = 1000

    def __init__(self, clock: StepClock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._step = 0  # The one that the samples are of.
        self._sampled_until = 0.0
        self._told_at = 0.0
        self._seconds: dict[tuple[str, int, str], float] = collections.defaultdict(float)
        self._stacks: dict[tuple[str, int, str], list[str]] = {}
        self._usual_seconds: dict[tuple[str, int, str], float] = collections.defaultdict(float)
        self._usual_steps = 0
        self._late_places: set[tuple[str, int, str]] = set()

    def finish_step(self) -> None:
        """Judges the sampled step, if it has ended."""
        with self._lock:
            if not self._step or self._step > self._clock.count:
                return
            step = self._clock.history.step(self._step)
            if not self._keep_if_slow(step.seconds, step.kind, step.is_profiled, is_running=False):
                if len(self._usual_seconds) > self.MOST_PLACES:
                    self._usual_seconds.clear()
                    self._usual_steps = 0
                self._usual_steps += 1
                for place, seconds in self._seconds.items():
                    self._usual_seconds[place] += seconds
            self._step, self._sampled_until, self._told_at = 0, 0.0, 0.0
            self._seconds.clear()
            self._stacks.clear()
            self._late_places.clear()

    def sample(self, step: int, elapsed: float, frame: FrameType | None) -> bool:
        """Without a frame, the time since the last sample is not the job's. Returns whether to sample more often."""
        with self._lock:
            self._step = step
            if frame and len(self._seconds) < self.MOST_PLACES:
                is_late = elapsed - self._sampled_until > LONGEST_GAP
                # Python may pass its lock on only as it enters the next function, which is not to blame.
                if is_late and frame.f_lineno <= frame.f_code.co_firstlineno and frame.f_back:
                    frame = frame.f_back
                place = place_of(frame)
                if is_late:
                    self._late_places.add(place)
                self._seconds[place] += max(0.0, elapsed - self._sampled_until)
                if place not in self._stacks:
                    self._stacks[place] = frames_from(frame)
            self._sampled_until = elapsed
            # A step that never ends must be told of too.
            if elapsed >= max(1.0, min(1.5 * self._told_at, self._told_at + 60)):
                if self._keep_if_slow(elapsed, self._clock.kind, True, is_running=True):
                    self._told_at = elapsed
            return elapsed < 1.0 and not self._usual_steps

    def _keep_if_slow(self, seconds: float, kind: int, is_profiled: bool, is_running: bool) -> bool:
        history = self._clock.history
        usual = history.usual_seconds(kind, before=self._step)
        if usual is not None and self._step > 3:  # A third slow step in a row is the new pace.
            usual = max(usual, min(history.step(self._step - back).seconds for back in (1, 2)))
        # A profiler may double a step, and a prefill takes as long as its prompt is.
        least = max(LEAST_EXCESS, (usual or 0) * (2 if is_profiled else 0.5))
        is_slow = usual is not None and kind != PREFILL and seconds - usual >= least
        excess = {place: time_there - self._usual_seconds.get(place, 0) / max(self._usual_steps, 1)
                  for place, time_there in self._seconds.items()}
        places = sorted((place for place in excess if excess[place] > 0), key=excess.__getitem__, reverse=True)[:3]
        is_slow = is_slow and sum(excess[place] for place in places) >= (least if is_profiled else least / 4)
        if is_slow or self._told_at:
            history.add_slow_step({
                "step": self._step, "running": is_running, "duration_us": round(seconds * 1e6),
                "usual_us": round((usual if usual and is_slow else seconds) * 1e6),
                "places": [{"function": place[2][:100], "file": place[0][-200:], "line": place[1],
                            "time_us": round(excess[place] * 1e6), "frames": self._stacks[place],
                            "late": place in self._late_places} for place in places],
            })
        return is_slow
