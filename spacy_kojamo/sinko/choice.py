"""The probability of each spelling of each word, given its context."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from spacy_kojamo.sinko import context, tags, units
from spacy_kojamo.sinko.context import WordVectors
from spacy_kojamo.sinko.lexicon import NO_ENTRY, Lexicon
from spacy_kojamo.sinko.units import PADDING, Unit

Document = Sequence[Sequence[Unit]]  # sentences of units

TABLE_SCALE = 1 / 32  # the table holds int8
SETTLED = -0.003  # a log prior that no context needs to confirm
_AUTHORS_VOTE = 5.0  # odds of 150 to 1 that a word keeps the Hanja that its author gave it once
_TARGETS_AT_ONCE = 512
# Single neighbours, pairs of them, tags, and the bag: the network trusts each kind differently.
_FEATURE_GROUPS = (0, context.NEAR, context.NEAR + 3, context.NEAR + 6)
_NEAREST_WORDS = slice(context.LEFT_WORD, context.RIGHT_WORD + 1)
TOPIC_WINDOW = 60  # content words on each side


class Batch:
    """The units of some documents as arrays, with one unit of padding at the end."""

    def __init__(self, documents: Sequence[Document]) -> None:
        sentences = [*chain.from_iterable(documents), [(PADDING, -2, -2)]]
        flat = list(chain.from_iterable(sentences))
        self.pieces = [unit[0] for unit in flat]
        self.starts = np.array([unit[1] for unit in flat])
        self.ends = np.array([unit[2] for unit in flat])
        packed = b"".join([piece.row for piece in self.pieces])
        self.columns = np.frombuffer(packed, np.int32).reshape(-1, len(units.COLUMNS)).T
        self.sentence = np.repeat(np.arange(len(sentences)), [len(s) for s in sentences])
        sizes = [*(len(document) for document in documents), 1]
        self.document = np.repeat(np.arange(len(sizes)), sizes)[self.sentence]
        self.content = self.columns[units.CONTENT]

    def neighbours(self, targets: np.ndarray) -> np.ndarray:
        return context.neighbours(targets, self.content, self.sentence)

    def feature_keys(self, targets: np.ndarray, around: np.ndarray) -> np.ndarray:
        keys, tag_keys = self.columns[[units.KEY, units.TAG]].view(np.uint32)
        attached = self.starts[targets] == self.ends[targets - 1]
        shape = tag_keys[targets] + (attached + 2 * self.columns[units.PART, targets])
        return context.feature_keys(around, keys, tag_keys, shape.astype(np.uint32))

    def topic(self, targets: np.ndarray, vectors: WordVectors) -> np.ndarray:
        """The mean vector of the content words around each target, within its document."""
        words = np.flatnonzero(self.content)
        at, document = words.searchsorted(targets), self.document[targets]
        owners = self.document[words]
        starts = np.maximum(at - TOPIC_WINDOW, owners.searchsorted(document, "left"))
        ends = np.minimum(at + TOPIC_WINDOW + 1, owners.searchsorted(document, "right"))
        rows = self.columns[units.VECTOR]
        first = starts.min()
        sums = vectors.running_sums(rows[words[first : ends.max()]])
        own = vectors.vectors[rows[targets] * self.content[targets]]
        # A few words say little about a topic, so their mean is shrunk.
        size = (ends - starts + 10).astype(np.float32)
        return (sums[ends - first] - sums[starts - first] - own) / size[:, None]


class Candidates(NamedTuple):
    """The senses of several targets in one flat list."""

    senses: np.ndarray
    target: np.ndarray  # per candidate, which target it belongs to
    starts: np.ndarray  # per target, its first candidate

    @classmethod
    def of(cls, lexicon: Lexicon, entries: np.ndarray) -> "Candidates":
        sizes = lexicon.sizes[entries].astype(np.int64)
        starts = sizes.cumsum() - sizes
        target = np.repeat(np.arange(len(entries)), sizes)
        senses = (lexicon.first[entries] - starts)[target] + np.arange(len(target))
        return cls(senses, target, starts)

    def log_softmax(self, scores: np.ndarray) -> np.ndarray:
        scores = scores - np.maximum.reduceat(scores, self.starts)[self.target]
        return scores - np.log(np.add.reduceat(np.exp(scores), self.starts))[self.target]

    def best(self, scores: np.ndarray) -> np.ndarray:
        """Per target, its sense with the highest score."""
        return self.senses[np.lexsort((-scores, self.target))[self.starts]]


@dataclass
class Network:
    """One hidden layer beside a linear term, scoring one candidate at a time."""

    hidden: np.ndarray  # (inputs + 1, units); the last row is the bias
    output: np.ndarray  # (units + inputs,)

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        size = self.hidden.shape[1]
        hidden = np.tanh(inputs @ self.hidden[:-1] + self.hidden[-1])
        return hidden @ self.output[:size] + inputs @ self.output[size:]


@dataclass
class Chooser:
    """Weighs a sense's frequency against several kinds of evidence from its context."""

    table: np.ndarray  # int8 weights of hashed (sense, context feature) pairs
    sense_vectors: np.ndarray
    network: Network
    vote: float  # the weight of a word's other uses in its document

    def scores(
        self,
        batch: Batch,
        targets: np.ndarray,
        lexicon: Lexicon,
        vectors: WordVectors,
        authors_senses: Sequence[tuple[int, int]] = (),
    ) -> tuple[Candidates, np.ndarray]:
        """The log probability of every sense of every target.

        `authors_senses` are the (document, sense) of words that the text gives in Hanja.
        """
        candidates = Candidates.of(lexicon, batch.columns[units.ENTRY, targets])
        # In parts, so that the context vectors fit in the processor's cache.
        parts = np.split(targets, range(_TARGETS_AT_ONCE, len(targets), _TARGETS_AT_ONCE))
        scores = np.concatenate(
            [self.network(self.signals(batch, p, lexicon, vectors)) for p in parts]
        )
        scores = candidates.log_softmax(scores)
        uses = document_senses(candidates, batch.document[targets])
        scores += self.vote * other_uses(uses, np.exp(scores))
        if authors_senses:
            scores += _AUTHORS_VOTE * np.isin(uses, [d << 32 | s for d, s in authors_senses])
        return candidates, candidates.log_softmax(scores)

    def signals(
        self, batch: Batch, targets: np.ndarray, lexicon: Lexicon, vectors: WordVectors
    ) -> np.ndarray:
        """The network's inputs, shaped (candidates, signals)."""
        candidates = Candidates.of(lexicon, batch.columns[units.ENTRY, targets])
        senses, target, _ = candidates
        around = batch.neighbours(targets)
        slots = context.table_slots(
            lexicon.keys[senses], batch.feature_keys(targets, around)[target]
        )
        weights = np.add.reduceat(self.table[slots], _FEATURE_GROUPS, axis=1, dtype=np.float32)

        rows, around_rows = lexicon.vector_rows[senses], batch.columns[units.VECTOR][around]
        nearest = vectors.vectors[around_rows[:, _NEAREST_WORDS]] * vectors.roles[_NEAREST_WORDS]
        wider = np.stack((*vectors.local(around_rows), batch.topic(targets, vectors)), axis=1)
        views = np.concatenate((wider, nearest), axis=1)[target]
        likeness = np.matmul(views, self.sense_vectors[rows, :, None])[..., 0]

        prior = lexicon.prior[senses]
        share = np.exp(prior)
        evidence = np.hstack((weights * np.float32(TABLE_SCALE), likeness))
        # The sum that training fitted: the table, the near vector and the bag.
        posterior = candidates.log_softmax(
            prior + evidence[:, : len(_FEATURE_GROUPS) + 2].sum(axis=1)
        )
        evidence -= np.add.reduceat(evidence * share[:, None], candidates.starts)[target]
        compound = _compound_support(batch, targets, candidates, lexicon)
        own = batch.columns[:, targets[target]]
        native = np.zeros(len(senses))
        native[candidates.starts] = 1
        entries = own[units.ENTRY]
        return np.stack(
            [
                prior / 4,
                share,
                np.maximum(posterior, -12) / 4,
                np.exp(posterior),
                *evidence.T / 2,
                compound,
                lexicon.tags[senses] >> own[units.CLASS] & 1,
                lexicon.support[senses] / 4,
                rows > 0,
                native,
                native * own[units.SINO_ODDS] / 50,
                own[units.CLASS] == tags.PROPER,
                own[units.PART],
                (batch.ends - batch.starts)[targets[target]] == 1,
                lexicon.listed[entries],
                lexicon.frequency[entries] / 10,
                (around[:, context.NEAR :] >= 0).mean(axis=1)[target],
            ],
            axis=1,
            dtype=np.float32,
        )


