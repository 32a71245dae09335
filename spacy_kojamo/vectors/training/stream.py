"""A corpus as word numbers in a temporary file, so that memory does not grow with its length."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from pathlib import Path

import numpy as np

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.vectors.training.kernel import LINE_END

MIN_WORDS = 20  # distinct, after the minimum count
_MAX_COUNTED = 5_000_000  # distinct words held while counting; about 600 MB
_BLOCK = 1024  # words that stay together when the corpus is shuffled
_LINES_AT_ONCE = 1000
_END = "\x00"
_UNKNOWN = -2


class WordStream:
    """`lines` have their words between spaces. They are read once."""

    def __init__(self, lines: Iterable[str], min_count: int, folder: Path) -> None:
        self._path, spool = folder / "words.int32", folder / "words.txt"
        counts = _count(iter(lines), spool)
        if not counts:
            raise KojamoError("the corpus is empty")
        common = sorted((-n, word) for word, n in counts.items() if n >= min_count)
        if len(common) < MIN_WORDS:
            raise KojamoError(
                f"the corpus is too small: {len(common)} words occur {min_count} times or more, "
                f"and {MIN_WORDS} are needed. Give more text or a lower minimum count"
            )
        self.words = [word for _, word in common]
        self.counts = np.array([-n for n, _ in common], np.int64)
        numbers = {word: i for i, word in enumerate(self.words)} | {_END: LINE_END}
        with spool.open(encoding="utf-8") as text, self._path.open("wb") as file:
            for batch in text:
                ids = np.fromiter(map(numbers.get, batch.split(), repeat(_UNKNOWN)), np.int32)
                ids[ids != _UNKNOWN].tofile(file)
        spool.unlink()
        self._blocks = -(-self._path.stat().st_size // (4 * _BLOCK))

    def chunk_count(self, size: int) -> int:
        return -(-self._blocks * _BLOCK // size)

    def shuffled(self, size: int, random: np.random.Generator) -> Iterator[np.ndarray]:
        """One epoch, as the block numbers of chunks of about `size` words."""
        yield from np.array_split(random.permutation(self._blocks), self.chunk_count(size))

    def read(self, blocks: np.ndarray) -> np.ndarray:
        """With LINE_END before and after each block."""
        words = np.full((len(blocks) + 1, _BLOCK + 1), LINE_END, np.int32)
        with self._path.open("rb", buffering=0) as file:
            for row, block in zip(words, blocks.tolist(), strict=False):
                file.seek(4 * _BLOCK * block)
                file.readinto(row[1:].data)
        return words.ravel()[: len(blocks) * (_BLOCK + 1) + 1]


def _count(lines: Iterator[str], spool: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    floor = 1
    with spool.open("w", encoding="utf-8") as file:
        while batch := list(islice(lines, _LINES_AT_ONCE)):
            words = f" {_END} ".join([*batch, ""]).split()
            counts.update(words)
            file.write(" ".join(words) + "\n")
            # As word2vec does. Only a corpus of some 100M words or more gets here.
            while len(counts) > _MAX_COUNTED:
                counts = Counter({word: n for word, n in counts.items() if n > floor})
                floor += len(counts) > _MAX_COUNTED // 2
    del counts[_END]
    return counts
