"""A first vector for each sense, before any labelled example is seen.

Words with one sense show how a vector follows from a word's characters, definition, English
gloss and compounds. That regression then predicts the vectors of senses that share a form.
"""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer

from spacy_kojamo.sinko import tags
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.training.inventory import Facts
from spacy_kojamo.sinko.training.word_vectors import TrainedVectors
from spacy_kojamo.tokenizer.corpus import Corpus

_PENALTY = 4.0
_SOLVER_STEPS = 40


def is_known(vectors: np.ndarray) -> np.ndarray:
    return np.count_nonzero(vectors, axis=1) > 0


def form_vectors(lexicon: Lexicon, trained: TrainedVectors) -> np.ndarray:
    """Per form, the vector of its commonest morpheme; zeros if it is too rare to have one."""
    rows = trained.words.rows
    found = []
    for form in lexicon.forms:
        keys = [
            form,
            f"{form}/NNP",
            f"{form}/NNB",
            f"{form}/MAG",
            f"{form}히/MAG",
            f"{form[:-1]}/V",
        ]
        found.append(
            min((rows[key] for key in keys[: 5 + form.endswith("다")] if key in rows), default=0)
        )
    return trained.predicted[found]


def predict_sense_vectors(
    lexicon: Lexicon,
    facts: list[Facts],
    observed: np.ndarray,
    definitions: Mapping[str, np.ndarray],
    english: Mapping[tuple[str, str], str],
) -> np.ndarray:
    """Per sense. `observed` is from `form_vectors`, `definitions` from `definition_vectors`."""
    share = np.exp(lexicon.prior)
    has_vector = is_known(observed)[lexicon.owners]
    taught = np.flatnonzero(has_vector & (share > 0.85))
    names = DictVectorizer(dtype=np.float32, sort=False).fit_transform(
        _names(spelling, fact, english)
        for spelling, fact in zip(lexicon.spellings, facts, strict=True)
    )
    names = names[:, np.flatnonzero(names[taught].getnnz(axis=0))]
    size = observed.shape[1]
    dense = np.zeros((len(facts), 3 * size), np.float32)
    for sense, fact in enumerate(facts):
        texts = [meaning.definition for entry in fact.entries for meaning in entry.meanings]
        if texts:
            weights = 1 / np.arange(1, len(texts) + 1)
            dense[sense, : 2 * size] = weights @ [definitions[t] for t in texts] / weights.sum()
    dense[:, 2 * size :] = _compound_vectors(lexicon, observed, share)

    mean = observed[lexicon.owners[taught]].mean(axis=0)
    by_name, by_dense = _ridge(
        names[taught], dense[taught], observed[lexicon.owners[taught]] - mean
    )
    return names @ by_name + dense @ by_dense + mean


def anchored(predicted: np.ndarray, lexicon: Lexicon, observed: np.ndarray) -> np.ndarray:
    """Move the senses, each by its share, so that their mixture is the form's own vector."""
    share, starts = np.exp(lexicon.prior)[:, None], lexicon.first[:-1]
    gap = (observed - np.add.reduceat(predicted * share, starts)) * is_known(observed)[:, None]
    gap /= np.add.reduceat(share**2, starts) + 0.1
    return predicted + share * gap[lexicon.owners]


def definition_vectors(
    texts: list[str], corpus: Corpus, trained: TrainedVectors
) -> dict[str, np.ndarray]:
    """The mean of a definition's content words, and the last, which names the kind of thing."""
    rows = trained.words.rows
    table = np.array(
        [rows.get(tags.context_key(f, t), 0) * tags.is_content(t) for f, t in corpus.types]
    )
    vectors = {}
    for line, text in enumerate(texts):
        words = table[corpus.ids[corpus.bounds[line] : corpus.bounds[line + 1]]]
        found = trained.predicted[words[words > 0] if words.any() else [0]]
        vectors[text] = np.concatenate((found.mean(axis=0), found[-1]))
    return vectors


def _names(spelling: str, facts: Facts, english: Mapping[tuple[str, str], str]) -> dict[str, float]:
    names = dict.fromkeys(spelling, 1 / max(len(spelling), 2) ** 0.5 * 1.4)
    names |= {f"{spelling[-1:]}$": 1.0, f"^{spelling[:1]}": 0.5, f"length {len(spelling)}": 1.0}
    words: set[str] = set()
    for entry in facts.entries:
        names[entry.part_of_speech + entry.form[-2:] * entry.form.endswith("다")] = 1.0
        for meaning in entry.meanings:
            words.update(
                re.findall("[a-z]{3,}", english.get((entry.headword, meaning.definition), ""))
            )
    return names | dict.fromkeys(sorted(words), 1.4 / max(len(words), 1) ** 0.5)


def _compound_vectors(lexicon: Lexicon, observed: np.ndarray, share: np.ndarray) -> np.ndarray:
    """Per sense, the mean vector of the longer words that begin or end with it."""
    compounds = defaultdict(list)
    for sense in np.flatnonzero(is_known(observed)[lexicon.owners] & (share > 0.7)).tolist():
        spelling = lexicon.spellings[sense]
        for size in range(2, len(spelling)):
            for part in (spelling[:size], spelling[-size:]):
                compounds[part].append(lexicon.owners[sense])
    vectors = np.zeros((len(share), observed.shape[1]), np.float32)
    for sense, spelling in enumerate(lexicon.spellings):
        if found := compounds.get(spelling):
            vectors[sense] = observed[found].sum(axis=0) / (len(found) + 1)
    return vectors


def _ridge(names: sparse.csr_matrix, dense: np.ndarray, wanted: np.ndarray) -> list[np.ndarray]:
    """Conjugate gradients on all output dimensions at once, which library solvers take in turn."""
    cut = names.shape[1]

    def back(values: np.ndarray) -> np.ndarray:
        return np.vstack((names.T @ values, dense.T @ values))

    diagonal = np.append(names.power(2).sum(axis=0).A1, (dense**2).sum(axis=0))[:, None] + _PENALTY
    residual = back(wanted)
    weights, direction = np.zeros_like(residual), residual / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(_SOLVER_STEPS):
        image = back(names @ direction[:cut] + dense @ direction[cut:]) + _PENALTY * direction
        step = size / (direction * image).sum(axis=0)
        weights += step * direction
        residual -= step * image
        previous, size = size, (residual**2 / diagonal).sum(axis=0)
        direction = residual / diagonal + size / previous * direction
    return np.split(weights, [cut])
