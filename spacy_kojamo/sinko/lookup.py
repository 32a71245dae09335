"""One word, in Hangul or Hanja: its homographs, their meanings and their word families."""

import math
import re
from typing import NamedTuple

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hanja import has_hanja
from spacy_kojamo.sinko.definitions import dictionary, glossary
from spacy_kojamo.sinko.definitions.definer import rivals
from spacy_kojamo.sinko.definitions.dictionary import Dictionary
from spacy_kojamo.sinko.detector import Detector
from spacy_kojamo.sinko.family import Families
from spacy_kojamo.sinko.stems import stem_of
from spacy_kojamo.sinko.word import Character, level_of
from spacy_kojamo.tokenizer.cleaning import clean

_LONGEST_QUERY = 100
_RAREST_SHARE = 0.01  # a rarer homograph is shown only if it has a definition
_FAMILY_SIZE = 8


class Homograph(NamedTuple):
    word: str
    hanja: str | None  # None for a native word or a loanword
    share: float  # of the word's uses in running text
    level: int | None
    definitions: list[str]
    definition_source: str | None
    english: str | None
    easier: str | None
    characters: tuple[Character, ...]
    families: dict[str, list[tuple[str, str]]]  # by character: (Hangul, Hanja) of other words


def look_up(query: str, detector: Detector | None = None) -> list[Homograph]:
    """The homographs of a word, the commonest first; a word in Hanja comes before its own.

    An inflected word or a compound gives the entries of the words in it.
    """
    query = re.sub(r"[\s-]", "", clean(query).text)
    if not 0 < len(query) <= _LONGEST_QUERY:
        raise KojamoError("give one word, in Hangul or Hanja")
    detector = detector or Detector.load()
    index, standard = detector.model.lexicon.index, detector.model.characters.standard
    if known := [form for form in (stem_of(query), query) if form in index]:
        wanted = [(known[0], "")]
    else:
        [words] = detector.find([query])
        wanted = [(w.lemma, standard(w.lemma_hanja)) for w in words if w.lemma_hanja]
    maker = _Homographs(detector)
    found = (maker.of(form, spelling, has_hanja(query)) for form, spelling in wanted)
    return [homograph for homographs in found for homograph in homographs]


class _Homographs:
    def __init__(self, detector: Detector) -> None:
        self._lexicon = detector.model.lexicon
        self._characters = detector.model.characters
        self._families = Families(self._lexicon)
        self._dictionary = Dictionary.installed()

    def of(self, form: str, spelling: str, spelling_first: bool) -> list[Homograph]:
        entry = self._lexicon.index.get(form)
        candidates = [] if entry is None else self._lexicon.candidates(entry)
        found = [self._one(form, candidate) for candidate in candidates]
        found = [h for h in found if h.definitions or h.share >= _RAREST_SHARE]
        found.sort(key=lambda homograph: -homograph.share)
        if spelling_first:
            return [self._one(form, spelling), *(h for h in found if h.hanja != spelling)]
        return found

    def _one(self, form: str, spelling: str) -> Homograph:
        sense = self._lexicon.find(form, spelling)
        share = 0.0 if sense is None else math.exp(self._lexicon.prior[sense])
        level = None if sense is None or not spelling else level_of(self._lexicon.difficulty[sense])
        gloss = glossary.read_glossary().get((form, spelling))
        meanings = []
        if self._dictionary:
            meanings = rivals(self._dictionary.meanings(form, spelling, self._characters), "")
        definitions = [m.definition for m in meanings] or ([gloss.definition] if gloss else [])
        characters = self._characters.explain(spelling, form) if spelling else ()
        families = {
            c.hanja: [w for w in self._families.of(c.hanja, _FAMILY_SIZE + 1) if w[1] != spelling]
            for c in characters
        }
        return Homograph(
            form,
            spelling or None,
            share,
            level,
            definitions,
            dictionary.SOURCE if meanings else gloss and glossary.SOURCE,
            gloss and gloss.english,
            (gloss and gloss.easier) or None,
            characters,
            {char: words[:_FAMILY_SIZE] for char, words in families.items()},
        )
