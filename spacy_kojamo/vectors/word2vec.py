"""The word2vec text format, which gensim and `spacy init vectors` read."""

from collections.abc import Iterator

from spacy_kojamo.core.vector_table import VectorTable


def word2vec_lines(table: VectorTable) -> Iterator[str]:
    """The vocabulary, commonest first. The format has no place for n-grams."""
    yield f"{len(table.words)} {table.dim}\n"
    numbers = " %.6g" * table.dim
    for word, vector in zip(table.words, table.data, strict=False):
        yield f"{word}{numbers % tuple(vector.tolist())}\n"
