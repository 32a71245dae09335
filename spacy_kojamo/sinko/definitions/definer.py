"""Give words their definitions: the user's own, else the dictionary's, else the glossary's."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spacy_kojamo.sinko import tags, units
from spacy_kojamo.sinko.choice import Batch
from spacy_kojamo.sinko.context import hash_key
from spacy_kojamo.sinko.definitions import dictionary, glossary
from spacy_kojamo.sinko.definitions.contexts import neighbour_keys
from spacy_kojamo.sinko.definitions.dictionary import Dictionary, Meaning
from spacy_kojamo.sinko.definitions.meaning_choice import MeaningSignals, Profiles
from spacy_kojamo.sinko.model import Model
from spacy_kojamo.sinko.profile import UserWord
from spacy_kojamo.sinko.word import Word

USER_SOURCE = "user lexicon"

_FIELDS_BEFORE = Word._fields.index("definition")
_WORDS_AT_ONCE = 1024
# 개선, 개선하다 and 개선되다 each have an entry, and the next morpheme tells which is meant.
_ENDING_BY_NEXT = {
    hash_key(f"{form}/{tag}"): f"{form}다"
    for form in ("하", "되", "시키", "당하", "스럽", "롭")
    for tag in ("XSV", "XSA", "XSA-I")
} | {hash_key("히/XSM"): "히"}
_ENDING_BY_CLASS = {tags.PREDICATE: "하다", tags.ADVERB: "히"}


class Definition(NamedTuple):
    """The last fields of a `Word`."""

    definition: str | None
    english: str | None
    definition_source: str | None
    easier: str | None


class _Options(NamedTuple):
    definitions: list[Definition]
    profiles: Profiles | None = None  # where there are several


class Definer:
    def __init__(
        self, model: Model, user_words: Mapping[str, UserWord], installed: Dictionary | None
    ) -> None:
        self._model = model
        self._user_words = user_words
        self._dictionary = installed
        self._glossary = glossary.read_glossary()
        self._signals = MeaningSignals(model.vectors)
        self._options = lru_cache(maxsize=8000)(self._find_options)

    def __call__(self, words: Sequence[Word], at: Sequence[int], batch: Batch) -> list[Word]:
        """`at` gives the place of each word among the units of `batch`."""
        ends = endings(batch, np.array(at, int)) if self._dictionary else [""] * len(words)
        options = [
            self._options(w.lemma, w.lemma_hanja, end) for w, end in zip(words, ends, strict=True)
        ]
        chosen = [0] * len(words)
        several = [(i, own.profiles) for i, own in enumerate(options) if own.profiles]
        for start in range(0, len(several), _WORDS_AT_ONCE):
            places, rivals = zip(*several[start : start + _WORDS_AT_ONCE], strict=True)
            keys = neighbour_keys(batch, np.array([at[i] for i in places]))
            candidates, signals = self._signals(keys, rivals)
            best = candidates.best(self._model.meaning_network(signals))
            for i, place in zip(places, best.tolist(), strict=True):
                chosen[i] = place
        return [
            Word._make(word[:_FIELDS_BEFORE] + own.definitions[place])
            for word, own, place in zip(words, options, chosen, strict=True)
        ]

    def _find_options(self, lemma: str, hanja: str | None, ending: str) -> _Options:
        if hanja is None:
            return _Options([Definition(None, None, None, None)])
        spelling = self._model.characters.standard(hanja)
        gloss = self._glossary.get((lemma, spelling))
        definition, english, easier = (field or None for field in gloss or ("", "", ""))
        own = self._user_words.get(lemma)
        if own and self._model.characters.standard(own.hanja) == spelling:
            if own.definition:
                return _Options([Definition(own.definition, own.english, USER_SOURCE, None)])
            english = own.english or english
        meanings = []
        if self._dictionary:
            listed = self._dictionary.meanings(lemma, spelling, self._model.characters)
            meanings = rivals(listed, ending)
        if not meanings:
            return _Options([Definition(definition, english, gloss and glossary.SOURCE, easier)])
        return _Options(
            [Definition(m.definition, english, dictionary.SOURCE, easier) for m in meanings],
            self._signals.profiles(meanings) if len(meanings) > 1 else None,
        )


def endings(batch: Batch, targets: np.ndarray) -> list[str]:
    """What each word's headword would end with: 하다, 되다, 히 or nothing."""
    following = batch.columns[units.KEY].view(np.uint32)[targets + 1].tolist()
    kinds = batch.columns[units.CLASS, targets].tolist()
    return [
        _ENDING_BY_NEXT.get(key) or _ENDING_BY_CLASS.get(kind, "")
        for key, kind in zip(following, kinds, strict=True)
    ]


def rivals(meanings: list[Meaning], ending: str) -> list[Meaning]:
    """The meanings of the entry with this ending or, failing that, of the nearest entry."""
    for wanted in (ending, "", "하다", *(meaning.ending for meaning in meanings)):
        if found := [meaning for meaning in meanings if meaning.ending == wanted]:
            return found
    return []
