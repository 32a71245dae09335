"""Hanja that is already in the text: what it says, and which of it glosses the word before."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy_kojamo.core.hanja import HANJA, apply_sound_rules, has_hanja, unify
from spacy_kojamo.sinko.characters import Characters
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.names import TITLES
from spacy_kojamo.sinko.splitting import split_run
from spacy_kojamo.sinko.word import Source

_LONGEST_GLOSS = 40
_LONGEST_TITLE = 4
_OPEN, _CLOSE = r"(\[（〔［", r")\]）〕］"
_GLOSS = re.compile(
    rf"(?<=[가-힣])[’”'\"」』》〉]? ?[{_OPEN}] ?([가-힣{HANJA} ·ㆍ-]{{1,{_LONGEST_GLOSS}}})"
    rf"(?:[{_CLOSE}]|(?=[,;:/]))"
    rf"|(?<=[가-힣])([{HANJA}]{{2,{_LONGEST_GLOSS}}})"
)
_READING = re.compile(rf"(?<=[{HANJA}]) ?[{_OPEN}]([가-힣 ]{{1,{_LONGEST_GLOSS}}})[{_CLOSE}]")
_RUN = re.compile(f"[{HANJA}][{HANJA}々]*")
_FILLER = re.compile("[ ·ㆍ-]")
_VERB_ENDING = re.compile("(?:하다|되다)$")


class Written(NamedTuple):
    """A word whose Hanja the text gives."""

    start: int
    end: int
    reading: str
    spelling: str
    source: Source
    glossed: bool


class HanjaReader:
    def __init__(self, lexicon: Lexicon, characters: Characters) -> None:
        self._lexicon = lexicon
        self._characters = characters

    def __call__(self, text: str) -> tuple[list[Written], list[tuple[int, int]]]:
        """The words of `text` that have their Hanja, and the ranges that only repeat a word."""
        words: list[Written] = []
        repeats: list[tuple[int, int]] = []
        for match in _GLOSS.finditer(text):
            if found := self._gloss(text, match):
                words += found
                repeats.append(match.span())
        given: dict[int, str] = {}  # the author's reading, by position: 樂(락)
        for match in _READING.finditer(text):
            reading = match[1].replace(" ", "")
            positions = _positions_before(text, match.start(), len(reading))
            if self._characters.can_read("".join(text[i] for i in positions), reading):
                given.update(zip(positions, reading, strict=True))
                repeats.append(match.span())
        in_gloss = {i for start, end in repeats for i in range(start, end)}
        for run in _RUN.finditer(text):
            if run.start() not in in_gloss:
                spelled = re.sub("(.)々", r"\1\1", run[0])
                attached = text[run.start() - 1 : run.start()].isalnum()
                for start, end, reading in self._read(spelled, run.start(), attached):
                    reading = "".join(given.get(i, r) for i, r in enumerate(reading, start))
                    spelling = unify(spelled[start - run.start() : end - run.start()])
                    words.append(Written(start, end, reading, spelling, "text", start in given))
        words = [self._as_surname(word, text) if word.spelling == "金" else word for word in words]
        return sorted(words), sorted(repeats)

    def _as_surname(self, word: Written, text: str) -> Written:
        """金 is 김 before a title, as in 金 氏 and 金 교수."""
        after = text[word.end : word.end + _LONGEST_TITLE + 1].lstrip(" ")
        if run := _RUN.match(after):
            after = "".join(reading for *_, reading in self._read(run[0], 0, False))
        is_surname = not word.glossed and any(after[:n] in TITLES for n in range(1, len(after) + 1))
        return word._replace(reading="김") if is_surname else word

    def _gloss(self, text: str, match: re.Match[str]) -> list[Written]:
        spelling = unify(_FILLER.sub("", match[1] or match[2]))
        if not has_hanja(spelling):
            return []
        # 시작하다(始作--) glosses the stem alone.
        ending = _VERB_ENDING.search(text, max(match.start() - 2, 0), match.start())
        for end in (match.start(), *([ending.start()] if ending else [])):
            positions = _positions_before(text, end, len(spelling))
            reading = "".join(text[i] for i in positions)
            if not has_hanja(reading) and self._characters.can_read(spelling, reading):
                return list(self._glossed_words(positions, reading, spelling))
        return []

    def _glossed_words(self, at: list[int], reading: str, spelling: str) -> Iterator[Written]:
        spaces = [i for i in range(1, len(at)) if at[i] != at[i - 1] + 1]
        for first, last in zip([0, *spaces], [*spaces, len(at)], strict=True):
            # A short gloss is one word whatever its parts look like, as names are.
            cuts = self._split(spelling[first:last]) if last - first > 3 else [(0, last - first)]
            for start, end in ((first + a, first + b) for a, b in cuts):
                if has_hanja(part := spelling[start:end]):
                    yield Written(
                        at[start], at[end - 1] + 1, reading[start:end], part, "gloss", True
                    )

    def _read(self, run: str, offset: int, attached: bool) -> Iterator[tuple[int, int, str]]:
        standard = self._characters.standard(run)
        readings = self._characters.readings
        before = "가" * attached  # what was read just before, or any syllable after a digit
        for start, end in self._split(run):
            word = standard[start:end]
            sense = self._lexicon.written_as(word)
            if sense is not None and (len(word) > 1 or (len(run) == 1 and not attached)):
                reading = self._lexicon.forms[self._lexicon.owners[sense]]
            elif word[0] == "金" and start == 0 and len(run) > 1:
                # No known word starts here, so it is the surname.
                reading = "김" + self._sounds(word[1:], "김", "")
            else:
                # A lone character after a word is a suffix, which keeps its basic sound.
                suffix_of = before[-1:] if len(word) == 1 else ""
                reading = self._sounds(word, suffix_of, standard[end : end + 1])
            # A compatibility ideograph exists to say which reading is meant.
            before = "".join(
                readings[char][0] if char != unify(char) and char in readings else syllable
                for char, syllable in zip(run[start:end], reading, strict=True)
            )
            yield offset + start, offset + end, before

    def _sounds(self, word: str, before: str, after: str) -> str:
        """Read character by character. One that no table knows stays as it is."""
        hanja = before + word + after
        basic = "".join(self._characters.readings.get(char, char)[0] for char in hanja)
        return apply_sound_rules(hanja, basic)[len(before) :][: len(word)]

    def _split(self, run: str) -> list[tuple[int, int]]:
        run = self._characters.standard(run)

        def frequency(start: int, end: int) -> float | None:
            sense = self._lexicon.written_as(run[start:end])
            return None if sense is None else self._lexicon.sense_frequency(sense)

        return split_run(len(run), frequency)


def _positions_before(text: str, end: int, count: int) -> list[int]:
    """The last `count` positions before `end`, stepping over spaces and middle dots."""
    window = range(max(end - 2 * count, 0), end)
    return [i for i in window if not _FILLER.match(text[i])][-count:]
