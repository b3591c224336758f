"""A job that is stuck with a stand-in for its GPU, whose snapshot is the file of its second argument. See common.py."""

import pickle
import sys
import time

import torch

import common

with open(sys.argv[2], "rb") as file:
    snapshot = pickle.load(file)  # One of the project's own samples.
torch.cuda.is_initialized = lambda: True
torch.cuda.memory._snapshot = lambda: snapshot
common.run(lambda: time.sleep(0.02))
