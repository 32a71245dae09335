"""Which rows of a vector table stand for a word, whether or not it was in the training text."""

import re
from dataclasses import dataclass
from functools import cached_property

from spacy_kojamo.core.hangul import normalize
from spacy_kojamo.core.invisible import INVISIBLE
from spacy_kojamo.core.ngrams import LONGEST_WORD, NGrams
from spacy_kojamo.core.readings import Forms, Reader, plain_word

_NOISE = re.compile(f"[{INVISIBLE}\u200d\ud800-\udfff]")
_AROUND = re.compile(r"^[\W\d]+|[\W\d]+$")
_PARTS = 8  # a mixture is made of about this many rows


@dataclass
class VectorIndex:
    """The table has a row for each word, commonest first, and then the rows of the n-grams."""

    words: list[str]
    counts: list[int]
    ngrams: NGrams
    ngram_rows: dict[str, int]
    forms: Forms | None = None

    @cached_property
    def word_rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows(self, word: str) -> list[int]:
        """The word's vector is the mean of these rows. There are none if nothing in it is known."""
        if (row := self.word_rows.get(word)) is not None:
            return [row]
        word = normalize(_NOISE.sub("", word[: 4 * LONGEST_WORD]))
        if self.forms:
            word = plain_word(word)[:LONGEST_WORD]
            word = word if word.isalpha() or word in self.word_rows else _AROUND.sub("", word)
        if (row := self.word_rows.get(word)) is not None:
            return [row]
        return self._mixture(word) if self.forms else self._ngram_rows(word)

    def _ngram_rows(self, word: str) -> list[int]:
        return [row for row in map(self.ngram_rows.get, self.ngrams(word)) if row is not None]

    def _mixture(self, word: str) -> list[int]:
        """Each reading's row, repeated by how likely it is. Reading it as a new word is one way."""
        known, novel = self._reader.shares(word)
        rows = [row for row, share in known.items() for _ in range(round(share * _PARTS))]
        if rows and novel < 1 / _PARTS:
            return rows[:1] if rows[0] == rows[-1] else rows
        own = self._ngram_rows(word)
        parts = self._reader.parts(word)
        own += parts * (len(own) // max(len(parts), 1) + 1)
        return own + rows * max(round(len(own) / (novel * _PARTS or 1)), 1)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self.word_rows, self.counts, self.forms or Forms())
