"""Reaches the main thread of a job that takes no steps."""

from __future__ import annotations

import signal
import threading
import time
from types import FrameType
from typing import Callable

from .threads import never_raises


class Doorbell:
    """Gets the main thread to run a function, through a signal that is ignored by default and hardly ever used."""

    SIGNAL = signal.SIGURG

    # Starting the profiler imports modules and changes the state that autograd and the profiler are working with.
    DELICATE_MODULES = ("importlib", "_frozen_importlib", "torch.autograd", "torch.profiler")

    def __init__(self, answer: Callable[[], None]) -> None:
        self._answer = answer
        self._first_unheard_ring: float | None = None
        if threading.current_thread() is threading.main_thread() and signal.getsignal(self.SIGNAL) == signal.SIG_DFL:
            signal.signal(self.SIGNAL, self._handle)
            signal.siginterrupt(self.SIGNAL, False)  # Native code may not expect its system calls to be interrupted.

    def works(self) -> bool:
        return signal.getsignal(self.SIGNAL) == self._handle

    def ring(self) -> None:
        """A ring at a bad moment goes unanswered, so callers repeat it."""
        main_thread = threading.main_thread().ident
        if main_thread is not None and self.works():
            self._first_unheard_ring = self._first_unheard_ring or time.monotonic()
            signal.pthread_kill(main_thread, self.SIGNAL)

    def forget_rings(self) -> None:
        self._first_unheard_ring = None

    def unheard_for(self) -> float:
        """How long the main thread has run no Python since it was rung for."""
        since = self._first_unheard_ring
        return time.monotonic() - since if since else 0.0

    def _handle(self, number: int, frame: FrameType | None) -> None:
        self.forget_rings()
        with never_raises():
            while frame is not None:
                if str(frame.f_globals.get("__name__")).startswith(self.DELICATE_MODULES):
                    return
                frame = frame.f_back
            self._answer()
