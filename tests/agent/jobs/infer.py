"""An inference loop, with neither an optimizer nor a module, and so no steps. See common.py."""

import time

import torch

import common

weight = torch.randn(4, 32)


def answer():
    with torch.no_grad(), torch.profiler.record_function("request"):
        torch.nn.functional.linear(torch.randn(16, 32), weight)
        time.sleep(0.007)


common.run(answer)
