"""Joins the parts in a process that has imported torch."""

from __future__ import annotations

import atexit
import json
import os
import socket
import sys
import threading
from typing import Any, Sequence

from .capture import Request
from .clock import StepClock
from .devices import Devices
from .doorbell import Doorbell
from .dumps import Dumps
from .frameworks import follow_frameworks
from .gauges import Gauges, Waits
from .history import History, HistoryReader
from .inference import ModelCalls
from .listener import Listener
from .lookout import Lookout
from .process import Process
from .recorder import Recorder
from .stacks import stacks_of_threads
from .steps import OptimizerFollower
from .threads import never_raises, start_thread
from .user_profilers import UserProfilers
from .viewer import Viewer
from .window import Window
from .wire import HELLO, MARKED, STACKS, TRAINING, WIRE_VERSION


class Agent:
    """Connects the recorder to PyTorch, to the life of the process and to viewers."""

    def __init__(self, torch: Any) -> None:
        self._torch = torch
        self._process = Process(torch)
        self._optimizers = OptimizerFollower(torch)
        self._user_profilers = UserProfilers(torch, lambda: self._recorder.before_user_profiler())
        self._devices = Devices(torch, lambda: self._recorder.before_graph_capture())
        self._doorbell = Doorbell(lambda: self._recorder.on_doorbell())
        self._waits = Waits(torch)
        self._calls = ModelCalls(torch, self._process, lambda: self._recorder, self._on_found_step)
        self._job_marks_steps = False
        self._inherited_window: Window | None = None
        self._begin_process()

        # This keeps torch.compile from tracing the hook, but costs more than the hook. PyTorch 2.0 lacks it.
        untraced = getattr(torch, "_disable_dynamo", lambda function: function)(self._on_optimizer_step)
        is_compiling = getattr(getattr(torch, "compiler", None), "is_dynamo_compiling", lambda: True)

        def hook(optimizer: object, args: object, kwargs: object) -> None:
            if is_compiling():
                untraced(optimizer)
            else:
                self._on_optimizer_step(optimizer)

        sys.modules["torch.optim.optimizer"].register_optimizer_step_post_hook(hook)
        follow_frameworks(self._calls)
        os.register_at_fork(before=lambda: self._recorder.before_fork(), after_in_child=self._after_fork_in_child)
        atexit.register(self._exit)

        if self._process.is_spawned():
            start_thread(self._listen_unless_data_loader)
        elif not self._process.is_support_program():
            self._listen()

    def on_marked_step(self) -> None:
        is_first_mark = not self._job_marks_steps
        self._job_marks_steps = True
        if is_first_mark:
            self._calls.stand_down()
        if not (is_first_mark and self._recorder.clock.count):  # This one has been counted already.
            self._on_step(MARKED)

    def _on_optimizer_step(self, optimizer: object) -> None:
        try:
            if not self._job_marks_steps and self._optimizers.ends_step(optimizer):
                if not self._calls.job_trains:
                    self._calls.on_training()
                self._on_step(TRAINING)
        except Exception:
            pass

    def _on_found_step(self, kind: int, earlier_ends: Sequence[int]) -> None:
        if not self._job_marks_steps:
            self._on_step(kind, earlier_ends)

    def _on_step(self, kind: int, earlier_ends: Sequence[int] = ()) -> None:
        if self._inherited_window:
            window, self._inherited_window = self._inherited_window, None
            with never_raises():
                window.undo_in_child()
        if not self._has_tried_to_listen:  # Whatever takes steps is worth attaching to.
            self._listen()
        self._recorder.on_step(kind, earlier_ends)

    def _begin_process(self) -> None:
        self._history = History()
        self.gauges = Gauges(self._torch, self._devices, self._history)
        self._recorder: Recorder = Recorder(self._torch, self._process, self._user_profilers, self._devices,
                                            self._doorbell, StepClock(self._history, self._waits, self.gauges))
        self._lookout = Lookout(self._recorder, self._waits, self._calls)
        self._listener: Listener | None = None
        self._listener_lock = threading.Lock()
        self._has_tried_to_listen = False

    def _after_fork_in_child(self) -> None:
        """Most forked children load data, so a child listens only from its first step."""
        listener, window = self._listener, self._recorder.window
        self._begin_process()
        with never_raises():
            if listener:
                listener.leave_to_parent()
            if window:
                self._inherited_window = window
                window.mute_in_child()

    def _listen_unless_data_loader(self) -> None:
        if not self._process.is_data_loader_worker():
            self._listen()

    def _listen(self) -> None:
        with self._listener_lock, never_raises():
            if self._has_tried_to_listen:
                return
            self._has_tried_to_listen = True
            self._listener = Listener(self._serve)
            start_thread(self._lookout.run)
            if self._torch.multiprocessing.parent_process():  # Its forked workers end without running atexit.
                sys.modules["multiprocessing.util"].Finalize(None, self._exit, exitpriority=0)

    def _exit(self) -> None:
        with self._listener_lock:
            listener, self._listener = self._listener, None
            self._has_tried_to_listen = True
        if listener:
            with never_raises():
                self._recorder.before_exit()
                self._lookout.slow_steps.finish_step()
            with never_raises():
                listener.close()

    def _serve(self, viewer: Viewer) -> None:
        viewer.send(HELLO, self._hello())
        try:
            for payload in viewer.commands():
                self._obey(viewer, payload)
        finally:
            self._recorder.forget(viewer)

    def _hello(self) -> dict[str, Any]:
        rank, world_size = self._process.place()
        return {
            "oplens_agent": WIRE_VERSION,  # First, because recordings are recognised by it.
            "pid": os.getpid(),
            "job": self._process.job(),
            "rank": rank,
            "world_size": world_size,
            "command": self._process.command(),
            "host": socket.gethostname(),
            "torch": str(self._torch.__version__),
            "steps": self._recorder.clock.count,
            "busy": self._recorder.is_busy(),
            "keeps_history": True,
            "takes_dumps": True,
        }

    def _obey(self, viewer: Viewer, payload: bytes) -> None:
        try:
            command = json.loads(payload)
            if command.get("command") == "start":
                self._recorder.start(viewer, Request.parse(command))
                self._lookout.search()
            elif command.get("command") == "watch":
                reader = HistoryReader(self._history)
                viewer.keep_up(lambda: reader.news(self._process.place()[0]))
            elif command.get("command") == "stop":
                self._recorder.stop(viewer)
            elif command.get("command") == "stacks":
                viewer.send(STACKS, stacks_of_threads())
            elif command.get("command") == "dump":
                viewer.send_dump(*Dumps(self._torch, self._devices).take(str(command.get("what"))))
        except Exception as error:
            self._recorder.forget(viewer)
            viewer.notify("failed", f"{type(error).__name__}: {error}"[:1000])
