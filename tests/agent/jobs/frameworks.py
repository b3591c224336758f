"""Runs a small model under a framework, on constructed data: frameworks.py NAME STEPS [WIDTH].

It evaluates 3 batches after each 10 training steps. It prints `ready`, and at the end, or on SIGTERM, the time of each
step as JSON. It then waits for the end of its input.
"""

import json
import logging
import os
import signal
import sys
import tempfile
import time
import warnings

os.environ.update(HF_HUB_OFFLINE="1", TRANSFORMERS_VERBOSITY="error")
warnings.simplefilter("ignore")

import torch  # noqa: E402

import common  # noqa: E402

NAME, STEPS, WIDTH = sys.argv[1], int(sys.argv[2]), int((sys.argv[3:] or [32])[0])
ends = []


def say_ends():
    if os.environ.get("RANK", "0") == "0":
        print(json.dumps(ends), flush=True)


def end_step():
    ends.append(time.time())
    if len(ends) == 20:
        signal.signal(signal.SIGTERM, lambda *_: (say_ends(), os._exit(0)))
        common.say("ready")


def language_model():
    import transformers
    return transformers.LlamaForCausalLM(transformers.LlamaConfig(
        vocab_size=64, hidden_size=WIDTH, intermediate_size=4 * WIDTH, num_hidden_layers=2, num_attention_heads=4))


def texts(count):
    return [{"input_ids": ids, "labels": ids} for ids in torch.randint(64, (count, 32))]


def trainer():
    import transformers

    class Timer(transformers.TrainerCallback):
        def on_step_end(self, *args, **kwargs):
            end_step()

    with tempfile.TemporaryDirectory() as folder:
        arguments = transformers.TrainingArguments(
            folder, max_steps=STEPS, per_device_train_batch_size=4, per_device_eval_batch_size=4, use_cpu=True,
            eval_strategy="steps", eval_steps=10, save_strategy="no", report_to=[], disable_tqdm=True)
        job = transformers.Trainer(language_model(), arguments, train_dataset=texts(4000), eval_dataset=texts(12),
                                   callbacks=[Timer()])
        job.remove_callback(transformers.PrinterCallback)
        job.train()


def generate():
    """Ten tokens for each prompt."""
    model = language_model().eval()
    for _ in range(STEPS // 10):
        model.generate(torch.randint(64, (4, 8)), min_new_tokens=10, max_new_tokens=10, do_sample=False,
                       logits_processor=[lambda _, scores: end_step() or scores])


def network():
    return torch.nn.Sequential(*(torch.nn.Sequential(torch.nn.Linear(WIDTH, WIDTH), torch.nn.GELU()) for _ in range(8)))


def lightning():
    import lightning
    logging.disable(logging.WARNING)

    class Model(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.network = network()

        def training_step(self, batch):
            end_step()
            return self.network(batch).square().mean()

        def validation_step(self, batch):
            return self.network(batch).square().mean()

        def configure_optimizers(self):
            return torch.optim.AdamW(self.parameters())

    def batches(count):
        return torch.utils.data.DataLoader(torch.randn(count * 128, WIDTH), batch_size=128)

    lightning.Trainer(max_steps=STEPS, val_check_interval=10, num_sanity_val_steps=0, logger=False, accelerator="cpu",
                      enable_checkpointing=False, enable_progress_bar=False,
                      enable_model_summary=False).fit(Model(), batches(100), batches(3))


def ddp():
    os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
    torch.distributed.init_process_group("gloo")
    model = torch.nn.parallel.DistributedDataParallel(network())
    optimizer = torch.optim.AdamW(model.parameters())
    for _ in range(STEPS):
        optimizer.zero_grad()
        model(torch.randn(128, WIDTH)).square().mean().backward()
        optimizer.step()
        end_step()
    common.leave_group()


{"trainer": trainer, "generate": generate, "lightning": lightning, "ddp": ddp}[NAME]()
say_ends()
sys.stdin.read()
