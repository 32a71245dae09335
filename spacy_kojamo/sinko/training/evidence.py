"""Learn which contexts favour which sense, whatever the senses' shares in the training data.

Each example's softmax starts from the shares that its senses have among the examples. The weights
then only have to explain the context, and the detector can put them beside real frequencies.
"""

import numpy as np
from numba import njit

from spacy_kojamo.sinko import context
from spacy_kojamo.sinko.choice import TABLE_SCALE, Candidates
from spacy_kojamo.sinko.context import WordVectors
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.training.examples import Examples

_CHUNK = 20_000
_TABLE_RATE = 0.17
_VECTOR_RATE = 0.025
_BAG_VALUE = 0.6
_DROPOUT = 0.45
_SMALLEST_WEIGHT = 3.5  # in table steps; smaller ones cost more bytes than they earn


def learn_evidence(
    examples: Examples,
    weights: np.ndarray,
    offsets: np.ndarray,
    lexicon: Lexicon,
    vectors: WordVectors,
    table: np.ndarray,
    sense_vectors: np.ndarray,
    epochs: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The table and sense vectors after training on from the given ones. `offsets` is per sense."""
    random = np.random.default_rng(0)
    cells = np.ones((len(table), 2), np.float32)  # weight, sum of squared gradients
    cells[:, 0] = table * TABLE_SCALE
    sense_vectors = sense_vectors.copy()
    squares = np.ones(len(sense_vectors), np.float32)
    values = np.ones(examples.features.shape[1], np.float32)
    values[-2 * context.WINDOW :] = _BAG_VALUE
    for _ in range(epochs):
        order = random.permutation(len(examples))
        for chosen in np.split(order, range(_CHUNK, len(order), _CHUNK)):
            part = examples[chosen]
            candidates = Candidates.of(lexicon, lexicon.owners[part.senses])
            senses, target, starts = candidates
            # Hiding some of the context keeps one cue from taking all the credit.
            features = part.features * (random.random(part.features.shape) > _DROPOUT)
            _learn(
                np.append(starts, len(senses)),
                senses == part.senses[target],
                weights[chosen].astype(np.float32),
                offsets[senses].astype(np.float32),
                context.table_slots(lexicon.keys[senses], features[target]),
                values,
                lexicon.vector_rows[senses],
                np.add(*vectors.local(part.rows)),
                cells,
                sense_vectors,
                squares,
                np.float32(_TABLE_RATE),
                np.float32(_VECTOR_RATE),
            )
    steps = cells[:, 0] / TABLE_SCALE
    steps[np.abs(steps) < _SMALLEST_WEIGHT] = 0
    return np.rint(steps).clip(-127, 127).astype(np.int8), sense_vectors


def log_shares(counts: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    """Per sense, from the weight of its examples. A sense with none stays a faint rival."""
    counts = counts + 0.02 + 0.5 * np.exp(lexicon.prior)
    return np.log(counts / lexicon.form_totals(counts))


@njit(fastmath=True)
def _learn(
    bounds: np.ndarray,
    right: np.ndarray,
    weights: np.ndarray,
    offsets: np.ndarray,
    slots: np.ndarray,
    values: np.ndarray,
    rows: np.ndarray,
    contexts: np.ndarray,
    cells: np.ndarray,
    sense_vectors: np.ndarray,
    squares: np.ndarray,
    table_rate: np.float32,
    vector_rate: np.float32,
) -> None:
    """One pass of AdaGrad."""
    for example in range(len(weights)):
        first, hidden = bounds[example], contexts[example]
        scores = offsets[first : bounds[example + 1]].copy()
        for k in range(len(scores)):
            for slot in slots[first + k]:
                scores[k] += cells[slot, 0]
            vector = sense_vectors[rows[first + k]]
            for d in range(len(hidden)):
                scores[k] += vector[d] * hidden[d]
        shares = np.exp(scores - scores.max())
        shares /= shares.sum()
        for k in range(len(scores)):
            error = weights[example] * (right[first + k] - shares[k])
            if abs(error) < 0.002:
                continue
            for j, slot in enumerate(slots[first + k]):
                if slot:
                    cells[slot, 1] += error * error
                    cells[slot, 0] += table_rate * values[j] * error / np.sqrt(cells[slot, 1])
            row = rows[first + k]
            if row:
                squares[row] += np.float32(0.1) * error * error
                step = np.float32(vector_rate * error / np.sqrt(squares[row]))
                for d in range(len(hidden)):
                    sense_vectors[row, d] += step * hidden[d]
