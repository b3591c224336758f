"""Tests that the agent's one file means what its modules mean. It needs no PyTorch."""

import ast
import builtins
import os
import subprocess
import symtable
import tempfile
import unittest
from pathlib import Path

from test_harness import AGENT_FOLDER, ROOT

SOURCE = ROOT / "resources" / "agent"
MODULES = {path.name: path.read_text() for path in (SOURCE / "oplens_agent").glob("*.py")}


def meanings(module, text):
    """Yields each top-level name with where it comes from. Imports between the modules add no meaning."""
    for symbol in symtable.symtable(text, module, "exec").get_symbols():
        if symbol.is_assigned():
            yield symbol.get_name(), module
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, (ast.Import, ast.ImportFrom)) and not getattr(node, "level", 0):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield name, f"from {node.module}" if isinstance(node, ast.ImportFrom) else "import"


def clashes(modules):
    origins = {name: {"builtins"} for name in dir(builtins)}
    for module, text in modules.items():
        for name, origin in meanings(module, text):
            origins.setdefault(name, set()).add(origin)
    return {name: places for name, places in origins.items() if len(places) > 1}


def statements(text):
    """All but the docstring and the imports."""
    return [ast.dump(node) for node in ast.parse(text).body[1:] if not isinstance(node, (ast.Import, ast.ImportFrom))]


class ModulesTest(unittest.TestCase):
    def test_no_top_level_name_is_defined_by_two_modules(self):
        self.assertGreater(len(MODULES), 1)
        self.assertEqual(clashes(MODULES), {})

    def test_clashes_are_found(self):
        self.assertEqual(
            clashes({"a": "import os, time\nX, Y = 1, 2\ndef open(): pass",
                     "b": "import os\nfrom time import time\nfrom .a import Y\nclass X: pass"}),
            {"X": {"a", "b"}, "open": {"a", "builtins"}, "time": {"import", "from time"}})

    def test_the_built_file_has_the_docstring_and_each_statement_once(self):
        built = (AGENT_FOLDER / "oplens_agent.py").read_text()
        self.assertEqual(ast.get_docstring(ast.parse(built)), ast.get_docstring(ast.parse(MODULES["__init__.py"])))
        self.assertCountEqual(statements(built), [each for text in MODULES.values() for each in statements(text)])


class AssemblerTest(unittest.TestCase):
    def assemble(self, **modules):
        """Returns the file, or else the error."""
        with tempfile.TemporaryDirectory() as folder:
            for name, code in modules.items():
                Path(folder, f"{name}.py").write_text(f'"""About {name}."""\n\n{code}\n')
            output = Path(folder, "output")
            done = subprocess.run([os.environ.get("CMAKE", "cmake"), f"-DPACKAGE={folder}", f"-DOUTPUT={output}",
                                   "-P", SOURCE / "assemble.cmake"], stderr=subprocess.PIPE, text=True)
            self.assertEqual(output.exists(), done.returncode == 0)
            return output.read_text() if output.exists() else " ".join(done.stderr.split())

    def test_each_module_comes_once_after_those_that_it_imports(self):
        self.assertEqual(
            self.assemble(__init__="import os\nfrom .a import A\nfrom .b import B\n\nprint(A, B)",
                          a="import os\nfrom typing import Any, IO\nfrom .b import B\n\nA = B",
                          b="from __future__ import annotations\nfrom typing import IO\n\nB = 1"),
            '"""About __init__."""\n\n'
            "from __future__ import annotations\nfrom typing import Any\nfrom typing import IO\nimport os\n\n\n"
            "# b.py: About b.\n\nB = 1\n\n\n"
            "# a.py: About a.\n\nA = B\n\n\n"
            "# __init__.py: About __init__.\n\nprint(A, B)\n")

    def test_cmake_syntax_in_the_code_stays_text(self):
        code = r'''X = "a;b\;[[ ${PACKAGE} @OUTPUT@ $<1:x> \\ \n é"  # ]'''
        self.assertIn(f"\n{code}\n", self.assemble(__init__="from .a import X", a=code))

    def test_refuses_a_circle(self):
        self.assertIn("circle: __init__ -> a -> b -> a",
                      self.assemble(__init__="from .a import A", a="from .b import B", b="from .a import A"))

    def test_refuses_imports_that_one_namespace_cannot_serve(self):
        for code in ("from . import a", "from .a import A as B", "def f():\n    from .a import A"):
            with self.subTest(code):
                self.assertIn("__init__.py: write `from .", self.assemble(__init__=code, a="A = 1"))


if __name__ == "__main__":
    unittest.main()
