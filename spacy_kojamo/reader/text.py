"""The inline form: 위증(僞證, 법정에서 거짓을 말함)."""

import re
from collections.abc import Iterable, Iterator

from spacy_kojamo.reader.passages import Docs, Passage, from_docs, separated
from spacy_kojamo.sinko.word import Word

_BRACKET = re.compile(r" ?\(([^()]*)\)")
_WORD, _NOTE, _UNCERTAIN, _PLAIN = "\x1b[1m", "\x1b[36m", "\x1b[33m", "\x1b[0m"


def to_text(docs: Docs, *, colour: bool = False, english: bool = False) -> str:
    """The text with its hard words glossed. With `english`, the glosses are in English."""
    return "".join(render(from_docs(docs), colour=colour, english=english))


def render(passages: Iterable[Passage], *, colour: bool, english: bool) -> Iterator[str]:
    for passage in separated(passages):
        pieces: list[str] = []
        skip = 0  # characters of the author's own bracket, which the note has replaced
        for before, word in passage.parts():
            pieces.append(before[skip:])
            if word is None:
                break
            note, skip = _note(word, passage.text, english)
            if note and colour:
                shade = _UNCERTAIN if word.uncertain else _NOTE
                pieces.append(f"{_WORD}{word.text}{_PLAIN}{shade}{note}{_PLAIN}")
            else:
                pieces.append(word.text + note)
        yield "".join(pieces)


def _note(word: Word, text: str, english: bool) -> tuple[str, int]:
    """What follows the word, and how many characters of the text that takes the place of."""
    if word.reading == word.hanja:
        return "", 0  # no table has these characters
    other_script = word.reading if word.source == "text" else word.marked_hanja
    meaning = f", {word.meaning(english=english)}" if word.hard else ""
    if word.glossed:
        bracket = _BRACKET.match(text, word.end_char)
        if meaning and bracket and len(bracket[1]) == len(word.reading):
            return f"{bracket[0][:-1]}{meaning})", len(bracket[0])
        return "", 0
    # Whoever reads in Hangul needs the reading of any word in Hanja, however easy.
    return (f"({other_script}{meaning})" if word.hard or word.source == "text" else ""), 0
