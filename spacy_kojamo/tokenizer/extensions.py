"""`token._.jamo` and `token._.morphemes`, and the analysis that a Doc carries for them."""

from bisect import bisect_left
from itertools import zip_longest
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from spacy_kojamo.core.hangul import letters
from spacy_kojamo.tokenizer.analyser import Analyser, Analysis
from spacy_kojamo.tokenizer.cleaning import clean
from spacy_kojamo.tokenizer.tags import plain_tag
from spacy_kojamo.tokenizer.tokens import surface_groups

_ANALYSIS = "kojamo.analysis.v1"


class Morpheme(NamedTuple):
    form: str
    tag: str


def store_analysis(doc: Doc, text: str, analysis: Analysis) -> None:
    doc.user_data[_ANALYSIS] = (text, analysis.morphs, analysis.sentence_starts)


def analysis_of(doc: Doc) -> tuple[str, Analysis]:
    """The text and the tokenizer's analysis of it, or a new one for a Doc from elsewhere."""
    text, morphs, starts = doc.user_data.get(_ANALYSIS, ("", [], []))
    # A Doc's text cannot change, but a part of a Doc may carry a copy of the whole one's data.
    if len(text) == (doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0):
        return text, Analysis(clean(text), morphs, starts)
    text = doc.text
    return text, Analyser()(text)


def _jamo(token: Token) -> str:
    return letters(token.text)


def _morphemes(token: Token) -> list[Morpheme]:
    doc = token.doc
    if (placed := _placed.get(doc)) is None:
        placed = _placed[doc] = _place_morphemes(doc)
    starts, morphemes = placed
    return morphemes[bisect_left(starts, token.idx) : bisect_left(starts, token.idx + len(token))]


def _place_morphemes(doc: Doc) -> tuple[list[int], list[Morpheme]]:
    _, analysis = analysis_of(doc)
    groups = list(surface_groups(analysis))
    starts: list[int] = []
    for (first, _, start, end), following in zip_longest(groups, groups[1:]):
        stop = following[0] if following else len(analysis.morphs)
        starts += [analysis.clean.original_span(start, end)[0]] * (stop - first)
    return starts, [Morpheme(form, plain_tag(tag)) for form, tag, _, _ in analysis.morphs]


_placed: WeakKeyDictionary[Doc, tuple[list[int], list[Morpheme]]] = WeakKeyDictionary()

Token.set_extension("jamo", getter=_jamo, force=True)
Token.set_extension("morphemes", getter=_morphemes, force=True)
