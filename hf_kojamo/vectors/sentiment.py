"""The paper's sentiment test: an LSTM over frozen vectors, trained through Trainer."""

import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import EvalPrediction, PrinterCallback, Trainer, TrainingArguments, set_seed
from transformers.utils import logging

from hf_kojamo.vectors.model import JamoVectorsForSequenceClassification
from hf_kojamo.vectors.tokenizer import WORD, JamoVectorsTokenizer
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import normalize
from spacy_kojamo.files.text import read_lines

_PUNCTUATION = re.compile(r"[^\w\s]")
_BATCH = 64


def read_reviews(path: Path) -> list[tuple[str, int]]:
    """NSMC's layout: the last two tab-separated columns are the text and its label, 0 or 1."""
    rows = []
    for number, line in enumerate(read_lines(path), 1):
        *cells, label = line.rstrip().split("\t")
        if cells and label.strip('" ') in ("0", "1"):
            rows.append((_PUNCTUATION.sub(" ", normalize(cells[-1])), int(label.strip('" '))))
        elif line.strip() and (rows or not cells):
            raise KojamoError(f"{path}, line {number}: expected a text, a tab, and 0 or 1")
    if len({label for _, label in rows}) < 2:
        raise KojamoError(f"{path} needs texts with each of the labels 0 and 1")
    return rows


def sentiment(
    vectors: Path, train: Path, dev: Path, test: Path, epochs: int = 3, seed: int = 0
) -> dict[str, float]:
    """The test scores of the epoch that did best on `dev`."""
    if epochs < 1:
        raise KojamoError("the classifier needs at least 1 epoch")
    reviews = [read_reviews(path) for path in (train, dev, test)]
    tokenizer = JamoVectorsTokenizer.from_pretrained(vectors)
    training, *scored = (_encode(rows, tokenizer) for rows in reviews)
    for rows in scored:
        rows.sort(key=lambda row: row["length"])
    set_seed(seed)
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # that the LSTM is new is no news
    model = JamoVectorsForSequenceClassification.from_pretrained(vectors)
    logging.set_verbosity(verbosity)
    with tempfile.TemporaryDirectory() as folder:
        arguments = TrainingArguments(
            folder,
            num_train_epochs=epochs,
            learning_rate=0.001,
            lr_scheduler_type="constant",
            per_device_train_batch_size=1,
            per_device_eval_batch_size=1,
            eval_strategy="epoch",
            save_strategy="no",
            logging_strategy="no",
            remove_unused_columns=False,
            dataloader_pin_memory=False,
            disable_tqdm=not sys.stderr.isatty(),
            report_to="none",
            seed=seed,
        )
        np.random.default_rng(seed).shuffle(training)  # type: ignore[arg-type]
        training.sort(key=lambda row: row["length"])
        trainer = Trainer(
            model,
            arguments,
            data_collator=_collate,
            train_dataset=_batches(training),
            eval_dataset={"dev": _batches(scored[0]), "test": _batches(scored[1])},
            compute_metrics=_scores,
        )
        trainer.remove_callback(PrinterCallback)
        trainer.train()
    history = trainer.state.log_history
    best = max(history, key=lambda entry: entry.get("eval_dev_accuracy", -1))["step"]
    entry = next(e for e in history if e["step"] == best and "eval_test_f1" in e)
    return {name: entry[f"eval_test_{name}"] for name in ("accuracy", "precision", "recall", "f1")}


def _encode(rows: list[tuple[str, int]], tokenizer: JamoVectorsTokenizer) -> list[dict[str, Any]]:
    encoded = ((tokenizer.encode(text), label) for text, label in rows)
    return [{"ids": ids, "label": label, "length": ids.count(WORD)} for ids, label in encoded]


def _batches(rows: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """Of texts with about as many words, which saves the LSTM two thirds of its steps."""
    return [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]


def _collate(batches: list[list[dict[str, Any]]]) -> dict[str, torch.Tensor]:
    rows = [row for batch in batches for row in batch]
    ids = [torch.tensor(row["ids"], dtype=torch.long) for row in rows]
    labels = torch.tensor([row["label"] for row in rows])
    return {"input_ids": torch.nn.utils.rnn.pad_sequence(ids, batch_first=True), "labels": labels}


def _scores(output: EvalPrediction) -> dict[str, float]:
    said, right = output.predictions.argmax(1) == 1, output.label_ids == 1
    hits = int((said & right).sum())
    return {
        "accuracy": float((said == right).mean()),
        "precision": hits / max(int(said.sum()), 1),
        "recall": hits / int(right.sum()),
        "f1": 2 * hits / int(said.sum() + right.sum()),
    }
