"""Trains a small model at about 8 ms a step, on several ranks if WORLD_SIZE is set. See common.py."""

import os

import torch

import common


def any_rank_should_end():
    votes = torch.tensor(int(common.should_end()))
    torch.distributed.all_reduce(votes)
    return bool(votes)


def main():
    distributed = "WORLD_SIZE" in os.environ
    model = common.make_model()
    if distributed:
        os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
        torch.distributed.init_process_group("gloo")
        model = torch.nn.parallel.DistributedDataParallel(model)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
    common.run(lambda: common.train_step(model, optimizer), any_rank_should_end if distributed else common.should_end)
    if distributed:
        common.leave_group()


if __name__ == "__main__":
    main()
