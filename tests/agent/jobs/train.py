"""Trains a small model at about 8 ms a step, on several ranks if WORLD_SIZE is set. See common.py."""

import os

import torch

import common


def any_rank_should_end():
    votes = torch.tensor(int(common.should_end()))
    torch.distributed.all_reduce(votes)
    return bool(votes)


def wrapped(model):
    if "WORLD_SIZE" not in os.environ:
        return model
    os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
    torch.distributed.init_process_group("gloo")
    return torch.nn.parallel.DistributedDataParallel(model)


def main():
    distributed = "WORLD_SIZE" in os.environ
    model = wrapped(common.make_model())
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
    common.run(lambda: common.train_step(model, optimizer), any_rank_should_end if distributed else common.should_end)
    if distributed:
        common.leave_group()


if __name__ == "__main__":
    main()
