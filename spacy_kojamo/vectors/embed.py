"""`kojamo.JamoEmbed.v1`: a trainable embedding of a token's jamo and syllable n-grams."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from spacy.lang.lex_attrs import word_shape
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Embed, Maxout, Model, chain, concatenate, ragged2list, with_array
from thinc.types import Floats2d, Ragged

from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.core.hangul import decompose
from spacy_kojamo.core.ngrams import NGrams
from spacy_kojamo.tokenizer.cleaning import plain_text

_NGRAMS = NGrams(syllables=(1, 2), jamo=(2, 4))
_EDGE = 6  # jamo
_GROUPS = 4


@registry.architectures("kojamo.JamoEmbed.v1")
def JamoEmbed(
    width: int, rows: int = 20_000, include_static_vectors: bool = False
) -> Model[list[Doc], list[Floats2d]]:
    """Goes wherever spacy.MultiHashEmbed does.

    A token is four means of hashed rows: its whole form and shape, its n-grams, how it starts, and
    how it ends, which in Korean is where the grammar is.
    """
    if width < 1 or rows < 1:
        raise KojamoError("JamoEmbed needs a width and a number of rows of at least 1")
    table = Embed(width, rows, dropout=0.0)
    layer: Model = Model("jamo_embed", _forward, layers=[table], init=_initialize)
    size = _GROUPS * width
    if include_static_vectors:
        from spacy.ml.staticvectors import StaticVectors

        layer, size = concatenate(layer, StaticVectors(width, dropout=0.0)), size + width
    mix = Maxout(width, size, nP=3, dropout=0.0, normalize=True)
    return chain(layer, with_array(mix), ragged2list())  # type: ignore[return-value]


def _initialize(model: Model, X: object = None, Y: object = None) -> None:
    model.layers[0].initialize()


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[Ragged, Callable]:
    ops, table = model.ops, model.layers[0]
    lengths = ops.asarray1i([len(doc) for doc in docs])
    features = [_features(token.text) for doc in docs for token in doc]
    if not features:
        return Ragged(ops.alloc2f(0, _GROUPS * table.get_dim("nO")), lengths), lambda _: []
    hashes, sizes = (np.concatenate(column) for column in zip(*features, strict=True))
    sizes = ops.asarray1i(sizes)
    vectors, backprop = table(ops.asarray1i(hashes % table.get_dim("nV")), is_train)
    means = ops.reduce_mean(vectors, sizes)  # [tokens * groups, width]

    def backward(gradient: Ragged) -> list[Doc]:
        rows = ops.as_contig(gradient.data.reshape(means.shape))
        backprop(ops.backprop_reduce_mean(rows, sizes))
        return []

    return Ragged(means.reshape(len(features), -1), lengths), backward


@lru_cache(maxsize=50_000)
def _features(text: str) -> tuple[np.ndarray, np.ndarray]:
    """Hashes, and how many belong to each group. Saved models depend on every detail of this."""
    word = (text := plain_text(text)).lower()
    jamo = decompose(word, pad=True)
    ends = range(1, _EDGE + 1)
    groups = (
        [f"word {word}", f"shape {word_shape(text)}"],
        [f"in {ngram}" for ngram in _NGRAMS(word)] or ["in"],
        [f"start {jamo[:n]}" for n in ends],
        [f"end {jamo[-n:]}" for n in ends],
    )
    hashes = [get_string_id(feature) >> 33 for group in groups for feature in group]
    return np.array(hashes, np.int32), np.array([len(group) for group in groups], np.int32)
