"""The model's vocabulary: each Hangul form with the spellings that it may stand for."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_kojamo.sinko.hashing import hash_string, hash_strings

NO_ENTRY = -1


@dataclass
class Lexicon:
    """A sense is one spelling of one form. A form's first sense, "", says "not Sino-Korean"."""

    forms: list[str]
    sizes: np.ndarray  # per form: its number of senses
    frequency: np.ndarray  # per form: log of its count per billion morphemes
    listed: np.ndarray  # per form: whether it is a dictionary headword
    spellings: Sequence[str]
    prior: np.ndarray  # per sense: log probability in running text, given the form
    tags: np.ndarray  # per sense: a bit for each tag class that it was seen with
    support: np.ndarray  # per sense: log(1 + number of labelled examples)
    difficulty: np.ndarray  # per sense: 0..1
    vector_rows: np.ndarray  # per sense: its row of sense vectors, 0 for none

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.forms, range(len(self.forms)), strict=True))

    @cached_property
    def first(self) -> np.ndarray:
        """Per form, its first sense; one more at the end closes the last form."""
        return np.concatenate(([0], self.sizes.cumsum(dtype=np.int64)))

    @cached_property
    def _bounds(self) -> memoryview:
        """`first` again, in a form that gives plain ints one at a time."""
        return self.first.data

    @cached_property
    def owners(self) -> np.ndarray:
        """Per sense, its form."""
        return np.repeat(np.arange(len(self.forms), dtype=np.int32), self.sizes)

    @cached_property
    def commonest(self) -> np.ndarray:
        """Per form, its likeliest sense."""
        best = np.maximum.reduceat(self.prior, self.first[:-1])
        winners = np.flatnonzero(self.prior == best[self.owners])
        return winners[self.owners[winners].searchsorted(np.arange(len(self.forms)))]

    @cached_property
    def keys(self) -> np.ndarray:
        """Per sense, a hash that stays the same when other senses are added."""
        return self._spelling_hashes + hash_strings(self.forms)[self.owners] * np.uint32(31)

    @cached_property
    def _spelling_hashes(self) -> np.ndarray:
        return hash_strings(self.spellings)

    @cached_property
    def _spelling_index(self) -> tuple[memoryview, memoryview]:
        """Sorted hashes and their senses: a dict would take ten times the memory and time."""
        senses = self._spelling_hashes.argsort().astype(np.int32)
        return self._spelling_hashes[senses].data, senses.data

    @cached_property
    def homographs(self) -> frozenset[str]:
        """Dictionary words of several syllables that have at least two spellings in real use."""
        in_use = (self.support >= np.log(5)) & np.array([bool(s) for s in self.spellings])
        several = self.listed & (np.add.reduceat(in_use.astype(int), self.first[:-1]) > 1)
        return frozenset(self.forms[i] for i in np.flatnonzero(several) if len(self.forms[i]) > 1)

    def form_totals(self, values: np.ndarray) -> np.ndarray:
        """Per sense, the sum of `values` over all senses of its form."""
        return np.add.reduceat(values, self.first[:-1])[self.owners]

    def senses(self, entry: int) -> range:
        return range(self._bounds[entry], self._bounds[entry + 1])

    def candidates(self, entry: int) -> Sequence[str]:
        return self.spellings[self._bounds[entry] : self._bounds[entry + 1]]

    def find(self, form: str, spelling: str) -> int | None:
        entry = self.index.get(form)
        if entry is None or spelling not in (candidates := self.candidates(entry)):
            return None
        return self._bounds[entry] + candidates.index(spelling)

    def written_as(self, spelling: str) -> int | None:
        """The commonest sense with this spelling: 樂園 is 낙원."""
        (hashes, senses), key = self._spelling_index, hash_string(spelling)
        alike = senses[bisect_left(hashes, key) : bisect_right(hashes, key)]
        found = [sense for sense in alike if self.spellings[sense] == spelling]
        return max(sorted(found), key=self.sense_frequency, default=None)

    def frequency_of(self, form: str) -> float | None:
        entry = self.index.get(form)
        return None if entry is None else float(self.frequency[entry])

    def sense_frequency(self, sense: int) -> float:
        return float(self.frequency[self.owners[sense]] + self.prior[sense])
