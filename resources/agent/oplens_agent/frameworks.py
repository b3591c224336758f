"""Tells evaluation and generation from training under Hugging Face's Transformers and Lightning."""

from __future__ import annotations

import functools
from typing import Any, Callable, ContextManager

from .imports import IMPORTS
from .inference import ModelCalls
from .wire import EVALUATION, INFERENCE


def surround(module_name: str, class_name: str, method_name: str,
             context: Callable[[object], ContextManager[None]]) -> None:
    """From when the job imports it, the method runs inside the context, which is given the instance."""
    def replace(module: Any) -> None:
        owner = getattr(module, class_name)
        method = getattr(owner, method_name)

        @functools.wraps(method)
        def surrounded(instance: object, /, *args: Any, **kwargs: Any) -> Any:
            with context(instance):
                return method(instance, *args, **kwargs)

        setattr(owner, method_name, surrounded)

    IMPORTS.after_import(module_name, replace)


def follow_frameworks(calls: ModelCalls) -> None:
    surround("transformers.generation.utils", "GenerationMixin", "generate", calls.generating)
    surround("transformers.trainer", "Trainer", "prediction_step", lambda _: calls.in_batch(EVALUATION))
    for loops in ("lightning.pytorch.loops", "pytorch_lightning.loops"):
        surround(f"{loops}.evaluation_loop", "_EvaluationLoop", "_evaluation_step",
                 lambda _: calls.in_batch(EVALUATION))
        surround(f"{loops}.prediction_loop", "_PredictionLoop", "_predict_step", lambda _: calls.in_batch(INFERENCE))
