"""Tests the kinds of step under Transformers and Lightning."""

from test_client import EVALUATION, GENERATION, PREFILL, TRAINING
from test_harness import FRAMEWORKS_PYTHON, JOBS, AgentTest, main


class Frameworks(AgentTest):
    def kinds_under(self, name):
        job = self.spawn(FRAMEWORKS_PYTHON, JOBS / "frameworks.py", name, "20", text=True)
        self.assertEqual(job.stdout.readline(), "ready\n", job.poll() and job.stderr.read())
        job.stdout.readline()
        kinds = [step.kind for step in self.attach(job.pid).watch().steps]
        self.assertEqual((job.communicate()[0], job.returncode), ("", 0))
        return kinds

    def test_trainer(self):
        self.assertEqual(self.kinds_under("trainer"), ([TRAINING] * 10 + [EVALUATION] * 3) * 2)

    def test_lightning(self):
        self.assertEqual(self.kinds_under("lightning"), ([TRAINING] * 10 + [EVALUATION] * 3) * 2)

    def test_generate(self):
        self.assertEqual(self.kinds_under("generate"), ([PREFILL] + [GENERATION] * 9) * 2)


if __name__ == "__main__":
    main("FRAMEWORKS_PYTHON")
