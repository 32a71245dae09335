"""Train context vectors: predict each content word from its neighbours (position-aware CBOW)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numba import njit

from spacy_kojamo.sinko import tags
from spacy_kojamo.sinko.context import NEAR, WordVectors, neighbours
from spacy_kojamo.tokenizer.corpus import Corpus

DIMENSIONS = 128
_VOCABULARY = 120_000
_MIN_COUNT = 5
_NEGATIVES = 8
_RATE = 0.04
_SAMPLING = 1e-4
_CHUNK = 200_000  # morphemes


class TrainedVectors(NamedTuple):
    words: WordVectors
    predicted: np.ndarray  # per row, the vector that a context is compared with


def train_word_vectors(corpora: Sequence[Corpus], epochs: int, threads: int) -> TrainedVectors:
    """A corpus that is given twice counts twice."""
    counts: Counter[str] = Counter()
    for corpus in corpora:
        for (form, tag), count in corpus.type_counts():
            counts[tags.context_key(form, tag)] += count
    keys = ["", *(key for key, count in counts.most_common(_VOCABULARY) if count >= _MIN_COUNT)]
    random = np.random.default_rng(0)
    vectors = random.normal(0, 0.02, (len(keys), DIMENSIONS)).astype(np.float32)
    vectors[0] = 0
    words = WordVectors(keys, vectors, np.full((NEAR, DIMENSIONS), 0.5, np.float32))
    predicted, bias = np.zeros_like(vectors), np.full(len(keys), -np.log(_NEGATIVES), np.float32)

    tables = [_type_table(corpus, words) for corpus in corpora]
    uses = np.zeros(len(keys))
    for corpus, (rows, _, is_target) in zip(corpora, tables, strict=True):
        uses += np.bincount(
            rows, np.bincount(corpus.ids, minlength=len(rows)) * is_target, len(keys)
        )
    uses[0] = 0
    keep = np.sqrt(_SAMPLING * uses.sum() / np.maximum(uses, 1)).clip(max=1) * (uses > 0)
    noise = random.choice(len(keys), 1 << 21, p=uses * keep / (uses * keep).sum()).astype(np.int32)

    def learn(job: tuple[int, int, float, int]) -> None:
        which, start, rate, seed = job
        draw = np.random.default_rng(seed)
        ids, sentence = _chunk(corpora[which], start)
        rows, content, is_target = (np.append(column[ids], 0) for column in tables[which])
        targets = np.flatnonzero(is_target & (draw.random(len(rows)) < keep[rows]))
        targets = draw.permutation(targets)
        around = rows[neighbours(targets, content, sentence)]
        outputs = noise[draw.integers(len(noise), size=(len(targets), _NEGATIVES + 1))]
        outputs[:, 0] = rows[targets]
        # Every step writes to the roles, so each thread works on a copy.
        before = words.roles.copy()
        roles = before.copy()
        _learn(around, outputs, vectors, roles, predicted, bias, np.float32(rate))
        words.roles += (roles - before) / threads

    chunks = [(i, s) for i, c in enumerate(corpora) for s in range(0, len(c.ids), _CHUNK)]
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(learn, _schedule(chunks, epochs, random)))
    return TrainedVectors(words, predicted)


def _schedule(
    chunks: list[tuple[int, int]], epochs: int, random: np.random.Generator
) -> Iterator[tuple[int, int, float, int]]:
    order = np.concatenate([random.permutation(len(chunks)) for _ in range(epochs)])
    for step, chunk in enumerate(order):
        corpus, start = chunks[chunk]
        yield corpus, start, _RATE * (1 - step / len(order)), step


def _type_table(corpus: Corpus, words: WordVectors) -> np.ndarray:
    """Per morpheme type: its row, whether it is content, and whether it may be Sino-Korean."""
    table = [
        (words.rows.get(tags.context_key(form, tag), 0), tags.is_content(tag), tag in tags.CLASSES)
        for form, tag in corpus.types
    ]
    return np.array(table, np.int32).reshape(-1, 3).T


def _chunk(corpus: Corpus, start: int) -> tuple[np.ndarray, np.ndarray]:
    ids = corpus.ids[start : start + _CHUNK]
    return ids, np.append(corpus.sentence_starts[start : start + _CHUNK].cumsum(), -1)


@njit(nogil=True, fastmath=True)
def _learn(
    around: np.ndarray,
    outputs: np.ndarray,
    vectors: np.ndarray,
    roles: np.ndarray,
    predicted: np.ndarray,
    bias: np.ndarray,
    rate: np.float32,
) -> None:
    size = vectors.shape[1]
    hidden, change = np.empty(size, np.float32), np.empty(size, np.float32)
    for example in range(len(around)):
        rows = around[example]
        scale = np.float32(1 / np.sqrt(np.count_nonzero(rows[NEAR:]) + 1))
        hidden[:] = 0
        change[:] = 0
        for slot, row in enumerate(rows):
            vector = vectors[row]
            if row and slot < NEAR:
                for d in range(size):
                    hidden[d] += roles[slot, d] * vector[d]
            elif row:
                for d in range(size):
                    hidden[d] += scale * vector[d]
        for k, row in enumerate(outputs[example]):
            output, score = predicted[row], bias[row]
            for d in range(size):
                score += output[d] * hidden[d]
            step = rate * np.float32((k == 0) - 1 / (1 + np.exp(-min(max(score, -20), 20))))
            bias[row] += step
            for d in range(size):
                change[d] += step * output[d]
                output[d] += step * hidden[d]
        for slot, row in enumerate(rows):
            vector = vectors[row]
            if row and slot < NEAR:
                for d in range(size):
                    value = vector[d]
                    vector[d] += roles[slot, d] * change[d]
                    roles[slot, d] += np.float32(0.02) * value * change[d]
            elif row:
                for d in range(size):
                    vector[d] += scale * change[d]
