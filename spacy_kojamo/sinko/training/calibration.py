"""Learn, on held-out text, how to weigh the signals so that confidence means what it says."""

from collections.abc import Iterator
from copy import copy

import numpy as np
from scipy.optimize import minimize_scalar

from spacy_kojamo.sinko import units
from spacy_kojamo.sinko.choice import (
    Batch,
    Candidates,
    Chooser,
    Network,
    document_senses,
    open_choices,
    other_uses,
)
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.training.data_folder import GoldSet
from spacy_kojamo.sinko.training.evidence import log_shares
from spacy_kojamo.sinko.training.examples import UNKNOWN, UNLISTED
from spacy_kojamo.sinko.training.groundwork import DICTIONARY, RUNNING, Groundwork
from spacy_kojamo.sinko.training.network_fit import fit_network
from spacy_kojamo.sinko.training.senses import Senses

# Running text has weight 1. These sets teach it to trust a clear context over frequency.
_WEIGHTS = {
    "krdict": 1.5,
    "krdict-native": 2.5,
    "krdict-rest": 1.5,
    "speeches-gloss": 0.3,
    "wiki-gloss": 0.6,
    "magazines": 0.2,
}
_CORRECTION = 0.5  # 1 would weigh each sense exactly as running text does


def calibrate(work: Groundwork, senses: Senses) -> Chooser:
    lexicon = senses.lexicon
    chooser = Chooser(senses.table, senses.vectors, Network(np.zeros((1, 0)), np.zeros(0)), 0.0)
    parts, first = [], 0
    for name, gold in work.held_out.items():
        importance = _importance(name, work, lexicon)
        for batch, labels, weight in _views(work, name, gold):
            targets = np.flatnonzero(open_choices(batch, lexicon) & (labels != UNKNOWN))
            if not len(targets):
                continue
            entries, right = batch.columns[units.ENTRY, targets], labels[targets]
            # When the right spelling is not on offer, none should be given.
            right = np.where(right == UNLISTED, lexicon.first[entries], right)
            signals = chooser.signals(batch, targets, lexicon, work.vectors)
            weights = importance[right] * weight
            parts.append((signals, entries, right, weights, batch.document[targets] + first))
            first += batch.document[-1]
    signals, entries, right, weights, documents = map(np.concatenate, zip(*parts, strict=True))
    candidates = Candidates.of(lexicon, entries)
    wanted = (candidates.senses == right[candidates.target]) * weights[candidates.target]
    chooser.network = fit_network(signals, candidates, wanted, units=16, penalty=1.0)

    scores = candidates.log_softmax(chooser.network(signals))
    votes = other_uses(document_senses(candidates, documents), np.exp(scores))
    best = minimize_scalar(
        lambda v: -wanted @ candidates.log_softmax(scores + v * votes), bounds=(0, 6)
    )
    chooser.vote = float(best.x)
    return chooser


def _views(work: Groundwork, name: str, gold: GoldSet) -> Iterator[tuple[Batch, np.ndarray, float]]:
    """Users bring documents, lone sentences and a few words, so running text is shown as each."""
    for batch, labels in work.labellers[name].batches(*gold, whole_documents=False):
        yield batch, labels, 0.5 if name in RUNNING else 1.0
    if name in RUNNING:
        random = np.random.default_rng(0)
        for batch, labels in work.labellers[name].batches(*gold, whole_documents=True):
            yield batch, labels, 0.5
            cuts = (batch.starts > np.roll(batch.ends, 1)) & (random.random(len(labels)) < 0.4)
            fragments = copy(batch)
            fragments.sentence = fragments.document = batch.sentence + cuts.cumsum()
            yield fragments, labels, 0.7


def _importance(name: str, work: Groundwork, lexicon: Lexicon) -> np.ndarray:
    """Per sense, the weight of its examples in one set.

    A dictionary's short phrases use rare senses as often as common ones. Taken at face value,
    they would teach the network that frequency does not matter in a short sentence.
    """
    if name not in DICTIONARY:
        return np.full(len(lexicon.prior), _WEIGHTS.get(name, 1.0))
    senses = [work.examples[other].senses for other in DICTIONARY if other in work.examples]
    in_set = log_shares(np.bincount(np.concatenate(senses), minlength=len(lexicon.prior)), lexicon)
    return _WEIGHTS[name] * np.exp(_CORRECTION * (lexicon.prior - in_set).clip(max=1))
