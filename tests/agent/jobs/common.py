"""What the test jobs share. Each prints `ready` after its first step, and `finished` at the end.

A job ends when the file named by its first argument appears, or after two minutes.
"""

import os
import sys
import time

import torch

torch.set_num_threads(1)
DEADLINE = time.monotonic() + 120


def say(text):
    os.write(sys.stdout.fileno(), f"{text}\n".encode())  # One write, because ranks share the stream.


def should_end():
    return os.path.exists(sys.argv[1]) or time.monotonic() > DEADLINE


def make_model():
    return torch.nn.Sequential(torch.nn.Linear(32, 64), torch.nn.ReLU(), torch.nn.Linear(64, 4))


def train_step(model, optimizer):
    optimizer.zero_grad()
    model(torch.randn(16, 32)).square().mean().backward()
    time.sleep(0.007)
    optimizer.step()


def leave_group():
    torch.distributed.barrier()
    torch.distributed.destroy_process_group()
    time.sleep(0.5)  # Gloo's threads still free tensors. Once Python is exiting, that aborts the process.


def run(step, should_end=should_end):
    step()
    say("ready")
    while not should_end():
        step()
    say("finished")
