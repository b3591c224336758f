"""What watching and continuous profiling cost real jobs."""
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from measuring import BUILD, ROOT, Options, Report

# Each job's widths for small and for large steps.
JOBS = {"trainer": (32, 512), "lightning": (32, 1024), "ddp": (32, 1024), "generate": (32, 1024)}
PHASES = (("idle", 5), ("watch", 20), ("idle", 5), ("continuous", 6), ("idle", 5))  # With their seconds.
TORCHRUN = ("-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0",
            "--local-addr=127.0.0.1")


def step_times(python: str, name: str, width: int, folder: Path) -> tuple[dict[str, float], float]:
    """The job's mean step in each mode by its own clock, and the overhead of watching that Oplens reports."""
    environment = os.environ | {"OPLENS_SOCKET_DIR": str(folder), "XDG_CACHE_HOME": str(folder)}
    command = [BUILD / "oplens", "run", "--", python, *(TORCHRUN if name == "ddp" else ()),
               ROOT / "tests/agent/jobs/frameworks.py", name, str(10**6), str(width)]
    phases, reported = [], 0.0
    with subprocess.Popen([str(word) for word in command], env=environment, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as job:
        assert job.stdout
        job.stdout.readline()
        for mode, seconds in PHASES:
            start = time.time()
            if mode == "idle":
                time.sleep(seconds)
            else:
                said = subprocess.run(
                    [BUILD / "oplens", "record", "--pid", str(job.pid), "--duration", str(seconds), "-o",
                     folder / mode, *(["--watch"] if mode == "watch" else [])],
                    env=environment, text=True, capture_output=True, check=True).stderr
                if mode == "watch":
                    reported = float(re.findall(r"slowed the job by \D*([\d.]+)", said)[0])
            phases.append((mode, start, time.time()))
        job.terminate()
        ends = json.loads(job.stdout.read().splitlines()[-1])

    def mean_step(mode: str) -> float:
        runs = [[end for end in ends if start <= end < stop] for own, start, stop in phases if own == mode]
        return float(sum(run[-1] - run[0] for run in runs) / sum(len(run) - 1 for run in runs))

    return {mode: mean_step(mode) for mode, _ in PHASES}, reported


def measure(options: Options, report: Report) -> None:
    python = subprocess.run([ROOT / "scripts/install-torch", "frameworks"], stdout=subprocess.PIPE, text=True)
    for name, widths in JOBS.items() if python.returncode == 0 else ():
        for width in widths:
            with tempfile.TemporaryDirectory() as folder:
                steps, reported = step_times(python.stdout.strip(), name, width, Path(folder))
            job, idle = f"{name} at {steps['idle'] * 1e3:.1f} ms", steps["idle"]
            report.add(f"{job}: watched, over idle", f"reported {reported} %", steps["watch"] / idle, most=1.02)
            report.add(f"{job}: continuous, over idle", "", steps["continuous"] / idle)
