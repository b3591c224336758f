"""Asks PyTorch for its flight record or its memory snapshot."""

from __future__ import annotations

import os
import pickle
import sys
import time
from typing import Any, Callable

from .devices import Devices
from .threads import never_raises


class Dumps:
    """It runs on a thread of the agent, so it works while the job is stuck. Each dump is a file and a code."""

    BUFFER_SETTINGS = ("TORCH_FR_BUFFER_SIZE", "TORCH_NCCL_TRACE_BUFFER_SIZE")
    SETTLING_NS = 2 * 10**9

    def __init__(self, torch: Any, devices: Devices) -> None:
        self._torch = torch
        self._devices = devices

    def take(self, what: str) -> tuple[bytes, dict[str, Any]]:
        try:
            if what == "flight_record":
                content, code = self._settled_flight_record()
            elif what == "memory_snapshot":
                content, code = self._outside_captures(self._memory_snapshot)
            else:
                raise ValueError(what)
            return b"" if content is None else pickle.dumps(content, protocol=4), {"code": code}
        except Exception as error:
            return b"", {"code": "failed", "detail": f"{type(error).__name__}: {error}"[:1000]}

    def _outside_captures(self, dump: Callable[[], tuple[Any, str]]) -> tuple[Any, str]:
        with self._devices.holding_off_captures() as is_safe:
            return dump() if is_safe else (None, "capturing")

    def _settled_flight_record(self) -> tuple[Any, str]:
        """In a job that runs well, some rank always waits for another. So young calls get the time to end."""
        asked = time.time_ns()
        record, code = self._outside_captures(self._flight_record)
        if code or record["entries"][-1]["time_created_ns"] < asked - self.SETTLING_NS:
            return record, code
        time.sleep(self.SETTLING_NS / 1e9)
        record, code = self._outside_captures(self._flight_record)
        if not code:
            record["job_went_on"] = record["entries"][-1]["time_created_ns"] > asked
            record["entries"] = [entry for entry in record["entries"]
                                 if entry["retired"] or entry["time_created_ns"] <= asked]
        return record, code

    def _memory_snapshot(self) -> tuple[Any, str]:
        backend = next(filter(self._devices.is_initialised, ("cuda", "xpu", "npu")), None)
        if backend is None:
            return None, "no_device"
        snapshot = getattr(self._torch, backend).memory._snapshot()
        has_history = any(entry["action"] != "snapshot" for trace in snapshot["device_traces"] for entry in trace)
        return snapshot, "" if has_history else "no_history"

    def _flight_record(self) -> tuple[Any, str]:
        """Each backend has a recorder of its own, and counts by itself. That of the device comes first."""
        native = getattr(self._torch._C, "_distributed_c10d", None)
        names = [name for backend, name in (("cuda", "_dump_nccl_trace"), ("xpu", "_dump_xccl_trace"))
                 if self._devices.is_initialised(backend)]
        record = None
        for name in [*names, "_dump_fr_trace"]:
            if hasattr(native, name):
                record = pickle.loads(getattr(native, name)())  # The bytes are this process's own.
                if record.get("entries"):
                    break
        if record is None:
            return None, "no_recorder"
        with never_raises():
            self._add_groups(record["pg_config"])
        if record.get("entries"):
            return record, ""
        size = next((os.environ[name] for name in self.BUFFER_SETTINGS if name in os.environ), None)
        if size == "0":
            return None, "recorder_off"
        return record, "no_calls" if self._torch.distributed.is_initialized() else "no_group"

    @staticmethod
    def _add_groups(groups: dict[str, Any]) -> None:
        """Gloo's record lists no members, and without them a rank that has not yet called in a group is overlooked."""
        world = sys.modules["torch.distributed.distributed_c10d"]._world
        for group, positions in list(world.pg_group_ranks.items()):
            name, members = world.pg_names[group], sorted(positions, key=positions.get)
            groups.setdefault(name, {"name": name, "desc": group.group_desc, "ranks": str(members)})
