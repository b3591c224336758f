"""Lets Oplens attach to a running PyTorch 2 job.

    import oplens_agent    # before or after torch; the job can now be attached to
    oplens_agent.step()    # optional: marks the end of a step, in place of the optimizer
    oplens_agent.report(loss=loss, tokens=4096)    # optional: values to see beside the steps

The job keeps the times of its steps in memory. Nothing is profiled until a viewer asks for it. Run as a program, with
`list` or `relay PID`, this file gives a viewer access to the jobs of this machine through ssh. Oplens's
docs/agent.md describes the wire format.

PyTorch's profiler must start and stop on the thread that it records. So the agent's threads only move bytes and watch
the time, while the job's own thread opens and closes windows: at the end of a step, or else in a signal handler.
"""

from __future__ import annotations

import sys

from .imports import IMPORTS
from .loading import report, start_agent, step
from .remote import main

__all__ = ["report", "step"]

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
IMPORTS.after_import("torch", start_agent)
