"""From Kiwi's morphemes to the units that the model labels: whole words, or parts of them."""

import math
import struct
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_kojamo.core.hangul import is_hangul
from spacy_kojamo.sinko import tags
from spacy_kojamo.sinko.context import WordVectors, hash_key
from spacy_kojamo.sinko.lexicon import NO_ENTRY, Lexicon
from spacy_kojamo.sinko.names import SURNAMES, possible_name
from spacy_kojamo.sinko.origin import PERSON, SINO, Origin
from spacy_kojamo.sinko.splitting import split_run
from spacy_kojamo.sinko.stems import lookup_form
from spacy_kojamo.tokenizer.analyser import Analysis, Morph

# A piece's numbers are packed once, so that a batch becomes an array in one join.
COLUMNS = KEY, TAG, VECTOR, ENTRY, CLASS, CONTENT, PART, SINO_ODDS = range(8)
_ROW = struct.Struct("2I6i")

_LONGEST_RUN = 5  # morphemes in one word
_LONGEST_UNKNOWN = 24
_MORPHEMES_KEPT = 100_000
_JOINABLE = tags.NOMINAL | set(tags.VERB_SUFFIXES)


class Piece(NamedTuple):
    form: str  # as the lexicon has it: 대하다 for 대해, 열심 for 열심히
    entry: int
    person: bool
    row: bytes

    def is_part(self) -> bool:
        """Whether it was cut out of a longer word that the lexicon lacks."""
        return bool(_ROW.unpack(self.row)[PART])


Unit = tuple[Piece, int, int]  # with its start and end

PADDING = Piece("", NO_ENTRY, False, _ROW.pack(0, 0, 0, NO_ENTRY, -1, 0, 0, 0))


