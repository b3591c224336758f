"""Finds steps in the calls of a model, where no optimizer marks them."""

from __future__ import annotations

import builtins
import contextlib
import functools
import threading
import time
from types import FrameType
from typing import Any, Callable, Iterator, Sequence

from .process import Process
from .recorder import Recorder
from .steps import Follower
from .threads import never_raises
from .wire import EVALUATION, GENERATION, INFERENCE, PREFILL, TRAINING


class Caller:
    """One model on one thread."""


class ThreadCalls(threading.local):
    def __init__(self) -> None:
        self.is_in_call = False
        self.is_in_batch = False  # Of a framework's evaluation, which is one step however often it calls a model.
        self.next_of_generation: int | None = None  # The kind of the next call, while `generate` runs.
        self.callers: dict[int, Caller] = {}


class ModelCalls:
    """Ends a step after each call of the outermost module.

    A hook on all modules would cost too much, and torch.compile would trace it. One on a module would be pickled with
    it. So only the class of a module that was seen to be the outermost is given a `__call__` of its own.
    """

    CALLS_TO_EVALUATE = 8  # More than a training step plausibly makes of a teacher or an encoder.
    SHORTEST_PAUSE = 0.1  # In seconds.
    TRAINING_WAIT = 10.0  # In seconds. Until then, a job of several ranks may be about to train.
    TRACERS = ("torch._", "torch.fx", "torch.jit", "torch.export", "torch.autograd", "torch.onnx")

    def __init__(self, torch: Any, process: Process, recorder: Callable[[], Recorder],
                 end_step: Callable[[int, Sequence[int]], None]) -> None:
        self.job_trains = False
        self.calls_under_way = 0
        self._torch = torch
        self._process = process
        self._recorder = recorder
        self._end_step = end_step
        self._is_compiling = getattr(getattr(torch, "compiler", None), "is_compiling", lambda: False)
        self._graph_nodes = getattr(torch.autograd, "_get_sequence_nr", lambda: 0)
        self._own_calls: dict[type, object] = {}  # Each followed class, with the `__call__` that it had.
        self._follower = Follower()
        self._thread = ThreadCalls()
        self._is_needed = True
        self._first_seen = 0.0
        self._last_nodes = 0
        self._last_call = 0.0
        self._last_step = 0
        self._calls_in_a_row = 0
        self._calls_to_evaluate = self.CALLS_TO_EVALUATE
        self._pending_ends: list[int] = []

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """cloudpickle copies a script's classes with their methods. There, the `__call__` finds None in its place."""
        return type(None), ()

    def on_training(self) -> None:
        """What was seen before the first update was the training's own forward pass."""
        self.job_trains = True
        self._let_go()

    def stand_down(self) -> None:
        """The job marks its steps itself."""
        self._is_needed = False
        self._let_go()

    def _let_go(self) -> None:
        while self._own_calls:
            module_class, own_call = self._own_calls.popitem()
            if own_call:
                setattr(module_class, "__call__", own_call)
            else:
                delattr(module_class, "__call__")

    def look_for_model(self, frame: FrameType | None) -> None:
        """Called on the agent's thread, with the stack of one of the job's."""
        call, code = None, self._torch.nn.Module._call_impl.__code__
        is_traced = False
        while frame is not None:
            if frame.f_code is code:
                call, is_traced = frame, False
            elif call and frame.f_code.co_name != "__call__":
                is_traced |= str(frame.f_globals.get("__name__")).startswith(self.TRACERS)
            frame = frame.f_back
        if call and not is_traced and self._counts_calls():
            self._first_seen = self._first_seen or time.monotonic()
            may_train = self._process.has_peers() and time.monotonic() - self._first_seen < self.TRAINING_WAIT
            module = call.f_locals["self"]
            if not (getattr(module, "training", False) and (self.job_trains or may_train)):
                self._follow(type(module))

    @contextlib.contextmanager
    def generating(self, model: object) -> Iterator[None]:
        thread, outer = self._thread, self._thread.next_of_generation
        with never_raises():
            if outer is None and isinstance(model, self._torch.nn.Module) and self._counts_calls():
                self._follow(type(model))
                thread.next_of_generation = PREFILL
                if not self.calls_under_way:
                    self._recorder().on_step_begin()
        self.calls_under_way += 1
        try:
            yield
        finally:
            self.calls_under_way -= 1
            thread.next_of_generation = outer

    @contextlib.contextmanager
    def in_batch(self, kind: int) -> Iterator[None]:
        thread, is_nested = self._thread, self._thread.is_in_batch
        thread.is_in_batch = True
        self.calls_under_way += 1
        try:
            yield
        finally:
            self.calls_under_way -= 1
            thread.is_in_batch = is_nested
        if not is_nested:
            with never_raises():
                self._end_step(kind, [])

    def _counts_calls(self) -> bool:
        """Ranks that train are compared by step number, and one may evaluate or generate more than another."""
        return self._is_needed and not (self.job_trains and self._process.has_peers())

    def _follow(self, module_class: Any) -> None:
        if module_class in self._own_calls:
            return
        own_call = self._own_calls[module_class] = vars(module_class).get("__call__")
        is_compiling, has_gradients = self._is_compiling, self._torch.is_grad_enabled

        def __call__(module: Any, /, *args: Any, **kwargs: Any) -> Any:
            # A bare `super` would put this class in the closure, for cloudpickle to look for.
            call = own_call.__get__(module) if own_call else getattr(builtins.super(module_class, module), "__call__")
            if (self is None or is_compiling() or (has_gradients() and getattr(module, "training", False))
                    or self._thread.is_in_call):
                return call(*args, **kwargs)
            return self._call_outermost(module, functools.partial(call, *args, **kwargs))

        module_class.__call__ = __call__

    def _call_outermost(self, module: object, call: Callable[[], object]) -> object:
        thread = self._thread
        is_step = thread.next_of_generation is not None or (not thread.is_in_batch and self._counts_calls())
        with never_raises():
            self._recorder().on_work()
            if is_step and not self.calls_under_way:
                self._skip_pause()
        thread.is_in_call = True
        self.calls_under_way += 1
        try:
            result = call()
        finally:
            self.calls_under_way -= 1
            thread.is_in_call = False
        self._last_call = time.monotonic()
        with never_raises():
            if is_step and self._torch._C._current_graph_task_id() == -1:
                self._after_call(module, thread)
        return result

    def _skip_pause(self) -> None:
        """A server that waits for a request is not slow."""
        recorder = self._recorder()
        pause = time.monotonic() - self._last_call - recorder.clock.seconds_for_data()
        if pause > self.SHORTEST_PAUSE and recorder.clock.kind != TRAINING:
            recorder.on_step_begin()

    def _after_call(self, module: object, thread: ThreadCalls) -> None:
        if (kind := thread.next_of_generation) is not None:
            thread.next_of_generation = GENERATION
            self._end_step(kind, [])
            return
        if len(thread.callers) > 100:
            thread.callers.clear()
        if not self._follower.ends_step(thread.callers.setdefault(id(module), Caller())):
            return
        if not self.job_trains:
            self._end_step(INFERENCE, [])
            return
        self._after_call_between_updates()

    def _after_call_between_updates(self) -> None:
        """Calls are part of a training step if autograd works between them, or if each such step has as many."""
        clock, nodes = self._recorder().clock, self._graph_nodes()
        if nodes != self._last_nodes:
            recurs = clock.count <= self._last_step + 1
            self._calls_to_evaluate = max(self.CALLS_TO_EVALUATE, 2 * self._calls_in_a_row if recurs else 0)
            self._last_nodes, self._pending_ends, self._calls_in_a_row = nodes, [], 0
        self._calls_in_a_row += 1
        if self._calls_in_a_row >= self._calls_to_evaluate:
            earlier_ends, self._pending_ends = self._pending_ends, []
            self._end_step(EVALUATION, earlier_ends)
        else:
            self._pending_ends.append(time.monotonic_ns())
        self._last_step = clock.count
