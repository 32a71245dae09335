"""The detector's figures for `nlp.evaluate` and `spacy benchmark accuracy`."""

from collections.abc import Iterable

from spacy.tokens import Doc
from spacy.training import Example

from spacy_kojamo.sinko.documents import KEY, get_words
from spacy_kojamo.sinko.gold import GoldRow, score
from spacy_kojamo.sinko.model import Model

NOT_SINO_LABEL = "NATIVE"


def score_examples(examples: Iterable[Example], model: Model) -> dict[str, float]:
    pairs = (
        (
            _gold_row(e.reference),
            [(w.start_char, w.hanja) for w in get_words(e.predicted) if w.hanja],
        )
        for e in examples
        if KEY in e.reference.spans
    )
    figures = score(pairs, model.lexicon.homographs, model.characters.variants)
    return {f"{KEY}_{name}": value for name, value in figures.items()}


def _gold_row(doc: Doc) -> GoldRow:
    """A reference span is labelled with its spelling, one character a syllable, or as NATIVE."""
    group = doc.spans[KEY]
    if "words" in group.attrs:
        spans = [(w.start_char, w.end_char, w.hanja) for w in get_words(doc) if w.hanja]
    else:
        spans = [(s.start_char, s.end_char, s.label_) for s in group if s.label_ != NOT_SINO_LABEL]
    native = [(s.start_char, s.end_char) for s in group if s.label_ == NOT_SINO_LABEL]
    return GoldRow("", doc.text, spans, group.attrs.get("complete", True), native)
