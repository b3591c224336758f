"""Turns a capture into windows."""

from __future__ import annotations

import threading
import time
from typing import Any, Callable, Sequence

from .capture import LONGEST_WINDOW, Capture, Request
from .clock import StepClock
from .devices import Devices
from .doorbell import Doorbell
from .process import Process
from .threads import HANDOVER_WAIT, POLL_INTERVAL, ThreadEnd, start_thread, wait_until
from .user_profilers import UserProfilers
from .viewer import Viewer
from .window import BEGIN_MARK, Window
from .wire import PROFILED

# Times, in seconds.
SHORTEST_STALL = 10.0
FIRST_STEP_WAIT = 2.0  # How long a request for steps waits before it settles for timed windows.
STOP_WAIT = 1.0  # How long a stop waits for the end of the step.
ANSWER_WAIT = 1.0  # How long it then waits for the job's thread, which may be stuck.


class Recorder:
    """Decides when windows open and close. It serves one capture at a time."""

    def __init__(self, torch: Any, process: Process, user_profilers: UserProfilers, devices: Devices,
                 doorbell: Doorbell, clock: StepClock) -> None:
        self.clock = clock
        self.is_working = False
        self.window: Window | None = None
        self._torch = torch
        self._process = process
        self._user_profilers = user_profilers
        self._devices = devices
        self._doorbell = doorbell
        self._capture: Capture | None = None
        self._lock = threading.RLock()
        self._was_profiling = False
        self._is_exiting = False
        self._per_thread = threading.local()

    # Called on the agent's threads.

    def is_busy(self) -> bool:
        return self._live_capture() is not None

    def start(self, viewer: Viewer, request: Request) -> None:
        with self._lock:
            previous = self._live_capture()
            if previous and previous.viewer is not viewer:
                viewer.notify("busy")
                return
            self.forget(viewer)
            capture = self._capture = Capture(viewer, request)
            capture.stand_back(self._user_profilers.any_in_use())
        start_thread(lambda: self._keep_time(capture))

    def stop(self, viewer: Viewer) -> None:
        with self._lock:
            capture = self._live_capture()
            if not capture or capture.viewer is not viewer:
                viewer.notify("done")
            elif self.window and self.window.capture is capture:
                capture.stopped_at = time.monotonic()
            else:
                capture.end("done")

    def forget(self, viewer: Viewer) -> None:
        capture = self._capture
        if capture and capture.viewer is viewer:
            capture.is_over = True

    def _keep_time(self, capture: Capture) -> None:
        """Calls on the main thread whenever there is something to do that no step is going to do."""
        while True:
            window = self.window
            if capture.is_over and not (window and window.capture is capture):
                return
            if window:
                if window.thread == threading.main_thread().ident and self._is_overdue(window):
                    self._doorbell.ring()
            elif self._needs_timed_window(capture) and not self._user_profilers.any_in_use():
                if not self._doorbell.works():
                    capture.end("failed", "The job shows no steps, and SIGURG is not free to time windows with. "
                                          "Call oplens_agent.step() in its loop.")
                self._doorbell.ring()
            with self._lock:  # An export that has begun is waited for. A window that is still open is dropped later.
                if self._is_stuck(capture):
                    capture.end("done")
            time.sleep(POLL_INTERVAL)

    # Called on the job's threads.

    def on_step(self, kind: int, earlier_ends: Sequence[int] = ()) -> None:
        """`earlier_ends` are those of steps that are only now known to be steps. A window has no marks for them."""
        if self._capture is None and not (self._user_profilers.any_ever or earlier_ends):
            return self.clock.tick(kind, time.monotonic_ns() // 1000)
        is_profiling = self.window is not None or self._user_profilers.any_in_use()
        flags = kind | PROFILED * (is_profiling or self._was_profiling)  # Stopping costs too.
        self._was_profiling = is_profiling
        for end in (*(() if self.window else earlier_ends), time.monotonic_ns()):
            self.clock.tick(flags, end // 1000)
        if self.window or self.is_busy():
            self._work_when_safe(self._pass_step_boundary)
        elif self._capture and not is_profiling:
            with self._lock:  # The next steps take the short way again.
                self._capture = self._live_capture()

    def on_step_begin(self) -> None:
        self.clock.begin()
        if window := self._own_window():
            window.mark(BEGIN_MARK)

    def on_work(self) -> None:
        """This thread calls the model."""
        if (window := self.window) and window.thread != threading.get_ident():
            window.other_threads.add(threading.current_thread().name)

    def on_doorbell(self) -> None:
        self._work_when_safe(self._open_or_close_between_steps)

    def before_graph_capture(self) -> None:
        with self._lock:  # Another thread may be synchronising the device to close a window.
            pass

    def before_user_profiler(self) -> None:
        """A process has one profiling session. Waiting longer for another thread's window could be a deadlock."""
        self._work(self._interrupt_own_window)
        wait_until(lambda: getattr(self.window, "is_overtaken", True), HANDOVER_WAIT)
        with self._lock:
            if self.window:
                self.window.is_overtaken = True

    def before_fork(self) -> None:
        """Nothing could keep a child from recording allocations, so such a window ends early."""
        window = self.window
        if window and window.capture.request.memory:
            self._work(self._complete_own_window)

    def before_exit(self) -> None:
        """Exiting with a window open crashes the process."""
        self._is_exiting = True
        self._work(self._complete_own_window)
        wait_until(lambda: self.window is None, HANDOVER_WAIT)
        with self._lock:  # Another thread may still be exporting.
            if self._capture:
                self._capture.is_over = True

    def _work_when_safe(self, action: Callable[[], None]) -> None:
        def act() -> None:
            shares_session = self.window and self.window.is_overtaken and self._user_profilers.any_in_use()
            if not shares_session and not self._devices.is_capturing_graph():
                action()

        self._work(act)

    def _work(self, action: Callable[[], None]) -> None:
        """Runs one action at a time, and turns an exception into the end of the capture."""
        with self._lock:
            if self.is_working:  # A signal handler has interrupted an action.
                return
            capture = self.window.capture if self.window else self._capture
            try:
                self.is_working = True
                action()
            except Exception as error:
                if capture:
                    capture.end("failed", f"{type(error).__name__}: {error}"[:1000])
            finally:
                self.is_working = False
                self._doorbell.forget_rings()  # Those during the work could not be heard.

    def _pass_step_boundary(self) -> None:
        window = self._own_window()
        if window and (window.next_step is None or window.is_overtaken):
            self._interrupt_own_window()  # A timed window ends once steps have begun after all.
        elif window:
            window.end_step(self.clock.kind)
            capture = window.capture
            if self._user_profilers.any_in_use():
                self._interrupt_own_window()
            elif (capture.is_over or capture.stopped_at or self._is_exiting
                  or capture.request.is_met_by(len(window.steps), window.age())):
                self._complete_own_window()
        self._open_window(self.clock.count + 1)

    def _open_or_close_between_steps(self) -> None:
        window, capture = self.window, self._live_capture()
        if window and (window.is_overtaken or self._user_profilers.any_in_use()):
            self._interrupt_own_window()
        elif window and self._is_overdue(window):
            self._complete_own_window()
        elif capture and self._needs_timed_window(capture):
            self._open_window(None)

    def _open_window(self, next_step: int | None) -> None:
        capture = self._live_capture()
        if not capture or self.window or self._is_exiting:
            return
        if next_step is not None and next_step < capture.request.first_step:
            return
        is_taken = self._user_profilers.any_in_use() or self._torch.autograd._profiler_enabled()
        capture.stand_back(is_taken)
        if is_taken:
            return
        if threading.current_thread() is not threading.main_thread() and not hasattr(self._per_thread, "end"):
            self._per_thread.end = ThreadEnd(lambda: self._work(self._end_with_thread))
        with self._user_profilers.ignored():
            if self._devices.prepare_cuda():
                capture.tell_once("lasting_cost")
            self.window = Window(self._torch, self._devices, capture, next_step)
        if next_step is not None:
            self.window.mark()
        elif capture.request.steps:
            capture.tell_once("no_steps")

    def _complete_own_window(self) -> None:
        window = self._own_window()
        if window:
            capture = window.capture
            self._close(window, send=True)
            if capture.stopped_at or not (capture.request.continuous or self._is_exiting):
                capture.end("done")

    def _end_with_thread(self) -> None:
        window = self._own_window()
        if window and not window.steps:  # Each step has a thread of its own, so no window can hold one.
            window.other_threads.add("a new thread for each step")
        self._complete_own_window()

    def _interrupt_own_window(self) -> None:
        """A single capture is owed a whole window, so it discards this one and begins again later."""
        window = self._own_window()
        if window and (window.capture.request.continuous or window.capture.stopped_at):
            self._complete_own_window()
        elif window:
            self._close(window, send=False)
        if self._capture:
            self._capture.stand_back(self._user_profilers.any_in_use())

    def _close(self, window: Window, send: bool) -> None:
        try:
            with self._user_profilers.ignored():
                window.stop()
            if send and not window.capture.is_over and not window.is_overtaken:
                window.capture.viewer.offer_window(
                    lambda: (window.export(), {"rank": self._process.place()[0], **window.summary(self.clock.history)}))
        finally:
            self._was_profiling = True
            self.window = None
            window.release()

    # Questions, asked on any thread.

    def _live_capture(self) -> Capture | None:
        capture = self._capture
        return None if capture is None or capture.is_over else capture

    def _own_window(self) -> Window | None:
        window = self.window
        return window if window and window.thread == threading.get_ident() else None

    def _needs_timed_window(self, capture: Capture) -> bool:
        has_waited = capture.request.seconds > 0 or time.monotonic() - capture.started_at >= FIRST_STEP_WAIT
        if capture.request.trigger and self.clock.count:  # A watched job that pauses has nothing to show.
            return False
        return has_waited and self._is_pausing(capture)

    def _is_pausing(self, capture: Capture) -> bool:
        """A capture of some seconds is to end on time, so it does not wait long for a step."""
        return not self.clock.is_running(LONGEST_WINDOW if capture.request.seconds else SHORTEST_STALL)

    def _is_stuck(self, capture: Capture) -> bool:
        """Whether a capture that should end waits in vain for a thread that is in native code."""
        if capture.stopped_at:
            return time.monotonic() - capture.stopped_at >= STOP_WAIT + ANSWER_WAIT
        request = capture.request
        if request.continuous or (request.steps and not self.clock.count):
            return False
        patience = max(request.seconds, FIRST_STEP_WAIT) if request.seconds else SHORTEST_STALL
        return min(self._doorbell.unheard_for(), time.monotonic() - capture.started_at) >= patience

    def _is_overdue(self, window: Window) -> bool:
        """Whether the window must close without waiting for the end of a step."""
        capture = window.capture
        if capture.is_over or window.is_overtaken or self._user_profilers.any_in_use():
            return True
        if window.next_step is None:
            return capture.stopped_at is not None or window.age() >= (capture.request.seconds or LONGEST_WINDOW)
        if capture.stopped_at and time.monotonic() - capture.stopped_at >= STOP_WAIT:
            return True
        return self._is_pausing(capture)
