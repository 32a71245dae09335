"""Mend Kiwi's cuts: join the morphemes that make one word or one name."""

import math
from collections.abc import Callable, Sequence

from spacy_kojamo.core.hangul import is_hangul
from spacy_kojamo.sinko import tags
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.names import possible_name
from spacy_kojamo.sinko.origin import OTHER, PERSON
from spacy_kojamo.tokenizer.analyser import Morph

Joined = tuple[str, str, int]  # form, tag, and the index of the next morpheme

JOINABLE = tags.NOMINAL | set(tags.VERB_SUFFIXES)
_INSIDE_A_WORD = tags.NOMINAL | {"SN"}
_LONGEST_RUN = 5  # morphemes in one word
_FAR_COMMONER = math.log(5)


class Joiner:
    def __init__(self, lexicon: Lexicon, origin_of: Callable[[str, bool], list[float]]) -> None:
        self._lexicon = lexicon
        self._origin_of = origin_of

    def name_at(self, morphs: Sequence[Morph], i: int) -> int:
        """How many morphemes from `i` on are a person's name, or 0."""
        if (name := possible_name(morphs, i)) is None:
            return 0
        form = "".join(morph[0] for morph in morphs[i : i + name.morphemes])
        if name.titled and (len(form) == 1 or form not in self._lexicon.index):
            return name.morphemes
        # 한국인 교수 and 강남 + 역 have the shape of a name too.
        person = self._origin_of(form, name.morphemes > 1 or morphs[i][1] == "NNP")[PERSON]
        return name.morphemes if person > (0.2 if name.titled else 0.8) else 0

    def longest_word(self, morphs: Sequence[Morph], i: int) -> Joined:
        """The word that starts with morpheme `i`."""
        first, first_tag, start, _ = morphs[i]
        word, form = (first, first_tag, i + 1), first
        if first_tag == "NR" and i and morphs[i - 1][1] in ("SN", "NR"):
            return word  # the 조 + 원 of 3조원 is no 조원
        for j in range(i + 1, min(i + _LONGEST_RUN, len(morphs))):
            part, tag, at, _ = morphs[j]
            if at != start + len(form) or tag not in JOINABLE or _is_ordinal_prefix(morphs, j):
                break
            form += part
            if tag in tags.VERB_SUFFIXES:
                is_verb = len(form) == 2 and form + "다" in self._lexicon.index
                return (form, "VV", j + 1) if is_verb else word
            if form in self._lexicon.index and self._joins(form, morphs[i : j + 1]):
                word = (form, "NNP" if first_tag == "NNP" and len(first) > 1 else "NNG", j + 1)
        if len(word[0]) == 1 and (name := self._shattered_name(morphs, i)):
            return name, "NNP", i + len(name)
        return word

    def possessor(self, morphs: Sequence[Morph], i: int) -> list[Morph]:
        """In 각 호의 내용, 호의 is 호 + 의: it takes no particle, and 호 is far commoner."""
        form, tag, start, end = morphs[i]
        follows_each = i and morphs[i - 1][0] == "각"
        if not follows_each or tag != "NNG" or form[1:] != "의" or morphs[i + 1][2] == end:
            return []
        whole, owner = (self._lexicon.frequency_of(word) or 0 for word in (form, form[0]))
        parts = [(form[0], "NNG", start, start + 1), ("의", "JKG", start + 1, end)]
        return parts if owner > whole + _FAR_COMMONER else []

    def _shattered_name(self, morphs: Sequence[Morph], i: int) -> str | None:
        """Kiwi cuts a name that it does not know into syllables: 뤼 + 량, 김 + 형 + 준."""
        form, start = "", morphs[i][2]
        if i and morphs[i - 1][3] == start and morphs[i - 1][1] in _INSIDE_A_WORD:
            return None
        for part, tag, at, _ in morphs[i : i + _LONGEST_RUN]:
            if len(part) > 1 or at != start + len(form) or tag not in ("NNG", "NNP"):
                break
            form += part
        if len(form) < 2 or form in self._lexicon.index or not is_hangul(form):
            return None
        origin = self._origin_of(form, True)
        return form if origin[OTHER] > 0.6 or (len(form) == 3 and origin[PERSON] > 0.8) else None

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


def _is_ordinal_prefix(morphs: Sequence[Morph], i: int) -> bool:
    """The second 제 of 제1항제5호 belongs to the number after it."""
    form, _, _, end = morphs[i]
    return form == "제" and i + 1 < len(morphs) and morphs[i + 1][1:3] == ("SN", end)
