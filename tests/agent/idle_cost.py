"""Prints what the idle agent adds to an optimizer step, as JSON.

Run it with a Python that has PyTorch 2. Its argument is the folder of the assembled agent.
"""

import importlib
import json
import os
import sys
import tempfile
import timeit
from typing import Any

ROUNDS = 40
STEPS_PER_ROUND = 500


def main() -> None:
    torch: Any = importlib.import_module("torch")
    sys.path.insert(0, sys.argv[1])
    importlib.import_module("oplens_agent")
    hooks = importlib.import_module("torch.optim.optimizer")._global_optimizer_post_hooks
    agent_hooks = dict(hooks)
    if not agent_hooks:
        sys.exit("The agent did not load.")

    # Without gradients a step does next to nothing, so the hook stands out from the noise.
    optimizer = torch.optim.SGD([torch.zeros(1, requires_grad=True)], lr=0.1)

    def seconds_per_step(with_agent: bool) -> float:
        hooks.clear()
        hooks.update(agent_hooks if with_agent else {})
        return timeit.timeit(optimizer.step, number=STEPS_PER_ROUND) / STEPS_PER_ROUND

    # Rounds alternate, so that a change in the machine's load affects both sides.
    without_agent, with_agent = zip(*((seconds_per_step(False), seconds_per_step(True)) for _ in range(ROUNDS)))
    print(json.dumps({"seconds_per_step": min(with_agent) - min(without_agent)}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as sockets:
        os.environ["OPLENS_SOCKET_DIR"] = sockets
        main()
