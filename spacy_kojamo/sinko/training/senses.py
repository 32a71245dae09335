"""The second half of training: each sense's frequency, vector and collocations."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from spacy_kojamo.sinko import context
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.origin import PERSON, SINO
from spacy_kojamo.sinko.training.evidence import learn_evidence, log_shares
from spacy_kojamo.sinko.training.examples import Examples, tags_seen
from spacy_kojamo.sinko.training.groundwork import RUNNING, Groundwork
from spacy_kojamo.sinko.training.priors import fit_priors
from spacy_kojamo.sinko.training.sense_vectors import anchored, is_known

# The weight of an example from each set; 1 if it is not named.
_WEIGHTS = {
    "phrases": 1.5,
    "statutes-bracket": 0.5,
    "wiki-gloss": 0.4,
    "tagged": 0.3,
    "magazines": 0.25,
    "bible": 0.15,
}
_MANY_EXAMPLES = 100  # of one sense from one set; past this, only a sample is used
_SENSE_VECTORS = 50_000
_FIRST_VECTOR_SCALE = 0.3
_EPOCHS = 7


class SenseHints(NamedTuple):
    """What unlabelled text says about each sense."""

    predicted: np.ndarray  # per sense, from its characters and definition
    observed: np.ndarray  # per form
    columns: np.ndarray  # inputs for the priors, shaped (senses, any)


class Senses(NamedTuple):
    lexicon: Lexicon
    table: np.ndarray
    vectors: np.ndarray


def sense_hints(work: Groundwork, predicted: np.ndarray, observed: np.ndarray) -> SenseHints:
    lexicon = work.lexicon
    native = np.zeros(len(lexicon.spellings), bool)
    native[lexicon.first[:-1]] = True
    # A form's own vector lies nearest to its commonest sense.
    likeness = (_unit(predicted) * _unit(observed)[lexicon.owners]).sum(axis=1)
    rivals = np.maximum.reduceat(np.where(native, -1, likeness), lexicon.first[:-1])
    origins = np.array([_origin(work, form) for form in lexicon.forms])
    odds = np.log((origins + 1e-3) / (1.001 - origins))[lexicon.owners] * native[:, None] / 5
    columns = (
        likeness,
        (likeness - rivals[lexicon.owners]) * ~native * 3,
        *odds[:, (SINO, PERSON)].T,
    )
    return SenseHints(predicted, observed, np.stack(columns, axis=1))


def fit_senses(work: Groundwork, sets: Mapping[str, Examples], hints: SenseHints) -> Senses:
    lexicon = work.lexicon
    running = Examples.join([sets[name] for name in RUNNING])
    others = {
        name: e
        for name, e in sets.items()
        if name not in (*RUNNING, "definitions", "phrases", "krdict-rest")
    }
    lexicon = replace(
        lexicon, prior=fit_priors(lexicon, work.facts, others, running, hints.columns)
    )

    random = np.random.default_rng(0)
    sampled = {name: _capped(examples, lexicon, random) for name, examples in sets.items()}
    examples = Examples.join(list(sampled.values()))
    weights = np.concatenate(
        [np.full(len(e), _WEIGHTS.get(name, 1.0)) for name, e in sampled.items()]
    )
    counts = np.bincount(examples.senses, weights, len(lexicon.spellings))
    labelled = Examples.join([e for name, e in sampled.items() if name != "tagged"])
    support = np.bincount(labelled.senses, minlength=len(counts))
    has_vector = _worth_a_vector(lexicon, support)
    lexicon = replace(
        lexicon,
        tags=lexicon.tags | tags_seen(labelled, support),
        support=np.log1p(support, dtype=np.float32),
        vector_rows=has_vector.cumsum(dtype=np.int32) * has_vector,
    )
    vectors = anchored(hints.predicted, lexicon, hints.observed)
    # Only differences between a form's senses matter, so a sense without a vector is neutral.
    vectors -= lexicon.form_totals(vectors * np.exp(lexicon.prior)[:, None])
    vectors = np.vstack((np.zeros_like(vectors[:1]), vectors[has_vector] * _FIRST_VECTOR_SCALE))
    table = np.zeros(1 << context.TABLE_BITS, np.int8)
    offsets = log_shares(counts, lexicon)
    return Senses(
        lexicon,
        *learn_evidence(examples, weights, offsets, lexicon, work.vectors, table, vectors, _EPOCHS),
    )


def _capped(examples: Examples, lexicon: Lexicon, random: np.random.Generator) -> Examples:
    uses = np.bincount(examples.senses, minlength=len(lexicon.spellings))[examples.senses]
    has_rivals = lexicon.sizes[lexicon.owners[examples.senses]] > 1
    return examples[has_rivals & (random.random(len(examples)) < np.sqrt(_MANY_EXAMPLES / uses))]


def _worth_a_vector(lexicon: Lexicon, support: np.ndarray) -> np.ndarray:
    """The senses that are most often in real doubt."""
    share = np.exp(lexicon.prior.astype(np.float64))
    total = lexicon.form_totals(support)
    share = 0.7 * share + 0.3 * (support + share) / (total + 1)
    doubt = share * (1 - share) * np.exp(0.6 * lexicon.frequency[lexicon.owners])
    return doubt > np.sort(doubt)[-min(_SENSE_VECTORS, len(doubt))]


def _origin(work: Groundwork, form: str) -> list[float]:
    rows = work.vectors.rows
    common, proper = rows.get(form, 0), rows.get(f"{form}/NNP", 0)
    # Rows are in order of frequency.
    return work.origin.of(work.vectors, form, proper > 0 and (proper < common or not common))


def _unit(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors - vectors[is_known(vectors)].mean(axis=0) * is_known(vectors)[:, None]
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
