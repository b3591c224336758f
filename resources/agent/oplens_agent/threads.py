"""Works and waits on threads without disturbing the job."""

from __future__ import annotations

import contextlib
import os
import signal
import threading
import time
from typing import Callable

THREAD_NAME = "oplens"

# Times, in seconds.
POLL_INTERVAL = 0.02
HANDOVER_WAIT = 2.0  # How long the job may be kept waiting for another thread, or for the viewer at exit.


def never_raises() -> contextlib.suppress:
    """KeyboardInterrupt and SystemExit still pass, because they belong to the job."""
    return contextlib.suppress(Exception)


def start_thread(work: Callable[[], None]) -> None:
    def run() -> None:
        with never_raises():
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())  # Signals are for the job's threads.
            work()

    threading.Thread(target=run, name=THREAD_NAME, daemon=True).start()


def wait_until(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(POLL_INTERVAL)


class ThreadEnd:
    """Kept in a thread-local variable, it calls a function on that thread as the thread ends."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        self._owner = os.getpid(), threading.get_ident()

    def __del__(self) -> None:
        with never_raises():
            if self._owner == (os.getpid(), threading.get_ident()):
                self._callback()
