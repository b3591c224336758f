"""Starts the process's one agent, and passes the job's step marks to it."""

from __future__ import annotations

import sys
from typing import Any

from .agent import Agent
from .threads import never_raises

_agent: Agent | None = None


def step() -> None:
    """Marks the end of a step. From the first call on, the optimizer's steps no longer count."""
    try:
        if _agent:
            _agent.on_marked_step()
    except Exception:
        pass


def start_agent(torch: Any) -> None:
    global _agent
    with never_raises():
        _agent = _agent or Agent(torch)


class TorchImportWatcher:
    """An entry for `sys.meta_path` that starts the agent when the job has imported torch."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != "torch":
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1:]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is not None:
                with never_raises():
                    self._follow(spec.loader)
                return spec
        return None

    def _follow(self, loader: Any) -> None:
        execute = loader.exec_module

        def execute_and_start(module: Any) -> None:
            execute(module)
            if module.__name__ == "torch" and self in sys.meta_path:
                sys.meta_path.remove(self)
                start_agent(module)

        loader.exec_module = execute_and_start
