"""Batches of pairs of similar length. They follow from the seed, so a resumed run gets the same."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

import numpy as np
import torch
from datasets import Dataset
from transformers import BatchEncoding, PreTrainedTokenizerBase
from transformers.models.marian.modeling_marian import shift_tokens_right

from hf_kojamo.translation.pairs import Pair
from spacy_kojamo.core.typos import mistype

IGNORED = -100


class Batches(torch.utils.data.Dataset):
    """`count` items, each a list of pairs with about `pieces` padded pieces a side."""

    def __init__(self, pairs: Dataset, count: int, pieces: int, typo_rate: float, seed: int):
        self.pairs, self.typo_rate, self.seed = pairs, typo_rate, seed
        columns = pairs.with_format("numpy", columns=["lengths", "weight"])[:]
        plan = _plan(columns["lengths"], columns["weight"], pieces, np.random.default_rng(seed))
        self.plan = list(islice(plan, count))
        self.mean_pieces = float(np.mean([columns["lengths"][rows].sum() for rows in self.plan]))

    def __len__(self) -> int:
        return len(self.plan)

    def __getitem__(self, index: int) -> list[Pair]:
        rows, random = self.pairs[self.plan[index]], Random(f"{self.seed} {index}")
        korean = [mistype(text, self.typo_rate, random) for text in rows["korean"]]
        return list(zip(korean, rows["target"], strict=True))


def _plan(
    lengths: np.ndarray, weights: np.ndarray, pieces: int, random: np.random.Generator
) -> Iterator[np.ndarray]:
    while True:
        repeats = (weights + random.random(len(weights))).astype(int)
        epoch = np.repeat(np.arange(len(weights), dtype=np.int32), repeats)
        random.shuffle(epoch)
        # By the target's length in steps of 15%, then by the source's: both sides need few pads.
        band = (np.log(lengths[epoch, 1]) / np.log(1.15)).astype(int)
        epoch = epoch[np.lexsort((lengths[epoch, 0] * (1 - 2 * (band % 2)), band))]
        batches, start, source, target = [], 0, 0, 0
        for i, (a, b) in enumerate(lengths[epoch].tolist()):
            source, target = max(source, a), max(target, b)
            if i > start and (i + 1 - start) * (source + target) > 2 * pieces:
                batches.append(epoch[start:i])
                start, source, target = i, a, b
        if len(epoch):
            batches.append(epoch[start:])
        yield from (batches[i] for i in random.permutation(len(batches)))


class Collator:
    """Tokenises late, because typos are drawn afresh for each batch."""

    def __init__(self, tokenizer: PreTrainedTokenizerBase, config: Any) -> None:
        self.tokenizer, self.config = tokenizer, config

    def __call__(self, items: list[list[Pair]]) -> BatchEncoding:
        korean, target = zip(*(pair for item in items for pair in item), strict=True)
        batch = self.tokenizer(
            list(korean),
            text_target=list(target),
            padding=True,
            truncation=True,
            max_length=self.config.max_position_embeddings,
            return_tensors="pt",
        )
        labels, pad = batch["labels"], self.config.pad_token_id
        labels[labels >= self.config.decoder_vocab_size] = self.tokenizer.unk_token_id
        start = self.config.decoder_start_token_id
        batch["decoder_input_ids"] = shift_tokens_right(labels, pad, start)
        labels[labels == pad] = IGNORED
        return batch
