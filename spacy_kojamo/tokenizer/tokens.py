"""Cut a text into tokens that cover every character, from morphemes that may overlap."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy_kojamo.core.invisible import INVISIBLE
from spacy_kojamo.tokenizer.analyser import Analysis, Morph

_GAP_PARTS = re.compile(rf"[\s{INVISIBLE}]+|[^\s{INVISIBLE}]+")


class Tokens(NamedTuple):
    words: list[str]
    spaces: list[bool]
    heads: list[Morph | None]  # the morpheme that gives each token its tag; None in a gap
    sentence_starts: list[int]


def surface_groups(analysis: Analysis) -> Iterator[tuple[int, int, int, int]]:
    """(first morpheme, head morpheme, start, end) of morphemes that share characters, as in 했."""
    morphs = analysis.morphs
    first = head = start = end = -1
    for i, (_, _, own_start, own_end) in enumerate(morphs):
        if own_start < end or (own_start == own_end and start == end >= 0):
            end = max(end, own_end)
        elif start == end >= 0:
            # The 이 of 사과다 has no width, so it joins what follows.
            head, start, end = i, own_start, own_end
        else:
            if first >= 0:
                yield first, head, start, end
            first, head, start, end = i, i, own_start, own_end
    if start < end:
        yield first, head, start, end


def cut_tokens(text: str, analysis: Analysis) -> Tokens:
    tokens = Tokens([], [], [], [])
    words, spaces, heads, _ = tokens
    morphs, clean = analysis.morphs, analysis.clean
    openings = iter(analysis.sentence_starts[1:])
    opening = next(openings, len(morphs))
    done = 0
    for _, head, start, end in surface_groups(analysis):
        if clean.starts is not None:
            start, end = _with_invisible(text, *clean.original_span(start, end), done)
        if start > done:
            if start == done + 1 and words and text[done] == " ":
                spaces[-1] = True
            else:
                _add_gap(tokens, text[done:start])
        while head >= opening:
            tokens.sentence_starts.append(len(words))
            opening = next(openings, len(morphs))
        words.append(text[start:end])
        spaces.append(False)
        heads.append(morphs[head])
        done = end
    _add_gap(tokens, text[done:])
    return tokens


def _with_invisible(text: str, start: int, end: int, done: int) -> tuple[int, int]:
    """An invisible character goes with the token beside it, so that it makes no token itself."""
    while start > done and text[start - 1] in INVISIBLE:
        start -= 1
    while end < len(text) and text[end] in INVISIBLE:
        end += 1
    return start, end


def _add_gap(tokens: Tokens, gap: str) -> None:
    for part in _GAP_PARTS.findall(gap):
        if part[0] == " " and tokens.words:
            tokens.spaces[-1], part = True, part[1:]
        if part:
            tokens.words.append(part)
            tokens.spaces.append(False)
            tokens.heads.append(None)
