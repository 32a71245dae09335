"""From Kiwi's morphemes to the units that the model labels: whole words, or parts of them."""

import math
import struct
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from spacy_kojamo.core.hangul import is_hangul
from spacy_kojamo.sinko import tags
from spacy_kojamo.sinko.context import WordVectors, hash_key
from spacy_kojamo.sinko.joining import JOINABLE, Joiner
from spacy_kojamo.sinko.lexicon import NO_ENTRY, Lexicon
from spacy_kojamo.sinko.names import SURNAME_HANJA, SURNAMES
from spacy_kojamo.sinko.origin import PERSON, SINO, Origin
from spacy_kojamo.sinko.splitting import split_run
from spacy_kojamo.sinko.stems import lookup_form
from spacy_kojamo.tokenizer.analyser import Analysis, Morph

# A piece's numbers are packed once, so that a batch becomes an array in one join.
COLUMNS = KEY, TAG, VECTOR, ENTRY, CLASS, CONTENT, PART, SINO_ODDS = range(8)
_ROW = struct.Struct("2I6i")

_LONGEST_UNKNOWN = 24
_MORPHEMES_KEPT = 100_000
_COMMON = 7.0  # a log frequency: about once in a million morphemes
# Suffixes of names. No foreign name ends like the first kind; many do like the second.
_NEVER_FOREIGN, _AFTER_NAMES = "역족현군", "주시어인교강호도해"
# Not 업 (라인업), nor suffixes such as 화 and 제 whose Hanja an unknown stem cannot settle.
_AFTER_LOANWORDS = "계관권급료법병복사선식실용장적점증촌판표"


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
        self._origin_of = partial(origin.of, vectors)
        self._joiner = Joiner(lexicon, self._origin_of)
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
                if form[0] in SURNAMES and (size := self._joiner.name_at(morphs, i)):
                    name = "".join(morph[0] for morph in morphs[i : i + size])
                    units.append((self.settled(name, person=True), start, start + len(name)))
                    done = i + size
                    continue
                following = morphs[i + 1]
                if following[2] == end and following[1] in JOINABLE:
                    form, tag, done = self._joiner.longest_word(morphs, i)
                elif form[-1] == "의" and (parts := self._joiner.possessor(morphs, i)):
                    units += self(parts)
                    continue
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

    def _pieces(self, form: str, tag: str) -> tuple[Unit, ...]:
        """The units of one morpheme, with offsets from its start."""
        entry, size = self._lexicon.index.get(form), len(form)
        in_doubt = tag == "NNP" or (entry is None and tag in ("NNG", "XR") and size > 2)
        if not in_doubt or size > _LONGEST_UNKNOWN or not is_hangul(form):
            return ((self.piece(form, tag), 0, size),)
        if self._is_person(form, tag):
            return ((self.settled(form, person=True), 0, size),)
        sino = self._origin_of(form, tag == "NNP")[SINO]
        cuts = [(0, size)]
        if entry is None:
            # The parts of a foreign-looking word are in no more doubt than any other word.
            cuts, sino = self._cuts(form, tag, foreign=sino < 0.5), max(sino, 0.5)
        part = len(cuts) > 1
        return tuple(
            (self.piece(form[a:b], _part_tag(tag, a, b) if part else tag, part, sino), a, b)
            for a, b in cuts
        )

    def _is_person(self, form: str, tag: str) -> bool:
        shaped = len(form) == 3 and form[0] in SURNAMES
        if tag != "NNP" and (not shaped or form in self._vectors.rows):
            return False
        entry = self._lexicon.index.get(form) if shaped else None
        spelling = "" if entry is None else self._lexicon.spellings[self._lexicon.commonest[entry]]
        # Kiwi tags some names as common nouns. And 정보통 sounds like one, but 情 is no surname.
        unlikely = tag != "NNP" or (spelling and spelling[0] not in SURNAME_HANJA)
        return self._origin_of(form, True)[PERSON] > (0.95 if unlikely else 0.5)

    def _cuts(self, form: str, tag: str, *, foreign: bool) -> list[tuple[int, int]]:
        size, stem = len(form), form[:-1]
        suffixes = _NEVER_FOREIGN
        if self._is_common(stem):
            suffixes += _AFTER_NAMES + _AFTER_LOANWORDS * (foreign and tag != "NNP")
        if size > 2 and form[-1] in suffixes and (foreign or stem in self._lexicon.index):
            return [(0, size - 1), (size - 1, size)]  # 텍사스 + 주, 소요산 + 역, 버스 + 표
        cuts = split_run(size, lambda a, b: self._frequency(form[a:b]) if b - a < size else None)
        # A foreign-looking word may hold a known one by chance: 모자 + 렐라, 판 + 타지.
        if foreign and not all(self._is_common(form[a:b]) for a, b in cuts):
            return [(0, size)]
        return cuts

    def _is_common(self, form: str) -> bool:
        return len(form) > 1 and (self._frequency(form) or 0) >= _COMMON

    def _frequency(self, form: str) -> float | None:
        """Common loanwords and foreign names are not in the lexicon, but have a vector."""
        known, rows = self._lexicon.frequency_of(form), self._vectors.rows
        if known is None and len(form) > 2:
            return _COMMON if form in rows or tags.context_key(form, "NNP") in rows else None
        return known


def _part_tag(tag: str, start: int, end: int) -> str:
    if end - start > 1:
        return tag if start == 0 else "NNG"
    return "XSN" if start else "XPN"
