"""The manual's digest recipe under a real Slurm. scripts/test-slurm runs it. Usage: test_slurm.py PROGRAM"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1))
DOCS = Path(__file__).resolve().parents[2] / "docs"
RANKS, LATE_RANK, STEPS, LATE_US = 70, 37, 3, 4000

CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket={0}/munge.socket
StateSaveLocation={0}/state
SlurmdSpoolDir={0}/spool
SlurmctldPidFile={0}/slurmctld.pid
SlurmdPidFile={0}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/pgid
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=64
PartitionName=all Nodes=localhost Default=YES
"""


def trace_of(rank):
    """Each step computes, and then waits in a collective until the late rank has joined it."""
    def event(category, name, start, duration):
        return {"ph": "X", "cat": category, "name": name, "pid": 1, "tid": 1, "ts": start, "dur": duration}
    events = []
    for step in range(STEPS):
        start, work = 1_000_000 + 10_000 * step, 5000 + LATE_US * (rank == LATE_RANK)
        events += [event("user_annotation", f"ProfilerStep#{step}", start, 10_000),
                   event("cpu_op", "aten::mm", start, work),
                   event("user_annotation", "gloo:all_reduce", start + work, 10_000 - work)]
    return {"schemaVersion": 1, "distributedInfo": {"backend": "gloo", "rank": rank, "world_size": RANKS},
            "traceEvents": events}


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


class DigestsUnderSlurm(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        home.chmod(0o711)  # munged wants its socket to be reachable.
        for folder in "bin", "traces":
            (home / folder).mkdir()
        (home / "bin/oplens").symlink_to(PROGRAM)
        for rank in range(RANKS):
            (home / f"traces/rank{rank}.json").write_text(json.dumps(trace_of(rank)))
        (home / "slurm.conf").write_text(CONFIGURATION.format(home))
        cls.environment = {"HOME": str(home), "PATH": f"{home}/bin:/usr/bin:/usr/sbin", "LANG": "C.UTF-8",
                           "SLURM_CONF": str(home / "slurm.conf")}

        cls.shell("mungekey --keyfile munge.key", home)
        cls.start(["munged", "--foreground", *(f"--{name}={home}/munge.{suffix}" for name, suffix in (
            ("key-file", "key"), ("socket", "socket"), ("pid-file", "pid"), ("seed-file", "seed")))],
            until="munge --no-input --socket munge.socket")
        cls.start(["slurmctld", "-D"], until="scontrol ping")
        cls.start(["slurmd", "-D"], until="sinfo --noheader --format %T | grep -x idle")
        cls.shell("oplens digest traces/ -o alone/", home)
        cls.digests = files_in(home / "alone")

    @classmethod
    def start(cls, command, until):
        log = cls.home / f"{command[0]}.log"
        with log.open("w") as output:
            daemon = subprocess.Popen(command, env=cls.environment, stdout=output, stderr=output)
        cls.addClassCleanup(daemon.wait)
        cls.addClassCleanup(daemon.terminate)
        deadline = time.monotonic() + 60
        while cls.shell(until, cls.home, status=None).returncode != 0:
            assert daemon.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)

    @classmethod
    def shell(cls, script, folder, status=0, **options):
        done = subprocess.run(["bash", "-ec", script], cwd=folder, env=cls.environment, capture_output=True,
                              text=True, timeout=300, **options)
        assert status in (None, done.returncode), f"{script}: status {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def setUp(self):
        self.job = self.home / self._testMethodName
        shutil.copytree(self.home / "traces", self.job / "traces")
        blocks = [block for page in sorted(DOCS.rglob("*.md"))
                  for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", page.read_text())]
        self.recipe = next(block for block in blocks if re.match("srun .*oplens digest", block))

    def assert_all_digested(self):
        self.assertEqual(len(self.digests), RANKS)
        self.assertEqual(files_in(self.job / "digests"), self.digests)

    def assert_tally(self, messages, tasks, made, skipped=0):
        counts = re.findall(r"Digests made: (\d+) .*?Done before: (\d+)", messages)
        self.assertEqual((len(counts), *(sum(map(int, column)) for column in zip(*counts))), (tasks, made, skipped))

    def test_the_recipe_finds_the_straggler(self):
        done = self.shell(self.recipe, self.job)
        self.assert_tally(done.stderr, tasks=64, made=RANKS)
        self.assertEqual(len(set(re.findall(r"(?m)^oplens: Task \d+ of 64\. ", done.stderr))), 64)
        self.assert_all_digested()
        self.assertRegex(done.stdout, rf"(?m)\A.*\n(?:[^\d\n]*\n)? *{LATE_RANK} ")
        worst = json.loads(self.shell("oplens query digests/ stragglers --format json", self.job).stdout)["rows"][0]
        self.assertEqual((worst["rank"], worst["caused_wait_ns"]), (LATE_RANK, (RANKS - 1) * STEPS * LATE_US * 1000))

    def test_a_bad_trace_costs_no_other_and_a_second_run_does_only_that(self):
        trace = self.job / "traces/rank5.json"
        trace.write_text(json.dumps({**trace_of(5), "traceEvents": []}))
        self.assertIn("rank5.json", self.shell(self.recipe, self.job, status=3).stderr)
        self.assertEqual(set(self.digests) - set(files_in(self.job / "digests")), {"rank5.oplens-digest"})
        shutil.copy2(self.home / "traces/rank5.json", trace)
        self.assert_tally(self.shell(self.recipe, self.job).stderr, tasks=64, made=1, skipped=RANKS - 1)
        self.assert_all_digested()

    def test_a_step_of_a_batch_job_shares_among_its_own_tasks(self):
        self.shell("sbatch --wait -n 8 -o log --wrap 'srun -n 3 oplens digest traces/ -o digests/'", self.job)
        self.assert_tally((self.job / "log").read_text(), tasks=3, made=RANKS)
        self.assert_all_digested()

    def test_a_batch_script_does_everything(self):
        self.shell("sbatch --wait -n 8 --wrap 'oplens digest traces/ -o digests/'", self.job)
        self.assert_all_digested()

    def test_the_shell_of_an_allocation_does_everything(self):
        self.shell("salloc -n 8 oplens digest traces/ -o digests/", self.job)
        self.assert_all_digested()

    def type_into_interactive_shell(self, command):
        return self.shell("script --quiet --return --command 'srun -n 8 --pty bash' /dev/null", self.job,
                          input=f"{command}; exit\n").stdout

    def test_an_interactive_shell_does_everything(self):
        self.assert_tally(self.type_into_interactive_shell("oplens digest traces/ -o digests/"), tasks=1, made=RANKS)
        self.assert_all_digested()

    def test_srun_in_an_interactive_shell_still_shares(self):
        messages = self.type_into_interactive_shell("srun --overlap -n 4 oplens digest traces/ -o digests/")
        self.assert_tally(messages, tasks=4, made=RANKS)
        self.assert_all_digested()

    def test_tasks_with_traces_of_their_own(self):
        for rank in range(RANKS):
            (self.job / f"node{rank % 2}").mkdir(exist_ok=True)
            (self.job / f"traces/rank{rank}.json").rename(self.job / f"node{rank % 2}/rank{rank}.json")
        self.shell("srun -n 2 sh -c 'oplens digest node$SLURM_PROCID -o digests/ --share 0/1'", self.job)
        self.assert_all_digested()


if __name__ == "__main__":
    unittest.main()
