"""Watches the job's own profilers."""

from __future__ import annotations

import contextlib
import functools
import threading
import weakref
from typing import Any, Callable, Iterator

from .threads import never_raises


class UserProfilers:
    """Knows which of the job's own profilers are in use. PyTorch shows that only while one records."""

    def __init__(self, torch: Any, before_start: Callable[[], None]) -> None:
        self._before_start = before_start
        self._in_use: weakref.WeakSet[object] = weakref.WeakSet()
        self.any_ever = False  # Quicker to ask than any_in_use().
        self._watch(torch.profiler.profile, "start", "stop")
        self._watch(torch.autograd.profiler.profile, "_prepare_trace", "__exit__")
        self._watch(torch.autograd.profiler.emit_nvtx, "__enter__", "__exit__")
        self._watch(torch.autograd.profiler.emit_itt, "__enter__", "__exit__")
        with contextlib.suppress(AttributeError):
            self._watch(torch.autograd.profiler_legacy.profile, "__enter__", "__exit__")
        self._agent_call = threading.local()

    def any_in_use(self) -> bool:
        return len(self._in_use) > 0

    @contextlib.contextmanager
    def ignored(self) -> Iterator[None]:
        """The agent's own profiler starts through the same methods."""
        self._agent_call.active = True
        try:
            yield
        finally:
            self._agent_call.active = False

    def _watch(self, profiler_class: type, start_name: str, stop_name: str) -> None:
        start, stop = getattr(profiler_class, start_name), getattr(profiler_class, stop_name)

        @functools.wraps(start)
        def watched_start(profiler: object, *args: Any, **kwargs: Any) -> Any:
            with never_raises():
                if getattr(profiler, "enabled", True) and not getattr(self._agent_call, "active", False):
                    self.any_ever = True
                    self._in_use.add(profiler)
                    self._before_start()
            return start(profiler, *args, **kwargs)

        @functools.wraps(stop)
        def watched_stop(profiler: object, *args: Any, **kwargs: Any) -> Any:
            try:
                return stop(profiler, *args, **kwargs)
            finally:
                with never_raises():
                    self._in_use.discard(profiler)

        setattr(profiler_class, start_name, watched_start)
        setattr(profiler_class, stop_name, watched_stop)
