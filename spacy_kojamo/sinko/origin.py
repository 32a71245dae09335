"""Is a word that the lexicon cannot settle Sino-Korean, a person's name, or something else?"""

import math
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from spacy_kojamo.sinko.context import WordVectors
from spacy_kojamo.sinko.tags import context_key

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

    def of(self, vectors: WordVectors, form: str, proper: bool) -> list[float]:
        """The probabilities of OTHER, SINO and PERSON."""
        row = vectors.rows.get(context_key(form, "NNP"), 0) if proper else 0
        # Kiwi tags some rare common nouns as proper ones. Their vector tells.
        if not row and form in vectors.rows:
            row, proper = vectors.rows[form], False
        rows = self.shape_weights.take(shape_features(form, proper), axis=0).tolist()
        rows.append(vectors.vectors[row].dot(self.vector_weights).tolist())
        odds = [math.exp(sum(column)) for column in zip(*rows, strict=True)]
        return [value / sum(odds) for value in odds]
