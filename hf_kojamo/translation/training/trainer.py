"""Set up Seq2SeqTrainer for a model and its pairs."""

import logging
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from transformers import (
    EvalPrediction,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
    TrainerCallback,
)

from hf_kojamo.metrics import score
from hf_kojamo.translation.training.batches import IGNORED, Batches, Collator
from hf_kojamo.translation.training.corpus import Corpus
from hf_kojamo.translation.training.optimizer import make_optimizer
from hf_kojamo.translation.training.settings import Settings

# Batches hold pairs of one length, which are often of one kind. A step adds up several.
BATCHES_PER_STEP = 2

# Tied weights are saved once, and Trainer warns of them on loading the best model.
logging.getLogger("transformers.trainer").addFilter(
    lambda record: "missing keys in the checkpoint" not in record.getMessage()
)


def training_arguments(settings: Settings, work: Path) -> Seq2SeqTrainingArguments:
    on_cpu = not torch.accelerator.is_available()
    every = min(settings.evaluate_every, max(settings.steps, 1))
    return Seq2SeqTrainingArguments(
        output_dir=str(work),
        use_cpu=on_cpu,
        bf16=_has_bf16(on_cpu),
        max_steps=settings.steps,
        per_device_train_batch_size=1,  # an item is a whole batch
        gradient_accumulation_steps=BATCHES_PER_STEP,
        per_device_eval_batch_size=64,
        train_sampling_strategy="sequential",
        remove_unused_columns=False,
        lr_scheduler_type="inverse_sqrt" if settings.schedule == "noam" else "linear",
        warmup_steps=max(settings.warmup_steps, 1),
        eval_strategy="steps",
        eval_steps=every,
        save_steps=every,
        logging_steps=max(every // 5, 1),
        save_total_limit=2,
        load_best_model_at_end=True,
        metric_for_best_model="chrf",
        predict_with_generate=True,
        generation_num_beams=1,
        generation_max_length=settings.max_length,
        dataloader_pin_memory=not on_cpu,
        ddp_find_unused_parameters=False,
        ddp_broadcast_buffers=False,  # they never change
        disable_tqdm=not sys.stderr.isatty(),
        report_to="none",
        seed=settings.seed,
    )


def make_trainer(
    model: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    corpus: Corpus,
    settings: Settings,
    arguments: Seq2SeqTrainingArguments,
) -> Seq2SeqTrainer:
    count = max(settings.steps, 1) * BATCHES_PER_STEP * arguments.world_size
    pieces = settings.batch_pieces // BATCHES_PER_STEP
    dev = sorted(corpus.dev, key=lambda pair: len(pair[0]))

    def compute_metrics(output: EvalPrediction) -> dict[str, float]:
        ids = np.where(output.predictions == IGNORED, tokenizer.pad_token_id, output.predictions)
        # Several processes fill up their last batches with repeats.
        texts = tokenizer.batch_decode(ids[: len(dev)].tolist(), skip_special_tokens=True)
        scores = score(texts, [target for _, target in dev], settings.target_language)
        return {name: scores[name] for name in ("bleu", "chrf")}

    for side in (model.get_encoder(), model.get_decoder()):
        side.embed_positions.requires_grad_(settings.train_positions)
    optimizer = make_optimizer(
        model.to(arguments.device), settings.optimizer, settings.learning_rate, settings.betas
    )
    return Seq2SeqTrainer(
        model,
        arguments,
        data_collator=Collator(tokenizer, model.config),
        train_dataset=Batches(corpus.train, count, pieces, settings.typo_rate, settings.seed),
        eval_dataset=[[pair] for pair in dev],
        processing_class=tokenizer,
        compute_loss_func=partial(smoothed_loss, smoothing=settings.label_smoothing),
        compute_metrics=compute_metrics,
        optimizers=(optimizer, None),
    )


class Speedometer(TrainerCallback):
    """Source and target pieces a second, without padding, evaluation and saving."""

    def __init__(self, batches: Batches, processes: int) -> None:
        self._pieces = batches.mean_pieces * BATCHES_PER_STEP * processes
        self._steps, self._seconds = 0, 0.0

    def on_step_begin(self, *_: Any, **__: Any) -> None:
        self._began = time.perf_counter()

    def on_step_end(self, *_: Any, **__: Any) -> None:
        self._steps += 1
        self._seconds += time.perf_counter() - self._began

    @property
    def pieces_per_second(self) -> int | None:
        return round(self._pieces * self._steps / self._seconds) if self._steps else None


def smoothed_loss(
    outputs: Any, labels: torch.Tensor, num_items_in_batch: Any = None, *, smoothing: float
) -> torch.Tensor:
    logits, labels = outputs.logits.flatten(0, 1), labels.flatten()
    loss = functional.cross_entropy(logits, labels, reduction="sum", label_smoothing=smoothing)
    return loss / (num_items_in_batch or (labels != IGNORED).sum())


def _has_bf16(on_cpu: bool) -> bool:
    """In hardware. Emulated, it is many times slower than float32."""
    if on_cpu:
        capabilities = torch.cpu.get_capabilities()
        return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
    return torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)