def _compound_support(
    batch: Batch, targets: np.ndarray, candidates: Candidates, lexicon: Lexicon
) -> np.ndarray:
    """How strongly a known compound with a neighbour (의사진행: 議事進行) backs each candidate."""
    support = np.zeros(len(candidates.senses))
    pieces, index = batch.pieces, lexicon.index
    for target, first in zip(targets.tolist(), candidates.starts.tolist(), strict=True):
        piece = pieces[target]
        left, right = pieces[target - 1].form, pieces[target + 1].form
        for compound, at in ((left + piece.form, len(left)), (piece.form + right, 0)):
            if len(compound) > max(len(piece.form), 2) and compound in index:
                own = lexicon.candidates(piece.entry)
                for sense in lexicon.senses(index[compound])[1:]:
                    part = lexicon.spellings[sense][at : at + len(piece.form)]
                    if part in own or part == piece.form:
                        place = first + (own.index(part) if part in own else 0)
                        support[place] += np.exp(lexicon.prior[sense])
    return support


def open_choices(batch: Batch, lexicon: Lexicon) -> np.ndarray:
    """Per unit, whether its context could change its sense. Most words need no model."""
    entries = batch.columns[units.ENTRY]
    doubtful = (batch.columns[units.PART] > 0) | (batch.columns[units.CLASS] == tags.PROPER)
    ambiguous = (lexicon.prior[lexicon.commonest[entries]] < SETTLED) | doubtful
    return (entries != NO_ENTRY) & (lexicon.sizes[entries] > 1) & ambiguous


def document_senses(candidates: Candidates, document: np.ndarray) -> np.ndarray:
    """Per candidate, one number for its sense and its target's document."""
    return document[candidates.target].astype(np.int64) << 32 | candidates.senses


def other_uses(uses: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Per candidate, how far the same word's other uses in its document chose that sense."""
    _, group, count = np.unique(uses, return_inverse=True, return_counts=True)
    return (np.bincount(group, probabilities)[group] - probabilities) / count[group]
