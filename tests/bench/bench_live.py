"""Decoding a live job, showing it, and the cost of the idle agent."""
import subprocess

from measuring import BUILD, ROOT, Options, Report, Results, run


def measure(options: Options, report: Report) -> None:
    program = BUILD / "oplens_live_bench"
    results = Results({"decode": lambda: run(program, "decode")}, options.rounds)
    rate = results.figure("decode", "messages_per_second")
    report.add("Arm NN messages decoded a second, over 5 million", f"{rate / 1e6:.1f} million", rate / 5e6, least=1)

    window = Results({"window": lambda: run(program, "window")}, 1)
    delay, full, later = (window.figure("window", key) for key in ("delay", "full", "later"))
    report.add("Longest time from arrival to the screen, over 250 ms", f"{delay * 1e3:.0f} ms", delay / 0.25, most=1)
    report.add("Memory after two more histories, over before", f"{later / 1e6:.0f} MB / {full / 1e6:.0f} MB",
               later / full, most=1.1)

    torch = subprocess.run([ROOT / "scripts/install-torch"], stdout=subprocess.PIPE, text=True)
    if torch.returncode == 0:
        script, agent = ROOT / "tests/agent/idle_cost.py", BUILD / "resources/agent"
        idle = Results({"agent": lambda: run(torch.stdout.strip(), script, agent)}, 1)
        cost = idle.figure("agent", "seconds_per_step")
        report.add("The idle agent, in percent of an 8 ms step", f"{cost * 1e6:.1f} µs", 100 * cost / 0.008, most=0.1)
