"""What a string that is not in the vocabulary may be: an inflected word, a typo or a new word.

Each reading is weighed by how often it would be expected in the training text.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from spacy_kojamo.core.hangul import decompose, letters
from spacy_kojamo.core.typos import slips

_REPEATS = re.compile(r"([ㄱ-ㅣ])\1{2,}")
# The chance that a word is written with one given wrong jamo.
_SOUNDS_ALIKE, _KEY_NEARBY, _ANY_JAMO = 3e-2, 2e-3, 4e-4
_ALIKE = [set(group) for group in ("ㅐㅔ", "ㅒㅖ", "ㅙㅚㅞ", "ㅅㅆ")]
# How often all unseen words of one length occur, in counts of the rarest word that was kept.
_NEW_WORDS = 3000
_COMMON = 20  # a form expected this many times as often as that word is no typo


@dataclass
class Forms:
    """How morphemes show in running text. With it, 먹었다 finds 먹다 without an analyser."""

    spellings: dict[str, int] = field(default_factory=dict)  # 經濟: the row of 경제
    stems: dict[str, list[int]] = field(default_factory=dict)  # 추워: the row of 춥다, and a count
    endings: dict[str, list[float]] = field(default_factory=dict)  # shares after noun and predicate


def plain_word(word: str) -> str:
    """For models of morphemes: no case, and ㅋㅋㅋㅋ is ㅋㅋ."""
    return _REPEATS.sub(r"\1\1", word.lower())


class Reader:
    def __init__(self, rows: Mapping[str, int], counts: Sequence[int], forms: Forms) -> None:
        self._words, self._counts, self._forms = rows, counts, forms
        self._nouns = {**forms.spellings, **rows}
        self._total = sum(counts)
        syllables = Counter("".join(rows))
        total = syllables.total()
        self._syllables = {syllable: n / total for syllable, n in syllables.items()}
        self._unseen_syllable = 0.3 / total

    def shares(self, word: str) -> tuple[dict[int, float], float]:
        """The chance of each known word that this may be a form of, and that it is of none."""
        if word in self._nouns:
            return {self._nouns[word]: 1.0}, 0.0
        if word in self._forms.stems:
            return {self._forms.stems[word][0]: 1.0}, 0.0
        endings, rarest = self._forms.endings, self._counts[-1]
        cuts = [(word[:i], s) for i in range(1, len(word)) if (s := endings.get(word[i:]))]
        expected: dict[int, float] = defaultdict(float)
        for base, shares in cuts:
            self._add(expected, base, shares, 1.0)
        novel = 0.0
        if sum(expected.values()) < _COMMON * rarest:
            for base, shares in (*cuts, (word, [1.0, 0.1])):
                novel += shares[0] * self._expected_if_new(base)
                for known, chance in self._corrections(base) if len(word) > 1 else ():
                    self._add(expected, known, shares, chance)
        total = sum(expected.values()) + novel
        if not expected or not total:
            return {}, 1.0
        return {row: count / total for row, count in expected.items()}, novel / total

    def parts(self, word: str) -> list[int]:
        """Known words of two or more characters, longest first, if they are most of the word."""
        found, start, covered = [], 0, 0
        while start < len(word) - 1:
            for end in range(min(len(word), start + 8), start + 1, -1):
                if (row := self._nouns.get(word[start:end])) is not None:
                    found.append(row)
                    start, covered = end - 1, covered + end - start
                    break
            start += 1
        return found if 2 * covered > len(word) else []

    def _expected_if_new(self, word: str) -> float:
        """As a string of syllables, or as two known words run together."""
        chances = [self._syllables.get(c, self._unseen_syllable) for c in word]
        expected = _NEW_WORDS * self._counts[-1] * math.prod(chances) * (len(word) > 1)
        for cut in range(2, len(word) - 1):
            if word[:cut] in self._nouns and word[cut:] in self._nouns:
                first, second = (self._counts[self._nouns[w]] for w in (word[:cut], word[cut:]))
                expected += first * second / self._total
        return expected

    def _add(
        self, expected: dict[int, float], base: str, shares: Sequence[float], chance: float
    ) -> None:
        if (row := self._nouns.get(base)) is not None:
            expected[row] += self._counts[row] * shares[0] * chance
        if stem := self._forms.stems.get(base):
            expected[stem[0]] += stem[1] * shares[1] * chance

    def _corrections(self, word: str) -> Iterator[tuple[str, float]]:
        """Known words and stems that differ in one jamo, with the chance of that slip."""
        for i, typed in enumerate(word):
            if fillers := self._fillers.get(f"{word[:i]}\n{word[i + 1 :]}"):
                chances = _meant(typed)
                for syllable in filter(chances.__contains__, fillers):
                    yield word[:i] + syllable + word[i + 1 :], chances[syllable]

    @cached_property
    def _fillers(self) -> dict[str, str]:
        """For each known word with one syllable taken out, the syllables that fit there."""
        fillers: dict[str, str] = defaultdict(str)
        for word in dict.fromkeys([*self._words, *self._forms.stems]):
            for i, syllable in enumerate(word if len(word) > 1 else ""):
                if "가" <= syllable <= "힣":
                    fillers[f"{word[:i]}\n{word[i + 1 :]}"] += syllable
        return dict(fillers)


@lru_cache(maxsize=4096)
def _meant(typed: str) -> dict[str, float]:
    """The syllables that are one jamo away."""
    if not "가" <= typed <= "힣":
        return {}
    chances, code = {}, ord(typed) - 0xAC00
    for slot, (step, size) in enumerate(((588, 19), (28, 21), (1, 28))):
        for value in range(size):
            other = chr(ord(typed) + (value - code // step % size) * step)
            chances[other] = _chance(decompose(other)[slot:][:1], decompose(typed)[slot:][:1])
    del chances[typed]
    return chances


@lru_cache(maxsize=4096)
def _chance(meant: str, typed: str) -> float:
    if not meant or not typed:
        return _ANY_JAMO
    if any(set(letters(meant + typed)) <= group for group in _ALIKE):
        return _SOUNDS_ALIKE
    return _KEY_NEARBY if typed in slips(meant) else _ANY_JAMO
