"""Is a word that the lexicon cannot settle Sino-Korean, a person's name, or something else?"""

import math
from dataclasses import dataclass
from zlib import crc32

import numpy as np

OTHER, SINO, PERSON = range(3)
BUCKETS = 1 << 17


def shape_features(form: str, proper: bool) -> list[int]:
    kind = f"{proper:d}{min(len(form), 5)}"
    names = [kind, f"{kind}^{form[0]}", f"{kind}${form[-1]}", f"${form[-1]}", *form]
    names += [form[i : i + 2] for i in range(len(form) - 1)]
    if proper and len(form) <= 3:
        names += [f"{kind}{i}{syllable}" for i, syllable in enumerate(form)]
    return [crc32(name.encode()) % BUCKETS for name in names]


@dataclass
class Origin:
    """Logistic regression on a word's syllables and, where it has one, its vector."""

    shape_weights: np.ndarray  # (BUCKETS, 3)
    vector_weights: np.ndarray  # (dimensions, 3)

    def __call__(self, form: str, proper: bool, vector: np.ndarray) -> list[float]:
        rows = self.shape_weights.take(shape_features(form, proper), axis=0).tolist()
        rows.append(vector.dot(self.vector_weights).tolist())
        odds = [math.exp(sum(column)) for column in zip(*rows, strict=True)]
        return [value / sum(odds) for value in odds]
