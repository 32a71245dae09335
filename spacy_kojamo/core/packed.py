"""Many short strings in a tenth of the memory that a list of them takes."""

from collections.abc import Iterator, Sequence
from typing import overload

import numpy as np


class PackedLines(Sequence[str]):
    """The lines of one text, cut out when they are asked for."""

    def __init__(self, text: str) -> None:
        self._text = text
        breaks = np.flatnonzero(np.frombuffer(text.encode("utf-32-le"), np.uint32) == ord("\n"))
        self._starts = np.concatenate(([0], breaks + 1, [len(text) + 1]), dtype=np.int32).data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.split("\n"))

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> list[str]: ...

    def __getitem__(self, index: int | slice) -> str | list[str]:
        """No negative indices and no steps."""
        starts = self._starts
        if isinstance(index, slice):
            start, stop, _ = index.indices(len(starts) - 1)
            return self._text[starts[start] : starts[stop] - 1].split("\n") if start < stop else []
        return self._text[starts[index] : starts[index + 1] - 1]
