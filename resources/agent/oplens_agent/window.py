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

STEP_MARK = "oplens::step"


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

    def __init__(self, torch: Any, capture: Capture, next_step: int | None) -> None:
        """Without `next_step` the window is timed, and has no marks."""
        self.capture = capture
        self.next_step = next_step
        self.thread = threading.get_ident()
        self.whole_steps = 0
        self._torch = torch
        request = capture.request
        with self._silence() if Window._is_first else contextlib.nullcontext():
            self._profile = torch.profiler.profile(
                activities=torch.profiler.supported_activities(),
                record_shapes=request.shapes, profile_memory=request.memory, with_stack=request.stacks)
            self._profile.start()
        Window._is_first = False
        self._ranges = OpenRanges(torch)
        self._opened_at = time.monotonic()

    def age(self) -> float:
        return time.monotonic() - self._opened_at

    def mark(self) -> None:
        # A range from step to step would cross the optimizer's own range, inside which the hook runs.
        with self._torch.autograd.profiler.record_function(STEP_MARK):
            pass

    def stop(self) -> None:
        try:
            self._ranges.end_all()
        finally:
            self._profile.stop()

    def export(self) -> bytes:
        with tempfile.TemporaryDirectory(prefix="oplens-trace-") as folder:
            path = os.path.join(folder, "trace.json")
            self._profile.export_chrome_trace(path)
            with open(path, "rb") as file:
                return file.read()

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
