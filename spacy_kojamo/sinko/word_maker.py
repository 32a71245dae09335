"""Turn a chosen spelling into a `Word`: its place in the user's text, its level, its characters."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from spacy_kojamo.core.hanja import HANJA, has_hanja
from spacy_kojamo.sinko.marking import Given
from spacy_kojamo.sinko.model import Model
from spacy_kojamo.sinko.profile import Profile
from spacy_kojamo.sinko.units import Piece
from spacy_kojamo.sinko.word import LEVELS, Alternative, Character, Source, Word, level_of
from spacy_kojamo.tokenizer.cleaning import CleanText

_STEM = re.compile(f".*[{HANJA}]")
_HADA_FOLLOWS = re.compile(r"(?:\(.\))?[하한할함합해했]")


class _Description(NamedTuple):
    reading: str
    lemma: str
    hanja: str
    grading: tuple[tuple[Character, ...], float, int, bool]  # the fields of Word from `characters`


class WordMaker:
    def __init__(self, model: Model, profile: Profile) -> None:
        self._lexicon = model.lexicon
        self._characters = model.characters
        self._profile = profile
        self._describe = lru_cache(maxsize=50_000)(self._description)
        self.sole_alternative = lru_cache(maxsize=50_000)(self._sole_alternative)

    def chosen(
        self,
        text: str,
        clean: CleanText,
        piece: Piece,
        start: int,
        sense: int,
        alternatives: tuple[Alternative, ...],
    ) -> Word | None:
        described = self._describe(piece.form, self._lexicon.spellings[sense])
        reading = described.reading
        # Only the last syllable may have merged with a particle: 문젠 is 문제 + ㄴ.
        surface = clean.text[start : start + len(reading)]
        if len(surface) < len(reading) or not surface.startswith(reading[:-1] or reading):
            return None
        if reading != described.lemma:
            alternatives = tuple([Alternative(_stem(h), share) for h, share in alternatives])
        return _word(
            text, clean, start, described, ("model", False, alternatives[0][1], alternatives)
        )

    def given(
        self, text: str, clean: CleanText, piece: Piece, start: int, end: int, given: Given
    ) -> Word | None:
        form, spelling = piece.form, given.spelling
        if not has_hanja(spelling):
            return None
        is_verb = len(form) == 1 and _HADA_FOLLOWS.match(clean.text, end)
        if is_verb and self._lexicon.find(form + "하다", spelling + "하다") is not None:
            form, spelling = form + "하다", spelling + "하다"
        described = self._describe(form, spelling)
        choice = (given.source, given.glossed, 1.0, (Alternative(described.hanja, 1.0),))
        return _word(text, clean, start, described, choice)

    def name(self, text: str, clean: CleanText, start: int, end: int) -> Word:
        name = clean.text[start:end]
        start, end = clean.original_span(start, min(end, len(clean.text)))
        return Word(
            text[start:end], start, end, name, name, None, "name", False, 0.0, (), (), 0.0, 1, False
        )

    def _sole_alternative(self, sense: int) -> tuple[Alternative, ...]:
        """For a word that needed no choice; empty if it is not Sino-Korean."""
        spelling = self._lexicon.spellings[sense]
        confidence = min(round(math.exp(self._lexicon.prior[sense]), 3), 0.999)
        return (Alternative(spelling, confidence),) if spelling else ()

    def _description(self, form: str, spelling: str) -> _Description:
        sense = self._lexicon.find(form, self._characters.standard(spelling))
        difficulty = 1.0 if sense is None else round(float(self._lexicon.difficulty[sense]), 3)
        own = self._profile.lexicon.get(form)
        if own and own.level and own.hanja == spelling:
            difficulty = round((own.level - 0.5) / len(LEVELS), 3)
        level = level_of(difficulty)
        hard = level > self._profile.reader_level and not self._profile.knows(form, spelling)
        hanja = _stem(spelling)
        reading = form[: len(hanja)]
        characters = self._characters.explain(hanja, reading)
        return _Description(reading, form, hanja, (characters, difficulty, level, hard))


def _word(
    text: str,
    clean: CleanText,
    start: int,
    described: _Description,
    choice: tuple[Source, bool, float, tuple[Alternative, ...]],
) -> Word:
    reading, lemma, hanja, grading = described
    start, end = clean.original_span(start, start + len(reading))
    return Word(text[start:end], start, end, reading, lemma, hanja, *choice, *grading)


def _stem(spelling: str) -> str:
    """A verb's ending changes in the text, so its word stops at the last Hanja: 對 of 對하다."""
    match = _STEM.match(spelling) if spelling.endswith("다") else None
    return match[0] if match else spelling
