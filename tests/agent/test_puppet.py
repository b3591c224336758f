"""What the tests share that direct a job, line by line. See jobs/puppet.py."""

import json
import os
import re
import socket
import subprocess
import textwrap

from test_harness import AGENT_FOLDER, JOBS, PATIENCE, TORCH_PYTHON, AgentTest, wait_for

# What PyTorch's native code prints when it profiles memory, or a thread that did not import it. See docs/live.md.
NATIVE_REMARKS = ("Memory block of unknown size", "External init callback must run")


class PuppetTest(AgentTest):
    """Each test directs a fresh job, which imports the agent after torch. It must print nothing and leave nothing."""

    @classmethod
    def setUpClass(cls):
        # The freed events of an old window are then unmapped, so that a write to them crashes.
        environment = {**os.environ, "MALLOC_MMAP_THRESHOLD_": "32768"}
        cls.server = subprocess.Popen([TORCH_PYTHON, JOBS / "puppet.py"], stdin=subprocess.PIPE, env=environment,
                                      stdout=subprocess.PIPE, text=True, bufsize=1)
        cls.addClassCleanup(cls.server.communicate)

    def setUp(self):
        super().setUp()
        (self.folder / "tmp").mkdir()
        with socket.create_server(str(self.folder / "control"), family=socket.AF_UNIX) as listener:
            print(self.folder / "control", file=self.server.stdin)
            self.pid = int(self.server.stdout.readline())
            self.control = listener.accept()[0]
        self.control.settimeout(PATIENCE)
        self.answers = self.control.makefile()
        self.status = None
        self.expected_status = 0
        self.allowed_remarks = NATIVE_REMARKS

    def tearDown(self):
        self.end_job()
        output = re.sub(f".*({'|'.join(self.allowed_remarks)}).*\n", "", (self.folder / "output").read_text())
        self.assertEqual((self.status, output), (self.expected_status, ""))
        self.assertEqual(list((self.folder / "tmp").glob("oplens*")), [])
        self.assertEqual(self.listed_pids(), set())

    def end_job(self):
        if self.status is None:
            self.answers.close()
            self.control.close()
            self.status = int(self.server.stdout.readline())

    def tell(self, code):
        self.control.sendall(json.dumps(textwrap.dedent(code)).encode() + b"\n")

    def do(self, code):
        self.tell(code)
        answer = json.loads(self.answers.readline())
        self.assertNotIn("error", answer, answer.get("error"))
        return answer["result"]

    def load_agent(self):
        self.do(f"sys.path.append({str(AGENT_FOLDER)!r}); import oplens_agent")

    def begin(self, code="step = train"):
        self.load_agent()
        self.do(code)
        self.do("step()")
        return self.attach(self.pid)

    def is_profiling(self):
        return self.do("result = torch.autograd._profiler_enabled()")

    def open_long_window(self, viewer, **options):
        self.assertEqual(viewer.start(steps=1_000_000, **options), "started")
        wait_for(self.is_profiling)
