"""Trains with a data loader at about 8 ms a step, and stalls for 1.5 s in step 60, on the last rank. See common.py."""

import os
import time

import oplens_agent
import torch

import common
import train


def save_checkpoint():
    time.sleep(1.5)


def main():
    distributed = "WORLD_SIZE" in os.environ
    model = train.wrapped(common.make_model())
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
    stalls = not distributed or torch.distributed.get_rank() == torch.distributed.get_world_size() - 1
    should_end = train.any_rank_should_end if distributed else common.should_end
    for step, batch in enumerate(torch.utils.data.DataLoader(range(10**6), collate_fn=lambda _: time.sleep(0.002)), 1):
        if step == 60 and stalls:
            save_checkpoint()
        oplens_agent.report(loss=torch.tensor(1 / step), tokens=step)
        common.train_step(model, optimizer)
        if step == 100:
            common.say("ready")
        if should_end():
            break
    if distributed:
        common.leave_group()
    common.say("finished")


main()
