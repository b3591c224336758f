"""Runs PyTorch's profiler."""

from __future__ import annotations

import contextlib
import os
import sys
import tempfile
import threading
import time
import warnings
import weakref
from typing import Any, Iterator

from .capture import Capture
from .devices import Devices
from .history import History
from .other_threads import OtherThreads
from .threads import never_raises

STEP_MARK = "oplens::step"
BEGIN_MARK = "oplens::begin"


class OpenRanges:
    """Ends the `record_function` ranges that began in a window and are still open when it closes.

    A range that ends under a later profiler writes its end time into the freed memory of the first. Ending one twice
    is harmless. Ranges are found by standing in for their `record` attribute, as TorchScript compiles their methods.
    """

    def __init__(self, torch: Any) -> None:
        self._range_class = torch.autograd.profiler.record_function
        self._ranges: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
        self._thread = threading.get_ident()
        self._range_class.record = self

    def __set__(self, instance: object, handle: object) -> None:
        vars(instance)["record"] = handle
        if handle is not None and threading.get_ident() == self._thread:
            self._ranges[id(instance)] = instance

    def stop_watching(self) -> None:
        if vars(self._range_class).get("record") is self:
            del self._range_class.record

    def end_all(self) -> None:
        self.stop_watching()
        for innermost in reversed(list(self._ranges.values())):
            self._range_class.__exit__(innermost, None, None, None)


class Window:
    """One run of PyTorch's profiler. It belongs to the thread that made it."""

    _is_first = True

    def __init__(self, torch: Any, devices: Devices, capture: Capture, next_step: int | None) -> None:
        """Without `next_step` the window is timed, and has no marks."""
        self.capture = capture
        self.next_step = next_step
        self.thread = threading.get_ident()
        self.steps: list[tuple[int, float]] = []  # The kind and the seconds of each whole one.
        self.is_overtaken = False  # A profiler on another thread has ended Kineto's session.
        self._torch = torch
        self._devices = devices
        self.other_threads = OtherThreads()
        self._asked_at = time.monotonic()
        request = capture.request
        with self._silence() if Window._is_first else contextlib.nullcontext():
            self._profile = torch.profiler.profile(
                activities=devices.activities(),
                record_shapes=request.shapes, profile_memory=request.memory, with_stack=request.stacks)
            with self._turned_off_on_failure():
                self._profile.start()
        Window._is_first = False
        self._ranges = OpenRanges(torch)
        self._opened_at = self._marked_at = self._stopped_at = time.monotonic()
        self._busy_threads: list[str] = []

    def age(self) -> float:
        return time.monotonic() - self._opened_at

    def mark(self, name: str = STEP_MARK) -> None:
        # A range from step to step would cross the optimizer's own range, inside which the hook runs.
        with self._torch.autograd.profiler.record_function(name):
            pass
        self._marked_at = time.monotonic()

    def end_step(self, kind: int) -> None:
        self.steps.append((kind, time.monotonic() - self._marked_at))
        self.mark()

    def stop(self) -> None:
        self._stopped_at = time.monotonic()
        self._busy_threads = self.other_threads.busy_ones(self.age())
        with self._turned_off_on_failure():
            self._ranges.end_all()
            if self.is_overtaken:  # Stopping without a session crashes.
                self._profile.profiler._prepare_trace()
            if self._devices.is_capturing_graph():  # It cannot wait, as at an exit, so it must not synchronise.
                vars(self._profile.profiler).update(use_device=None, use_cuda=False)
            self._profile.stop()

    def export(self) -> bytes:
        with tempfile.TemporaryDirectory(prefix="oplens-trace-") as folder:
            path = os.path.join(folder, "trace.json")
            self._profile.export_chrome_trace(path)
            with open(path, "rb") as file:
                return file.read()

    def summary(self, history: History) -> dict[str, Any]:
        """Call it after the export, which is part of the cost."""
        return {
            "first_step": self.next_step if self.steps else None,
            "kinds": [kind for kind, _ in self.steps[:100_000]],
            "trigger": self.capture.request.trigger,
            "other_threads": self._busy_threads,
            "cost_ns": self._cost_ns(history),
            "end_ns": time.time_ns(),
            "duration_ns": round((time.monotonic() - self._asked_at) * 1e9),
        }

    def _cost_ns(self, history: History) -> int | None:
        """The pauses to start, stop and export, and what the median step took beyond those without a profiler."""
        usual = {kind: history.usual_seconds(kind, before=self.next_step or 0) for kind in dict(self.steps)}
        excess = sorted(seconds - known for kind, seconds in self.steps if (known := usual[kind]) is not None)
        if not excess:
            return None
        pauses = self._opened_at - self._asked_at + time.monotonic() - self._stopped_at
        return round((pauses + max(excess[(len(excess) - 1) // 2], 0) * len(self.steps)) * 1e9)

    def release(self) -> None:
        """The profile refers to itself, so its events would otherwise wait for the garbage collector."""
        self._profile.profiler = None

    def mute_in_child(self) -> None:
        """A forked child would record for ever. It cannot stop the profiler, which may be using its parent's GPU."""
        self._ranges.stop_watching()
        self._torch.autograd._enable_record_function(False)
        if self.capture.request.stacks:
            sys.setprofile(None)

    def undo_in_child(self) -> None:
        """A child that trains needs a working profiler, and is not one that inherited a GPU."""
        self._torch.autograd._enable_record_function(True)
        if self.thread == threading.get_ident():
            self.stop()

    @contextlib.contextmanager
    def _turned_off_on_failure(self) -> Iterator[None]:
        """A profiler that is left on crashes the job at its next start, or at its exit."""
        try:
            yield
        except BaseException:
            with never_raises():
                if self._torch.autograd._profiler_enabled():
                    self._torch.autograd._disable_profiler()
            with never_raises():
                self._torch.autograd.profiler._run_on_profiler_stop()
            raise

    @staticmethod
    @contextlib.contextmanager
    def _silence() -> Iterator[None]:
        """Kineto reads its log level at the first start, and by default logs every start and stop to stderr."""
        with warnings.catch_warnings(), contextlib.ExitStack() as undo:
            warnings.simplefilter("ignore")
            if "KINETO_LOG_LEVEL" not in os.environ:
                os.environ["KINETO_LOG_LEVEL"] = "6"
                undo.callback(os.environ.pop, "KINETO_LOG_LEVEL")
            yield
