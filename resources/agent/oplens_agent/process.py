"""Tells this process's part in its job."""

from __future__ import annotations

import os
import shlex
import sys
import time
import zlib
from typing import Any

from .threads import POLL_INTERVAL, never_raises


def integer_variable(name: str) -> int | None:
    text = os.environ.get(name, "")
    return int(text) if text.isdecimal() else None


class Process:
    """What this process is, and where it belongs in its job."""

    # Programs that import torch only to start or to serve the processes that do the work.
    SUPPORT_PROGRAMS = ("/torchrun", "torch.distributed.run", "torch.distributed.launch", "compile_worker/__main__.py")

    def __init__(self, torch: Any) -> None:
        self._torch = torch
        self._first_pid = os.getpid()
        self._place = integer_variable("RANK"), integer_variable("WORLD_SIZE")
        with open("/proc/self/cmdline", "rb") as file:
            self._words = file.read().decode(errors="replace").rstrip("\0").split("\0")

    def is_spawned(self) -> bool:
        return "--multiprocessing-fork" in self._words

    def is_support_program(self) -> bool:
        program = next((word for word in self._words[1:] if not word.startswith("-")), "")
        return f"/{program}".endswith(self.SUPPORT_PROGRAMS) or "multiprocessing.forkserver" in program

    def is_data_loader_worker(self) -> bool:
        """A spawned process imports torch before it learns what it is for, so this waits until it knows."""
        multiprocessing = self._torch.multiprocessing
        while multiprocessing.parent_process() is None:
            time.sleep(POLL_INTERVAL)
        target = getattr(multiprocessing.current_process(), "_target", None)
        return str(getattr(target, "__module__", "")).startswith("torch.utils.data")

    def place(self) -> tuple[int | None, int | None]:
        """The rank and the world size. They are remembered, because the last window outlives the process group."""
        with never_raises():
            if self._torch.distributed.is_initialized():
                self._place = self._torch.distributed.get_rank(), self._torch.distributed.get_world_size()
        rank, world_size = self._place
        return (integer_variable("RANK"), integer_variable("WORLD_SIZE")) if rank is None else (rank, world_size)

    def has_peers(self) -> bool:
        return (self.place()[1] or 1) > 1

    def job(self) -> int:
        given = integer_variable("OPLENS_JOB")
        if given is not None:
            return given
        if "TORCHELASTIC_RUN_ID" in os.environ:
            rendezvous = [os.environ.get(name) for name in ("TORCHELASTIC_RUN_ID", "MASTER_ADDR", "MASTER_PORT")]
            return zlib.crc32(ascii(rendezvous).encode()) >> 1
        parent = self._torch.multiprocessing.parent_process()
        return int(parent.pid) if parent else self._first_pid

    def command(self) -> str:
        arguments = sys.argv if self.is_spawned() else self._words[1:]
        text = shlex.join([os.path.basename(self._words[0]), *arguments])
        return text[:1000].encode(errors="replace").decode()
