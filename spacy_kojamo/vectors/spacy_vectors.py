"""`kojamo.JamoVectors.v1`: a VectorTable as `nlp.vocab.vectors`."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import srsly
from spacy.attrs import NORM, ORTH
from spacy.strings import StringStore
from spacy.util import registry
from spacy.vectors import BaseVectors
from spacy.vocab import Vocab

from spacy_kojamo.core.errors import KojamoError, MissingFileError

if TYPE_CHECKING:
    from spacy_kojamo.core.vector_table import VectorTable

NAME = "kojamo.JamoVectors.v1"
_FOLDER = "jamo_vectors"

Key = str | int


@registry.vectors(NAME)
def create_vectors(path: str | None = None) -> Callable[[Vocab], "JamoVectors"]:
    """`path` is a model's folder. The default is the built-in vectors."""
    return partial(_for_vocab, path)


def _for_vocab(path: str | None, vocab: Vocab) -> "JamoVectors":
    return JamoVectors(path, vocab.strings)


class JamoVectors(BaseVectors):
    """Reads its model on first use, because a saved pipeline replaces it with its own copy."""

    mode = "kojamo"
    is_full = True

    def __init__(self, path: str | Path | None = None, strings: StringStore | None = None) -> None:
        self.path = path
        self.name: str | None = "kojamo"
        self._strings = StringStore() if strings is None else strings
        self._is_unpickled = False

    @property
    def strings(self) -> Any:
        return self._strings

    @strings.setter
    def strings(self, strings: StringStore) -> None:
        # An unpickled Vocab hands over a store that it then replaces with the one we already have.
        if not self._is_unpickled:
            self._strings = strings
        self._is_unpickled = False

    @cached_property
    def table(self) -> "VectorTable":
        from spacy_kojamo.files.vectors import load_vectors

        return load_vectors(self.path)

    @cached_property
    def attr(self) -> int:
        """In a model of morphemes, `jamo_vectors` says through the norm which one a token is."""
        return NORM if self.table.index.forms else ORTH

    @property
    def data(self) -> np.ndarray:
        return self.table.data[: len(self)]

    @property
    def shape(self) -> tuple[int, int]:
        try:
            return len(self.table.words), self.table.dim
        except MissingFileError:
            return 0, 0  # spaCy asks before it has read a saved pipeline's copy

    @property
    def size(self) -> int:
        return self.data.size

    @property
    def n_keys(self) -> int:
        return len(self)

    @property
    def vectors_length(self) -> int:
        return self.shape[1]

    @property
    def key2row(self) -> dict[int, int]:
        """Empty until `keys` is called: spaCy asks for it for each new word, even while loading."""
        return self.__dict__.get("_rows", {})

    def keys(self) -> Iterable[int]:
        return self._rows.keys()

    def items(self) -> Iterator[tuple[int, np.ndarray]]:
        return zip(self.keys(), self.data, strict=True)

    def __iter__(self) -> Iterator[int]:
        return iter(self.keys())

    def __len__(self) -> int:
        return self.shape[0]

    def __contains__(self, key: Key) -> bool:
        return (isinstance(key, str) or key in self.strings) and self._word(key) in self.table

    def __getitem__(self, key: Key) -> np.ndarray:
        return self.table[self._word(key)].copy()

    def get_batch(self, keys: Iterable[Key]) -> np.ndarray:
        keys = keys.tolist() if hasattr(keys, "tolist") else keys
        return self.table.batch(map(self._word, keys))

    def most_similar(
        self, queries: np.ndarray, *, batch_size: int = 1024, n: int = 1, sort: bool = True
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Keys, rows and cosines, as from spaCy's own vectors."""
        rows, scores = self.table.nearest(np.atleast_2d(queries), n)
        keys = [self.strings.add(self.table.words[row]) for row in rows.flat]
        return np.array(keys, np.uint64).reshape(rows.shape), rows, scores

    def neighbours(self, word: str, n: int = 10) -> list[tuple[str, float]]:
        return self.table.neighbours(word, n)

    def add(self, key: Key, *, vector: np.ndarray | None = None) -> int:
        raise KojamoError("jamo vectors cannot be changed word by word: train a new model")

    def resize(self, shape: tuple[int, int], inplace: bool = False) -> None:
        self.add("")

    def to_bytes(self, **_: Any) -> bytes:
        from spacy_kojamo.files.vectors import to_files

        return srsly.msgpack_dumps(to_files(self.table))

    def from_bytes(self, data: bytes, **_: Any) -> "JamoVectors":
        from spacy_kojamo.files.vectors import from_files

        return self._replace(from_files(srsly.msgpack_loads(data), "the saved vectors"))

    def to_disk(self, path: str | Path, **_: Any) -> None:
        """Always a whole copy: components trained on these vectors need exactly these."""
        from spacy_kojamo.files.vectors import save_vectors

        save_vectors(self.table, Path(path, _FOLDER))

    def from_disk(self, path: str | Path, **_: Any) -> "JamoVectors":
        from spacy_kojamo.files.vectors import load_vectors

        return self._replace(load_vectors(Path(path, _FOLDER)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.to_bytes(), self.strings)

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {self.strings.add(word): row for row, word in enumerate(self.table.words)}

    def _word(self, key: Key) -> str:
        return key if isinstance(key, str) else self.strings[key]

    def _replace(self, table: "VectorTable") -> "JamoVectors":
        for stale in ("attr", "_rows"):
            self.__dict__.pop(stale, None)
        self.table = table
        return self


def _unpickle(data: bytes, strings: StringStore) -> JamoVectors:
    vectors = JamoVectors(strings=strings).from_bytes(data)
    vectors._is_unpickled = True
    return vectors
