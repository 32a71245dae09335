"""What the detector says about one word."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

LEVELS = range(1, 8)
# Below this confidence, every output shows the Hanja as uncertain.
CERTAIN = 0.7

# Who chose the Hanja: the model, the text (written in Hanja), the author's gloss in brackets,
# the user's lexicon, or nobody, because the word is a person's name.
Source = Literal["model", "text", "gloss", "user", "name"]


class Character(NamedTuple):
    hanja: str
    meaning: str | None  # the traditional 훈
    reading: str  # as in this word: 여 for the 女 of 女性
    english: str | None

    def __str__(self) -> str:
        return f"{self.hanja}: {self.meaning or '?'} {self.reading}"


class Alternative(NamedTuple):
    hanja: str
    probability: float


class Word(NamedTuple):
    text: str
    start_char: int
    end_char: int
    reading: str  # in Hangul, also where the text has Hanja
    lemma: str  # the dictionary form: 대하다 for the 대 of 대해
    hanja: str | None
    source: Source
    glossed: bool  # the author gives its other script in brackets, so outputs do not repeat it
    confidence: float
    alternatives: tuple[Alternative, ...]  # best first, so the first is `hanja`
    characters: tuple[Character, ...]
    difficulty: float
    level: int
    hard: bool
    definition: str | None = None
    english: str | None = None
    definition_source: str | None = None
    easier: str | None = None  # a plainer word that can replace it

    @property
    def uncertain(self) -> bool:
        return self.hanja is not None and self.confidence < CERTAIN

    @property
    def marked_hanja(self) -> str | None:
        """The Hanja as every output shows it: with a question mark if it is uncertain."""
        return f"{self.hanja}?" if self.uncertain else self.hanja

    @property
    def lemma_hanja(self) -> str | None:
        """The spelling of `lemma`: 對하다 where `hanja` is 對."""
        return self.hanja and self.hanja + self.lemma[len(self.hanja) :]

    def meaning(self, *, english: bool = False) -> str:
        """The definition or, where there is none, what each character means."""
        if english:
            glosses = (re.split("[,;]", c.english)[0] for c in self.characters if c.english)
            if found := self.english or " + ".join(glosses):
                return found
        by_character = (f"{c.meaning or c.hanja} {c.reading}" for c in self.characters)
        return (self.definition or "·".join(by_character)).removesuffix(".")

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Word":
        """A word from the plain lists that it becomes when a Doc is saved."""
        word = cls(*row)
        return word._replace(
            alternatives=tuple(Alternative(*pair) for pair in word.alternatives),
            characters=tuple(Character(*fields) for fields in word.characters),
        )


def level_of(difficulty: float) -> int:
    return min(int(difficulty * len(LEVELS)) + 1, LEVELS[-1])
