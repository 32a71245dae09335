"""Which rows of a vector table stand for a word, whether or not it was in the training text."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from spacy_kojamo.core.hangul import normalize
from spacy_kojamo.core.ngrams import LONGEST_WORD, NGrams

_NOISE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_REPEATS = re.compile(r"([ㄱ-ㅣ])\1{2,}")
_AROUND = re.compile(r"^\W+|\W+$")
_CORRECTIONS = 3
_NOUN, _PREDICATE = 0, 1


@dataclass
class Forms:
    """How morphemes show in running text. With it, 먹었다 finds 먹다 without an analyser."""

    spellings: dict[str, int] = field(default_factory=dict)  # 經濟: the row of 경제
    stems: dict[str, list[int]] = field(default_factory=dict)  # 추워: the row of 춥다, and a count
    endings: dict[str, list[float]] = field(default_factory=dict)  # shares after noun and predicate


def plain_word(word: str) -> str:
    """For models of morphemes: no case, and ㅋㅋㅋㅋ is ㅋㅋ."""
    return _REPEATS.sub(r"\1\1", word.lower())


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
        if not word.isalpha() or not word.isascii():
            word = normalize(_NOISE.sub("", word[: 4 * LONGEST_WORD]))
        if self.forms is None:
            return [self.word_rows[word]] if word in self.word_rows else self._ngram_rows(word)
        word = plain_word(word)[:LONGEST_WORD]
        if word not in self.word_rows and not word.isalpha():
            word = _AROUND.sub("", word)
        if (row := self._lemma(word, self.forms)) is not None:
            return [row]
        ngrams = self._ngram_rows(word)
        guesses = self._guesses(word, self.forms)
        return ngrams + guesses * max(2 * len(ngrams) // max(len(guesses), 1), 1)

    def _ngram_rows(self, word: str) -> list[int]:
        return [row for row in map(self.ngram_rows.get, self.ngrams(word)) if row is not None]

    def _lemma(self, word: str, forms: Forms) -> int | None:
        """The word itself, or its likeliest reading as a stem and an ending."""
        if (row := self._noun(word, forms)) is not None:
            return row
        if word in forms.stems:
            return forms.stems[word][0]
        best, likeliest = None, 0.0
        for cut in range(1, len(word)):
            if (shares := forms.endings.get(word[cut:])) is None:
                continue
            row, count = forms.stems.get(word[:cut], (None, 0))
            if count * shares[_PREDICATE] > likeliest:
                best, likeliest = row, count * shares[_PREDICATE]
            row = self._noun(word[:cut], forms)
            if row is not None and self.counts[row] * shares[_NOUN] > likeliest:
                best, likeliest = row, self.counts[row] * shares[_NOUN]
        return best

    def _noun(self, word: str, forms: Forms) -> int | None:
        return self.word_rows.get(word, forms.spellings.get(word))

    def _guesses(self, word: str, forms: Forms) -> list[int]:
        """The words that this one may be a typo or a compound of, with or without an ending."""
        bases = [
            word,
            *(word[:i] for i in range(len(word) - 1, 1, -1) if word[i:] in forms.endings),
        ]
        for base in bases:
            if found := self._corrections(base, forms) or self._parts(base, forms):
                return found
        return []

    def _corrections(self, word: str, forms: Forms) -> list[int]:
        """Known words and stems that differ in one jamo."""
        found = set()
        for i, typed in enumerate(word if len(word) > 1 else ""):
            for syllable in self._fillers.get(f"{word[:i]}\n{word[i + 1 :]}", ""):
                if _one_jamo_apart(typed, syllable):
                    known = word[:i] + syllable + word[i + 1 :]
                    found.add(
                        self.word_rows[known] if known in self.word_rows else forms.stems[known][0]
                    )
        best = sorted(found)[:_CORRECTIONS]
        return [row for row in best if 4 * self.counts[row] >= self.counts[best[0]]]

    def _parts(self, word: str, forms: Forms) -> list[int]:
        """Known words of two or more characters, longest first, if they are most of the word."""
        found, start, covered = [], 0, 0
        while start < len(word) - 1:
            for end in range(min(len(word), start + 8), start + 1, -1):
                if (row := self._noun(word[start:end], forms)) is not None:
                    found.append(row)
                    start, covered = end - 1, covered + end - start
                    break
            start += 1
        return found if 3 * covered >= 2 * len(word) else []

    @cached_property
    def _fillers(self) -> dict[str, str]:
        """For each known word with one syllable taken out, the syllables that fit there."""
        fillers: dict[str, str] = defaultdict(str)
        for word in (*self.words, *(self.forms.stems if self.forms else ())):
            for i, syllable in enumerate(word):
                if "가" <= syllable <= "힣":
                    fillers[f"{word[:i]}\n{word[i + 1 :]}"] += syllable
        return dict(fillers)


def _one_jamo_apart(first: str, second: str) -> bool:
    a, b = ord(first) - 0xAC00, ord(second) - 0xAC00
    differences = (a // 588 != b // 588) + (a // 28 % 21 != b // 28 % 21) + (a % 28 != b % 28)
    return differences == 1 and "가" <= first <= "힣"
