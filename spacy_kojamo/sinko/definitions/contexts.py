"""The neighbours of a word in the dictionary's examples, as the dictionary file stores them.

They are hashes of morphemes, not vectors, so the file outlives any one model.
"""

from collections.abc import Sequence

import numpy as np

from spacy_kojamo.sinko import units
from spacy_kojamo.sinko.choice import Batch
from spacy_kojamo.sinko.context import NEAR, WINDOW, WordVectors
from spacy_kojamo.sinko.lexicon import Lexicon
from spacy_kojamo.sinko.origin import Origin
from spacy_kojamo.sinko.units import Segmenter, Unit
from spacy_kojamo.tokenizer.analyser import Analyser

WIDTH = NEAR + 2 * WINDOW
_STORED = np.dtype("<u4")


def unpack(contexts: bytes) -> np.ndarray:
    """Shaped (1 + examples, WIDTH). The first row holds the definition's words; 0 is no word."""
    return np.frombuffer(contexts, _STORED).reshape(-1, WIDTH)


def neighbour_keys(batch: Batch, targets: np.ndarray) -> np.ndarray:
    return batch.columns[units.KEY].view(np.uint32)[batch.neighbours(targets)]


class ExampleReader:
    def __init__(self, lexicon: Lexicon, vectors: WordVectors, origin: Origin) -> None:
        self._analyse = Analyser()
        self._segment = Segmenter(lexicon, vectors, origin)

    def __call__(self, form: str, definition: str, examples: Sequence[str]) -> bytes:
        batch = Batch([self._units(text) for text in (definition, *examples)])
        is_form = np.array([piece.form == form for piece in batch.pieces])
        words = batch.columns[units.KEY].view(np.uint32)[
            (batch.document == 0) & (batch.content > 0)
        ]
        first = np.zeros(WIDTH, np.uint32)
        # A Korean definition ends with the kind of thing, so its end is what must fit.
        kept = words[::-1][: 2 * WINDOW]
        first[NEAR : NEAR + len(kept)] = kept
        uses = neighbour_keys(batch, np.flatnonzero(is_form & (batch.document > 0)))
        return np.vstack((first, uses)).astype(_STORED).tobytes()

    def _units(self, text: str) -> list[list[Unit]]:
        return self._segment.sentences(self._analyse(text))
