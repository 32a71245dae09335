"""Readings and meanings of single Hanja."""

from dataclasses import dataclass
from functools import cache

from spacy_kojamo.core.hangul import compose, decompose
from spacy_kojamo.core.hanja import has_hanja, initial_sound, unify
from spacy_kojamo.sinko.word import Character


@dataclass
class Characters:
    readings: dict[str, str]  # every syllable that a Hanja is read as, its basic reading first
    meanings: dict[str, str]  # by Hanja and reading (樂악), as the meaning follows the reading
    english: dict[str, str]  # likewise
    variants: dict[str, str]  # to the form used in Korea: 教 -> 敎

    def __post_init__(self) -> None:
        self._to_standard = str.maketrans(self.variants)  # type: ignore[arg-type]
        self._explained: dict[tuple[str, str], Character] = {}

    def standard(self, spelling: str) -> str:
        return unify(spelling).translate(self._to_standard)

    def can_read(self, spelling: str, reading: str) -> bool:
        """Whether `spelling`, in Hanja or mixed script, can be what `reading` says."""
        return len(spelling) == len(reading) and all(
            char == syllable or self._reads_as(char, syllable)
            for char, syllable in zip(self.standard(spelling), reading, strict=True)
        )

    def explain(self, spelling: str, reading: str) -> tuple[Character, ...]:
        pairs = zip(spelling, reading, strict=True)
        return tuple(
            [self._explained.get(p) or self._explain(*p) for p in pairs if has_hanja(p[0])]
        )

    def _explain(self, char: str, syllable: str) -> Character:
        standard = self.standard(char)
        readings = self.readings.get(standard, "")
        # The 이 of 理由 has the meaning filed under 리.
        matching = [r for r in readings if syllable == initial_sound(r)]
        keys = [standard + reading for reading in (syllable, *matching, *readings)]
        meaning = next(filter(None, map(self.meanings.get, keys)), None)
        english = next(filter(None, map(self.english.get, keys)), None)
        return self._explained.setdefault(
            (char, syllable), Character(char, meaning, syllable, english)
        )

    def _reads_as(self, char: str, syllable: str) -> bool:
        return syllable in _sounds(self.readings.get(char, ""))


@cache
def _sounds(readings: str) -> frozenset[str]:
    # In a compound, a reading without a coda may gain ㅅ (사이시옷): 數字 is 숫자.
    linked = (compose(decompose(reading) + "\u11ba") for reading in readings)
    return frozenset((*readings, *map(initial_sound, readings), *linked))
