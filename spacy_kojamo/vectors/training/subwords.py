"""Which rows each word is made of."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np


class Subwords(NamedTuple):
    ngrams: list[str]
    ngram_rows: np.ndarray  # the row of each n-gram
    multiplicity: np.ndarray  # per row, how many n-grams and whole words it stands for
    starts: np.ndarray  # word w is made of rows[starts[w] : starts[w + 1]]
    rows: np.ndarray
    shares: np.ndarray


def index_subwords(ngrams_by_word: Iterable[list[str]]) -> Subwords:
    """Each word also has a row for itself. Give the commonest word first, so its rows come first.

    N-grams that occur in exactly the same words get the same updates, so they share a row.
    """
    numbers: dict[object, int] = defaultdict(count().__next__)
    entries = [
        np.fromiter(map(numbers.__getitem__, [word, *ngrams]), np.int32)
        for word, ngrams in enumerate(ngrams_by_word)
    ]
    sizes = np.fromiter(map(len, entries), np.int64)
    units, words = np.concatenate(entries), np.repeat(np.arange(len(sizes)), sizes)
    # Equal sums of random 64-bit numbers mean equal sets of words.
    marks = np.random.default_rng(0).integers(2**64, size=len(sizes), dtype=np.uint64)
    sums = np.zeros(len(numbers), np.uint64)
    np.add.at(sums, units, marks[words])
    _, firsts, groups = np.unique(sums, return_index=True, return_inverse=True)
    leaders, unit_rows = np.unique(firsts[groups], return_inverse=True)
    multiplicity = np.bincount(unit_rows)

    kept = leaders[unit_rows[units]] == units
    rows, words = unit_rows[units[kept]].astype(np.int32), words[kept]
    is_ngram = np.fromiter((isinstance(unit, str) for unit in numbers), bool)
    return Subwords(
        ngrams=[unit for unit in numbers if isinstance(unit, str)],
        ngram_rows=unit_rows[is_ngram],
        multiplicity=multiplicity,
        starts=np.append(0, np.bincount(words).cumsum()),
        rows=rows,
        shares=(multiplicity[rows] / sizes[words]).astype(np.float32),
    )
