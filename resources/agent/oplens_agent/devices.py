"""Keeps the profiler from disturbing the job's accelerators."""

from __future__ import annotations

import contextlib
import functools
import os
import weakref
from typing import Any, Callable, Iterator

from .threads import HANDOVER_WAIT, never_raises, wait_until


class Devices:
    """Knows which accelerators the job uses, and when it captures a graph, which synchronising would ruin."""

    def __init__(self, torch: Any, before_capture: Callable[[], None]) -> None:
        self._torch = torch
        self._capturing: weakref.WeakSet[object] = weakref.WeakSet()
        self._dumps: set[object] = set()
        graph = torch.cuda.CUDAGraph
        begin, end = graph.capture_begin, graph.capture_end

        @functools.wraps(begin)
        def watched_begin(instance: object, *args: Any, **kwargs: Any) -> Any:
            with never_raises():
                self._capturing.add(instance)
                wait_until(lambda: not self._dumps, HANDOVER_WAIT)
                before_capture()
            try:
                return begin(instance, *args, **kwargs)
            except BaseException:
                self._capturing.discard(instance)
                raise

        @functools.wraps(end)
        def watched_end(instance: object, *args: Any, **kwargs: Any) -> Any:
            try:
                return end(instance, *args, **kwargs)
            finally:
                self._capturing.discard(instance)

        graph.capture_begin, graph.capture_end = watched_begin, watched_end

    def is_capturing_graph(self) -> bool:
        """On any thread through PyTorch, or on this one through another library."""
        cuda = self._torch.cuda
        return len(self._capturing) > 0 or bool(cuda.is_initialized() and cuda.is_current_stream_capturing())

    @contextlib.contextmanager
    def holding_off_captures(self) -> Iterator[bool]:
        """Gives whether none is under way. A dump asks the device about its events, which would ruin one."""
        dump = object()
        self._dumps.add(dump)
        try:
            yield len(self._capturing) == 0
        finally:
            self._dumps.discard(dump)

    def is_initialised(self, backend: str) -> bool:
        return bool(getattr(getattr(self._torch, backend, None), "is_initialized", lambda: False)())

    def activities(self) -> list[Any]:
        """The profiler synchronises each device that it records, which would initialise one that is unused."""
        return [activity for activity in self._torch.profiler.supported_activities() if self._is_in_use(activity.name)]

    def prepare_cuda(self) -> bool:
        """Returns whether CUPTI will stay attached after the window, which goes on costing the job time.

        Tearing it down races with the job's CUDA calls, and crashes with graphs before CUDA 12.6. Kineto's default
        differs between versions, so it is turned off in all of them, unless the user has chosen.
        """
        if not self._torch.cuda.is_initialized() or getattr(self._torch.version, "hip", None):
            return False
        return os.environ.setdefault("TEARDOWN_CUPTI", "0") != "1"

    def allocated_bytes(self) -> int | None:
        """On the current device. The allocator knows it without asking the device."""
        cuda = self._torch.cuda
        if not cuda.is_initialized():
            return None
        return int(cuda.memory_stats_as_nested_dict()["allocated_bytes"]["all"]["current"])

    def copy_without_waiting(self, tensor: Any) -> tuple[Any, Any]:
        """Returns a copy on the host, and the event after which that is filled."""
        backend = getattr(self._torch, tensor.device.type)
        copy, event = tensor.detach().to("cpu", non_blocking=True), backend.Event()
        event.record(backend.current_stream(tensor.device))
        return copy, event

    def _is_in_use(self, activity: str) -> bool:
        name = self._torch._C._get_privateuse1_backend_name() if activity == "PrivateUse1" else activity.lower()
        return bool(getattr(getattr(self._torch, name, None), "is_initialized", lambda: True)())
