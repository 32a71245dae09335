"""Which of a word's dictionary meanings fits: the one whose examples are most like its context."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_kojamo.sinko.choice import Candidates
from spacy_kojamo.sinko.context import (
    LEFT,
    LEFT_WORD,
    NEAR,
    RIGHT,
    RIGHT_2,
    RIGHT_WORD,
    WordVectors,
    hash_key,
)
from spacy_kojamo.sinko.definitions.contexts import unpack
from spacy_kojamo.sinko.definitions.dictionary import Meaning
from spacy_kojamo.sinko.hashing import mix

_ROLES = [LEFT, RIGHT, LEFT_WORD, RIGHT_WORD]
_EXACT = len(_ROLES) + 2  # the roles and two pairs; the bag follows


class Profiles(NamedTuple):
    """What the examples of several rival meanings look like."""

    centres: np.ndarray  # (meanings, views, dimensions), of unit length
    features: np.ndarray  # each feature of each example, hashed with its meaning's place
    facts: np.ndarray  # (meanings, 2): number of examples, and place in the entry


class MeaningSignals:
    def __init__(self, vectors: WordVectors) -> None:
        self._words = vectors

    def profiles(self, meanings: Sequence[Meaning]) -> Profiles:
        contexts = [unpack(meaning.contexts) for meaning in meanings]
        sizes = np.array([len(context) for context in contexts])
        keys, starts = np.concatenate(contexts), sizes.cumsum() - sizes
        views = self._views(keys)
        centres = np.concatenate((np.add.reduceat(views, starts), views[starts, -1:]), axis=1)
        places = np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes)
        features = _features(keys)
        facts = np.array([sizes, [meaning.number for meaning in meanings]]).T
        return Profiles(_unit(centres), mix(features, places[:, None])[features != 0], facts)

    def __call__(
        self, keys: np.ndarray, rivals: Sequence[Profiles]
    ) -> tuple[Candidates, np.ndarray]:
        """The network's inputs for each meaning of each word. `keys` are the words' neighbours."""
        sizes = np.array([len(profiles.facts) for profiles in rivals])
        starts, target = sizes.cumsum() - sizes, np.repeat(np.arange(len(sizes)), sizes)
        places = np.arange(len(target)) - starts[target]
        candidates = Candidates(places, target, starts)

        views = self._views(keys)
        views = np.concatenate((views, views[:, -1:]), axis=1)
        centres = np.concatenate([profiles.centres for profiles in rivals])
        likeness = np.einsum("cvd,cvd->cv", centres, views[target])

        # One sorted list of all the words' example features answers every look-up at once.
        owners = np.repeat(np.arange(len(rivals)), [len(profiles.features) for profiles in rivals])
        seen = np.sort(owners << 32 | np.concatenate([profiles.features for profiles in rivals]))
        features = _features(keys)[target]
        asked = target[:, None] << 32 | mix(features, places[:, None].astype(np.uint32))
        counts = (seen.searchsorted(asked, "right") - seen.searchsorted(asked)) * (features != 0)
        examples, number = np.concatenate([profiles.facts for profiles in rivals]).T
        totals = np.add.reduceat(counts, starts)[target]
        share = (examples / np.add.reduceat(examples, starts)[target])[:, None]
        lift = np.log((counts / share + 1) / (totals + 1))

        evidence = np.column_stack((likeness * 4, lift[:, :_EXACT], lift[:, _EXACT:].sum(axis=1)))
        evidence -= (np.add.reduceat(evidence, starts) / sizes[:, None])[target]
        words = np.count_nonzero(keys[:, NEAR:], axis=1)[target] / 6
        signals = np.column_stack(
            (evidence, np.log(share), np.log(number), np.log(examples) / 2, words)
        )
        return candidates, signals.astype(np.float32)

    def _views(self, keys: np.ndarray) -> np.ndarray:
        """Unit vectors, shaped (contexts, views, dimensions): one per role, then the bag."""
        hashes, order, mean, scales = self._table
        at = hashes.searchsorted(keys).clip(max=len(hashes) - 1)
        rows = order[at] * (hashes[at] == keys)
        roles, bag = rows[:, _ROLES], rows[:, NEAR:]
        vectors, weights = self._words.vectors, scales[bag][:, None]
        total = weights @ vectors[bag] - weights.sum(axis=2, keepdims=True) * mean
        return np.concatenate(((vectors[roles] - mean) * scales[roles, None], _unit(total)), axis=1)

    @cached_property
    def _table(self) -> tuple[np.ndarray, ...]:
        """The words' hashes in order, their rows, and how to centre and scale their vectors."""
        hashes = np.array([*map(hash_key, self._words.keys)], np.uint32)
        order, vectors = hashes.argsort(), self._words.vectors
        mean = vectors.mean(axis=0)
        scales = (
            np.einsum("wd,wd->w", vectors, vectors) - 2 * (vectors @ mean) + mean @ mean
        ) ** -0.5
        scales[0] = 0
        return hashes[order], order, mean, scales


def _features(keys: np.ndarray) -> np.ndarray:
    pairs = mix(keys[:, (RIGHT, RIGHT)], keys[:, (RIGHT_2, RIGHT_WORD)])
    roles = np.hstack((keys[:, _ROLES], pairs))
    roles = mix(roles, np.arange(1, _EXACT + 1, dtype=np.uint32)) * (roles != 0)
    return np.hstack((roles, keys[:, NEAR:]))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.sqrt(np.einsum("...d,...d->...", vectors, vectors) + 1e-9)[..., None]
