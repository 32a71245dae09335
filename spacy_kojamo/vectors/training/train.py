"""From lines of text to a VectorTable."""

import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import numpy as np
from tqdm import tqdm

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.ngrams import NGrams
from spacy_kojamo.core.vector_index import VectorIndex
from spacy_kojamo.core.vector_table import VectorTable, unit
from spacy_kojamo.tokenizer.cleaning import plain_text
from spacy_kojamo.vectors.training.settings import PRESETS, Settings
from spacy_kojamo.vectors.training.skipgram import fit
from spacy_kojamo.vectors.training.stream import WordStream
from spacy_kojamo.vectors.training.subwords import index_subwords

_COMMON_WORDS = 20_000
_HANJA_NGRAMS = NGrams(syllables=(1, 3))


def train_vectors(
    *sources: Iterable[str],
    settings: Settings = PRESETS["default"],
    cache: Path | None = None,
    progress: bool | None = None,
) -> VectorTable:
    """Each source is lines of text, and is read once. `cache` keeps Kiwi's analyses of them.

    Progress is shown on a terminal unless `progress` says otherwise.
    """
    hide = None if progress is None else not progress
    if any(isinstance(source, str) for source in sources):
        raise KojamoError("train_vectors takes lines of text, such as an open file or a list")
    bars = (tqdm(s, "reading", unit=" lines", unit_scale=True, disable=hide) for s in sources)
    if not settings.morphemes:
        return train_on_words(map(plain_text, chain.from_iterable(bars)), settings, {}, progress)
    from spacy_kojamo.vectors.training.morphemes import MorphemeReader

    reader = MorphemeReader(cache, settings.threads, settings.hanja)
    lines = chain.from_iterable(map(reader, bars))
    table = train_on_words(lines, settings, reader.hanja, progress)
    table.index.forms = reader.forms(table.words)
    return table


def train_on_words(
    lines: Iterable[str], settings: Settings, hanja: Mapping[str, str], progress: bool | None = None
) -> VectorTable:
    """`lines` have their words between spaces. `hanja` is used only after they have been read."""
    with tempfile.TemporaryDirectory(prefix="kojamo-") as folder:
        stream = WordStream(lines, settings.min_count, Path(folder))
        subwords = index_subwords(_ngrams(word, settings, hanja) for word in stream.words)
        words, rows = fit(stream, subwords, settings, progress)
    if settings.morphemes:
        _share_roots(stream.words, words)
    used, places = np.unique(subwords.ngram_rows, return_inverse=True)
    data = np.empty((len(words) + len(used), settings.dim), np.float32)
    data[: len(words)] = words
    np.take(rows, used, 0, out=data[len(words) :], mode="clip")
    if settings.whiten:
        # What all words share would otherwise make any two of them look alike.
        data -= words.mean(0)
        data = data @ _whitening(data[: min(len(words), _COMMON_WORDS)])
    ngram_rows = dict(zip(subwords.ngrams, (places + len(words)).tolist(), strict=True))
    index = VectorIndex(stream.words, stream.counts.tolist(), settings.ngrams, ngram_rows)
    return VectorTable(index, data, {"training": asdict(settings)})


def _whitening(vectors: np.ndarray) -> np.ndarray:
    """Halfway to equal variance in every direction, so that style does not drown meaning."""
    variances, axes = np.linalg.eigh(np.cov(unit(vectors).T).reshape(vectors.shape[1], -1))
    return (axes / (variances / variances.mean()).clip(min=0.1) ** 0.25).astype(np.float32)


def _share_roots(words: list[str], vectors: np.ndarray) -> None:
    """Kiwi mostly reads 깨끗하다 as 깨끗 and 하다. The few times it does not make a poor vector."""
    rows = {word: row for row, word in enumerate(words)}
    for word, row in rows.items():
        if len(word) > 3 and word.endswith("하다") and rows.get(word[:-2], row) < row:
            vectors[row] = vectors[rows[word[:-2]]]


def _ngrams(word: str, settings: Settings, hanja: Mapping[str, str]) -> list[str]:
    if settings.morphemes and word.startswith("-"):
        return []  # the particle 은 has nothing to do with the 은 of 은행
    ngrams = settings.ngrams(word)
    if settings.hanja and word in hanja:
        return list(dict.fromkeys(ngrams + _HANJA_NGRAMS(hanja[word])))
    return ngrams
