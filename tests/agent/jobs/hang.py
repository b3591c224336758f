"""After one step, rank 1 waits for a file while the others wait for it in a collective. See common.py."""

import os
import threading
import time

import torch

import common


def read_a_slow_disk():
    while not common.should_end():
        time.sleep(0.02)


def main():
    os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
    torch.distributed.init_process_group("gloo")
    model = common.make_model()
    common.train_step(model, torch.optim.SGD(model.parameters(), lr=0.01))
    threading.Thread(target=threading.Event().wait, name="heartbeat", daemon=True).start()
    torch.distributed.barrier()
    common.say("ready")
    if torch.distributed.get_rank() == 1:
        read_a_slow_disk()
    torch.distributed.all_reduce(torch.ones(1))
    common.say("finished")
    common.leave_group()


main()
