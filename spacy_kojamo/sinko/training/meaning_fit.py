"""Learn how to weigh the signals that choose among a word's dictionary meanings."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from spacy_kojamo.sinko.choice import Network
from spacy_kojamo.sinko.context import WordVectors
from spacy_kojamo.sinko.definitions.contexts import unpack
from spacy_kojamo.sinko.definitions.dictionary import Meaning
from spacy_kojamo.sinko.definitions.meaning_choice import MeaningSignals, Profiles
from spacy_kojamo.sinko.training.network_fit import fit_network

_HELD_OUT = 0.12


def fit_meaning_network(meanings: Iterable[Meaning], vectors: WordVectors) -> Network:
    """Some examples of each word are hidden from its profiles, and then asked about."""
    words = defaultdict(list)
    for meaning in meanings:
        if meaning.contexts:
            words[meaning.form, meaning.spelling, meaning.ending].append(meaning)
    signals, random = MeaningSignals(vectors), np.random.default_rng(0)
    keys, right = [], []
    rivals: list[Profiles] = []
    for group in words.values():
        kept = []
        for place, meaning in enumerate(group):
            contexts = unpack(meaning.contexts)
            hidden = np.append(False, random.random(len(contexts) - 1) < _HELD_OUT)
            kept.append(meaning._replace(contexts=contexts[~hidden].tobytes()))
            keys.append(contexts[hidden])
            right += [place] * hidden.sum()
        rivals += [signals.profiles(kept)] * (len(right) - len(rivals))
    candidates, inputs = signals(np.concatenate(keys), rivals)
    wanted = candidates.senses == np.array(right)[candidates.target]
    return fit_network(inputs, candidates, wanted.astype(float), units=8, penalty=2.0)
