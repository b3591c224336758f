"""What the agent's tests share.

TORCH_PYTHON names the jobs' Python, and FRAMEWORKS_PYTHON one with Transformers and Lightning too.
scripts/install-torch prints them. AGENT_FOLDER names the folder in which a build has assembled the agent.
"""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from test_client import Viewer

JOBS = Path(__file__).resolve().parent / "jobs"
ROOT = JOBS.parents[2]
AGENT_FOLDER = Path(os.environ.get("AGENT_FOLDER", ROOT / "build/release/resources/agent")).resolve()
TORCH_PYTHON = os.environ.get("TORCH_PYTHON")
FRAMEWORKS_PYTHON = os.environ.get("FRAMEWORKS_PYTHON")
PATIENCE = 60


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never held")
        time.sleep(0.01)
    return value


class AgentTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.sockets = self.folder / "sockets"
        self.environment = {**os.environ, "OPLENS_SOCKET_DIR": str(self.sockets), "PYTHONPATH": str(AGENT_FOLDER)}

    def listed_pids(self):
        return {int(path.stem) for path in self.sockets.glob("*.sock")}

    def attach(self, pid):
        wait_for(lambda: pid in self.listed_pids())
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(PATIENCE)
        connection.connect(str(self.sockets / f"{pid}.sock"))
        viewer = Viewer(connection.makefile("rb"), connection.sendall)
        viewer.close = lambda: (viewer.incoming.close(), connection.close())
        self.addCleanup(viewer.close)
        return viewer

    def spawn(self, *command, **options):
        process = subprocess.Popen(command, env=self.environment, start_new_session=True, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)

        def end():
            with process:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGTERM)

        self.addCleanup(end)
        return process

    def over_ssh(self, *arguments):
        """Runs the agent's file as the viewer does on another machine."""
        return self.spawn(sys.executable, "-I", "-c", (AGENT_FOLDER / "oplens_agent.py").read_text(), *arguments)


def main(python="TORCH_PYTHON"):
    if not os.environ.get(python):
        print(f"SKIP   : Needs {python} to name a Python with PyTorch 2, such as one of scripts/install-torch.")
        sys.exit(1 if os.environ.get("CI") else 77)
    if not (AGENT_FOLDER / "oplens_agent.py").exists():
        sys.exit(f"{AGENT_FOLDER} has no agent. Build Oplens first, or set AGENT_FOLDER.")
    unittest.main()
