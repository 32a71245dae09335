"""A word's neighbours, as hashed features and as vectors. Training shares all of this."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from spacy_kojamo.sinko.hashing import mix

WINDOW = 6  # content words on each side, within the sentence
TABLE_BITS = 25

# Columns of `neighbours`. The first NEAR have a role of their own; the rest are a bag.
LEFT, RIGHT, LEFT_WORD, RIGHT_WORD, LEFT_2, RIGHT_2 = range(6)
NEAR = 6
FEATURES = NEAR + 6 + 2 * WINDOW
_STEPS = np.arange(WINDOW)


def hash_key(key: str) -> int:
    return crc32(key.encode()) | 1  # never 0, which stands for no feature


def neighbours(targets: np.ndarray, content: np.ndarray, sentence: np.ndarray) -> np.ndarray:
    """Positions around each target, shaped (targets, NEAR + 2 * WINDOW).

    The last position is padding that belongs to no sentence; -1 points to it.
    """
    words = np.append(np.flatnonzero(content), -1)
    before = (content.cumsum() - content)[targets, None]
    left = words[np.maximum(before - 1 - _STEPS, -1)]
    right = words[np.minimum(before + content[targets, None] + _STEPS, len(words) - 1)]
    steps = (targets[:, None] + (-1, 1, -2, 2)).clip(-1, len(content) - 1)
    around = np.hstack((steps[:, :2], left[:, :1], right[:, :1], steps[:, 2:], left, right))
    around[sentence[around] != sentence[targets, None]] = -1
    return around


def feature_keys(
    around: np.ndarray, keys: np.ndarray, tags: np.ndarray, own_shape: np.ndarray
) -> np.ndarray:
    """Hashed context features, shaped (targets, features); 0 where there is none."""
    near, near_tags = keys[around[:, :NEAR]], tags[around[:, :2]]
    pairs = mix(near[:, (RIGHT, RIGHT, LEFT)], near[:, (RIGHT_2, RIGHT_WORD, LEFT_WORD)])
    shapes = mix(near_tags, own_shape[:, None])
    roles = np.hstack((near, pairs, shapes, own_shape[:, None]))
    roles = mix(roles, np.arange(1, roles.shape[1] + 1, dtype=np.uint32)) | np.uint32(1)
    return np.hstack((roles, keys[around[:, NEAR:]]))


def table_slots(sense_keys: np.ndarray, features: np.ndarray) -> np.ndarray:
    """Where the weight of each (sense, feature) pair is. Slot 0, for no feature, stays zero."""
    slots = mix(sense_keys[:, None], features) >> np.uint32(32 - TABLE_BITS)
    slots[features == 0] = 0
    return slots


@dataclass
class WordVectors:
    """Vectors of morphemes, trained to predict a word from its neighbours."""

    keys: list[str]  # row 0, "", is the zero vector of unknown words and padding
    vectors: np.ndarray  # (words, dimensions)
    roles: np.ndarray  # (NEAR, dimensions): how each near position scales its word's vector

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.keys, range(len(self.keys)), strict=True))

    def local(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The near and the bag vector of each target, from the rows of its `neighbours`."""
        near = np.einsum("tnd,nd->td", self.vectors[rows[:, :NEAR]], self.roles)
        bag = rows[:, NEAR:]
        size = np.count_nonzero(bag, axis=1, keepdims=True)
        return near, self.vectors[bag].sum(axis=1) / np.sqrt(size + 1, dtype=np.float32)

    def running_sums(self, rows: np.ndarray) -> np.ndarray:
        """Row i is the sum of the first i vectors."""
        return self.vectors[np.append(0, rows)].cumsum(axis=0)
