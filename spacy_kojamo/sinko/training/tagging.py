"""Run a first model over unlabelled text, to count senses and to gather more examples."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spacy_kojamo.sinko import units
from spacy_kojamo.sinko.choice import Batch, Chooser, open_choices
from spacy_kojamo.sinko.lexicon import NO_ENTRY, Lexicon
from spacy_kojamo.sinko.training.examples import Examples
from spacy_kojamo.sinko.training.groundwork import Groundwork
from spacy_kojamo.tokenizer.corpus import Corpus

_SURE = 0.85
_BATCH_MORPHEMES = 100_000


class Tagged(NamedTuple):
    counts: np.ndarray  # expected uses of each sense
    size: int  # units read
    examples: Examples  # where the model was sure


def tag_corpus(
    corpus: Corpus, most: int, pages: bool, work: Groundwork, lexicon: Lexicon, chooser: Chooser
) -> Tagged:
    """At most about `most` morphemes. With `pages`, neighbouring lines share a topic."""
    counts, size, parts = np.zeros(len(lexicon.spellings)), 0, []
    for lines in _sample(corpus, most):
        documents = [[work.segmenter(s) for s in corpus.sentences(line)] for line in lines]
        batch = Batch([[s for d in documents for s in d]] if pages else documents)
        if pages:
            batch.document = batch.sentence // 20
        size += len(batch.pieces)
        entries, is_open = batch.columns[units.ENTRY], open_choices(batch, lexicon)
        np.add.at(counts, lexicon.commonest[entries[(entries != NO_ENTRY) & ~is_open]], 1)
        if len(targets := np.flatnonzero(is_open)):
            candidates, scores = chooser.scores(batch, targets, lexicon, work.vectors)
            np.add.at(counts, candidates.senses, np.exp(scores))
            sure = scores > np.log(_SURE)
            parts.append(
                Examples.of(batch, targets[candidates.target[sure]], candidates.senses[sure])
            )
    return Tagged(counts, size, Examples.join(parts))


def _sample(corpus: Corpus, most: int) -> Iterator[range]:
    """Stretches of lines, spread evenly over the corpus."""
    marks = np.arange(0, len(corpus.ids), _BATCH_MORPHEMES)
    cuts = np.append(corpus.bounds.searchsorted(marks), len(corpus))
    count = min(len(marks), max(most // _BATCH_MORPHEMES, 1))
    for i in np.linspace(0, len(marks) - 1, count).astype(int):
        yield range(cuts[i], cuts[i + 1])
