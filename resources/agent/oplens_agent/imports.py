"""Acts on modules once the job has imported them."""

from __future__ import annotations

import sys
from typing import Any, Callable

from .threads import never_raises


class ImportWatcher:
    """An entry for `sys.meta_path`. It imports nothing itself."""

    def __init__(self) -> None:
        self._actions: dict[str, Callable[[Any], None]] = {}

    def after_import(self, name: str, action: Callable[[Any], None]) -> None:
        if name in sys.modules:
            with never_raises():
                action(sys.modules[name])
            return
        self._actions[name] = action
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in self._actions:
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

        def execute_and_act(module: Any) -> None:
            execute(module)
            with never_raises():
                self._actions.pop(module.__name__)(module)

        loader.exec_module = execute_and_act


IMPORTS = ImportWatcher()
