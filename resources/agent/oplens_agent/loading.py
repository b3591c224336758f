"""Starts the process's one agent, and passes the job's own calls to it."""

from __future__ import annotations

from typing import Any

from .agent import Agent
from .threads import never_raises

_agent: Agent | None = None


def step() -> None:
    """Marks the end of a step. From the first call on, only these marks count."""
    try:
        if _agent:
            _agent.on_marked_step()
    except Exception:
        pass


def report(**values: Any) -> None:
    """Keeps numbers, such as `loss=loss`, with the step that is under way. A tensor on a device is not waited for."""
    for name, value in values.items():
        try:
            if _agent:
                _agent.gauges.report(name, value)
        except Exception:
            pass


def start_agent(torch: Any) -> None:
    global _agent
    with never_raises():
        _agent = _agent or Agent(torch)
