"""Tells where each of the job's threads is."""

from __future__ import annotations

import os
import sys
import threading
from types import FrameType
from typing import Any

from .threads import THREAD_NAME

# With these, the answer fits in a packet.
MOST_FRAMES = 100
MOST_CHARACTERS = 80_000


def is_agents(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("oplens_agent")


def frames_from(frame: FrameType | None) -> list[str]:
    """The innermost first, as PyTorch's profiler writes them. The agent's own are left out."""
    frames = []
    while frame is not None:
        code = frame.f_code
        if not is_agents(frame):
            path = code.co_filename.rpartition(f"site-packages{os.sep}")[2]
            frames.append(f"{path[-200:]}({frame.f_lineno}): {code.co_name[:100]}")
        frame = frame.f_back
    half = MOST_FRAMES // 2
    return frames if len(frames) <= MOST_FRAMES else [*frames[:half], "...", *frames[-half:]]


def stacks_of_threads() -> dict[str, Any]:
    """It runs on a thread of the agent, so it works while the job's threads wait in native code."""
    names = {thread.ident: thread.name for thread in threading.enumerate()}
    main_thread = threading.main_thread().ident
    threads, size, left_out = [], 0, 0
    for ident, frame in sorted(sys._current_frames().items(), key=lambda entry: entry[0] != main_thread):
        if names.get(ident) == THREAD_NAME:
            continue
        frames = frames_from(frame)
        size += 200 + sum(map(len, frames))
        if size > MOST_CHARACTERS:
            left_out += 1
        else:
            threads.append({"name": names.get(ident, "")[:100], "main": ident == main_thread, "frames": frames})
    return {"threads": threads, "left_out": left_out}
