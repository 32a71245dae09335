"""Make a model small enough to ship: fewer rows, and one byte a value."""

from collections import Counter

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.readings import Forms
from spacy_kojamo.core.vector_index import VectorIndex
from spacy_kojamo.core.vector_table import VectorTable
from spacy_kojamo.files.vectors import quantize, to_files

_WORD_SHARE = 0.75  # of the rows


def shrink(table: VectorTable, megabytes: float) -> VectorTable:
    """Keeps the commonest words, and the n-grams that most words have."""
    index = table.index
    uses = Counter(ngram for word in index.words for ngram in index.ngrams(word))
    uses.update(c for spelling in (index.forms or Forms()).spellings for c in spelling)
    ngrams = [ngram for ngram, _ in uses.most_common() if ngram in index.ngram_rows]
    rows = int(megabytes * 1e6 / (table.dim + 4))
    while rows >= 20:
        small = _pruned(table, int(rows * _WORD_SHARE), ngrams, rows)
        size = sum(map(len, to_files(small).values())) / 1e6
        if size <= megabytes:
            return small
        rows = int(min(rows, len(small.data)) * min(megabytes / size, 0.995))
    raise KojamoError(f"no useful model fits in {megabytes} MB")


def _pruned(table: VectorTable, words: int, ngrams: list[str], rows: int) -> VectorTable:
    old = table.index
    words = min(max(words, rows - len(ngrams)), len(old.words))
    places = {row: row for row in range(words)}
    ngram_rows = {}
    for ngram in ngrams:
        if len(places) >= rows:
            break
        ngram_rows[ngram] = places.setdefault(old.ngram_rows[ngram], len(places))
    forms = old.forms and Forms(
        {spelling: row for spelling, row in old.forms.spellings.items() if row < words},
        {stem: entry for stem, entry in old.forms.stems.items() if entry[0] < words},
        old.forms.endings,
    )
    index = VectorIndex(old.words[:words], old.counts[:words], old.ngrams, ngram_rows, forms)
    values, scales = quantize(table.data[list(places)])
    return VectorTable(index, values * scales[:, None], table.about | {"quantized": True})