class Segmenter:
    """Joins what Kiwi splits (역사 + 적) and splits what the lexicon lacks (탄소중립)."""

    def __init__(self, lexicon: Lexicon, vectors: WordVectors, origin: Origin) -> None:
        self._lexicon = lexicon
        self._vectors = vectors
        self._origin = origin
        self._known: dict[tuple[str, str], tuple[Unit, ...]] = {}

    def __call__(self, morphs: Sequence[Morph]) -> list[Unit]:
        """The units of one sentence. This loop runs for every morpheme, so it is kept flat."""
        if len(self._known) > _MORPHEMES_KEPT:
            self._known.clear()
        known, nominal = self._known, tags.NOMINAL
        units: list[Unit] = []
        done, last = 0, len(morphs) - 1
        for i, (form, tag, start, end) in enumerate(morphs):
            if i < done:
                continue
            if tag in nominal and i < last:
                if form[0] in SURNAMES and (size := self._name_at(morphs, i)):
                    name = "".join(morph[0] for morph in morphs[i : i + size])
                    units.append((self.settled(name, person=True), start, start + len(name)))
                    done = i + size
                    continue
                following = morphs[i + 1]
                if following[2] == end and following[1] in _JOINABLE:
                    form, tag, done = self._longest_word(morphs, i)
            pieces = known.get((form, tag))
            if pieces is None:
                pieces = known[form, tag] = self._pieces(form, tag)
            for piece, first, stop in pieces:
                units.append((piece, start + first, start + stop))
        return units

    def sentences(self, analysis: Analysis) -> list[list[Unit]]:
        bounds = pairwise([*analysis.sentence_starts, len(analysis.morphs)])
        return [self(analysis.morphs[start:end]) for start, end in bounds]

    def piece(self, form: str, tag: str, part: bool = False, sino: float = 0.5) -> Piece:
        kind = tags.CLASSES.get(tag, -1)
        key = tags.context_key(form, tag)
        form = lookup_form(form, tag)
        entry = self._lexicon.index.get(form, NO_ENTRY) if kind >= 0 else NO_ENTRY
        if kind == tags.PREDICATE and entry != NO_ENTRY and not self._is_predicate(entry):
            entry = NO_ENTRY
        rows = self._vectors.rows
        # A joined word (역사적) has no vector of its own, so it takes that of its main part.
        vector = rows.get(key) or (rows.get(form[:-1], 0) if len(form) > 2 else 0)
        odds = round(10 * math.log((sino + 1e-3) / (1.001 - sino)))
        hashes = (hash_key(key), hash_key(tag[:3]))
        row = _ROW.pack(*hashes, vector, entry, kind, tags.is_content(tag), part, odds)
        return Piece(form if kind >= 0 else "", entry, False, row)

    def settled(self, form: str, *, person: bool = False) -> Piece:
        """A word that is context for others but needs no choice itself."""
        row = list(_ROW.unpack(self.piece(form, "NNP" if person else "NNG").row))
        row[ENTRY] = NO_ENTRY
        return Piece(form, NO_ENTRY, person, _ROW.pack(*row))

    def _is_predicate(self, entry: int) -> bool:
        """The verb 사다 is not the noun 사다."""
        form = self._lexicon.forms[entry]
        return form[-1] != "다" or any(c.endswith("다") for c in self._lexicon.candidates(entry))

    def _name_at(self, morphs: Sequence[Morph], i: int) -> int:
        """How many morphemes from `i` on are a person's name, or 0."""
        if (name := possible_name(morphs, i)) is None:
            return 0
        form = "".join(morph[0] for morph in morphs[i : i + name.morphemes])
        if name.titled and (len(form) == 1 or form not in self._lexicon.index):
            return name.morphemes
        # 한국인 교수 and 강남 + 역 have the shape of a name too.
        person = self._origin_of(form, "NNP" if name.morphemes > 1 else morphs[i][1])[PERSON]
        return name.morphemes if person > (0.2 if name.titled else 0.8) else 0

    def _longest_word(self, morphs: Sequence[Morph], i: int) -> tuple[str, str, int]:
        """(form, tag, next morpheme) of the word that starts with morpheme `i`."""
        first, first_tag, start, _ = morphs[i]
        word, form = (first, first_tag, i + 1), first
        if first_tag == "NR" and i and morphs[i - 1][1] in ("SN", "NR"):
            return word  # the 조 + 원 of 3조원 is no 조원
        for j in range(i + 1, min(i + _LONGEST_RUN, len(morphs))):
            part, tag, at, _ = morphs[j]
            if at != start + len(form) or tag not in _JOINABLE:
                break
            form += part
            if tag in tags.VERB_SUFFIXES:
                is_verb = len(form) == 2 and form + "다" in self._lexicon.index
                return (form, "VV", j + 1) if is_verb else word
            if form in self._lexicon.index and self._joins(form, morphs[i : j + 1]):
                word = (form, "NNP" if first_tag == "NNP" and len(first) > 1 else "NNG", j + 1)
        return word

    def _joins(self, form: str, run: Sequence[Morph]) -> bool:
        entry = self._lexicon.index[form]
        kinds = {tags.CLASSES[morph[1]] for morph in run}
        if run[-1][0] == "들":
            return False
        if self._lexicon.listed[entry]:
            return kinds != {tags.NUMERAL} and run[0][1] != "NNB"
        if kinds & {tags.NUMERAL, tags.MODIFIER, tags.BOUND}:
            return False
        # A rarer compound is joined only if its parts could not spell it.
        return len(form) == len(run) or not any(
            self._parts_spell(run, spelling) for spelling in self._lexicon.candidates(entry)[1:]
        )

    def _parts_spell(self, run: Sequence[Morph], spelling: str) -> bool:
        for form, *_ in run:
            part, spelling = spelling[: len(form)], spelling[len(form) :]
            if part != form and self._lexicon.find(form, part) is None:
                return False
        return True

    def _pieces(self, form: str, tag: str) -> tuple[Unit, ...]:
        """The units of one morpheme, with offsets from its start."""
        entry, size = self._lexicon.index.get(form), len(form)
        in_doubt = tag == "NNP" or (entry is None and tag in ("NNG", "XR") and size > 2)
        if not in_doubt or size > _LONGEST_UNKNOWN or not is_hangul(form):
            return ((self.piece(form, tag), 0, size),)
        origin = self._origin_of(form, tag)
        if tag == "NNP" and origin[PERSON] > 0.5:
            return ((self.settled(form, person=True), 0, size),)
        cuts = [(0, size)]
        if entry is None and origin[SINO] > 0.05:
            cuts = split_run(size, lambda start, end: self._frequency(form[start:end]))
            # One known word in a foreign-looking one is chance: the 모자 of 모자렐라.
            if origin[SINO] < 0.5 and any(form[a:b] not in self._lexicon.index for a, b in cuts):
                cuts = [(0, size)]
        part = len(cuts) > 1
        return tuple(
            (self.piece(form[a:b], _part_tag(tag, a, b) if part else tag, part, origin[SINO]), a, b)
            for a, b in cuts
        )

    def _origin_of(self, form: str, tag: str) -> list[float]:
        rows = self._vectors.rows
        proper = rows.get(tags.context_key(form, "NNP"), 0) if tag == "NNP" else 0
        # Kiwi tags some rare common nouns as proper ones. Their vector tells.
        if not proper and form in rows:
            return self._origin(form, False, self._vectors.vectors[rows[form]])
        return self._origin(form, tag == "NNP", self._vectors.vectors[proper])

    def _frequency(self, form: str) -> float | None:
        entry = self._lexicon.index.get(form)
        return None if entry is None else float(self._lexicon.frequency[entry])


def _part_tag(tag: str, start: int, end: int) -> str:
    if end - start > 1:
        return tag if start == 0 else "NNG"
    return "XSN" if start else "XPN"
