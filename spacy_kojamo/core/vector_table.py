"""Word vectors: look-up and nearest neighbours."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from spacy_kojamo.core.vector_index import VectorIndex

_SCORES_AT_ONCE = 20_000_000


class VectorTable:
    """`table["먹었다"]` is a vector for any string: zero if nothing in it is known."""

    def __init__(
        self, index: VectorIndex, data: np.ndarray, about: dict[str, Any] | None = None
    ) -> None:
        self.index, self.data = index, data
        self.about = about or {}  # how it was trained and is stored
        # Look-ups return views, which must not be a way to change the model.
        self.data.flags.writeable = False
        self._known = index.word_rows.get

    @property
    def words(self) -> list[str]:
        return self.index.words

    @property
    def dim(self) -> int:
        return self.data.shape[1]

    def __contains__(self, word: str) -> bool:
        return bool(self.index.rows(word))

    def __getitem__(self, word: str) -> np.ndarray:
        if (row := self._known(word)) is not None:
            return self.data[row]
        rows = self.index.rows(word)
        if len(rows) == 1:
            return self.data[rows[0]]
        return np.add.reduce(self.data.take(rows, 0)) / np.float32(len(rows) or 1)

    def batch(self, words: Iterable[str]) -> np.ndarray:
        return np.array([self[word] for word in words], np.float32).reshape(-1, self.dim)

    def similarity(self, first: str, second: str) -> float:
        a, b = unit(self.batch([first, second]))
        return float(a @ b)

    def neighbours(self, word: str, n: int = 10) -> list[tuple[str, float]]:
        """The nearest words of the vocabulary and their cosines, the word itself left out."""
        if not self[word].any():
            return []
        rows, scores = self.nearest(self[word][None], n + 1)
        found = zip(rows[0].tolist(), scores[0].tolist(), strict=True)
        return [(self.words[row], s) for row, s in found if self.words[row] != word][:n]

    def nearest(self, queries: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
        """Word rows and cosines, each [queries, n], nearest first."""
        n = min(n, len(self.words))
        rows, cosines = np.zeros((len(queries), n), np.int64), np.zeros((len(queries), n), "f")
        size = max(_SCORES_AT_ONCE // len(self.words), 1)
        for start in range(0, len(queries) if n else 0, size):
            part = slice(start, start + size)
            scores = unit(queries[part]) @ self._unit_words.T
            best = scores.argpartition(-n, 1)[:, -n:]
            order = np.argsort(-np.take_along_axis(scores, best, 1), 1, kind="stable")
            rows[part] = np.take_along_axis(best, order, 1)
            cosines[part] = np.take_along_axis(scores, rows[part], 1)
        return rows, cosines

    @cached_property
    def _unit_words(self) -> np.ndarray:
        return unit(self.data[: len(self.words)])


def unit(vectors: np.ndarray) -> np.ndarray:
    """Zero stays zero."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)
